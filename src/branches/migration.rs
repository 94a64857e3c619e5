//! Which features a revision has lost in its migration, and so which the other side has to lose.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::checkout::Checkout;
use super::inventory::{Features, Inventory, folders_around};
use super::recognition::{has_added_members, is_in_bodies};
use crate::base::diagnostic::Diagnostic;
use crate::base::git::Difference;
use crate::config::Options;

/// A file's origin is its path before the migration, or its own if it is new.
pub struct Migration<'a> {
    pub before: &'a Inventory,
    pub after: &'a Inventory,
    /// Each origin that the revision has renamed has its new path.
    renamed: BTreeMap<String, String>,
    /// These origins still have Lombok, and what they have lost was deleted and not expanded.
    only_edited: BTreeSet<&'a str>,
}

/// The values of `--only` and `--keep` for one file.
pub type Selection = (Option<Vec<String>>, Vec<String>);

impl<'a> Migration<'a> {
    pub fn between(checkout: &Checkout, before: &'a Inventory, after: &'a Inventory) -> Result<Self, Diagnostic> {
        let repository = checkout.setup.repository;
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
        let mut migration = Migration { before, after, renamed, only_edited: BTreeSet::new() };
        let is_doubtful = |origin: &&String| {
            after.features.contains_key(migration.path_of(origin))
                && !migration.lost_in(origin).any(|lost| is_in_bodies(lost))
        };
        for origin in Vec::from_iter(migration.migrated_files().filter(is_doubtful)) {
            if migration.contents(checkout, origin)?.is_some_and(|[old, new]| !has_added_members(&old, &new)) {
                migration.only_edited.insert(origin);
            }
        }
        Ok(migration)
    }

    /// Gives the path at the revision.
    pub fn path_of<'b>(&'b self, origin: &'b str) -> &'b str {
        self.renamed.get(origin).map_or(origin, String::as_str)
    }

    /// Gives a file before and after, as it would be on disk.
    pub fn contents(&self, checkout: &Checkout, origin: &str) -> Result<Option<[Vec<u8>; 2]>, Diagnostic> {
        let path = self.path_of(origin);
        let (Some(old), Some(new)) = (self.before.tree.get(origin), self.after.tree.get(path)) else { return Ok(None) };
        Ok(Some([checkout.files.content(origin, &old.blob)?, checkout.files.content(path, &new.blob)?]))
    }

    /// Gives the files of the base that have lost something.
    pub fn migrated_files(&self) -> impl Iterator<Item = &'a String> {
        self.before.features.keys().filter(|origin| self.is_migrated(origin))
    }

    pub fn is_migrated(&self, origin: &str) -> bool {
        self.lost_in(origin).next().is_some()
    }

    pub fn is_empty(&self) -> bool {
        !self.is_complete() && !self.has_freed_build_file() && self.migrated_files().next().is_none()
    }

    /// Tells whether no source has Lombok any more.
    pub fn is_complete(&self) -> bool {
        self.after.features.is_empty() && (!self.before.features.is_empty() || self.has_left_build())
    }

    /// Tells whether a build file is still there, and no longer has Lombok.
    pub fn has_freed(&self, origin: &str) -> bool {
        let path = self.path_of(origin);
        self.before.build_entries.contains_key(origin)
            && self.after.tree.contains_key(path)
            && !self.after.build_entries.contains_key(path)
    }

    pub fn has_freed_build_file(&self) -> bool {
        self.before.build_entries.keys().any(|origin| self.has_freed(origin))
    }

    /// What still names Lombok then is no part of the program.
    pub fn has_left_build(&self) -> bool {
        !self.before.build_entries.is_empty() && self.after.build_entries.is_empty()
    }

    /// Tells whether all of Lombok has gone from the program's sources in a folder.
    pub fn has_cleared(&self, folder: &str) -> bool {
        self.is_complete()
            || self.has_left_build()
            || (self.after.users_below(folder).next().is_none()
                && self.before.users_below(folder).any(|origin| self.is_migrated(origin)))
    }

    pub fn lost_in(&self, origin: &str) -> impl Iterator<Item = &'a String> {
        let (path, after) = (self.path_of(origin), self.after);
        let is_known =
            after.tree.contains_key(path) && !after.unread.contains(path) && !self.only_edited.contains(origin);
        let (before, after) = (self.before.features.get(origin).filter(|_| is_known), after.features.get(path));
        before.into_iter().flat_map(Features::keys).filter(move |name| after.is_none_or(|it| !it.contains_key(*name)))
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
        let used = neighbours.iter().filter(|path| !self.has_left_build() || **path == origin);
        let used = used.filter_map(|path| self.after.features.get(self.path_of(path))).flat_map(Features::keys);
        let mut keep: BTreeSet<&String> = used.filter(|name| !is_known || !lost.contains(name)).collect();
        // Where one feature has gone and others stay, nothing suggests that a further one is to go.
        let is_one_of_several = lost.len() == 1 && !keep.is_empty() && !lost.iter().any(|it| *it == "import");
        keep.extend(options.keep.iter().flatten().filter(|kept| !lost.iter().any(|it| it.eq_ignore_ascii_case(kept))));
        let only = options.only.clone().or(is_one_of_several.then(Vec::new));
        let only = only.map(|only| only.iter().chain(lost).cloned().collect());
        Some((only, keep.into_iter().filter(|name| *name != "import").cloned().collect()))
    }
}
