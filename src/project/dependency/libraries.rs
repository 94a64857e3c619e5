//! With `--classpath auto`, asks the build whether a library would bring Lombok back.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::diagnostic::Diagnostic;
use crate::base::snapshot::Snapshot;
use crate::base::text::splice;
use crate::project::Project;
use crate::workspace::{BuildFile, LombokOnPath, Module, Removal};

impl Project {
    /// Gives each Lombok that a library would bring to a module that has lost its own, and what kept a build from answering.
    pub(super) fn lomboks_of_libraries(
        &self,
        files: &[BuildFile],
        snapshots: &[Arc<Snapshot>],
        removals: &[Removal],
    ) -> (Vec<LombokOnPath>, Vec<Diagnostic>) {
        let (mut edited, mut builds): (Vec<(PathBuf, Vec<u8>)>, _) = (Vec::new(), BTreeMap::new());
        for ((file, snapshot), removal) in files.iter().zip(snapshots).zip(removals) {
            if !removal.edits.is_empty()
                && let Ok(text) = splice(&file.text, &mut removal.edits.clone())
            {
                edited.push((file.path.clone(), snapshot.encode(&text).into_owned()));
                if self.asks_build(&file.path) {
                    builds.extend(self.build_reading(&file.path).map(|top| (top.root.clone(), top)));
                }
            }
        }
        let (mut lomboks, mut failures) = (Vec::new(), Vec::new());
        for top in builds.values() {
            match self.workspace.resolve_with(top, &edited, self.class_paths.options()) {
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
    fn build_reading(&self, build_file: &Path) -> Option<Arc<Module>> {
        let module = self.workspace.module_of(build_file)?;
        let is_plugin = build_file.starts_with(module.root.join("src")) || module.root.ends_with("buildSrc");
        self.workspace.build_of(&if is_plugin { self.workspace.outermost(&module) } else { module.root.clone() })
    }
}
