//! Writes, for each commit of the branch, the tree that it would have if it had been migrated.
//!
//! Only the files in which those trees can differ are expanded. For all others Git takes the revision's anyway.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::checkout::{Checkout, Setup};
use super::formatting::Formatting;
use super::migration::{self, Migration};
use super::replay::Replay;
use super::reproduction::{self, Reproduction};
use super::side::{Side, Version};
use crate::base::diagnostic::{Diagnostic, FileDiagnostics, Problem, Severity};
use crate::base::git::{Entry, Tree};
use crate::base::identifiers::words;
use crate::migration::{Expander, SourceFile, Task};
use crate::workspace::{is_build_file, is_java};

/// The options are tried on this many of the files that the branch has changed, and on as many others.
const SAMPLE_FILES: usize = 20;
/// What these features become depends on the types of other files.
const TYPED_FEATURES: [&str; 5] = ["ExtensionMethod", "val", "var", "SneakyThrows", "Cleanup"];

pub struct StandIns {
    /// Each commit has its expanded tree.
    pub trees: BTreeMap<String, String>,
    /// This counts the files of the branch that were expanded.
    pub files: usize,
    /// This is `Some` if the revision has generated members that the options don't give.
    pub reproduction: Option<Reproduction>,
}

pub enum Refusal {
    Failed(Diagnostic),
    OtherOptions(Reproduction),
    /// These files of this commit can't be expanded.
    Unexpandable(String, Vec<FileDiagnostics>),
}

impl From<Diagnostic> for Refusal {
    fn from(diagnostic: Diagnostic) -> Refusal {
        Refusal::Failed(diagnostic)
    }
}

/// Each file goes by its path in the commit.
type Contents = BTreeMap<String, Vec<u8>>;

struct Work<'a> {
    replay: Replay<'a>,
    side: &'a Side,
    checkout: Checkout<'a>,
    /// For each version, these are the files with what the revision's side changed in them before it was migrated.
    updated: Vec<Contents>,
}

impl StandIns {
    /// Gives `None` if the revision has migrated nothing since the base.
    pub fn write(
        setup: &Setup,
        base: &str,
        revision: &str,
        commits: &[String],
        is_forced: bool,
    ) -> Result<Option<StandIns>, Refusal> {
        let (repository, side) = (setup.repository, Side::new(setup.repository, base, commits)?);
        let tree = repository.tree(revision)?;
        let at_revision = Checkout::of(setup, &tree)?;
        let after = migration::lombok_in(&at_revision, &tree)?;
        let checkout = Checkout::of(setup, &with_settings_of(&tree, &side.base().tree))?;
        let before = migration::lombok_in(&checkout, &side.base().tree)?;
        let migration = Migration::new(revision, tree, [before, after], repository.differences(base, revision)?);
        if migration.is_empty() {
            return Ok(None);
        }
        let mut work =
            Work { replay: Replay { setup, migration: &migration }, side: &side, checkout, updated: Vec::new() };
        work.updated = work.catch_up()?;
        let origins = work.affected_sources()?;

        let (touched, others): (Vec<_>, Vec<_>) = migration.migrated_files().partition(|it| side.touched.contains(*it));
        let spread = others.iter().step_by(others.len().div_ceil(SAMPLE_FILES).max(1));
        let sample = work.texts_at(&at_revision, touched.iter().take(SAMPLE_FILES).chain(spread).copied())?;
        work.switch(0)?;
        let reproduction = match reproduction::check(work.replay, &work.checkout, &sample)? {
            Some(found) if !is_forced && (found.better.is_some() || found.is_mostly_different) => {
                return Err(Refusal::OtherOptions(found));
            }
            found => found,
        };
        let migrated = work.texts_at(&at_revision, origins.iter())?;
        let (mut contents, files) = work.expand_sources(&origins, &migrated, &at_revision)?;
        work.remove_dependency(&mut contents)?;
        let mut trees = BTreeMap::new();
        for (version, contents) in side.versions.iter().zip(contents) {
            trees.insert(version.commit.clone(), work.write_tree(version, contents)?);
        }
        Ok(Some(StandIns { trees, files, reproduction }))
    }
}

