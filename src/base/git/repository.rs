//! Asks about the history of a repository, and about its state.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::command::{git, listing, output};
use super::working_tree::{commit_of, repository_of};
use crate::base::diagnostic::Diagnostic;

/// Each of these lies in Git's folder while that command waits for the user.
const UNFINISHED: [(&str, &str); 5] = [
    ("MERGE_HEAD", "merge"),
    ("rebase-merge", "rebase"),
    ("rebase-apply", "rebase"),
    ("CHERRY_PICK_HEAD", "cherry-pick"),
    ("REVERT_HEAD", "revert"),
];

/// Commits and blobs go by their hashes, and files by their paths from the top with `/` between folders.
pub struct Repository {
    pub top: PathBuf,
}

pub(super) fn failure(reason: String) -> Diagnostic {
    Diagnostic::new(format!("git has failed: {reason}"), "make `git status` work here, with Git 2.30 or later")
}

impl Repository {
    /// The path is absolute.
    pub fn around(path: &Path) -> Result<Repository, Diagnostic> {
        let top = repository_of(path).ok_or_else(|| {
            Diagnostic::new(format!("{} lies in no Git repository", path.display()), "run this in a clone")
        })?;
        Ok(Repository { top: top.to_owned() })
    }

    pub(super) fn git(&self, arguments: &[&str]) -> Command {
        let mut command = git(&self.top);
        command.arg("--literal-pathspecs").args(arguments);
        command
    }

    pub(super) fn lines(&self, command: &mut Command) -> Result<Vec<String>, Diagnostic> {
        Ok(String::from_utf8_lossy(&output(command).map_err(failure)?).lines().map(str::to_owned).collect())
    }

    pub(super) fn ask(&self, arguments: &[&str]) -> Result<String, Diagnostic> {
        Ok(self.lines(&mut self.git(arguments))?.concat())
    }

    /// Tells whether the command has succeeded. Hooks and signing may need the terminal.
    pub(super) fn run_for_user(&self, command: &mut Command) -> Result<bool, Diagnostic> {
        Ok(command.status().map_err(|error| failure(error.to_string()))?.success())
    }

    /// Gives the place of a file in Git's own folder, which for a worktree lies elsewhere.
    pub(super) fn own_file(&self, name: &str) -> Result<PathBuf, Diagnostic> {
        Ok(self.top.join(self.ask(&["rev-parse", "--git-path", name])?))
    }

    pub fn commit(&self, revision: &str) -> Result<String, Diagnostic> {
        commit_of(&self.top, revision)
    }

    /// Gives the commits at which the revision parted from HEAD, or from the merge that is under way.
    pub fn merge_bases(&self, revision: &str) -> Result<Vec<String>, Diagnostic> {
        let mut command = self.git(&["merge-base", "--all", &self.commit(revision)?, &self.commit("HEAD")?]);
        let bases = self.lines(command.args(self.commit("MERGE_HEAD").ok())).unwrap_or_default();
        if !bases.is_empty() {
            return Ok(bases);
        }
        if self.ask(&["rev-parse", "--is-shallow-repository"])? == "true" {
            return Err(Diagnostic::new(
                format!("this clone is shallow, and lacks the commit at which HEAD parted from `{revision}`"),
                "run `git fetch --unshallow`, or on GitHub give actions/checkout `fetch-depth: 0`",
            ));
        }
        Err(Diagnostic::new(format!("HEAD and `{revision}` have no commit in common"), "name another revision"))
    }

    /// Gives the commits of `tip` that the bases lack, the oldest first. Each is followed by its parents.
    pub fn commits_between(&self, bases: &[String], tip: &str) -> Result<Vec<Vec<String>>, Diagnostic> {
        let mut list = self.git(&["rev-list", "--reverse", "--topo-order", "--parents", tip, "--not"]);
        let lines = self.lines(list.args(bases).arg("--"))?;
        Ok(lines.iter().map(|line| line.split(' ').map(str::to_owned).collect()).collect())
    }

    /// Two histories that have nothing in common have none.
    pub fn merge_bases_between(&self, one: &str, other: &str) -> Vec<String> {
        self.lines(&mut self.git(&["merge-base", "--all", one, other])).unwrap_or_default()
    }

    /// Gives the commits that `git rebase` would pick.
    pub fn commits_to_rebase(&self, onto: &str) -> Result<Vec<String>, Diagnostic> {
        let options = ["rev-list", "--reverse", "--topo-order", "--no-merges", "--right-only", "--cherry-pick"];
        self.lines(self.git(&options).arg(format!("{onto}...HEAD")).arg("--"))
    }

    /// Gives the newest commit that all of these have.
    pub fn common_ancestor(&self, commits: &[&String]) -> Result<String, Diagnostic> {
        Ok(self.lines(self.git(&["merge-base", "--octopus"]).args(commits))?.concat())
    }

    /// Gives the absolute paths that differ from HEAD, or that Git neither tracks nor ignores.
    pub fn uncommitted(&self) -> Result<Vec<PathBuf>, Diagnostic> {
        let status = ["--no-optional-locks", "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"];
        let entries = listing(&mut self.git(&status)).map_err(failure)?;
        Ok(entries.iter().filter_map(|entry| Some(self.top.join(entry.get(3..)?))).collect())
    }

    /// Gives the paths that Git doesn't track, ignored or not. A folder stands for all that is in it.
    pub fn untracked_entries(&self) -> Result<Vec<String>, Diagnostic> {
        listing(&mut self.git(&["ls-files", "-z", "--others", "--directory"])).map_err(failure)
    }

    pub fn require_nothing_under_way(&self) -> Result<(), Diagnostic> {
        for (file, command) in UNFINISHED {
            if self.own_file(file)?.exists() {
                let remedy = format!("finish it with `git {command} --continue`, or drop it with `--abort`");
                return Err(Diagnostic::new(format!("a {command} is under way"), remedy));
            }
        }
        Ok(())
    }

    pub fn require_clean(&self) -> Result<(), Diagnostic> {
        self.require_nothing_under_way()?;
        let status = ["status", "--porcelain", "-z", "--untracked-files=no", "--ignore-submodules=dirty"];
        match listing(&mut self.git(&status)).map_err(failure)?.first().and_then(|entry| entry.get(3..)) {
            Some(path) => Err(Diagnostic::new(
                format!("the working tree has uncommitted changes, as in {path}"),
                "commit them and run again; merge.autoStash and rebase.autoStash are not obeyed, since a stash is not expanded",
            )),
            None => Ok(()),
        }
    }

    pub fn conflicts(&self) -> Result<Vec<String>, Diagnostic> {
        let entries = listing(&mut self.git(&["ls-files", "-z", "--unmerged"])).map_err(failure)?;
        let mut paths = Vec::from_iter(entries.iter().filter_map(|entry| Some(entry.split_once('\t')?.1.to_owned())));
        paths.dedup();
        Ok(paths)
    }
}
