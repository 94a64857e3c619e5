//! `unlombok check`.

mod findings;
mod github;
mod sarif;

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::exit::Exit;
use super::inputs::Inputs;
use super::messages::{self, counted, printable, shown_path};
use super::run::{Output, Run, json};
use super::statistics::{FileCounts, Statistics};
use crate::base::diagnostic::{Diagnostic, Problem, Severity};
use crate::branches::since::{self, Baseline};
use crate::project::{Project, SourceFile, Task};
use findings::{DRIFT, Finding};

#[derive(Args)]
pub struct CheckArgs {
    /// Size up the migration instead: counts by feature and module, and what stands in its way
    #[arg(long)]
    statistics: bool,

    /// Also fail on Lombok in a Maven or Gradle file
    #[arg(long, conflicts_with = "statistics")]
    build_files: bool,

    /// Report only what has come since the merge base with this revision: new uses, and fields that have drifted
    ///
    /// A field has drifted if it is new, and its class's equals, hashCode, toString or builder names all the others.
    #[arg(long, value_name = "REV", conflicts_with = "statistics", overrides_with = "since")]
    since: Option<String>,

    /// The form of the report
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    output_format: OutputFormat,

    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum OutputFormat {
    #[default]
    Text,
    Json,
    Github,
    Sarif,
}

/// How much Lombok a run has seen.
#[derive(Default)]
struct Found {
    uses: usize,
    files: usize,
    build_files: usize,
    drifts: usize,
}

impl Found {
    fn add_file(&mut self, uses: usize) {
        self.uses += uses;
        self.files += usize::from(uses > 0);
    }
}

pub fn run(args: &CheckArgs) -> Result<Exit, Diagnostic> {
    let mut run = Run::new(&args.inputs)?;
    let found = if args.statistics { count(&mut run, args.output_format) } else { list(&mut run, args) }?;
    let summary = if args.since.is_some() {
        let (uses, drifts) = (counted(found.uses, "new use", "new uses"), counted(found.drifts, "drift", "drifts"));
        format!("{uses} of Lombok and {drifts} in {}", counted(run.tally.files, "changed file", "changed files"))
    } else {
        format!("{} of Lombok in {}", counted(found.uses, "use", "uses"), run.tally.share(found.files))
    };
    Ok(run.finish(&summary)?.max(if found.files + found.build_files + found.drifts > 0 {
        Exit::Found
    } else {
        Exit::Done
    }))
}

fn list(run: &mut Run, args: &CheckArgs) -> Result<Found, Diagnostic> {
    let format = args.output_format;
    if args.inputs.stdin_name()?.is_some() && (args.build_files || args.since.is_some()) {
        let (lacking, flag) = if args.build_files { ("build files", "--build-files") } else { ("history", "--since") };
        return Err(Diagnostic::new(
            format!("standard input has no {lacking}"),
            format!("drop {flag}, or name a folder"),
        ));
    }
    let place = run.project.absolute(args.inputs.paths.first().unwrap_or(&run.project.current_dir));
    let baseline = args.since.as_deref().map(|revision| Baseline::since(revision, &place)).transpose()?;
    if args.build_files || baseline.is_some() {
        let mut walk = run.inputs.walk(&run.project, None)?;
        walk.accepts_build_files = args.build_files;
        let has_changed =
            |path: &Path| baseline.as_ref().is_none_or(|it| it.old_content(&run.project.absolute(path)).is_some());
        run.listed =
            Some(walk.files().filter(|found| found.as_ref().map_or(true, |it| has_changed(&it.path))).collect());
    }
    // Whether the uses could be expanded is no question here, so nothing is generated.
    run.project.task = Task::Analyze;
    let (mut found, mut all) = (Found::default(), Vec::new());
    let read = |file: &mut SourceFile, _: Option<&_>, project: &Project| {
        keep_only_findings(file);
        let drifts = baseline.as_ref().map(|baseline| keep_only_news(file, baseline, project)).unwrap_or_default();
        (file.expansion.uses.len(), drifts.len(), findings::of(file).into_iter().chain(drifts).collect())
    };
    let mut report = |findings: Vec<Finding>, output: &mut Output| match format {
        OutputFormat::Text => output.write(findings.iter().filter_map(text_line).collect::<String>().as_bytes()),
        OutputFormat::Github => output.write(findings.iter().map(github::command).collect::<String>().as_bytes()),
        OutputFormat::Json | OutputFormat::Sarif => all.extend(findings),
    };
    run.each_file_with_project(read, |(uses, drifts, findings), output| {
        found.drifts += drifts;
        found.add_file(uses);
        report(findings, output);
    })?;
    if args.build_files {
        let (files, unreadable) = run.project.lombok_in_build_files(&run.inputs.walk(&run.project, None)?);
        for (file, places) in &files {
            let old = baseline.as_ref().map(|baseline| baseline.old_content(&run.project.absolute(&file.path)));
            if old.is_some_and(|old| old.is_none_or(|old| String::from_utf8_lossy(old).contains("lombok"))) {
                continue;
            }
            found.build_files += usize::from(!places.is_empty());
            report(findings::in_build_file(file, places), &mut run.output);
        }
        for (path, diagnostic) in unreadable {
            let file = SourceFile::unread(run.project.shown(&path), diagnostic);
            messages::print(&messages::diagnostics(&file.path, "", &file.expansion.diagnostics));
            report(findings::of(&file), &mut run.output);
            run.tally.failed += 1;
        }
        run.build_summary =
            format!("; Lombok in {} of {}", found.build_files, counted(files.len(), "build file", "build files"));
    }
    match format {
        OutputFormat::Text | OutputFormat::Github => {}
        OutputFormat::Json => run.output.write(&json(&all)?),
        OutputFormat::Sarif => run.output.write(&json(&sarif::log(&all))?),
    }
    Ok(found)
}

fn count(run: &mut Run, format: OutputFormat) -> Result<Found, Diagnostic> {
    if !matches!(format, OutputFormat::Text | OutputFormat::Json) {
        return Err(Diagnostic::new(
            "--statistics has no places to annotate",
            "use --output-format text or json with it",
        ));
    }
    let (mut found, mut files) = (Found::default(), Vec::new());
    let read = |file: &mut SourceFile, _: Option<&_>| {
        let counts = FileCounts::of(file);
        keep_only_findings(file);
        counts
    };
    run.each_file(read, |counts, _| {
        found.add_file(counts.iter().map(FileCounts::uses).sum());
        files.extend(counts);
    })?;
    let mut obstacles = Vec::new();
    if run.inputs.stdin_name()?.is_none() {
        let with_lombok: Vec<PathBuf> =
            files.iter().filter(|file| file.uses() > 0).map(|file| file.path.clone()).collect();
        let walk = run.inputs.walk(&run.project, None)?;
        obstacles = run.project.obstacles(&walk, &with_lombok, run.inputs.jobs())?;
    }
    let statistics = Statistics::of(files, obstacles, &run.project);
    run.output.write(&if format == OutputFormat::Json { json(&statistics)? } else { statistics.to_string().into() });
    Ok(found)
}

/// That a use can't be expanded is no error of this command. What a team's own templates report is its business.
fn keep_only_findings(file: &mut SourceFile) {
    let is_kept = |problem: Problem| {
        problem.severity() == Severity::Failure || matches!(problem, Problem::CustomWarning | Problem::CustomError)
    };
    file.expansion.diagnostics.retain(|diagnostic| is_kept(diagnostic.problem));
}

/// Drops what the file had at the merge base already, and gives its drifts.
fn keep_only_news(file: &mut SourceFile, baseline: &Baseline, project: &Project) -> Vec<Finding> {
    let content = baseline.old_content(&project.absolute(&file.path)).unwrap_or_default();
    let (old, text) = (project.expand_input(&file.path, content, false), file.text().to_owned());
    since::keep_new(&mut file.expansion.uses, &text, &old.expansion.uses, old.text());
    let was_there = |found: &Diagnostic| old.expansion.diagnostics.iter().any(|it| it.cause == found.cause);
    file.expansion.diagnostics.retain(|found| found.problem.severity() == Severity::Failure || !was_there(found));
    since::drifts(&text, old.text()).iter().map(|drift| findings::of_drift(file, drift)).collect()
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
