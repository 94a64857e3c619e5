//! Which build files and configs the command line lets change: those below its paths, and those above that govern them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::workspace::{Note, Outside, Sources, is_lombok_config};

/// All paths that it takes are absolute.
pub struct ChangeScope<'a> {
    sources: &'a Sources,
    governing: HashSet<PathBuf>,
    /// A diff can't reach above the current folder, so from a folder inside a build nothing above it changes.
    limit: Option<&'a Path>,
}

impl<'a> ChangeScope<'a> {
    pub fn new(sources: &'a Sources) -> ChangeScope<'a> {
        let Sources { selection, workspace, configuration, current_dir, .. } = sources;
        let mut governing = HashSet::new();
        for root in selection.roots().iter().filter(|root| root.exists()) {
            governing.extend(workspace.module_of(root).iter().flat_map(|module| module.build_files.clone()));
            let top = workspace.top_of(root);
            governing.extend(configuration.lombok_configs.paths(root).into_iter().filter(|it| it.starts_with(&top)));
        }
        let is_inside = selection.roots().iter().all(|root| root.starts_with(&**current_dir));
        ChangeScope { sources, governing, limit: is_inside.then_some(current_dir) }
    }

    /// Tells whether Lombok in this file counts against the run.
    pub fn concerns(&self, path: &Path) -> bool {
        let selection = &self.sources.selection;
        (self.governing.contains(path) && !selection.excludes(path))
            || (selection.covers(path) && !self.is_foreign(path))
    }

    pub fn may_change(&self, path: &Path) -> bool {
        self.concerns(path)
            && self.limit.is_none_or(|limit| path.starts_with(limit))
            && self.sources.boundary.outside_or_ignored(path).is_none()
    }

    /// Tells whether a file has no part in the commit or in its build.
    pub fn is_foreign(&self, path: &Path) -> bool {
        match self.sources.boundary.outside_or_ignored(path) {
            Some(Outside::Ignored(ignored)) => !self.sources.workspace.reads(&ignored),
            _ => self.is_in_separate_tree(path),
        }
    }

    pub fn is_in_separate_tree(&self, path: &Path) -> bool {
        let boundary = &self.sources.boundary;
        matches!(boundary.outside(path), Some(Outside::OtherTree(_)))
            && path.ancestors().any(|folder| boundary.is_separate_tree(folder))
    }

    /// An import can name any file, or one inside an archive. A link may be shared with other projects.
    pub fn is_own_config(&self, path: &Path) -> bool {
        is_lombok_config(path) && path.symlink_metadata().is_ok_and(|file| file.is_file())
    }

    pub fn note_if_ignored(&self, path: &Path) {
        let Sources { selection, boundary, notes, .. } = self.sources;
        if selection.covers(path) && matches!(boundary.why_not_deleted(path), Some(Outside::Ignored(_))) {
            notes.add(Note::Ignored(path.to_owned()));
        }
    }
}
