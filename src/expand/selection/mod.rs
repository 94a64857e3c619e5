//! Expands some features and leaves the others to Lombok, for `--only`, `--keep` and `--lines`.

pub mod features;
mod fingerprint;
pub mod lines;
pub mod trials;
