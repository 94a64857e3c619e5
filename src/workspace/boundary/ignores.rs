//! What the `.gitignore` files match. Git has the last word, since it ignores no file that it tracks.

use std::path::{Path, PathBuf};

use ignore::{IncrementalIgnore, WalkBuilder};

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

    pub fn matches(&mut self, path: &Path, is_folder: bool) -> bool {
        let (Some(patterns), Ok(below)) = (&mut self.patterns, path.strip_prefix(&self.top)) else { return false };
        patterns.matched(below, is_folder).is_ignore()
    }
}
