//! Replaces Lombok in Java source with the plain Java it stands for.
//!
//! The command line is the interface. `docs/architecture.md` describes the modules, and which may use which.

mod base;
mod branches;
mod cli;
mod config;
mod expand;
mod handlers;
mod java;
mod lombok;
mod migration;
mod pipeline;
mod render;
mod rules;
mod types;
mod verify;
mod workspace;

#[cfg(fuzzing)]
pub mod fuzzing {
    pub use crate::migration::fuzzing::*;
    pub use crate::verify::fuzzing::*;
}

pub use cli::run;
