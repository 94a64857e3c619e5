//! The steps of a run after reading: decide, plan, write.
//!
//! The [`expander`] decides for one file. The [`planner`] puts all files and the [`removal`] into one [`Plan`], and only
//! then is anything written.

mod expander;
pub mod export;
mod field_defaults;
#[cfg(fuzzing)]
pub mod fuzzing;
mod helper_classes;
mod named_classes;
mod new_files;
pub mod obstacles;
pub mod plan;
mod planner;
mod records;
pub mod removal;
pub mod review;
mod source_file;
pub mod statistics;
mod tally;
mod unknowns;
mod verdicts;

pub use expander::{Expander, Task};
pub use helper_classes::licence_header;
pub use plan::{Change, Observer, Plan};
pub use planner::{Destination, Goal, plan};
pub use source_file::SourceFile;
pub use tally::{Assumed, Reason, Tally};
