//! Gives each version of the branch what the other side had changed before it was migrated, while both have Lombok.
//!
//! Two new fields would otherwise conflict in the generated members. And the branch would lack what made the migration
//! possible, such as a newer Lombok.

use std::collections::{BTreeMap, BTreeSet};

use super::checkout::Checkout;
use super::inventory::{self, Features};
use super::migration::{Migration, has_added_members};
use super::side::{File, Files, Side};
use crate::base::diagnostic::Diagnostic;
use crate::base::git::{Difference, Entry, FileEdit, Repository, TreeChanges};
use crate::migration::{Expander, Task};

/// A commit that migrates shows that in its first files.
const MAX_FILES_OF_COMMIT: usize = 20;
/// Their expansion adds no member.
const FEATURES_IN_BODIES: [&str; 5] = ["val", "var", "ExtensionMethod", "SneakyThrows", "Cleanup"];

pub struct CaughtUp {
    /// These are the files that only the other side has changed.
    pub untouched: TreeChanges,
    /// Each origin that both have changed has a new blob for each of its blobs, unless one has a conflict.
    merged: BTreeMap<String, BTreeMap<String, String>>,
}

/// The edits of the migrated side since the base, the oldest first.
struct History<'a> {
    checkout: &'a Checkout<'a>,
    migration: &'a Migration<'a>,
    analyzer: Expander<'a>,
    edits: Vec<FileEdit>,
}

impl CaughtUp {
    /// The base is checked out.
    pub fn of(checkout: &Checkout, migration: &Migration, side: &Side) -> Result<CaughtUp, Diagnostic> {
        let (repository, sources) = (checkout.setup.repository, checkout.sources_to_survey()?);
        let mut edits = repository.edits(&migration.before.commit, &migration.after.commit)?;
        edits.retain(|edit| migration.is_migrated(&edit.path));
        let history = History { checkout, migration, analyzer: Expander::new(&sources, Task::Analyze), edits };

        let (touched, mut untouched, mut latest) = (side.paths(), TreeChanges::new(), BTreeMap::new());
        for Difference { old, new } in history.changes_before_migration()? {
            let paths = || old.iter().chain(&new).map(|(path, _)| path);
            if paths().all(|path| !touched.contains(path.as_str())) {
                untouched.extend(old.map(|(path, _)| (path, None)));
                untouched.extend(new.map(|(path, entry)| (path, Some(entry))));
            } else if let (Some((origin, _)), Some((_, entry))) = (old, new) {
                latest.extend(entry.is_file().then_some((origin, entry.blob)));
            }
        }
        for origin in side.at_base.keys().filter(|origin| migration.is_migrated(origin)) {
            latest.extend(history.last_with_lombok(origin)?.map(|blob| (origin.clone(), blob)));
        }

        let (mut blobs, mut merged) = (BTreeMap::<&str, BTreeSet<&str>>::new(), BTreeMap::new());
        for File { origin, entry } in side.all_files().filter(|file| file.entry.is_file()) {
            blobs.entry(origin).or_default().insert(&entry.blob);
        }
        for (origin, latest) in latest {
            if let (Some(base), Some(own)) = (side.at_base.get(&origin), blobs.get(origin.as_str())) {
                merged.extend(merge_into_each(repository, &base.entry.blob, &latest, own)?.map(|new| (origin, new)));
            }
        }
        Ok(CaughtUp { untouched, merged })
    }

    pub fn changes_for(&self, files: &Files) -> TreeChanges {
        let change = |(path, File { origin, entry }): (&String, &File)| {
            let blob = self.merged.get(origin)?.get(&entry.blob)?.clone();
            Some((path.clone(), Some(Entry { blob, ..entry.clone() })))
        };
        files.iter().filter_map(change).collect()
    }
}

impl History<'_> {
    fn features(&self, path: &str, content: &[u8]) -> Features {
        inventory::features(&self.analyzer.expand_input(&self.checkout.root().join(path), content))
    }

    /// Gives what leads from the base to the last commit in which nothing is expanded.
    fn changes_before_migration(&self) -> Result<Vec<Difference>, Diagnostic> {
        let (repository, base) = (self.checkout.setup.repository, self.migration.before);
        for edits in self.edits.chunk_by(|left, right| left.commit == right.commit) {
            if self.expand_any(&edits[..edits.len().min(MAX_FILES_OF_COMMIT)])? {
                let last = repository.commit(&format!("{}^", edits[0].commit))?;
                // The migration may have been made on a branch that is older than the base.
                let mut changes =
                    repository.differences(&repository.common_ancestor(&[&base.commit, &last])?, &last)?;
                changes.retain(|Difference { old, new }| match old {
                    Some((path, entry)) => base.tree.get(path) == Some(entry),
                    None => new.iter().all(|(path, _)| !base.tree.contains_key(path)),
                });
                return Ok(changes);
            }
        }
        Ok(Vec::new())
    }

    fn expand_any(&self, edits: &[FileEdit]) -> Result<bool, Diagnostic> {
        let blobs = Vec::from_iter(edits.iter().flat_map(|edit| [edit.old_blob.as_str(), &edit.new_blob]));
        let contents = self.checkout.setup.repository.contents(&blobs)?;
        Ok(edits.iter().zip(contents.chunks_exact(2)).any(|(FileEdit { path, .. }, contents)| {
            let (old, new) = (self.features(path, &contents[0]), self.features(path, &contents[1]));
            let is_lost_here =
                |name: &&String| *name != "import" && old.contains_key(*name) && !new.contains_key(*name);
            let lost = Vec::from_iter(self.migration.lost_in(path).filter(is_lost_here));
            lost.iter().any(|name| FEATURES_IN_BODIES.contains(&name.as_str()))
                || (!lost.is_empty() && has_added_members(&contents[0], &contents[1]))
        }))
    }

    /// Gives the newest blob that still has all of the base's Lombok, unless that is the base's own.
    fn last_with_lombok(&self, origin: &str) -> Result<Option<String>, Diagnostic> {
        let before = self.migration.before;
        let blobs = self.edits.iter().rev().filter(|edit| edit.path == origin).map(|edit| &edit.old_blob);
        for blob in blobs.take_while(|blob| **blob != before.tree[origin].blob) {
            let features = self.features(origin, &self.checkout.files.content(origin, blob)?);
            if before.features[origin].iter().all(|(name, count)| features.get(name) >= Some(count)) {
                return Ok(Some(blob.clone()));
            }
        }
        Ok(None)
    }
}

/// Gives `None` if one of them has a conflict.
fn merge_into_each(
    repository: &Repository,
    base: &str,
    latest: &str,
    blobs: &BTreeSet<&str>,
) -> Result<Option<BTreeMap<String, String>>, Diagnostic> {
    let mut merged = BTreeMap::new();
    for blob in blobs {
        let contents = repository.contents(&[base, blob, latest])?;
        let Some(content) = repository.merge_file(&contents[0], &contents[1], &contents[2])? else { return Ok(None) };
        merged.insert((*blob).to_owned(), repository.write_blob(None, &content)?);
    }
    Ok(Some(merged))
}
