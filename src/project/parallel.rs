//! Runs work on all cores and hands the results on in order, as they come.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::{panic, thread};

use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};

use crate::diagnostic::Diagnostic;

/// Enough for classes nested as deep as the lexer allows, even in a debug build.
const STACK_BYTES: usize = 64 << 20;

/// `jobs` is the number of threads, or 0 for one per core. `sink` can stop the run.
pub fn in_order<Item: Send, Output: Send>(
    items: impl Iterator<Item = Item> + Send,
    jobs: usize,
    work: impl Fn(Item) -> Output + Sync,
    sink: impl FnMut(Output) -> ControlFlow<()> + Send,
) -> Result<(), Diagnostic> {
    let queue = Mutex::new((0, BTreeMap::new(), sink));
    let finish = |(index, item): (usize, Item)| {
        let output = work(item);
        let (next, waiting, sink) = &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
        waiting.insert(index, output);
        while let Some(output) = waiting.remove(next) {
            sink(output).continue_value()?;
            *next += 1;
        }
        Some(())
    };
    let pool =
        ThreadPoolBuilder::new().num_threads(jobs).stack_size(STACK_BYTES).build().map_err(|error| {
            Diagnostic::new(format!("can't start the threads: {error}"), "ask for fewer with --jobs")
        })?;
    pool.install(|| items.enumerate().par_bridge().try_for_each(finish));
    Ok(())
}

/// Does what [`in_order`] does, for a worker that holds a lock. While it waited, it would take up work that needs that lock.
pub fn in_order_aside<Item: Send, Output: Send>(
    items: impl Iterator<Item = Item> + Send,
    jobs: usize,
    work: impl Fn(Item) -> Output + Send + Sync,
    sink: impl FnMut(Output) -> ControlFlow<()> + Send,
) -> Result<(), Diagnostic> {
    let ended = thread::scope(|scope| scope.spawn(|| in_order(items, jobs, work, sink)).join());
    ended.unwrap_or_else(|panic| panic::resume_unwind(panic))
}
