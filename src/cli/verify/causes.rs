//! Names what many differences have in common.

use std::collections::{BTreeMap, BTreeSet};

use crate::cli::messages::{counted, shortened};
use crate::config::{CodeStyle, Rule};
use crate::verify::{Change, Report};

/// Fewer differences than this are quickly read one by one.
const MIN_ALIKE: usize = 3;
const MAX_LINE_CHARACTERS: usize = 160;

pub fn common_causes(reports: &[&Report]) -> String {
    [missing_rules(reports), shared_line(reports)]
        .into_iter()
        .flatten()
        .map(|cause| format!("likely cause: {cause}\n"))
        .collect()
}

fn missing_rules(reports: &[&Report]) -> Option<String> {
    let count: usize = reports.iter().map(|report| report.by_other_rules).sum();
    let rules: BTreeSet<Rule> = reports.iter().flat_map(|report| &report.other_rules).copied().collect();
    let (of_clean, named): (Vec<Rule>, Vec<Rule>) = rules.iter().partition(|it| CodeStyle::Clean.rules().contains(it));
    let named = Vec::from_iter(named.into_iter().map(Rule::name)).join(",");
    let flags = [
        (!of_clean.is_empty()).then(|| "--style clean".to_owned()),
        (!named.is_empty()).then(|| format!("--tidy {named}")),
    ];
    let flags = Vec::from_iter(flags.into_iter().flatten()).join(" ");
    (count > 0 && !rules.is_empty()).then(|| {
        let differences = counted(count, "difference comes", "differences come");
        format!("{differences} from rules that verify was not given. If apply had `{flags}`, give verify the same")
    })
}

/// An option shows as one annotation or call in many places, and another compiler setting as a version.
fn shared_line(reports: &[&Report]) -> Option<String> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for difference in reports.iter().flat_map(|report| &report.differences) {
        let (Change::Changed(lines) | Change::NotProved(lines)) = &difference.change else { continue };
        let is_telling = |line: &&str| {
            let is_teams_call = line.starts_with("+ invokestatic ") && !line.starts_with("+ invokestatic java.");
            is_teams_call || line.starts_with("+ @") || line.starts_with("+ version ")
        };
        for line in BTreeSet::from_iter(lines.iter().map(String::as_str).filter(is_telling)) {
            *counts.entry(line).or_default() += 1;
        }
    }
    let (line, count) = counts.into_iter().max_by_key(|(_, count)| *count).filter(|(_, count)| *count >= MIN_ALIKE)?;
    let remedy = if line.starts_with("+ version ") {
        "Build both sides for the same Java release"
    } else {
        "If an option of apply has added it, give verify the same option"
    };
    let (differences, line) = (counted(count, "difference", "differences"), shortened(&line[2..], MAX_LINE_CHARACTERS));
    Some(format!("in {differences} the result has gained `{line}`. {remedy}"))
}
