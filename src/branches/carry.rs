//! Has Git merge or rebase, with the stand-ins where a migration lies between the two sides.

use std::collections::HashSet;
use std::path::Path;

use super::checkout::{Checkout, Setup};
use super::inventory::Inventory;
use super::migration::Migration;
use super::refusal::Refusal;
use super::side::Side;
use super::stand_ins::StandIns;
use crate::base::diagnostic::Diagnostic;
use crate::base::git::{Pick, Repository, TreeChanges};
use crate::workspace::UNLOMBOK_TOML;

/// What both commands start from. Each tells whether Git has come to its end.
pub struct Carry<'a> {
    setup: Setup<'a>,
    /// The revision as the user has named it.
    name: &'a str,
    revision: String,
    head: String,
    bases: Vec<String>,
    announce: &'a dyn Fn(&StandIns),
}

impl<'a> Carry<'a> {
    /// `announce` hears of the stand-ins before Git gets them.
    pub fn new(setup: Setup<'a>, name: &'a str, announce: &'a dyn Fn(&StandIns)) -> Result<Carry<'a>, Diagnostic> {
        let repository = setup.repository;
        repository.require_clean()?;
        let (revision, head) = (repository.commit(name)?, repository.commit("HEAD")?);
        Ok(Carry { setup, name, revision, head, bases: repository.merge_bases(name)?, announce })
    }

    pub fn merge(&self) -> Result<bool, Refusal> {
        let repository = self.setup.repository;
        if self.has_one_side() {
            return Ok(repository.merge_as_usual(self.name)?);
        }
        let mut checkout = self.checkout()?;
        let [base, head, revision] = &self.inventories(&mut checkout)?;
        let (ours, theirs) =
            (Migration::between(repository, base, head)?, Migration::between(repository, base, revision)?);
        let size = |migration: &Migration| (migration.is_complete(), migration.migrated_files().count());
        let (migration, other) = if size(&ours) > size(&theirs) { (&ours, &theirs) } else { (&theirs, &ours) };
        if migration.is_empty() {
            drop(checkout);
            return Ok(repository.merge_as_usual(self.name)?);
        }
        if let Some(path) = overtaken_file(repository, other, migration.after)? {
            let cause =
                format!("both sides have migrated, and one has changed {path}, which only the other has expanded");
            return Err(Diagnostic::new(cause, "expand that file on its side too, with `unlombok apply`").into());
        }
        repository.require_settings_for_merge(&self.revision)?;

        let later = self.bases[1..].iter().chain([&other.after.commit]).map(|commit| (commit.clone(), commit.clone()));
        let side = Side::new(repository, &base.commit, later.collect())?;
        let mut stand_ins = Vec::new();
        for (version, tree) in side.versions.iter().zip(self.stand_ins(&mut checkout, migration, &side)?) {
            stand_ins.push(repository.copy_commit(&version.commit, &tree, &repository.parents(&version.commit)?)?);
        }
        let tip = stand_ins.pop().unwrap_or_default();
        let sides = [&self.head, &self.revision].map(|it| if *it == other.after.commit { &*tip } else { it.as_str() });
        let merged = checkout.files.merge(&stand_ins, sides, self.name)?;
        drop(checkout);
        Ok(repository.merge(self.name, [&self.head, &self.revision], &merged)?)
    }

    pub fn rebase(&self) -> Result<bool, Refusal> {
        let repository = self.setup.repository;
        let commits = repository.commits_since(&self.revision)?;
        let has_merges = commits.iter().any(|commit| commit.len() > 2);
        if self.has_one_side() && !has_merges {
            return Ok(repository.rebase_as_usual(self.name)?);
        }
        let mut checkout = self.checkout()?;
        let [base, head, revision] = &self.inventories(&mut checkout)?;
        if has_merges {
            self.require_no_merged_migration(&mut checkout, &commits, base)?;
        }
        if let Some(path) = overtaken_file(repository, &Migration::between(repository, base, head)?, revision)? {
            let cause = format!("this branch has a migration, and `{}` has new Lombok, as in {path}", self.name);
            return Err(Diagnostic::new(cause, "use `unlombok merge`, which expands it, or migrate anew").into());
        }
        let migration = Migration::between(repository, base, revision)?;
        if migration.is_empty() {
            drop(checkout);
            return Ok(repository.rebase_as_usual(self.name)?);
        }
        repository.require_settings_for_rebase(has_merges)?;

        let picked: HashSet<String> = repository.commits_to_rebase(&self.revision)?.into_iter().collect();
        let mut row = Vec::new();
        // A commit that Git passes over, since the revision has it too, is still part of the later versions.
        for commit in commits.iter().filter(|commit| !has_merges || picked.contains(&commit[0])) {
            let Some(parent) = commit.get(1) else {
                let cause = format!("the branch has merged another history, which starts at {:.10}", commit[0]);
                return Err(Diagnostic::new(cause, "use `unlombok merge`").into());
            };
            row.push((&commit[0], parent));
        }
        let side = Side::in_a_row(repository, &mut checkout.files, &base.commit, &row)?;
        let trees = self.stand_ins(&mut checkout, &migration, &side)?;
        drop(checkout);
        Ok(repository.rebase(self.name, &picks(repository, &side, &trees)?)?)
    }

    fn has_one_side(&self) -> bool {
        self.bases.contains(&self.head) || self.bases.contains(&self.revision)
    }

    /// The newest `unlombok.toml` holds for all commits. Where both sides have changed one, that is the revision's.
    fn checkout(&self) -> Result<Checkout<'_>, Diagnostic> {
        let mut tomls = TreeChanges::new();
        for side in [&self.head, &self.revision] {
            let new = self.setup.repository.differences(&self.bases[0], side)?.into_iter().filter_map(|it| it.new);
            let new = new.filter(|(path, _)| Path::new(path).ends_with(UNLOMBOK_TOML));
            tomls.extend(new.map(|(path, entry)| (path, Some(entry))));
        }
        Checkout::new(&self.setup, tomls)
    }