/// The revision's `unlombok.toml` files hold for all commits.
fn with_settings_of(revision: &Tree, tree: &Tree) -> Tree {
    let settings = revision.iter().filter(|(path, _)| Path::new(path).ends_with("unlombok.toml"));
    tree.iter().chain(settings).map(|(path, entry)| (path.clone(), entry.clone())).collect()
}

fn is_config(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "config")
}

impl Work<'_> {
    fn switch(&mut self, version: usize) -> Result<(), Diagnostic> {
        self.checkout.switch(&with_settings_of(&self.replay.migration.tree, &self.side.versions[version].tree))?;
        self.updated[version].iter().try_for_each(|(path, content)| self.checkout.overwrite(path, content))
    }

    /// Gives the text that the revision has for each of these files of the base.
    fn texts_at<'a>(
        &self,
        at_revision: &Checkout,
        origins: impl Iterator<Item = &'a String>,
    ) -> Result<BTreeMap<String, String>, Diagnostic> {
        let Replay { setup, migration } = self.replay;
        let origins: BTreeMap<&str, &String> = origins.map(|origin| (migration.path_of(origin), origin)).collect();
        let paths = Vec::from_iter(origins.keys().copied().filter(|path| migration.tree.contains_key(*path)));
        let sources = at_revision.sources(setup.flags())?;
        let texts = at_revision.each_source(&sources, Task::Analyze, &paths, |file| file.text().to_owned())?;
        Ok(texts.into_iter().filter_map(|(path, text)| Some(((*origins.get(&*path)?).clone(), text))).collect())
    }

    /// Two new fields that merge while a class has Lombok would conflict in its generated members. So each file first
    /// gets what the revision's side changed in it before the migration, where that merges cleanly.
    fn catch_up(&self) -> Result<Vec<Contents>, Diagnostic> {
        let (Replay { setup, migration }, base) = (self.replay, self.side.base());
        let (repository, sources) = (setup.repository, self.checkout.sources_with_all_features()?);
        let analyzer = Expander::new(&sources, Task::Analyze);
        let mut updated = vec![Contents::new(); self.side.versions.len()];
        for origin in migration.migrated_files().filter(|origin| self.side.touched.contains(*origin)) {
            let blobs = repository.versions(&base.commit, &migration.commit, origin)?;
            let is_unmigrated = |content: &Vec<u8>| {
                let features =
                    migration::features(analyzer.expand_input(&self.checkout.root.join(origin), &content[..]));
                let mut before = migration.features_before(origin).into_iter().flatten();
                before.all(|(name, count)| features.get(name) >= Some(count))
            };
            let contents = repository.contents(&Vec::from_iter(blobs.iter().skip(1).map(String::as_str)))?;
            let Some(latest) = contents.into_iter().find(is_unmigrated) else { continue };
            let own = |(index, version): (usize, &'_ Version)| Some((index, version.path_of(origin)?.to_owned()));
            let paths: Vec<(usize, String)> = self.side.versions.iter().enumerate().filter_map(own).collect();
            let blobs =
                Vec::from_iter(paths.iter().map(|(index, path)| self.side.versions[*index].tree[path].blob.as_str()));
            let contents = repository.contents(&blobs)?;
            let merged = contents.iter().map(|content| repository.merge_file(&contents[0], content, &latest));
            let Some(merged) = merged.collect::<Result<Option<Vec<_>>, _>>()? else { continue };
            for ((index, path), content) in paths.into_iter().zip(merged) {
                updated[index].insert(path, content);
            }
        }
        Ok(updated)
    }

    /// Gives the origins of the sources that the branch has changed, or whose settings or types it may have.
    fn affected_sources(&mut self) -> Result<BTreeSet<String>, Diagnostic> {
        let (side, migration) = (self.side, self.replay.migration);
        let mut origins: BTreeSet<String> = side.touched_where(is_java).cloned().collect();
        let changed_types: BTreeSet<&str> =
            side.touched_where(is_java).filter_map(|it| Path::new(it).file_stem()?.to_str()).collect();
        let migrated = Vec::from_iter(migration.migrated_files());
        for &origin in &migrated {
            let has = |feature: &str| migration.features_before(origin).is_some_and(|it| it.contains_key(feature));
            let names_changed_type = || {
                let content = std::fs::read(self.checkout.root.join(origin)).unwrap_or_default();
                words(&String::from_utf8_lossy(&content)).any(|word| changed_types.contains(word))
            };
            // One config can import another, and a delegate has the methods of all its supertypes.
            if side.touched_where(is_config).next().is_some()
                || (has("Delegate") && !changed_types.is_empty())
                || (TYPED_FEATURES.into_iter().any(has) && names_changed_type())
            {
                origins.insert(origin.clone());
            }
        }
        if side.touched_where(is_build_file).next().is_some() {
            let at_base = self.replay.build_settings(&self.checkout, &migrated)?;
            for version in 1..side.versions.len() {
                self.switch(version)?;
                let settings = self.replay.build_settings(&self.checkout, &migrated)?;
                let changed = (0..migrated.len()).filter(|&index| settings[index] != at_base[index]);
                origins.extend(changed.map(|index| migrated[index].clone()));
            }
        }
        Ok(origins)
    }

    /// Gives the new contents for each version, and the number of the branch's files among them.
    fn expand_sources(
        &mut self,
        origins: &BTreeSet<String>,
        migrated: &BTreeMap<String, String>,
        at_revision: &Checkout,
    ) -> Result<(Vec<Contents>, usize), Refusal> {
        let configuration = at_revision.sources(self.replay.setup.flags())?.configuration;
        let failure = |path: &str, file: &SourceFile| {
            let keeps_defaults = configuration.has_field_defaults(&at_revision.root.join(path).with_file_name(""));
            failure(path, file, keeps_defaults.unwrap_or(true))
        };
        let (side, mut expanded) = (self.side, Vec::new());
        for (index, version) in side.versions.iter().enumerate() {
            self.switch(index)?;
            let files =
                Vec::from_iter(origins.iter().filter_map(|origin| Some((version.path_of(origin)?, origin.as_str()))));
            let sources = self.replay.sources(&self.checkout, self.replay.setup.flags(), &files)?;
            let own = files.iter().filter(|(_, origin)| side.touched.contains(*origin));
            let failures = Vec::from_iter(own.filter_map(|(path, _)| failure(path, sources.get(*path)?)));
            if !failures.is_empty() {
                return Err(Refusal::Unexpandable(version.commit.clone(), failures));
            }
            expanded.push(sources);
        }
        let (mut contents, mut count) = (vec![Contents::new(); side.versions.len()], 0);
        for origin in origins {
            let in_version =
                |index: usize| Some((index, expanded[index].get_key_value(side.versions[index].path_of(origin)?)?));
            let files: Vec<(usize, (&String, &SourceFile))> = (0..expanded.len()).filter_map(in_version).collect();
            if files.iter().any(|(_, (path, file))| failure(path, file).is_some()) {
                continue;
            }
            let formatting = in_version(0).zip(migrated.get(origin));
            let formatting =
                formatting.and_then(|((_, (_, base)), migrated)| Formatting::between(base.result_text(), migrated));
            count += usize::from(
                side.touched.contains(origin) && files.iter().any(|(_, (_, it))| it.expansion.rewrite.is_some()),
            );
            for (index, (path, file)) in files {
                let Some(snapshot) = &file.snapshot else { continue };
                let formatted = formatting.as_ref().and_then(|it| it.apply(file.result_text()));
                let content = match formatted.filter(|text| snapshot.check_writable([text].into_iter()).is_ok()) {
                    Some(text) => snapshot.encode(&text).into_owned(),
                    None => file.result_bytes().into_owned(),
                };
                contents[index].insert(path.clone(), content);
                for new in file.new_files() {
                    let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
                    contents[index].insert([folder, &new.name].concat(), snapshot.encode(&new.text).into_owned());
                }
            }
        }
        Ok((contents, count))
    }

    /// Takes Lombok out of the build files that the branch has changed, if the revision has taken it out of its own.
    fn remove_dependency(&mut self, contents: &mut [Contents]) -> Result<(), Diagnostic> {
        let (side, Replay { setup, migration }) = (self.side, self.replay);
        let mentions_lombok = |entry: &Entry| -> Result<bool, Diagnostic> {
            Ok(String::from_utf8_lossy(&setup.repository.contents(&[&entry.blob])?.concat()).contains("lombok"))
        };
        let mut freed = Vec::new();
        for origin in side.touched_where(is_build_file) {
            let is_freed = match (side.base().tree.get(origin), migration.tree.get(migration.path_of(origin))) {
                (Some(before), Some(after)) => before != after && mentions_lombok(before)? && !mentions_lombok(after)?,
                (None, None) => migration.is_complete(),
                _ => false,
            };
            freed.extend(is_freed.then_some(origin));
        }
        if freed.is_empty() {
            return Ok(());
        }
        for (index, version) in side.versions.iter().enumerate() {
            self.switch(index)?;
            let mut edited = self.replay.build_files(&self.checkout)?;
            contents[index].extend(freed.iter().filter_map(|origin| edited.remove_entry(version.path_of(origin)?)));
        }
        Ok(())
    }

    fn write_tree(&self, version: &Version, contents: Contents) -> Result<String, Diagnostic> {
        let Replay { setup, migration } = self.replay;
        let blobs = setup.repository.write_blobs(&Vec::from_iter(contents.values().map(Vec::as_slice)))?;
        let mut changes: BTreeMap<String, Option<Entry>> = BTreeMap::new();
        for (path, blob) in contents.into_keys().zip(blobs) {
            let mode = version.tree.get(&path).map_or(Entry::PLAIN_MODE, |entry| &entry.mode).to_owned();
            changes.insert(path, Some(Entry { mode, blob }));
        }
        // What the branch has said in a config is in the code now, and the revision has no use for the file.
        for origin in self.side.touched_where(|path| path.ends_with("lombok.config")) {
            let folder = Path::new(origin).with_file_name("");
            let is_migrated =
                migration.is_complete() || migration.migrated_files().any(|it| Path::new(it).starts_with(&folder));
            if is_migrated && !migration.tree.contains_key(origin) && !migration.has_lombok_below(&folder) {
                changes.extend(version.path_of(origin).map(|path| (path.to_owned(), None)));
            }
        }
        setup.repository.write_tree(&version.commit, &changes)
    }
}

/// Annotations that can't be parted from kept ones stay, as they did in the migration. A field that is exempt from
/// `lombok.fieldDefaults.*` can't be, if the revision `keeps_defaults`.
fn failure(path: &str, file: &SourceFile, keeps_defaults: bool) -> Option<FileDiagnostics> {
    let is_harmless = |found: &Diagnostic| match found.problem {
        Problem::Inseparable => true,
        Problem::FieldDefaults => !keeps_defaults,
        other => other.severity() == Severity::Warning,
    };
    let diagnostics = Vec::from_iter(file.expansion.diagnostics.iter().filter(|it| !is_harmless(it)).cloned());
    (!diagnostics.is_empty()).then(|| FileDiagnostics { path: path.into(), text: file.text().to_owned(), diagnostics })
}
