//! Says which gates have run, and which have not.

use std::collections::BTreeMap;

use serde::Serialize;

use super::builds::Builds;
use super::findings::{Finding, GatedBuild};
use crate::workspace::gates::{GATES, Gate, Kind};
use crate::workspace::{Sources, Step};

/// A goal or a task that we don't know counts as a gate if its name has one of these.
const WORDS_OF_CHECKS: [&str; 6] = ["check", "enforce", "analyze", "verify", "lint", "cmp"];

/// From least to most telling.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum GateStatus {
    NotRun,
    Passed,
    /// It fails on the original too, and has found nothing new.
    FailedBefore,
    Failed,
}

#[derive(Serialize)]
pub struct GateResult {
    pub name: String,
    pub status: GateStatus,
}

pub fn of(builds: &Builds, findings: &[Finding], sources: &Sources) -> Vec<GateResult> {
    let mut statuses = BTreeMap::<String, GateStatus>::new();
    let mut add = |name: &str, status: GateStatus| {
        let known = statuses.entry(name.to_owned()).or_insert(status);
        *known = status.max(*known);
    };
    for build in &builds.all {
        for step in &build.before.run.steps {
            let has_failed = build.before.has_failed(step);
            let later = build.after.as_ref().and_then(|after| after.run.steps.iter().find(|it| it.is_same(step)));
            if let Some(name) = name_of(step, has_failed).filter(|_| later.is_none_or(|it| it.is_skipped))
                && !step.is(Kind::Delombok)
            {
                add(name, if has_failed { GateStatus::FailedBefore } else { GateStatus::NotRun });
            }
        }
        for formatter in build.after.iter().flat_map(|after| &after.run.failed_formatters) {
            add(&format!("formatting with {} (it fails here)", formatter.name), GateStatus::NotRun);
        }
        for (after, step) in build.after.iter().flat_map(|after| after.run.steps.iter().map(move |step| (after, step)))
        {
            if let Some(name) = name_of(step, after.has_failed(step)) {
                add(name, status_of(step, after, name, findings));
            }
        }
    }
    for gate in Gate::set_up_in(builds.build_files(sources)).into_iter().filter(|gate| gate.kind != Kind::Delombok) {
        add(gate.name, GateStatus::NotRun);
    }
    if runs_error_prone(builds, sources) {
        let name = |kind: Kind| GATES.iter().find(|gate| gate.kind == kind).map_or("", |gate| gate.name);
        let status = statuses.get(name(Kind::Compiler)).copied();
        statuses.extend(status.map(|status| (name(Kind::ErrorProne).to_owned(), status)));
    }
    statuses.into_iter().map(|(name, status)| GateResult { name, status }).collect()
}

fn name_of(step: &Step, has_failed: bool) -> Option<&str> {
    let name = step.name.to_lowercase();
    let is_check =
        WORDS_OF_CHECKS.iter().any(|word| name.contains(word)) && name != "check" && !name.starts_with("unlombok");
    match step.gate {
        Some(gate) if has_failed || !matches!(gate.kind, Kind::Delombok | Kind::Osgi) => Some(gate.name),
        _ => (has_failed || (is_check && !step.is_skipped)).then_some(&step.name),
    }
}

fn status_of(step: &Step, after: &GatedBuild, name: &str, findings: &[Finding]) -> GateStatus {
    match (after.has_failed(step), findings.iter().any(|finding| finding.origin.name() == name)) {
        (true, true) => GateStatus::Failed,
        (true, false) => GateStatus::FailedBefore,
        (false, _) if step.is_skipped => GateStatus::NotRun,
        (false, _) => GateStatus::Passed,
    }
}

/// It is part of the compiler, so only javac's arguments show it.
fn runs_error_prone(builds: &Builds, sources: &Sources) -> bool {
    let outputs = builds.all.iter().flat_map(|build| &build.before.side.built.outputs);
    let sets = outputs.filter_map(|output| sources.workspace.module_of(&output.module)?.sets().next());
    let mut calls = sets.filter_map(|set| sources.class_paths.compiler_call(&sources.workspace, &set).ok()?);
    calls.any(|call| call.arguments.iter().any(|argument| argument.starts_with("-Xplugin:ErrorProne")))
}
