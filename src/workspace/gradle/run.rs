//! Asks Gradle for class paths and classes.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::base::diagnostic::Diagnostic;
use crate::base::process::{Finished, Progress, ScratchFolder};
use crate::config::split_paths;
use crate::workspace::build::{BuildCopy, BuildOutput, Built, BuiltSourceSet, LombokOnPath, Outcome, Request};

const INIT_SCRIPT: &str = include_str!("questions.gradle");
const CLASS_PATHS: &str = "ClassPaths";
const OUTPUTS: &str = "Outputs";
const LOMBOK: &str = "Lombok";
/// The script lists each source set under this name, before any task can fail.
const DECLARED: &str = "Declared";

/// No daemon outlives the copy, and the script needs every project configured in the classic way.
const OPTIONS: [&str; 6] = [
    "--no-daemon",
    "--continue",
    "--console=plain",
    "--no-configure-on-demand",
    "-Dorg.gradle.configuration-cache=false",
    "-Dorg.gradle.unsafe.isolated-projects=false",
];

/// A finished run of the init script.
struct Answers<'a> {
    folder: ScratchFolder,
    copy: &'a BuildCopy,
    errors: String,
    log: String,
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
    let mut gradle = command(arguments, root, copy)?;
    let answers = Answers::to(&[CLASS_PATHS], &[], &mut gradle, copy, &announcement, progress)?;
    let source_set = |Answer { module, source_set, lines }: Answer| {
        let [roots, class_path] = &lines[..] else { return None };
        let roots = split_paths(roots).iter().filter_map(|root| copy.original_of(root)).collect();
        Some(BuiltSourceSet { module, name: source_set, roots, class_path: split_paths(class_path) })
    };
    let source_sets = answers.read(CLASS_PATHS)?.into_iter().filter_map(source_set).collect();
    Ok(Outcome { source_sets, errors: answers.errors, output: answers.log })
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
    let mut gradle = command(arguments, request.root, copy)?;
    let questions: Vec<&str> = questions.into_iter().flatten().collect();
    let answers = Answers::to(&questions, request.modules, &mut gradle, copy, &announcement, progress)?;

    let mut built = Built::default();
    let finished = answers.read(OUTPUTS)?;
    for Answer { module, source_set, .. } in answers.read(DECLARED)? {
        let mut folders = None;
        if let Some(answer) = finished.iter().find(|it| it.module == module && it.source_set == source_set) {
            let in_copy = split_paths(&answer.lines.concat());
            folders = Some(in_copy.iter().map(|it| copy.original_of_output(it)).collect::<Result<_, _>>()?);
        }
        built.outputs.push(BuildOutput { module, source_set, folders });
    }
    for Answer { module, lines, .. } in answers.read(LOMBOK)? {
        // The class path comes first, and Gradle runs only what is on the processor path.
        for (found, is_active) in lines.chunks_exact(2).zip([false, true]).filter(|(found, _)| !found[0].is_empty()) {
            let library = Some(found[1].clone()).filter(|library| !library.is_empty());
            built.lomboks.push(LombokOnPath { module: module.clone(), version: found[0].clone(), library, is_active });
        }
    }
    Ok(Built { errors: answers.errors, log: answers.log, ..built })
}

/// The wrapper comes first, as a build seldom runs on every version of Gradle.
fn command(arguments: &[String], root: &Path, copy: &BuildCopy) -> Result<Command, Diagnostic> {
    let program =
        which::which(copy.path_of(root).join("gradlew")).or_else(|_| which::which("gradle")).map_err(|_| {
            let cause = format!("{} has no gradlew, and gradle is not on the PATH", root.display());
            Diagnostic::new(cause, "install Gradle, or pass --classpath a list of jars")
        })?;
    let mut gradle = Command::new(program);
    gradle.current_dir(copy.path_of(root)).args(OPTIONS).args(arguments);
    Ok(gradle)
}

impl<'a> Answers<'a> {
    /// If there are `modules`, the others are not asked.
    fn to(
        questions: &[&str],
        modules: &[PathBuf],
        gradle: &mut Command,
        copy: &'a BuildCopy,
        announcement: &str,
        progress: &dyn Progress,
    ) -> Result<Answers<'a>, Diagnostic> {
        let folder = ScratchFolder::new()?;
        let script = folder.path().join("questions.gradle");
        let modules: String = modules.iter().map(|module| format!("{}\n", copy.path_of(module).display())).collect();
        fs::write(&script, INIT_SCRIPT).map_err(Diagnostic::no_scratch_space)?;
        fs::write(folder.path().join("modules"), modules).map_err(Diagnostic::no_scratch_space)?;
        gradle.arg("--init-script").arg(script).args(questions.iter().map(|question| format!(":unlombok{question}")));
        let Finished { succeeded, output: log } = copy.run(gradle, announcement, progress)?;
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
        Ok(files
            .filter(|file| file.extension().is_some_and(|extension| extension == question))
            .filter_map(read)
            .collect())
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
