//! Prints the differences between two sets of classes and resources.

use std::io::Write;

use anstyle::{AnsiColor, Style};
use indicatif::HumanCount;

use crate::base::secrets::without_url_credentials;
use crate::cli::exit::Exit;
use crate::cli::messages::{counted, printable, shortened};
use crate::verify::{Change, Counts, Report};

/// This is enough of one member's diff to see what happened.
const MAX_DIFF_LINES: usize = 30;
const MAX_LINE_CHARACTERS: usize = 500;

const BOLD: Style = Style::new().bold();
const RED: Style = AnsiColor::Red.on_default();
const GREEN: Style = AnsiColor::Green.on_default();

/// Only classes decide the exit code here. `proviso` ends the last line.
pub fn print(report: &Report, proviso: &str) -> Exit {
    let verdict = verdict(report.differences.len(), &report.restyled);
    write(&format!(
        "{}{}{}: {verdict}{proviso}\n",
        differences(report),
        restyled(&report.restyled),
        classes_and_methods(report.classes, report.methods)
    ));
    if report.differences.is_empty() { Exit::Done } else { Exit::Found }
}

pub fn write(text: &str) {
    // A closed pipe must not change the verdict.
    let _ = anstream::stdout().lock().write_all(without_url_credentials(text).as_bytes());
}

pub fn classes_and_methods(classes: usize, methods: usize) -> String {
    format!("{}, {}", counted(classes, "class", "classes"), counted(methods, "method", "methods"))
}

pub fn verdict(differences: usize, restyled: &Counts) -> String {
    let found = counted(differences, "difference", "differences");
    match (restyled.values().sum::<usize>() as u64, differences) {
        (0, 0) => "identical".to_owned(),
        (0, _) => found,
        (count, 0) => format!("{} restyled, no other difference", HumanCount(count)),
        (count, _) => format!("{} restyled, {found}", HumanCount(count)),
    }
}

/// Gives a line for each rule.
pub fn restyled(counts: &Counts) -> String {
    counts
        .iter()
        .map(|(rule, &count)| format!("restyled by {rule}: {}\n", counted(count, "member", "members")))
        .collect()
}

/// Each count comes with its noun for one and for many.
pub fn unverified(counts: &[(usize, &str, &str)]) -> String {
    let parts: Vec<String> =
        counts.iter().filter(|(count, ..)| *count > 0).map(|(count, one, many)| counted(*count, one, many)).collect();
    if parts.is_empty() { String::new() } else { format!(", but {} not verified", parts.join(" and ")) }
}

pub fn differences(report: &Report) -> String {
    let mut text: String = report.differences.iter().map(|it| difference("", &it.subject(), &it.change)).collect();
    text.extend(
        report.changed_resources.iter().map(|(name, change)| difference("resource ", &printable(name), change)),
    );
    text
}

fn difference(prefix: &str, subject: &str, change: &Change) -> String {
    let (verdict, lines) = match change {
        Change::Missing => ("missing", &[][..]),
        Change::Extra => ("extra", &[][..]),
        Change::Changed(lines) => ("changed", lines.as_slice()),
        Change::SerializedForm(lines) => ("serialized form", lines.as_slice()),
        Change::NeedsLombok(instruction) => ("needs Lombok", &[format!("  {instruction}")][..]),
    };
    let mut text = format!("{BOLD}{prefix}{verdict}: {subject}{BOLD:#}\n");
    for line in lines.iter().take(MAX_DIFF_LINES) {
        let style = match line.chars().next() {
            Some('-') => RED,
            Some('+') => GREEN,
            _ => Style::new(),
        };
        text += &format!("  {style}{}{style:#}\n", shortened(line, MAX_LINE_CHARACTERS));
    }
    if lines.len() > MAX_DIFF_LINES {
        text += &format!("    ... and {}\n", counted(lines.len() - MAX_DIFF_LINES, "more line", "more lines"));
    }
    text
}
