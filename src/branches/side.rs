//! The versions of the side that is not migrated, and what each has changed.

use std::collections::{BTreeMap, BTreeSet};

use super::checkout::Checkout;
use super::history::Cut;
use crate::base::diagnostic::Diagnostic;
use crate::base::git::{Difference, Entry, Repository, TreeChanges};

const MAX_ATTEMPTS: usize = 3;

/// The first version is its base: what the migrated side was before the migration.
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
    /// It has what its original changes. Any other version only prepares the next.
    pub is_step: bool,
    /// The next version has had a conflict in these files, which this one has set back.
    pub conflicted: Vec<String>,
    /// Each path that differs from the version before has its new file, if it has one.
    pub changes: BTreeMap<String, Option<File>>,
}

/// The changes from the bases to the commit.
#[derive(Clone)]
pub struct Step {
    /// The user knows it by this commit.
    pub original: String,
    pub commit: String,
    pub bases: Vec<String>,
    /// To Git's merge drivers, these changes are "ours".
    pub is_ours: bool,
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
    /// Has Git merge each step into the version before it, while all have Lombok.
    ///
    /// A file with a conflict first goes back to what the step started from. The user then meets the conflict in the
    /// expanded code.
    pub fn on_top_of(checkout: &mut Checkout, cut: &Cut, steps: &[Step]) -> Result<Side, Diagnostic> {
        let repository = checkout.setup.repository;
        let mut side = Side { versions: vec![Version::new(&cut.commit, &cut.commit)], at_base: Files::new() };
        let mut files = Files::new();
        for step in steps {
            for version in step.merge_into(checkout, &side.tip().commit, cut)? {
                side.add(repository, &mut files, version)?;
            }
        }
        Ok(side)
    }

    pub fn tip(&self) -> &Version {
        &self.versions[self.versions.len() - 1]
    }

    /// `files` are those that the versions so far have added or changed.
    fn add(&mut self, repository: &Repository, files: &mut Files, version: Version) -> Result<(), Diagnostic> {
        let mut changes = BTreeMap::new();
        for Difference { old, new } in repository.differences(&self.tip().commit, &version.commit)? {
            let mut origin = None;
            if let Some((path, entry)) = old {
                let of_base = || &*self.at_base.entry(path.clone()).or_insert(File { origin: path.clone(), entry });
                origin = Some(files.get(&path).unwrap_or_else(of_base).origin.clone());
                changes.entry(path).or_insert(None);
            }
            if let Some((path, entry)) = new {
                changes.insert(path.clone(), Some(File { origin: origin.unwrap_or(path), entry }));
            }
        }
        let version = Version { changes, ..version };
        version.apply_to(files);
        self.versions.push(version);
        Ok(())
    }

    pub fn at_tip(&self) -> Files {
        let mut files = self.at_base.clone();
        self.versions.iter().for_each(|version| version.apply_to(&mut files));
        files
    }

    /// Gives each path that the side changes at any time.
    pub fn paths(&self) -> BTreeSet<&str> {
        self.versions.iter().flat_map(|version| version.changes.keys()).map(String::as_str).collect()
    }
}

impl Step {
    pub fn new(commit: &str, bases: &[String], is_ours: bool) -> Step {
        Step { original: commit.to_owned(), commit: commit.to_owned(), bases: bases.to_vec(), is_ours }
    }

    /// Gives the result, and before it the version that it rests on if that is not `previous`.
    fn merge_into(&self, checkout: &mut Checkout, previous: &str, cut: &Cut) -> Result<Vec<Version>, Diagnostic> {
        let (repository, base) = (checkout.setup.repository, &self.bases[0]);
        let (mut start, mut result, mut conflicted) = (previous.to_owned(), None, Vec::new());
        // Setting a file back may show a further conflict, as with a rename.
        for _ in 0..MAX_ATTEMPTS {
            if self.bases == [start.as_str()] {
                break;
            }
            let commits = if self.is_ours { [&*self.commit, &start] } else { [&*start, &self.commit] };
            let merged = checkout.merge(&self.bases, commits, &self.commit)?;
            if merged.conflicted.is_empty() {
                let commit = repository.copy_commit(&self.commit, &merged.tree, std::slice::from_ref(&start))?;
                start = self.without_own_changes(checkout, start, &commit, cut)?;
                result = Some(commit);
                break;
            }
            start = set_back(repository, &start, &merged.conflicted, base)?;
            if conflicted.is_empty() {
                conflicted = merged.conflicted;
            }
        }
        let (start, result) = result.map_or((base.clone(), self.commit.clone()), |result| (start, result));
        let preparation = (start != previous).then(|| Version { conflicted, ..Version::new(base, &start) });
        Ok(preparation
            .into_iter()
            .chain([Version { is_step: true, ..Version::new(&self.original, &result) }])
            .collect())
    }

    /// The other side may have made the same change, and reverted it after the cut. Git keeps the step's change then, so
    /// it has to lie between the start and the result.
    fn without_own_changes(
        &self,
        checkout: &mut Checkout,
        start: String,
        result: &str,
        cut: &Cut,
    ) -> Result<String, Diagnostic> {
        let repository = checkout.setup.repository;
        let own = repository.differences(&self.bases[0], &self.commit)?.into_iter().flat_map(|it| [it.old, it.new]);
        let paths = Vec::from_iter(own.flatten().map(|(path, _)| path).filter(|it| cut.edited_later.contains(it)));
        if paths.is_empty() {
            return Ok(start);
        }
        let undone = checkout.merge(std::slice::from_ref(&self.commit), [result, &self.bases[0]], result)?;
        let (old, new) = (repository.entries(&start)?, repository.entries(&undone.tree)?);
        let paths =
            paths.into_iter().filter(|path| old.get(path) != new.get(path) && !undone.conflicted.contains(path));
        let changes = TreeChanges::from_iter(paths.map(|path| (path.clone(), new.get(&path).cloned())));
        if changes.is_empty() { Ok(start) } else { repository.commit_with(&start, &changes) }
    }
}

/// Gives a commit that has these files as the base has them, under their names there.
fn set_back(repository: &Repository, commit: &str, paths: &[String], base: &str) -> Result<String, Diagnostic> {
    let (mut paths, at_base) = (BTreeSet::from_iter(paths.iter().cloned()), repository.entries(base)?);
    for Difference { old, new } in repository.differences(base, commit)? {
        if let (Some((old, _)), Some((new, _))) = (old, new)
            && (paths.contains(&old) || paths.contains(&new))
        {
            paths.extend([old, new]);
        }
    }
    let changes = paths.into_iter().map(|path| (path.clone(), at_base.get(&path).cloned())).collect();
    repository.commit_with(commit, &changes)
}

impl Version {
    fn new(original: &str, commit: &str) -> Version {
        let (original, commit) = (original.to_owned(), commit.to_owned());
        Version { original, commit, is_step: false, conflicted: Vec::new(), changes: BTreeMap::new() }
    }

    pub fn apply_to(&self, files: &mut Files) {
        for (path, file) in &self.changes {
            match file {
                Some(file) => files.insert(path.clone(), file.clone()),
                None => files.remove(path),
            };
        }
    }
}
