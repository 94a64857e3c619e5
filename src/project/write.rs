//! Writes files so that each is wholly old or wholly new, whatever happens on the way.

use std::fs::{self, Metadata};
use std::io::{self, Write};
use std::path::Path;

use crate::diagnostic::{Diagnostic, Problem};

/// Keeps the file's mode and owner, and writes through a symbolic link.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let write = || {
        let target = if path.is_symlink() { path.canonicalize()? } else { path.to_owned() };
        write_beside_and_rename(&target, bytes, Some(&target.metadata()?))
    };
    write().map_err(|error| unwritable(path, &error))
}

/// Makes the folders on the way too.
pub fn create(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let write = || match write_beside_and_rename(path, bytes, None) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            fs::create_dir_all(path.with_file_name(""))?;
            write_beside_and_rename(path, bytes, None)
        }
        result => result,
    };
    write().map_err(|error| unwritable(path, &error))
}

pub fn delete(path: &Path) -> Result<(), Diagnostic> {
    fs::remove_file(path).map_err(|error| unwritable(path, &error))
}

fn write_beside_and_rename(path: &Path, bytes: &[u8], like: Option<&Metadata>) -> io::Result<()> {
    let open = |name: &Path| fs::File::create_new(name);
    let mut temporary =
        tempfile::Builder::new().prefix(".unlombok-").suffix(".tmp").make_in(path.with_file_name("."), open)?;
    if let Some(original) = like {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away; for anyone else it becomes theirs, as with any editor.
            let _ = fchown(temporary.as_file(), Some(original.uid()), Some(original.gid()));
        }
        temporary.as_file().set_permissions(original.permissions())?;
    }
    temporary.as_file_mut().write_all(bytes)?;
    temporary.persist(path)?;
    Ok(())
}

fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    Problem::Io.in_file(
        format!("can't write {}: {error}", path.display()),
        "check the folder's permissions and the free space, then run again",
    )
}
