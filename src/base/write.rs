//! Writes files so that each is wholly old or wholly new, whatever happens on the way.

use std::fs::{self, File, Metadata};
use std::hash::BuildHasher;
use std::io::{self, Write};
use std::path::Path;

use rustc_hash::FxBuildHasher;
use same_file::Handle;

use super::parallel::map_in_order;
use super::snapshot::ContentHash;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::paths;

/// The file that a write takes the place of.
struct Original<'a> {
    metadata: Metadata,
    hash: ContentHash,
    /// Another run may have written the same result already.
    replacement: &'a [u8],
}

/// Writes the content of a file.
pub type Fill<'a> = &'a dyn Fn(&mut File) -> io::Result<()>;

/// Writes the files of each folder on one thread, since two would wait for the folder's lock. The outcomes are in order.
pub fn by_folder<'a, Item: Sync, Outcome: Send>(
    files: &[Item],
    path_of: impl Fn(&Item) -> &'a Path + Send,
    jobs: usize,
    write: impl Fn(&Item) -> Outcome + Sync,
) -> Vec<Outcome> {
    let folders = files.chunk_by(move |one, next| path_of(one).parent() == path_of(next).parent());
    map_in_order(folders, jobs, |files| Vec::from_iter(files.iter().map(&write))).into_iter().flatten().collect()
}

/// Keeps the file's mode, owner and group, and writes through a symbolic link.
pub fn replace(path: &Path, hash: ContentHash, bytes: &[u8]) -> Result<(), Diagnostic> {
    let write = || {
        let path = if path.symlink_metadata()?.is_symlink() { &paths::real(path)? } else { path };
        let original = Original { metadata: path.metadata()?, hash, replacement: bytes };
        write_beside_and_rename(path, &|file| file.write_all(bytes), Some(&original))
    };
    match write() {
        Ok(true) => Ok(()),
        Ok(false) => Err(changed_meanwhile()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(changed_meanwhile()),
        Err(error) => Err(unwritable(path, &error)),
    }
}

/// Makes the folders on the way too.
pub fn overwrite(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    overwrite_with(path, &|file| file.write_all(bytes))
}

/// Does what [`overwrite`] does, for content that need not fit into memory.
pub fn overwrite_with(path: &Path, fill: Fill) -> Result<(), Diagnostic> {
    let write = || match write_beside_and_rename(path, fill, None) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            fs::create_dir_all(path.with_file_name(""))?;
            write_beside_and_rename(path, fill, None)
        }
        result => result,
    };
    write().map(drop).map_err(|error| unwritable(path, &error))
}

pub fn delete(path: &Path, hash: ContentHash) -> Result<(), Diagnostic> {
    match fs::read(path) {
        Ok(bytes) if ContentHash::of(&bytes) != hash => Err(changed_meanwhile()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        read => read.and_then(|_| fs::remove_file(path)).map_err(|error| unwritable(path, &error)),
    }
}

/// Tells whether `path` is a regular file with just these bytes.
pub fn has_content(path: &Path, bytes: &[u8]) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() == bytes.len() as u64)
        && fs::read(path).is_ok_and(|found| found == bytes)
}

/// Never replaces a file. It is content with one that has these bytes already.
pub fn create_new(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let write = || -> io::Result<()> {
        fs::create_dir_all(path.with_file_name(""))?;
        let open = |name: &Path| File::create_new(name);
        let mut temporary =
            tempfile::Builder::new().prefix(".unlombok-").suffix(".tmp").make_in(path.with_file_name("."), open)?;
        temporary.write_all(bytes)?;
        temporary.persist_noclobber(path)?;
        Ok(())
    };
    write().or_else(|error| if has_content(path, bytes) { Ok(()) } else { Err(unwritable(path, &error)) })
}

/// Gives `false`, and writes nothing, if the file is no longer the original.
fn write_beside_and_rename(path: &Path, fill: Fill, original: Option<&Original>) -> io::Result<bool> {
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
        let is_unchanged = |original: &Original| -> io::Result<bool> {
            let found = fs::read(path)?;
            Ok(ContentHash::of(&found) == original.hash || found == original.replacement)
        };
        let is_claimed = original.map_or(Ok(true), |original| claim(&file, &original.metadata));
        if matches!(is_claimed, Ok(false)) {
            continue;
        }
        let written = is_claimed.and_then(|_| {
            fill(&mut file)?;
            // The test comes last, so that an editor has the least time to get between it and the rename.
            if !original.map_or(Ok(true), is_unchanged)? {
                return Ok(false);
            }
            fs::rename(&temporary, path).map(|()| true)
        });
        if !matches!(written, Ok(true)) {
            let _ = fs::remove_file(&temporary);
        }
        return written;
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
        // A member of the group may keep the group, though only root may give a file away.
        if fresh.gid() != original.gid() {
            let _ = fchown(file, None, Some(original.gid()));
        }
        if fresh.uid() != original.uid() {
            let _ = fchown(file, Some(original.uid()), None);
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

pub fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    Problem::Io.in_file(
        format!("can't write {}: {error}", path.display()),
        "check the folder's permissions and the free space, then run again",
    )
}

fn changed_meanwhile() -> Diagnostic {
    Problem::Changed.in_file("this file changed during the run, so it stays as it was saved", "run again")
}
