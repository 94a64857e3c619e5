//! Decides which build files and configs change, and explains the others.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;

use super::build_files::{self, Needs, Removal};
use super::libraries::{self, Remaining};
use super::listing::Listing;
use super::mentions::{self, Effect, Kind, TextFile};
use super::origins::{OriginSearch, Origins};
use super::scope::ChangeScope;
use super::survey::Survey;
use super::{configs, reasons};
use crate::base::diagnostic::{Diagnostic, FileDiagnostics};
use crate::base::snapshot::Snapshot;
use crate::base::text::{Span, splice};
use crate::migration::plan::{BuildProblem, Change, Mention, Plan, ProblemKind, RemovalOutcome};
use crate::workspace::{BuildFile, Note, Skipped, Sources};

/// A build file, and the places in it that are Lombok's.
type LombokPlaces = (Snapshot, Vec<Span>);

/// What the removal has found out so far.
struct Draft<'a> {
    sources: &'a Sources,
    scope: ChangeScope<'a>,
    edits: Vec<Change>,
    deletions: Vec<Change>,
    outcome: RemovalOutcome,
    /// These build files keep Lombok.
    keeping: HashSet<PathBuf>,
    /// Those stay for these files.
    holders: BTreeSet<PathBuf>,
    /// These files have an error of their own.
    explained: HashSet<PathBuf>,
}

/// Adds the removal to a plan whose sources are settled.
pub fn add_to(plan: &mut Plan, survey: Survey, sources: &Sources) {
    let Draft { edits, deletions, outcome, .. } = Draft::of(sources, survey, Some(plan));
    // A config that goes needs no edit.
    plan.configs.retain(|edit| deletions.iter().all(|deletion| deletion.path() != edit.path()));
    plan.configs.extend(deletions);
    plan.build_files = edits;
    plan.removal = Some(outcome);
}

/// Gives the edits of the build files and the problems, as they would be if no Java used Lombok. It runs no build.
pub fn forecast(sources: &Sources) -> Result<(Vec<Change>, Vec<BuildProblem>), Diagnostic> {
    let draft = Draft::of(sources, Survey::without_java_users(sources)?, None);
    Ok((draft.edits, draft.outcome.problems))
}

/// Gives each build file that the command line concerns, and those that can't be read.
pub fn lombok_in_build_files(sources: &Sources) -> (Vec<LombokPlaces>, Vec<Skipped>) {
    let scope = ChangeScope::new(sources);
    let mut unreadable = Vec::new();
    let (files, snapshots) = read_build_files(&Listing::of(sources).build_files, sources, &scope, &mut unreadable);
    let found = files.iter().zip(snapshots.into_iter().zip(build_files::lombok_in(&sources.workspace, &files)));
    unreadable.retain(|(path, _)| scope.concerns(path));
    (found.filter(|(file, _)| scope.concerns(&file.path)).map(|(_, found)| found).collect(), unreadable)
}

