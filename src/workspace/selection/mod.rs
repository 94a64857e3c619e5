//! Which files the command line takes.

mod found;
mod mirror;
mod paths;
mod search;

pub use found::{Found, Origin, Skipped, SourcePath};
pub use mirror::{Content, Mirrored};
pub use paths::{FileSelection, Paths, Patterns};
