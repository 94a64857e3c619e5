//! Which features a revision has lost since the merge base, and so which the branch has to lose.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::checkout::Checkout;
use crate::base::diagnostic::Diagnostic;
use crate::base::git::{Difference, Tree};
use crate::config::Options;
use crate::migration::{SourceFile, Task};
use crate::workspace::is_java;

/// Each feature, as `--only` names it, has the number of its uses.
pub type Features = BTreeMap<String, usize>;

pub struct Migration {
    pub commit: String,
    pub tree: Tree,
    /// Each file that uses Lombok at the base has its features.
    before: BTreeMap<String, Features>,
    /// The same holds for the migrated revision.
    after: BTreeMap<String, Features>,
    /// Each file of the base that the revision has renamed has its new path.
    renamed: BTreeMap<String, String>,
}

/// The values of `--only` and `--keep` for one file.
pub type Selection = (Option<Vec<String>>, Vec<String>);

pub fn features(file: SourceFile) -> Features {
    let mut features = Features::new();
    for found in file.expansion.uses {
        let name = found.feature.trim_start_matches('@');
        let name = match name {
            "lombok.Lombok.sneakyThrow" => "SneakyThrows",
            "lombok.fieldDefaults" => "FieldDefaults",
            _ => name,
        };
        *features.entry(name.to_owned()).or_default() += 1;
    }
    features
}

/// Gives the files of the checkout that use Lombok, whatever is selected.
pub fn lombok_in(checkout: &Checkout, tree: &Tree) -> Result<BTreeMap<String, Features>, Diagnostic> {
    let sources = checkout.sources_with_all_features()?;
    let paths = Vec::from_iter(tree.keys().map(String::as_str).filter(|path| is_java(Path::new(path))));
    let files = checkout.each_source(&sources, Task::Analyze, &paths, features)?;
    Ok(files.into_iter().filter(|(_, features)| !features.is_empty()).collect())
}

impl Migration {
    pub fn new(
        commit: &str,
        tree: Tree,
        [before, after]: [BTreeMap<String, Features>; 2],
        differences: Vec<Difference>,
    ) -> Migration {
        let added = differences.iter().filter(|it| it.old.is_none()).filter_map(|it| it.new_path.as_ref());
        let added: BTreeMap<_, &String> = added.map(|path| (Path::new(path).file_name(), path)).collect();
        let mut renamed = BTreeMap::new();
        for Difference { old, new_path } in &differences {
            let Some((old, _)) = old else { continue };
            // An expanded file may have grown too much for Git to know it again.
            let new = new_path.as_ref().or_else(|| added.get(&Path::new(old).file_name()).copied());
            renamed.extend(new.filter(|new| *new != old).map(|new| (old.clone(), new.clone())));
        }
        Migration { commit: commit.to_owned(), tree, before, after, renamed }
    }

    /// Gives the path at the revision for one at the base.
    pub fn path_of<'a>(&'a self, origin: &'a str) -> &'a str {
        self.renamed.get(origin).map_or(origin, String::as_str)
    }

    pub fn features_before(&self, origin: &str) -> Option<&Features> {
        self.before.get(origin)
    }

    /// Gives the files of the base that have lost something.
    pub fn migrated_files(&self) -> impl Iterator<Item = &String> {
        self.before.keys().filter(|origin| self.lost_in(origin).next().is_some())
    }

    pub fn is_empty(&self) -> bool {
        !self.is_complete() && self.migrated_files().next().is_none()
    }

    pub fn is_complete(&self) -> bool {
        self.after.is_empty() && !self.before.is_empty()
    }

    pub fn has_lombok_below(&self, folder: &Path) -> bool {
        self.after.keys().any(|path| Path::new(path).starts_with(folder))
    }

    fn lost_in(&self, origin: &str) -> impl Iterator<Item = &String> {
        let path = self.path_of(origin);
        let (before, after) = (self.before.get(origin).filter(|_| self.tree.contains_key(path)), self.after.get(path));
        before.into_iter().flat_map(Features::keys).filter(move |name| after.is_none_or(|it| !it.contains_key(*name)))
    }

    /// Gives `None` for a file that stays as it is. `options` are those of the revision.
    ///
    /// A file loses what it has lost at the revision. For its other features, and for a new file, the nearest folder
    /// that had Lombok decides.
    pub fn selection(&self, origin: &str, options: &Options) -> Option<Selection> {
        let had_lombok = |path: &&String| self.tree.contains_key(self.path_of(path));
        let below = |folder: &Path| {
            Vec::from_iter(self.before.keys().filter(|path| Path::new(path).starts_with(folder)).filter(had_lombok))
        };
        let mut folders = Path::new(origin).ancestors().skip(1).map(below);
        let neighbours = folders.find(|files| !files.is_empty()).unwrap_or_default();
        let is_known = neighbours.iter().any(|path| *path == origin);
        let deciding = neighbours.iter().filter(|path| !is_known || **path == origin);
        let lost: BTreeSet<&String> = deciding.flat_map(|path| self.lost_in(path)).collect();
        if lost.is_empty() && !self.is_complete() {
            return None;
        }
        let used = neighbours.iter().filter_map(|path| self.after.get(self.path_of(path))).flat_map(Features::keys);
        let mut keep: BTreeSet<&String> = used.filter(|name| !is_known || !lost.contains(name)).collect();
        keep.extend(options.keep.iter().flatten().filter(|kept| !lost.iter().any(|it| it.eq_ignore_ascii_case(kept))));
        let only = options.only.as_ref().map(|only| only.iter().chain(lost).cloned().collect());
        Some((only, keep.into_iter().filter(|name| *name != "import").cloned().collect()))
    }
}
