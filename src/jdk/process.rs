//! Runs another program to its end, without a shell.

use std::io::{Read, Seek};
use std::process::{Command, Stdio};

use super::Failure;

pub struct Finished {
    pub succeeded: bool,
    /// Standard output and standard error, in the order they were written.
    pub output: String,
}

pub fn run(command: &mut Command) -> Result<Finished, Failure> {
    // A file, not a pipe: a build tool may leave a daemon behind that would hold a pipe open.
    let mut log = tempfile::tempfile().map_err(Failure::no_scratch_space)?;
    let handle = || log.try_clone().map_err(Failure::no_scratch_space);
    let status = command.stdin(Stdio::null()).stdout(handle()?).stderr(handle()?).status().map_err(|error| {
        let program = command.get_program().display();
        Failure::new(format!("cannot start {program}: {error}"), "check that it is installed and executable")
    })?;
    let mut output = Vec::new();
    log.rewind().and_then(|()| log.read_to_end(&mut output)).map_err(Failure::no_scratch_space)?;
    Ok(Finished { succeeded: status.success(), output: String::from_utf8_lossy(&output).into_owned() })
}
