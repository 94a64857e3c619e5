//! Asks Gradle for class paths.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::build_copy::BuildCopy;
use super::class_path::{self, Answers};
use super::{Failure, SourceSet, process};

const INIT_SCRIPT: &str = include_str!("class_paths.gradle");

/// No daemon outlives the copy, and the script needs every project configured in the classic way.
const OPTIONS: [&str; 6] = [
    "--no-daemon",
    "--quiet",
    "--continue",
    "--console=plain",
    "--no-configure-on-demand",
    "-Dorg.gradle.configuration-cache=false",
];

/// The folder of the settings file that a module belongs to.
pub fn root(module: &Path) -> PathBuf {
    let has_settings =
        |folder: &&Path| ["settings.gradle", "settings.gradle.kts"].iter().any(|f| folder.join(f).is_file());
    module.ancestors().find(has_settings).unwrap_or(module).to_owned()
}

pub fn class_paths(root: &Path, sets: &[&SourceSet]) -> Result<(BuildCopy, Answers), Failure> {
    let copy = BuildCopy::of(root)?;
    let script = copy.scratch_file("class_paths.gradle");
    let roots: String = sets.iter().map(|set| format!("{}\n", copy.path_of(&set.root).display())).collect();
    fs::write(&script, INIT_SCRIPT).map_err(Failure::no_scratch_space)?;
    fs::write(copy.scratch_file("source-roots.txt"), roots).map_err(Failure::no_scratch_space)?;

    // The wrapper comes first, as a build seldom runs on every version of Gradle.
    let program =
        which::which(copy.path_of(root).join("gradlew")).or_else(|_| which::which("gradle")).map_err(|_| {
            let cause = format!("{} has no gradlew, and gradle is not on the PATH", root.display());
            Failure::new(cause, "install Gradle, or pass --classpath a list of jars")
        })?;
    let mut gradle = Command::new(program);
    gradle.current_dir(copy.path_of(root)).args(OPTIONS).arg("--init-script").arg(script).arg(":unlombokClassPaths");
    let finished = process::run(&mut gradle)?;

    let failure = |set: &SourceSet| {
        let root = set.root.display();
        if finished.succeeded {
            let remedy = "leave it out, or verify it by itself with --classpath and a list of jars";
            return Failure::new(format!("{root} belongs to no source set of the Gradle build"), remedy);
        }
        let remedy = "make `gradle testClasses` pass, or pass --classpath a list of jars";
        let errors = finished.output.split("* Try:").next().unwrap_or_default();
        Failure::new(format!("Gradle could not build {root}"), remedy).with_output(copy.with_original_paths(errors))
    };
    let answer = |(index, &set): (usize, &&SourceSet)| {
        let written = fs::read_to_string(copy.scratch_file(&format!("{index}.classpath")));
        (set.clone(), written.map(|text| class_path::split(&text)).map_err(|_| failure(set)))
    };
    let answers = sets.iter().enumerate().map(answer).collect();
    Ok((copy, answers))
}
