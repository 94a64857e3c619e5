//! Talks to the JDK and to the project's build tool.

mod failure;

pub use failure::Failure;