impl<'a> Draft<'a> {
    fn of(sources: &'a Sources, mut survey: Survey, plan: Option<&Plan>) -> Draft<'a> {
        let mut draft = Draft {
            sources,
            scope: ChangeScope::new(sources),
            edits: Vec::new(),
            deletions: Vec::new(),
            outcome: RemovalOutcome::default(),
            keeping: HashSet::new(),
            holders: BTreeSet::new(),
            explained: HashSet::new(),
        };
        let (files, snapshots) = read_build_files(&survey.build_files, sources, &draft.scope, &mut survey.unreadable);
        let mut needs = survey.needs(plan);
        let mut removals = build_files::remove_lombok(&sources.workspace, &files, &needs);
        let mut extensions = Origins::new();
        if removals.iter().any(|removal| !removal.edits.is_empty()) {
            extensions = OriginSearch { sources, files: &files, removals: &removals }.extensions();
        }
        let remaining = plan.map(|plan| libraries::lomboks_after(plan, sources, &files, &removals)).unwrap_or_default();
        draft.add_libraries(&remaining);
        draft.add_origins(extensions);
        if !draft.explained.is_empty() {
            needs.sources.extend(draft.explained.iter().cloned());
            removals = build_files::remove_lombok(&sources.workspace, &files, &needs);
        }
        if needs.sources.is_empty() {
            draft.add_jars(&survey.jars);
        }
        if let Some(plan) = plan.filter(|_| survey.jars.is_empty()) {
            let search = OriginSearch { sources, files: &files, removals: &removals };
            let hidden = search.hidden_lomboks(plan, &remaining, &survey.configs);
            draft.keeping.extend(hidden.iter().flat_map(|(_, files)| files.clone()));
            draft.add_origins(hidden);
        }
        let mut held = Vec::new();
        for ((file, snapshot), removal) in files.iter().zip(snapshots).zip(removals) {
            held.extend(draft.add_build_file(file, snapshot, removal, &mut survey.texts).map(|entry| (file, entry)));
        }
        draft.edits.sort_by(|left, right| left.path().cmp(right.path()));
        let configs = draft.unread_configs(&mut survey, &needs, plan);
        draft.explain_other_files(&survey);
        draft.outcome.problems.extend(reasons::why_they_stay(sources, &held, &draft.holders, &draft.explained));
        for config in configs {
            match sources.read_build_file(&config) {
                Ok(file) => draft.deletions.push(Change::Delete { file }),
                Err(diagnostic) => draft.outcome.problems.push(reasons::problem_with(sources, &config, diagnostic)),
            }
        }
        draft.outcome.compiled_unrelated = survey.compiled_unrelated;
        draft
    }

    /// A module on whose class path javac would find a library's Lombok keeps its own.
    fn add_libraries(&mut self, remaining: &Remaining) {
        let (active, idle): (Vec<_>, _) = remaining.of_libraries.iter().cloned().partition(|lombok| lombok.is_active);
        self.outcome.idle_lomboks = idle;
        self.outcome.unanswered.clone_from(&remaining.failures);
        self.outcome.problems.extend(reasons::libraries_in_the_way(self.sources, &active));
        self.explained.extend(active.iter().map(|lombok| self.sources.workspace.own_build_file(&lombok.module)));
    }

    fn add_origins(&mut self, origins: Origins) {
        for (found, build_files) in origins {
            self.outcome
                .problems
                .extend(build_files.first().map(|first| reasons::problem_with(self.sources, first, found)));
            self.explained.extend(build_files);
        }
    }

    /// A build may take every jar of a folder, so Lombok may run for as long as its jar is there.
    fn add_jars(&mut self, jars: &[PathBuf]) {
        for jar in jars.iter().filter(|jar| !self.scope.is_foreign(jar)) {
            self.outcome.problems.push(reasons::jar_in_project(self.sources, jar));
            let module = self.sources.workspace.module_of(jar);
            self.keeping.extend(module.map(|module| self.sources.workspace.own_build_file(&module.root)));
        }
    }

    /// Gives the file's first entry, if that stays only for other files.
    fn add_build_file(
        &mut self,
        file: &BuildFile,
        snapshot: Snapshot,
        removal: Removal,
        texts: &mut Vec<TextFile>,
    ) -> Option<Span> {
        let keeps_lombok = removal.keeps_lombok();
        if keeps_lombok {
            self.keeping.insert(file.path.clone());
        }
        if !self.scope.concerns(&file.path) {
            if keeps_lombok {
                self.scope.note_if_ignored(&file.path);
            }
            return None;
        }
        if keeps_lombok {
            self.outcome.held += 1;
            self.holders.extend(removal.holders.iter().cloned());
        } else if !removal.is_deleted {
            texts.extend(remaining_mentions(file, &removal));
        }
        let mut diagnostics = Vec::from_iter(reasons::first_with_count(&file.text, removal.left));
        if diagnostics.is_empty() {
            diagnostics.extend(removal.stays.and_then(|entry| reasons::outside(self.sources, &file.path, entry)));
        }
        let held = removal.stays.filter(|_| diagnostics.is_empty());
        if !diagnostics.is_empty() {
            self.explained.insert(file.path.clone());
        }
        let path = snapshot.path.clone();
        if removal.is_deleted && self.sources.boundary.why_not_deleted(&file.path).is_none() {
            self.edits.push(Change::Delete { file: snapshot });
        } else if !removal.edits.is_empty() {
            let edit = Change::edit(snapshot, removal.edits);
            match edit.and_then(|it| it.file().check_writable([&it.text().to_owned()].into_iter()).map(|()| it)) {
                Ok(edit) => self.edits.push(edit),
                Err(diagnostic) => diagnostics.push(diagnostic),
            }
        }
        if !diagnostics.is_empty() {
            let file = FileDiagnostics { path, text: file.text.clone(), diagnostics };
            self.outcome.problems.push(BuildProblem { kind: ProblemKind::BuildFile, file });
        }
        held
    }

    fn unread_configs(&mut self, survey: &mut Survey, needs: &Needs, plan: Option<&Plan>) -> Vec<PathBuf> {
        let readers = [&needs.sources[..], &survey.config_readers(plan)].concat();
        let mut unread = configs::unread(self.sources, &self.scope, &survey.configs, &readers, &self.keeping);
        self.holders.extend(configs::keep_named(self.sources, &mut unread, &survey.texts));
        survey.texts.retain(|file| !unread.contains(&file.path));
        unread
    }

    /// Gives an error to each file that is in the way, and a note to each other one that mentions Lombok.
    fn explain_other_files(&mut self, survey: &Survey) {
        let Draft { sources, scope, outcome, keeping, holders, explained, .. } = self;
        for file in &survey.texts {
            let is_ours = !scope.is_foreign(&file.path);
            let is_covered = is_ours && sources.selection.covers(&file.path);
            // A build that we don't read has no file to hold.
            let is_in_the_way =
                holders.contains(&file.path) || (is_covered && file.worst_effect() == Effect::Activates);
            if is_in_the_way {
                outcome.problems.extend(reasons::text_in_the_way(sources, file));
                explained.insert(file.path.clone());
            } else if (is_covered && file.kind != Kind::Document) || (is_ours && keeping.is_empty()) {
                outcome.mentions.push(mention(sources, file));
            }
        }
        for module in survey.absent_modules.iter().filter(|module| holders.contains(*module)) {
            outcome.problems.push(reasons::absent_module(sources, module));
            sources.notes.withdraw(&Note::AbsentModule(module.clone()));
            explained.insert(module.clone());
        }
        let unseen = survey.unseen.iter().chain(survey.pinned.iter().map(|(file, _)| file));
        let unseen = Vec::from_iter(unseen.filter(|(path, _)| holders.contains(path)));
        outcome.problems.extend(reasons::unseen(sources, &unseen, explained));
        explained.extend(unseen.into_iter().map(|(path, _)| path.clone()));
        for (path, found) in &survey.unreadable {
            if holders.contains(path) || !scope.is_foreign(path) {
                outcome.problems.push(reasons::problem_with(sources, path, found.clone()));
                explained.insert(path.clone());
            }
        }
        outcome.problems.sort_by(|left, right| left.file.path.cmp(&right.file.path));
        outcome.mentions.sort_by(|left, right| left.path.cmp(&right.path));
    }
}

fn read_build_files(
    paths: &BTreeSet<PathBuf>,
    sources: &Sources,
    scope: &ChangeScope,
    unreadable: &mut Vec<Skipped>,
) -> (Vec<BuildFile>, Vec<Snapshot>) {
    let mut files = Vec::new();
    let mut snapshots = Vec::new();
    for path in paths {
        match sources.read_build_file(path) {
            Ok(snapshot) => {
                let is_selected = scope.may_change(path);
                files.push(BuildFile { path: path.clone(), text: snapshot.text.clone(), is_selected });
                snapshots.push(snapshot);
            }
            Err(diagnostic) => unreadable.push((path.clone(), diagnostic)),
        }
    }
    (files, snapshots)
}

fn mention(sources: &Sources, file: &TextFile) -> Mention {
    Mention {
        path: sources.current_dir.shown(&file.path).to_owned(),
        lines: file.numbered_lines(),
        lines_afterwards: file.afterwards.as_ref().map(|edited| edited.numbered_lines()),
    }
}

/// Gives the lines of a build file that still mention Lombok after its edits.
fn remaining_mentions(file: &BuildFile, removal: &Removal) -> Option<TextFile> {
    let mentions_in = |text: &str| {
        let kind = Kind::of(&file.path, text, false)?;
        let mut lines = mentions::lines_in(text, kind, false);
        // The build's own reader has judged all else.
        lines.iter_mut().filter(|line| line.effect != Effect::ReadsConfig).for_each(|line| line.effect = Effect::None);
        Some(TextFile { path: file.path.clone(), text: text.to_owned(), kind, lines, afterwards: None })
    };
    let mut now = mentions_in(&file.text)?;
    now.lines.retain(|line| !removal.edits.iter().any(|edit| edit.span.contains(line.span)));
    if !removal.edits.is_empty() {
        now.afterwards =
            splice(&file.text, &mut removal.edits.clone()).ok().and_then(|it| mentions_in(&it)).map(Box::new);
    }
    (!now.lines.is_empty()).then_some(now)
}
