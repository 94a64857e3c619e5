//! `unlombok completions` and `unlombok man`, both made from the definition of the arguments.

use std::fs;
use std::path::PathBuf;

use clap::{Args, Command};
use clap_complete::Shell;

use super::exit::Exit;
use super::output;
use crate::base::diagnostic::Diagnostic;

#[derive(Args)]
pub struct CompletionsArgs {
    shell: Shell,
}

#[derive(Args)]
pub struct ManArgs {
    /// The folder that gets a page for each command
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn completions(args: &CompletionsArgs, mut command: Command) -> Result<Exit, Diagnostic> {
    // The generator panics if a write fails, so it gets no pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, env!("CARGO_PKG_NAME"), &mut script);
    output::print(&script)
}

pub fn man(ManArgs { folder }: &ManArgs, command: Command) -> Result<Exit, Diagnostic> {
    fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(command, folder)).map_err(|error| {
        Diagnostic::new(
            format!("can't write the pages to {}: {error}", folder.display()),
            "name a folder that you can write to",
        )
    })?;
    Ok(Exit::Done)
}
