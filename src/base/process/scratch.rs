//! Temporary folders. They hold copies of the user's code, so nobody else may read them.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::cleanup;
use crate::base::diagnostic::Diagnostic;
use crate::base::paths;

/// The folder goes when this is dropped, or when the run is interrupted.
pub struct ScratchFolder(PathBuf);

impl ScratchFolder {
    pub fn new() -> Result<ScratchFolder, Diagnostic> {
        ScratchFolder::inside(&env::temp_dir())
    }

    pub fn inside(parent: &Path) -> Result<ScratchFolder, Diagnostic> {
        // Build tools report real paths, which have to be told from the user's. Gradle expands a short name too.
        let parent = paths::real(parent).map_err(Diagnostic::no_scratch_space)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let mut leftovers = cleanup::leftovers();
        let folder = builder.prefix("unlombok-").tempdir_in(parent).map_err(Diagnostic::no_scratch_space)?.keep();
        leftovers.folders.push(folder.clone());
        Ok(ScratchFolder(folder))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Lets the folder outlive the run.
    pub fn keep(&self) {
        cleanup::leftovers().folders.retain(|folder| *folder != self.0);
    }
}

impl Drop for ScratchFolder {
    fn drop(&mut self) {
        let is_temporary = cleanup::leftovers().folders.contains(&self.0);
        if is_temporary {
            let _ = fs::remove_dir_all(&self.0);
            self.keep();
        }
    }
}

#[cfg(all(test, windows))]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn a_short_name_is_spelled_out() {
        let outer = ScratchFolder::new().unwrap();
        let long = outer.path().join("runner-with-a-long-name");
        fs::create_dir(&long).unwrap();
        fs::write(outer.path().join("short.cmd"), "@echo %~s1\r\n").unwrap();
        let short = Command::new(outer.path().join("short.cmd")).arg(&long).output().unwrap().stdout;
        let short = Path::new(str::from_utf8(&short).unwrap().trim());
        assert_ne!(short, long, "this drive has no short names");
        assert_eq!(ScratchFolder::inside(short).unwrap().path().parent(), Some(&*long));
    }
}
