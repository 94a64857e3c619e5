//! Asks Gradle for class paths.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::config::split_paths;
use crate::diagnostic::Diagnostic;
use crate::process::{Finished, Progress, ScratchFolder};
use crate::workspace::build::{BuildCopy, BuiltSourceSet, Outcome};

const INIT_SCRIPT: &str = include_str!("class_paths.gradle");

/// No daemon outlives the copy, and the script needs every project configured in the classic way.
const OPTIONS: [&str; 6] = [
    "--no-daemon",
    "--continue",
    "--console=plain",
    "--no-configure-on-demand",
    "-Dorg.gradle.configuration-cache=false",
    "-Dorg.gradle.unsafe.isolated-projects=false",
];

pub fn ask(
    arguments: &[String],
    root: &Path,
    copy: &BuildCopy,
    progress: &dyn Progress,
) -> Result<Outcome, Diagnostic> {
    let answers = ScratchFolder::new()?;
    let script = answers.path().join("class_paths.gradle");
    fs::write(&script, INIT_SCRIPT).map_err(Diagnostic::no_scratch_space)?;

    // The wrapper comes first, as a build seldom runs on every version of Gradle.
    let program =
        which::which(copy.path_of(root).join("gradlew")).or_else(|_| which::which("gradle")).map_err(|_| {
            let cause = format!("{} has no gradlew, and gradle is not on the PATH", root.display());
            Diagnostic::new(cause, "install Gradle, or pass --classpath a list of jars")
        })?;
    let mut gradle = Command::new(program);
    gradle.current_dir(copy.path_of(root)).args(OPTIONS).args(arguments);
    gradle.arg("--init-script").arg(script).arg(":unlombokClassPaths");
    let Finished { succeeded, output } = copy.run(&mut gradle, "gradle testClasses", root, progress)?;
    let errors = if succeeded { String::new() } else { errors(&output) };

    let read = |file: &Path| {
        let text = fs::read_to_string(file).ok()?;
        let [project, name, roots, class_path] = text.split('\n').collect::<Vec<_>>()[..] else { return None };
        Some(BuiltSourceSet {
            module: copy.original_of(Path::new(project))?,
            name: name.to_owned(),
            roots: split_paths(roots).iter().filter_map(|root| copy.original_of(root)).collect(),
            class_path: split_paths(class_path),
        })
    };
    let files = answers.path().read_dir().map_err(Diagnostic::no_scratch_space)?.flatten().map(|file| file.path());
    let files = files.filter(|file| file.extension().is_some_and(|extension| extension == "answer"));
    Ok(Outcome { source_sets: files.filter_map(|file| read(&file)).collect(), errors, output })
}

/// Gives the compiler's errors and Gradle's reasons, without the log and the standing advice.
fn errors(output: &str) -> String {
    let Some((log, report)) = output.split_once("FAILURE:") else { return output.to_owned() };
    let reasons = report.split("* What went wrong:").skip(1).filter_map(|rest| rest.split("* Try:").next());
    let of_compiler = log.lines().filter(|line| line.contains("error:") && !report.contains(line.trim()));
    let lines: Vec<&str> = of_compiler.chain(reasons.flat_map(str::lines)).filter(|it| !it.trim().is_empty()).collect();
    lines.join("\n")
}
