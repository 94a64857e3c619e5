//! Spans, edits and a file's style. Nothing here knows Java's grammar or Lombok.

mod edit;
mod span;

pub use edit::{Edit, splice};
pub use span::Span;
