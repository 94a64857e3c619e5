//! Holds the gates of a result against those of the original, and keeps what is new.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::finding::{Finding, Origin};
use super::{logs, reports};
use crate::pipeline::authorship::Author;
use crate::workspace::gates::Kind;
use crate::workspace::{GateRun, Side, Step};

const MAX_FAILURE_LINES: usize = 12;

/// A run of the gates, with the files that it has left.
pub struct GatedBuild {
    pub side: Side,
    pub run: GateRun,
}

impl GatedBuild {
    pub fn has_failed(&self, step: &Step) -> bool {
        step.failure.is_some() || (step.is_lenient && self.findings(step).iter().any(|finding| !finding.is_warning))
    }

    fn findings(&self, step: &Step) -> Vec<Finding> {
        if step.is_skipped {
            return Vec::new();
        }
        let report = step.report.as_ref().map(|report| self.side.files.path_of(report));
        let of_report = report.and_then(|report| reports::read(&report, &|name| self.locate(&step.module, name)));
        let mut findings = match of_report {
            Some(findings) if !findings.is_empty() || !step.is(Kind::Tests) => findings,
            // The build may have put the reports of its tests elsewhere.
            _ if step.is(Kind::Tests) => logs::failed_tests(&step.log),
            _ => logs::read(step),
        };
        let origin = step.gate.map_or_else(|| Origin::Step(step.name.clone()), Origin::Gate);
        findings.iter_mut().for_each(|finding| finding.origin = origin.clone());
        findings
    }

    fn locate(&self, module: &Path, name: &str) -> Option<PathBuf> {
        let outputs = self.side.built.outputs.iter().filter(|output| output.module == module);
        let folders = outputs.flat_map(|output| &output.roots).map(PathBuf::as_path).chain([module]);
        let files = &self.side.files;
        files
            .original_of(Path::new(name))
            .or_else(|| folders.map(|folder| folder.join(name)).find(|it| files.path_of(it).is_file()))
    }
}

/// `attribute` says who wrote the line of each finding.
pub fn new_findings(before: &GatedBuild, after: &GatedBuild, attribute: &dyn Fn(&mut [Finding])) -> Vec<Finding> {
    let mut all = Vec::new();
    for step in after.run.steps.iter().filter(|step| after.has_failed(step)) {
        let earlier = before.run.steps.iter().find(|earlier| earlier.is_same(step));
        let mut findings = after.findings(step);
        attribute(&mut findings);
        // A warning has failed the gate only where there is no error.
        if findings.iter().any(|finding| !finding.is_warning) {
            findings.retain(|finding| !finding.is_warning);
        }
        let mut findings = without_known(findings, earlier.map(|earlier| before.findings(earlier)).unwrap_or_default());
        // Tests that end in a crash are no longer those that have failed before.
        let has_crashed = |earlier: &Step| step.is(Kind::Tests) && step.failure.is_some() && earlier.failure.is_none();
        let has_failed_before = earlier.is_some_and(|it| before.has_failed(it) && !has_crashed(it));
        if has_failed_before {
            // A tool that has failed may have stopped early, so only the migration's own lines are surely new.
            findings.retain(|finding| step.is(Kind::Tests) || finding.author == Some(Author::Unlombok));
        } else if findings.is_empty() && step.failure.is_some() {
            findings.push(of_failure(step));
        }
        all.extend(findings);
    }
    let has_failed_step = after.run.steps.iter().any(|step| step.failure.is_some());
    if !has_failed_step && !after.side.built.errors.is_empty() && before.side.built.errors != after.side.built.errors {
        let message = first_lines(&after.side.built.errors);
        all.push(Finding { origin: Origin::Step("the build".to_owned()), message, ..Finding::default() });
    }
    if all.is_empty() {
        all.extend(before.run.steps.iter().filter(|step| is_lost(step, after)).map(|step| Finding {
            origin: Origin::Step(step.name.clone()),
            path: Some(step.module.clone()),
            message: "this has run on the original, and not on the result".to_owned(),
            ..Finding::default()
        }));
    }
    all
}

/// Gives the tools that could not do their work here. Where they can, as in the project's CI, they may reject the result.
pub fn broken_tools(after: &GatedBuild) -> Vec<Finding> {
    let remedy = |name: &str| Some(format!("make {name} work on this machine, or turn it off with --build-arg"));
    let has_crashed = |step: &&Step| is_linter(step) && step.failure.is_some() && after.findings(step).is_empty();
    let crashed = after.run.steps.iter().filter(has_crashed).map(of_failure);
    let mut all = Vec::from_iter(crashed.map(|found| Finding { remedy: remedy(found.origin.name()), ..found }));
    for &formatter in &after.run.failed_formatters {
        all.push(Finding {
            origin: Origin::Gate(formatter),
            message: "it fails here, so the result is not formatted".to_owned(),
            remedy: remedy(formatter.name),
            ..Finding::default()
        });
    }
    all.dedup_by(|left, right| left.origin == right.origin);
    all
}

fn is_linter(step: &Step) -> bool {
    [Kind::Checkstyle, Kind::Pmd, Kind::SpotBugs].into_iter().any(|kind| step.is(kind))
}

fn is_lost(step: &Step, after: &GatedBuild) -> bool {
    let judges = is_linter(step) || step.is(Kind::Tests) || step.is(Kind::Javadoc);
    let has_run = |step: &Step| !step.is_skipped;
    judges
        && has_run(step)
        && step.failure.is_none()
        && !after.run.steps.iter().any(|it| it.is_same(step) && has_run(it))
}

/// Lines have moved, so a finding is known by its file, its rule and its words. Of several alike, a person's is the old one.
fn without_known(mut findings: Vec<Finding>, known: Vec<Finding>) -> Vec<Finding> {
    let key = |finding: &Finding| {
        let is_test =
            matches!(finding.origin, Origin::Gate(gate) if gate.kind == Kind::Tests) && !finding.rule.is_empty();
        let words = if is_test { String::new() } else { finding.message.replace(|it: char| it.is_ascii_digit(), "") };
        (finding.path.clone(), finding.rule.clone(), words)
    };
    let mut counts = HashMap::<_, usize>::new();
    known.iter().for_each(|finding| *counts.entry(key(finding)).or_default() += 1);
    findings.sort_by_key(|finding| finding.author == Some(Author::Unlombok));
    findings
        .retain(|finding| counts.get_mut(&key(finding)).filter(|count| **count > 0).map(|count| *count -= 1).is_none());
    findings
}

fn of_failure(step: &Step) -> Finding {
    let complaints =
        step.log.lines().filter_map(|line| line.strip_prefix("[ERROR] ").or(line.strip_prefix("[WARNING] ")));
    let lines = Vec::from_iter(step.failure.iter().flat_map(|failure| failure.lines()).chain(complaints));
    Finding {
        origin: step.gate.map_or_else(|| Origin::Step(step.name.clone()), Origin::Gate),
        path: Some(step.module.clone()),
        message: first_lines(&lines.join("\n")),
        ..Finding::default()
    }
}

fn first_lines(text: &str) -> String {
    Vec::from_iter(text.lines().take(MAX_FAILURE_LINES)).join("\n")
}
