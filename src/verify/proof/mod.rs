//! Proves that two methods do the same, by running both on unknown values.
//!
//! It knows what instructions mean, and nothing of the rules that have written them. Both sides are taken to pass the
//! JVM's verifier, as all that javac writes does.

mod assumption;
mod body;
mod definitions;
mod facts;
mod instruction;
mod lockstep;
mod machine;
mod merge;
mod terms;
#[cfg(test)]
mod tests;

pub use assumption::{Assumption, Assumptions};
pub use body::Body;
pub use definitions::{LOMBOKS_HASH, REQUIRE_NON_NULL};
pub use instruction::{Access, Constant, Instruction, MemberRef};
pub use lockstep::{ADD_SUPPRESSED, Premises, prove, prove_for_non_null};
