//! The paths on the command line, and the patterns that take files out of them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder, Glob};

use crate::base::diagnostic::Diagnostic;
use crate::base::paths::{CurrentDir, spelled_as_on_disk};
use crate::workspace::Workspace;
use crate::workspace::boundary::Boundary;
use crate::workspace::build::ClassPaths;
use crate::workspace::notes::{Note, Notes};
use crate::workspace::settings::{Configuration, RunOptions};
use crate::workspace::walk::JOURNAL;

#[derive(Clone)]
pub enum Paths {
    /// A person has named these files and folders.
    Named(Vec<PathBuf>),
    /// A hook passes every file that has changed, so naming one says nothing about it.
    FromHook(Vec<PathBuf>),
    /// The input stands for the file of this name, if it has one.
    StandardInput(Option<PathBuf>),
}

/// What the flags take out of the paths.
#[derive(Clone, Default)]
pub struct Patterns {
    /// In the syntax of `.gitignore`. They start at the current folder or at the argument.
    pub exclude: Vec<String>,
    pub unrelated: Vec<String>,
    /// The run writes to this folder, so it stays out of it.
    pub avoided: Option<PathBuf>,
    /// A build file among the arguments is no mistake.
    pub accepts_build_files: bool,
}

pub struct FileSelection {
    pub(super) current_dir: CurrentDir,
    pub(super) paths: Paths,
    /// Absolute and sorted.
    pub(super) roots: Vec<PathBuf>,
    excludes: Gitignore,
    unrelated: Gitignore,
    pub(super) avoided: Option<PathBuf>,
    pub(super) accepts_build_files: bool,
    pub(in crate::workspace) configuration: Arc<Configuration>,
    pub(super) workspace: Arc<Workspace>,
    pub(in crate::workspace) boundary: Arc<Boundary>,
    pub(in crate::workspace) notes: Arc<Notes>,
}

impl Paths {
    pub fn as_given(&self) -> Vec<&Path> {
        match self {
            Paths::Named(paths) | Paths::FromHook(paths) => paths.iter().map(PathBuf::as_path).collect(),
            Paths::StandardInput(name) => vec![name.as_deref().unwrap_or(Path::new("<stdin>"))],
        }
    }

    fn map(self, change: impl Fn(&Path) -> PathBuf) -> Paths {
        let all = |paths: Vec<PathBuf>| paths.iter().map(|path| change(path)).collect();
        match self {
            Paths::Named(paths) => Paths::Named(all(paths)),
            Paths::FromHook(paths) => Paths::FromHook(all(paths)),
            Paths::StandardInput(name) => Paths::StandardInput(name.as_deref().map(&change)),
        }
    }
}

impl FileSelection {
    pub(in crate::workspace) fn new(
        current_dir: CurrentDir,
        paths: Paths,
        patterns: &Patterns,
        options: RunOptions,
        workspace: Arc<Workspace>,
        class_paths: ClassPaths,
    ) -> Result<FileSelection, Diagnostic> {
        let spelled = |path: &Path| spelled_as_on_disk(&current_dir, path);
        let paths = paths.map(spelled);
        let mut roots: Vec<PathBuf> = paths.as_given().into_iter().map(|path| current_dir.absolute(path)).collect();
        roots.sort_unstable();
        roots.dedup();
        let boundary = Arc::new(Boundary::new(roots.clone(), Arc::clone(&workspace)));
        let notes = Arc::default();
        let configuration =
            Configuration::new(options, Arc::clone(&workspace), Arc::clone(&boundary), class_paths, Arc::clone(&notes));
        Ok(FileSelection {
            boundary,
            notes,
            excludes: matcher("--exclude", &patterns.exclude)?,
            unrelated: matcher("--unrelated", &patterns.unrelated)?,
            avoided: patterns.avoided.as_deref().map(|folder| current_dir.absolute(&spelled(folder))),
            accepts_build_files: patterns.accepts_build_files,
            current_dir,
            paths,
            roots,
            configuration: Arc::new(configuration),
            workspace,
        })
    }

    pub fn is_standard_input(&self) -> bool {
        matches!(self.paths, Paths::StandardInput(_))
    }

