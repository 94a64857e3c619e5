//! Checks many cases in one test, and reports every one that fails.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Mutex;
use std::thread;

/// Runs `check` on all cores. Each case runs in a thread of its name, so its panic message says which it is.
pub fn check_each<T: Display + Sync>(cases: &[T], check: impl Fn(&T) + Sync) {
    let queue = Mutex::new(cases.iter());
    let next = || queue.lock().unwrap().next();
    let failed = Mutex::new(Vec::new());
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while let Some(case) = next() {
                    let named = thread::Builder::new().name(case.to_string());
                    if named.spawn_scoped(scope, || check(case)).unwrap().join().is_err() {
                        failed.lock().unwrap().push(case.to_string());
                    }
                }
            });
        }
    });
    let mut failed = failed.into_inner().unwrap();
    failed.sort();
    assert!(failed.is_empty(), "{} of {} failed:\n  {}", failed.len(), cases.len(), failed.join("\n  "));
}

/// Says what was not checked. Unlike `eprintln!`, this shows when the test passes.
pub fn notice(message: &str) {
    io::stderr().write_all(format!("note: {message}\n").as_bytes()).unwrap();
}
