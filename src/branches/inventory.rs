//! Where one commit has Lombok.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::checkout::Checkout;
use super::refusal::Refusal;
use crate::base::diagnostic::Problem;
use crate::base::git::Tree;
use crate::base::parallel::map_in_order;
use crate::config::Options;
use crate::migration::{Expander, SourceFile, Task};
use crate::workspace::{LOMBOK_CONFIG, SourcePath, Sources, is_java};

/// Each feature, as `--only` names it, has the number of its uses.
pub type Features = BTreeMap<String, usize>;

/// All paths start at the top of the repository.
#[derive(Clone)]
pub struct Inventory {
    pub commit: String,
    pub tree: Tree,
    /// This has the sources that use Lombok, whatever is selected.
    pub features: BTreeMap<String, Features>,
    /// These sources may use it, and can't be read.
    pub unread: BTreeSet<String>,
    /// This has the build files that declare it, each with the number of those places.
    pub build_entries: BTreeMap<String, usize>,
    /// The top, and each folder with a config, tells whether `lombok.fieldDefaults.*` holds there.
    field_defaults: BTreeMap<String, bool>,
}

pub fn features(file: &SourceFile) -> Features {
    let mut features = Features::new();
    for found in &file.expansion.uses {
        let name = match found.feature.trim_start_matches('@') {
            "lombok.Lombok.sneakyThrow" => "SneakyThrows",
            "lombok.fieldDefaults" => "FieldDefaults",
            name => name,
        };
        *features.entry(name.to_owned()).or_default() += 1;
    }
    features
}

/// Gives the Java files of a commit. A link to one is only its second name.
pub fn java_files(tree: &Tree) -> impl Iterator<Item = &String> {
    tree.iter().filter(|(path, entry)| entry.is_file() && is_java(Path::new(path))).map(|(path, _)| path)
}

/// Gives the folder with its last `/`, and nothing for the top.
pub fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// Gives the folders around a file, the nearest first.
pub fn folders_around(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(slash, _)| &path[..=slash]).chain([""])
}

pub fn build_entries(checkout: &Checkout, sources: &Sources) -> BTreeMap<String, usize> {
    let (files, _) = crate::migration::removal::lombok_in_build_files(sources);
    let declaring = files.iter().filter(|(_, places)| !places.is_empty());
    declaring.map(|(file, places)| (checkout.name_of(sources, &file.path), places.len())).collect()
}

impl Inventory {
    pub fn take(checkout: &mut Checkout, commit: &str) -> Result<Inventory, Refusal> {
        checkout.switch(commit)?;
        let (tree, sources) =
            (checkout.setup.repository.entries(commit)?, &checkout.sources_to_survey(Options::default())?);
        let mut inventory = Inventory {
            commit: commit.to_owned(),
            features: BTreeMap::new(),
            unread: BTreeSet::new(),
            build_entries: build_entries(checkout, sources),
            field_defaults: BTreeMap::new(),
            tree: Tree::new(),
        };
        let analyzer = Expander::new(sources, Task::Analyze);
        let files =
            Vec::from_iter(java_files(&tree).filter_map(|name| Some((name, checkout.source_at(sources, name)?))));
        let analyzed = map_in_order(files.into_iter(), sources.jobs, |(name, path)| {
            let file = analyzer.expand_file(&SourcePath { path, ..SourcePath::default() });
            let is_unread = file.expansion.uses.is_empty() && file.expansion.has_failed();
            (name, features(&file), is_unread.then(|| file.diagnostics()).flatten())
        });
        for (name, features, problem) in analyzed {
            if let Some(file) = problem {
                // It hides all files below it, and so a migration too.
                if file.diagnostics.iter().any(|found| found.problem == Problem::UnderBrokenConfig) {
                    return Err(Refusal::Unexpandable(commit.to_owned(), vec![checkout.for_user(sources, file)]));
                }
                inventory.unread.insert(name.clone());
            }
            inventory.features.extend((!features.is_empty()).then(|| (name.clone(), features)));
        }
        let configs = tree.keys().filter(|path| Path::new(path).ends_with(LOMBOK_CONFIG));
        for folder in configs.map(|path| folder_of(path)).chain([""]) {
            let holds = sources.configuration.has_field_defaults(&checkout.root().join(folder));
            inventory.field_defaults.insert(folder.to_owned(), holds.unwrap_or(true));
        }
        Ok(Inventory { tree, ..inventory })
    }

    pub fn has_field_defaults_for(&self, path: &str) -> bool {
        folders_around(path).find_map(|folder| self.field_defaults.get(folder)) == Some(&true)
    }

    /// Gives the sources below a folder that use Lombok.
    pub fn users_below<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = &'a String> {
        let from_there = self.features.range(folder.to_owned()..).map(|(path, _)| path);
        from_there.take_while(move |path| path.starts_with(folder))
    }
}
