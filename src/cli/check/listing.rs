//! `check` without `--statistics`: lists each use of Lombok.

use std::ops::ControlFlow;

use super::findings::{self, DRIFT, Finding, OutputFormat, is_reported};
use super::{github, sarif};
use crate::base::diagnostic::{Diagnostic, FileDiagnostics};
use crate::base::parallel::in_order;
use crate::branches::since::Baseline;
use crate::cli::exit::Exit;
use crate::cli::messages::{counted, printable, shown_path};
use crate::cli::output::{Output, json};
use crate::cli::progress::FileProgress;
use crate::cli::summary::{Summary, share};
use crate::migration::{Expander, Observer, SourceFile, Tally, Task, removal};
use crate::workspace::{Found, Sources};

/// What has been found so far.
struct Listing {
    format: OutputFormat,
    output: Output,
    progress: FileProgress,
    /// The formats that are one document get all findings at the end.
    findings: Vec<Finding>,
    tally: Tally,
    drifts: usize,
    build_files: usize,
}

/// What one file adds to the listing.
struct Checked {
    findings: Vec<Finding>,
    diagnostics: Option<FileDiagnostics>,
    tally: Tally,
    drifts: usize,
}

pub fn list(
    sources: &Sources,
    since: Option<&str>,
    takes_build_files: bool,
    format: OutputFormat,
) -> Result<Exit, Diagnostic> {
    let baseline = since.map(|revision| Baseline::since(revision, sources)).transpose()?;
    let changed: Option<Vec<Found>> = baseline.as_ref().map(|baseline| baseline.changed_files(sources));
    let mut listing = Listing::new(format, FileProgress::new(sources, changed.as_ref().map(Vec::len)));
    // Whether the uses could be expanded is no question here, so nothing is generated.
    let expander = Expander::new(sources, Task::Analyze);
    let check = |found: Found| Checked::of(expander.expand_found(&found), baseline.as_ref(), &expander);
    let files = changed.map_or_else(|| sources.selection.files(), |changed| Box::new(changed.into_iter()));
    in_order(files, sources.jobs, check, |checked| listing.add(checked));
    listing.progress = FileProgress::without_bar();
    let of_build = if takes_build_files { listing.add_build_files(sources, baseline.as_ref()) } else { String::new() };

    let Listing { mut output, findings, tally, drifts, build_files, .. } = listing;
    let uses = tally.uses;
    match format {
        OutputFormat::Text | OutputFormat::Github => {}
        OutputFormat::Json => output.write(&json(&findings)?),
        OutputFormat::Sarif => output.write(&json(&sarif::log(&findings))?),
    }
    let of_sources = if since.is_some() {
        let (uses, drifts) = (counted(uses, "new use", "new uses"), counted(drifts, "drift", "drifts"));
        format!("{uses} of Lombok and {drifts} in {}", counted(tally.files, "changed file", "changed files"))
    } else {
        format!("{} of Lombok in {}", counted(uses, "use", "uses"), share(tally.files_with_uses, &tally))
    };
    let exit = Summary { of_sources, of_build }.print(&tally, sources, output)?;
    Ok(if uses + drifts + build_files > 0 { exit.max(Exit::Found) } else { exit })
}

impl Checked {
    fn of(mut file: SourceFile, baseline: Option<&Baseline>, expander: &Expander) -> Checked {
        file.expansion.diagnostics.retain(is_reported);
        let drifts = baseline.map(|baseline| baseline.keep_only_news(&mut file, expander)).unwrap_or_default();
        let mut findings = findings::of(&file);
        findings.extend(drifts.iter().map(|drift| findings::of_drift(&file, drift)));
        Checked {
            findings,
            diagnostics: file.diagnostics(),
            tally: Tally::of(&file, expander.sources),
            drifts: drifts.len(),
        }
    }
}

impl Listing {
    fn new(format: OutputFormat, progress: FileProgress) -> Listing {
        Listing {
            format,
            output: Output::new(),
            progress,
            findings: Vec::new(),
            tally: Tally::default(),
            drifts: 0,
            build_files: 0,
        }
    }

    fn add(&mut self, checked: Checked) -> ControlFlow<()> {
        self.report(checked.diagnostics, checked.findings);
        self.tally.add(checked.tally);
        self.drifts += checked.drifts;
        self.progress.advance();
        self.output.flow()
    }

    /// Gives the end of the summary.
    fn add_build_files(&mut self, sources: &Sources, baseline: Option<&Baseline>) -> String {
        let (files, unreadable) = removal::lombok_in_build_files(sources);
        for (file, places) in &files {
            if baseline
                .is_none_or(|baseline| baseline.may_have_gained_lombok(&sources.current_dir.absolute(&file.path)))
            {
                self.build_files += usize::from(!places.is_empty());
                self.report(None, findings::in_build_file(file, places));
            }
        }
        for (path, diagnostic) in unreadable {
            let file = SourceFile::unread(sources.current_dir.shown(&path), diagnostic);
            self.report(file.diagnostics(), findings::of(&file));
            self.tally.failed += 1;
        }
        format!("; Lombok in {} of {}", self.build_files, counted(files.len(), "build file", "build files"))
    }

    fn report(&mut self, diagnostics: Option<FileDiagnostics>, findings: Vec<Finding>) {
        if let Some(file) = diagnostics {
            self.output.flush();
            self.progress.problem(file);
        }
        let text: String = match self.format {
            OutputFormat::Text => findings.iter().filter_map(text_line).collect(),
            OutputFormat::Github => findings.iter().map(github::command).collect(),
            OutputFormat::Json | OutputFormat::Sarif => return self.findings.extend(findings),
        };
        self.output.write(text.as_bytes());
    }
}

/// A person reads of a failure on standard error, so only a use or a drift has a line.
fn text_line(finding: &Finding) -> Option<String> {
    let what = match &finding.feature {
        None if finding.code == DRIFT => format!("{DRIFT}: {}; {}", finding.message, finding.help),
        feature => feature.clone()?,
    };
    let start = finding.start?;
    Some(format!("{}:{}:{}: {}\n", shown_path(&finding.path), start.line, start.column, printable(&what)))
}
