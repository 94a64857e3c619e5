//! One pass over a parsed file, which expands Lombok's annotations and their aliases as far as they are selected.

mod expansion;
mod features;
mod fingerprint;
mod lines;
mod pass;
mod selection;
mod uses;

pub use expansion::Expansion;
pub use features::{implied_by_kept, unknown_feature};
pub use pass::Pass;
pub use uses::{FIELD_DEFAULTS, Use, uses};
