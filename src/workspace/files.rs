//! Reading build files from disk, each once.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::paths::{Cache, normalize, spelled_as_on_disk};

const MAX_FILE_BYTES: u64 = 4 << 20;

/// A cache of parsed files, in which a file that is missing, too large or not understood is `None`.
pub type Parsed<T> = Cache<Option<Arc<T>>>;

impl<T> Parsed<T> {
    pub fn read(&self, path: &Path, parse: impl FnOnce(&str) -> Option<T>) -> Option<Arc<T>> {
        self.get(path, || parse(&read_text(path)?).map(Arc::new))
    }
}

pub fn read_text(path: &Path) -> Option<String> {
    let size = fs::metadata(path).ok().filter(|file| file.is_file() && file.len() <= MAX_FILE_BYTES)?.len();
    // `fs::read` would ask for the size again, and read once more to find the end.
    let mut bytes = Vec::with_capacity(size as usize);
    File::open(path).ok()?.take(size).read_to_end(&mut bytes).ok()?;
    // All that we look for is ASCII, whatever the encoding of the comments.
    Some(encoding_rs::UTF_8.decode_without_bom_handling(&bytes).0.into_owned())
}

/// Follows a path that a build file in `dir` gives, with either kind of slash.
pub fn resolve(dir: &Path, written: &str) -> PathBuf {
    normalize(&dir.join(spelled_as_on_disk(dir, Path::new(&written.replace('\\', "/")))))
}
