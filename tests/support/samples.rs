//! Checks a property of generated samples, and that enough of them are programs.

use std::collections::BTreeMap;
use std::env;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use super::batch::{check_each, notice};
use super::generator::Sample;
use super::jdk::{self, Javac};
use super::project::Files;

/// A sample that doesn't compile shows little, so a property fails below this share. `fixtures/README.md` states it.
const MIN_COMPILING_PERCENT: usize = 55;

/// These are the class files that Lombok makes of a sample, or javac's messages in their raw form.
pub type Original = Result<Files, String>;

/// Gives `count` seeds from 0 on, unless the `PROPERTY_` variables ask for others.
pub fn seeds(count: u64) -> Range<u64> {
    let number = |name| env::var(name).ok().map(|text| text.parse::<u64>().expect(name));
    let first = number("PROPERTY_SEED").unwrap_or(0);
    let share = (count * number("PROPERTY_PERCENT").unwrap_or(100)).div_ceil(100);
    first..first + number("PROPERTY_CASES").unwrap_or(share)
}

/// Checks `count` samples, or as many as `PROPERTY_CASES` says.
pub fn check_samples(count: u64, check: impl Fn(&Sample, &Original) + Sync) {
    let samples = Sample::series(count, jdk::lomboks());
    let compiling = AtomicUsize::new(0);
    check_each(&samples, |sample| {
        let original = original(sample);
        compiling.fetch_add(usize::from(original.is_ok()), Ordering::Relaxed);
        check(sample, &original);
    });
    let (compiling, drawn) = (compiling.into_inner(), samples.len());
    let share = format!("{compiling} of {drawn} samples compile");
    // The share among a few samples varies more.
    let least = if drawn < 50 { MIN_COMPILING_PERCENT / 2 } else { MIN_COMPILING_PERCENT };
    assert!(compiling * 100 >= drawn * least, "only {share}");
    if env::var_os("PROPERTY_CASES").is_some() {
        notice(&share);
    }
}

/// All properties start from the same seeds, so each sample is compiled once.
fn original(sample: &Sample) -> Original {
    static COMPILED: Mutex<BTreeMap<u64, Arc<OnceLock<Original>>>> = Mutex::new(BTreeMap::new());
    let entry = Arc::clone(COMPILED.lock().unwrap().entry(sample.seed).or_default());
    let compile = || {
        let javac = Javac { options: vec!["-XDrawDiagnostics".to_owned()], ..sample.setup.with_lombok() };
        javac.compile(&sample.files()).map(|classes| classes.files())
    };
    entry.get_or_init(compile).clone()
}
