//! Asks Gradle for class paths and classes.

use std::fs;
use std::path::{Path, PathBuf};

use crate::base::diagnostic::Diagnostic;
use crate::base::process::{Finished, Progress, ScratchFolder};
use crate::config::split_paths;
use crate::lombok::jar::lombok_version_of;
use crate::workspace::build::{
    BuildCopy, BuildOutput, Built, BuiltSourceSet, CompilerCall, Launch, LombokOnPath, Outcome, Request, Tool,
};

const GRADLE: Tool =
    Tool { name: "Gradle", program: "gradle", wrapper: "gradlew", signs_of_start: &["FAILURE: ", "BUILD FAILED"] };
const INIT_SCRIPT: &str = include_str!("questions.gradle");
pub(super) const CLASS_PATHS: &str = "ClassPaths";
pub(super) const COMPILER: &str = "Compiler";
pub(super) const OUTPUTS: &str = "Outputs";
pub(super) const LOMBOK: &str = "Lombok";
const BUILD_LOGIC: &str = "BuildLogic";
/// The script lists each source set under this name, before any task can fail.
const DECLARED: &str = "Declared";

/// No daemon outlives the copy, and the script needs every project configured in the classic way.
const OPTIONS: [&str; 7] = [
    "--no-daemon",
    "--continue",
    "--console=plain",
    "--no-configure-on-demand",
    "-Dorg.gradle.configuration-cache=false",
    "-Dorg.gradle.isolated-projects=false",
    // That is its name before Gradle 9.7.
    "-Dorg.gradle.unsafe.isolated-projects=false",
];

/// The cache's key lacks `lombok.config`, so it would give both sides the same classes.
pub(super) const NO_CACHE: &str = "--no-build-cache";

/// A finished run of the init script.
pub(super) struct Answers<'a> {
    folder: ScratchFolder,
    copy: &'a BuildCopy,
    pub errors: String,
    pub log: String,
}

/// What the script says about one source set.
struct Answer {
    module: PathBuf,
    source_set: String,
    lines: Vec<String>,
}

pub fn ask(
    arguments: &[String],
    root: &Path,
    copy: &BuildCopy,
    progress: &dyn Progress,
) -> Result<Outcome, Diagnostic> {
    let announcement = format!("running `gradle testClasses` in a copy of {}, for its class paths", root.display());
    let gradle = command(arguments, root, copy);
    let answers = Answers::to(&[COMPILER, CLASS_PATHS], [&[], &[]], gradle, copy, &announcement, progress)?;
    outcome(&answers)
}

pub(super) fn outcome(answers: &Answers) -> Result<Outcome, Diagnostic> {
    let copy = answers.copy;
    let source_set = |Answer { module, source_set, lines }: Answer| {
        let [roots, class_path] = &lines[..] else { return None };
        let roots = split_paths(roots).iter().filter_map(|root| copy.original_of(root)).collect();
        Some(BuiltSourceSet { module, name: source_set, roots, class_path: split_paths(class_path) })
    };
    let source_sets = answers.read(CLASS_PATHS)?.into_iter().filter_map(source_set).collect();
    let (mut compiler_calls, mut is_volatile) = (Vec::new(), false);
    for Answer { module, source_set, lines } in answers.read(COMPILER)? {
        let [volatility, processors, arguments @ ..] = &lines[..] else { continue };
        is_volatile |= volatility == "true";
        let processor_path =
            split_paths(processors).into_iter().map(|it| copy.original_of(&it).unwrap_or(it)).collect();
        compiler_calls.push(CompilerCall { module, source_set, arguments: arguments.to_vec(), processor_path });
    }
    Ok(Outcome {
        source_sets,
        compiler_calls,
        is_volatile,
        errors: answers.errors.clone(),
        output: answers.log.clone(),
    })
}

pub fn build(
    arguments: &[String],
    request: &Request,
    copy: &BuildCopy,
    progress: &dyn Progress,
) -> Result<Built, Diagnostic> {
    let questions = [request.looks_for_lombok.then_some(LOMBOK), request.compiles.then_some(OUTPUTS)];
    let task = if request.compiles { "testClasses" } else { "dependencies" };
    let announcement =
        format!("running `gradle {task}` in a copy of {}, on {}", request.root.display(), request.subject);
    let mut gradle = command(arguments, request.root, copy);
    gradle.args(request.compiles.then_some(NO_CACHE));
    let questions: Vec<&str> = questions.into_iter().flatten().collect();
    let answers = Answers::to(&questions, [request.modules, request.changed], gradle, copy, &announcement, progress)?;
    built(&answers)
}

