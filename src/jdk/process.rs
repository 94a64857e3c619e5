//! Runs another program, without a shell.

use std::io::{Read, Seek};
use std::process::{Child, Command, Stdio};

use super::Failure;

pub struct Finished {
    pub succeeded: bool,
    /// Standard output and standard error, in the order they were written.
    pub output: String,
}

pub fn start(command: &mut Command) -> Result<Child, Failure> {
    command.spawn().map_err(|error| {
        let program = command.get_program().display();
        Failure::new(format!("cannot start {program}: {error}"), "check that it is installed and executable")
    })
}

pub fn run(command: &mut Command) -> Result<Finished, Failure> {
    // A file, not a pipe: a build tool may leave a daemon behind that would hold a pipe open.
    let mut log = tempfile::tempfile().map_err(Failure::no_scratch_space)?;
    let handle = || log.try_clone().map_err(Failure::no_scratch_space);
    let mut child = start(command.stdin(Stdio::null()).stdout(handle()?).stderr(handle()?))?;
    let succeeded = child.wait().is_ok_and(|status| status.success());
    let mut output = Vec::new();
    log.rewind().and_then(|()| log.read_to_end(&mut output)).map_err(Failure::no_scratch_space)?;
    Ok(Finished { succeeded, output: String::from_utf8_lossy(&output).into_owned() })
}
