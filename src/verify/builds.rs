//! Compares two class folders or jars.

use std::path::{Path, PathBuf};

use super::compare::{self, Report};
use super::hierarchy::Hierarchy;
use super::listing::Classes;
use super::load;
use crate::diagnostic::Diagnostic;

/// The class path supplies the supertypes that tell whether a class is `Serializable`.
pub fn compare_builds(before: &Path, after: &Path, class_path: &[PathBuf]) -> Result<Report, Diagnostic> {
    let mut before = load::class_roots(before)?;
    let mut after = load::class_roots(after)?;
    let mut hierarchy = Hierarchy::new(before.values().flat_map(Classes::values), class_path);
    let mut report = Report::default();
    if before.len() == 1 && after.len() == 1 {
        for (before, after) in before.into_values().zip(after.into_values()) {
            report.add(compare::classes(before, after, &mut hierarchy));
        }
        return Ok(report);
    }
    // A multi-release jar or a folder of modules may hold one class name several times.
    let mut roots: Vec<String> = before.keys().chain(after.keys()).cloned().collect();
    roots.sort();
    roots.dedup();
    for root in roots {
        let [before, after] = [&mut before, &mut after].map(|side| side.remove(&root).unwrap_or_default());
        report.add(compare::classes(before, after, &mut hierarchy));
    }
    Ok(report)
}
