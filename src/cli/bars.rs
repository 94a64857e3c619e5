//! The bars that are on the terminal, which all other output has to get past.

use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle, WeakProgressBar};

/// A build may start while the files have a bar, and then gets a line below it.
static DISPLAY: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);
static BARS: Mutex<Vec<WeakProgressBar>> = Mutex::new(Vec::new());

/// It draws itself only on a terminal, and is gone when dropped. `details` is a template of indicatif's.
pub fn bar(details: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{spinner}} {{elapsed}} {details}"));
    let bar = DISPLAY.add(ProgressBar::no_length().with_style(style.expect("the template is valid")));
    bar.enable_steady_tick(Duration::from_millis(120));
    BARS.lock().unwrap_or_else(PoisonError::into_inner).push(bar.downgrade());
    bar.with_finish(ProgressFinish::AndClear)
}

pub fn current_bar() -> Option<ProgressBar> {
    BARS.lock().unwrap_or_else(PoisonError::into_inner).iter().find_map(WeakProgressBar::upgrade)
}

/// Takes the bar off the terminal while `print` runs.
pub fn suspended<T>(print: impl FnOnce() -> T) -> T {
    match current_bar() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}
