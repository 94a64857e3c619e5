//! What any tool of this kind needs, and what knows nothing of Lombok.

pub mod archive;
pub mod diagnostic;
pub mod git;
pub mod identifiers;
pub mod jdk;
pub mod links;
pub mod parallel;
pub mod paths;
pub mod process;
pub mod secrets;
pub mod snapshot;
pub mod text;
pub mod write;
