//! What a run has come to. Its serialized form is the JSON of `migrate`.

use std::collections::BTreeSet;
use std::path::Path;

use serde::Serialize;
use toml::Table;

use super::authorship::Author;
use super::commits::Commit;
use super::draft::Draft;
use super::findings::Finding;
use super::gate_results::GateResult;
use super::repairs::Repairs;
use super::suppressions::Suppression;
use super::toml_text::{Choice, Files};
use crate::base::diagnostic::Diagnostic;
use crate::base::paths::{CurrentDir, portable};
use crate::migration::Change;
use crate::verify::Verdict;
use crate::workspace::{UNLOMBOK_TOML, is_java};

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Migrated,
    #[default]
    NothingToDo,
    /// The result is not green and proved.
    Blocked,
    /// The run could not get as far as a result.
    Failed,
}

#[derive(Default, Serialize)]
pub struct Outcome {
    pub status: Status,
    /// The working tree has the result.
    pub written: bool,
    pub counts: Counts,
    pub choices: Vec<ChosenOptions>,
    pub repairs: Vec<String>,
    pub formatters: BTreeSet<&'static str>,
    pub gates: Vec<GateResult>,
    /// There is one once the result has been built.
    pub proof: Option<Proof>,
    pub findings: Vec<ShownFinding>,
    pub commits: Vec<Commit>,
    /// The rest of the project still needs Lombok.
    pub keeps_lombok: bool,
    /// The result is that of an earlier run, which was stopped while it wrote.
    pub finished_stopped_run: bool,
    pub error: Option<Failure>,
    #[serde(skip)]
    pub draft: Option<Draft>,
}

#[derive(Default, Serialize)]
pub struct Counts {
    pub uses: usize,
    pub sources: usize,
    pub build_files: usize,
    pub new_files: usize,
    pub deleted_files: usize,
    pub lines_added: usize,
    pub lines_removed: usize,
    /// Maven or Gradle was started so many times.
    pub builds: usize,
    pub repair_rounds: usize,
}

#[derive(Serialize)]
pub struct ChosenOptions {
    pub options: Table,
    /// Without any, they hold for all files.
    pub files: Vec<String>,
    pub reason: String,
}

#[derive(Serialize)]
pub struct Proof {
    pub classes: usize,
    pub methods: usize,
    pub resources: usize,
    pub restyled: usize,
    pub differences: usize,
    pub assumptions: Vec<&'static str>,
    /// These differ between any two builds.
    pub set_aside: Vec<String>,
}

#[derive(Serialize)]
pub struct ShownFinding {
    pub gate: String,
    pub rule: Option<String>,
    pub path: Option<String>,
    pub line: Option<usize>,
    pub message: String,
    pub help: Option<String>,
    pub written_by: Option<Author>,
}

#[derive(Serialize)]
pub struct Failure {
    pub message: String,
    pub help: String,
    pub output: String,
}

impl Outcome {
    pub fn failed(failure: &Diagnostic) -> Outcome {
        let Diagnostic { cause, remedy, output, .. } = failure.clone();
        Outcome {
            status: Status::Failed,
            error: Some(Failure { message: cause, help: remedy, output }),
            ..Outcome::default()
        }
    }
}

impl Counts {
    pub fn of(draft: &Draft) -> Counts {
        let mut counts = Counts { uses: draft.plan.tally.uses, ..Counts::default() };
        for (path, change) in &draft.changes {
            match change {
                Change::Create { .. } => counts.new_files += 1,
                Change::Delete { .. } => counts.deleted_files += 1,
                Change::Edit { .. } if is_java(path) => counts.sources += 1,
                Change::Edit { .. } => counts.build_files += usize::from(!path.ends_with(UNLOMBOK_TOML)),
            }
            let (added, removed) = change.lines();
            counts.lines_added += added;
            counts.lines_removed += removed;
        }
        counts
    }
}

impl ChosenOptions {
    pub fn of(choice: &Choice, current_dir: &CurrentDir) -> ChosenOptions {
        let shown = |files: &Files| {
            let (Files::Below(path) | Files::Package(path) | Files::One(path)) = files;
            portable(current_dir.shown_folder(path)).trim_end_matches('/').to_owned()
        };
        let options = choice.entries.iter().map(|(key, value)| ((*key).to_owned(), value.clone())).collect();
        ChosenOptions { options, files: choice.files.iter().map(shown).collect(), reason: choice.reason.clone() }
    }
}

impl Proof {
    pub fn of(verdict: &Verdict) -> Proof {
        let reports = || verdict.reports.iter().map(|(_, report)| report);
        let assumptions = BTreeSet::from_iter(reports().flat_map(|report| &report.restyled.assumptions));
        Proof {
            classes: reports().map(|report| report.classes).sum(),
            methods: reports().map(|report| report.methods).sum(),
            resources: reports().map(|report| report.resources).sum(),
            restyled: reports().flat_map(|report| report.restyled.counts.values()).sum(),
            differences: reports().map(|report| report.differences.len() + report.changed_resources.len()).sum(),
            assumptions: assumptions.into_iter().map(|assumption| assumption.text()).collect(),
            set_aside: verdict.volatile.clone(),
        }
    }
}

impl ShownFinding {
    pub fn of(finding: Finding, current_dir: &CurrentDir) -> ShownFinding {
        ShownFinding {
            gate: finding.origin.name().to_owned(),
            rule: Some(finding.rule).filter(|rule| !rule.is_empty()),
            path: finding.path.as_deref().map(|path: &Path| portable(current_dir.shown_folder(path))),
            line: finding.line,
            message: finding.message,
            help: finding.remedy,
            written_by: finding.author,
        }
    }
}

/// Describes the repairs that are no choice of an option.
pub fn describe(repairs: &Repairs) -> Vec<String> {
    let mut lines = Vec::from_iter(
        repairs.copies_javadoc.map(|gate| format!("accessors get their fields' Javadoc, as {gate} asks")),
    );
    let all = Vec::from_iter(repairs.suppressions.values().flat_map(|members| members.values()).flatten());
    for suppression in BTreeSet::from_iter(all.iter().copied()) {
        let (Suppression::Warning(name) | Suppression::Bug(name) | Suppression::Comments { off: name, .. }) =
            suppression;
        let count = all.iter().filter(|other| **other == suppression).count();
        lines.push(format!(
            "suppressed `{name}` for {count} generated {}",
            if count == 1 { "member" } else { "members" }
        ));
    }
    lines.extend(repairs.api_exceptions.first().map(|_| "Revapi accepts that Lombok's annotations go".to_owned()));
    lines
}
