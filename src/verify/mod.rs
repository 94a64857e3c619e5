//! Compares the class files of a program before and after its migration.
//!
//! Each class file is read into a listing, lines of text without constant-pool indexes or byte offsets. The listings
//! are cleared of the few differences that are allowed, and what is left must be equal line for line.

mod compare;
mod compile;
mod listing;
mod load;
mod migration;
mod normalize;
mod read;
mod source;

use std::path::Path;

use crate::diagnostic::Diagnostic;

pub use compare::{Change, Difference, Report};
pub use migration::{Options, verify_sources};
pub use source::Source;

/// Compares two class folders or jars.
pub fn compare_builds(before: &Path, after: &Path) -> Result<Report, Diagnostic> {
    let mut before = load::class_roots(before)?;
    let mut after = load::class_roots(after)?;
    let mut report = Report::default();
    if before.len() == 1 && after.len() == 1 {
        for (before, after) in before.into_values().zip(after.into_values()) {
            report.add(compare::classes(before, after));
        }
        return Ok(report);
    }
    // A multi-release jar or a folder of modules may hold one class name several times.
    let mut roots: Vec<String> = before.keys().chain(after.keys()).cloned().collect();
    roots.sort();
    roots.dedup();
    for root in roots {
        report.add(compare::classes(before.remove(&root).unwrap_or_default(), after.remove(&root).unwrap_or_default()));
    }
    Ok(report)
}
