//! With `--classpath auto`, asks the build whether a library would bring Lombok back.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::build_files::Removal;
use crate::base::diagnostic::Diagnostic;
use crate::migration::plan::{Change, Plan, writer};
use crate::workspace::{BuildFile, CopiedFiles, LombokOnPath, Module, Sources, Workspace};

/// Gives each Lombok that a library would bring to a module that has lost its own, and what kept a build from answering.
pub fn lomboks_after(
    plan: &Plan,
    sources: &Sources,
    files: &[BuildFile],
    removals: &[Removal],
) -> (Vec<LombokOnPath>, Vec<Diagnostic>) {
    let edited = || files.iter().zip(removals).filter(|(_, removal)| !removal.edits.is_empty());
    let mut builds = BTreeMap::new();
    for (file, _) in edited() {
        let folder = file.path.with_file_name("");
        let Ok(options) = sources.configuration.options(&folder) else { continue };
        sources.note_withheld_build(&folder, &options);
        if options.asks_build() {
            builds.extend(build_reading(&sources.workspace, &file.path).map(|top| (top.root.clone(), top)));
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
    let (mut lomboks, mut failures) = (Vec::new(), Vec::new());
    for top in builds.values() {
        match sources.workspace.resolve_with(top, edit_copy, sources.class_paths.options()) {
            Ok(built) => {
                let has_own =
                    |module: &PathBuf| built.lomboks.iter().any(|it| it.module == *module && it.library.is_none());
                lomboks.extend(built.lomboks.iter().filter(|it| !has_own(&it.module)).cloned());
                if !built.errors.is_empty() {
                    let cause = format!("the build in {} could not list all its libraries", top.root.display());
                    failures.push(
                        Diagnostic::new(cause, "check the result with `verify --base`").with_output(built.errors),
                    );
                }
            }
            Err(failure) => failures.push(failure),
        }
    }
    (lomboks, failures)
}

/// A convention plugin is a source of one build, and configures the one around that.
fn build_reading(workspace: &Workspace, build_file: &Path) -> Option<Arc<Module>> {
    let module = workspace.module_of(build_file)?;
    let is_plugin = build_file.starts_with(module.root.join("src")) || module.root.ends_with("buildSrc");
    workspace.build_of(&if is_plugin { workspace.outermost(&module) } else { module.root.clone() })
}
