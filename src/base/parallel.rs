//! Runs work on all cores and hands the results on in order, as they come.

use std::collections::VecDeque;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::{panic, thread};

use crate::base::diagnostic::Diagnostic;

/// Enough for classes nested as deep as the lexer allows, even in a debug build.
const STACK_BYTES: usize = 64 << 20;

/// `jobs` is the number of threads, or 0 for one per core. `sink` can stop the run.
pub fn in_order<Item: Send, Output: Send>(
    items: impl Iterator<Item = Item> + Send,
    jobs: usize,
    work: impl Fn(Item) -> Output + Sync,
    sink: impl FnMut(Output) -> ControlFlow<()> + Send,
) {
    let mut items = items.fuse();
    let first = Vec::from_iter(items.by_ref().take(2));
    let jobs = if first.len() < 2 { 1 } else { jobs };
    // Once the sink has stopped the run, no items are left.
    let pending = Mutex::new(Some(first.into_iter().chain(items).enumerate()));
    let take = || pending.lock().unwrap_or_else(PoisonError::into_inner).as_mut()?.next();
    let queue = Mutex::new((0, VecDeque::new(), sink));
    on_threads(jobs, &|| {
        while let Some((index, item)) = take() {
            let output = work(item);
            let (next, waiting, sink) = &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
            // An item that is still at work leaves a gap among those that wait.
            let place = index - *next;
            if waiting.len() <= place {
                waiting.resize_with(place + 1, || None);
            }
            waiting[place] = Some(output);
            while let Some(output) = waiting.front_mut().and_then(Option::take) {
                if sink(output).is_break() {
                    *pending.lock().unwrap_or_else(PoisonError::into_inner) = None;
                    return;
                }
                waiting.pop_front();
                *next += 1;
            }
        }
    })
}

/// Does what [`in_order`] does, and stops at the first work that fails.
pub fn try_in_order<Item: Send, Output: Send>(
    items: impl Iterator<Item = Item> + Send,
    jobs: usize,
    work: impl Fn(Item) -> Result<Output, Diagnostic> + Sync,
    mut sink: impl FnMut(Output) -> ControlFlow<()> + Send,
) -> Result<(), Diagnostic> {
    let mut outcome = Ok(());
    in_order(items, jobs, work, |output| match output {
        Ok(output) => sink(output),
        Err(failure) => {
            outcome = Err(failure);
            ControlFlow::Break(())
        }
    });
    outcome
}

/// Gives the results of the work in the order of the items.
pub fn map_in_order<Item: Send, Output: Send>(
    items: impl Iterator<Item = Item> + Send,
    jobs: usize,
    work: impl Fn(Item) -> Output + Sync,
) -> Vec<Output> {
    let mut outputs = Vec::new();
    in_order(items, jobs, work, |output| {
        outputs.push(output);
        ControlFlow::Continue(())
    });
    outputs
}

/// A command runs like this, since its own thread takes a share of all work. A main thread's stack would be too small.
pub fn with_large_stack<Output: Send>(work: impl FnOnce() -> Output + Send) -> Result<Output, Diagnostic> {
    thread::scope(|scope| match thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work) {
        Ok(thread) => Ok(thread.join().unwrap_or_else(|crash| panic::resume_unwind(crash))),
        Err(error) => Err(Diagnostic::new(format!("can't start a thread: {error}"), "free some memory")),
    })
}

fn on_threads(jobs: usize, work: &(dyn Fn() + Sync)) {
    let count = if jobs == 0 { thread::available_parallelism().map_or(1, NonZero::get) } else { jobs };
    thread::scope(|scope| {
        for _ in 1..count {
            // Fewer threads do the same work.
            if thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).is_err() {
                break;
            }
        }
        work();
    })
}
