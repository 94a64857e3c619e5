//! Asks about the history of a repository, and about its state.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::command::{git, listing, output, with_input};
use super::working_tree::{commit_of, repository_of};
use crate::base::diagnostic::Diagnostic;
use crate::base::process::ScratchFolder;

const RAW_DIFF: [&str; 6] = ["diff", "--raw", "-z", "--no-abbrev", "--find-renames", "-l10000"];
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

/// A file that was added, changed, renamed or deleted.
pub struct Difference {
    /// This is its path and its blob on the older side.
    pub old: Option<(String, String)>,
    pub new_path: Option<String>,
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

    pub fn parents(&self, commit: &str) -> Result<Vec<String>, Diagnostic> {
        self.lines(&mut self.git(&["rev-parse", &format!("{commit}^@")]))
    }

    /// Gives the commits that `git rebase` would pick, the oldest first.
    pub fn commits_to_rebase(&self, onto: &str) -> Result<Vec<String>, Diagnostic> {
        let options = ["rev-list", "--reverse", "--topo-order", "--no-merges", "--right-only", "--cherry-pick"];
        self.lines(self.git(&options).arg(format!("{onto}...HEAD")).arg("--"))
    }

    /// Gives the blobs that a file has had after `base` and up to `tip`, the newest first.
    pub fn versions(&self, base: &str, tip: &str, path: &str) -> Result<Vec<String>, Diagnostic> {
        let options = ["log", "--raw", "--no-abbrev", "--no-renames", "--format=", "--topo-order", "--diff-filter=M"];
        let changes = self.lines(self.git(&options).args([&format!("{base}..{tip}"), "--", path]))?;
        Ok(changes
            .iter()
            .filter(|it| it.starts_with(':'))
            .filter_map(|it| Some(it.split(' ').nth(3)?.to_owned()))
            .collect())
    }

    pub fn differences(&self, old: &str, new: &str) -> Result<Vec<Difference>, Diagnostic> {
        differences(self.git(&RAW_DIFF).args([old, new, "--"]))
    }

    /// Compares the working tree with a commit. The untracked files that `counts` takes are part of it.
    pub fn changes_since(&self, commit: &str, counts: impl Fn(&Path) -> bool) -> Result<Vec<Difference>, Diagnostic> {
        let mut untracked =
            listing(&mut self.git(&["ls-files", "-z", "--others", "--exclude-standard"])).map_err(failure)?;
        untracked.retain(|path| counts(Path::new(path)));
        let mut found = differences(self.git(&RAW_DIFF).args([commit, "--"]))?;
        if untracked.is_empty() || found.iter().all(|difference| difference.new_path.is_some()) {
            found.extend(untracked.into_iter().map(|path| Difference { old: None, new_path: Some(path) }));
            return Ok(found);
        }
        // Git sees a rename only to a file of the index, so a copy of the index gets them.
        let scratch = ScratchFolder::new()?;
        let index = scratch.path().join("index");
        fs::copy(self.own_file("index")?, &index).map_err(Diagnostic::no_scratch_space)?;
        let mut add = self.git(&["add", "--intent-to-add", "--pathspec-from-file=-", "--pathspec-file-nul"]);
        with_input(add.env("GIT_INDEX_FILE", &index), untracked.join("\0").as_bytes())
            .and_then(output)
            .map_err(failure)?;
        differences(self.git(&RAW_DIFF).env("GIT_INDEX_FILE", &index).args([commit, "--"]))
    }

    /// Gives the absolute paths that differ from HEAD, or that Git neither tracks nor ignores.
    pub fn uncommitted(&self) -> Result<Vec<PathBuf>, Diagnostic> {
        let status = ["--no-optional-locks", "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"];
        let entries = listing(&mut self.git(&status)).map_err(failure)?;
        Ok(entries.iter().filter_map(|entry| Some(self.top.join(entry.get(3..)?))).collect())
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
                "commit or stash them, and run again",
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

/// Each entry reads `:MODE MODE BLOB BLOB STATUS`, and is followed by its path, or by two for a rename.
fn differences(diff: &mut Command) -> Result<Vec<Difference>, Diagnostic> {
    let (mut parts, mut found) = (listing(diff).map_err(failure)?.into_iter(), Vec::new());
    while let (Some(entry), Some(path)) = (parts.next(), parts.next()) {
        let [_, _, blob, _, status] = entry.split(' ').collect::<Vec<_>>()[..] else { continue };
        let is_new = blob.bytes().all(|digit| digit == b'0');
        let old = (!is_new).then(|| (path.clone(), blob.to_owned()));
        let new_path = match status.as_bytes().first() {
            Some(b'D') => None,
            Some(b'R') => parts.next(),
            _ => Some(path),
        };
        found.push(Difference { old, new_path });
    }
    Ok(found)
}
