//! Finds what there is to migrate, before any build runs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use crate::base::diagnostic::{Diagnostic, FileDiagnostics};
use crate::migration::{self, Expander, Goal, Observer, Task, removal};
use crate::verify;
use crate::workspace::{Module, Sources};

/// All paths are absolute.
pub struct Stock {
    /// Each source with Lombok has the features that it uses.
    pub java_files: BTreeMap<PathBuf, BTreeSet<String>>,
    build_files: Vec<PathBuf>,
}

/// This is for a pass whose problems another pass reports.
pub struct Silence;

impl Observer for Silence {
    fn problem(&mut self, _: FileDiagnostics) {}
}

impl Stock {
    pub fn take(sources: &Sources) -> Result<Stock, Diagnostic> {
        let plan = migration::plan(&mut Expander::new(sources, Task::Analyze), Goal::default(), &mut Silence)?;
        let mut java_files = BTreeMap::<PathBuf, _>::new();
        for source in &plan.sources {
            java_files.insert(
                plan.current_dir.absolute(&source.path),
                plan.counts_of(source)?.features.into_keys().collect(),
            );
        }
        for file in java_files.keys() {
            sources.configuration.toml_files.for_folder(&file.with_file_name(""))?;
        }
        let (read, unreadable) = removal::lombok_in_build_files(sources);
        let with_lombok = read.into_iter().filter(|(_, places)| !places.is_empty());
        let mut build_files = Vec::from_iter(with_lombok.map(|(file, _)| plan.current_dir.absolute(&file.path)));
        build_files.extend(unreadable.into_iter().map(|(path, _)| path));
        Ok(Stock { java_files, build_files })
    }

    pub fn is_empty(&self) -> bool {
        self.java_files.is_empty() && self.build_files.is_empty()
    }

    /// Gives the builds that have any of it, each by the module in which it starts.
    pub fn builds(&self, sources: &Sources) -> Result<Vec<Arc<Module>>, Diagnostic> {
        let workspace = &sources.workspace;
        let remedy = "run it in a Maven or Gradle project, or use `unlombok apply`, which needs no build";
        let named = verify::builds(sources).map_err(|failure| Diagnostic::new(failure.cause, remedy))?;
        let build_of = |file: &PathBuf| Some(workspace.composite_of(workspace.build_of(file.parent()?)?));
        // A parent POM or a script in a folder of its own is no build.
        let compiles = |top: &Arc<Module>| !top.children.is_empty() || top.root.join("src").is_dir();
        let owners = self
            .java_files
            .keys()
            .filter_map(build_of)
            .chain(self.build_files.iter().filter_map(build_of).filter(compiles));
        let mut builds = BTreeMap::from_iter(owners.map(|top| (top.root.clone(), top)));
        for top in named {
            // Gradle runs `buildSrc` and included builds with the one around them.
            let count = builds.len();
            builds.retain(|root, _| {
                *root == top.root || !top.included_builds.iter().any(|included| root.starts_with(included))
            });
            if builds.len() < count
                || builds.is_empty()
                || self.build_files.iter().any(|file| file.starts_with(&top.root))
            {
                builds.insert(top.root.clone(), top);
            }
        }
        Ok(builds.into_values().collect())
    }
}
