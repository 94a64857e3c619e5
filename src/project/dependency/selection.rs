//! Which build files and configs the command line lets change: those below its paths, and those above that govern them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::project::{Project, Walk};

pub struct Selection<'a> {
    pub walk: &'a Walk,
    governing: HashSet<PathBuf>,
    /// A diff can't reach above the current folder, so from a folder inside a build nothing above it changes.
    limit: Option<&'a Path>,
}

impl<'a> Selection<'a> {
    pub fn new(project: &'a Project, walk: &'a Walk) -> Selection<'a> {
        let mut governing = HashSet::new();
        for root in walk.roots().iter().filter(|root| root.exists()) {
            governing.extend(project.workspace.module_of(root).iter().flat_map(|module| module.build_files.clone()));
            let top = project.top_of(root);
            governing.extend(project.configs_for(root).into_iter().filter(|config| config.starts_with(&top)));
        }
        let is_inside = walk.roots().iter().all(|root| root.starts_with(&project.current_dir));
        Selection { walk, governing, limit: is_inside.then_some(&project.current_dir) }
    }

    pub fn concerns(&self, path: &Path) -> bool {
        self.walk.covers(path) || (self.governing.contains(path) && !self.walk.excludes(path))
    }

    pub fn may_change(&self, path: &Path) -> bool {
        self.concerns(path) && self.limit.is_none_or(|limit| path.starts_with(limit))
    }
}
