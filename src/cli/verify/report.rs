//! Prints the differences between two sets of classes and resources.

use std::collections::BTreeMap;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use indicatif::HumanCount;

use super::causes::common_causes;
use crate::base::secrets::without_url_credentials;
use crate::cli::exit::Exit;
use crate::cli::messages::{counted, printable, shortened};
use crate::verify::{Change, Report, Restyled};

const MAX_OF_A_KIND: usize = 5;
/// This is enough of one member's diff to see what happened.
const MAX_DIFF_LINES: usize = 30;
const MAX_LINE_CHARACTERS: usize = 500;

const BOLD: Style = Style::new().bold();
const RED: Style = AnsiColor::Red.on_default();
const GREEN: Style = AnsiColor::Green.on_default();

/// Only classes decide the exit code here. `proviso` ends the last line.
pub fn print(report: &Report, has_all_processors: bool, proviso: &str, shows_all: bool) -> Exit {
    let verdict = if has_all_processors || !report.differences.is_empty() {
        verdict(report.differences.len(), &report.restyled)
    } else {
        "no difference with Lombok alone; --base also runs the other processors".to_owned()
    };
    write(&format!(
        "{}{}{}: {verdict}{proviso}\n",
        differences(&[(None, report)], shows_all),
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

pub fn verdict(differences: usize, restyled: &Restyled) -> String {
    let found = counted(differences, "difference", "differences");
    match (restyled.counts.values().sum::<usize>() as u64, differences) {
        (0, 0) => "identical".to_owned(),
        (0, _) => found,
        (count, 0) => format!("{} restyled, no other difference", HumanCount(count)),
        (count, _) => format!("{} restyled, {found}", HumanCount(count)),
    }
}

/// Gives a line for each rule, and one for each assumption.
pub fn restyled(Restyled { counts, assumptions }: &Restyled) -> String {
    let rules =
        counts.iter().map(|(rule, &count)| format!("restyled by {rule}: {}\n", counted(count, "member", "members")));
    rules.chain(assumptions.iter().map(|assumption| format!("assumed: {}\n", assumption.text()))).collect()
}

/// Each count comes with its noun for one and for many.
pub fn unverified(counts: &[(usize, &str, &str)]) -> String {
    let parts: Vec<String> =
        counts.iter().filter(|(count, ..)| *count > 0).map(|(count, one, many)| counted(*count, one, many)).collect();
    if parts.is_empty() { String::new() } else { format!(", but {} not verified", parts.join(" and ")) }
}

/// Each report may come with the name of its folder.
pub fn differences(reports: &[(Option<String>, &Report)], shows_all: bool) -> String {
    let mut text = common_causes(&Vec::from_iter(reports.iter().map(|(_, report)| *report)));
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for (folder, report) in reports {
        let of_classes = report.differences.iter().map(|it| ("", it.subject(), &it.change));
        let of_resources = report.changed_resources.iter().map(|(name, change)| ("resource ", printable(name), change));
        let mut heading = folder.as_ref().map(|folder| format!("In {folder}:\n"));
        for (prefix, subject, change) in of_classes.chain(of_resources) {
            let kind = format!("{prefix}{}", change.kind());
            let count = counts.entry(kind.clone()).or_default();
            *count += 1;
            if shows_all || *count <= MAX_OF_A_KIND {
                text.extend(heading.take());
                text += &difference(&kind, &subject, change);
            }
        }
    }
    let hidden = counts.iter().filter(|(_, count)| !shows_all && **count > MAX_OF_A_KIND);
    let hidden =
        Vec::from_iter(hidden.map(|(kind, count)| format!("{} {kind}", HumanCount((count - MAX_OF_A_KIND) as u64))));
    if !hidden.is_empty() {
        text += &format!("not shown: {}; --show-all prints them\n", hidden.join(", "));
    }
    text
}

fn difference(kind: &str, subject: &str, change: &Change) -> String {
    let lines = change.lines();
    let mut text = format!("{BOLD}{kind}: {subject}{BOLD:#}\n");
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
