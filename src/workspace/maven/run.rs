//! Asks Maven for class paths and jars.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use super::invocation::Artifact;
use super::reader::Reader;
use crate::config::split_paths;
use crate::diagnostic::Diagnostic;
use crate::process::{self, Finished, Progress};
use crate::workspace::build::{BuildCopy, BuiltSourceSet, Outcome};
use crate::workspace::locations::POM;
use crate::workspace::module::{MAIN, Module, TEST};

const DEPENDENCY_PLUGIN: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1";

/// Maven writes it into each module's folder.
const CLASS_PATH_FILE: &str = "unlombok.classpath";

/// One module's long list of missing jars must not crowd out the next module.
const MAX_LINES_PER_ERROR: usize = 6;
const FAILED_GOAL: &str = "Failed to execute goal";

/// These plugins have no bearing on a class path.
const SKIPPED_PLUGINS: [&str; 7] = [
    "checkstyle.skip",
    "spotbugs.skip",
    "pmd.skip",
    "cpd.skip",
    "enforcer.skip",
    "spotless.check.skip",
    "license.skip",
];

/// Maven resolves a sibling module only once it has compiled it, so this builds as far as `test-compile`.
/// The first of `modules` is the reactor's.
pub fn ask(
    reader: &Reader,
    modules: &[Arc<Module>],
    copy: &BuildCopy,
    progress: &dyn Progress,
) -> Result<Outcome, Diagnostic> {
    let reactor = &modules[0].root;
    let mut maven = command(&copy.path_of(reactor))?;
    // A module whose tests don't compile still has a class path, and so have the modules that need it.
    maven.args(["--fail-never", &format!("{DEPENDENCY_PLUGIN}:build-classpath"), "test-compile"]);
    maven.arg(format!("-Dmdep.outputFile={CLASS_PATH_FILE}")).arg("-DoutputEncoding=UTF-8");
    maven.args(SKIPPED_PLUGINS.map(|property| format!("-D{property}=true"))).args(&reader.arguments);
    let Finished { succeeded, output } = copy.run(&mut maven, "mvn test-compile", reactor, progress)?;
    // Maven fails only if it didn't get to the end, and then no module's classes can be trusted.
    let modules = if succeeded { modules } else { &[] };

    let mut source_sets = Vec::new();
    for module in modules {
        let Ok(libraries) = fs::read_to_string(copy.path_of(&module.root).join(CLASS_PATH_FILE)) else { continue };
        let Some((artifact, [classes, test_classes])) = artifact_and_output(reader, module) else { continue };
        let is_own_failure = |line: &&str| line.contains(FAILED_GOAL) && line.contains(&format!("project {artifact}:"));
        let failure = output.lines().find(is_own_failure);
        for set in &module.source_sets {
            if failure.is_some_and(|line| set.name != MAIN || !line.contains(":testCompile ")) {
                continue;
            }
            let is_main =
                set.name == MAIN || (set.name != TEST && set.dependencies.iter().all(|it| it.source_set != TEST));
            let own = (!is_main).then_some(&test_classes).into_iter().chain([&classes]);
            source_sets.push(BuiltSourceSet {
                module: module.root.clone(),
                name: set.name.clone(),
                roots: set.roots.clone(),
                class_path: own.map(|folder| copy.path_of(folder)).chain(split_paths(&libraries)).collect(),
            });
        }
    }
    let mut errors = errors(&output, succeeded);
    if !succeeded && errors.is_empty() {
        errors = "mvn has ended before the build was done".to_owned();
    }
    Ok(Outcome { source_sets, errors, output })
}

/// Gives the name by which Maven's messages call the module, and the folders of its main and test classes.
fn artifact_and_output(reader: &Reader, module: &Module) -> Option<(String, [PathBuf; 2])> {
    let lineage = reader.lineage(reader.pom(module.root.join(POM))?, reader.invocation(&module.root))?;
    let model = lineage.model();
    let folders = [("build/outputDirectory", "classes"), ("build/testOutputDirectory", "test-classes")];
    let folders = folders.map(|(element, name)| {
        let usual = format!("${{project.build.directory}}/{name}");
        model.folder(model.text_at(element).unwrap_or(&usual)).unwrap_or_else(|| module.root.join("target").join(name))
    });
    Some((model.interpolate("${project.artifactId}").unwrap_or_default(), folders))
}

/// Downloads a jar into an empty folder. With no POM there, no project's build runs.
pub fn fetch(artifact: &Artifact, folder: &Path, progress: &dyn Progress) -> Result<(), Diagnostic> {
    let artifact = format!("{}:{}:{}", artifact.group, artifact.name, artifact.version);
    let mut maven = command(folder)?;
    maven.arg(format!("{DEPENDENCY_PLUGIN}:copy")).arg(format!("-Dartifact={artifact}"));
    maven.arg(format!("-DoutputDirectory={}", folder.display()));
    let finished = process::run_showing(&mut maven, progress.announce(&format!("running `mvn` to fetch {artifact}")))?;
    if !finished.succeeded {
        let failure = Diagnostic::new(format!("Maven could not fetch {artifact}"), "check the version and the network");
        return Err(failure.with_output(errors(&finished.output, false)));
    }
    Ok(())
}

fn command(folder: &Path) -> Result<Command, Diagnostic> {
    let program = which::which("mvn")
        .or_else(|_| which::which(folder.join("mvnw")))
        .map_err(|_| Diagnostic::new("mvn is not on the PATH", "install Maven, or pass --classpath a list of jars"))?;
    let mut command = Command::new(program);
    command.current_dir(folder).arg("--batch-mode");
    Ok(command)
}

/// Gives what went wrong, without the log before it and the standing advice after it.
fn errors(output: &str, has_got_to_the_end: bool) -> String {
    let first_failure = output.find(&format!("[ERROR] {FAILED_GOAL}")).or_else(|| output.find("[ERROR]"));
    if first_failure.is_none() && has_got_to_the_end {
        return String::new();
    }
    let lines = output[first_failure.unwrap_or(0)..].lines();
    let lines = lines.take_while(|line| !line.contains("To see the full stack trace"));
    let is_padding =
        |line: &str| matches!(line.trim(), "[ERROR]" | "[ERROR] COMPILATION ERROR :") || line.starts_with("[INFO]");
    let lines: Vec<_> = lines.filter(|line| !is_padding(line)).collect();
    let per_module = lines.chunk_by(|_, next| !next.contains(FAILED_GOAL));
    per_module.flat_map(|lines| lines.iter().take(MAX_LINES_PER_ERROR)).copied().collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_errors_start_with_the_cause() {
        let output = "[WARNING] old\n[ERROR] COMPILATION ERROR : \n[INFO] ---\n[ERROR] A.java:[1,1] no\n[ERROR] \n";
        assert_eq!(super::errors(output, true), "[ERROR] A.java:[1,1] no");
    }
}
