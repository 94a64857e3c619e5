//! Arguments, printing and exit codes.

mod apply;
mod bars;
mod branches;
mod check;
mod delombok;
mod description;
mod diff;
mod examples;
mod exit;
mod inputs;
mod manual;
mod messages;
mod migrate;
mod notes;
mod outline;
mod output;
mod plan_messages;
mod progress;
mod rewriting;
mod statistics;
mod style;
mod summary;
#[cfg(test)]
mod tests;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::base::diagnostic::Diagnostic;
use crate::base::parallel::with_large_stack;
use exit::Exit;

#[derive(Parser)]
#[command(version, about, after_help = examples::OVERVIEW)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Building the flags of every command would take a twentieth of a run on one file.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Take Lombok out of a Maven or Gradle project, and write the result only if it builds and is proved
    #[command(after_help = examples::MIGRATE)]
    Migrate(migrate::MigrateArgs),
    /// Print the changes as a unified diff, and write nothing
    #[command(after_help = examples::DIFF)]
    Diff(diff::DiffArgs),
    /// Rewrite the files in place
    #[command(after_help = examples::APPLY)]
    Apply(apply::ApplyArgs),
    /// List each use of Lombok, and exit 1 if there is one
    #[command(after_help = examples::CHECK)]
    Check(check::CheckArgs),
    /// Prove that the migration changes nothing, by comparing class files
    #[command(after_help = examples::VERIFY)]
    Verify(verify::VerifyArgs),
    /// Do what `git merge` does, where one side has been migrated and the other still uses Lombok
    #[command(after_help = examples::MERGE)]
    Merge(branches::BranchArgs),
    /// Do what `git rebase` does, onto a revision that has been migrated
    #[command(after_help = examples::REBASE)]
    Rebase(branches::BranchArgs),
    /// Show each type's members, written and generated, and where each comes from
    #[command(after_help = examples::OUTLINE)]
    Outline(outline::OutlineArgs),
    /// Take the command line of `java -jar lombok.jar delombok`
    #[command(after_help = examples::DELOMBOK)]
    Delombok(delombok::DelombokArgs),
    /// Print the completion script for a shell
    #[command(after_help = examples::COMPLETIONS)]
    Completions(manual::CompletionsArgs),
    /// Write the man pages
    #[command(after_help = examples::MAN)]
    Man(manual::ManArgs),
}

/// Runs the command line of this process.
pub fn run() -> ExitCode {
    ExitCode::from(with_large_stack(run_command).flatten().unwrap_or_else(|problem| {
        messages::set_silent(false);
        messages::print(&messages::fatal(&problem));
        Exit::Failed
    }) as u8)
}

fn run_command() -> Result<Exit, Diagnostic> {
    let cli = match Cli::try_parse_from(delombok::translated(std::env::args_os())?) {
        Ok(cli) => cli,
        // A message that repeats an argument has to be masked like any other.
        Err(mistake) if mistake.use_stderr() => {
            messages::print(&mistake.render().ansi().to_string());
            return Ok(Exit::Failed);
        }
        Err(help) => help.exit(),
    };
    match cli.command {
        Command::Migrate(args) => migrate::run(&args),
        Command::Diff(args) => diff::run(&args),
        Command::Apply(args) => apply::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Merge(args) => branches::merge(&args),
        Command::Rebase(args) => branches::rebase(&args),
        Command::Outline(args) => outline::run(&args),
        Command::Delombok(args) => delombok::run(args),
        Command::Completions(args) => manual::completions(&args, Cli::command()),
        Command::Man(args) => manual::man(&args, Cli::command()),
    }
}
