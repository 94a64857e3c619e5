//! Reads from Maven's log which goals have run, what each has printed, and which have failed.

use std::path::PathBuf;

use super::run::{ADVICE, FAILED_GOAL};
use crate::workspace::build::Step;
use crate::workspace::gates::{Gate, Kind, prefix_of};

/// This keeps the line that starts each goal, even under `--quiet`.
pub const SWITCH: &str = "-Dorg.slf4j.simpleLogger.log.org.apache.maven.cli.event=info";

/// This step fails where a module lacks a library, or another module that has failed.
pub const RESOLVING: &str = "resolving the libraries";

/// Where a module lies, and where it puts its output.
pub struct Folders {
    pub root: PathBuf,
    pub output: PathBuf,
}

/// This finds a module by its artifact.
pub type Modules<'a> = &'a dyn Fn(&str) -> &'a Folders;

pub fn steps(log: &str, modules: Modules) -> Vec<Step> {
    let (work, failures) = log.split_at(log.find(&format!("[ERROR] {FAILED_GOAL}")).unwrap_or(log.len()));
    let mut steps: Vec<Step> = Vec::new();
    let mut is_in_step = false;
    for line in work.lines() {
        if let Some(step) = header(line, modules) {
            steps.push(step);
            is_in_step = true;
        } else if line.contains("[INFO] Reactor Summary") || (line.contains("[INFO] -") && line.contains("-< ")) {
            is_in_step = false;
        } else if let Some(step) = steps.last_mut().filter(|_| is_in_step) {
            step.log.extend([line, "\n"]);
        }
    }
    for failure in failures.split(ADVICE).take(1).flat_map(|all| all.split(FAILED_GOAL)).skip(1) {
        add_failure(&mut steps, failure, modules);
    }
    steps
}

/// Takes `[INFO] --- checkstyle:3.6.0:check (style) @ core ---`.
fn header(line: &str, modules: Modules) -> Option<Step> {
    let (goal, artifact) = line.split_once("[INFO] --- ")?.1.strip_suffix(" ---")?.rsplit_once(" @ ")?;
    Some(step(goal, artifact, modules(artifact)))
}

/// The goal reads `[GROUP:]PLUGIN:VERSION:GOAL (EXECUTION)`.
fn step(goal: &str, artifact: &str, module: &Folders) -> Step {
    let (coordinates, execution) = goal.split_once(' ').unwrap_or((goal, ""));
    let mut parts = coordinates.rsplit(':');
    let (goal, plugin) = (parts.next().unwrap_or_default(), prefix_of(parts.nth(1).unwrap_or_default()));
    let gate = Gate::of_plugin(plugin);
    let report = match (gate.map(|gate| gate.kind), goal) {
        (Some(Kind::Checkstyle), "check") => Some("checkstyle-result.xml"),
        (Some(Kind::Pmd), "check") => Some("pmd.xml"),
        (Some(Kind::Pmd), "cpd-check") => Some("cpd.xml"),
        (Some(Kind::SpotBugs), "check" | "verify") if plugin == "findbugs" => Some("findbugsXml.xml"),
        (Some(Kind::SpotBugs), "check" | "verify") => Some("spotbugsXml.xml"),
        (Some(Kind::Tests), "test") => Some("surefire-reports"),
        (Some(Kind::Tests), "integration-test") => Some("failsafe-reports"),
        _ => None,
    };
    Step {
        module: module.root.clone(),
        id: format!("{plugin}:{goal} {execution} {artifact}"),
        name: format!("{plugin}:{goal}"),
        gate,
        is_skipped: false,
        is_lenient: gate.is_some_and(|gate| gate.kind == Kind::Tests),
        failure: None,
        log: String::new(),
        report: report.map(|name| module.output.join(name)),
    }
}

/// Takes ` GOAL on project ARTIFACT: REASON`. There is no goal if a library is missing.
fn add_failure(steps: &mut Vec<Step>, failure: &str, modules: Modules) {
    let Some((goal, rest)) = failure.split_once("on project ") else { return };
    let Some((artifact, reason)) = rest.split_once(": ") else { return };
    let module = modules(artifact);
    let lines = reason.lines().map(|line| line.trim_start_matches("[ERROR]").split("-> [Help").next().unwrap_or(line));
    let failure = Some(Vec::from_iter(lines.map(str::trim).filter(|line| !line.is_empty())).join("\n"));
    let mut failed = step(goal.trim(), artifact, module);
    if goal.trim().is_empty() {
        failed.name = RESOLVING.to_owned();
    }
    // A plugin's prefix need not be part of its artifact, but the goal that has failed is its module's last.
    let goal_and_execution = |step: &Step| step.id.split_once(':').map(|(_, rest)| rest.to_owned());
    match steps
        .iter_mut()
        .rfind(|step| step.module == module.root && goal_and_execution(step) == goal_and_execution(&failed))
    {
        Some(step) => step.failure = failure,
        None => steps.push(Step { failure, ..failed }),
    }
}
