//! `names` gives private members names without a `$`, and the parameters of a delegate's methods real ones.
//!
//! A name stays where a stream of serialized objects, a string or a kept annotation has it.
//!
//! ```text
//! private List<String> tags$value;        private List<String> tags;
//! private boolean tags$set;               private boolean tagsSet;
//! $default$tags()                         defaultTags()
//! ```

mod members;
mod parameters;

use super::state::Tidy;

pub use members::plain_names;

pub fn apply(tidy: &mut Tidy) {
    members::rename(tidy);
    parameters::rename(tidy);
}