    /// Gives those of the base, of HEAD and of the revision.
    fn inventories(&self, checkout: &mut Checkout) -> Result<[Inventory; 3], Diagnostic> {
        let revision = Inventory::take(checkout, &self.revision)?;
        let head = Inventory::take(checkout, &self.head)?;
        Ok([Inventory::take(checkout, &self.bases[0])?, head, revision])
    }

    /// A rebase drops the merge in which the branch's older commits were expanded.
    fn require_no_merged_migration(
        &self,
        checkout: &mut Checkout,
        commits: &[Vec<String>],
        base: &Inventory,
    ) -> Result<(), Refusal> {
        let (repository, own) = (self.setup.repository, HashSet::<_>::from_iter(commits.iter().map(|it| &it[0])));
        let parents = commits.iter().flat_map(|commit| &commit[1..]).filter(|parent| !own.contains(parent));
        let start = repository.common_ancestor(&Vec::from_iter(parents.chain([&base.commit])))?;
        let start = Inventory::take(checkout, &start)?;
        let migration = Migration::between(repository, &start, base)?;
        for origin in migration.migrated_files() {
            if migration.has_added_members(repository, origin)? {
                let cause = "the branch has merged a migration, and a rebase would bring its older Lombok back";
                return Err(Diagnostic::new(cause, "use `unlombok merge`").into());
            }
        }
        Ok(())
    }

    fn stand_ins(&self, checkout: &mut Checkout, migration: &Migration, side: &Side) -> Result<Vec<String>, Refusal> {
        let stand_ins = StandIns::write(checkout, migration, side)?;
        (self.announce)(&stand_ins);
        Ok(stand_ins.trees)
    }
}

/// Finds a file of the other side that has Lombok which the migration would have expanded, had it known the change.
fn overtaken_file(
    repository: &Repository,
    migration: &Migration,
    other: &Inventory,
) -> Result<Option<String>, Diagnostic> {
    let has_left_build = migration.is_complete() && migration.after.build_entries.is_empty();
    for (path, features) in &other.features {
        if other.tree.get(path) == migration.before.tree.get(path) {
            continue;
        }
        let is_expanded = migration.lost_in(path).any(|lost| features.contains_key(lost));
        if has_left_build || (is_expanded && migration.has_added_members(repository, path)?) {
            return Ok(Some(path.clone()));
        }
    }
    Ok(None)
}

fn picks(repository: &Repository, side: &Side, trees: &[String]) -> Result<Vec<Pick>, Diagnostic> {
    let (mut picks, mut parent) = (Vec::new(), repository.copy_commit(&side.versions[0].original, &trees[0], &[])?);
    for (version, trees) in side.versions[1..].iter().zip(trees.windows(2)) {
        parent = repository.copy_commit(&version.original, &trees[1], &[parent])?;
        let is_dropped = trees[0] == trees[1] && !version.changes.is_empty();
        picks.push(Pick { original: version.original.clone(), stand_in: parent.clone(), is_dropped });
    }
    Ok(picks)
}
