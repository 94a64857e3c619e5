//! Runs `mvn verify`, and gets past each gate that fails.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::compiler_log::CompilerLog;
use super::gate_log::{self, Folders};
use super::lineage::{Lineage, Model};
use super::outputs;
use super::reader::Reader;
use super::run::{self, command};
use crate::base::diagnostic::Diagnostic;
use crate::base::process::{Finished, Progress, ScratchFolder};
use crate::workspace::build::{BuildCopy, Built, GateRequest, GateRun, Outcome, Step};
use crate::workspace::gates::{Gate, Kind};
use crate::workspace::locations::POM;
use crate::workspace::module::{MAIN, Module};
use crate::workspace::xml::Element;

const JAVADOC_PLUGIN: &str = "maven-javadoc-plugin";
const JAVADOC: &str = "org.apache.maven.plugins:maven-javadoc-plugin:javadoc";
/// A POM often sets `skipTests` itself, and then the first of these does nothing.
const NO_TESTS: [&str; 3] = ["-DskipTests", "-DskipITs", "-Dmaven.test.skip.exec=true"];
const TEST_PLUGINS: [&str; 2] = ["maven-surefire-plugin", "maven-failsafe-plugin"];
const PHASES_THAT_COMPILE_TESTS: [&str; 9] = [
    "test-compile",
    "process-test-classes",
    "test",
    "prepare-package",
    "package",
    "integration-test",
    "verify",
    "install",
    "deploy",
];
/// So many gates that fail one behind the other are passed.
const MAX_RESTARTS: usize = 6;

/// The reader and the modules are those of the copy, and the first module is the reactor's.
pub fn run_gates(
    reader: &Reader,
    modules: &[Arc<Module>],
    request: &GateRequest,
    copy: &BuildCopy,
    progress: &dyn Progress,
) -> Result<GateRun, Diagnostic> {
    let lineages = Vec::from_iter(modules.iter().filter_map(|module| reader.lineage_of(&module.root.join(POM))));
    let (mut run, mut format_goals) = (GateRun::default(), Vec::new());
    for model in
        lineages.iter().flat_map(|it| [it.model()].into_iter().chain(it.other_models())).filter(|_| request.formats)
    {
        for (gate, goal) in formatters(&model) {
            run.formatters.push((copy.original_of_output(model.pom().folder())?, gate));
            format_goals.extend((!format_goals.contains(&goal)).then_some(goal));
        }
    }
    let folders = folders_by_artifact(reader, modules, copy)?;
    // Only Maven may know the name of a module.
    let of_reactor = Folders { root: request.build.root.to_owned(), output: request.build.root.join("target") };
    let (goals, temporary) = (goals(request, &lineages), ScratchFolder::new()?);
    let skips_own_tests = lineages.iter().any(|it| it.model().property("maven.test.skip") == Some("true"));
    let runs_tests = request.options.runs_tests && !skips_own_tests;
    let mut switches = BTreeSet::from_iter(request.options.known_failures.iter().flat_map(|goal| switches_of(goal)));
    let mut has_run_tests = false;
    loop {
        let mut maven = command(&modules[0].root);
        // The lines of two modules must not mingle.
        maven.args(["--fail-never", "--threads", "1", gate_log::SWITCH]).args(&format_goals);
        if request.gives_facts {
            run::ask_for_class_paths(&mut maven)
        } else {
            run::ask_for_lombok(&mut maven)
        };
        run::ask_for_classes(maven.args(&goals), modules, &request.build, copy);
        run::choose_modules(&mut maven, reader, &modules[0].root, &request.build, copy);
        if runs_tests && !has_run_tests {
            maven.arg("-Dmaven.test.failure.ignore=true").use_temporary_folder(temporary.path());
        } else {
            maven.args(NO_TESTS);
        }
        maven.args(switches.iter().map(|switch| format!("-D{switch}=true"))).args(&reader.arguments);
        let shown = Vec::from_iter(goals.iter().map(|goal| if goal == JAVADOC { "javadoc:javadoc" } else { goal }));
        let again = if run.starts > 0 { ", again without the gates that have failed" } else { "" };
        let announcement = format!("running `mvn {}` in a copy, on {}{again}", shown.join(" "), request.build.subject);
        let Finished { succeeded, output } = copy.run(&maven, &announcement, progress)?;
        run.starts += 1;
        run.full_log += &output;
        let (_, log) = CompilerLog::take_from(&output);
        let has_ended = succeeded && run::has_started(&log);
        let mut steps = gate_log::steps(&log, &|artifact| folders.get(artifact).unwrap_or(&of_reactor));
        // The formatter's check has the verdict, and not its run.
        let is_formatting = |step: &Step| !format_goals.is_empty() && formats(step);
        let failed = Vec::from_iter(steps.iter().filter(|step| is_formatting(step) && step.failure.is_some()));
        let has_failed_to_format = !failed.is_empty();
        run.failed_formatters.extend(failed.iter().filter_map(|step| step.gate));
        steps.retain(|step| !is_formatting(step));
        format_goals.clear();
        for step in &mut steps {
            let is_switched_off = switches_of(&step.name).iter().any(|switch| switches.contains(switch));
            step.is_skipped = step.failure.is_none() && (is_switched_off || is_idle(step, runs_tests));
        }
        let hides_others =
            |step: &&Step| step.failure.is_some() && !step.id.starts_with("javadoc:javadoc (default-cli)");
        let count = switches.len();
        switches.extend(steps.iter().filter(hides_others).flat_map(|step| switches_of(&step.name)));
        has_run_tests |= has_run_all_tests(&steps, &lineages);
        let is_last = !has_ended || run.starts > MAX_RESTARTS || (switches.len() == count && !has_failed_to_format);
        if is_last {
            let (calls, _) = CompilerLog::take_from(&run.full_log);
            let is_built = |artifact: &str, source_set: &str| {
                has_ended && folders.get(artifact).is_none_or(|it| has_compiled(&steps, &it.root, source_set))
            };
            run.built = Built {
                outputs: outputs::of(reader, modules, &calls, copy, &is_built)?,
                lomboks: run::lomboks(reader, modules, copy),
                build_logic: Vec::new(),
                // A test that fails prints errors too.
                errors: if has_ended && !log.contains(run::FAILED_GOAL) {
                    String::new()
                } else {
                    run::errors_of_build(&log, has_ended)
                },
                log,
            };
        }
        add_steps(&mut run.steps, steps);
        if is_last {
            return Ok(run);
        }
    }
}

