//! What Git ignores: whatever a `.gitignore` matches, unless it is tracked.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::{IncrementalIgnore, WalkBuilder};

use super::Workspace;
use crate::base::git;

/// The rules for the files below one folder.
pub struct Ignores {
    top: PathBuf,
    patterns: Option<IncrementalIgnore>,
}

impl Ignores {
    pub fn below(top: &Path) -> Ignores {
        let mut builder = WalkBuilder::new(top);
        // In a repository, what lies above its top has no say.
        builder.hidden(false).ignore(false).git_global(false).require_git(git::repository_of(top).is_some());
        Ignores { top: top.to_owned(), patterns: builder.build_matchers().pop() }
    }

    /// Tells whether a Java file, or every one in a folder, is ignored. Git is asked only if a pattern matches.
    /// Where it can't say what it tracks, this fails with the reason.
    pub fn hides(&mut self, workspace: &Workspace, path: &Path, is_folder: bool) -> Result<bool, String> {
        let (Some(patterns), Ok(below)) = (&mut self.patterns, path.strip_prefix(&self.top)) else { return Ok(false) };
        if !patterns.matched(below, is_folder).is_ignore() {
            return Ok(false);
        }
        let Some(repository) = path.parent().and_then(git::repository_of) else { return Ok(true) };
        let tracked = workspace.tracked_files.get(repository, || Arc::new(git::tracked_java_files(repository)));
        let tracked = tracked.as_deref().map_err(String::clone)?;
        let next = tracked.get(tracked.partition_point(|file| file.as_path() < path));
        Ok(!next.is_some_and(|file| file.starts_with(path)))
    }
}
