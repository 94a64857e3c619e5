//! `--remove-dependency`: what becomes of the build files and of `lombok.config` once the sources are done.

mod configs;
mod java_users;
mod libraries;
mod mentions;
mod outcome;
mod reasons;
mod selection;
mod survey;

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::ThreadPoolBuildError;

use super::{Project, Skipped, Walk};
use crate::diagnostic::{Diagnostic, FileDiagnostics};
use crate::expand::Rewrite;
use crate::plan::{Change, Snapshot};
use crate::text::{Encoding, Span};
use crate::workspace::{BuildFile, Needs, Removal};
use mentions::{Effect, Kind};
use selection::Selection;
use survey::{Survey, TextFile};

pub use java_users::MigratedFiles;
pub use outcome::{BuildProblem, DependencyRemoval, Mention, ProblemKind};

const LOCK_FILE: &str = "gradle.lockfile";

impl Project {
    pub fn remove_dependency(
        &self,
        walk: &Walk,
        migrated: &MigratedFiles,
        jobs: usize,
    ) -> Result<DependencyRemoval, ThreadPoolBuildError> {
        let mut survey = self.survey(walk, migrated, jobs)?;
        let selection = Selection::new(self, walk);
        let (files, snapshots) = self.read_build_files(&survey.build_files, &selection, &mut survey.unreadable);
        let mut needs = needs_of(&survey);
        let mut removals = self.workspace.remove_lombok(&files, &needs);

        let (lomboks, unanswered) = self.lomboks_of_libraries(&files, &snapshots, &removals);
        let (active, idle_lomboks): (Vec<_>, _) = lomboks.into_iter().partition(|lombok| lombok.is_active);
        let mut outcome = DependencyRemoval { idle_lomboks, unanswered, ..DependencyRemoval::default() };
        let mut explained: HashSet<PathBuf> = HashSet::new();
        if !active.is_empty() {
            outcome.problems.extend(self.libraries_in_the_way(&active));
            explained.extend(active.iter().map(|lombok| self.own_build_file(&lombok.module)));
            needs.sources.extend(explained.iter().cloned());
            removals = self.workspace.remove_lombok(&files, &needs);
        }

        let (mut holders, mut keeping, mut held) = (BTreeSet::new(), HashSet::new(), Vec::new());
        for ((file, snapshot), removal) in files.iter().zip(snapshots).zip(removals) {
            let keeps_lombok = removal.stays.is_some() || !removal.left.is_empty();
            if keeps_lombok {
                keeping.insert(file.path.as_path());
            }
            if !selection.concerns(&file.path) {
                continue;
            }
            outcome.held += usize::from(keeps_lombok);
            if keeps_lombok {
                holders.extend(removal.holders.iter().cloned());
            } else {
                survey.texts.extend(remaining_mentions(file, &removal, migrated.are_written));
            }
            match removal.stays {
                _ if !removal.left.is_empty() => drop(explained.insert(file.path.clone())),
                Some(entry) => held.push((file, entry)),
                None => {}
            }
            self.add_removal(snapshot, removal, &mut outcome);
        }
        outcome.plan.changes.sort_by(|left, right| left.path().cmp(right.path()));

        let mut configs = self.unread_configs(&survey.configs, &selection, &needs.sources, &keeping);
        let reads = |file: &TextFile, config: &Path| {
            file.lines_with(Effect::ReadsConfig).any(|line| configs::may_name(line, config))
        };
        let config_readers: Vec<&TextFile> =
            survey.texts.iter().filter(|file| configs.iter().any(|config| reads(file, config))).collect();
        // A config that stays keeps what it imports.
        let named = configs.iter().filter(|config| config_readers.iter().any(|file| reads(file, config)));
        let staying: HashSet<PathBuf> = named.flat_map(|config| self.configs_for(&config.with_file_name(""))).collect();
        configs.retain(|config| !staying.contains(config));

        for file in &survey.texts {
            let is_stale_lock =
                file.path.ends_with(LOCK_FILE) && walk.covers(&file.path) && !self.has_lombok_at(&file.path, &keeping);
            let is_in_the_way = holders.contains(&file.path) || config_readers.iter().any(|it| it.path == file.path);
            if is_stale_lock || is_in_the_way {
                outcome.problems.extend(self.text_in_the_way(file, is_stale_lock));
                explained.insert(file.path.clone());
            } else if walk.covers(&file.path) || keeping.is_empty() {
                outcome.mentions.push(self.mention(file));
            }
        }
        for module in survey.absent_modules.iter().filter(|module| holders.contains(*module)) {
            outcome.problems.push(self.absent_module(module));
        }
        outcome.problems.extend(survey.unreadable.iter().map(|(path, found)| self.problem_with(path, found.clone())));
        explained.extend(survey.absent_modules.iter().chain(survey.unreadable.iter().map(|(path, _)| path)).cloned());
        outcome.problems.sort_by(|left, right| left.file.path.cmp(&right.file.path));
        outcome.mentions.sort_by(|left, right| left.path.cmp(&right.path));
        outcome.problems.extend(self.why_they_stay(&held, &holders, &explained));

        for config in configs {
            match self.read_build_file(&config) {
                Ok(file) => outcome.plan.changes.push(Change::Delete { file }),
                Err(diagnostic) => outcome.problems.push(self.problem_with(&config, diagnostic)),
            }
        }
        Ok(DependencyRemoval { compiled_unrelated: survey.compiled_unrelated, ..outcome })
    }

