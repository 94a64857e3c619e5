//! Spans, edits, encodings and a file's style. Nothing here knows Java's grammar or Lombok.

mod alignment;
pub mod diff;
mod edit;
mod encoding;
pub mod lines;
mod span;
mod style;

pub use alignment::{align, line_operations};
pub use edit::{Edit, offset_before, splice};
pub use encoding::{Encoding, Spellings};
pub use span::Span;
pub use style::{Braces, Style};
