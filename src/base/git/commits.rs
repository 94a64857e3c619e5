//! Makes new commits beside the working tree, and moves the branch to them once the files are there.

use std::collections::BTreeMap;

use super::command::{output, with_input};
use super::objects::Entry;
use super::repository::{Repository, failure};
use crate::base::diagnostic::Diagnostic;
use crate::base::process;

impl Repository {
    pub fn require_identity(&self) -> Result<(), Diagnostic> {
        let is_known = ["GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT"].iter().all(|role| self.ask(&["var", role]).is_ok());
        if is_known {
            return Ok(());
        }
        Err(Diagnostic::new("Git doesn't know who makes the commits", "set user.name and user.email with `git config`"))
    }

    /// Each file comes with its bytes as the working tree will have them, or with `None` if it is deleted.
    pub fn commit_on(
        &self,
        parent: &str,
        files: &[(String, Option<&[u8]>)],
        message: &str,
    ) -> Result<String, Diagnostic> {
        let (old, mut changes) = (self.entries(parent)?, BTreeMap::new());
        for (path, bytes) in files {
            let entry = |bytes: &[u8]| {
                let new = Entry::of_file(self.write_blob(path, bytes)?);
                let mode = old.get(path).filter(|old| old.is_file()).map_or(new.mode, |old| old.mode.clone());
                Ok(Entry { mode, blob: new.blob })
            };
            changes.insert(path.clone(), bytes.map(entry).transpose()?);
        }
        let mut commit = self.git(&["commit-tree", &self.write_tree(parent, &changes)?, "-p", parent]);
        if self.is_on("commit.gpgSign")? {
            commit.arg("--gpg-sign");
        }
        Ok(self.lines(with_input(&mut commit, message.as_bytes()).map_err(failure)?)?.concat())
    }

    /// The working tree has the files of `new` already.
    pub fn advance(&self, old: &str, new: &str, reason: &str) -> Result<(), Diagnostic> {
        let run =
            |arguments: &[&str]| output(process::in_own_group(&mut self.git(arguments))).map(drop).map_err(failure);
        process::uninterrupted(|| {
            run(&["update-ref", "-m", reason, "HEAD", new, old])?;
            run(&["reset", "--quiet"])
        })
    }
}
