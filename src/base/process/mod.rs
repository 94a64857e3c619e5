//! Runs other programs, without a shell, and keeps the temporary folders that they work in.

mod cleanup;
mod scratch;

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::base::diagnostic::Diagnostic;

pub use cleanup::retry;
pub use scratch::ScratchFolder;

const LOG_INTERVAL: Duration = Duration::from_millis(100);

/// Tells the user of a program that takes a while.
pub trait Progress: Sync {
    /// The function that this gives takes each latest line of the program, and is dropped at its end.
    fn announce(&self, what: &str) -> Box<dyn Fn(&str) + Send>;
}

/// A program that ends with us if we are interrupted.
pub struct Child(std::process::Child);

pub struct Finished {
    pub succeeded: bool,
    /// This has standard output and standard error, in the order they were written.
    pub output: String,
}

impl Child {
    pub fn start(command: &mut Command) -> Result<Child, Diagnostic> {
        in_own_group(command);
        let mut leftovers = cleanup::leftovers();
        let child = command.spawn().map_err(|error| {
            let program = command.get_program().display();
            Diagnostic::new(format!("cannot start {program}: {error}"), "check that it is installed and executable")
        })?;
        leftovers.children.push(child.id());
        Ok(Child(child))
    }

    pub fn input(&mut self) -> &mut Option<ChildStdin> {
        &mut self.0.stdin
    }

    /// Tells whether the program succeeded.
    pub fn wait(&mut self) -> bool {
        let succeeded = self.0.wait().is_ok_and(|status| status.success());
        cleanup::leftovers().children.retain(|&id| id != self.0.id());
        succeeded
    }
}

/// One signal then reaches all that the program starts in turn, and Ctrl-C reaches none of it.
pub fn in_own_group(command: &mut Command) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command
}

/// A signal waits until the work is done. That can make no temporary folder, and start no [`Child`].
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _signals_wait = cleanup::leftovers();
    work()
}

pub fn run(command: &mut Command) -> Result<Finished, Diagnostic> {
    run_showing(command, Box::new(|_| {}))
}

pub fn run_showing(command: &mut Command, show_line: Box<dyn Fn(&str) + Send>) -> Result<Finished, Diagnostic> {
    // A build tool may leave a daemon behind that would hold a pipe open, so the output goes to a file.
    let folder = ScratchFolder::new()?;
    let path = folder.path().join("log");
    let log = File::create(&path).map_err(Diagnostic::no_scratch_space)?;
    let mut reader = BufReader::new(File::open(&path).map_err(Diagnostic::no_scratch_space)?);
    command.stdin(Stdio::null()).stdout(log.try_clone().map_err(Diagnostic::no_scratch_space)?).stderr(log);
    let started = Child::start(command);
    // The command keeps the log open, and Windows may then keep its folder.
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = started?;
    let succeeded = thread::scope(|scope| {
        let (_is_running, has_ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut line = Vec::new();
            while has_ended.recv_timeout(LOG_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                while reader.read_until(b'\n', &mut line).is_ok() && line.ends_with(b"\n") {
                    show_line(&without_colours(&std::mem::take(&mut line)));
                }
            }
        });
        child.wait()
    });
    Ok(Finished { succeeded, output: without_colours(&fs::read(&path).map_err(Diagnostic::no_scratch_space)?) })
}

fn without_colours(output: &[u8]) -> String {
    anstream::adapter::strip_str(&String::from_utf8_lossy(output)).to_string()
}
