//! A team's custom annotations, which the templates in `unlombok.toml` expand.
//!
//! [`config`] reads them, [`rounds`] takes a file through them, and [`round`] expands those of one priority.

mod body;
mod config;
mod data;
mod engine;
mod file;
mod filters;
mod fragments;
mod history;
mod members;
mod new_files;
mod origins;
mod round;
mod rounds;
mod site;
mod sources;

pub use config::CustomAnnotations;
pub use data::{ClassData, Declaration, MethodData};
pub use rounds::{before_lombok, expand, outline};
pub use sources::Reader;
