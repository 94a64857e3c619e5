//! Black-box tests of the real binary. They are one executable, so that they link once and share one JVM.

mod fixtures;
#[path = "../support/mod.rs"]
mod support;
