//! What stands between a project and a merged migration, apart from its Java.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::plan::{BuildProblem, Plan, ProblemKind};
use super::removal;
use crate::base::diagnostic::Diagnostic;
use crate::base::jdk::Jdk;
use crate::base::paths::serialize_portable;
use crate::base::text::lines::Positions;
use crate::lombok::{LombokVersion, keys};
use crate::workspace::Sources;
use crate::workspace::gates::{GATES, Gate, Kind, line_with};

const COVERAGE_REMEDY: &str = "`migrate` marks the generated code so that JaCoCo skips it; for `apply`, pass \
                               --generated-annotation with an annotation of yours named `Generated`";

/// From each of these JDKs on, an older Lombok crashes javac.
const OLDEST_LOMBOKS: [(u8, LombokVersion); 4] = [
    (24, LombokVersion::new(18, 38)),
    (21, LombokVersion::new(18, 30)),
    (16, LombokVersion::new(18, 20)),
    (10, LombokVersion::new(16, 22)),
];

#[derive(Serialize)]
pub struct Obstacle {
    /// Reports show this stable code.
    pub kind: &'static str,
    #[serde(serialize_with = "serialize_portable")]
    pub path: PathBuf,
    pub line: Option<usize>,
    #[serde(rename = "message")]
    pub cause: String,
    #[serde(rename = "help")]
    pub remedy: String,
}

/// `java_files` are those that use Lombok.
pub fn all(sources: &Sources, java_files: &[PathBuf]) -> Result<Vec<Obstacle>, Diagnostic> {
    let (_, problems) = removal::forecast(sources)?;
    let mut obstacles: Vec<Obstacle> = problems.into_iter().filter_map(of_removal).collect();
    obstacles.extend(coverage_gate(sources, java_files.iter().map(PathBuf::as_path)));

    let modules =
        java_files.iter().filter_map(|file| sources.workspace.module_of(sources.current_dir.absolute(file).parent()?));
    let mut build_files: Vec<PathBuf> = modules.flat_map(|module| module.build_files.clone()).collect();
    build_files.sort_by_key(|file| (file.components().count(), file.clone()));
    build_files.dedup();
    let texts: Vec<_> = build_files.iter().filter_map(|file| sources.read_build_file(file).ok()).collect();
    let needs_mark = || java_files.iter().any(|file| suppresses_without_mark(sources, file));
    for gate in GATES {
        let Some((path, line)) = texts.iter().find_map(|file| Some((&file.path, gate.line_in(&file.text)?))) else {
            continue;
        };
        obstacles.extend(of_gate(gate, path, line, needs_mark));
    }
    let jdk = Jdk::find().ok().and_then(|jdk| jdk.feature());
    obstacles.extend(jdk.and_then(|jdk| java_files.iter().find_map(|file| old_lombok(sources, file, jdk))));
    Ok(obstacles)
}

fn of_gate(gate: &Gate, path: &Path, line: usize, needs_mark: impl Fn() -> bool) -> Option<Obstacle> {
    let name = gate.name;
    let sees_code = format!("{name} will see code that Lombok has kept out of its sight");
    let (kind, cause, remedy) = match gate.kind {
        Kind::SpotBugs if needs_mark() => {
            let remedy = "`migrate` sees to that; for `apply`, pass --generated-annotation with an annotation named \
                          `Generated`, or it will call each generated `@SuppressFBWarnings` useless";
            ("linter", sees_code, remedy.to_owned())
        }
        Kind::Checkstyle | Kind::Pmd | Kind::SpotBugs | Kind::ErrorProne | Kind::Sonar => {
            let remedy = "`migrate` suppresses what the build finds in generated members; for `apply`, see \
                          --suppress-warnings";
            ("linter", sees_code, remedy.to_owned())
        }
        Kind::Revapi => (
            "linter",
            "Revapi will report that Lombok's annotations have left the API".to_owned(),
            "accept the removal of `lombok.Generated` and `lombok.NonNull`, and any new mark, as `migrate` does in a JSON file".to_owned(),
        ),
        Kind::Formatter(formatter) => {
            let command = match path.extension().is_some_and(|extension| extension == "xml") {
                true => format!("mvn {}:{}", gate.prefixes[0], formatter.goal),
                false => format!("gradle {}", formatter.task),
            };
            let remedy = format!("`migrate` runs it; after `apply`, run `{command}`");
            ("formatter", format!("{name} will check the new code's format"), remedy)
        }
        _ => return None,
    };
    Some(Obstacle { kind, path: path.to_owned(), line: Some(line), cause, remedy })
}

