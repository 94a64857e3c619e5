//! `unlombok verify`: arguments and the report.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use clap::Args;
use indicatif::HumanCount;

use crate::jdk::Failure;
use crate::verify::{self, Change, Difference, Report};

/// Enough of one member's diff to see what happened.
const MAX_DIFF_LINES: usize = 24;

const BOLD: Style = Style::new().bold();
const RED: Style = AnsiColor::Red.on_default();
const GREEN: Style = AnsiColor::Green.on_default();

#[derive(Args)]
pub struct VerifyArgs {
    /// Class folder or jar built from the original sources
    #[arg(long, value_name = "CLASSES")]
    before: PathBuf,

    /// Class folder or jar built from the migrated sources
    #[arg(long, value_name = "CLASSES")]
    after: PathBuf,
}

pub fn run(args: &VerifyArgs) -> ExitCode {
    match verify::compare_builds(&args.before, &args.after) {
        Ok(report) => {
            // A closed pipe must not change the verdict.
            let _ = print_report(&mut anstream::stdout().lock(), &report);
            ExitCode::from(u8::from(!report.differences.is_empty()))
        }
        Err(Failure { cause, remedy, .. }) => {
            let error = RED.bold();
            anstream::eprintln!("{error}error{error:#}: {cause}\n{BOLD}help{BOLD:#}: {remedy}");
            ExitCode::from(2)
        }
    }
}

fn print_report(out: &mut impl Write, report: &Report) -> io::Result<()> {
    for difference in &report.differences {
        print_difference(out, difference)?;
    }
    let verdict = match report.differences.len() {
        0 => "identical".to_owned(),
        count => counted(count, "difference", "differences"),
    };
    let (classes, methods) =
        (counted(report.classes, "class", "classes"), counted(report.methods, "method", "methods"));
    writeln!(out, "{classes}, {methods}: {verdict}")
}

fn print_difference(out: &mut impl Write, Difference { class, member, change }: &Difference) -> io::Result<()> {
    let subject = member.as_ref().map_or_else(|| class.clone(), |member| format!("{class}#{member}"));
    let (verdict, lines) = match change {
        Change::Missing => ("missing", &[][..]),
        Change::Extra => ("extra", &[][..]),
        Change::Changed(lines) => ("changed", lines.as_slice()),
        Change::NeedsLombok(instruction) => ("needs Lombok", &[format!("  {instruction}")][..]),
    };
    writeln!(out, "{BOLD}{verdict}: {subject}{BOLD:#}")?;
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

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", HumanCount(count as u64), if count == 1 { one } else { many })
}
