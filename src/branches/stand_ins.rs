//! Writes, for each version of the branch, the tree that it would have if it had been migrated.
//!
//! Only the files whose results differ between the versions are replaced. For all others Git takes the revision's anyway.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use super::afterwork::Afterwork;
use super::build_files;
use super::checkout::Checkout;
use super::dependents::Dependents;
use super::formatter;
use super::inventory::java_files;
use super::migration::Migration;
use super::options::{self, Finding};
use super::refusal::Refusal;
use super::replay::{Expanded, Replay, Written};
use super::report::Report;
use super::side::{Files, Side, Version};
use super::unexpanded;
use crate::base::diagnostic::Diagnostic;
use crate::base::git::TreeChanges;
use crate::base::identifiers::words;
use crate::migration::Change;
use crate::workspace::{is_build_file, is_java};

pub struct StandIns {
    /// Each version has its expanded tree.
    pub trees: Vec<String>,
    pub report: Report,
}

struct Writer<'a, 'b> {
    checkout: &'a mut Checkout<'b>,
    replay: Replay<'a>,
    /// Each source has the changes that take its place in the latest version.
    sources: BTreeMap<String, TreeChanges>,
    build_files: TreeChanges,
    /// This goes by origins.
    afterwork: BTreeMap<String, Afterwork>,
    expanded_origins: BTreeSet<String>,
    /// These paths have generated code in a version other than the base.
    generated: BTreeSet<String>,
}

impl StandIns {
    pub fn write(checkout: &mut Checkout, migration: &Migration, side: &Side) -> Result<StandIns, Refusal> {
        let (named, overlay) = (named_by(checkout, side)?, checkout.overlay.clone());
        checkout.switch(&migration.before.commit)?;
        let mut replay = Replay { migration, flags: checkout.setup.flags().clone(), jvm: Some(checkout.jvm.clone()) };
        let Finding { flags, differences, is_formatted } = options::find(checkout, &mut replay, side, &named)?;
        checkout.overlay.extend(options::helper_classes(checkout, &replay, side)?);

        let (sources, build_files, afterwork, expanded_origins, generated) = Default::default();
        let mut writer = Writer { checkout, replay, sources, build_files, afterwork, expanded_origins, generated };
        let mut trees = writer.write_trees(side)?;
        let (files, generated) = (writer.expanded_origins, writer.generated);
        checkout.overlay = overlay;
        let mut needs_formatter = is_formatted && !generated.is_empty();
        // Only the flag lets us start the build.
        if needs_formatter && checkout.setup.flags().asks_build() {
            needs_formatter = !formatter::format(checkout, &migration.after.commit, &mut trees, &generated)?;
        }
        Ok(StandIns { trees, report: Report { files, flags, differences, needs_formatter } })
    }
}

impl Writer<'_, '_> {
    fn write_trees(&mut self, side: &Side) -> Result<Vec<String>, Refusal> {
        let last = side.versions.len() - 1;
        let base = self.expand_all(&side.versions[0], &side.at_base)?;
        let tip = self.expand_all(&side.versions[last], &side.at_tip())?;
        unexpanded::require_unaffected(self.checkout, side, [&base, &tip])?;
        let touched = side.paths();
        let indirect = self.with_other_results(&touched, [&base, &tip])?;
        let mut dependents = Dependents::new(&touched, &indirect);

        let (mut files, mut trees) = (side.at_base.clone(), Vec::new());
        for (index, version) in side.versions.iter().enumerate() {
            version.apply_to(&mut files);
            self.sources.retain(|path, _| !version.changes.contains_key(path));
            self.checkout.switch(&version.commit)?;
            let all = sources_among(&files, indirect.iter());
            let mut due = dependents.due(self.checkout, version, &all)?;
            if index == 0 || index == last || self.replay.makes_records(self.checkout)? {
                due = all;
            }
            let between = (index != 0 && index != last).then(|| self.expand_between(&due)).transpose()?;
            let expanded = between.as_ref().unwrap_or(if index == 0 { &base } else { &tip });
            require_expanded(version, &files, expanded)?;
            if index == 0 || version.changes.keys().any(|path| is_build_file(Path::new(path))) {
                self.store_build_files(version, &files)?;
            }
            self.store_sources(&due, expanded, &indirect, index == 0)?;
            trees.push(self.write_tree(version, &files)?);
        }
        Ok(trees)
    }

    fn expand_all(&mut self, version: &Version, files: &Files) -> Result<Expanded, Refusal> {
        self.checkout.switch(&version.commit)?;
        let tree = self.checkout.setup.repository.entries(&version.commit)?;
        let untouched = java_files(&tree).filter(|path| !files.contains_key(*path));
        let expanded = self.replay.expand(self.checkout, &sources_among(files, untouched))?;
        require_expanded(version, files, &expanded)?;
        Ok(expanded)
    }

    /// The build is started again only if its files have changed, or if the classes of another version won't do.
    fn expand_between(&mut self, files: &[(&str, &str)]) -> Result<Expanded, Diagnostic> {
        self.checkout.answers.takes_old_classes = true;
        let expanded = self.replay.expand(self.checkout, files)?;
        self.checkout.answers.takes_old_classes = false;
        if expanded.failures.is_empty() { Ok(expanded) } else { self.replay.expand(self.checkout, files) }
    }

