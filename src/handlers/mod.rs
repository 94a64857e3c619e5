//! One handler for each annotation, in a file named after it. A handler changes the model, and touches no text.
//!
//! [`table`] lists them, [`run`] calls them, and [`shared`] has the rules that they share.

mod all_args_constructor;
mod bodies;
mod builder;
mod cleanup;
mod data;
mod delegate;
mod equals_and_hash_code;
mod extension_method;
mod field_defaults;
mod field_name_constants;
mod getter;
mod helper;
mod jacksonized;
mod locked;
mod log;
mod no_args_constructor;
mod non_null;
mod readers;
mod required_args_constructor;
mod run;
mod setter;
mod shared;
mod singular;
mod sneaky_throws;
mod standard_exception;
mod super_builder;
mod synchronized;
mod table;
pub mod to_string;
mod utility_class;
mod val;
mod validation;
mod value;
mod with;
mod with_by;

pub use bodies::write_bodies;
pub use builder::choice;
pub use equals_and_hash_code::{equals, hash_code};
pub use readers::substitute_for_kotlin;
pub use run::{Outcome, plan, run};
pub use shared::arguments::{Handled, misuse};
pub use shared::context::Context;
pub use shared::generated_marks::{SUPPRESS_WARNINGS, is_marked_by_lombok};
pub use shared::read::Included;
pub use shared::read::Read;
pub use shared::serialized_form::nest;
pub use shared::serialized_form::order::OrderedAnnotations;
pub use shared::versions::Assumptions;
pub use shared::{accessor_names, blueprints, null_checks};
