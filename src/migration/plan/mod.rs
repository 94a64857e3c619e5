//! All that a run does to files, as one value. It is complete before anything is written.
//!
//! A [`Plan`] can be printed as a [`diff`], or given to the [`writer`] for the tree or for a copy of it.

mod change;
mod counts;
pub mod diff;
pub mod journal;
mod removal_outcome;
mod spool;
mod whole;
pub mod writer;

pub use change::{Change, StoredChange};
pub use counts::{Candidate, FileCounts, LeftFile};
pub use removal_outcome::{BuildProblem, Mention, ProblemKind, RemovalOutcome};
pub use spool::Spool;
pub use whole::{Observer, Plan, PlannedSource};
