//! Asks Maven for class paths, classes and jars.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::compiler_log::{self, CompilerLog};
use super::dependency_tree::DependencyTree;
use super::entries::names_lombok;
use super::invocation::Artifact;
use super::outputs;
use super::processors::{self, Processors};
use super::reader::Reader;
use super::volatility::is_volatile;
use crate::base::diagnostic::Diagnostic;
use crate::base::paths::relative;
use crate::base::process::{self, Finished, Progress};
use crate::config::split_paths;
use crate::workspace::build::{BuildCopy, Built, BuiltSourceSet, Launch, LombokOnPath, Outcome, Request, Tool};
use crate::workspace::locations::POM;
use crate::workspace::module::{MAIN, Module, TEST};

const MAVEN: Tool = Tool { name: "Maven", program: "mvn", wrapper: "mvnw", signs_of_start: &["[INFO] ", "[ERROR] "] };
const DEPENDENCY_PLUGIN: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1";

/// Maven writes these into each module's folder.
const CLASS_PATH_FILE: &str = "unlombok.classpath";
const TREE_FILE: &str = "unlombok.tree";

/// One module's long list of missing jars must not crowd out the next module.
const MAX_LINES_PER_ERROR: usize = 6;
/// This follows the errors of any run that has some.
pub(super) const ADVICE: &str = "To see the full stack trace";
pub(super) const FAILED_GOAL: &str = "Failed to execute goal";

/// These plugins have no bearing on class paths or classes.
const SKIPPED_PLUGINS: [&str; 7] = [
    "checkstyle.skip",
    "spotbugs.skip",
    "pmd.skip",
    "cpd.skip",
    "enforcer.skip",
    "spotless.check.skip",
    "license.skip",
];

/// These turn off Maven's own build cache, and that of Develocity under both of its names.
const NO_CACHES: [&str; 5] = [
    "-Dmaven.build.cache.enabled=false",
    "-Ddevelocity.cache.local.enabled=false",
    "-Ddevelocity.cache.remote.enabled=false",
    "-Dgradle.cache.local.enabled=false",
    "-Dgradle.cache.remote.enabled=false",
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
    let mut maven = command(&copy.path_of(reactor));
    // A module whose tests don't compile still has a class path, and so have the modules that need it.
    ask_for_class_paths(maven.arg("--fail-never")).args(["test-compile", compiler_log::SWITCH]);
    maven.args(SKIPPED_PLUGINS.map(|property| format!("-D{property}=true"))).args(&reader.arguments);
    let announcement = format!("running `mvn test-compile` in a copy of {}, for its class paths", reactor.display());
    let Finished { succeeded, output } = copy.run(&maven, &announcement, progress)?;
    let (calls, output) = CompilerLog::take_from(&output);
    let succeeded = succeeded && has_started(&output);
    // Maven fails only if it didn't get to the end, and then no module's classes can be trusted.
    let is_built = |module: &Module, source_set: &str| {
        succeeded && !has_failed(&output, &reader.artifact_and_output(module).0, source_set)
    };
    let outcome = outcome(reader, modules, copy, &calls, &is_built);
    Ok(Outcome { errors: errors_of_build(&output, succeeded), output, ..outcome })
}

pub(super) fn ask_for_class_paths(maven: &mut Launch) -> &mut Launch {
    maven.arg(format!("{DEPENDENCY_PLUGIN}:build-classpath")).arg(format!("-Dmdep.outputFile={CLASS_PATH_FILE}"));
    maven.arg("-DoutputEncoding=UTF-8")
}

/// This comes before the other goals, so that a module which fails to compile has a tree.
pub(super) fn ask_for_lombok(maven: &mut Launch) -> &mut Launch {
    maven.args([&format!("{DEPENDENCY_PLUGIN}:tree"), &format!("-DoutputFile={TREE_FILE}"), "-DoutputEncoding=UTF-8"])
}

