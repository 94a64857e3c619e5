//! Where the libraries come from.

use std::env;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub enum ClassPathOption {
    /// Maven or Gradle is asked, which runs the project's build.
    Auto,
    /// `unlombok.toml` says `auto`, but this command runs the build only if the user passes the flag.
    Withheld,
    Given(Vec<PathBuf>),
}

impl Default for ClassPathOption {
    fn default() -> Self {
        Self::Given(Vec::new())
    }
}

impl ClassPathOption {
    /// Gives the jars and folders that the user has listed.
    pub fn entries(&self) -> &[PathBuf] {
        if let Self::Given(entries) = self { entries } else { &[] }
    }

    pub fn new(entries: Vec<PathBuf>) -> ClassPathOption {
        match &entries[..] {
            [only] if only.as_os_str().eq_ignore_ascii_case("auto") => Self::Auto,
            _ => Self::Given(entries),
        }
    }
}

/// Parts a list as javac does: at `:`, or on Windows at `;`.
pub fn split_paths(text: &str) -> Vec<PathBuf> {
    env::split_paths(text.trim()).filter(|entry| !entry.as_os_str().is_empty()).collect()
}
