//! Compares two class folders or jars.

use std::path::{Path, PathBuf};

use super::compare::{self, Report};
use super::hierarchy::Hierarchy;
use super::listing::Classes;
use super::load::{self, Contents};
use super::style::Style;
use crate::base::diagnostic::Diagnostic;
use crate::base::parallel::map_in_order;
use crate::config::Rule;

/// The class path supplies the supertypes that tell whether a class is `Serializable`.
pub fn compare_builds(
    before: &Path,
    after: &Path,
    class_path: &[PathBuf],
    style: &Style,
) -> Result<Report, Diagnostic> {
    let load = || {
        let mut loaded = map_in_order([before, after].into_iter(), 0, with_classes);
        let mut sides = [loaded.remove(0)?, loaded.remove(0)?];
        // One side may be a jar that keeps its classes in a folder of its own, such as `BOOT-INF/classes`.
        if sides.iter().all(|side| side.roots.len() == 1) {
            for side in &mut sides {
                side.roots = std::mem::take(&mut side.roots).into_values().map(|it| (String::new(), it)).collect();
            }
        }
        Ok(sides)
    };
    compare_loaded(load, class_path, style)
}

/// If classes differ, it loads both sides again, to see whether rules that the style lacks account for that.
pub fn compare_loaded(
    mut load: impl FnMut() -> Result<[Contents; 2], Diagnostic>,
    class_path: &[PathBuf],
    style: &Style,
) -> Result<Report, Diagnostic> {
    let mut report = compare_contents(load()?, class_path, style);
    if !report.differences.is_empty() {
        let lenient = compare_contents(load()?, class_path, &style.with_all_rules());
        let is_missing =
            |rule: &Rule| !style.options.tidies(*rule) && lenient.restyled.counts.contains_key(rule.name());
        report.other_rules = Rule::ALL.iter().copied().filter(is_missing).collect();
        report.by_other_rules = report.differences.len().saturating_sub(lenient.differences.len());
    }
    Ok(report)
}

pub fn compare_contents([before, after]: [Contents; 2], class_path: &[PathBuf], style: &Style) -> Report {
    let class_path = [&before.folders_of_roots(), class_path].concat();
    let mut hierarchy = Hierarchy::new(before.roots.values().flat_map(Classes::values), &class_path);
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
