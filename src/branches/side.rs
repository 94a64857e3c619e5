//! The commits of the branch, and what each has changed since the merge base.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::base::diagnostic::Diagnostic;
use crate::base::git::{Difference, Repository, Tree};

/// The first version is the merge base. A file's origin is its path there, or its own if it is new.
pub struct Side {
    pub versions: Vec<Version>,
    /// These are the origins of the files that any of the commits has changed.
    pub touched: BTreeSet<String>,
}

pub struct Version {
    pub commit: String,
    pub tree: Tree,
    /// Each origin of a renamed file has its path here.
    renamed: BTreeMap<String, String>,
}

impl Side {
    pub fn new(repository: &Repository, base: &str, commits: &[String]) -> Result<Side, Diagnostic> {
        let mut side = Side { versions: Vec::new(), touched: BTreeSet::new() };
        for commit in [base].into_iter().chain(commits.iter().map(String::as_str)) {
            if side.versions.iter().any(|version| version.commit == commit) {
                continue;
            }
            let mut renamed = BTreeMap::new();
            for Difference { old, new_path } in repository.differences(base, commit)? {
                let origin = old.map(|(path, _)| path).or(new_path.clone()).unwrap_or_default();
                renamed.extend(new_path.filter(|path| *path != origin).map(|path| (origin.clone(), path)));
                side.touched.insert(origin);
            }
            side.versions.push(Version { commit: commit.to_owned(), tree: repository.tree(commit)?, renamed });
        }
        Ok(side)
    }

    pub fn base(&self) -> &Version {
        &self.versions[0]
    }

    pub fn touched_where(&self, test: impl Fn(&Path) -> bool) -> impl Iterator<Item = &String> {
        self.touched.iter().filter(move |origin| test(Path::new(origin)))
    }
}

impl Version {
    /// Gives `None` if the file is not in this commit.
    pub fn path_of<'a>(&'a self, origin: &'a str) -> Option<&'a str> {
        if let Some(path) = self.renamed.get(origin) {
            return Some(path);
        }
        let has_other_origin = self.renamed.values().any(|path| path == origin);
        (self.tree.contains_key(origin) && !has_other_origin).then_some(origin)
    }
}