    /// Gives the untouched files whose results the branch changes, as through a config or a supertype.
    fn with_other_results(
        &self,
        touched: &BTreeSet<&str>,
        [base, tip]: [&Expanded; 2],
    ) -> Result<BTreeSet<String>, Diagnostic> {
        let mut found = BTreeSet::new();
        for path in tip.paths().filter(|path| !touched.contains(path.as_str())) {
            if let (Some(old), Some(new)) = (base.written(self.checkout, path)?, tip.written(self.checkout, path)?)
                && (old.source.text() != new.source.text() || old.template_files != new.template_files)
            {
                found.insert(path.clone());
            }
        }
        Ok(found)
    }

    fn store_sources(
        &mut self,
        due: &[(&str, &str)],
        expanded: &Expanded,
        indirect: &BTreeSet<String>,
        is_base: bool,
    ) -> Result<(), Diagnostic> {
        let mut stored = Vec::new();
        for &(path, origin) in due {
            let Some(Written { source, template_files, mut helper_classes }) = expanded.written(self.checkout, path)?
            else {
                continue;
            };
            if is_base {
                let afterwork = Afterwork::of(self.checkout, self.replay.migration, origin, &source)?;
                self.afterwork.extend(afterwork.map(|afterwork| (origin.to_owned(), afterwork)));
                // The migrated side lacks these, so they have to come with the branch.
                helper_classes.clear();
            }
            let is_expanded = source.text() != source.file().text;
            if is_expanded && !indirect.contains(path) {
                self.expanded_origins.insert(origin.to_owned());
            }
            let mut changes = TreeChanges::new();
            for (name, bytes) in template_files.into_iter().chain(helper_classes) {
                changes.insert(name.clone(), Some(self.checkout.files.entry_for(&name, &bytes)?));
            }
            if is_expanded && !is_base {
                self.generated.extend(changes.keys().cloned().chain([path.to_owned()]));
            }
            self.sources.insert(path.to_owned(), changes);
            let source = self.with_afterwork(origin, source);
            fs::write(self.checkout.root().join(path), source.bytes()).map_err(Diagnostic::no_scratch_space)?;
            stored.push(path);
        }
        for (path, entry) in self.checkout.files.add(&stored)? {
            self.sources.entry(path.clone()).or_default().insert(path, Some(entry));
        }
        Ok(())
    }

    fn with_afterwork(&self, origin: &str, source: Change) -> Change {
        let text = self.afterwork.get(origin).and_then(|afterwork| afterwork.apply(&source.file().text, source.text()));
        match text.filter(|text| source.file().check_writable([text].into_iter()).is_ok()) {
            Some(text) => source.with_text(text),
            None => source,
        }
    }

    fn store_build_files(&mut self, version: &Version, files: &Files) -> Result<(), Refusal> {
        self.build_files.clear();
        for (path, bytes) in build_files::without_lombok(self.checkout, self.replay.migration, version, files)? {
            if let Some(bytes) = bytes {
                fs::write(self.checkout.root().join(&path), bytes).map_err(Diagnostic::no_scratch_space)?;
            } else {
                fs::remove_file(self.checkout.root().join(&path)).map_err(Diagnostic::no_scratch_space)?;
            }
            self.build_files.insert(path, None);
        }
        let entries = self.checkout.files.add(&Vec::from_iter(self.build_files.keys().map(String::as_str)))?;
        self.build_files.extend(entries.into_iter().map(|(path, entry)| (path, Some(entry))));
        Ok(())
    }

    fn write_tree(&self, version: &Version, files: &Files) -> Result<String, Diagnostic> {
        let mut changes = self.build_files.clone();
        changes.extend(self.sources.values().flat_map(TreeChanges::clone));
        let spent = files.iter().filter(|(path, file)| build_files::is_spent_config(self.replay.migration, path, file));
        changes.extend(spent.map(|(path, _)| (path.clone(), None)));
        self.checkout.setup.repository.write_tree(&version.commit, &changes)
    }
}

/// Gives the words of the sources that the side has changed.
fn named_by(checkout: &Checkout, side: &Side) -> Result<BTreeSet<String>, Diagnostic> {
    let (files, mut named) = (side.at_tip(), BTreeSet::new());
    let blobs =
        Vec::from_iter(sources_among(&files, [].iter()).iter().map(|(path, _)| files[*path].entry.blob.as_str()));
    for content in checkout.setup.repository.contents(&blobs)? {
        named.extend(words(&String::from_utf8_lossy(&content)).map(str::to_owned));
    }
    Ok(named)
}

/// Gives the path and the origin of each source among the touched files, and then of these untouched ones.
fn sources_among<'a>(files: &'a Files, untouched: impl Iterator<Item = &'a String>) -> Vec<(&'a str, &'a str)> {
    let touched = files.iter().filter(|(path, file)| file.entry.is_file() && is_java(Path::new(path)));
    let all = touched.map(|(path, file)| (path, &file.origin)).chain(untouched.map(|path| (path, path)));
    all.map(|(path, origin)| (path.as_str(), origin.as_str())).collect()
}

fn require_expanded(version: &Version, files: &Files, expanded: &Expanded) -> Result<(), Refusal> {
    let own = expanded.failures.iter().filter(|(path, _)| files.contains_key(*path));
    Refusal::for_any(&version.original, own.map(|(_, file)| file.clone()).collect())
}
