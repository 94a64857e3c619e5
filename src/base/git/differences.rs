//! Asks in which files two commits differ, or a commit and the working tree.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::command::{listing, output, with_input};
use super::objects::Entry;
use super::repository::{Repository, failure};
use crate::base::diagnostic::Diagnostic;
use crate::base::process::ScratchFolder;

const RAW_DIFF: [&str; 7] =
    ["diff", "--raw", "-z", "--no-abbrev", "--find-renames", "-l10000", "--ignore-submodules=none"];

/// A file, link or submodule that was added, changed, renamed or deleted. Each side has its path.
pub struct Difference {
    pub old: Option<(String, Entry)>,
    /// A file of the working tree has no blob.
    pub new: Option<(String, Entry)>,
}

/// One commit has changed the content of one file.
pub struct FileEdit {
    pub commit: String,
    pub path: String,
    pub old_blob: String,
    pub new_blob: String,
}

impl Repository {
    /// Gives those after `base` and up to `tip`, the oldest first. A merge has none.
    pub fn edits(&self, base: &str, tip: &str) -> Result<Vec<FileEdit>, Diagnostic> {
        let commits = ["rev-list", "--reverse", "--topo-order", "--no-merges", &format!("{base}..{tip}"), "--"];
        let commits = output(&mut self.git(&commits)).map_err(failure)?;
        let mut diff = self.git(&["diff-tree", "--stdin", "-r", "-z", "--no-abbrev", "--diff-filter=M"]);
        let mut parts = with_input(&mut diff, &commits).and_then(listing).map_err(failure)?.into_iter();
        let (mut commit, mut edits) = (String::new(), Vec::new());
        while let Some(part) = parts.next() {
            if let [_, _, old, new, _] = part.split(' ').collect::<Vec<_>>()[..] {
                let (path, old_blob, new_blob) = (parts.next().unwrap_or_default(), old.to_owned(), new.to_owned());
                edits.push(FileEdit { commit: commit.clone(), path, old_blob, new_blob });
            } else {
                commit = part;
            }
        }
        Ok(edits)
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
        if untracked.is_empty() || found.iter().all(|difference| difference.new.is_some()) {
            let added = |path: String| Difference { old: None, new: Some((path, Entry::of_file(String::new()))) };
            found.extend(untracked.into_iter().map(added));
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
}

/// Each entry reads `:MODE MODE BLOB BLOB STATUS`, and is followed by its path, or by two for a rename.
fn differences(diff: &mut Command) -> Result<Vec<Difference>, Diagnostic> {
    let (mut parts, mut found) = (listing(diff).map_err(failure)?.into_iter(), Vec::new());
    while let (Some(details), Some(path)) = (parts.next(), parts.next()) {
        let details = Vec::from_iter(details.trim_start_matches(':').split(' '));
        let [old_mode, new_mode, old_blob, new_blob, status] = details[..] else { continue };
        let entry = |mode: &str, blob: &str| Entry { mode: mode.to_owned(), blob: blob.to_owned() };
        let is_new = old_blob.bytes().all(|digit| digit == b'0');
        let old = (!is_new).then(|| (path.clone(), entry(old_mode, old_blob)));
        let new_path = match status.as_bytes().first() {
            Some(b'D') => None,
            Some(b'R') => parts.next(),
            _ => Some(path),
        };
        found.push(Difference { old, new: new_path.map(|path| (path, entry(new_mode, new_blob))) });
    }
    Ok(found)
}
