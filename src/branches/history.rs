//! Finds the commits in which a side was migrated, and what that side was before each stage of the migration.
//!
//! The branch is merged with that state first, while both have Lombok. Two new fields would otherwise conflict in the
//! generated members, and the branch would lack what the stage started from, such as another `lombok.config`.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use super::checkout::Checkout;
use super::recognition::Recognizer;
use crate::base::diagnostic::Diagnostic;
use crate::base::git::{FileEdit, Repository};
use crate::workspace::{is_document, is_java};

/// So many files are held in memory at once.
const FILES_AT_ONCE: usize = 32;
/// No more lines of development than these are merged into the state before a stage.
const MAX_HEADS: usize = 20;

/// All lists have the oldest first.
pub struct History {
    /// Each is followed by its parents.
    commits: Vec<Vec<String>>,
    /// These are the edits of the commits that expand nothing.
    other_edits: Vec<FileEdit>,
    /// Each has commits that expand Lombok, with no other work between them.
    stages: Vec<Vec<String>>,
}

/// The side as it was before a stage.
pub struct Cut {
    pub commit: String,
    /// Other work than the migration has changed these paths since.
    pub edited_later: BTreeSet<String>,
}

impl History {
    pub fn of(checkout: &Checkout, bases: &[String], tip: &str) -> Result<History, Diagnostic> {
        let (repository, recognizer) = (checkout.setup.repository, Recognizer::new(checkout)?);
        let commits = repository.commits_between(bases, tip)?;
        let edits = repository.edits(commits.iter().map(|commit| &commit[0]))?;
        let (mut history, mut stage) = (History { commits, other_edits: Vec::new(), stages: Vec::new() }, Vec::new());
        for edits in edits.chunk_by(|left, right| left.commit == right.commit) {
            if expand_any(repository, &recognizer, edits)? {
                stage.push(edits[0].commit.clone());
                continue;
            }
            history.other_edits.extend_from_slice(edits);
            if !stage.is_empty() && !edits.iter().all(|edit| is_document(Path::new(&edit.path))) {
                history.stages.push(std::mem::take(&mut stage));
            }
        }
        history.stages.extend((!stage.is_empty()).then_some(stage));
        Ok(history)
    }

    pub fn has_stages(&self) -> bool {
        !self.stages.is_empty()
    }

    /// Gives one for each stage.
    pub fn cuts(&self, checkout: &mut Checkout) -> Result<Vec<Cut>, Diagnostic> {
        let mut cuts = Vec::new();
        for first in 0..self.stages.len() {
            let mut later = HashSet::from_iter(self.stages[first..].iter().flatten());
            for commit in &self.commits {
                later.extend(commit[1..].iter().any(|parent| later.contains(parent)).then_some(&commit[0]));
            }
            let edits = self.other_edits.iter().filter(|edit| later.contains(&edit.commit));
            let edited_later = edits.map(|edit| edit.path.clone()).collect();
            cuts.push(Cut { commit: self.merge_all_but(checkout, &later)?, edited_later });
        }
        Ok(cuts)
    }

    /// Gives the merge of all commits that are not among the `later` ones. A line with a conflict is left out.
    fn merge_all_but(&self, checkout: &mut Checkout, later: &HashSet<&String>) -> Result<String, Diagnostic> {
        let repository = checkout.setup.repository;
        let parents = self.commits.iter().filter(|commit| later.contains(&commit[0])).flat_map(|commit| &commit[1..]);
        let mut heads = parents.filter(|parent| !later.contains(parent)).take(MAX_HEADS).cloned();
        let mut all = heads.next().map_or_else(|| repository.commit("HEAD"), Ok)?;
        for head in heads {
            let bases = repository.merge_bases_between(&all, &head);
            if bases.contains(&all) {
                all = head;
            } else if !bases.is_empty() && !bases.contains(&head) {
                let merged = checkout.merge(&bases, [&all, &head], &head)?;
                if merged.conflicted.is_empty() {
                    all = repository.copy_commit(&all, &merged.tree, &[all.clone(), head])?;
                }
            }
        }
        Ok(all)
    }
}

/// The edits are those of one commit.
fn expand_any(repository: &Repository, recognizer: &Recognizer, edits: &[FileEdit]) -> Result<bool, Diagnostic> {
    let sources = edits.iter().filter(|edit| is_java(Path::new(&edit.path)));
    let sources = sources.filter_map(|edit| Some((&edit.path, [edit.old.as_ref()?, edit.new.as_ref()?])));
    let sources = Vec::from_iter(sources.filter(|(_, entries)| entries.iter().all(|entry| entry.is_file())));
    for some in sources.chunks(FILES_AT_ONCE) {
        let blobs = Vec::from_iter(some.iter().flat_map(|(_, entries)| entries.map(|entry| entry.blob.as_str())));
        let contents = repository.contents(&blobs)?;
        let mut pairs = some.iter().zip(contents.chunks_exact(2));
        if pairs.any(|((path, _), pair)| !recognizer.expanded_members(path, &pair[0], &pair[1]).is_empty()) {
            return Ok(true);
        }
    }
    Ok(false)
}