fn suppresses_without_mark(sources: &Sources, java_file: &Path) -> bool {
    sources.settings_of(java_file).is_ok_and(|settings| {
        settings.options.generated_annotation.is_none() && settings.lombok.flag(keys::SUPPRESS_FINDBUGS) == Some(true)
    })
}

/// Tells whether the code that a plan adds would count against its coverage.
pub fn coverage_gate_after(plan: &Plan, sources: &Sources) -> Option<Obstacle> {
    let gate = coverage_gate(sources, plan.rewritten().map(|source| &*source.path))?;
    // The plan may move the line.
    let may_move = plan.removal.is_some() || !plan.configs.is_empty();
    Some(Obstacle { line: gate.line.filter(|_| !may_move), ..gate })
}

/// Tells whether the code that one of these Java files gains would count against its coverage.
fn coverage_gate<'a>(sources: &Sources, mut java_files: impl Iterator<Item = &'a Path>) -> Option<Obstacle> {
    let mut met = HashSet::new();
    java_files.find_map(|file| {
        let folder = sources.current_dir.absolute(file).with_file_name("");
        met.insert(folder.clone()).then(|| coverage_gate_in(sources, &folder, &mut met)).flatten()
    })
}

/// The build files in `met` have been searched already.
fn coverage_gate_in(sources: &Sources, folder: &Path, met: &mut HashSet<PathBuf>) -> Option<Obstacle> {
    let settings =
        sources.configuration.settings(folder).ok().filter(|it| it.options.generated_annotation.is_none())?;
    let obstacle = |path: &Path, line: Option<usize>, cause: &str| Obstacle {
        kind: "coverage",
        path: sources.current_dir.shown(path).to_owned(),
        line,
        cause: cause.to_owned(),
        remedy: COVERAGE_REMEDY.to_owned(),
    };
    let module = sources.workspace.module_of(folder);
    for file in module.iter().flat_map(|module| &module.build_files).filter(|file| met.insert(file.to_path_buf())) {
        let Ok(script) = sources.read_build_file(file) else { continue };
        for gate in GATES.iter().filter(|gate| gate.kind == Kind::Coverage) {
            if let Some(line) = gate.line_in(&script.text) {
                let cause = format!("{} will count the generated code, so coverage may drop", gate.name);
                return Some(obstacle(file, Some(line), &cause));
            }
        }
    }
    if settings.lombok.flag(keys::ADD_LOMBOK_GENERATED) != Some(true) {
        return None;
    }
    let key = ["lombok.addLombokGeneratedAnnotation"];
    let line_in = |config: &PathBuf| line_with(&sources.read_build_file(config).ok()?.text, &key);
    let configs = sources.configuration.lombok_configs.paths(folder);
    let config = configs.iter().find(|config| line_in(config).is_some()).or(configs.first())?;
    Some(obstacle(config, line_in(config), "this has kept generated code out of coverage, which may drop without it"))
}

fn old_lombok(sources: &Sources, java_file: &Path, jdk: u8) -> Option<Obstacle> {
    let folder = sources.current_dir.absolute(java_file).with_file_name("");
    let version = sources.configuration.settings(&folder).ok()?.lombok_version?;
    let (_, oldest) = OLDEST_LOMBOKS.iter().find(|(first_jdk, _)| jdk >= *first_jdk).filter(|(_, it)| version < *it)?;
    let path =
        sources.workspace.module_of(&folder).map_or(folder, |module| sources.workspace.own_build_file(&module.root));
    Some(Obstacle {
        kind: "old-lombok",
        path: sources.current_dir.shown_folder(&path).to_owned(),
        line: None,
        cause: format!(
            "Lombok {version} can't run on JDK {jdk}, which needs {oldest}, so `verify` can't build the original"
        ),
        remedy: "set JAVA_HOME to the JDK that builds the project; `apply` works with any".to_owned(),
    })
}

fn of_removal(BuildProblem { kind, file }: BuildProblem) -> Option<Obstacle> {
    let kind = match kind {
        ProblemKind::BuildFile => "build-file",
        ProblemKind::Template => "template",
        ProblemKind::OtherFile => "other-file",
        ProblemKind::Held => return None,
    };
    let found = file.diagnostics.into_iter().next()?;
    let line = found.span.map(|span| Positions::new(&file.text).at(span.start).0);
    Some(Obstacle { kind, path: file.path, line, cause: found.cause, remedy: found.remedy })
}
