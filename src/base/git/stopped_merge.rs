//! Takes back a merge that was stopped after it had written files, and before Git had noted that it is under way.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::path::Path;

use super::command::{listing, output, with_input};
use super::objects::{Entry, Tree};
use super::repository::{Repository, failure};
use crate::base::diagnostic::Diagnostic;

/// This lies in Git's folder while a merge runs. It has the strategy, and the files that `merge_strategy.sh` names.
pub(super) const MERGE_FOLDER: &str = "unlombok-merge";

impl Repository {
    /// Tells whether there was such a merge.
    pub fn undo_stopped_merge(&self) -> Result<bool, Diagnostic> {
        if !self.own_file(MERGE_FOLDER)?.exists() {
            return Ok(false);
        }
        let _lock = self.lock_merge_folder()?;
        self.leave_merge_folder()
    }

    pub(super) fn lock_merge_folder(&self) -> Result<File, Diagnostic> {
        let folder = self.own_file(MERGE_FOLDER)?;
        fs::create_dir_all(&folder).map_err(Diagnostic::no_scratch_space)?;
        let lock = File::options().read(true).append(true).create(true).open(folder.join("lock"));
        let lock = lock.map_err(Diagnostic::no_scratch_space)?;
        // Some network file systems have no locks, which matters only if two runs meet.
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Err(Diagnostic::new("another merge is still running", "wait for it")),
            _ => Ok(lock),
        }
    }

    /// Removes the folder, once the merge is committed, is under way, or has been taken back. Tells whether it was the last.
    pub(super) fn leave_merge_folder(&self) -> Result<bool, Diagnostic> {
        let folder = self.own_file(MERGE_FOLDER)?;
        if fs::remove_file(folder.join("holds-index")).is_ok() {
            let _ = fs::remove_file(self.own_file("index")?.with_extension("lock"));
        }
        let started = fs::read_to_string(folder.join("started")).unwrap_or_default();
        let mut is_stopped = false;
        if let [head, _, result] = started.split_whitespace().collect::<Vec<_>>()[..] {
            is_stopped = self.commit("HEAD")? == head && !self.own_file("MERGE_HEAD")?.exists();
            if is_stopped {
                self.restore(&self.entries(head)?, &self.entries(result)?)?;
            }
        }
        fs::remove_dir_all(folder).map_err(Diagnostic::no_scratch_space)?;
        Ok(is_stopped)
    }

    /// Other files stay as they are, and nothing is restored if one of these has been edited since.
    fn restore(&self, head: &Tree, result: &Tree) -> Result<(), Diagnostic> {
        let paths = head.keys().chain(result.keys()).filter(|path| head.get(*path) != result.get(*path));
        let paths = BTreeSet::from_iter(paths.map(String::as_str));
        let changed = self.changed_files()?;
        for &path in paths.iter().filter(|path| changed.contains(**path) || !head.contains_key(**path)) {
            self.require_unedited(path, [result.get(path), head.get(path)])?;
        }
        let feed = |arguments: &[&str], paths: Vec<&str>| {
            if paths.is_empty() {
                return Ok(Vec::new());
            }
            with_input(&mut self.git(arguments), paths.join("\0").as_bytes()).and_then(output).map_err(failure)
        };
        feed(&["reset", "--quiet", "--pathspec-from-file=-", "--pathspec-file-nul"], Vec::from_iter(paths.clone()))?;
        for path in paths.iter().filter(|path| !head.contains_key(**path)) {
            remove_with_empty_folders(&self.top.join(path), &self.top);
        }
        let changed = self.changed_files()?;
        let stale = paths.into_iter().filter(|path| changed.contains(*path)).collect();
        feed(&["checkout-index", "--force", "-u", "-z", "--stdin"], stale).map(drop)
    }

    fn changed_files(&self) -> Result<BTreeSet<String>, Diagnostic> {
        let diff = ["diff", "-z", "--name-only", "--no-renames", "--ignore-submodules", "HEAD", "--"];
        Ok(listing(&mut self.git(&diff)).map_err(failure)?.into_iter().collect())
    }

    /// A file that was being written has the start of its content.
    fn require_unedited(&self, path: &str, versions: [Option<&Entry>; 2]) -> Result<(), Diagnostic> {
        let file = self.top.join(path);
        if file.is_symlink() || !file.is_file() {
            return Ok(());
        }
        let bytes = fs::read(&file).map_err(|error| Diagnostic::cannot_read(&file, error))?;
        for entry in versions.into_iter().flatten().filter(|entry| entry.is_file()) {
            if self.content_on_disk(path, &entry.blob)?.starts_with(&bytes) {
                return Ok(());
            }
        }
        Err(Diagnostic::new(
            format!("a merge was stopped halfway, and {path} has been edited since"),
            "move that file out of the repository and run again, which takes the merge back",
        ))
    }
}

/// What can't be removed shows in `git status`.
fn remove_with_empty_folders(file: &Path, top: &Path) {
    if fs::remove_file(file).is_ok() {
        file.ancestors().skip(1).take_while(|folder| *folder != top).all(|folder| fs::remove_dir(folder).is_ok());
    }
}
