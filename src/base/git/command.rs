//! Starts `git`, and reads its answer.

use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

/// Git sets these for a hook. With them, a command in any other folder would work on the hook's repository.
const REPOSITORY_VARIABLES: [&str; 6] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX"];

/// Makes a command, and any `git` that it starts, find its repository from its folder.
pub fn forget_repository(command: &mut Command) -> &mut Command {
    REPOSITORY_VARIABLES.iter().fold(command, Command::env_remove)
}

pub fn git(folder: &Path) -> Command {
    let mut git = Command::new("git");
    // A repository's own config can name a program to run as its file monitor.
    forget_repository(&mut git).current_dir(folder).args(["-c", "core.fsmonitor="]);
    git
}

/// The command works on an index of its own in `scratch`, which is whole whatever the repository's settings are.
pub fn with_own_index<'a>(git: &'a mut Command, scratch: &Path) -> &'a mut Command {
    git.env("GIT_INDEX_FILE", scratch.join("index"));
    git.args(["-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false", "-c", "core.hooksPath=/dev/null"])
}

/// Gives the output, or the first line of Git's complaint.
pub fn output(command: &mut Command) -> Result<Vec<u8>, String> {
    let output = command.output().map_err(|error| format!("can't run git: {error}"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or("git failed").to_owned());
    }
    Ok(output.stdout)
}

/// Gives the parts of the output between NUL bytes.
pub fn listing(command: &mut Command) -> Result<Vec<String>, String> {
    Ok(String::from_utf8_lossy(&output(command)?).split_terminator('\0').map(str::to_owned).collect())
}

/// The input waits in a file, since a pipe could fill up while the output does too.
pub fn with_input<'a>(command: &'a mut Command, input: &[u8]) -> Result<&'a mut Command, String> {
    let written = tempfile::tempfile().and_then(|mut file| {
        file.write_all(input)?;
        file.rewind().map(|()| file)
    });
    Ok(command.stdin(written.map_err(|error| format!("can't write a temporary file: {error}"))?))
}
