//! `unlombok verify`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstyle::{AnsiColor, Style};
use clap::Args;

use super::bars;
use super::exit::Exit;
use super::inputs::Inputs;
use super::messages::{self, counted, printable};
use super::run::Run;
use crate::diagnostic::Diagnostic;
use crate::project::{Project, SourceFile, SourcePath};
use crate::verify::{self, Change, Difference, Options, Report, Source};

/// Enough of one member's diff to see what happened.
const MAX_DIFF_LINES: usize = 30;

const BOLD: Style = Style::new().bold();
const RED: Style = AnsiColor::Red.on_default();
const GREEN: Style = AnsiColor::Green.on_default();

#[derive(Args)]
pub struct VerifyArgs {
    #[command(flatten)]
    inputs: Inputs,

    /// The Lombok that compiles the original [default: the project's version, from Maven or Gradle]
    #[arg(long, value_name = "JAR")]
    lombok: Option<PathBuf>,

    /// One more argument for javac, on both sides; can be repeated
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true)]
    javac_option: Vec<String>,

    /// Compile nothing, and compare this class folder or jar, built from the original, with --after
    #[arg(long, value_name = "CLASSES", requires = "after")]
    #[arg(conflicts_with_all = ["Inputs", "lombok", "javac_option"])]
    before: Option<PathBuf>,

    /// The class folder or jar built from the result
    #[arg(long, value_name = "CLASSES", requires = "before")]
    after: Option<PathBuf>,
}

pub fn run(args: &VerifyArgs) -> Result<Exit, Diagnostic> {
    let verified = match args.before.as_deref().zip(args.after.as_deref()) {
        Some((before, after)) => from_builds(before, after),
        None => {
            let mut run = Run::new(&args.inputs)?;
            let (sources, expansion) = expand(&mut run)?;
            from_sources(args, &run.project, &sources, &expansion)
        }
    };
    Ok(verified.unwrap_or_else(|failure| {
        messages::print(&messages::failures(&[failure]));
        Exit::Failed
    }))
}

fn from_builds(before: &Path, after: &Path) -> Result<Exit, Diagnostic> {
    Ok(print_report(&verify::compare_builds(before, after, &[])?, &[], ""))
}

/// How the expansion went.
struct Expanded {
    exit: Exit,
    files_left: usize,
    /// This says what the result rests on, though nothing has stated it.
    proviso: String,
}

fn expand(run: &mut Run) -> Result<(Vec<Source>, Expanded), Diagnostic> {
    if run.inputs.stdin_name()?.is_some() {
        return Err(Diagnostic::new("verify can't compile standard input", "name a file or a folder"));
    }
    let mut sources = Vec::new();
    let describe = |file: &mut SourceFile, path: Option<&SourcePath>, project: &Project| {
        path.filter(|path| path.resources.is_none()).map(|_| Source::of(file, project))
    };
    run.each_file_with_project(describe, |source, _| sources.extend(source))?;
    let files_left = run.tally.left + run.tally.failed;
    Ok((sources, Expanded { exit: run.finish("")?, files_left, proviso: run.tally.assumed.proviso() }))
}

fn from_sources(
    args: &VerifyArgs,
    project: &Project,
    sources: &[Source],
    expanded: &Expanded,
) -> Result<Exit, Diagnostic> {
    let options = Options { lombok_jar: args.lombok.as_deref(), javac_options: &args.javac_option };
    let verdict = verify::verify_sources(project, sources, &options, &bars::bar("[{pos}/{len}] {wide_msg}"))?;

    for (expected, actual) in &verdict.version_mismatches {
        messages::print(&messages::warning(&printable(&format!(
            "the result was made for Lombok {expected}, but the original was compiled with {actual}; \
             if the project uses that, pass --lombok-version {actual} to verify and apply"
        ))));
    }
    messages::print(&(messages::failures(&verdict.broken) + &messages::failures(&verdict.failures)));
    let mut exit = expanded.exit;
    if verdict.report.classes > 0 {
        let roots = verdict.broken.len() + verdict.failures.len();
        let unverified = [(roots, "source root", "source roots"), (expanded.files_left, "file", "files")];
        let unverified = unverified.into_iter().filter(|(count, ..)| *count > 0);
        let unverified: Vec<_> = unverified.map(|(count, one, many)| counted(count, one, many)).collect();
        exit = exit.max(print_report(&verdict.report, &unverified, &expanded.proviso));
    }
    Ok(match (verdict.failures.is_empty(), verdict.broken.is_empty()) {
        (false, _) => Exit::Failed,
        (true, false) => exit.max(Exit::Found),
        (true, true) => exit,
    })
}

fn print_report(report: &Report, unverified: &[String], proviso: &str) -> Exit {
    let restyled = indicatif::HumanCount(report.restyled.len() as u64);
    let mut verdict = match (report.restyled.is_empty(), report.differences.len()) {
        (true, 0) => "identical".to_owned(),
        (false, 0) => format!("{restyled} restyled, no other difference"),
        (true, count) => counted(count, "difference", "differences"),
        (false, count) => format!("{restyled} restyled, {}", counted(count, "difference", "differences")),
    };
    verdict += proviso;
    if !unverified.is_empty() {
        verdict += &format!(", but {} not verified", unverified.join(" and "));
    }
    let (classes, methods) =
        (counted(report.classes, "class", "classes"), counted(report.methods, "method", "methods"));
    let mut out = anstream::stdout().lock();
    // A closed pipe must not change the verdict.
    let _ = (report.restyled.iter().try_for_each(|restyled| writeln!(out, "restyled: {}", restyled.subject())))
        .and_then(|()| report.differences.iter().try_for_each(|difference| print_difference(&mut out, difference)))
        .and_then(|()| writeln!(out, "{classes}, {methods}: {verdict}"));
    if report.differences.is_empty() { Exit::Done } else { Exit::Found }
}

fn print_difference(out: &mut impl Write, difference: &Difference) -> io::Result<()> {
    let (verdict, lines) = match &difference.change {
        Change::Missing => ("missing", &[][..]),
        Change::Extra => ("extra", &[][..]),
        Change::Changed(lines) => ("changed", lines.as_slice()),
        Change::SerializedForm(lines) => ("serialized form", lines.as_slice()),
        Change::NeedsLombok(instruction) => ("needs Lombok", &[format!("  {instruction}")][..]),
    };
    writeln!(out, "{BOLD}{verdict}: {}{BOLD:#}", difference.subject())?;
    for line in lines.iter().take(MAX_DIFF_LINES) {
        let style = match line.chars().next() {
            Some('-') => RED,
            Some('+') => GREEN,
            _ => Style::new(),
        };
        writeln!(out, "  {style}{line}{style:#}")?;
    }
    if lines.len() > MAX_DIFF_LINES {
        writeln!(out, "    ... and {}", counted(lines.len() - MAX_DIFF_LINES, "more line", "more lines"))?;
    }
    Ok(())
}
