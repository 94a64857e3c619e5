//! Makes and removes links. Windows allows symbolic ones only in its developer mode.

use std::path::Path;
use std::{fs, io};

/// Makes a link that reads `target`.
pub fn symlink(target: &Path, link: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, link);
    #[cfg(windows)]
    return if link.with_file_name("").join(target).is_dir() {
        std::os::windows::fs::symlink_dir(target, link)
    } else {
        std::os::windows::fs::symlink_file(target, link)
    };
}

/// Lets `link` be read as the absolute path `original`, by a means that needs no privilege.
#[cfg(unix)]
pub fn show_at(original: &Path, link: &Path) -> io::Result<()> {
    symlink(original, link)
}

#[cfg(windows)]
pub fn show_at(original: &Path, link: &Path) -> io::Result<()> {
    if original.is_dir() {
        return junction::create(original, link);
    }
    // A run can't read a file such as `pagefile.sys`, and reads no larger one around a project.
    const MAX_BYTES: u64 = 16 << 20;
    if !fs::File::open(original).and_then(|file| file.metadata()).is_ok_and(|file| file.len() <= MAX_BYTES) {
        return Ok(());
    }
    // A hard link can't lead to another drive.
    fs::hard_link(original, link).or_else(|_| fs::copy(original, link).map(drop))
}

/// Removes a link of any kind, and never what it leads to.
pub fn remove(link: &Path) -> io::Result<()> {
    // To Windows, a link to a folder is a folder.
    fs::remove_file(link)
        .or_else(|error| if cfg!(windows) && link.is_symlink() { fs::remove_dir(link) } else { Err(error) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_shown_without_a_privilege_and_outlives_its_link() {
        let folder = tempfile::tempdir().unwrap();
        let (original, link) = (folder.path().join("original"), folder.path().join("link"));
        fs::write(&original, "text").unwrap();
        show_at(&original, &link).unwrap();
        assert_eq!(fs::read_to_string(&link).unwrap(), "text");
        remove(&link).unwrap();
        assert!(original.is_file() && !link.exists());
    }

    #[test]
    fn a_folder_outlives_its_junction_or_link() {
        let folder = tempfile::tempdir().unwrap();
        let (original, link) = (folder.path().join("original"), folder.path().join("link"));
        fs::create_dir(&original).unwrap();
        fs::write(original.join("file"), "").unwrap();
        show_at(&original, &link).unwrap();
        assert!(link.join("file").is_file());
        remove(&link).unwrap();
        assert!(original.join("file").is_file() && !link.exists());
    }
}
