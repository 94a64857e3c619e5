//! Runs `mvn verify`, and gets past each gate that fails.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::compiler_log::CompilerLog;
use super::gate_log::{self, Folders, RESOLVING};
use super::goals::{self, JAVADOC};
use super::lineage::{Lineage, Model};
use super::outputs;
use super::reader::Reader;
use super::run::{self, command};
use super::switches::Switches;
use crate::base::diagnostic::Diagnostic;
use crate::base::process::{Finished, Progress, ScratchFolder};
use crate::workspace::build::{BuildCopy, Built, GateRequest, GateRun, Launch, Outcome, Request, Step};
use crate::workspace::gates::Kind;
use crate::workspace::locations::POM;
use crate::workspace::module::{MAIN, Module};

/// A POM often sets `skipTests` itself, and then the first of these does nothing.
const NO_TESTS: [&str; 5] =
    ["-DskipTests", "-DskipITs", "-Dmaven.test.skip.exec=true", "-Dinvoker.skip=true", "-Darchetype.test.skip=true"];
const TEST_PLUGINS: [&str; 2] = ["maven-surefire-plugin", "maven-failsafe-plugin"];
/// So many gates that fail one behind the other are passed.
const MAX_RESTARTS: usize = 8;

/// The reader and the modules are those of the copy, and the first module is the reactor's.
struct Reactor<'a> {
    reader: &'a Reader,
    modules: &'a [Arc<Module>],
    lineages: Vec<Lineage>,
    /// These go by the artifacts of the modules.
    folders: HashMap<String, Folders>,
    request: &'a GateRequest<'a>,
    copy: &'a BuildCopy,
}

