//! With `--classpath auto`, asks the build where it would still have Lombok after the removal.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::build_files::Removal;
use crate::base::diagnostic::Diagnostic;
use crate::migration::plan::{Change, Plan, writer};
use crate::workspace::{BuildFile, CopiedFiles, LombokOnPath, Module, Sources, Workspace};

#[derive(Default)]
pub struct Remaining {
    /// A library brings each of these to a module that has lost its own.
    pub of_libraries: Vec<LombokOnPath>,
    /// The build itself declares these.
    pub declared: Vec<LombokOnPath>,
    /// The builds in these folders have answered in full.
    pub answered: Vec<PathBuf>,
    pub failures: Vec<Diagnostic>,
}

pub fn lomboks_after(plan: &Plan, sources: &Sources, files: &[BuildFile], removals: &[Removal]) -> Remaining {
    let edited = || files.iter().zip(removals).filter(|(_, removal)| !removal.edits.is_empty());
    let mut builds = BTreeMap::new();
    // A build that no file of the project names Lombok in may have it all the same.
    let tops = sources.selection.roots().iter().filter_map(|root| sources.workspace.build_of(root));
    let tops = tops.chain(
        plan.rewritten().filter_map(|it| sources.workspace.build_of(plan.current_dir.absolute(&it.path).parent()?)),
    );
    let tops = BTreeSet::from_iter(tops.map(|top| top.root.clone()));
    let keeps_lombok =
        |top: &PathBuf| files.iter().zip(removals).any(|(file, it)| file.path.starts_with(top) && it.keeps_lombok());
    let unedited = tops.iter().filter(|top| !keeps_lombok(top)).map(|top| sources.workspace.own_build_file(top));
    for path in edited().map(|(file, _)| file.path.clone()).chain(unedited) {
        let folder = path.with_file_name("");
        let Ok(options) = sources.configuration.options(&folder) else { continue };
        sources.note_withheld_build(&folder, &options);
        if options.asks_build() {
            builds.extend(build_reading(&sources.workspace, &path).map(|top| (top.root.clone(), top)));
        }
    }
    // Gradle compiles the project's own plugins before it answers, so the copy needs the new sources too.
    let edit_copy = |copied: CopiedFiles| {
        writer::write_copy(plan, copied)?;
        for (file, removal) in edited() {
            let Some(copy) = copied(&file.path) else { continue };
            Change::edit(sources.read_build_file(&file.path)?, removal.edits.clone())?.write_at(&copy)?;
        }
        Ok(())
    };
    let mut remaining = Remaining::default();
    if sources.class_paths.are_given() {
        // The command builds the result anyway, and looks for Lombok then.
        remaining.answered.extend(builds.into_keys());
        return remaining;
    }
    for top in builds.values() {
        match sources.workspace.resolve_with(top, edit_copy, sources.class_paths.options()) {
            Ok(built) => {
                let has_own =
                    |module: &PathBuf| built.lomboks.iter().any(|it| it.module == *module && it.library.is_none());
                remaining.of_libraries.extend(built.lomboks.iter().filter(|it| !has_own(&it.module)).cloned());
                remaining.declared.extend(built.lomboks.iter().filter(|it| it.library.is_none()).cloned());
                if built.errors.is_empty() {
                    remaining.answered.push(top.root.clone());
                } else {
                    let cause = format!("the build in {} could not list all its libraries", top.root.display());
                    remaining.failures.push(
                        Diagnostic::new(cause, "check the result with `verify --base`").with_output(built.errors),
                    );
                }
            }
            Err(failure) => remaining.failures.push(failure),
        }
    }
    remaining
}

/// A convention plugin is a source of one build, and configures the one around that.
fn build_reading(workspace: &Workspace, build_file: &Path) -> Option<Arc<Module>> {
    let module = workspace.module_of(build_file)?;
    let is_plugin = build_file.starts_with(module.root.join("src")) || module.root.ends_with("buildSrc");
    workspace.build_of(&if is_plugin { workspace.outermost(&module) } else { module.root.clone() })
}
