//! Asks javac: for the facts that a file needs, and for class files. It gets drafts, and gives its answers as data.

mod compiler;
mod drafts;
mod helpers;
mod inspector;
mod jvm;
mod request;
mod typed_expansion;
mod typing;

pub use compiler::{Compilation, Compiler};
pub use request::Answered;
pub use typing::{SharedJvm, Typing};
