//! `unlombok migrate`: builds the project, chooses the options, expands, builds again, proves, repairs and writes.
//!
//! [`run`] has the steps. A [`draft`] is one attempt at the result, [`builds`] judges it, and [`repairs`] turns the
//! [`findings`] into the next attempt.

mod authorship;
mod builds;
mod checkstyle;
mod choices;
mod commits;
mod draft;
mod findings;
pub mod forecast;
mod gate_results;
mod helper_choices;
mod helper_homes;
mod outcome;
mod project;
mod repairs;
mod revapi;
mod run;
mod stock;
pub mod suppressions;
mod toml_places;
mod toml_text;
mod working_tree;

pub use authorship::{Author, Migrated};
pub use draft::Draft;
pub use gate_results::GateStatus;
pub use outcome::{ChosenOptions, Outcome, ShownFinding, Status};
pub use run::{Request, migrate};
