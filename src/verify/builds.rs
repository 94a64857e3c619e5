//! Compares two class folders or jars.

use std::path::{Path, PathBuf};

use super::compare::{self, Report};
use super::hierarchy::Hierarchy;
use super::listing::Classes;
use super::load::{self, Contents};
use crate::base::diagnostic::Diagnostic;
use crate::config::Options;

/// The class path supplies the supertypes that tell whether a class is `Serializable`.
pub fn compare_builds(
    before: &Path,
    after: &Path,
    class_path: &[PathBuf],
    style: &Options,
) -> Result<Report, Diagnostic> {
    let (mut before, mut after) = (with_classes(before)?, with_classes(after)?);
    // One side may be a jar that keeps its classes in a folder of its own, such as `BOOT-INF/classes`.
    if before.roots.len() == 1 && after.roots.len() == 1 {
        for side in [&mut before, &mut after] {
            side.roots = std::mem::take(&mut side.roots).into_values().map(|it| (String::new(), it)).collect();
        }
    }
    Ok(compare_contents(before, after, class_path, style))
}

pub fn compare_contents(before: Contents, after: Contents, class_path: &[PathBuf], style: &Options) -> Report {
    let mut hierarchy = Hierarchy::new(before.roots.values().flat_map(Classes::values), class_path);
    let mut report = compare::resources(before.resources, after.resources);
    // A multi-release jar or a folder of modules may hold one class name several times.
    for (before, after) in compare::paired(before.roots, after.roots).into_values() {
        report.add(compare::classes(before.unwrap_or_default(), after.unwrap_or_default(), &mut hierarchy, style));
    }
    report
}

fn with_classes(path: &Path) -> Result<Contents, Diagnostic> {
    let mut contents = load::contents(path)?;
    if !contents.invalid.is_empty() {
        return Err(contents.invalid.swap_remove(0));
    }
    if contents.roots.is_empty() {
        return Err(Diagnostic::new(
            format!("nothing to compare: {} holds no class file", path.display()),
            "build the project first, and name the folder or jar that the compiler wrote",
        ));
    }
    Ok(contents)
}
