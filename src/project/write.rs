//! Writes files so that each is wholly old or wholly new, whatever happens on the way.

use std::fs::{self, File, Metadata};
use std::hash::BuildHasher;
use std::io::{self, Write};
use std::path::Path;

use rustc_hash::FxBuildHasher;
use same_file::Handle;

use super::new_files::holds;
use crate::diagnostic::{Diagnostic, Problem};

/// Keeps the file's mode and owner, and writes through a symbolic link.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let write = || {
        let original = path.symlink_metadata()?;
        match original.is_symlink() {
            true => write_beside_and_rename(&path.canonicalize()?, bytes, Some(&path.metadata()?)),
            false => write_beside_and_rename(path, bytes, Some(&original)),
        }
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

/// Never replaces a file. It is content with one that has these bytes already.
pub fn create_new(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let write = || -> io::Result<()> {
        let open = |name: &Path| File::create_new(name);
        let mut temporary =
            tempfile::Builder::new().prefix(".unlombok-").suffix(".tmp").make_in(path.with_file_name("."), open)?;
        temporary.write_all(bytes)?;
        temporary.persist_noclobber(path)?;
        Ok(())
    };
    write().or_else(|error| if holds(path, bytes) { Ok(()) } else { Err(unwritable(path, &error)) })
}

fn write_beside_and_rename(path: &Path, bytes: &[u8], like: Option<&Metadata>) -> io::Result<()> {
    // The name depends on the target's alone, so that the next run comes upon what a killed one has left.
    let temporary = path.with_file_name(format!(".unlombok-{:016x}.tmp", FxBuildHasher.hash_one(path.file_name())));
    loop {
        let mut file = match File::create_new(&temporary) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                remove_abandoned(&temporary)?;
                continue;
            }
            created => created?,
        };
        let written = match like.map_or(Ok(true), |original| claim(&file, original)) {
            Ok(false) => continue,
            claimed => claimed.and_then(|_| file.write_all(bytes)).and_then(|()| fs::rename(&temporary, path)),
        };
        return written.inspect_err(|_| drop(fs::remove_file(&temporary)));
    }
}

/// Locks a new file, and gives it the original's mode and owner. `false` if another run has removed it first.
fn claim(file: &File, original: &Metadata) -> io::Result<bool> {
    // Some network file systems have no locks, which matters only if two runs write the same file at once.
    let _ = file.lock();
    let fresh = file.metadata()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        if fresh.nlink() == 0 {
            return Ok(false);
        }
        if (fresh.uid(), fresh.gid()) != (original.uid(), original.gid()) {
            // Only root may give a file away; for anyone else it becomes theirs, as with any editor.
            let _ = fchown(file, Some(original.uid()), Some(original.gid()));
        }
    }
    if fresh.permissions() != original.permissions() {
        file.set_permissions(original.permissions())?;
    }
    Ok(true)
}

/// Waits for a run that is still writing the file. The lock of a killed one has gone with it.
fn remove_abandoned(temporary: &Path) -> io::Result<()> {
    let remove = || {
        if !temporary.symlink_metadata()?.is_file() {
            return Err(io::Error::other(format!("{} is in the way", temporary.display())));
        }
        let found = Handle::from_path(temporary)?;
        let _ = found.as_file().lock();
        if found == Handle::from_path(temporary)? { fs::remove_file(temporary) } else { Ok(()) }
    };
    remove().or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    Problem::Io.in_file(
        format!("can't write {}: {error}", path.display()),
        "check the folder's permissions and the free space, then run again",
    )
}
