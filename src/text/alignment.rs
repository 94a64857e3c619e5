//! Pairs the items of two versions of a list.

use std::hash::Hash;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag};

/// After this time the rest of two very different lists stays unpaired.
const PATIENCE: Duration = Duration::from_secs(5);

/// Gives for each item of `new` the place of the same one in `old`.
pub fn align<T: Hash + Ord>(old: &[T], new: &[T]) -> Vec<Option<usize>> {
    let mut places = vec![None; new.len()];
    for operation in similar::capture_diff_slices_deadline(Algorithm::Myers, old, new, Some(Instant::now() + PATIENCE))
    {
        if operation.tag() == DiffTag::Equal {
            operation.new_range().zip(operation.old_range()).for_each(|(new, old)| places[new] = Some(old));
        }
    }
    places
}
