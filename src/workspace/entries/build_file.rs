//! A file that the removal reads, and may edit.

use std::path::{Path, PathBuf};

use crate::workspace::locations::POM;

pub struct BuildFile {
    /// The path is absolute.
    pub path: PathBuf,
    pub text: String,
    /// Whether the user asked for this file to change. The others are there for what they need.
    pub is_selected: bool,
}

/// Goes by the name. A module's `build_files` may add others, such as a parent POM with a name of its own.
pub fn is_build_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    [POM, "gradle.properties"].contains(&&*name)
        || [".gradle", ".gradle.kts", ".versions.toml"].iter().any(|suffix| name.ends_with(suffix))
}
