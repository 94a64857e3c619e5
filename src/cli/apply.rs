//! `unlombok apply`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use clap::Args;

use super::exit::Exit;
use super::inputs::Inputs;
use super::remove_dependency::Verbs;
use super::rewriting::Rewriting;
use super::run::Run;
use super::{messages, notes};
use crate::base::diagnostic::{Diagnostic, FileDiagnostics, Problem};
use crate::project::{BuildProblem, DependencyRemoval, Obstacle, ProblemKind, Project, SourceFile, SourcePath};

#[derive(Args)]
pub struct ApplyArgs {
    /// Write every Java file below this folder instead, by its path below PATH
    #[arg(long, value_name = "DIR", conflicts_with = "remove_dependency")]
    out: Option<PathBuf>,

    #[command(flatten)]
    rewriting: Rewriting,

    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: &ApplyArgs) -> Result<Exit, Diagnostic> {
    if args.out.is_some() && args.inputs.stdin_name()?.is_some() {
        return Err(Diagnostic::new(
            "standard input goes to standard output, not to --out",
            "drop --out, or name a file",
        ));
    }
    let mut run = Run { target: args.out.as_deref(), ..Run::new(&args.inputs)? };
    run.project.writes_in_place = args.out.is_none() && args.inputs.stdin_name()?.is_none();
    if !run.project.writes_in_place {
        args.inputs.style.refuse_new_classes()?;
    }
    args.rewriting.prepare(&mut run, true)?;
    // With one argument, no two files have the same path below it.
    let taken = (args.inputs.paths.len() > 1).then(Mutex::default);
    let write = |file: &mut SourceFile, source: Option<&SourcePath>| {
        match (source, &args.out) {
            _ if file.snapshot.is_none() => {}
            // A filter loses nothing: what can't be expanded passes through as it is.
            (None, _) => return file.printed(),
            (Some(source), Some(out)) => export(file, &out.join(&source.below_root), taken.as_ref()),
            (Some(_), None) => file.apply(&file.plan()),
        }
        Vec::new()
    };
    let mut coverage_gate = None;
    let work = |file: &mut SourceFile, source: Option<&SourcePath>, project: &Project| {
        let changes_project = file.expansion.rewrite.is_some() && source.is_some() && args.out.is_none();
        (write(file, source), if changes_project { project.coverage_gate(&file.path) } else { None })
    };
    run.each_file_with_project(work, |(bytes, gate), output| {
        output.write(&bytes);
        coverage_gate = coverage_gate.take().or(gate);
    })?;
    let mut exit = Exit::Done;
    if let Some(mut removal) = run.plan_removal()? {
        write_removal(&mut removal);
        exit = run.report_removal(&removal, Verbs { edited: "changed", deleted: "deleted" });
        // The removal may have moved the line.
        coverage_gate = coverage_gate.map(|gate| Obstacle { line: None, ..gate });
    }
    messages::print(&coverage_gate.as_ref().map(notes::obstacle).unwrap_or_default());
    Ok(run.finish(&format!("{} rewritten", run.tally.share(run.tally.rewritten)))?.max(exit))
}

fn write_removal(DependencyRemoval { plan, problems, .. }: &mut DependencyRemoval) {
    let Err(unfinished) = plan.apply() else { return };
    let cause = format!("this file stays as it is until {} can be written", unfinished.failed.path().display());
    let waiting = Problem::Io.in_file(cause, "run again once that is mended");
    let mut report = |path: &Path, diagnostic: Diagnostic| {
        let file = FileDiagnostics { path: path.to_owned(), text: String::new(), diagnostics: vec![diagnostic] };
        problems.push(BuildProblem { kind: ProblemKind::BuildFile, file });
    };
    report(unfinished.failed.path(), unfinished.diagnostic);
    for change in unfinished.held_back {
        report(change.path(), waiting.clone());
    }
}

fn export(file: &mut SourceFile, target: &Path, taken: Option<&Mutex<HashSet<PathBuf>>>) {
    if taken.is_some_and(|taken| !taken.lock().unwrap_or_else(PoisonError::into_inner).insert(target.to_owned())) {
        let cause = format!("another file goes to {} too", target.display());
        let remedy = "name a folder that holds both, or run once for each with its own --out";
        return file.fail(Problem::Io.in_file(cause, remedy));
    }
    file.apply(&file.export_plan(target));
}
