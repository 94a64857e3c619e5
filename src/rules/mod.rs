//! The rules that a style is made of, each in a file named after it. They run after the handlers, on the same model.
//!
//! A rule that can't keep its guarantee for a member or a class leaves that as the handlers made it.

mod bare_accessors;
mod default_constructors;
mod equals;
mod hash_code;
mod names;
mod null_checks;
mod objects_hash;
mod records;
mod run;
mod sneaky_throws;
mod state;
mod try_with_resources;
mod unused_builders;
mod unused_loggers;

pub use names::plain_names;
pub use run::run;
pub use state::{Decision, Followers, Tidied};
