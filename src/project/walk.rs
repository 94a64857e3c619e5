//! Finds the Java files below the paths on the command line, in path order and each once.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder, Glob};
use walkdir::DirEntry;

use super::Project;
use super::notes::{Note, Notes};
use super::toml_files::TomlFiles;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::workspace::{Ignores, Scope, Workspace, is_build_file, is_java, walk};

pub struct SourcePath {
    /// Relative to the current folder if it lies below that.
    pub path: PathBuf,
    /// The path below the argument that led to it, or the name of a file that was the argument.
    pub below_root: PathBuf,
    /// Whether it is a link to a file that the walk reaches by its own name too.
    pub is_second_name: bool,
    /// The file is only data if it lies in this folder of resources.
    pub resources: Option<PathBuf>,
}

/// A path that can't be taken, and why.
pub type Skipped = (PathBuf, Diagnostic);

pub struct Walk {
    current_dir: PathBuf,
    /// Absolute and sorted.
    roots: Vec<PathBuf>,
    excludes: Gitignore,
    unrelated: Gitignore,
    /// This says that a build file among the arguments is no mistake.
    pub accepts_build_files: bool,
    pub(super) toml_files: Arc<TomlFiles>,
    workspace: Arc<Workspace>,
    pub(super) notes: Arc<Notes>,
    /// A folder to stay out of.
    pub(super) avoided: Option<PathBuf>,
}

/// These are the patterns of the flags, in the syntax of `.gitignore`. They start at the current folder or at the argument.
#[derive(Clone, Copy)]
pub struct Patterns<'a> {
    pub exclude: &'a [String],
    pub unrelated: &'a [String],
}

impl Walk {
    pub fn new(
        project: &Project,
        paths: &[PathBuf],
        patterns: Patterns,
        avoided: Option<&Path>,
    ) -> Result<Walk, Diagnostic> {
        let absolute = |path: &Path| project.absolute(path);
        let mut roots: Vec<PathBuf> = paths.iter().map(|path| absolute(path)).collect();
        roots.sort_unstable();
        roots.dedup();
        Ok(Walk {
            current_dir: project.current_dir.clone(),
            roots,
            excludes: matcher("--exclude", patterns.exclude)?,
            unrelated: matcher("--unrelated", patterns.unrelated)?,
            accepts_build_files: false,
            toml_files: Arc::clone(&project.toml_files),
            workspace: Arc::clone(&project.workspace),
            notes: Arc::clone(&project.notes),
            avoided: avoided.map(absolute),
        })
    }

    pub fn files(self) -> impl Iterator<Item = Result<SourcePath, Skipped>> + Send {
        let walk = Arc::new(self);
        // Only a file below several arguments can be met twice, so no others are remembered.
        let mut met = HashSet::new();
        let all = walk.roots.clone().into_iter().flat_map({
            let walk = Arc::clone(&walk);
            move |root| Arc::clone(&walk).below(root)
        });
        all.filter(move |found| {
            if walk.roots.len() <= 1 {
                return true;
            }
            let Ok(source) = found else { return true };
            let absolute = walk.current_dir.join(&source.path);
            absolute.ancestors().filter(|ancestor| walk.is_root(ancestor)).count() == 1 || met.insert(absolute)
        })
    }

    pub fn roots(&self) -> &[PathBuf] {
        &self.roots
    }

    /// Whether an absolute path is at or below an argument, and not excluded.
    pub fn covers(&self, file: &Path) -> bool {
        self.roots.iter().any(|root| file.starts_with(root) && !self.is_excluded(root, file, false))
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
        let named = file.ancestors().find(|ancestor| self.is_root(ancestor)).unwrap_or(Path::new(""));
        self.workspace.resource_root_of(file, named)
    }

    fn is_root(&self, path: &Path) -> bool {
        self.roots.binary_search_by(|root| root.as_path().cmp(path)).is_ok()
    }

