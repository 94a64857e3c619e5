//! `unlombok migrate`.

mod text;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anstyle::Style;
use clap::{Args, ValueEnum};

use super::description::Description;
use super::exit::Exit;
use super::inputs::{Inputs, sources_of};
use super::output::{self, json};
use super::plan_messages::{self, Tense};
use super::{messages, notes};
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::secrets::without_url_credentials;
use crate::pipeline::{self, Draft, Outcome, Request, Status};
use crate::workspace::GateOptions;

const BOLD: Style = Style::new().bold();

#[derive(Args)]
pub struct MigrateArgs {
    /// Run the tests too, with a temporary folder of their own; otherwise they are only compiled
    #[arg(long)]
    tests: bool,

    /// Run this Maven goal or Gradle task in place of `verify` or `check` and Javadoc; can be repeated
    #[arg(long, value_name = "GOAL", value_parser = goal)]
    goal: Vec<String>,

    /// Commit the result in steps, by module and by package, that each add at most so many lines
    #[arg(long, value_name = "LINES", conflicts_with = "allow_dirty")]
    steps: Option<NonZeroUsize>,

    /// Do everything but write
    #[arg(long)]
    dry_run: bool,

    /// Write a result that is not green or not proved, and still exit with 1
    #[arg(long)]
    force: bool,

    /// Go on though the working tree has uncommitted work, or is in no Git repository
    #[arg(long)]
    allow_dirty: bool,

    /// Write the description of a pull request to this file, in Markdown
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,

    /// The form of the result on standard output
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    output_format: Format,

    #[command(flatten)]
    inputs: Inputs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
}

pub fn run(args: &MigrateArgs) -> Result<Exit, Diagnostic> {
    let outcome = migrate(args).unwrap_or_else(|failure| Outcome::failed(&failure));
    if let Some(error) = &outcome.error {
        messages::print(&messages::failures(
            &[Diagnostic::new(&error.message, &error.help).with_output(&error.output)],
        ));
    }
    match args.output_format {
        Format::Text => output::print(without_url_credentials(&text::summary(&outcome, args.tests)).as_bytes())?,
        Format::Json => output::print(&json(&outcome)?)?,
    };
    Ok(match outcome.status {
        Status::Migrated | Status::NothingToDo => Exit::Done,
        Status::Blocked => Exit::Found,
        Status::Failed => Exit::Failed,
    })
}

fn migrate(args: &MigrateArgs) -> Result<Outcome, Diagnostic> {
    if args.inputs.reads_standard_input()? {
        return Err(Diagnostic::new("migrate can't build standard input", "name a folder, or use `unlombok apply -`"));
    }
    let command_line = args.inputs.command_line()?;
    let sources = sources_of(command_line.clone())?;
    let description = args.report.as_deref().map(|path| Description::new(path, &sources)).transpose()?;
    let outcome = pipeline::migrate(&Request {
        command_line,
        gates: GateOptions {
            goals: args.goal.iter().flat_map(|it| it.split_whitespace()).map(str::to_owned).collect(),
            runs_tests: args.tests,
            ..GateOptions::default()
        },
        allows_dirty: args.allow_dirty,
        is_dry_run: args.dry_run,
        is_forced: args.force,
        step_lines: args.steps.map(NonZeroUsize::get),
        report: args.report.as_deref(),
        announce: &|step| messages::print(&format!("{BOLD}==> {step}{BOLD:#}\n")),
    })?;
    if let Some(draft) = &outcome.draft {
        print_notes(draft, &outcome);
        if let Some(description) = description
            && let Err(failure) = description.write_migration(&outcome, draft, &text::lines(&outcome, args.tests))
        {
            // The result stands, whatever becomes of its description.
            messages::print(&messages::warning(&messages::printable(&failure.cause)));
        }
    }
    Ok(outcome)
}

fn print_notes(draft: &Draft, outcome: &Outcome) {
    for file in &draft.problems {
        let warnings = file.diagnostics.iter().filter(|found| found.problem.severity() == Severity::Warning);
        let path = draft.sources.current_dir.shown(&file.path);
        messages::print(&messages::diagnostics(path, &file.text, &Vec::from_iter(warnings.cloned())));
    }
    messages::print(&notes::passed_over(&draft.sources));
    if let Some(removal) =
        draft.plan.removal.as_ref().filter(|_| outcome.status == Status::Migrated && !outcome.keeps_lombok)
    {
        let tense = if outcome.written { Tense::Written } else { Tense::Previewed };
        plan_messages::print_notes(removal, &draft.sources, tense);
    }
}

fn goal(text: &str) -> Result<String, String> {
    if text.trim().is_empty() || text.split_whitespace().any(|word| word.starts_with('-')) {
        return Err("expected a goal or a task, such as `package`; pass options with --build-arg".to_owned());
    }
    Ok(text.to_owned())
}
