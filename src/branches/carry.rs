//! Has Git merge or rebase, with the stand-ins where a migration lies between the two sides.

use super::checkout::Setup;
use super::stand_ins::{Refusal, StandIns};
use crate::base::diagnostic::Diagnostic;
use crate::base::git::Merge;

/// What both commands start from. Each tells whether Git has come to its end.
pub struct Carry<'a> {
    setup: Setup<'a>,
    /// The revision as the user has named it.
    name: &'a str,
    revision: String,
    bases: Vec<String>,
    is_forced: bool,
    announce: &'a dyn Fn(&StandIns),
}

impl<'a> Carry<'a> {
    /// `announce` hears of the stand-ins before Git gets them.
    pub fn new(
        setup: Setup<'a>,
        name: &'a str,
        is_forced: bool,
        announce: &'a dyn Fn(&StandIns),
    ) -> Result<Carry<'a>, Diagnostic> {
        setup.repository.require_clean()?;
        let (revision, bases) = (setup.repository.commit(name)?, setup.repository.merge_bases(name)?);
        Ok(Carry { setup, name, revision, bases, is_forced, announce })
    }

    pub fn merge(&self) -> Result<bool, Refusal> {
        let (repository, head) = (self.setup.repository, self.setup.repository.commit("HEAD")?);
        let with_bases = |commit: &String| [std::slice::from_ref(commit), &self.bases[1..]].concat();
        let found = match self.stand_ins(&self.revision, &with_bases(&head))? {
            None => self.stand_ins(&head, &with_bases(&self.revision))?,
            found => found,
        };
        let Some(StandIns { trees, .. }) = found else { return Ok(repository.merge_as_usual(self.name)?) };
        let stand_in = |commit: &String| match trees.get(commit) {
            Some(tree) => repository.copy_commit(commit, tree, &repository.parents(commit)?),
            None => Ok(commit.clone()),
        };
        let bases = self.bases.iter().map(stand_in).collect::<Result<_, _>>()?;
        Ok(repository.merge(self.name, &Merge { bases, ours: stand_in(&head)?, theirs: stand_in(&self.revision)? })?)
    }

    pub fn rebase(&self) -> Result<bool, Refusal> {
        let (repository, mut steps, mut commits) = (self.setup.repository, Vec::new(), Vec::new());
        for commit in repository.commits_to_rebase(&self.revision)? {
            let parent = repository.parents(&commit)?.pop();
            commits.extend(parent.iter().chain([&commit]).cloned());
            steps.push((parent, commit));
        }
        let Some(StandIns { trees, .. }) = self.stand_ins(&self.revision, &commits)? else {
            return Ok(repository.rebase_as_usual(&self.revision)?);
        };
        let mut picks = Vec::new();
        for (parent, commit) in steps {
            let parent = parent.map(|parent| repository.copy_commit(&parent, &trees[&parent], &[])).transpose()?;
            picks.push(repository.copy_commit(&commit, &trees[&commit], parent.as_slice())?);
        }
        Ok(repository.rebase(&self.revision, &picks)?)
    }

    /// Gives `None` where Git needs no help.
    fn stand_ins(&self, migrated: &str, commits: &[String]) -> Result<Option<StandIns>, Refusal> {
        if self.bases[0] == migrated || commits.iter().all(|commit| self.bases.contains(commit)) {
            return Ok(None);
        }
        let found = StandIns::write(&self.setup, &self.bases[0], migrated, commits, self.is_forced)?;
        Ok(found.inspect(self.announce))
    }
}
