//! Replaces Lombok in Java source with the plain Java it stands for.
//!
//! The command line is the interface; `docs/architecture.md` describes the modules.

mod text;

mod jdk;
mod verify;

mod build_files;

mod cli;

pub use cli::run;
