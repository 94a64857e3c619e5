//! Chooses the files to expand again for a commit between the base and the tip.
//!
//! At those two all files are expanded. So the files whose result differs are known, and a dependency that the names
//! don't show only moves a change into the last commit.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::checkout::Checkout;
use super::inventory::folder_of;
use super::side::Version;
use crate::base::diagnostic::Diagnostic;
use crate::base::identifiers::words;
use crate::config::Options;
use crate::lombok::{LombokConfig, LombokVersion};
use crate::workspace::is_java;

/// The config, the Lombok version and the release of a folder.
type FolderSettings = Option<(Arc<LombokConfig>, Option<LombokVersion>, Option<u8>)>;

pub struct Dependents<'a> {
    /// The branch doesn't touch these files, and yet changes their results.
    pub indirect: &'a BTreeSet<String>,
    /// These are the names of the files whose results change.
    types: BTreeSet<&'a str>,
    /// Each such file has those of the types that it names.
    named: BTreeMap<String, BTreeSet<&'a str>>,
    settings: BTreeMap<String, FolderSettings>,
}

pub fn type_of(path: &str) -> &str {
    path[folder_of(path).len()..].trim_end_matches(".java")
}

impl<'a> Dependents<'a> {
    pub fn new(touched: &BTreeSet<&'a str>, indirect: &'a BTreeSet<String>) -> Dependents<'a> {
        let paths = touched.iter().copied().chain(indirect.iter().map(String::as_str));
        let types = paths.filter(|path| is_java(Path::new(path))).map(type_of).collect();
        Dependents { indirect, types, named: BTreeMap::new(), settings: BTreeMap::new() }
    }

    /// Gives those of the files that a version may change. It is checked out, and each version is asked in its turn.
    pub fn due<'b>(
        &mut self,
        checkout: &Checkout,
        version: &Version,
        files: &[(&'b str, &'b str)],
    ) -> Result<Vec<(&'b str, &'b str)>, Diagnostic> {
        let (mut named_now, mut named_anew) = (BTreeSet::new(), BTreeSet::new());
        let is_changed = |path: &str| version.changes.contains_key(path);
        for &(path, _) in files {
            if is_changed(path) || !self.named.contains_key(path) {
                let text = fs::read(checkout.root().join(path)).unwrap_or_default();
                let text = String::from_utf8_lossy(&text);
                let new = BTreeSet::from_iter(words(&text).filter_map(|word| self.types.get(word).copied()));
                let old = self.named.insert(path.to_owned(), new.clone()).unwrap_or_default();
                named_anew.extend(new.symmetric_difference(&old).copied());
                named_now.extend(new);
            }
        }
        let changed_types = BTreeSet::from_iter(version.changes.keys().map(|path| type_of(path)));
        let reconfigured = self.reconfigured(checkout, version, files)?;
        let is_due = |&(path, _): &(&str, &str)| {
            // A rule may have left out a member that no other file used.
            let is_used_otherwise = if self.indirect.contains(path) { &named_now } else { &named_anew };
            is_changed(path)
                || is_used_otherwise.contains(type_of(path))
                || self.named[path].iter().any(|named| changed_types.contains(named))
                || reconfigured.contains(folder_of(path))
        };
        Ok(files.iter().copied().filter(is_due).collect())
    }

    /// Gives the folders whose settings are others than before.
    fn reconfigured<'b>(
        &mut self,
        checkout: &Checkout,
        version: &Version,
        files: &[(&'b str, &'b str)],
    ) -> Result<BTreeSet<&'b str>, Diagnostic> {
        let may_differ = version.changes.keys().any(|path| !is_java(Path::new(path)));
        let mut folders = BTreeSet::from_iter(files.iter().map(|(path, _)| folder_of(path)));
        folders.retain(|folder| may_differ || !self.settings.contains_key(*folder));
        let configuration = checkout.sources_to_survey(Options::default())?.configuration;
        folders.retain(|folder| {
            let settings = configuration.settings(&checkout.root().join(folder)).ok();
            let now = settings.map(|it| (Arc::clone(&it.lombok), it.lombok_version, it.release));
            self.settings.insert((*folder).to_owned(), now.clone()) != Some(now)
        });
        Ok(folders)
    }
}
