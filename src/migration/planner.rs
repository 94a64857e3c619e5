//! Decides on every file of a run, and puts it all into one plan.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::expander::{Expander, Task};
use super::helper_classes::{self, MissingClass, MissingClasses};
use super::plan::{Observer, Plan, PlannedSource, Spool, journal};
use super::removal::{self, Survey};
use super::source_file::SourceFile;
use super::tally::Tally;
use super::{field_defaults, named_classes, records};
use crate::base::diagnostic::{Diagnostic, FileDiagnostics, Problem};
use crate::base::parallel::try_in_order;
use crate::workspace::{Found, Origin, Outside, SourcePath, Sources};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Destination {
    /// The results take the place of the sources.
    #[default]
    Tree,
    /// The result goes to standard output, and may take the place of its source from there.
    Filter,
    /// Every source goes to another folder, where it meets no Lombok.
    Folder,
    /// The same for standard output.
    Print,
    /// The same for javac, which compares the two sides.
    Compiler,
    /// The same for a commit that Git is to merge.
    Commit,
}

#[derive(Default)]
pub struct Goal {
    pub destination: Destination,
    /// The files to take, where they are not those of the usual walk. They may lack callers, so they get no records.
    pub listed: Option<Vec<Found>>,
    pub removes_dependency: bool,
    pub creates_missing: bool,
    /// The options name each such class only for the files that need it now, so it need not be public.
    pub hides_missing: bool,
    /// As with delombok's `--onlyChanged`, a file is left out if it has nothing of Lombok's but an unused import.
    pub takes_only_changed: bool,
}

/// What one file adds to the plan.
struct Decided {
    source: Option<PlannedSource>,
    tally: Tally,
    diagnostics: Option<FileDiagnostics>,
    outside: Option<Outside>,
    exempt_field: Option<Diagnostic>,
    missing_classes: Vec<MissingClass>,
}

/// What can be settled only once all files are known.
#[derive(Default)]
struct Pending {
    /// Each place has its first file with Lombok, and their number.
    outside: BTreeMap<Outside, (PathBuf, usize)>,
    /// Each comes with the position of its source.
    exempt_fields: Vec<(usize, Diagnostic)>,
    missing_classes: MissingClasses,
}

struct Planner<'a> {
    expander: &'a Expander<'a>,
    /// For the files that can't be changed, of which it is enough to know whether they have Lombok.
    analyzer: Expander<'a>,
    goal: &'a Goal,
    spool: &'a Spool,
}

/// Reads and decides, and writes nothing.
pub fn plan(expander: &mut Expander, mut goal: Goal, observer: &mut dyn Observer) -> Result<Plan, Diagnostic> {
    let sources = expander.sources;
    refuse_stopped_run(sources, journal::left_around(sources))?;
    if goal.listed.is_none() && !sources.selection.is_standard_input() {
        let may_change =
            |path: &Path| goal.destination != Destination::Tree || sources.boundary.outside(path).is_none();
        expander.records = records::decide(expander, may_change);
    }
    let files = match goal.listed.take() {
        Some(listed) => Box::new(listed.into_iter()),
        None if goal.destination == Destination::Folder => sources.selection.names(),
        None => sources.selection.files(),
    };
    let mut plan = Plan::new(sources.current_dir.clone());
    let pending = add_sources(&mut plan, expander, files, &goal, observer)?;
    refuse_stopped_run(sources, sources.notes.stopped_run())?;
    for (outside, (first, count)) in &pending.outside {
        observer.problem(FileDiagnostics::of(first, left_outside(outside, *count, sources)));
    }
    if plan.positions(|source| source.follows_records).len() < expander.records.changed_files().count() {
        let reason =
            match plan.tally.shared_problems().next() {
                Some(_) => Problem::Inseparable
                    .in_file("one of them can't be rewritten", "mend the other errors, and run again"),
                None => Problem::Changed
                    .in_file("one of them has changed during the run, or can't be rewritten", "run again"),
            };
        plan.leave_records(&reason, observer)?;
    }
    pending.missing_classes.add_to(&mut plan, sources, goal.hides_missing, observer)?;
    if goal.removes_dependency || !pending.exempt_fields.is_empty() {
        let survey = Survey::after(&plan, sources)?;
        field_defaults::switch_off(&mut plan, &pending.exempt_fields, &survey, sources, observer)?;
        if goal.removes_dependency {
            removal::add_to(&mut plan, survey, sources);
        }
    }
    Ok(plan)
}

/// Until a stopped run is finished, its files don't fit together.
fn refuse_stopped_run(sources: &Sources, folder: Option<PathBuf>) -> Result<(), Diagnostic> {
    let Some(folder) = folder else { return Ok(()) };
    let folder = sources.current_dir.shown_folder(&folder).display();
    Err(Diagnostic::new(
        format!("a stopped run has left its work in {folder} unfinished"),
        format!("run `unlombok apply` on {folder}, or the `migrate` that was stopped, which finishes it"),
    ))
}

