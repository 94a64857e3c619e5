//! Makes new commits beside the working tree, and moves the branch to them once the files are there.

use std::collections::BTreeMap;

use super::command::{output, with_input};
use super::objects::Entry;
use super::repository::{Repository, failure};
use crate::base::diagnostic::Diagnostic;
use crate::base::process;

const PLAIN_FILE: &str = "100644";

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
        let (old, mut changes) = (self.tree(parent)?, BTreeMap::new());
        for (path, bytes) in files {
            let entry = |bytes: &[u8]| {
                // The path decides on line ends and filters.
                let mut hash = self.git(&["hash-object", "-w", "--stdin", "--path", path]);
                let blob = self.lines(with_input(&mut hash, bytes).map_err(failure)?)?.concat();
                Ok(Entry { mode: old.get(path).map_or(PLAIN_FILE.to_owned(), |old| old.mode.clone()), blob })
            };
            changes.insert(path.clone(), bytes.map(entry).transpose()?);
        }
        let mut commit = self.git(&["commit-tree", &self.write_tree(parent, &changes)?, "-p", parent]);
        if self.ask(&["config", "--type=bool", "--default=false", "commit.gpgSign"])? == "true" {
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
