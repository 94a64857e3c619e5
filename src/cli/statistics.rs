//! The text of `check --statistics`.

use std::cmp::Reverse;

use indicatif::HumanCount;

use super::messages::{counted, printable};
use crate::base::paths::portable;
use crate::migration::obstacles::Obstacle;
use crate::migration::plan::{Candidate, LeftFile};
use crate::migration::statistics::{RuleCount, Size, Statistics};

const MAX_MODULES: usize = 10;

pub fn text(statistics: &Statistics) -> String {
    let numbers = |size: &Size| [size.uses, size.files, size.lines_added, size.lines_removed];
    let mut parts = Vec::new();
    if statistics.total.uses > 0 {
        let features = statistics.features.iter().map(|feature| (feature.name.as_str(), [feature.uses, feature.files]));
        parts.push(table(["Uses", "Files"], "Feature", features));
        let mut modules = Vec::from_iter(&statistics.modules);
        modules.sort_by_key(|module| Reverse(module.size.lines_added));
        let (largest, others) = modules.split_at(modules.len().min(MAX_MODULES));
        let (mut rest, rest_name) = (Size::default(), format!("({} more)", HumanCount(others.len() as u64)));
        others.iter().for_each(|module| rest.add(&module.size));
        let rest = (!others.is_empty()).then(|| (rest_name.as_str(), numbers(&rest)));
        let total = (modules.len() > 1).then(|| ("(all)", numbers(&statistics.total)));
        let rows = largest.iter().map(|module| (module.path.as_str(), numbers(&module.size))).chain(rest).chain(total);
        parts.push(table(["Uses", "Files", "Lines added", "Lines removed"], "Module", rows));
    }
    if !statistics.rules.is_empty() {
        parts.push(table(["Places"], "Rule", statistics.rules.iter().map(|rule| (rule.name, [rule.applied]))));
    }
    if !statistics.savings.is_empty() {
        let rows = statistics.savings.iter().map(|saving| (saving.rule, [saving.lines]));
        parts.push(table(["Lines spared"], "With --tidy", rows));
    }
    parts.extend(statistics.rules.iter().flat_map(list_candidates));
    parts.extend(list(&statistics.needs_class_path, "file needs a class path", "files need a class path"));
    parts.extend(list(&statistics.cannot_expand, "file can't be expanded", "files can't be expanded"));
    parts.extend(list_obstacles(&statistics.obstacles));
    if statistics.total.uses > 0 {
        let (lines, style) = (counted(statistics.total.lines_added, "line", "lines"), statistics.style);
        parts.push(format!("`unlombok migrate` would add about {lines}, in the style `{style}`.\n"));
    }
    parts.join("\n")
}

/// The name comes last, so that its width on a terminal doesn't matter.
fn table<'a, const N: usize>(
    headings: [&str; N],
    name_heading: &'a str,
    rows: impl Iterator<Item = (&'a str, [usize; N])>,
) -> String {
    let rows = rows.map(|(name, numbers)| (name, numbers.map(|number| HumanCount(number as u64).to_string())));
    let rows: Vec<_> = [(name_heading, headings.map(str::to_owned))].into_iter().chain(rows).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|(_, cells)| cells[column].len()).max().unwrap_or(0));
    let line = |(name, cells): &(&str, [String; N])| {
        let cells: String = cells.iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}  ")).collect();
        format!("{cells}{}\n", printable(name))
    };
    rows.iter().map(line).collect()
}

fn list(files: &[LeftFile], one: &str, many: &str) -> Option<String> {
    let lines: String = files.iter().map(|file| entry(&file.path, file.line, &file.message)).collect();
    (!lines.is_empty()).then(|| format!("{}:\n{lines}", counted(files.len(), one, many)))
}

fn list_candidates(rule: &RuleCount) -> Vec<String> {
    let (mut applied, mut passed) = (String::new(), String::new());
    for Candidate { path, line, name, passed_over } in &rule.candidates {
        match passed_over {
            Some(reason) => passed += &entry(path, Some(*line), &format!("{name}: {reason}")),
            None => applied += &entry(path, Some(*line), name),
        }
    }
    let lists = [("applies to", applied), ("passes over", passed)].into_iter().filter(|(_, lines)| !lines.is_empty());
    lists.map(|(deed, lines)| format!("`{}` {deed}:\n{lines}", rule.name)).collect()
}

/// Obstacles in a row that have one remedy share it.
fn list_obstacles(obstacles: &[Obstacle]) -> Option<String> {
    let mut lines = String::new();
    for alike in obstacles.chunk_by(|left, right| left.remedy == right.remedy) {
        lines.extend(alike.iter().map(|obstacle| entry(&portable(&obstacle.path), obstacle.line, &obstacle.cause)));
        lines += &format!("    help: {}\n", printable(&alike[0].remedy));
    }
    (!lines.is_empty()).then(|| format!("Before the migration can be merged:\n{lines}"))
}

fn entry(path: &str, line: Option<usize>, message: &str) -> String {
    let line = line.map(|line| format!(":{line}")).unwrap_or_default();
    format!("  {}{line}: {}\n", printable(path), printable(message))
}
