//! The JDK, and the Java programs through which its compiler is asked.

mod compiler;
mod helpers;
mod inspector;
mod jdk;
mod jvm;
mod lombok;

pub use compiler::{Compilation, Compiler};
pub use inspector::{Draft, Inspection, Precedence};
pub use jdk::Jdk;
pub use jvm::Jvm;
pub use lombok::{explain_lombok_crash, is_lombok_jar, lombok_version_of};
