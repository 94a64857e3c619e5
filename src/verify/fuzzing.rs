//! What the target `class_files` in `fuzz/` runs.

use super::compare::{self, Change};
use super::hierarchy::Hierarchy;
use super::listing::Classes;
use super::read;
use super::style::Style;

/// Two bytes give the length of the original class file, which follows. The rest is the result.
/// Tells whether both could be read.
pub fn class_files(input: &[u8]) -> bool {
    let Some((length, classes)) = input.split_first_chunk() else { return false };
    let Some((before, after)) = classes.split_at_checked(u16::from_be_bytes(*length).into()) else { return false };
    if differences(before, after).is_none() {
        return false;
    }
    let with_itself = differences(after, after).expect("a class that was read before");
    assert!(!with_itself.iter().any(|change| matches!(change, Change::Missing | Change::Extra | Change::NotProved(_))));
    true
}

fn differences(before: &[u8], after: &[u8]) -> Option<Vec<Change>> {
    let alone = |bytes: &[u8]| read::class(bytes).ok().map(|class| Classes::from([(class.name.clone(), class)]));
    let (before, after) = (alone(before)?, alone(after)?);
    let mut hierarchy = Hierarchy::new(before.values(), &[]);
    let report = compare::classes(before, after, &mut hierarchy, &Style::default().with_all_rules());
    Some(report.differences.into_iter().map(|difference| difference.change).collect())
}
