//! Finds the sources that a file is compiled with.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::Project;
use super::walk::is_java;
use crate::jdk;

/// The sources that are inspected together.
pub struct Module {
    pub folder: PathBuf,
    layout: Layout,
}

#[derive(PartialEq, Eq)]
enum Layout {
    /// The folder has a build file.
    Built,
    /// There is no build file, but the folder has source roots such as `src/main/java`.
    Conventional,
    /// The folder is one source root. Others below it belong to other programs.
    Bare,
}

impl Module {
    pub fn of(project: &Project, file: &Path, package: &str) -> Module {
        let root = jdk::source_root(file, package);
        let built = project.build_files.module_of(file.parent().unwrap_or(file));
        let conventional = root.ancestors().nth(2).filter(|src| root.ends_with("java") && src.ends_with("src"));
        match (built, conventional.and_then(Path::parent)) {
            (Some(module), _) => Module { folder: module.root.clone(), layout: Layout::Built },
            (None, Some(folder)) => Module { folder: folder.to_owned(), layout: Layout::Conventional },
            (None, None) => Module { folder: root.to_owned(), layout: Layout::Bare },
        }
    }

    pub fn build_folder(&self) -> Option<PathBuf> {
        (self.layout == Layout::Built).then(|| self.folder.clone())
    }

    pub fn has_root(&self, root: &Path) -> bool {
        self.layout != Layout::Bare || root == self.folder
    }

    /// Ignored and excluded files too, since generated sources often are.
    pub fn files(&self, project: &Project) -> Vec<PathBuf> {
        let top = if self.layout == Layout::Conventional { self.folder.join("src") } else { self.folder.clone() };
        let is_own = |folder: &Path| {
            project.build_files.module_of(folder).map(|module| module.root.clone()) == self.build_folder()
        };
        java_files(&top, is_own)
    }
}

pub fn java_files(top: &Path, enters: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let is_wanted = |entry: &DirEntry| match entry.file_type().is_dir() {
        true if entry.depth() == 0 => true,
        true => {
            let name = entry.file_name().to_string_lossy();
            !name.starts_with('.') && name != "node_modules" && enters(entry.path())
        }
        false => is_java(entry.path()),
    };
    let entries = WalkDir::new(top).sort_by_file_name().into_iter().filter_entry(is_wanted).flatten();
    entries.map(DirEntry::into_path).filter(|path| path.is_file()).collect()
}

/// `root`, then the module's other roots that its code may use. Main code sees no tests, and nothing sees resources.
pub fn seen_from<'a>(root: &'a Path, roots: &'a BTreeSet<PathBuf>, module: &Path) -> Vec<&'a Path> {
    let (sources, main) = (module.join("src"), module.join("src/main"));
    let is_seen = |other: &&Path| {
        let is_test = other.starts_with(&sources) && !other.starts_with(&main);
        let is_resource = other.strip_prefix(module).is_ok_and(|below| below.iter().any(|name| name == "resources"));
        *other != root && !is_resource && !(is_test && root.starts_with(&main))
    };
    let mut seen: Vec<&Path> = roots.iter().map(PathBuf::as_path).filter(is_seen).collect();
    seen.sort_by_key(|other| !other.starts_with(&main));
    seen.insert(0, root);
    seen
}