pub(super) fn built(answers: &Answers) -> Result<Built, Diagnostic> {
    let (mut built, copy) = (Built::default(), answers.copy);
    for Answer { module, source_set, lines } in answers.read(OUTPUTS)? {
        let [folders, roots, class_path] = &lines[..] else { continue };
        let folders = split_paths(folders).iter().map(|it| copy.original_of_output(it)).collect::<Result<_, _>>()?;
        let roots = split_paths(roots).iter().filter_map(|root| copy.original_of(root)).collect();
        built.outputs.push(BuildOutput {
            module,
            source_set,
            roots,
            class_path: split_paths(class_path).into_iter().map(|it| copy.original_of(&it).unwrap_or(it)).collect(),
            folders: Some(folders),
        });
    }
    for Answer { module, source_set, .. } in answers.read(DECLARED)? {
        if !built.outputs.iter().any(|it| it.module == module && it.source_set == source_set) {
            built.outputs.push(BuildOutput {
                module,
                source_set,
                roots: Vec::new(),
                class_path: Vec::new(),
                folders: None,
            });
        }
    }
    built.build_logic.extend(answers.read(BUILD_LOGIC)?.into_iter().map(|answer| answer.module));
    for Answer { module, lines, .. } in answers.read(LOMBOK)? {
        // The class path comes first, and Gradle runs only what is on the processor path.
        for (found, is_active) in lines.chunks_exact(2).zip([false, true]).filter(|(found, _)| !found[0].is_empty()) {
            let library = Some(found[1].clone()).filter(|library| !library.is_empty());
            // A jar that is no module of a repository comes by its path.
            let jar = Path::new(&found[0]);
            let Ok(version) = (if jar.is_absolute() { lombok_version_of(jar) } else { Ok(found[0].clone()) }) else {
                continue;
            };
            built.lomboks.push(LombokOnPath { module: module.clone(), version, library, is_active });
        }
    }
    Ok(Built { errors: answers.errors.clone(), log: answers.log.clone(), ..built })
}

pub(super) fn command(arguments: &[String], root: &Path, copy: &BuildCopy) -> Launch {
    let mut gradle = Launch::new(&GRADLE, &copy.path_of(root));
    gradle.args(OPTIONS).args(arguments);
    gradle
}

impl<'a> Answers<'a> {
    /// If there are `modules`, the others are not asked.
    pub(super) fn to(
        questions: &[&str],
        [modules, changed]: [&[PathBuf]; 2],
        mut gradle: Launch,
        copy: &'a BuildCopy,
        announcement: &str,
        progress: &dyn Progress,
    ) -> Result<Answers<'a>, Diagnostic> {
        let folder = ScratchFolder::new()?;
        let script = folder.path().join("questions.gradle");
        fs::write(&script, INIT_SCRIPT).map_err(Diagnostic::no_scratch_space)?;
        for (name, paths) in [("modules", modules), ("changed", changed)] {
            let lines: String = paths.iter().map(|path| format!("{}\n", copy.path_of(path).display())).collect();
            fs::write(folder.path().join(name), lines).map_err(Diagnostic::no_scratch_space)?;
        }
        gradle.arg("--init-script").arg(script).args(questions.iter().map(|question| format!(":unlombok{question}")));
        let Finished { succeeded, output: log } = copy.run(&gradle, announcement, progress)?;
        Ok(Answers { folder, copy, errors: if succeeded { String::new() } else { errors(&log) }, log })
    }

    fn read(&self, question: &str) -> Result<Vec<Answer>, Diagnostic> {
        let read = |file: PathBuf| {
            let text = fs::read_to_string(file).ok()?;
            let mut lines = text.split('\n').map(str::to_owned);
            let module = self.copy.original_of(Path::new(&lines.next()?))?;
            Some(Answer { module, source_set: lines.next()?, lines: lines.collect() })
        };
        let files = self.folder.path().read_dir().map_err(Diagnostic::no_scratch_space)?.flatten().map(|it| it.path());
        let mut answers: Vec<Answer> =
            files.filter(|file| file.extension().is_some_and(|it| it == question)).filter_map(read).collect();
        answers.sort_by(|left, right| (&left.module, &left.source_set).cmp(&(&right.module, &right.source_set)));
        Ok(answers)
    }
}

/// Gives the compiler's errors and Gradle's reasons, without the log and the standing advice.
fn errors(output: &str) -> String {
    let Some((log, report)) = output.split_once("FAILURE:") else { return output.to_owned() };
    let reasons = report.split("* What went wrong:").skip(1).filter_map(|rest| rest.split("* Try:").next());
    let of_compiler = log.lines().filter(|line| line.contains("error:") && !report.contains(line.trim()));
    let lines: Vec<&str> = of_compiler.chain(reasons.flat_map(str::lines)).filter(|it| !it.trim().is_empty()).collect();
    lines.join("\n")
}
