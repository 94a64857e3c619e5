//! Tells whether a changed source has gone into any class or resource that was compared.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{ffi::OsStr, fs};

use crate::java;
use crate::workspace::is_java;

const OTHER_LANGUAGES: [&str; 3] = ["groovy", "kt", "scala"];

/// A folder of output that both sides were compared in. All paths are the user's.
pub struct Compared {
    pub module: PathBuf,
    /// The build compiles the sources in these folders into it.
    pub roots: Vec<PathBuf>,
    /// Each is a resource, or the source that a class names, with the folders of its package.
    pub origins: BTreeSet<PathBuf>,
}

pub fn is_source(path: &Path) -> bool {
    is_java(path) || path.extension().and_then(OsStr::to_str).is_some_and(|it| OTHER_LANGUAGES.contains(&it))
}

/// The file can be read at `readable`, which for a deleted one is in the copy of the revision.
pub fn is_covered(file: &Path, readable: &Path, outputs: &[Compared]) -> bool {
    let (Some(name), Ok(bytes)) = (file.file_name(), fs::read(readable)) else { return false };
    let text = String::from_utf8_lossy(&bytes);
    let in_package = PathBuf::from_iter(java::package_of(&text).split('.')).join(name);
    let declares_nothing = || java::parse_alone(&text).is_some_and(|parsed| parsed.classes.ids().next().is_none());
    outputs.iter().any(|output| {
        let in_roots = || output.roots.iter().map(|root| root.join(&in_package));
        let is_in_roots = output.roots.iter().any(|root| file.starts_with(root))
            || in_roots().any(|path| same_file::is_same_file(path, file).unwrap_or(false));
        // A plugin may compile it from a folder that the build doesn't name, but then no other file has its place.
        let may_be_taken = is_in_roots || (file.starts_with(&output.module) && !in_roots().any(|path| path.exists()));
        let has_its_name = |origin: &&PathBuf| origin.file_name() == Some(name);
        let mut namesakes = output.origins.iter().filter(has_its_name);
        let shows = output.origins.contains(&in_package) || namesakes.any(|it| !is_java(file) || file.ends_with(it));
        (may_be_taken && shows) || (is_in_roots && is_java(file) && declares_nothing())
    })
}
