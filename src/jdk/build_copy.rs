//! A temporary copy of a project. A build writes all over its folder, so it runs here and not in the user's tree.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use super::{Failure, scratch_folder};

pub struct BuildCopy {
    original: PathBuf,
    copy: PathBuf,
    scratch: TempDir,
}

impl BuildCopy {
    pub fn of(original: &Path) -> Result<Self, Failure> {
        let scratch = scratch_folder()?;
        // Gradle names a project after its folder.
        let copy = scratch.path().join("copy").join(original.file_name().unwrap_or_default());
        let this = Self { original: original.to_owned(), copy, scratch };
        // Links are followed, so that the build cannot write through one.
        let entries = WalkDir::new(original).follow_links(true).into_iter();
        for entry in entries.filter_entry(|entry| !is_left_out(entry) && entry.path() != this.scratch.path()) {
            // A broken link or a closed folder matters only if the build needs it, and then the build says so.
            let Ok(entry) = entry else { continue };
            let target = this.path_of(entry.path());
            if entry.file_type().is_dir() {
                fs::create_dir_all(target).map_err(Failure::no_scratch_space)?;
            } else if entry.file_type().is_file() {
                fs::copy(entry.path(), target).map_err(|error| Failure::unreadable(entry.path(), error))?;
            }
        }
        Ok(this)
    }

    /// Where a file of the project is in the copy.
    pub fn path_of(&self, original: &Path) -> PathBuf {
        self.copy.join(original.strip_prefix(&self.original).unwrap_or(original))
    }

    /// A place for a file that is no part of the project.
    pub fn scratch_file(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// A tool's message with the user's paths in place of the copy's.
    pub fn with_original_paths(&self, message: &str) -> String {
        message.replace(&*self.copy.to_string_lossy(), &self.original.to_string_lossy())
    }
}

/// History, caches and what earlier builds wrote. A package may be called `build` too, but has no build file beside it.
fn is_left_out(entry: &DirEntry) -> bool {
    let is_beside = |name: &str| entry.path().with_file_name(name).is_file();
    entry.depth() > 0
        && match entry.file_name().to_str() {
            Some(".git" | ".gradle" | "node_modules") => true,
            Some("target") => is_beside("pom.xml"),
            Some("build") => is_beside("build.gradle") || is_beside("build.gradle.kts"),
            _ => false,
        }
}
