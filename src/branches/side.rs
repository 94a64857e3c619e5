//! The versions of the side that is not migrated, and what each has changed.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::diagnostic::Diagnostic;
use crate::base::git::{Difference, Entry, Repository, SideTree};

/// The first version is the merge base.
pub struct Side {
    pub versions: Vec<Version>,
    /// These are the files of the base that any version changes.
    pub at_base: Files,
}

pub struct Version {
    /// The user knows it by this commit.
    pub original: String,
    /// This commit has its files.
    pub commit: String,
    /// Each path that differs from the version before has its new file, if it has one.
    pub changes: BTreeMap<String, Option<File>>,
}

#[derive(Clone)]
pub struct File {
    /// This is its path at the base, or the first one that it had.
    pub origin: String,
    pub entry: Entry,
}

/// The files of one version that the side changes at any time, by their paths.
pub type Files = BTreeMap<String, File>;

impl Side {
    /// Each version comes as its original and its commit.
    pub fn new(repository: &Repository, base: &str, later: Vec<(String, String)>) -> Result<Side, Diagnostic> {
        let first = Version { original: base.to_owned(), commit: base.to_owned(), changes: BTreeMap::new() };
        let mut side = Side { versions: vec![first], at_base: Files::new() };
        let (mut files, mut previous) = (Files::new(), base.to_owned());
        for (original, commit) in later {
            let mut changes = BTreeMap::new();
            for Difference { old, new } in repository.differences(&previous, &commit)? {
                let mut origin = None;
                if let Some((path, entry)) = old {
                    let of_base = || side.at_base.entry(path.clone()).or_insert(File { origin: path.clone(), entry });
                    origin = Some(files.get(&path).unwrap_or_else(|| of_base()).origin.clone());
                    changes.entry(path).or_insert(None);
                }
                if let Some((path, entry)) = new {
                    changes.insert(path.clone(), Some(File { origin: origin.unwrap_or(path), entry }));
                }
            }
            previous.clone_from(&commit);
            let version = Version { original, commit, changes };
            version.apply_to(&mut files);
            side.versions.push(version);
        }
        Ok(side)
    }

    /// Gives the side that these commits make, one on the other. `picks` has each with its parent.
    ///
    /// Two commits that only a merge had brought together are merged first, while they still have Lombok. Their
    /// generated members would not know of each other.
    pub fn in_a_row(
        repository: &Repository,
        scratch: &mut SideTree,
        base: &str,
        picks: &[(&String, &String)],
    ) -> Result<Side, Diagnostic> {
        let (mut later, mut previous) = (Vec::new(), base.to_owned());
        for &(commit, parent) in picks {
            if *parent == previous {
                previous.clone_from(commit);
            } else {
                let merged = scratch.merge(std::slice::from_ref(parent), [&previous, commit], commit)?;
                if merged.has_conflicts() {
                    return Err(Diagnostic::new(
                        format!("without the branch's merges, its commit {commit:.10} has a conflict"),
                        format!("use `unlombok merge`, or first resolve that with `git rebase {base:.10}`"),
                    ));
                }
                previous = repository.copy_commit(commit, &merged.tree, &[previous.clone()])?;
            }
            later.push((commit.clone(), previous.clone()));
        }
        Side::new(repository, base, later)
    }

    pub fn at_tip(&self) -> Files {
        let mut files = self.at_base.clone();
        self.versions.iter().for_each(|version| version.apply_to(&mut files));
        files
    }

    /// Gives each file of each version once.
    pub fn all_files(&self) -> impl Iterator<Item = &File> {
        self.at_base.values().chain(self.versions.iter().flat_map(|version| version.changes.values().flatten()))
    }

    /// Gives each path that the side changes at any time.
    pub fn paths(&self) -> BTreeSet<&str> {
        self.versions.iter().flat_map(|version| version.changes.keys()).map(String::as_str).collect()
    }
}

impl Version {
    pub fn apply_to(&self, files: &mut Files) {
        for (path, file) in &self.changes {
            match file {
                Some(file) => files.insert(path.clone(), file.clone()),
                None => files.remove(path),
            };
        }
    }
}