fn add_sources(
    plan: &mut Plan,
    expander: &Expander,
    files: impl Iterator<Item = Found> + Send,
    goal: &Goal,
    observer: &mut dyn Observer,
) -> Result<Pending, Diagnostic> {
    let analyzer = Expander::new(expander.sources, Task::Analyze);
    let planner = Planner { expander, analyzer, goal, spool: &plan.spool };
    let mut pending = Pending::default();
    let add = |decided: Decided| {
        plan.tally.add(decided.tally);
        if let Some(source) = decided.source {
            let position = plan.sources.len();
            pending.exempt_fields.extend(decided.exempt_field.map(|field| (position, field)));
            pending.missing_classes.add(position, decided.missing_classes);
            if let Some(outside) = decided.outside {
                pending.outside.entry(outside).or_insert_with(|| (source.path.to_path_buf(), 0)).1 += 1;
            }
            plan.sources.push(Box::new(source));
        }
        decided.diagnostics.into_iter().for_each(|file| observer.problem(file));
        observer.advance();
        ControlFlow::Continue(())
    };
    try_in_order(files, expander.sources.jobs, |found| planner.decide(found), add)?;
    Ok(pending)
}

impl Planner<'_> {
    fn decide(&self, found: Found) -> Result<Decided, Diagnostic> {
        let (sources, goal) = (self.expander.sources, self.goal);
        let source = found.as_ref().ok();
        let outside = source.and_then(|source| self.outside(source));
        let mut file = if outside.is_some() { &self.analyzer } else { self.expander }.expand_found(&found);
        let outside = outside.filter(|_| !file.expansion.uses.is_empty() || file.expansion.has_failed());
        if let Some(outside) = &outside {
            file.expansion.diagnostics = vec![left_outside(outside, 1, sources)];
        }
        if let Some(missing) = named_classes::refusal(&file, sources, goal.creates_missing) {
            file.fail(missing);
        }
        let exempt_field = self.take_exempt_field(&mut file);
        self.fit_to_destination(&mut file);

        let keeps_content =
            goal.destination != Destination::Tree && (!goal.takes_only_changed || file.expansion.rewrite.is_some());
        let expansion = &file.expansion;
        let has_part = goal.destination != Destination::Tree
            || expansion.rewrite.is_some()
            || !expansion.uses.is_empty()
            || expansion.has_failed();
        let mut planned = has_part.then(|| PlannedSource::of(&file, keeps_content, self.spool)).transpose()?;
        if let Some((planned, source)) = planned.as_mut().zip(source) {
            let absolute = sources.current_dir.absolute(&source.path);
            planned.follows_records = self.expander.records.changes(&absolute, file.text());
            planned.has_exempt_field = exempt_field.is_some();
            planned.is_compiled = source.resources.is_none();
            if goal.destination == Destination::Folder {
                planned.below_root.clone_from(&source.below_root);
            }
        }
        Ok(Decided {
            source: planned,
            tally: Tally::of(&file, sources),
            // A place that can't be changed gets one message for all its files.
            diagnostics: file.diagnostics().filter(|_| outside.is_none()),
            outside,
            exempt_field,
            missing_classes: if goal.creates_missing {
                helper_classes::missing_for(&file, sources)
            } else {
                Vec::new()
            },
        })
    }

    fn outside(&self, source: &SourcePath) -> Option<Outside> {
        let Sources { boundary, current_dir, .. } = self.expander.sources;
        let is_written = self.goal.destination == Destination::Tree && source.origin == Origin::Disk;
        is_written.then(|| boundary.outside(&current_dir.absolute(&source.path))).flatten()
    }

    /// A result that stays in the project must not meet the defaults again. Any other keeps its warning.
    fn take_exempt_field(&self, file: &mut SourceFile) -> Option<Diagnostic> {
        if !matches!(self.goal.destination, Destination::Tree | Destination::Filter) {
            return None;
        }
        let diagnostics = &mut file.expansion.diagnostics;
        let field = diagnostics.remove(diagnostics.iter().position(|it| it.problem == Problem::FieldDefaults)?);
        file.expansion.rewrite.as_ref()?;
        if self.expander.sources.selection.is_standard_input() {
            file.fail(field_defaults::refusal(
                &field,
                "standard input can't change lombok.config",
                "run `unlombok apply` on the folder of that config",
            ));
            return None;
        }
        Some(field)
    }

    fn fit_to_destination(&self, file: &mut SourceFile) {
        if self.goal.takes_only_changed && file.expansion.uses.iter().all(|found| found.feature == "import") {
            file.expansion.rewrite = None;
        }
        if matches!(self.goal.destination, Destination::Filter | Destination::Print)
            && let Some(new) = file.new_files().first()
        {
            let cause = format!("this writes {}, which can't go to standard output", new.name);
            file.fail(Problem::Template.at(new.site, cause, "let unlombok write to files, or use `diff`"));
        }
    }
}

fn left_outside(outside: &Outside, files: usize, sources: &Sources) -> Diagnostic {
    let others = if files > 1 { format!(" and {} more", files - 1) } else { String::new() };
    let cause = format!("Lombok is left in this file{others}: {}", outside.cause(&sources.current_dir));
    let remedy = format!("{}, or leave it out with --exclude", outside.remedy(&sources.current_dir));
    Problem::Outside.in_file(cause, remedy)
}
