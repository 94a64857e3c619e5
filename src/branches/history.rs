//! Finds the commits in which a side was migrated, and what that side was before.
//!
//! The branch is first merged with that state, while both have Lombok. Two new fields would otherwise conflict in the
//! generated members, and the branch would lack what the migration started from, such as another `lombok.config`.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use super::checkout::Checkout;
use super::inventory::{Inventory, folder_of};
use super::recognition::Recognizer;
use crate::base::diagnostic::Diagnostic;
use crate::base::git::{Difference, Entry, FileEdit, Repository, TreeChanges};
use crate::workspace::{is_build_file, is_java, is_lombok_config};

/// So many files are held in memory at once.
const FILES_AT_ONCE: usize = 32;
/// No more lines of development than these are merged into the state before a migration.
const MAX_HEADS: usize = 20;

/// All lists have the oldest first.
pub struct History {
    /// Each is followed by its parents.
    commits: Vec<Vec<String>>,
    edits: Vec<FileEdit>,
    /// These commits expand Lombok.
    steps: Vec<String>,
}

fn is_config(path: &str) -> bool {
    is_lombok_config(Path::new(path)) && !is_java(Path::new(path))
}

impl History {
    pub fn of(checkout: &Checkout, bases: &[String], tip: &str) -> Result<History, Diagnostic> {
        let (repository, recognizer) = (checkout.setup.repository, Recognizer::new(checkout)?);
        let commits = repository.commits_between(bases, tip)?;
        let (edits, mut steps) = (repository.edits(commits.iter().map(|commit| &commit[0]))?, Vec::new());
        for edits in edits.chunk_by(|left, right| left.commit == right.commit) {
            if expand_any(repository, &recognizer, edits)? {
                steps.push(edits[0].commit.clone());
            }
        }
        Ok(History { commits, edits, steps })
    }

    pub fn has_steps(&self) -> bool {
        !self.steps.is_empty()
    }

    /// Gives a commit with the files that the side had before it migrated those near the `touched` paths.
    pub fn before_migration(
        &self,
        checkout: &mut Checkout,
        [base, tip]: [&Inventory; 2],
        touched: &BTreeSet<String>,
    ) -> Result<String, Diagnostic> {
        let Some(step) = self.last_step_near(touched)? else { return Ok(base.commit.clone()) };
        let mut later = HashSet::from([step]);
        for commit in &self.commits {
            later.extend(commit[1..].iter().any(|parent| later.contains(parent)).then_some(&commit[0]));
        }
        let (repository, before) = (checkout.setup.repository, self.merge_all_but(checkout, &later)?);
        let mut changes = self.undo_earlier_steps(checkout, &before, &later, [base, tip])?;
        // What has nothing to do with Lombok is merged as Git would merge it: with the tip, and not in two steps.
        for Difference { old, new } in repository.differences(&before, &tip.commit)? {
            if let (Some((old, _)), Some((path, entry))) = (old, new)
                && old == path
                && touched.contains(&path)
                && !(is_java(Path::new(&path)) || is_build_file(Path::new(&path)) || is_config(&path))
            {
                changes.insert(path, Some(entry));
            }
        }
        if changes.is_empty() {
            return Ok(before);
        }
        repository.copy_commit(&before, &repository.write_tree(&before, &changes)?, std::slice::from_ref(&before))
    }

    /// A step is near a file if it changes its package. The module may have been moved since.
    fn last_step_near(&self, touched: &BTreeSet<String>) -> Result<Option<&String>, Diagnostic> {
        let sources = Vec::from_iter(touched.iter().filter(|path| is_java(Path::new(path))));
        let package = |path: &str| Path::new(folder_of(path)).file_name().map(ToOwned::to_owned);
        let packages = BTreeSet::from_iter(sources.iter().map(|path| package(path)));
        let is_near = |edit: &FileEdit| {
            is_java(Path::new(&edit.path))
                && packages.contains(&package(&edit.path))
                && self.steps.contains(&edit.commit)
        };
        let (Some(first), Some(last)) = (self.edits.iter().position(is_near), self.edits.iter().rposition(is_near))
        else {
            return Ok(self.steps.last());
        };
        let step = &self.edits[last].commit;
        self.require_one_config(&self.edits[first..last], step, &sources)?;
        Ok(Some(step))
    }

    /// All files of the branch are expanded with the config of the last step. `edits` lead up to that one.
    fn require_one_config(&self, edits: &[FileEdit], step: &str, sources: &[&String]) -> Result<(), Diagnostic> {
        let is_in_step = |path: &String| self.edits.iter().any(|edit| edit.commit == step && edit.path == *path);
        let mut expanded_earlier = Vec::new();
        for FileEdit { commit, path, new, .. } in edits {
            if self.steps.contains(commit) {
                expanded_earlier.extend((sources.contains(&path) && !is_in_step(path)).then_some(path));
            } else if is_config(path)
                && new.is_some()
                && let Some(source) = expanded_earlier.iter().find(|source| source.starts_with(folder_of(path)))
            {
                let cause = format!("{source} was expanded before {path} changed, and other files afterwards");
                return Err(Diagnostic::new(cause, format!("carry the branch to {commit:.10} first, and then on")));
            }
        }
        Ok(())
    }

    /// Gives the merge of all commits that are not among the `later` ones. A line with a conflict is left out.
    fn merge_all_but(&self, checkout: &mut Checkout, later: &HashSet<&String>) -> Result<String, Diagnostic> {
        let repository = checkout.setup.repository;
        let parents = self.commits.iter().filter(|commit| later.contains(&commit[0])).flat_map(|commit| &commit[1..]);
        let mut heads = parents.filter(|parent| !later.contains(parent)).take(MAX_HEADS).cloned();
        let mut all = heads.next().map_or_else(|| repository.commit("HEAD"), Ok)?;
        for head in heads {
            let bases = repository.bases_of(&all, &head);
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

    /// Gives Lombok back to the files that have lost it before `commit`.
    fn undo_earlier_steps(
        &self,
        checkout: &Checkout,
        commit: &str,
        later: &HashSet<&String>,
        [base, tip]: [&Inventory; 2],
    ) -> Result<TreeChanges, Diagnostic> {
        let (repository, recognizer) = (checkout.setup.repository, Recognizer::new(checkout)?);
        let (tree, mut changes) = (repository.entries(commit)?, TreeChanges::new());
        let uses = |path: &str, entry: &Entry| -> Result<usize, Diagnostic> {
            Ok(recognizer.features(path, &repository.contents(&[&entry.blob])?.concat()).values().sum())
        };
        let since_first_step = self.edits.iter().skip_while(|edit| !self.steps.contains(&edit.commit));
        for edit in Vec::from_iter(since_first_step.filter(|edit| !later.contains(&edit.commit))).into_iter().rev() {
            let (FileEdit { path, new, .. }, Some(old)) = (edit, &edit.old) else { continue };
            let present = changes.get(path).map_or(tree.get(path), Option::as_ref);
            let (is_step, is_latest) = (self.steps.contains(&edit.commit), present == new.as_ref());
            let is_undone = match present {
                Some(present) if is_java(Path::new(path)) => {
                    is_step && (is_latest || uses(path, present)? < uses(path, old)?)
                }
                _ if is_config(path) => is_latest && (is_step || new.is_none()),
                _ => base.build_entries.contains_key(path) && !tip.build_entries.contains_key(path),
            };
            if is_undone {
                changes.insert(path.clone(), Some(old.clone()));
            }
        }
        Ok(changes)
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
