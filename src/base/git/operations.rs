//! Merges and rebases in the user's working tree. Git's own `--continue` and `--abort` take over where these stop.
//!
//! Each tells whether it has come to its end.

use std::fs;
use std::process::{Command, Stdio};

use super::command::{git, output};
use super::repository::{Repository, failure};
use crate::base::diagnostic::Diagnostic;
use crate::base::process::{self, ScratchFolder};

/// Git hands its editor to a shell, so the path of the list stays out of the command.
const COPY_LIST: &str = r#"cp "$UNLOMBOK_PICKS""#;

/// These commits stand in for the real ones while the files are merged.
pub struct Merge {
    pub bases: Vec<String>,
    pub ours: String,
    pub theirs: String,
}

impl Repository {
    /// Hooks and signing may need the terminal.
    fn run_for_user(&self, command: &mut Command) -> Result<bool, Diagnostic> {
        Ok(command.status().map_err(|error| failure(error.to_string()))?.success())
    }

    pub fn merge_as_usual(&self, revision: &str) -> Result<bool, Diagnostic> {
        self.run_for_user(git(&self.top).args(["merge", "--no-edit", "--end-of-options", revision]))
    }

    pub fn rebase_as_usual(&self, onto: &str) -> Result<bool, Diagnostic> {
        self.run_for_user(git(&self.top).args(["rebase", onto]))
    }

    /// The new commit has HEAD and the revision as its parents.
    pub fn merge(&self, revision: &str, stand_ins: &Merge) -> Result<bool, Diagnostic> {
        let files = [
            (self.own_file("ORIG_HEAD")?, self.commit("HEAD")?),
            (self.own_file("MERGE_MSG")?, self.merge_message(revision)?),
            (self.own_file("MERGE_HEAD")?, self.commit(revision)?),
        ];
        let is_clean = process::uninterrupted(|| {
            let is_clean = self.merge_files(revision, stand_ins)?;
            for (path, line) in files {
                fs::write(path, line + "\n").map_err(|error| failure(error.to_string()))?;
            }
            Ok(is_clean)
        })?;
        Ok(is_clean && self.run_for_user(git(&self.top).args(["commit", "--no-edit", "--quiet"]))?)
    }

    fn merge_files(&self, revision: &str, Merge { bases, ours, theirs }: &Merge) -> Result<bool, Diagnostic> {
        let shielded = |arguments: &[&str]| {
            let mut command = git(&self.top);
            process::in_own_group(command.args(arguments).stdin(Stdio::null()));
            command
        };
        output(&mut shielded(&["read-tree", "-m", "-u", "HEAD", ours])).map_err(in_the_way)?;
        let mut merge = shielded(&["merge-recursive"]);
        merge.args(bases).args(["--", ours, theirs]);
        match output(merge.env(format!("GITHEAD_{ours}"), "HEAD").env(format!("GITHEAD_{theirs}"), revision)) {
            Ok(_) => Ok(true),
            Err(_) if output(&mut shielded(&["ls-files", "--unmerged"])).is_ok_and(|it| !it.is_empty()) => Ok(false),
            Err(reason) => {
                output(&mut shielded(&["read-tree", "--reset", "-u", "HEAD"])).map_err(failure)?;
                Err(in_the_way(reason))
            }
        }
    }

    fn merge_message(&self, revision: &str) -> Result<String, Diagnostic> {
        let name = self.ask(&["rev-parse", "--symbolic-full-name", "--verify", "--end-of-options", revision])?;
        let kinds = [("refs/heads/", "branch"), ("refs/remotes/", "remote-tracking branch"), ("refs/tags/", "tag")];
        let kind = kinds.iter().find(|(prefix, _)| name.starts_with(prefix)).map_or("commit", |(_, kind)| kind);
        Ok(match self.ask(&["branch", "--show-current"])?.as_str() {
            "main" | "master" => format!("Merge {kind} '{revision}'"),
            "" => format!("Merge {kind} '{revision}' into HEAD"),
            branch => format!("Merge {kind} '{revision}' into {branch}"),
        })
    }

    /// Picks these commits in the place of the branch's own. Until the end, the branch stays where it is.
    pub fn rebase(&self, onto: &str, picks: &[String]) -> Result<bool, Diagnostic> {
        let (scratch, mut list) = (ScratchFolder::new()?, String::new());
        for pick in picks {
            let subject = self.ask(&["log", "-1", "--no-show-signature", "--format=%s", pick, "--"])?;
            list += &format!("pick {pick} {subject}\n");
        }
        if list.is_empty() {
            list += "noop\n";
        }
        let path = scratch.path().join("picks");
        fs::write(&path, list).map_err(Diagnostic::no_scratch_space)?;
        let mut rebase = git(&self.top);
        rebase.args(["-c", "rebase.missingCommitsCheck=ignore", "rebase", "--interactive", "--empty=drop", onto]);
        self.run_for_user(rebase.env("GIT_SEQUENCE_EDITOR", COPY_LIST).env("UNLOMBOK_PICKS", path))
    }
}

fn in_the_way(reason: String) -> Diagnostic {
    Diagnostic::new(format!("git can't merge: {reason}"), "see what `git status` lists, and move it out of the way")
}
