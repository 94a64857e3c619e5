//! Sets aside what differs between two builds of the revision itself, such as the time of the build.

use super::compare::{Change, Report};
use super::load::{Contents, Resource};

/// A time or a random number is one word between these.
const SEPARATORS: [char; 7] = ['"', '\'', ',', '=', '<', '>', ';'];

/// Tells whether a second build of the revision could account for any of the differences.
pub fn may_show_in(report: &Report, is_generated: impl Fn(&str) -> bool) -> bool {
    report.changed_resources.iter().any(|(_, change)| matches!(change, Change::Changed(_)))
        || report.differences.iter().any(|it| changes_only_constants(&it.change) && is_generated(&it.class))
}

/// Takes those differences out of the report, and gives their names. `between_builds` compares `first` with `second`.
pub fn set_aside(report: &mut Report, between_builds: &Report, [first, second, result]: &[Contents; 3]) -> Vec<String> {
    let is_volatile = |name: &String| match [first, second, result].map(|side| side.resources.get(name)) {
        [Some(first), Some(second), Some(result)] => differs_only_where_builds_do(first, second, result),
        _ => false,
    };
    let resources = report.changed_resources.extract_if(.., |(name, _)| is_volatile(name)).map(|(name, _)| name);
    let members = report.differences.extract_if(.., |own| {
        let mut others = between_builds.differences.iter().filter(|other| other.subject() == own.subject());
        changes_only_constants(&own.change) && others.any(|other| lost_lines(&other.change) == lost_lines(&own.change))
    });
    resources.chain(members.map(|difference| difference.subject())).collect()
}

fn changes_only_constants(change: &Change) -> bool {
    let Change::Changed(lines) = change else { return false };
    let mut changed = lines.iter().filter_map(|line| line.strip_prefix(['-', '+']));
    changed.all(|line| [" ldc ", " constant "].iter().any(|start| line.starts_with(start)))
}

fn lost_lines(change: &Change) -> Vec<&String> {
    let Change::Changed(lines) = change else { return Vec::new() };
    lines.iter().filter(|line| line.starts_with('-')).collect()
}

/// In a text that keeps its shape, each word that both builds agree on has to be the same in the result.
fn differs_only_where_builds_do(first: &Resource, second: &Resource, result: &Resource) -> bool {
    let words = |resource: &Resource| -> Option<Vec<String>> {
        let pieces = resource.text.as_ref()?.split_inclusive(|it: char| it.is_whitespace() || SEPARATORS.contains(&it));
        Some(pieces.map(str::to_owned).collect())
    };
    match [first, second, result].map(words) {
        _ if first == second => false,
        [Some(first), Some(second), Some(result)] if first.len() == second.len() => {
            let is_kept = |index: usize| first[index] != second[index] || first[index] == result[index];
            first.len() == result.len() && (0..first.len()).all(is_kept)
        }
        _ => true,
    }
}
