//! The pure core: a source and its environment go in, and its expansion comes out. Nothing here opens a file.

mod entry;
mod expansion;
mod pass;
mod selection;
pub mod templates;
mod uses;

pub use entry::{analyze, draft, expand, outline, summarize};
pub use expansion::Expansion;
pub use selection::features::unknown_feature;
pub use uses::{FIELD_DEFAULTS, Use};