    /// Gives each build file that the command line concerns, with the places in it that are Lombok's.
    pub fn lombok_in_build_files(&self, walk: &Walk) -> (Vec<(Arc<Snapshot>, Vec<Span>)>, Vec<Skipped>) {
        let (selection, mut unreadable) = (Selection::new(self, walk), Vec::new());
        let (files, snapshots) =
            self.read_build_files(&self.list_builds(walk).build_files, &selection, &mut unreadable);
        let found = files.iter().zip(snapshots.into_iter().zip(self.workspace.lombok_in(&files)));
        unreadable.retain(|(path, _)| selection.concerns(path));
        (found.filter(|(file, _)| selection.concerns(&file.path)).map(|(_, found)| found).collect(), unreadable)
    }

    fn read_build_files(
        &self,
        paths: &BTreeSet<PathBuf>,
        selection: &Selection,
        unreadable: &mut Vec<Skipped>,
    ) -> (Vec<BuildFile>, Vec<Arc<Snapshot>>) {
        let (mut files, mut snapshots) = (Vec::new(), Vec::new());
        for path in paths {
            match self.read_build_file(path) {
                Ok(snapshot) => {
                    let (text, is_selected) = (snapshot.text.clone(), selection.may_change(path));
                    files.push(BuildFile { path: path.clone(), text, is_selected });
                    snapshots.push(snapshot);
                }
                Err(diagnostic) => unreadable.push((path.clone(), diagnostic)),
            }
        }
        (files, snapshots)
    }

    pub(super) fn read_build_file(&self, path: &Path) -> Result<Arc<Snapshot>, Diagnostic> {
        Ok(Arc::new(Snapshot::of_file(self.shown(path), |_| Encoding::UTF_8)?.keeping_every_byte()))
    }

    fn add_removal(&self, file: Arc<Snapshot>, removal: Removal, outcome: &mut DependencyRemoval) {
        let mut diagnostics = Vec::from_iter(reasons::first_with_count(&file.text, removal.left));
        let rewrite = Rewrite::of(&file.text, removal.edits).and_then(|rewrite| {
            rewrite.iter().try_for_each(|rewrite| file.check_writable([&rewrite.text].into_iter()))?;
            Ok(rewrite)
        });
        match rewrite {
            Ok(Some(Rewrite { text, edits, .. })) => {
                outcome.plan.changes.push(Change::Edit { file: Arc::clone(&file), text, edits });
            }
            Ok(None) => {}
            Err(diagnostic) => diagnostics.push(diagnostic),
        }
        if !diagnostics.is_empty() {
            let file = FileDiagnostics { path: file.path.clone(), text: file.text.clone(), diagnostics };
            outcome.problems.push(BuildProblem { kind: ProblemKind::BuildFile, file });
        }
    }
}

fn needs_of(survey: &Survey) -> Needs {
    let mut needs = Needs::default();
    for (path, java) in &survey.java_files {
        needs.sources.extend(java.lombok.then(|| path.clone()));
        needs.spotbugs_sources.extend(java.spotbugs_annotations.then(|| path.clone()));
    }
    for file in &survey.texts {
        match file.worst_effect() {
            Effect::Uses => needs.sources.push(file.path.clone()),
            Effect::Activates | Effect::Breaks => needs.steps.push(file.path.clone()),
            Effect::ReadsConfig | Effect::None => {}
        }
    }
    // What isn't there, or can't be read, may need Lombok.
    needs.sources.extend(survey.absent_modules.iter().chain(survey.unreadable.iter().map(|(path, _)| path)).cloned());
    needs
}

/// The lines are those of the file as it is on disk after the run.
fn remaining_mentions(file: &BuildFile, removal: &Removal, is_written: bool) -> Option<TextFile> {
    let (text, gone) = match Rewrite::of(&file.text, removal.edits.clone()) {
        Ok(Some(rewrite)) if is_written => (rewrite.text, &[][..]),
        _ => (file.text.clone(), &removal.edits[..]),
    };
    let kind = Kind::of(&file.path, &text, false)?;
    let mut lines = mentions::lines_in(&text, kind, false);
    lines.retain(|line| !gone.iter().any(|edit| edit.span.contains(line.span)));
    // The build's own reader has judged all else.
    lines.iter_mut().filter(|line| line.effect != Effect::ReadsConfig).for_each(|line| line.effect = Effect::None);
    (!lines.is_empty()).then(|| TextFile { path: file.path.clone(), text, kind, lines })
}
