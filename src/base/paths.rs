//! Paths as keys.

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use etcetera::BaseStrategy;

use rustc_hash::FxHashMap;

/// Computes one value per path. Threads wait for each other only when they ask for the same path.
pub struct Cache<V>(Mutex<FxHashMap<Vec<u8>, Arc<OnceLock<V>>>>);

impl<V> Default for Cache<V> {
    fn default() -> Self {
        Cache(Mutex::default())
    }
}

impl<V: Clone> Cache<V> {
    pub fn get(&self, path: &Path, compute: impl FnOnce() -> V) -> V {
        // A path is slow to hash, since that splits it. This trims a final separator, and leaves the rest as it is.
        let key = if is_normal(path) { path } else { path.components().as_path() }.as_os_str().as_encoded_bytes();
        let mut cells = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = cells.get(key).cloned();
        let cell = known.unwrap_or_else(|| cells.entry(key.to_owned()).or_default().clone());
        drop(cells);
        cell.get_or_init(compute).clone()
    }
}

/// Resolves `.` and `..` by name, so that one file has one key.
pub fn normalize(path: &Path) -> PathBuf {
    if is_normal(path) {
        return path.to_owned();
    }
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

/// This quick test passes most paths that are normal, and no other.
fn is_normal(path: &Path) -> bool {
    let bytes = path.as_os_str().as_encoded_bytes();
    let starts_plain_name = |start: usize| !matches!(bytes.get(start), None | Some(b'.' | b'/'));
    MAIN_SEPARATOR == '/'
        && !bytes.starts_with(b".")
        && memchr::memchr_iter(b'/', bytes).all(|separator| starts_plain_name(separator + 1))
}

/// Gives a path with `/` between folders on every system.
pub fn portable(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

pub fn cache_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("unlombok"))
}
