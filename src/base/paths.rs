//! Paths as keys, and as the user sees them.

use std::ffi::{OsStr, OsString};
use std::io;
use std::ops::Deref;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf, Prefix};
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use etcetera::BaseStrategy;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serializer;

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

/// The absolute folder in which the user's relative paths start.
#[derive(Clone)]
pub struct CurrentDir(pub PathBuf);

impl CurrentDir {
    pub fn of_process() -> io::Result<CurrentDir> {
        // Windows gives it back as it was typed.
        Ok(CurrentDir(spelled_as_on_disk(Path::new(""), &std::env::current_dir()?)))
    }

    pub fn absolute(&self, path: &Path) -> PathBuf {
        normalize(&self.0.join(path))
    }

    /// Gives a path relative to the current folder, if it lies below that.
    pub fn shown<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.0).unwrap_or(path)
    }

    /// Does what [`Self::shown`] does, and gives `.` for the current folder.
    pub fn shown_folder<'a>(&self, folder: &'a Path) -> &'a Path {
        if folder == self.0 { Path::new(".") } else { self.shown(folder) }
    }
}

impl Deref for CurrentDir {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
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

/// Gives the way from a folder to a path. Both are absolute and normal.
pub fn relative(path: &Path, folder: &Path) -> PathBuf {
    let steps_up = folder.ancestors().take_while(|above| !path.starts_with(above)).count();
    let shared = folder.ancestors().nth(steps_up).unwrap_or(folder);
    PathBuf::from_iter(std::iter::repeat_n("..", steps_up)).join(path.strip_prefix(shared).unwrap_or(path))
}

/// Gives a path with `/` between folders on every system.
pub fn portable(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Resolves all links, and on Windows a short name such as `RUNNER~1`.
pub fn real(path: &Path) -> io::Result<PathBuf> {
    #[allow(clippy::disallowed_methods)]
    let real = path.canonicalize()?;
    // Windows answers with `\\?\C:`. That equals no path of the user's, and Java and Git can't open it.
    let mut parts = real.components();
    let Some(Component::Prefix(prefix)) = parts.next() else { return Ok(real) };
    Ok(match prefix.kind() {
        Prefix::VerbatimDisk(letter) => Path::new(&format!("{}:", char::from(letter))).join(parts),
        Prefix::VerbatimUNC(server, share) => {
            Path::new(&format!(r"\\{}\{}", server.display(), share.display())).join(parts)
        }
        _ => real,
    })
}

/// Windows and macOS also find a file under another letter case. This gives each name in `path`, which starts in
/// `folder`, the spelling that a walk would show. So one file has one key, and keeps its name when it is rewritten.
pub fn spelled_as_on_disk(folder: &Path, path: &Path) -> PathBuf {
    if cfg!(target_os = "linux") {
        return path.to_owned();
    }
    let mut spelled = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => spelled.push(listed_name(&folder.join(&spelled), name)),
            other => spelled.push(other),
        }
    }
    spelled
}

fn listed_name(folder: &Path, name: &OsStr) -> OsString {
    static LISTINGS: LazyLock<Cache<Arc<FxHashSet<OsString>>>> = LazyLock::new(Cache::default);
    let names = || folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name());
    let path = folder.join(name);
    if LISTINGS.get(folder, || Arc::new(names().collect())).contains(name) || !path.exists() {
        return name.to_owned();
    }
    // A link and its target are the same file, so the letters come first.
    let lower_case = |name: &OsStr| name.to_string_lossy().to_lowercase();
    let is_same_file = |other: &OsString| same_file::is_same_file(folder.join(other), &path).unwrap_or(false);
    let candidates = Vec::from_iter(names().filter(is_same_file));
    let best = candidates.into_iter().min_by_key(|other| lower_case(other) != lower_case(name));
    best.unwrap_or_else(|| name.to_owned())
}

pub fn serialize_portable<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&portable(path))
}

pub fn cache_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("unlombok"))
}

/// Gives the pattern, in the syntax of `.gitignore`, that matches just this name.
pub fn glob_escaped(path: &str) -> String {
    path.chars().flat_map(|letter| "*?[]{}!#\\".contains(letter).then_some('\\').into_iter().chain([letter])).collect()
}
