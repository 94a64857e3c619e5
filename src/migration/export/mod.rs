//! Writes a plan to another place than the project: a folder or a jar.

mod folder;
pub mod jars;
mod mirror;

pub use folder::write_folder;
pub use mirror::Mirror;
