//! The JDK, and the Java programs through which its compiler is asked.

mod compiler;
mod helpers;
mod inspector;
mod jvm;

pub use compiler::{Compilation, Compiler};
pub use inspector::{Draft, Inspection, Precedence};
pub use jvm::Jvm;