    pub(super) fn shown(&self, absolute: &Path) -> PathBuf {
        absolute.strip_prefix(&self.current_dir).unwrap_or(absolute).to_owned()
    }

    pub(super) fn is_excluded(&self, root: &Path, path: &Path, is_dir: bool) -> bool {
        let is_excluded = match self.matched(&self.excludes, root, path, is_dir) {
            // A folder is entered all the same, since it may have an `unlombok.toml` of its own.
            Match::None => !is_dir && self.toml_files.excludes(path),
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
            Match::None => self.toml_files.marks_unrelated(path, is_dir),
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

    fn below(self: Arc<Walk>, root: PathBuf) -> Box<dyn Iterator<Item = Result<SourcePath, Skipped>> + Send> {
        let only = |found: Option<Result<SourcePath, Diagnostic>>| {
            Box::new(found.map(|found| found.map_err(|why| (self.shown(&root), why))).into_iter())
        };
        match root.metadata() {
            Err(error) => return only(Some(Err(Diagnostic::unreadable(&error)))),
            Ok(metadata) if metadata.is_dir() => {}
            Ok(_) if self.accepts_build_files && is_build_file(&root) => return only(None),
            Ok(metadata) if !metadata.is_file() || !is_java(&root) => {
                return only(Some(Err(
                    Problem::NotJava.in_file("this is no Java file, so it is skipped", "name `.java` files or folders")
                )));
            }
            Ok(_) if self.excludes_named(&root) => {
                self.notes.add(Note::Excluded(root.clone()));
                return only(None);
            }
            Ok(_) => return only(Some(Ok(self.source_path(&root.with_file_name(""), &root, root.is_symlink())))),
        }
        if self.is_excluded(&root, &root.join("Any.java"), false) {
            self.notes.add(Note::Excluded(root.clone()));
        }
        let absent = self.workspace.absent_modules(&root).into_iter();
        absent
            .filter(|it| !self.is_excluded(&root, it, true) && !self.is_unrelated(it, true))
            .for_each(|it| self.notes.add(Note::AbsentModule(it)));

        let (this, top, mut ignores) = (Arc::clone(&self), root.clone(), Ignores::below(&root));
        let is_wanted = move |entry: &DirEntry| {
            let (path, is_dir) = (entry.path(), entry.file_type().is_dir());
            let may_hold_java = if is_dir { this.avoided.as_deref() != Some(path) } else { is_java(path) };
            let unanswered = |reason: String| {
                this.notes.add(Note::NoAnswerFromGit(reason));
                true
            };
            may_hold_java
                && !this.is_excluded(&top, path, is_dir)
                && !ignores.hides(&this.workspace, path, is_dir).unwrap_or_else(unanswered)
        };
        Box::new(walk(&root, Scope::Selection, is_wanted).filter_map(move |entry| match entry {
            Ok(entry) if entry.path_is_symlink() => {
                entry.path().is_file().then(|| Ok(self.source_path(&root, entry.path(), true)))
            }
            Ok(entry) => entry.file_type().is_file().then(|| Ok(self.source_path(&root, entry.path(), false))),
            Err(error) => {
                let cause = format!("can't read a part of this: {error}");
                Some(Err((self.shown(&root), Problem::Io.in_file(cause, "check the permissions"))))
            }
        }))
    }

    fn source_path(&self, root: &Path, path: &Path, is_link: bool) -> SourcePath {
        let is_walked = |target: PathBuf| {
            let is_below =
                |root: &PathBuf| !root.is_symlink() && root.canonicalize().is_ok_and(|root| target.starts_with(root));
            is_java(&target) && self.roots.iter().any(is_below)
        };
        let is_second_name = is_link && path.canonicalize().is_ok_and(is_walked);
        SourcePath {
            path: self.shown(path),
            below_root: path.strip_prefix(root).unwrap_or(path).to_owned(),
            is_second_name,
            resources: self.resources_around(path).map(Path::to_owned),
        }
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
