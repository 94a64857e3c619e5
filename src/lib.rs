//! Replaces Lombok in Java source with the plain Java it stands for.
//!
//! The command line is the interface. Each group of modules below uses only the groups above it;
//! `docs/architecture.md` describes them.

mod paths;
mod serializable;
mod text;

mod diagnostic;

mod model;
mod process;

mod config;
mod git;
mod java;

mod handlers;
mod render;

mod expand;
mod javac;

mod plan;
mod workspace;

mod project;

mod verify;

mod cli;

#[cfg(fuzzing)]
pub mod fuzzing;

pub use cli::run;
