//! What every report format is made from. Its serialized form is the JSON report.

use std::path::PathBuf;

use clap::ValueEnum;
use serde::Serialize;

use crate::base::diagnostic::{Diagnostic, Problem, Severity};
use crate::base::paths::serialize_portable;
use crate::base::snapshot::Snapshot;
use crate::base::text::Span;
use crate::base::text::lines::Positions;
use crate::branches::since::Drift;
use crate::migration::SourceFile;

pub const DRIFT: &str = "drift";

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum OutputFormat {
    #[default]
    Text,
    Json,
    Github,
    Sarif,
}

/// A use of Lombok, a drift, what a template reports, or the reason why a file could not be checked.
#[derive(Serialize)]
pub struct Finding {
    pub code: String,
    /// `None` for all but a use.
    pub feature: Option<String>,
    #[serde(skip)]
    pub severity: Severity,
    pub message: String,
    pub help: String,
    #[serde(serialize_with = "serialize_portable")]
    pub path: PathBuf,
    /// `None` where all of the file is meant.
    pub start: Option<Position>,
    /// Just after the last character.
    pub end: Option<Position>,
}

/// Both count from 1, and columns count Unicode code points.
#[derive(Clone, Copy, Serialize)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

impl Finding {
    /// As both GitHub and SARIF call it.
    pub fn level(&self) -> &'static str {
        if self.severity == Severity::Warning { "warning" } else { "error" }
    }
}

/// That a use can't be expanded is no error of this command. What a team's own templates report is its business.
pub fn is_reported(Diagnostic { problem, .. }: &Diagnostic) -> bool {
    problem.severity() == Severity::Failure
        || matches!(problem, Problem::CustomWarning | Problem::CustomError | Problem::Outside)
}

/// The file's uses, then its diagnostics.
pub fn of(file: &SourceFile) -> Vec<Finding> {
    let mut positions = Positions::new(file.text());
    let mut finding = |span: Option<Span>, code, feature, message, help: &str| {
        let position = |(line, column)| Position { line, column };
        let start = span.map(|span| position(positions.at(span.start)));
        // The next span may start inside this one, and going back would read the text again.
        let end = span.map(|span| position(positions.clone().at(span.end)));
        let (severity, path) = (Severity::LombokLeft, file.path.clone());
        Finding { code, feature, severity, message, help: help.to_owned(), path, start, end }
    };
    let mut findings = Vec::new();
    for found in &file.expansion.uses {
        let (feature, help) = (&found.feature, "write plain Java, or run `unlombok apply`");
        let (group, subject) =
            if found.is_custom { ("own", "An annotation of unlombok.toml") } else { ("lombok", "Lombok") };
        let (code, message) =
            (format!("{group}/{}", short_name(feature)), format!("{subject} is used here: {feature}"));
        findings.push(finding(Some(found.span), code, Some(feature.clone()), message, help));
    }
    for Diagnostic { problem, span, cause, remedy, .. } in &file.expansion.diagnostics {
        let severity = problem.severity();
        findings.push(Finding { severity, ..finding(*span, problem.code().into(), None, cause.clone(), remedy) });
    }
    findings
}

pub fn of_drift(file: &SourceFile, Drift { field, span, lacking }: &Drift) -> Finding {
    let position = |offset: usize| {
        let (line, column) = Positions::new(file.text()).at(offset);
        Some(Position { line, column })
    };
    Finding {
        code: DRIFT.to_owned(),
        feature: None,
        severity: Severity::LombokLeft,
        message: format!("the new field `{field}` is missing from {}", lacking.join(", ")),
        help: "add it there, or name it there in a comment that says why not".to_owned(),
        path: file.path.clone(),
        start: position(span.start),
        end: position(span.end),
    }
}

/// Gives a finding for each place of a build file that is Lombok's.
pub fn in_build_file(file: &Snapshot, places: &[Span]) -> Vec<Finding> {
    let mut positions = Positions::new(&file.text);
    let finding = |span: &Span| {
        let position = |(line, column)| Some(Position { line, column });
        Finding {
            code: "lombok/build".to_owned(),
            feature: Some("Lombok in the build".to_owned()),
            severity: Severity::LombokLeft,
            message: "The build has Lombok here".to_owned(),
            help: "remove it, or run `unlombok apply --remove-dependency`".to_owned(),
            path: file.path.clone(),
            start: position(positions.at(span.start)),
            end: position(positions.clone().at(span.end)),
        }
    };
    places.iter().map(finding).collect()
}

/// `Getter` for `@Getter`, `requires` for `requires lombok`.
fn short_name(feature: &str) -> &str {
    let name = feature.trim_start_matches('@').trim_start_matches("lombok.");
    name.split_whitespace().next().unwrap_or(name)
}
