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

/// One commit has added, changed or deleted one path.
#[derive(Clone)]
pub struct FileEdit {
    pub commit: String,
    pub path: String,
    pub old: Option<Entry>,
    pub new: Option<Entry>,
}

impl Repository {
    /// Gives those of these commits, in their order. A merge has none.
    pub fn edits<'a>(&self, commits: impl Iterator<Item = &'a String>) -> Result<Vec<FileEdit>, Diagnostic> {
        let commits = String::from_iter(commits.flat_map(|commit| [commit, "\n"]));
        let mut diff = self.git(&["diff-tree", "--stdin", "-r", "-z", "--no-abbrev"]);
        let mut parts = with_input(&mut diff, commits.as_bytes()).and_then(listing).map_err(failure)?.into_iter();
        let (mut commit, mut edits) = (String::new(), Vec::new());
        while let Some(part) = parts.next() {
            match entries(&part) {
                Some((old, new, _)) => {
                    edits.push(FileEdit { commit: commit.clone(), path: parts.next().unwrap_or_default(), old, new });
                }
                None => commit = part,
            }
        }
        Ok(edits)
    }

    /// Gives the files of a commit that have a line which matches.
    pub fn files_matching(&self, commit: &str, pattern: &str) -> Vec<String> {
        // No match is a failure too.
        let found =
            listing(&mut self.git(&["grep", "--no-recurse-submodules", "--no-color", "-lzE", pattern, commit, "--"]));
        found.unwrap_or_default().iter().filter_map(|name| Some(name.split_once(':')?.1.to_owned())).collect()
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

/// Each entry is followed by its path, or by two for a rename.
fn differences(diff: &mut Command) -> Result<Vec<Difference>, Diagnostic> {
    let (mut parts, mut found) = (listing(diff).map_err(failure)?.into_iter(), Vec::new());
    while let (Some(details), Some(path)) = (parts.next(), parts.next()) {
        let Some((old, new, status)) = entries(&details) else { continue };
        let new_path = if status.starts_with('R') { parts.next() } else { Some(path.clone()) };
        found.push(Difference { old: Some(path).zip(old), new: new_path.zip(new) });
    }
    Ok(found)
}

/// Reads `:MODE MODE BLOB BLOB STATUS`.
fn entries(details: &str) -> Option<(Option<Entry>, Option<Entry>, &str)> {
    let details = Vec::from_iter(details.strip_prefix(':')?.split(' '));
    let [old_mode, new_mode, old_blob, new_blob, status] = details[..] else { return None };
    let entry = |mode: &str, blob: &str| Entry { mode: mode.to_owned(), blob: blob.to_owned() };
    let is_new = old_blob.bytes().all(|digit| digit == b'0');
    Some(((!is_new).then(|| entry(old_mode, old_blob)), (status != "D").then(|| entry(new_mode, new_blob)), status))
}
