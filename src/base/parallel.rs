//! Runs work on all cores and hands the results on in order, as they come.

use std::collections::VecDeque;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::base::diagnostic::Diagnostic;

/// Enough for classes nested as deep as the lexer allows, even in a debug build.
const STACK_BYTES: usize = 64 << 20;

/// `jobs` is the number of threads, or 0 for one per core. `sink` can stop the run.
pub fn in_order<Item: Send, Output: Send>(
    items: impl Iterator<Item = Item> + Send,
    jobs: usize,
    work: impl Fn(Item) -> Output + Sync,
    sink: impl FnMut(Output) -> ControlFlow<()> + Send,
) -> Result<(), Diagnostic> {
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
    })?;
    outcome
}

/// Gives the results of the work in the order of the items.
pub fn map_in_order<Item: Send, Output: Send>(
    items: impl Iterator<Item = Item> + Send,
    jobs: usize,
    work: impl Fn(Item) -> Output + Sync,
) -> Result<Vec<Output>, Diagnostic> {
    let mut outputs = Vec::new();
    in_order(items, jobs, work, |output| {
        outputs.push(output);
        ControlFlow::Continue(())
    })?;
    Ok(outputs)
}

/// Runs work that needs the stack of a worker, and waits for it.
pub fn on_worker<Output: Send>(work: impl Fn() -> Output + Sync) -> Result<Output, Diagnostic> {
    Ok(map_in_order(std::iter::once(()), 1, |()| work())?.remove(0))
}

fn on_threads(jobs: usize, work: &(dyn Fn() + Sync)) -> Result<(), Diagnostic> {
    let count = if jobs == 0 { thread::available_parallelism().map_or(1, NonZero::get) } else { jobs };
    thread::scope(|scope| {
        for started in 0..count {
            match thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work) {
                Ok(_) => {}
                // Fewer threads do the same work.
                Err(_) if started > 0 => break,
                Err(error) => {
                    return Err(Diagnostic::new(format!("can't start a thread: {error}"), "free some memory"));
                }
            }
        }
        Ok(())
    })
}
