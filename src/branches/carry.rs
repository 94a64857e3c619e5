//! Has Git merge or rebase, with the stand-ins where a migration lies between the two sides.

use std::collections::HashSet;
use std::path::Path;

use super::checkout::{Checkout, Setup};
use super::history::History;
use super::refusal::Refusal;
use super::side::{Side, Step};
use super::sides::Sides;
use super::stand_ins::StandIns;
use crate::base::diagnostic::Diagnostic;
use crate::base::git::{MergedTree, Pick, TreeChanges};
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
        Ok(match self.merged_tree()? {
            Some(merged) => repository.merge(self.name, [&self.head, &self.revision], &merged)?,
            None => repository.merge_as_usual(self.name)?,
        })
    }

    pub fn rebase(&self) -> Result<bool, Refusal> {
        let repository = self.setup.repository;
        Ok(match self.picks()? {
            Some(picks) => repository.rebase(self.name, &picks)?,
            None => repository.rebase_as_usual(self.name)?,
        })
    }

    /// Gives `None` where Git needs no help.
    fn merged_tree(&self) -> Result<Option<MergedTree>, Refusal> {
        if self.has_one_side() {
            return Ok(None);
        }
        let (repository, checkout) = (self.setup.repository, &mut self.checkout()?);
        let sides = Sides::survey(checkout, &self.bases, [&self.head, &self.revision])?;
        let is_ours = sides.head.size > sides.revision.size;
        let (migrated, other) = if is_ours { (&sides.head, &sides.revision) } else { (&sides.revision, &sides.head) };
        if let Some(path) = sides.overtaken_file(checkout, other, migrated)? {
            let cause =
                format!("both sides have migrated, and one has changed {path}, which only the other has expanded");
            return Err(Diagnostic::new(cause, "expand that file on its side too, with `unlombok apply`").into());
        }
        let Some(before) = sides.before_migration(checkout, migrated, other)? else { return Ok(None) };
        repository.require_settings_for_merge(&self.revision)?;

        let step = Step { commit: &other.inventory.commit, bases: &self.bases, is_ours: !is_ours };
        let side = Side::on_top_of(checkout, &before.commit, &[step])?;
        let stand_ins = StandIns::write(checkout, [&before, &migrated.inventory], &side)?;
        (self.announce)(&stand_ins);
        let [.., base, tip] = &commits_of(checkout, &side, &stand_ins)?[..] else { return Ok(None) };
        let commits = if is_ours { [&*self.head, tip] } else { [&**tip, &self.revision] };
        Ok(Some(checkout.merge(std::slice::from_ref(base), commits, self.name)?))
    }

    /// Gives `None` where Git needs no help.
    fn picks(&self) -> Result<Option<Vec<Pick>>, Refusal> {
        let repository = self.setup.repository;
        let commits = repository.commits_between(std::slice::from_ref(&self.revision), &self.head)?;
        let has_merges = commits.iter().any(|commit| commit.len() > 2);
        if self.has_one_side() && !has_merges {
            return Ok(None);
        }
        let checkout = &mut self.checkout()?;
        let sides = Sides::survey(checkout, &self.bases, [&self.head, &self.revision])?;
        if has_merges {
            self.require_no_merged_migration(checkout, &commits)?;
        }
        if let Some(path) = sides.overtaken_file(checkout, &sides.head, &sides.revision)? {
            let cause = format!("this branch has a migration, and `{}` has new Lombok, as in {path}", self.name);
            return Err(Diagnostic::new(cause, "use `unlombok merge`, which expands it, or migrate anew").into());
        }
        let Some(before) = sides.before_migration(checkout, &sides.revision, &sides.head)? else { return Ok(None) };
        repository.require_settings_for_rebase(has_merges)?;

        let picked = HashSet::<String>::from_iter(repository.commits_to_rebase(&self.revision)?);
        let picked = Vec::from_iter(commits.iter().filter(|commit| picked.contains(&commit[0])));
        if let Some(root) = picked.iter().find(|commit| commit.len() == 1) {
            let cause = format!("the branch has merged another history, which starts at {:.10}", root[0]);
            return Err(Diagnostic::new(cause, "use `unlombok merge`").into());
        }
        let steps = Vec::from_iter(picked.iter().map(|it| Step { commit: &it[0], bases: &it[1..], is_ours: false }));
        let side = Side::on_top_of(checkout, &before.commit, &steps)?;
        let stand_ins = StandIns::write(checkout, [&before, &sides.revision.inventory], &side)?;
        (self.announce)(&stand_ins);

        let (mut picks, stand_in_commits) = (Vec::new(), commits_of(checkout, &side, &stand_ins)?);
        for (index, version) in side.versions.iter().enumerate().filter(|(_, version)| version.is_step) {
            let (original, is_empty) = (version.original.clone(), stand_ins.trees[index - 1] == stand_ins.trees[index]);
            let is_dropped = is_empty && !repository.differences(&format!("{original}^"), &original)?.is_empty();
            picks.push(Pick { original, stand_in: stand_in_commits[index].clone(), is_dropped });
        }
        Ok(Some(picks))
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

    /// A rebase drops the merge in which the branch's older commits were expanded.
    fn require_no_merged_migration(&self, checkout: &Checkout, commits: &[Vec<String>]) -> Result<(), Diagnostic> {
        let own = HashSet::<&String>::from_iter(commits.iter().map(|commit| &commit[0]));
        let parents = commits.iter().flat_map(|commit| &commit[1..]).filter(|parent| !own.contains(parent));
        let start = self.setup.repository.common_ancestor(&Vec::from_iter(parents.chain(&self.bases)))?;
        if History::of(checkout, &[start], &self.bases[0])?.has_steps() {
            let cause = "the branch has merged a migration, and a rebase would bring its older Lombok back";
            return Err(Diagnostic::new(cause, "use `unlombok merge`"));
        }
        Ok(())
    }
}

/// Gives each version's stand-in as a commit on the one before, with the author and the message of its original.
fn commits_of(checkout: &mut Checkout, side: &Side, stand_ins: &StandIns) -> Result<Vec<String>, Diagnostic> {
    let (repository, mut commits) = (checkout.setup.repository, Vec::<String>::new());
    for (version, tree) in side.versions.iter().zip(&stand_ins.trees) {
        commits.push(repository.copy_commit(&version.original, tree, &commits[commits.len().saturating_sub(1)..])?);
    }
    for (version, around) in side.versions[1..].iter().zip(commits.windows(3)) {
        if !version.conflicted.is_empty() {
            require_same_conflicts(checkout, &version.conflicted, around)?;
        }
    }
    Ok(commits)
}

/// A conflict between two annotations may be gone once they are expanded, though neither knows the other side's fields.
/// `commits` are the stand-ins of one side, of the base and of the other side.
fn require_same_conflicts(checkout: &mut Checkout, paths: &[String], commits: &[String]) -> Result<(), Diagnostic> {
    let expanded = checkout.merge(&commits[1..2], [&commits[0], &commits[2]], &commits[2])?;
    let Some(path) = paths.iter().find(|path| !expanded.conflicted.contains(path)) else { return Ok(()) };
    Err(Diagnostic::new(
        format!("the two sides have a conflict in the Lombok of {path}"),
        "resolve it first, with Git's own merge or rebase and the last commit before the migration",
    ))
}
