//! What a run does to files, as values. `diff` prints them, and only this module writes them.

mod change;
pub mod journal;
mod write;

pub use change::{Change, Plan};
pub use write::has_content;
