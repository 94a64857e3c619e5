//! `unlombok check`.

mod findings;
mod github;
mod listing;
mod sarif;
mod stock;

use clap::Args;

use super::exit::Exit;
use super::inputs::{Inputs, sources_of};
use crate::base::diagnostic::Diagnostic;
use findings::OutputFormat;

#[derive(Args)]
pub struct CheckArgs {
    /// Size up the migration instead: counts by feature and module, and what stands in its way
    #[arg(long)]
    statistics: bool,

    /// Also fail on Lombok in a build file
    #[arg(long, conflicts_with = "statistics")]
    build_files: bool,

    /// Report only what has come since the merge base with this revision: new uses, and fields that have drifted
    ///
    /// A field has drifted if it is new, and its class's equals, hashCode, toString or builder names all the others.
    #[arg(long, value_name = "REV", conflicts_with = "statistics", overrides_with = "since")]
    since: Option<String>,

    /// The form of the report
    #[arg(long, value_name = "FORMAT", value_enum, default_value_t)]
    output_format: OutputFormat,

    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: &CheckArgs) -> Result<Exit, Diagnostic> {
    if args.inputs.reads_standard_input()? && (args.build_files || args.since.is_some()) {
        let (lacking, flag) = if args.build_files { ("build files", "--build-files") } else { ("history", "--since") };
        return Err(Diagnostic::new(
            format!("standard input has no {lacking}"),
            format!("drop {flag}, or name a folder"),
        ));
    }
    let mut command_line = args.inputs.command_line()?;
    command_line.patterns.accepts_build_files = args.build_files;
    if args.statistics {
        stock::take(command_line, args.output_format)
    } else {
        listing::list(&sources_of(command_line)?, args.since.as_deref(), args.build_files, args.output_format)
    }
}
