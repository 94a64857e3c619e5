//! Arguments, printing and exit codes.

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(version, about)]
struct Cli {}

/// Runs the command line of this process.
pub fn run() -> ExitCode {
    Cli::parse();
    ExitCode::SUCCESS
}