/// The reader and the modules are the user's. The errors and the output are for the caller to add.
pub(super) fn outcome(
    reader: &Reader,
    modules: &[Arc<Module>],
    copy: &BuildCopy,
    calls: &CompilerLog,
    is_built: &dyn Fn(&Module, &str) -> bool,
) -> Outcome {
    let compiler_calls = modules.iter().flat_map(|module| calls.of_module(reader, module)).collect();
    let mut source_sets = Vec::new();
    for module in modules {
        let Ok(libraries) = fs::read_to_string(copy.path_of(&module.root).join(CLASS_PATH_FILE)) else { continue };
        let [classes, test_classes] = outputs::folders(reader, module);
        for set in module.source_sets.iter().filter(|set| is_built(module, &set.name)) {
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
    let entries = source_sets.iter().flat_map(|set| &set.class_path);
    let is_volatile = is_volatile(reader, modules, entries.filter(|entry| copy.original_of(entry).is_none()));
    Outcome { source_sets, compiler_calls, is_volatile, errors: String::new(), output: String::new() }
}

/// The reader and the modules are those of the copy, and the first module is the reactor's.
pub fn build(
    reader: &Reader,
    modules: &[Arc<Module>],
    request: &Request,
    copy: &BuildCopy,
    progress: &dyn Progress,
) -> Result<Built, Diagnostic> {
    let reactor = &modules[0].root;
    let mut maven = command(reactor);
    maven.arg("--fail-never");
    if request.looks_for_lombok {
        ask_for_lombok(&mut maven);
    }
    if request.compiles {
        ask_for_classes(maven.arg("test-compile"), modules, request, copy);
    }
    choose_modules(&mut maven, reader, reactor, request, copy);
    maven.args(SKIPPED_PLUGINS.map(|property| format!("-D{property}=true"))).args(&reader.arguments);
    let goal = if request.compiles { "test-compile" } else { "dependency:tree" };
    let announcement = format!("running `mvn {goal}` in a copy of {}, on {}", request.root.display(), request.subject);
    let Finished { succeeded, output } = copy.run(&maven, &announcement, progress)?;
    let (calls, log) = CompilerLog::take_from(&output);
    let succeeded = succeeded && has_started(&log);

    let compiled = if request.compiles { modules } else { &[] };
    let is_built = |artifact: &str, source_set: &str| succeeded && !has_failed(&log, artifact, source_set);
    let outputs = outputs::of(reader, compiled, &calls, copy, &is_built)?;
    let mut errors = errors_of_build(&log, succeeded);
    if errors.is_empty() && !request.compiles {
        // The tree only warns of a library that it can't look into.
        errors.extend(log.lines().find(|line| line.contains("no dependency information available")));
    }
    Ok(Built { outputs, lomboks: lomboks(reader, modules, copy), build_logic: Vec::new(), errors, log })
}

pub(super) fn ask_for_classes(maven: &mut Launch, modules: &[Arc<Module>], request: &Request, copy: &BuildCopy) {
    maven.arg(compiler_log::SWITCH).args(NO_CACHES);
    let tests = modules.iter().flat_map(|module| &module.source_sets).filter(|set| set.name != MAIN);
    let tests = Vec::from_iter(tests.flat_map(|set| &set.roots).filter_map(|root| copy.original_of(root)));
    if request.changed.iter().any(|file| tests.iter().any(|root| file.starts_with(root))) {
        maven.arg("-Dmaven.test.skip=false");
    }
}

pub(super) fn choose_modules(maven: &mut Launch, reader: &Reader, reactor: &Path, request: &Request, copy: &BuildCopy) {
    let chosen = request.modules.iter().map(|module| copy.path_of(module));
    let chosen = chosen.filter(|module| module.join(POM).is_file() && reader.reactor(module) == *reactor);
    let chosen: Vec<String> = chosen.map(|it| format!("./{}", relative(&it, reactor).display())).collect();
    if !chosen.is_empty() {
        maven.args(["--also-make", "--projects", &chosen.join(",")]);
    }
}

pub(super) fn lomboks(reader: &Reader, modules: &[Arc<Module>], copy: &BuildCopy) -> Vec<LombokOnPath> {
    let read = |module: &Arc<Module>| fs::read_to_string(module.root.join(TREE_FILE)).unwrap_or_default();
    let texts: Vec<String> = modules.iter().map(read).collect();
    let trees: Vec<DependencyTree> = texts.iter().map(|text| DependencyTree::parse(text)).collect();
    let mut lomboks = Vec::new();
    for ((module, tree), _) in modules.iter().zip(&trees).zip(&texts).filter(|(_, text)| !text.is_empty()) {
        let Some((folder, lineage)) = copy.original_of(&module.root).zip(reader.lineage_of(&module.root.join(POM)))
        else {
            continue;
        };
        if lineage.poms[0].project.text_at("packaging") == Some("pom") {
            continue;
        }
        let model = lineage.model();
        let executions = processors::executions(&model);
        if let Some((version, library)) = tree.lombok(&trees) {
            let is_active = executions.iter().any(|execution| Processors::of(execution).searches_class_path());
            lomboks.push(LombokOnPath { module: folder.clone(), version, library, is_active });
        }
        if executions.iter().any(|execution| execution.processors().any(names_lombok)) {
            let version = module.source_sets[0].lombok_version.known().cloned().unwrap_or_default();
            lomboks.push(LombokOnPath { module: folder, version, library: None, is_active: true });
        }
    }
    lomboks
}

/// With `--fail-never`, Maven exits with 0 even if it can't read a POM, and so builds nothing.
pub(super) fn has_started(output: &str) -> bool {
    !output.contains(ADVICE) || output.contains(FAILED_GOAL)
}

/// A module whose tests don't compile has its main classes all the same.
fn has_failed(output: &str, artifact: &str, source_set: &str) -> bool {
    // Where the POM can't be read, any failure may be its own.
    let is_own = |line: &str| artifact.is_empty() || line.contains(&format!("project {artifact}:"));
    let is_own_failure = |line: &&str| line.contains(FAILED_GOAL) && is_own(line);
    output.lines().find(is_own_failure).is_some_and(|line| source_set != MAIN || !line.contains(":testCompile "))
}

pub(super) fn errors_of_build(output: &str, has_got_to_the_end: bool) -> String {
    let errors = errors(output, has_got_to_the_end);
    if !has_got_to_the_end && errors.is_empty() { "mvn has ended before the build was done".to_owned() } else { errors }
}

/// Downloads a jar into an empty folder. With no POM there, no project's build runs.
pub fn fetch(artifact: &Artifact, folder: &Path, progress: &dyn Progress) -> Result<(), Diagnostic> {
    let artifact = format!("{}:{}:{}", artifact.group, artifact.name, artifact.version);
    let mut maven = command(folder);
    maven.arg(format!("{DEPENDENCY_PLUGIN}:copy")).arg(format!("-Dartifact={artifact}"));
    maven.arg(format!("-DoutputDirectory={}", folder.display()));
    let announcement = format!("running `mvn` to fetch {artifact}");
    let finished = maven.start(|command, _| process::run_showing(command, progress.announce(&announcement)))?;
    if !finished.succeeded {
        let failure = Diagnostic::new(format!("Maven could not fetch {artifact}"), "check the version and the network");
        return Err(failure.with_output(errors(&finished.output, false)));
    }
    Ok(())
}

pub(super) fn command(folder: &Path) -> Launch {
    let mut maven = Launch::new(&MAVEN, folder);
    maven.arg("--batch-mode");
    maven
}

/// Gives what went wrong, without the log before it and the standing advice after it.
fn errors(output: &str, has_got_to_the_end: bool) -> String {
    let first_failure = output.find(&format!("[ERROR] {FAILED_GOAL}")).or_else(|| output.find("[ERROR]"));
    if first_failure.is_none() && has_got_to_the_end {
        return String::new();
    }
    let lines = output[first_failure.unwrap_or(0)..].lines();
    let lines = lines.take_while(|line| !line.contains(ADVICE));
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