/// The reader and the modules are the user's.
pub fn outcome_of_gates(reader: &Reader, modules: &[Arc<Module>], copy: &BuildCopy, run: &GateRun) -> Outcome {
    let is_built = |module: &Module, source_set: &str| {
        let mut outputs = run.built.outputs.iter().filter(|output| output.module == module.root);
        !outputs.any(|output| output.folders.is_none() && (source_set != MAIN || output.source_set == MAIN))
    };
    let outcome = run::outcome(reader, modules, copy, &CompilerLog::take_from(&run.full_log).0, &is_built);
    Outcome { errors: run.built.errors.clone(), output: run.built.log.clone(), ..outcome }
}

fn goals(request: &GateRequest, lineages: &[Lineage]) -> Vec<String> {
    let mut goals = request.options.goals.clone();
    if goals.is_empty() {
        goals.push("verify".to_owned());
        goals.extend(has_unbound_javadoc(lineages).then(|| JAVADOC.to_owned()));
    } else if !goals.iter().any(|goal| PHASES_THAT_COMPILE_TESTS.contains(&goal.as_str())) {
        goals.insert(0, "test-compile".to_owned());
    }
    goals
}

/// Tells whether the project makes Javadoc, as for a release, though `verify` doesn't.
fn has_unbound_javadoc(lineages: &[Lineage]) -> bool {
    let is_javadoc = |plugin: &&Element| plugin.text_at("artifactId") == Some(JAVADOC_PLUGIN);
    let declares = |section: &Element| section.list("build/plugins").iter().any(|it| is_javadoc(&it));
    let is_declared = lineages
        .iter()
        .flat_map(|lineage| &lineage.poms)
        .filter(|pom| !pom.is_in_repository)
        .any(|pom| declares(&pom.project) || pom.project.list("profiles").iter().any(declares));
    let is_bound = |model: Model| {
        let mut executions = model.plugins(JAVADOC_PLUGIN).flat_map(|plugin| plugin.list("executions"));
        model.list("build/plugins").any(|it| is_javadoc(&it))
            && executions.any(|it| !matches!(it.text_at("phase"), Some("install" | "deploy" | "site" | "none")))
    };
    is_declared && !lineages.iter().any(|lineage| is_bound(lineage.model()))
}

/// Gives the goal that runs each formatter of a module.
fn formatters(model: &Model) -> Vec<(&'static Gate, String)> {
    let mut found = Vec::new();
    for artifact in model.list("build/plugins").filter_map(|plugin| plugin.text_at("artifactId")) {
        let Some(gate @ Gate { kind: Kind::Formatter(formatter), .. }) = Gate::of_plugin(artifact) else { continue };
        let stated = |name: &str| model.plugins(artifact).find_map(|plugin| model.interpolate(plugin.text_at(name)?));
        let Some(group) = stated("groupId") else { continue };
        let version = stated("version").map(|version| format!(":{version}")).unwrap_or_default();
        let goal = format!("{group}:{artifact}{version}:{}", formatter.goal);
        let executions = model.plugins(artifact).flat_map(|plugin| plugin.list("executions"));
        let configured = executions.filter(|execution| execution.find("configuration").is_some());
        let ids = Vec::from_iter(configured.map(|execution| execution.text_at("id").unwrap_or("default")));
        found.extend(ids.iter().map(|id| (gate, format!("{goal}@{id}"))));
        found.extend(ids.is_empty().then_some((gate, goal)));
    }
    found
}

