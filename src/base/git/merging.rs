//! Has `git merge` commit a tree that was merged elsewhere.
//!
//! The tree comes in through a merge strategy of our own. All else is Git's: its settings, its hooks, the message, the
//! signature and the refs.

use std::path::Path;
use std::{env, fs, io};

use super::command::git;
use super::repository::{Repository, failure};
use super::side_tree::MergedTree;
use super::stopped_merge::MERGE_FOLDER;
use crate::base::diagnostic::Diagnostic;

const STRATEGY: &str = include_str!("merge_strategy.sh");

impl Repository {
    /// Tells whether Git has come to its end.
    pub fn merge_as_usual(&self, revision: &str) -> Result<bool, Diagnostic> {
        self.run_for_user(git(&self.top).args(["merge", "--no-edit", "--end-of-options", revision]))
    }

    /// Does the same with this result. `commits` are the HEAD and the revision that it was made for.
    pub fn merge(&self, revision: &str, commits: [&str; 2], merged: &MergedTree) -> Result<bool, Diagnostic> {
        let folder = self.own_file(MERGE_FOLDER)?;
        let search_path = env::var_os("PATH").unwrap_or_default();
        let search_path = env::join_paths([folder.clone()].into_iter().chain(env::split_paths(&search_path)))
            .map_err(|error| failure(format!("{} can't be on the PATH: {error}", folder.display())))?;
        let lock = self.lock_merge_folder()?;
        write_strategy(&folder, commits, merged).map_err(Diagnostic::no_scratch_space)?;
        let mut merge = git(&self.top);
        merge.args(["merge", "--no-edit", "--strategy=unlombok", "--end-of-options", revision]);
        // Git holds the lock too, since it may outlive this process.
        merge.stdin(lock.try_clone().map_err(Diagnostic::no_scratch_space)?);
        let has_ended = self.run_for_user(merge.env("PATH", search_path))?;
        self.leave_merge_folder()?;
        Ok(has_ended)
    }
}

fn write_strategy(folder: &Path, [ours, theirs]: [&str; 2], merged: &MergedTree) -> io::Result<()> {
    fs::write(folder.join("plan"), format!("{ours} {theirs} {}\n", merged.tree))?;
    fs::write(folder.join("conflicts"), &merged.stages)?;
    let strategy = folder.join("git-merge-unlombok");
    fs::write(&strategy, STRATEGY)?;
    #[cfg(unix)]
    fs::set_permissions(&strategy, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    Ok(())
}
