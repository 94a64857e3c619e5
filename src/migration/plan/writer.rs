//! Writes a plan into the tree, or into a copy of it.
//!
//! A run that stops between two stages leaves a project that builds, and that the next run understands.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::change::Change;
use super::journal::{self, Failure};
use super::removal_outcome::{BuildProblem, ProblemKind};
use super::whole::{Observer, Plan, PlannedSource};
use crate::base::diagnostic::{Diagnostic, FileDiagnostics, Problem};
use crate::base::write;
use crate::workspace::{CopiedFiles, Sources};

/// What can't be written is taken out of the plan, and reported.
pub fn write_tree(plan: &mut Plan, sources: &Sources, observer: &mut dyn Observer) -> Result<(), Diagnostic> {
    let unwritten = write_single_sources(plan, sources.jobs, observer)?;
    // A config changes together with the sources that its field defaults would get hold of.
    let takes_configs = plan.rewritten().any(|source| source.has_exempt_field);
    let unwritten = write_linked_sources(plan, sources, takes_configs, unwritten, observer)?;

    let mut pending: Vec<&Change> = plan.build_files.iter().collect();
    pending.sort_by_key(|change| (matches!(change, Change::Delete { .. }), build_order(change.path())));
    pending.extend(plan.configs.iter().filter(|_| !takes_configs));
    let mut blocker = unwritten;
    let mut problems = Vec::new();
    for change in pending {
        let outcome = blocker.as_deref().map_or_else(|| change.write(), |blocker| Err(waits_for(blocker)));
        if let Err(failure) = outcome {
            blocker = blocker.or(Some(change.path().to_owned()));
            let file = FileDiagnostics::of(change.path(), failure);
            problems.push(BuildProblem { kind: ProblemKind::BuildFile, file });
        }
    }
    for changes in [&mut plan.build_files, &mut plan.configs] {
        changes.retain(|change| problems.iter().all(|problem| problem.file.path != change.path()));
    }
    if let Some(removal) = &mut plan.removal {
        removal.problems.extend(problems);
    }
    Ok(())
}

/// Makes the changes in a copy of the project, as far as that has the files. The first failure ends it.
pub fn write_copy(plan: &Plan, copied: CopiedFiles) -> Result<(), Diagnostic> {
    let write =
        |change: &Change| copied(&plan.current_dir.absolute(change.path())).map_or(Ok(()), |it| change.write_at(&it));
    for source in plan.rewritten() {
        plan.changes_of(source)?.iter().try_for_each(write)?;
    }
    plan.build_files.iter().chain(&plan.configs).try_for_each(write)
}

/// A child's build file may use the names that its parent's defines, so the deepest goes first. Catalogs and
/// properties say what a name such as `libs.lombok` in any script stands for, so they go last.
fn build_order(path: &Path) -> (bool, Reverse<usize>) {
    let defining = ["toml", "properties", "kt", "groovy", "java", "scala"];
    let only_defines = path.extension().is_some_and(|extension| defining.iter().any(|it| extension == *it))
        || path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"settings.gradle"));
    (only_defines, Reverse(path.components().count()))
}

fn is_linked(source: &PlannedSource) -> bool {
    source.follows_records || source.has_exempt_field
}

/// Gives the first source that could not be written.
fn write_single_sources(
    plan: &mut Plan,
    jobs: usize,
    observer: &mut dyn Observer,
) -> Result<Option<PathBuf>, Diagnostic> {
    let positions = plan.positions(|source| !is_linked(source));
    let write = |&position: &usize| {
        let written = plan.changes_of(&plan.sources[position]).and_then(|it| it.iter().try_for_each(Change::write));
        written.err().map(Box::new)
    };
    let failures = write::by_folder(&positions, |&position| &plan.sources[position].path, jobs, write);
    let mut first = None;
    for (position, failure) in positions.into_iter().zip(failures) {
        let Some(failure) = failure else { continue };
        first = first.or(Some(plan.sources[position].path.to_path_buf()));
        plan.leave(position, *failure, observer)?;
    }
    Ok(first)
}

/// Writes the sources that hold only together. `unwritten` is a source that has failed, and so is the result.
fn write_linked_sources(
    plan: &mut Plan,
    sources: &Sources,
    takes_configs: bool,
    unwritten: Option<PathBuf>,
    observer: &mut dyn Observer,
) -> Result<Option<PathBuf>, Diagnostic> {
    let positions = plan.positions(is_linked);
    let Some(&first) = positions.first() else { return Ok(unwritten) };
    let configs = if takes_configs { &plan.configs[..] } else { &[] };
    let written = match &unwritten {
        // That file still needs the defaults.
        Some(blocker) if takes_configs => Err(Failure::TakenBack(waits_for(blocker))),
        _ => write_together(plan, &positions, configs, sources),
    };
    let failure = match written {
        Ok(()) => return Ok(unwritten),
        Err(Failure::TakenBack(failure)) => failure,
        Err(Failure::Unfinished(failure)) => {
            let cause = format!("files that hold only together are written in part: {}", failure.cause);
            return Err(Diagnostic::new(cause, "mend that and run the same command again, which finishes them"));
        }
    };
    let group = if takes_configs { "lombok.config" } else { "all records and their callers" };
    let cause = format!("this stays as it is, with {group}: {}", failure.cause);
    for position in positions {
        plan.leave(position, Diagnostic { cause: cause.clone(), ..failure.clone() }, observer)?;
    }
    if takes_configs {
        plan.configs.clear();
    }
    Ok(unwritten.or(Some(plan.sources[first].path.to_path_buf())))
}

fn write_together(plan: &Plan, positions: &[usize], configs: &[Change], sources: &Sources) -> Result<(), Failure> {
    let linked = || positions.iter().map(|&position| &*plan.sources[position]);
    for new_file in linked().flat_map(PlannedSource::new_files) {
        new_file.load(&plan.spool).and_then(|change| change.write()).map_err(Failure::TakenBack)?;
    }
    let paths = linked().map(|source| &*source.path).chain(configs.iter().map(Change::path));
    let paths = Vec::from_iter(paths.map(|path| plan.current_dir.absolute(path)));
    let folder = journal::folder_around(sources.selection.roots().iter().chain(&paths).map(PathBuf::as_path));
    journal::write_together(&folder, &plan.current_dir, false, &|take| {
        for source in linked() {
            plan.content_of(source)?.iter().try_for_each(&mut *take)?;
        }
        configs.iter().try_for_each(take)
    })
}

fn waits_for(blocker: &Path) -> Diagnostic {
    let cause = format!("this file stays as it is until {} can be written", blocker.display());
    Problem::Io.in_file(cause, "run again once that is mended")
}
