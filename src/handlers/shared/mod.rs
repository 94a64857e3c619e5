//! The rules that several handlers share, each in a file named for it.

pub mod accessor_names;
pub mod added_annotations;
pub mod arguments;
pub mod blueprints;
pub mod builders;
pub mod class_names;
pub mod constructors;
pub mod context;
pub mod copied_annotations;
pub mod existing_members;
mod field_reads;
pub mod generated_marks;
pub mod included_members;
pub mod javadoc;
pub mod lock_fields;
pub mod non_null_substitute;
pub mod null_checks;
pub mod questions;
pub mod read;
pub mod serialized_form;
pub mod setters;
pub mod type_annotations;
pub mod value_classes;
pub mod versions;
pub mod withers;