pub fn run_gates(
    reader: &Reader,
    modules: &[Arc<Module>],
    request: &GateRequest,
    copy: &BuildCopy,
    progress: &dyn Progress,
) -> Result<GateRun, Diagnostic> {
    let lineages = Vec::from_iter(modules.iter().filter_map(|module| reader.lineage_of(&module.root.join(POM))));
    Reactor { reader, modules, lineages, folders: folders_by_artifact(reader, modules, copy)?, request, copy }
        .run(progress)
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

impl Reactor<'_> {
    fn run(&self, progress: &dyn Progress) -> Result<GateRun, Diagnostic> {
        let (options, mut run) = (self.request.options, GateRun::default());
        let mut format_goals = if self.request.formats { self.format_goals(&mut run)? } else { Vec::new() };
        let (gates, temporary) = (goals::of_gates(options, &self.lineages), ScratchFolder::new()?);
        let mut runs_tests = options.runs_tests && !self.lineages.iter().all(skips_tests);
        let mut switches = Switches::new(&self.lineages);
        for goal in &options.known_failures {
            switches.turn_off(goal);
        }
        loop {
            let mut maven = self.command(&[&format_goals[..], &gates].concat(), runs_tests.then(|| temporary.path()));
            maven.args(switches.arguments()).args(&self.reader.arguments);
            let Finished { succeeded, output } = self.copy.run(&maven, &self.announcement(&gates, &run), progress)?;
            run.starts += 1;
            run.full_log += &output;
            let (_, log) = CompilerLog::take_from(&output);
            // The project's own `--fail-at-end` wins over our `--fail-never`.
            let has_ended = (succeeded || log.contains(run::FAILED_GOAL)) && run::has_started(&log);
            let mut steps = self.steps(&log, &switches, runs_tests);
            runs_tests &= log.contains(" SKIPPED") || !has_run_all_tests(&steps, &self.lineages);

            // The formatter's check has the verdict, and not its run.
            let formatting =
                Vec::from_iter(steps.extract_if(.., |step| !format_goals.is_empty() && goals::formats(step)));
            let failed_formatters =
                formatting.iter().filter(|step| step.failure.is_some()).filter_map(|step| step.gate);
            let failed_formatters = Vec::from_iter(failed_formatters);
            let mut has_way_on = !failed_formatters.is_empty();
            run.failed_formatters.extend(failed_formatters);
            format_goals.clear();
            // Nothing comes after the Javadoc that we have added.
            let in_the_way =
                steps.iter().filter(|it| it.failure.is_some() && !it.id.starts_with("javadoc:javadoc (default-cli)"));
            for goal in BTreeSet::from_iter(in_the_way.map(|step| &step.name)) {
                has_way_on |= switches.get_past(goal);
            }
            let is_last = !has_ended || !has_way_on || run.starts > MAX_RESTARTS;
            if is_last {
                run.built = self.built(&run.full_log, log, &steps, has_ended)?;
            }
            // A module that fails takes those with it that need it.
            if !is_last || steps.iter().any(|step| step.failure.is_some() && step.name != RESOLVING) {
                steps.retain(|step| step.name != RESOLVING);
            }
            run.add_steps(steps);
            if is_last {
                return Ok(run);
            }
        }
    }

    /// Notes in `run` which module has which formatter.
    fn format_goals(&self, run: &mut GateRun) -> Result<Vec<String>, Diagnostic> {
        let (formatters, goals) = goals::of_formatters(&self.lineages);
        for (module, gate) in formatters {
            run.formatters.push((self.copy.original_of_output(&module)?, gate));
        }
        Ok(goals)
    }

    /// The tests run only if they get a temporary folder.
    fn command(&self, goals: &[String], folder_for_tests: Option<&Path>) -> Launch {
        let (root, build) = (&self.modules[0].root, &self.request.build);
        let mut maven = command(root);
        // The lines of two modules must not mingle.
        maven.args(["--fail-never", "--threads", "1", gate_log::SWITCH]);
        if self.request.gives_facts {
            run::ask_for_class_paths(&mut maven);
        } else {
            run::ask_for_lombok(&mut maven);
        }
        // To have skipped tests compiled is to have them run, so that is only for those that change.
        let skipping = Vec::from_iter(self.lineages.iter().filter(|it| skips_tests(it)).map(|it| it.poms[0].folder()));
        let is_skipped = |file: &&PathBuf| skipping.iter().any(|module| self.copy.path_of(file).starts_with(module));
        let changed =
            Vec::from_iter(build.changed.iter().filter(|file| folder_for_tests.is_none() || is_skipped(file)).cloned());
        run::ask_for_classes(maven.args(goals), self.modules, &Request { changed: &changed, ..*build }, self.copy);
        run::choose_modules(&mut maven, self.reader, root, build, self.copy);
        match folder_for_tests {
            Some(folder) => maven.arg("-Dmaven.test.failure.ignore=true").use_temporary_folder(folder),
            None => drop(maven.args(NO_TESTS)),
        }
        maven
    }

    fn announcement(&self, goals: &[String], run: &GateRun) -> String {
        let shown = Vec::from_iter(goals.iter().map(|goal| if goal == JAVADOC { "javadoc:javadoc" } else { goal }));
        let failed =
            BTreeSet::from_iter(run.steps.iter().filter(|step| step.failure.is_some()).map(|step| step.name.as_str()));
        let failed = if failed.is_empty() { "the formatter".to_owned() } else { Vec::from_iter(failed).join(", ") };
        let again = if run.starts > 0 { format!(", again to get past {failed}") } else { String::new() };
        format!("running `mvn {}` in a copy, on {}{again}", shown.join(" "), self.request.build.subject)
    }

    fn steps(&self, log: &str, switches: &Switches, runs_tests: bool) -> Vec<Step> {
        // Only Maven may know the name of a module.
        let root = self.request.build.root;
        let of_reactor = Folders { root: root.to_owned(), output: root.join("target") };
        let mut steps = gate_log::steps(log, &|artifact| self.folders.get(artifact).unwrap_or(&of_reactor));
        for step in steps.iter_mut().filter(|step| step.failure.is_none()) {
            step.is_skipped = is_idle(step, runs_tests, self.request.options.runs_tests);
            switches.describe(step);
        }
        steps
    }

    /// `log` and `steps` are those of the last start.
    fn built(&self, full_log: &str, log: String, steps: &[Step], has_ended: bool) -> Result<Built, Diagnostic> {
        let is_built = |artifact: &str, source_set: &str| {
            has_ended && self.folders.get(artifact).is_none_or(|it| has_compiled(steps, &it.root, source_set))
        };
        // A test that fails prints errors too.
        let has_errors = !has_ended || log.contains(run::FAILED_GOAL);
        Ok(Built {
            outputs: outputs::of(self.reader, self.modules, &CompilerLog::take_from(full_log).0, self.copy, &is_built)?,
            lomboks: run::lomboks(self.reader, self.modules, self.copy),
            build_logic: Vec::new(),
            errors: if has_errors { run::errors_of_build(&log, has_ended) } else { String::new() },
            log,
        })
    }
}

fn skips_tests(lineage: &Lineage) -> bool {
    lineage.model().property("maven.test.skip") == Some("true")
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

/// Tells whether a goal has had nothing to judge. An earlier start may have left the data for a coverage tool.
fn is_idle(step: &Step, runs_tests: bool, has_coverage_data: bool) -> bool {
    if step.is(Kind::Tests) {
        return !runs_tests || !step.log.contains("Tests run:");
    }
    let says_so = |line: &str| line.split_once("[INFO] ").is_some_and(|(_, text)| text.starts_with("Skipping"));
    (step.is(Kind::Coverage) && !has_coverage_data)
        || (step.gate.is_some() && step.log.lines().next().is_some_and(says_so))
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
