//! Compares the class files of a program before and after its migration.
//!
//! Each class file is read into a listing, lines of text without constant-pool indexes or byte offsets. The listings
//! are cleared of the few differences that are allowed, and what is left must be equal line for line. A method
//! that a rule has written anew must be proved to do the same.

mod allowances;
mod builds;
mod compare;
mod compile;
mod coverage;
#[cfg(fuzzing)]
pub mod fuzzing;
mod hierarchy;
mod listing;
mod load;
mod migration;
mod normalize;
mod other_processors;
mod outputs;
mod proof;
mod read;
mod revision;
mod serialized_form;
mod source;
mod style;
mod volatile;

pub use allowances::Restyled;
pub use builds::compare_builds;
pub use compare::{Change, Difference, Report};
pub use migration::{Options, verify_sources};
pub use outputs::{Comparison, Verdict, is_chosen};
pub use revision::{builds, verify_revision};
pub use source::Source;
pub use style::Style;
