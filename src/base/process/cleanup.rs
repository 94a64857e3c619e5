//! Ends the children and removes the temporary folders when the run is interrupted.

use std::path::PathBuf;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, thread};

/// A child gets this long to end by itself, and a folder to stop filling.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Leftovers {
    pub children: Vec<u32>,
    pub folders: Vec<PathBuf>,
}

/// A run that leaves nothing behind never asks for this, and keeps the default handling of signals.
static LEFTOVERS: LazyLock<Mutex<Leftovers>> = LazyLock::new(|| {
    watch_signals();
    Mutex::default()
});

/// After an interruption this blocks for good, so no thread goes on with what a killed child has left.
pub fn leftovers() -> MutexGuard<'static, Leftovers> {
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn watch_signals() {
    use std::io::{IsTerminal, stderr};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

    // `nohup` ignores the hang-up, and takes the terminal away.
    let wanted = [SIGINT, SIGTERM].into_iter().chain(stderr().is_terminal().then_some(SIGHUP));
    let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else { return };
    thread::spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        let leftovers = leftovers();
        end_groups(&leftovers.children);
        remove_folders(&leftovers.folders);
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        // The first process of a container is immune to the default handling.
        std::process::exit(128 + signal);
    });
}

#[cfg(unix)]
fn end_groups(leaders: &[u32]) {
    use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, test_kill_process_group, waitpid};

    let groups: Vec<Pid> = leaders.iter().filter_map(|&id| Pid::from_raw(id.try_into().ok()?)).collect();
    for &group in &groups {
        let _ = kill_process_group(group, Signal::TERM);
    }
    let has_ended = |&group: &Pid| {
        let _ = waitpid(Some(group), WaitOptions::NOHANG);
        test_kill_process_group(group).is_err()
    };
    retry(|| groups.iter().all(has_ended));
    for &group in groups.iter().filter(|group| !has_ended(group)) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}

/// The console sends Ctrl-C to the children too.
#[cfg(windows)]
fn watch_signals() {
    let _ = ctrlc::set_handler(|| {
        let leftovers = leftovers();
        remove_folders(&leftovers.folders);
        std::process::exit(130);
    });
}

fn remove_folders(folders: &[PathBuf]) {
    retry(|| folders.iter().filter(|folder| fs::remove_dir_all(folder).is_err() && folder.exists()).count() == 0);
}

/// Gives a program that is about to end the time for that. Tells whether the attempt has succeeded in the end.
pub fn retry(has_succeeded: impl Fn() -> bool) -> bool {
    let start = Instant::now();
    while !has_succeeded() {
        if start.elapsed() > PATIENCE {
            return false;
        }
        thread::sleep(Duration::from_millis(20));
    }
    true
}
