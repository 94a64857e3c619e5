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

use super::{Note, Project, Skipped, Walk};
use crate::base::diagnostic::{Diagnostic, FileDiagnostics};
use crate::base::snapshot::Snapshot;
use crate::base::text::{Encoding, Span};
use crate::plan::Change;
use crate::render::Rewrite;
use crate::workspace::{BuildFile, Needs, Removal};
use mentions::{Effect, Kind};
use selection::Selection;
use survey::{Survey, TextFile};

pub use java_users::MigratedFiles;
pub use outcome::{BuildProblem, DependencyRemoval, Mention, ProblemKind};

const LOCK_FILE: &str = "gradle.lockfile";

/// A build file, and the places in it that are Lombok's.
type LombokPlaces = (Arc<Snapshot>, Vec<Span>);

/// What the removal has found out so far.
#[derive(Default)]
struct Draft {
    outcome: DependencyRemoval,
    /// These build files keep Lombok.
    keeping: HashSet<PathBuf>,
    /// Those stay for these files.
    holders: BTreeSet<PathBuf>,
    /// These files have an error of their own.
    explained: HashSet<PathBuf>,
}

impl Project {
    pub fn remove_dependency(
        &self,
        walk: &Walk,
        migrated: &MigratedFiles,
        jobs: usize,
    ) -> Result<DependencyRemoval, Diagnostic> {
        let (mut survey, selection) = (self.survey(walk, migrated, jobs)?, Selection::new(self, walk));
        let (files, snapshots) = self.read_build_files(&survey.build_files, &selection, &mut survey.unreadable);
        let (mut needs, mut draft, mut held) = (needs_of(&survey), Draft::default(), Vec::new());
        let mut removals = self.workspace.remove_lombok(&files, &needs);
        if !migrated.is_forecast {
            self.ask_about_libraries(&files, &snapshots, &removals, &mut draft);
        }
        if !draft.explained.is_empty() {
            needs.sources.extend(draft.explained.iter().cloned());
            removals = self.workspace.remove_lombok(&files, &needs);
        }

        for ((file, snapshot), removal) in files.iter().zip(snapshots).zip(removals) {
            let keeps_lombok = removal.stays.is_some() || !removal.left.is_empty();
            if keeps_lombok {
                draft.keeping.insert(file.path.clone());
            }
            if !selection.concerns(&file.path) {
                continue;
            }
            if keeps_lombok {
                draft.outcome.held += 1;
                draft.holders.extend(removal.holders.iter().cloned());
            } else {
                survey.texts.extend(remaining_mentions(file, &removal, migrated.are_written));
            }
            if !removal.left.is_empty() {
                draft.explained.insert(file.path.clone());
            } else if let Some(entry) = removal.stays {
                held.push((file, entry));
            }
            self.add_removal(snapshot, removal, &mut draft.outcome);
        }
        draft.outcome.plan.changes.sort_by(|left, right| left.path().cmp(right.path()));

        let mut configs = self.unread_configs(&survey.configs, &selection, &needs.sources, &draft.keeping);
        draft.holders.extend(self.keep_named_configs(&mut configs, &survey.texts));
        survey.texts.retain(|file| !configs.contains(&file.path));
        self.explain_other_files(&survey, walk, &mut draft);
        let Draft { mut outcome, holders, explained, .. } = draft;
        outcome.problems.extend(self.why_they_stay(&held, &holders, &explained));
        for config in configs {
            match self.read_build_file(&config) {
                Ok(file) => outcome.plan.changes.push(Change::Delete { file }),
                Err(diagnostic) => outcome.problems.push(self.problem_with(&config, diagnostic)),
            }
        }
        Ok(DependencyRemoval { compiled_unrelated: survey.compiled_unrelated, ..outcome })
    }

    /// A module on whose class path javac would find a library's Lombok keeps its own.
    fn ask_about_libraries(
        &self,
        files: &[BuildFile],
        snapshots: &[Arc<Snapshot>],
        removals: &[Removal],
        draft: &mut Draft,
    ) {
        let (lomboks, unanswered) = self.lomboks_of_libraries(files, snapshots, removals);
        let (active, idle): (Vec<_>, _) = lomboks.into_iter().partition(|lombok| lombok.is_active);
        (draft.outcome.idle_lomboks, draft.outcome.unanswered) = (idle, unanswered);
        draft.outcome.problems.extend(self.libraries_in_the_way(&active));
        draft.explained.extend(active.iter().map(|lombok| self.own_build_file(&lombok.module)));
    }

    /// Gives an error to each file that is in the way, and a note to each other one that mentions Lombok.
    fn explain_other_files(&self, survey: &Survey, walk: &Walk, draft: &mut Draft) {
        let Draft { outcome, keeping, holders, explained } = draft;
        for file in &survey.texts {
            let is_stale_lock =
                file.path.ends_with(LOCK_FILE) && walk.covers(&file.path) && !self.has_lombok_at(&file.path, keeping);
            if is_stale_lock || holders.contains(&file.path) {
                outcome.problems.extend(self.text_in_the_way(file, is_stale_lock));
                explained.insert(file.path.clone());
            } else if walk.covers(&file.path) || keeping.is_empty() {
                outcome.mentions.push(self.mention(file));
            }
        }
        for module in survey.absent_modules.iter().filter(|module| holders.contains(*module)) {
            outcome.problems.push(self.absent_module(module));
            self.notes.withdraw(&Note::AbsentModule(module.clone()));
            explained.insert(module.clone());
        }
        for (path, found) in &survey.unreadable {
            outcome.problems.push(self.problem_with(path, found.clone()));
            explained.insert(path.clone());
        }
        outcome.problems.sort_by(|left, right| left.file.path.cmp(&right.file.path));
        outcome.mentions.sort_by(|left, right| left.path.cmp(&right.path));
    }

    /// Gives each build file that the command line concerns, and those that can't be read.
    pub fn lombok_in_build_files(&self, walk: &Walk) -> (Vec<LombokPlaces>, Vec<Skipped>) {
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
        let mut file = Snapshot::of_file(path, |_| Encoding::UTF_8)?.keeping_every_byte();
        file.path = self.shown(path).to_owned();
        Ok(Arc::new(file))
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
