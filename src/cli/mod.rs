//! Arguments, printing and exit codes.

mod apply;
mod check;
mod diff;
mod inputs;
mod messages;
mod remove_dependency;
mod run;
mod verify;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(version, about, after_help = EXIT_CODES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXIT_CODES: &str = "\
Exit codes:
  0  done
  1  Lombok was found (check) or had to be left, or class files differ (verify)
  2  bad usage, or a file that can't be read, parsed or written";

#[derive(Subcommand)]
enum Command {
    /// Print the changes as a unified diff, and write nothing
    Diff(diff::DiffArgs),
    /// Rewrite the files in place
    Apply(apply::ApplyArgs),
    /// List each use of Lombok, and exit 1 if there is one
    Check(check::CheckArgs),
    /// Prove that the migration changes nothing, by comparing class files
    Verify(verify::VerifyArgs),
}

/// The exit codes, from best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    #[default]
    Done,
    Found,
    Failed,
}

/// Why a command can't start or go on.
struct Stop {
    cause: String,
    remedy: String,
}

impl Stop {
    fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Stop {
        Stop { cause: cause.into(), remedy: remedy.into() }
    }
}

/// Runs the command line of this process.
pub fn run() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Diff(args) => diff::run(&args),
        Command::Apply(args) => apply::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Verify(args) => verify::run(&args),
    };
    ExitCode::from(result.unwrap_or_else(|stop| {
        messages::print(&messages::stop(&stop));
        Exit::Failed
    }) as u8)
}