    pub fn roots(&self) -> &[PathBuf] {
        &self.roots
    }

    /// Whether an absolute path is at or below an argument, and not excluded.
    pub fn covers(&self, file: &Path) -> bool {
        file.ancestors().any(|root| self.is_root(root) && !self.is_excluded(root, file, false))
    }

    pub fn excludes(&self, file: &Path) -> bool {
        self.roots.iter().any(|root| self.is_excluded(root, file, false))
    }

    /// Tells whether a path that the user names is excluded, by its name or from the current folder.
    pub fn excludes_named(&self, path: &Path) -> bool {
        self.is_excluded(&path.with_file_name(""), path, path.is_dir())
    }

    /// Gives the folder of resources that makes a file data. What the user names is none.
    pub fn resources_around<'a>(&self, file: &'a Path) -> Option<&'a Path> {
        let is_named = |ancestor: &&Path| match self.paths {
            Paths::FromHook(_) => *ancestor == &*self.current_dir,
            _ => self.is_root(ancestor),
        };
        let named = file.ancestors().find(is_named).unwrap_or(Path::new(""));
        self.workspace.resource_root_of(file, named)
    }

    pub(super) fn is_root(&self, path: &Path) -> bool {
        self.roots.binary_search_by(|root| root.as_path().cmp(path)).is_ok()
    }

    pub(super) fn note_journal(&self, path: &Path) {
        if let Some(folder) = path.parent().filter(|_| path.ends_with(JOURNAL)) {
            self.notes.add(Note::StoppedRun(folder.to_owned()));
        }
    }

    pub(in crate::workspace) fn shown(&self, absolute: &Path) -> PathBuf {
        self.current_dir.shown(absolute).to_owned()
    }

    pub(super) fn is_excluded(&self, root: &Path, path: &Path, is_dir: bool) -> bool {
        let is_excluded = match self.matched(&self.excludes, root, path, is_dir) {
            // A folder is entered all the same, since it may have an `unlombok.toml` of its own.
            Match::None => !is_dir && self.configuration.toml_files.excludes(path),
            decided => decided.is_ignore(),
        };
        is_excluded || (!is_dir && self.is_unrelated_below(root, path, false))
    }

    /// This leaves `unlombok.toml` out, whose patterns are meant for sources.
    pub fn flags_exclude(&self, root: &Path, path: &Path, is_dir: bool) -> bool {
        self.matched(&self.excludes, root, path, is_dir).is_ignore()
    }

    /// Tells whether the user has marked a path as no part of the program.
    pub fn is_unrelated(&self, path: &Path, is_dir: bool) -> bool {
        let root = path.ancestors().find(|ancestor| self.is_root(ancestor)).unwrap_or(&self.current_dir);
        self.is_unrelated_below(root, path, is_dir)
    }

    fn is_unrelated_below(&self, root: &Path, path: &Path, is_dir: bool) -> bool {
        match self.matched(&self.unrelated, root, path, is_dir) {
            Match::None => self.configuration.toml_files.marks_unrelated(path, is_dir),
            decided => decided.is_ignore(),
        }
    }

    fn matched<'a>(&self, patterns: &'a Gitignore, root: &Path, path: &Path, is_dir: bool) -> Match<&'a Glob> {
        let from = |base: &Path| {
            let relative = path.strip_prefix(base).ok().filter(|relative| !relative.as_os_str().is_empty());
            relative.map_or(Match::None, |relative| patterns.matched_path_or_any_parents(relative, is_dir))
        };
        if patterns.is_empty() { Match::None } else { from(&self.current_dir).or(from(root)) }
    }
}

fn matcher(flag: &str, patterns: &[String]) -> Result<Gitignore, Diagnostic> {
    let mistake = |error: ignore::Error| Diagnostic::new(format!("{flag}: {error}"), "use the syntax of .gitignore");
    let mut builder = GitignoreBuilder::new("");
    for pattern in patterns {
        builder.add_line(None, pattern.strip_prefix("./").unwrap_or(pattern)).map_err(mistake)?;
    }
    builder.build().map_err(mistake)
}
