//! `unlombok merge` and `unlombok rebase`.

use clap::Args;

use super::exit::Exit;
use super::inputs::{Inputs, sources_of};
use super::messages::{self, counted, printable};
use super::notes;
use crate::base::diagnostic::Diagnostic;
use crate::base::git::Repository;
use crate::branches::{Carry, Refusal, Report, Setup};

const MAX_LISTED_CONFLICTS: usize = 20;

#[derive(Args)]
#[command(mut_arg("paths", |paths| paths.hide(true)), mut_arg("stdin_filename", |name| name.hide(true)), mut_arg("hook", |hook| hook.hide(true)))]
pub struct BranchArgs {
    /// A branch, tag or commit
    #[arg(value_name = "REV")]
    revision: String,

    /// Go on even if the options don't reproduce the migrated code
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    inputs: Inputs,
}

pub fn merge(args: &BranchArgs) -> Result<Exit, Diagnostic> {
    run(args, "merge", |carry| carry.merge())
}

pub fn rebase(args: &BranchArgs) -> Result<Exit, Diagnostic> {
    run(args, "rebase", |carry| carry.rebase())
}

/// `operation` tells whether Git has come to its end.
fn run(
    args: &BranchArgs,
    command: &str,
    operation: impl FnOnce(&Carry) -> Result<bool, Refusal>,
) -> Result<Exit, Diagnostic> {
    let inputs = &args.inputs;
    if !inputs.paths.is_empty() || inputs.stdin_filename.is_some() {
        return Err(Diagnostic::new(
            format!("{command} takes one revision, and no path"),
            "leave files out with --exclude",
        ));
    }
    let mut command_line = inputs.command_line()?;
    let sources = &sources_of(command_line.clone())?;
    command_line.options.flags.resolve_paths(&sources.current_dir);
    let repository = &Repository::around(&sources.current_dir)?;
    if repository.undo_stopped_merge()? {
        messages::print(&messages::note("took back the files that a stopped merge had written"));
    }
    let setup = Setup { repository, command_line, notes: &sources.notes, is_forced: args.force };
    let outcome = operation(&Carry::new(setup, &args.revision, &announce)?);
    messages::print(&notes::passed_over(sources));
    match outcome {
        Ok(true) => Ok(Exit::Done),
        Ok(false) => Ok(report_stop(command, &repository.conflicts()?)),
        Err(refusal) => Err(explain(refusal)),
    }
}

fn announce(Report { files, flags, differences, needs_formatter }: &Report) {
    let mut notes = Vec::new();
    if !flags.is_empty() {
        notes.push(format!("{} reproduces the migrated code, so the branch gets that too", flags.join(" ")));
    }
    notes.extend(differences.as_ref().map(|differences| format!("{differences}; they count as edits by hand")));
    if *needs_formatter {
        let advice = "run it for the branch's code too; with --classpath auto, the build's own formatter is run";
        notes.push(format!("a formatter has run on the migrated code, so {advice}"));
    }
    notes.iter().for_each(|note| messages::print(&messages::note(&printable(note))));
    messages::print(&format!("expanded {} of the branch\n", counted(files.len(), "file", "files")));
}

fn explain(refusal: Refusal) -> Diagnostic {
    match refusal {
        Refusal::Failed(diagnostic) => diagnostic,
        Refusal::Unexpandable(commit, files) => {
            files
                .iter()
                .for_each(|file| messages::print(&messages::diagnostics(&file.path, &file.text, &file.diagnostics)));
            Diagnostic::new(
                format!("the commit {commit:.10} can't be expanded, so nothing was changed"),
                "mend or squash that commit, or let a file through as it is with --exclude",
            )
        }
    }
}

fn report_stop(command: &str, conflicts: &[String]) -> Exit {
    if conflicts.is_empty() {
        messages::print(&messages::note(&format!("git has stopped the {command}; `git status` says how to go on")));
        return Exit::Failed;
    }
    for path in conflicts.iter().take(MAX_LISTED_CONFLICTS) {
        messages::print(&format!("conflict: {}\n", printable(path)));
    }
    let files = counted(conflicts.len(), "file", "files");
    messages::print(&format!(
        "conflicts in {files}: resolve them and run `git {command} --continue`, or `git {command} --abort`\n"
    ));
    Exit::Found
}
