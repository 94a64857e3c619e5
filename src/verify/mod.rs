//! Compares the class files of a program before and after its migration.
//!
//! Each class file is read into a listing, lines of text without constant-pool indexes or byte offsets. The listings
//! are cleared of the few differences that are allowed, and what is left must be equal line for line.

mod builds;
mod compare;
mod compile;
mod hierarchy;
mod listing;
mod load;
mod migration;
mod normalize;
mod read;
mod restyling;
mod revision;
mod serialized_form;
mod source;

pub use builds::compare_builds;
pub use compare::{Change, Report};
pub use migration::{Options, verify_sources};
pub use restyling::Counts;
pub use revision::{RevisionVerdict, verify_revision};
pub use source::Source;
