//! Reads jars and zip files, within a limit on what they unpack to.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use zip::ZipArchive;

const MAX_UNPACKED_BYTES: u64 = 256 << 20;
/// A large jar holds mostly other jars, which hardly shrink. So it may unpack to this many times its own size.
const MAX_GROWTH: u64 = 4;

pub type Archive = ZipArchive<BufReader<File>>;

/// Opens an archive of which the caller reads only a few entries, each within a limit of its own.
pub fn open(path: &Path) -> io::Result<Archive> {
    Ok(ZipArchive::new(BufReader::new(File::open(path)?))?)
}

/// Gives each entry that is no folder to `take`.
/// An archive past the limit is refused before anything is unpacked.
pub fn each_file(path: &Path, mut take: impl FnMut(Entry) -> io::Result<()>) -> io::Result<()> {
    let mut archive = open(path)?;
    let limit = MAX_UNPACKED_BYTES.max(path.metadata()?.len().saturating_mul(MAX_GROWTH));
    let mut total: u64 = 0;
    for index in 0..archive.len() {
        total = total.saturating_add(archive.by_index_raw(index)?.size());
    }
    if total > limit {
        let cause = format!("it unpacks to {} MiB, which is more than the limit of {} MiB", total >> 20, limit >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        if entry.is_dir() {
            continue;
        }
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        let enclosed_name = entry.enclosed_name();
        let size = entry.size();
        take(Entry { name, path: enclosed_name.as_deref(), content: &mut entry.by_ref().take(size) })?;
        // This read also checks the checksum.
        if entry.read(&mut [0])? > 0 {
            return Err(io::Error::other("an entry is larger than the archive says"));
        }
    }
    Ok(())
}

pub struct Entry<'a> {
    pub name: String,
    /// `None` for a name that would lead out of the folder that it is unpacked to.
    pub path: Option<&'a Path>,
    /// It has to be read to its end.
    pub content: &'a mut dyn Read,
}
