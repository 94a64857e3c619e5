//! Asks Maven for class paths and jars.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use super::build_copy::BuildCopy;
use super::class_path::{self, Answers};
use super::{Failure, SourceSet, process};

const DEPENDENCY_PLUGIN: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1";

/// Maven writes it into each module's folder.
const CLASS_PATH_FILE: &str = "unlombok.classpath";

/// One module's long list of missing jars must not crowd out the next module.
const MAX_LINES_PER_ERROR: usize = 6;

/// Checks that have no bearing on a class path, and plugins that need the `.git` folder that the copy lacks.
const SKIPPED_PLUGINS: [&str; 9] = [
    "checkstyle.skip",
    "spotbugs.skip",
    "pmd.skip",
    "cpd.skip",
    "enforcer.skip",
    "spotless.check.skip",
    "license.skip",
    "maven.gitcommitid.skip",
    "maven.buildNumber.skip",
];

/// Maven resolves a sibling module only once it has compiled it, so this builds as far as `test-compile`.
pub fn class_paths(reactor: &Path, sets: &[&SourceSet]) -> Result<(BuildCopy, Answers), Failure> {
    // A parent POM may lie above the reactor.
    let outermost = reactor.ancestors().filter(|folder| folder.join("pom.xml").is_file()).last().unwrap_or(reactor);
    let copy = BuildCopy::of(outermost)?;
    let module_of = |set: &SourceSet| set.module.clone().unwrap_or_else(|| reactor.to_owned());
    let relative = |set: &&SourceSet| Path::new(".").join(module_of(set).strip_prefix(reactor).unwrap_or(reactor));
    let projects: BTreeSet<_> = sets.iter().map(|set| relative(set).to_string_lossy().into_owned()).collect();

    let mut maven = command(&copy.path_of(reactor))?;
    maven.args(["--fail-at-end", "--also-make", "--projects", &Vec::from_iter(projects).join(",")]);
    maven.args(["test-compile", &format!("{DEPENDENCY_PLUGIN}:build-classpath")]);
    maven.arg(format!("-Dmdep.outputFile={CLASS_PATH_FILE}")).arg("-DoutputEncoding=UTF-8");
    maven.args(SKIPPED_PLUGINS.map(|property| format!("-D{property}=true")));
    if sets.iter().all(|set| set.root == module_of(set).join("src/main/java")) {
        maven.arg("-Dmaven.test.skip=true");
    }
    let errors = copy.with_original_paths(&errors(&process::run(&mut maven)?.output));

    let answer = |set: &SourceSet| {
        let module = copy.path_of(&module_of(set));
        let libraries = fs::read_to_string(module.join(CLASS_PATH_FILE)).map_err(|_| {
            let cause = format!("Maven could not build {}", module_of(set).display());
            Failure::new(cause, "make `mvn test-compile` pass, or pass --classpath a list of jars").with_output(&errors)
        })?;
        let built = ["classes", "test-classes"].map(|folder| module.join("target").join(folder));
        Ok([built.to_vec(), class_path::split(&libraries)].concat())
    };
    let answers = sets.iter().map(|&set| (set.clone(), answer(set))).collect();
    Ok((copy, answers))
}

/// Downloads `group:artifact:version` into an empty folder. With no POM there, no project's build runs.
pub fn fetch(artifact: &str, folder: &Path) -> Result<(), Failure> {
    let mut maven = command(folder)?;
    maven.arg(format!("{DEPENDENCY_PLUGIN}:copy")).arg(format!("-Dartifact={artifact}"));
    let finished = process::run(maven.arg(format!("-DoutputDirectory={}", folder.display())))?;
    let failure = || Failure::new(format!("Maven could not fetch {artifact}"), "check the version and the network");
    if finished.succeeded { Ok(()) } else { Err(failure().with_output(errors(&finished.output))) }
}

fn command(folder: &Path) -> Result<Command, Failure> {
    let program = which::which("mvn")
        .or_else(|_| which::which(folder.join("mvnw")))
        .map_err(|_| Failure::new("mvn is not on the PATH", "install Maven, or pass --classpath a list of jars"))?;
    let mut command = Command::new(program);
    command.current_dir(folder).args(["--batch-mode", "--quiet"]);
    Ok(command)
}

/// What went wrong, without the warnings before it and the standing advice after it.
fn errors(output: &str) -> String {
    let output = anstream::adapter::strip_str(output).to_string();
    let from_first_error = &output[output.find("[ERROR]").unwrap_or(0)..];
    let lines = from_first_error.lines().take_while(|line| !line.contains("To see the full stack trace"));
    let is_padding =
        |line: &str| matches!(line.trim(), "[ERROR]" | "[ERROR] COMPILATION ERROR :") || line.starts_with("[INFO]");
    let lines: Vec<_> = lines.filter(|line| !is_padding(line)).collect();
    let per_module = lines.chunk_by(|_, next| !next.contains("Failed to execute goal"));
    per_module.flat_map(|lines| lines.iter().take(MAX_LINES_PER_ERROR)).copied().collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_errors_start_with_the_cause() {
        let output = "[WARNING] old\n[ERROR] COMPILATION ERROR : \n[INFO] ---\n[ERROR] A.java:[1,1] no\n[ERROR] \n";
        assert_eq!(super::errors(output), "[ERROR] A.java:[1,1] no");
    }
}
