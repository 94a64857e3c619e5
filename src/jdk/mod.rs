//! Talks to the JDK and to the project's build tool.

mod build_copy;
mod class_path;
mod failure;
mod gradle;
mod inspector;
mod lombok_jar;
mod maven;
mod process;
mod source_set;
mod tools;

use tempfile::TempDir;

pub use class_path::{ClassPathOption, ClassPaths, joined, split};
pub use failure::Failure;
pub use inspector::{Draft, Inspection, Jvm};
pub use lombok_jar::{LombokJars, is_lombok_jar, lombok_version_of};
pub use source_set::{SourceSet, source_root};
pub use tools::Jdk;

pub fn scratch_folder() -> Result<TempDir, Failure> {
    TempDir::with_prefix("unlombok-").map_err(Failure::no_scratch_space)
}
