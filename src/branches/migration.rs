//! Which features a revision has lost since the merge base, and so which the other side has to lose.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::inventory::{Features, Inventory, folders_around};
use super::refusal::Refusal;
use crate::base::diagnostic::{Diagnostic, FileDiagnostics, Problem};
use crate::base::git::{Difference, Repository};
use crate::config::Options;
use crate::pipeline::Migrated;

/// A file's origin is its path at the base, or its own if it is new.
pub struct Migration<'a> {
    pub before: &'a Inventory,
    pub after: &'a Inventory,
    /// Each origin that the revision has renamed has its new path.
    renamed: BTreeMap<String, String>,
}

/// The values of `--only` and `--keep` for one file.
pub type Selection = (Option<Vec<String>>, Vec<String>);

impl<'a> Migration<'a> {
    pub fn between(repository: &Repository, before: &'a Inventory, after: &'a Inventory) -> Result<Self, Refusal> {
        require_read(before, after)?;
        require_read(after, before)?;
        let differences = repository.differences(&before.commit, &after.commit)?;
        let added = differences.iter().filter(|it| it.old.is_none()).filter_map(|it| it.new.as_ref());
        let added: BTreeMap<_, &String> = added.map(|(path, _)| (Path::new(path).file_name(), path)).collect();
        let mut renamed = BTreeMap::new();
        for Difference { old, new } in &differences {
            let Some((old, _)) = old else { continue };
            // An expanded file may have grown too much for Git to know it again.
            let new = new.as_ref().map(|(path, _)| path).or_else(|| added.get(&Path::new(old).file_name()).copied());
            renamed.extend(new.filter(|new| *new != old).map(|new| (old.clone(), new.clone())));
        }
        Ok(Migration { before, after, renamed })
    }

    /// Gives the path at the revision.
    pub fn path_of<'b>(&'b self, origin: &'b str) -> &'b str {
        self.renamed.get(origin).map_or(origin, String::as_str)
    }

    /// Gives the files of the base that have lost something.
    pub fn migrated_files(&self) -> impl Iterator<Item = &'a String> {
        self.before.features.keys().filter(|origin| self.is_migrated(origin))
    }

    pub fn is_migrated(&self, origin: &str) -> bool {
        self.lost_in(origin).next().is_some()
    }

    pub fn is_empty(&self) -> bool {
        !self.is_complete() && self.migrated_files().next().is_none()
    }

    pub fn is_complete(&self) -> bool {
        self.after.features.is_empty() && !self.before.features.is_empty()
    }

    /// Tells whether all of Lombok has gone from the sources of a folder.
    pub fn has_cleared(&self, folder: &str) -> bool {
        self.is_complete()
            || (self.after.users_below(folder).next().is_none()
                && self.before.users_below(folder).any(|origin| self.is_migrated(origin)))
    }

    pub fn lost_in(&self, origin: &str) -> impl Iterator<Item = &'a String> {
        let path = self.path_of(origin);
        let before = self.before.features.get(origin).filter(|_| self.after.tree.contains_key(path));
        let after = self.after.features.get(path);
        before.into_iter().flat_map(Features::keys).filter(move |name| after.is_none_or(|it| !it.contains_key(*name)))
    }

    pub fn has_added_members(&self, repository: &Repository, origin: &str) -> Result<bool, Diagnostic> {
        let entries = [self.before.tree.get(origin), self.after.tree.get(self.path_of(origin))];
        let contents = repository.contents(&Vec::from_iter(entries.iter().flatten().map(|it| it.blob.as_str())))?;
        Ok(matches!(&contents[..], [old, new] if has_added_members(old, new)))
    }

    /// Gives `None` for a file that stays as it is. `options` are those of the revision.
    ///
    /// A file loses what it has lost at the revision. For its other features, and for a new file, the nearest folder
    /// that had Lombok decides.
    pub fn selection(&self, origin: &str, options: &Options) -> Option<Selection> {
        if self.is_complete() && !options.is_selective() {
            return Some((None, Vec::new()));
        }
        let is_still_there = |path: &&String| self.after.tree.contains_key(self.path_of(path));
        let mut folders =
            folders_around(origin).map(|folder| Vec::from_iter(self.before.users_below(folder).filter(is_still_there)));
        let neighbours = folders.find(|files| !files.is_empty()).unwrap_or_default();
        let is_known = neighbours.iter().any(|path| *path == origin);
        let deciding = neighbours.iter().filter(|path| !is_known || **path == origin);
        let lost: BTreeSet<&String> = deciding.flat_map(|path| self.lost_in(path)).collect();
        if lost.is_empty() && !self.is_complete() {
            return None;
        }
        let used = neighbours.iter().filter_map(|path| self.after.features.get(self.path_of(path)));
        let mut keep: BTreeSet<&String> =
            used.flat_map(Features::keys).filter(|name| !is_known || !lost.contains(name)).collect();
        keep.extend(options.keep.iter().flatten().filter(|kept| !lost.iter().any(|it| it.eq_ignore_ascii_case(kept))));
        let only = options.only.as_ref().map(|only| only.iter().chain(lost).cloned().collect());
        Some((only, keep.into_iter().filter(|name| *name != "import").cloned().collect()))
    }
}

/// Tells an expansion from a file whose annotation was only deleted or replaced. What can't be read may be one.
pub fn has_added_members(old: &[u8], new: &[u8]) -> bool {
    let (old, new) = (String::from_utf8_lossy(old), String::from_utf8_lossy(new));
    Migrated::between(&old, &new).is_none_or(|file| file.generated().next().is_some())
}

/// A file that only one of the commits can read would look migrated, or hide that it was. So would a broken config.
fn require_read(inventory: &Inventory, other: &Inventory) -> Result<(), Refusal> {
    let matters = |(path, file): &(&String, &FileDiagnostics)| {
        (other.tree.contains_key(*path) && !other.unread.contains_key(*path))
            || file.diagnostics.iter().any(|found| found.problem == Problem::UnderBrokenConfig)
    };
    Refusal::for_any(&inventory.commit, inventory.unread.iter().filter(matters).map(|(_, file)| file.clone()).collect())
}
