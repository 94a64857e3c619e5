//! Replaces Lombok in Java source with the plain Java it stands for.
//!
//! The command line is the interface. `docs/architecture.md` describes the modules, and which may use which.

mod branches;
mod cli;
mod config;
mod diagnostic;
mod expand;
mod git;
mod handlers;
mod identifiers;
mod java;
mod javac;
mod lombok;
mod lombok_pass;
mod model;
mod paths;
mod plan;
mod process;
mod project;
mod render;
mod serializable;
mod since;
mod sorting;
mod templates;
mod text;
mod tidy;
mod verify;
mod workspace;

#[cfg(fuzzing)]
pub mod fuzzing;

pub use cli::run;
