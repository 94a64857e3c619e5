//! Reading build files from disk, each once.

use std::collections::HashMap;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub const MAX_FILE_BYTES: u64 = 4 << 20;

/// Computes one value per path. Threads wait for each other only when they ask for the same path.
pub struct Cache<V>(Mutex<HashMap<PathBuf, Arc<OnceLock<V>>>>);

impl<V> Default for Cache<V> {
    fn default() -> Self {
        Cache(Mutex::default())
    }
}

impl<V: Clone> Cache<V> {
    pub fn get(&self, path: &Path, compute: impl FnOnce() -> V) -> V {
        let cell = self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(path.to_owned()).or_default().clone();
        cell.get_or_init(compute).clone()
    }
}

/// A cache of parsed files, in which a file that is missing, too large or not understood is `None`.
pub type Parsed<T> = Cache<Option<Arc<T>>>;

impl<T> Parsed<T> {
    pub fn read(&self, path: &Path, parse: impl FnOnce(&str) -> Option<T>) -> Option<Arc<T>> {
        self.get(path, || {
            fs::metadata(path).ok().filter(|file| file.is_file() && file.len() <= MAX_FILE_BYTES)?;
            // All that we look for is ASCII, whatever the encoding of the comments.
            parse(&String::from_utf8_lossy(&fs::read(path).ok()?)).map(Arc::new)
        })
    }
}

/// Resolves `.` and `..` by name, so that one file has one key.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => drop(normal.pop()),
            other => normal.push(other),
        }
    }
    normal
}

/// Follows a path that a build file in `dir` gives, with either kind of slash.
pub fn resolve(dir: &Path, written: &str) -> PathBuf {
    normalize(&dir.join(written.replace('\\', "/")))
}
