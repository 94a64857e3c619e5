//! Has Git merge or rebase, with the stand-ins where a migration lies between the two sides.

use std::collections::HashSet;
use std::path::Path;

use super::checkout::{Checkout, Setup};
use super::history::History;
use super::refusal::Refusal;
use super::report::Report;
use super::side::Step;
use super::sides::Sides;
use super::stages;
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
    announce: &'a dyn Fn(&Report),
}

impl<'a> Carry<'a> {
    /// `announce` hears of the stand-ins before Git gets them.
    pub fn new(setup: Setup<'a>, name: &'a str, announce: &'a dyn Fn(&Report)) -> Result<Carry<'a>, Diagnostic> {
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
        sides.require_nothing_overtaken(checkout, other, &migrated.inventory)?;
        let steps = vec![Step::new(&other.inventory.commit, &self.bases, !is_ours)];
        let require_settings = || repository.require_settings_for_merge(&self.revision);
        let Some(crossing) = stages::cross(checkout, &sides, [migrated, other], steps, &require_settings)? else {
            return Ok(None);
        };
        (self.announce)(&crossing.report);
        let Step { commit, bases, .. } = &crossing.steps[0];
        let commits = if is_ours { [&*self.head, commit] } else { [&**commit, &self.revision] };
        Ok(Some(checkout.merge(bases, commits, self.name)?))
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
        if let Some(path) = sides.overtaken_file(checkout, &sides.head, &sides.revision.inventory)? {
            let cause = format!("this branch has a migration, and `{}` has new Lombok, as in {path}", self.name);
            return Err(Diagnostic::new(cause, "use `unlombok merge`, which expands it, or migrate anew").into());
        }
        let picked = HashSet::<String>::from_iter(repository.commits_to_rebase(&self.revision)?);
        let picked = Vec::from_iter(commits.iter().filter(|commit| picked.contains(&commit[0])));
        let require_settings = || {
            if let Some(root) = picked.iter().find(|commit| commit.len() == 1) {
                let cause = format!("the branch has merged another history, which starts at {:.10}", root[0]);
                return Err(Diagnostic::new(cause, "use `unlombok merge`"));
            }
            repository.require_settings_for_rebase(has_merges)
        };
        let steps = picked.iter().map(|commit| Step::new(&commit[0], &commit[1..], false)).collect();
        let Some(crossing) = stages::cross(checkout, &sides, [&sides.revision, &sides.head], steps, &require_settings)?
        else {
            return Ok(None);
        };
        (self.announce)(&crossing.report);

        let is_empty = |commit: &str| repository.differences(&format!("{commit}^"), commit).map(|it| it.is_empty());
        let mut picks = Vec::new();
        for Step { original, commit, .. } in crossing.steps {
            picks.push(Pick { is_dropped: is_empty(&commit)? && !is_empty(&original)?, original, stand_in: commit });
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
        if History::of(checkout, &[start], &self.bases[0])?.has_stages() {
            let cause = "the branch has merged a migration, and a rebase would bring its older Lombok back";
            return Err(Diagnostic::new(cause, "use `unlombok merge`"));
        }
        Ok(())
    }
}
