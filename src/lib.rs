//! Replaces Lombok in Java source with the plain Java it stands for.
//!
//! The command line is the interface. Each group of modules below uses only the groups above it;
//! `docs/architecture.md` describes them.

mod identifiers;
mod paths;
mod text;

mod diagnostic;
mod serializable;

mod git;
mod process;

mod lombok;

mod model;

mod config;

mod java;

mod handlers;
mod render;

mod lombok_pass;

mod templates;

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