fn formats(step: &Step) -> bool {
    matches!(step.gate, Some(Gate { kind: Kind::Formatter(formatter), .. }) if step.name.ends_with(&format!(":{}", formatter.goal)))
}

fn folders_by_artifact(
    reader: &Reader,
    modules: &[Arc<Module>],
    copy: &BuildCopy,
) -> Result<HashMap<String, Folders>, Diagnostic> {
    let entry = |module: &Arc<Module>| {
        let output: PathBuf =
            reader.folder_in(&module.root, "${project.build.directory}").unwrap_or(module.root.join("target"));
        let folders =
            Folders { root: copy.original_of_output(&module.root)?, output: copy.original_of_output(&output)? };
        Ok((reader.artifact_and_output(module).0, folders))
    };
    modules.iter().map(entry).collect()
}

/// Gives the properties that may turn a goal off. Most plugins name theirs after their prefix.
fn switches_of(name: &str) -> Vec<String> {
    let Some((plugin, goal)) = name.split_once(':') else { return Vec::new() };
    let own = match (plugin, goal) {
        _ if Gate::of_plugin(plugin).is_some_and(|gate| gate.kind == Kind::Compiler) => return Vec::new(),
        ("resources" | "jar" | "war" | "shade", _) => return Vec::new(),
        ("surefire" | "failsafe", _) => "maven.test.skip.exec",
        ("pmd", "cpd" | "cpd-check") => "cpd.skip",
        ("spotless", _) => return vec!["spotless.check.skip".to_owned(), "spotless.apply.skip".to_owned()],
        ("dependency", "analyze" | "analyze-only") => "mdep.analyze.skip",
        ("apache-rat", _) => "rat.skip",
        ("git-commit-id", _) => "maven.gitcommitid.skip",
        ("animal-sniffer", _) => "animal.sniffer.skip",
        ("sortpom", _) => "sort.skip",
        _ => return vec![format!("{plugin}.skip"), format!("maven.{plugin}.skip")],
    };
    vec![own.to_owned()]
}

/// Tells whether a goal has had nothing to judge.
fn is_idle(step: &Step, runs_tests: bool) -> bool {
    if step.is(Kind::Tests) {
        return !runs_tests || !step.log.contains("Tests run:");
    }
    let says_so = |line: &str| line.split_once("[INFO] ").is_some_and(|(_, text)| text.starts_with("Skipping"));
    (step.is(Kind::Coverage) && !runs_tests) || (step.gate.is_some() && step.log.lines().next().is_some_and(says_so))
}

/// Tests take long, so a run that only gets past a later gate does without them.
fn has_run_all_tests(steps: &[Step], lineages: &[Lineage]) -> bool {
    let has_more = |model: Model| {
        TEST_PLUGINS.iter().any(|it| model.plugins(it).any(|plugin| !plugin.list("executions").is_empty()))
    };
    let is_past_tests = |failed: &Step| steps.iter().any(|step| step.module == failed.module && step.is(Kind::Tests));
    steps.iter().filter(|step| step.failure.is_some()).all(is_past_tests)
        && !lineages.iter().any(|it| has_more(it.model()))
}

/// A module's last goal is the one that has failed, if any has.
fn has_compiled(steps: &[Step], module: &Path, source_set: &str) -> bool {
    let own = Vec::from_iter(steps.iter().filter(|step| step.module == module));
    let Some(failed) = own.iter().position(|step| step.failure.is_some()) else { return true };
    let has_passed = |goal: &str| own[..failed].iter().any(|step| step.name == goal);
    let compiles_tests = own[failed].name.to_lowercase().contains("test");
    match source_set {
        MAIN => has_passed("compiler:compile") && (!own[failed].is(Kind::Compiler) || compiles_tests),
        _ => has_passed("compiler:testCompile") && !own[failed].is(Kind::Compiler),
    }
}

/// A goal counts as it first went, unless it fails only when it is run again.
fn add_steps(known: &mut Vec<Step>, steps: Vec<Step>) {
    for step in steps {
        match known.iter_mut().find(|known| known.is_same(&step)) {
            Some(known) if known.failure.is_none() && step.failure.is_some() => *known = step,
            Some(_) => {}
            None => known.push(step),
        }
    }
}
