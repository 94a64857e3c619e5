//! Finds what there is to migrate, before any build runs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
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
        let mut java_files = BTreeMap::new();
        for source in &plan.sources {
            java_files.insert(
                plan.current_dir.absolute(&source.path),
                plan.counts_of(source)?.features.into_keys().collect(),
            );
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
        let folders =
            BTreeSet::from_iter(self.java_files.keys().chain(&self.build_files).filter_map(|file| file.parent()));
        let owners =
            folders.iter().filter_map(|folder| workspace.build_of(folder)).map(|top| workspace.composite_of(top));
        let mut builds = BTreeMap::from_iter(owners.map(|top| (top.root.clone(), top)));
        for top in named {
            // Gradle runs `buildSrc` and included builds with the one around them.
            let is_included = |root: &Path| top.included_builds.iter().any(|included| root.starts_with(included));
            // A parent POM in a folder of its own is no build.
            let is_parent = |other: &Module| other.children.is_empty() && !other.root.join("src").is_dir();
            let count = builds.len();
            builds.retain(|root, other| *root == top.root || !(is_included(root) || is_parent(other)));
            if builds.len() < count || builds.is_empty() {
                builds.insert(top.root.clone(), top);
            }
        }
        Ok(builds.into_values().collect())
    }
}
