//! Pairs the items of two versions of a list.

use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp, DiffTag};

/// After this time the rest of two very different lists stays unpaired.
const PATIENCE: Duration = Duration::from_secs(5);

/// Gives for each item of `new` the place of the same one in `old`.
pub fn align(old: &[&str], new: &[&str]) -> Vec<Option<usize>> {
    let mut places = vec![None; new.len()];
    for operation in operations(Algorithm::Myers, old, new, Some(Instant::now() + PATIENCE)) {
        if operation.tag() == DiffTag::Equal {
            operation.new_range().zip(operation.old_range()).for_each(|(new, old)| places[new] = Some(old));
        }
    }
    places
}

/// Gives the steps from the old lines to the new, as a reader of code expects them.
pub fn line_operations(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    operations(Algorithm::Patience, old, new, None)
}

/// This is the only call, since each type of item would have all the algorithms compiled once more.
fn operations(algorithm: Algorithm, old: &[&str], new: &[&str], deadline: Option<Instant>) -> Vec<DiffOp> {
    similar::capture_diff_slices_deadline(algorithm, old, new, deadline)
}
