//! Shows how far a build or a run over files has got.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use same_file::Handle;

use super::bars::{bar, current_bar, suspended};
use super::messages;
use crate::base::process::Progress;

/// A shorter run gets no bar.
const DELAY: Duration = Duration::from_secs(1);

/// The reader of a pipe, such as a pager, may write to the terminal at any time.
static HAS_FED_PIPE: AtomicBool = AtomicBool::new(false);

/// Says in a note what is starting, which a log keeps, and shows its latest line on a terminal.
pub struct BuildProgress;

impl Progress for BuildProgress {
    fn announce(&self, what: &str) -> Box<dyn Fn(&str) + Send> {
        messages::print(&messages::note(&messages::printable(what)));
        if messages::is_silent() || !io::stderr().is_terminal() || HAS_FED_PIPE.load(Ordering::Relaxed) {
            return Box::new(|_| {});
        }
        let bar = bar("{wide_msg}");
        Box::new(move |line| {
            let line = line.trim().trim_start_matches("[INFO]").trim();
            if line.contains(char::is_alphanumeric) {
                bar.set_message(messages::printable(line));
            }
        })
    }
}

/// Standard output that doesn't run into the bar.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let is_file = || Handle::stdout().and_then(|out| out.as_file().metadata()).is_ok_and(|out| out.is_file());
        if io::stderr().is_terminal() && !io::stdout().is_terminal() && !is_file() {
            HAS_FED_PIPE.store(true, Ordering::Relaxed);
            current_bar().inspect(|bar| bar.finish_and_clear());
        }
        // The last part of a line stays in the buffer of `io::stdout`, so the bar can't overwrite it.
        suspended(|| io::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// Counts the files that are done, and shows a bar once a run has taken long enough.
pub struct FileProgress<Prepare> {
    start: Instant,
    done: u64,
    /// `Some` while a bar is still to come.
    prepare: Option<Prepare>,
    bar: Option<ProgressBar>,
}

impl<Prepare: FnOnce() -> Count, Count: FnOnce() -> Option<usize> + Send + 'static> FileProgress<Prepare> {
    /// `prepare` gives a function that counts all files. That takes a second walk, so it gets a thread of its own.
    pub fn new(is_wanted: bool, prepare: Prepare) -> Self {
        let prepare = (is_wanted && io::stderr().is_terminal()).then_some(prepare);
        FileProgress { start: Instant::now(), done: 0, prepare, bar: None }
    }

    pub fn advance(&mut self) {
        self.done += 1;
        let is_due = |_: &mut Prepare| self.start.elapsed() >= DELAY && !HAS_FED_PIPE.load(Ordering::Relaxed);
        if let Some(prepare) = self.prepare.take_if(is_due) {
            let bar = bar("{wide_bar} {human_pos}{msg} files").with_elapsed(self.start.elapsed());
            let (count, weak) = (prepare(), bar.downgrade());
            // Without the thread the bar only lacks its total.
            let _ = thread::Builder::new().spawn(move || {
                if let (Some(total), Some(bar)) = (count(), weak.upgrade()) {
                    bar.set_length(total as u64);
                    bar.set_message(format!(" of {}", indicatif::HumanCount(total as u64)));
                }
            });
            self.bar = Some(bar);
        }
        if let Some(bar) = &self.bar {
            bar.set_position(self.done);
        }
    }
}

impl<Prepare> Drop for FileProgress<Prepare> {
    /// Another thread may hold the bar just now.
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
