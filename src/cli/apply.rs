//! `unlombok apply`.

use std::path::PathBuf;

use clap::Args;

use super::exit::Exit;
use super::inputs::{Inputs, sources_of};
use super::messages::{self, counted};
use super::notes;
use super::output::Output;
use super::plan_messages::Tense;
use super::progress::FileProgress;
use super::rewriting::{self, Rewriting};
use crate::base::diagnostic::Diagnostic;
use crate::migration::plan::{journal, writer};
use crate::migration::{self, Destination, Expander, Plan, Task, export, obstacles};
use crate::workspace::Sources;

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
    let destination = args.destination()?;
    let mut command_line = args.rewriting.command_line(&args.inputs)?;
    command_line.patterns.avoided.clone_from(&args.out);
    let sources = &sources_of(command_line)?;
    let description = args.rewriting.description(sources)?;
    if destination == Destination::Tree {
        finish_stopped_run(sources)?;
    }
    let goal = args.rewriting.goal(&args.inputs, destination);
    let mut plan =
        migration::plan(&mut Expander::new(sources, Task::Expand), goal, &mut FileProgress::new(sources, None))?;
    let mut output = Output::new();
    match &args.out {
        Some(folder) => export::write_folder(&mut plan, folder, sources, &mut FileProgress::without_bar())?,
        // A filter loses nothing: what can't be expanded passes through as it is.
        None if destination == Destination::Filter => output.write_results(&plan)?,
        None => write_tree(&mut plan, sources)?,
    }
    rewriting::finish(&plan, sources, description, Tense::Written, output)
}

impl ApplyArgs {
    fn destination(&self) -> Result<Destination, Diagnostic> {
        let destination = match (self.inputs.reads_standard_input()?, &self.out) {
            (false, None) => return Ok(Destination::Tree),
            (false, Some(_)) => Destination::Folder,
            (true, None) => Destination::Filter,
            (true, Some(_)) => {
                let cause = "standard input goes to standard output, not to --out";
                return Err(Diagnostic::new(cause, "drop --out, or name a file"));
            }
        };
        self.inputs.style.refuse_new_classes().map(|()| destination)
    }
}

fn finish_stopped_run(sources: &Sources) -> Result<(), Diagnostic> {
    let files = journal::finish_stopped_run(sources)?.files;
    if files > 0 {
        messages::print(&messages::note(&format!("finished a stopped run, in {}", counted(files, "file", "files"))));
    }
    Ok(())
}

fn write_tree(plan: &mut Plan, sources: &Sources) -> Result<(), Diagnostic> {
    let coverage_gate = obstacles::coverage_gate_after(plan, sources);
    writer::write_tree(plan, sources, &mut FileProgress::without_bar())?;
    if let Some(gate) = coverage_gate.filter(|_| plan.tally.rewritten > 0) {
        messages::print(&notes::obstacle(&gate));
    }
    Ok(())
}
