//! Finds Lombok's entries in a build file. `migration::removal` decides which of them go.

mod build_file;
mod findings;
mod search;

pub use build_file::{BuildFile, is_build_file};
pub use findings::{Container, Findings, MAPSTRUCT_BINDING, is_lombok, needs_lombok, with_comma};
