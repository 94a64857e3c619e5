//! `check --since`: what has come into a file since the branch left a revision.

mod baseline;
mod drift;
mod new_uses;

pub use baseline::Baseline;
pub use drift::Drift;
