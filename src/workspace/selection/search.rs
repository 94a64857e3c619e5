//! Finds the Java files below the paths on the command line, in path order and each once.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::DirEntry;

use super::found::{Found, Origin, SourcePath};
use super::paths::{FileSelection, Paths};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::paths;
use crate::java;
use crate::workspace::boundary::Ignores;
use crate::workspace::notes::Note;
use crate::workspace::{Scope, is_build_file, is_java, walk};

type Files = Box<dyn Iterator<Item = Found> + Send>;

impl FileSelection {
    /// Gives each file under one name.
    pub fn files(self: &Arc<FileSelection>) -> Files {
        Box::new(self.names().filter(|found| !found.as_ref().is_ok_and(|it| it.origin == Origin::SecondName)))
    }

    /// Also gives the links to those files.
    pub fn names(self: &Arc<FileSelection>) -> Files {
        if let Paths::StandardInput(name) = &self.paths {
            let origin = Origin::StandardInput { is_excluded: name.is_some() && self.excludes_named(&self.roots[0]) };
            let path = self.paths.as_given()[0].to_owned();
            return Box::new([Ok(SourcePath { path, origin, ..SourcePath::default() })].into_iter());
        }
        let selection = Arc::clone(self);
        let all = self.roots.clone().into_iter().flat_map(move |root| Arc::clone(&selection).below(root));
        if self.roots.len() <= 1 {
            return Box::new(all);
        }
        // Only a file below several arguments can be met twice, so no others are remembered.
        let mut met = HashSet::new();
        let selection = Arc::clone(self);
        Box::new(all.filter(move |found| {
            let Ok(source) = found else { return true };
            let absolute = selection.current_dir.join(&source.path);
            absolute.ancestors().filter(|ancestor| selection.is_root(ancestor)).count() == 1 || met.insert(absolute)
        }))
    }

    fn below(self: Arc<FileSelection>, root: PathBuf) -> Files {
        if !root.is_dir() {
            return Box::new(self.named_file(&root).into_iter());
        }
        if self.is_excluded(&root, &root.join("Any.java"), false) {
            self.notes.add(Note::Excluded(root.clone()));
        }
        for absent in self.workspace.absent_modules(&root) {
            if !self.is_excluded(&root, &absent, true) && !self.is_unrelated(&absent, true) {
                self.notes.add(Note::AbsentModule(absent));
            }
        }
        let (selection, top, mut ignores) = (Arc::clone(&self), root.clone(), Ignores::below(&root));
        let is_wanted = move |entry: &DirEntry| selection.takes(&top, entry, &mut ignores);
        Box::new(walk(&root, Scope::Selection, is_wanted).filter_map(move |entry| match entry {
            Ok(entry) if entry.depth() == 0 => None,
            Ok(entry) if entry.path_is_symlink() && entry.path().is_dir() => self.linked_folder(&root, entry.path()),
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

    fn named_file(&self, path: &Path) -> Option<Found> {
        let mistake = match path.metadata() {
            Err(error) => Diagnostic::unreadable(&error),
            Ok(_) if self.accepts_build_files && is_build_file(path) => return None,
            Ok(metadata) if !metadata.is_file() || !is_java(path) => {
                Problem::NotJava.in_file("this is no Java file, so it is skipped", "name `.java` files or folders")
            }
            Ok(_) if self.excludes_named(path) => {
                self.notes.add(Note::Excluded(path.to_owned()));
                return None;
            }
            Ok(_) => return Some(Ok(self.source_path(&path.with_file_name(""), path, path.is_symlink()))),
        };
        Some(Err((self.shown(path), mistake)))
    }

    fn takes(&self, root: &Path, entry: &DirEntry, ignores: &mut Ignores) -> bool {
        let path = entry.path();
        self.note_journal(path);
        let is_folder = entry.file_type().is_dir() || (entry.path_is_symlink() && path.is_dir());
        let may_hold_java = if is_folder { self.avoided.as_deref() != Some(path) } else { is_java(path) };
        if !may_hold_java || self.is_excluded(root, path, is_folder) {
            return false;
        }
        if ignores.matches(path, entry.file_type().is_dir()) && !self.is_tracked(path) {
            return false;
        }
        if entry.file_type().is_dir() && self.boundary.is_separate_tree(path) {
            if !self.is_root(path) && self.has_lombok(root, path) {
                self.notes.add(Note::SeparateTree(path.to_owned()));
            }
            return false;
        }
        true
    }

    fn is_tracked(&self, path: &Path) -> bool {
        self.boundary.tracks_java_at(path).unwrap_or_else(|reason| {
            self.notes.add(Note::NoAnswerFromGit(reason));
            false
        })
    }

    /// The walk follows no link to a folder. Where the build does, Lombok behind it must not go unmentioned.
    fn linked_folder(&self, root: &Path, link: &Path) -> Option<Found> {
        let target = paths::real(link).ok()?;
        let is_among_sources = link.strip_prefix(root).is_ok_and(|below| below.iter().any(|part| part == "src"));
        let is_compiled =
            || (is_among_sources || self.workspace.may_compile(link)) && self.resources_around(link).is_none();
        if self.is_walked(&target) || !is_compiled() || !self.has_lombok(root, link) {
            return None;
        }
        let target = self.current_dir.shown(&target).display();
        let cause = format!("Lombok is left behind this link, in {target}");
        let remedy = format!("name {target} to take it too, or leave the link out with --exclude");
        Some(Err((self.shown(link), Problem::Outside.in_file(cause, remedy))))
    }

    /// Looks into a folder that the run leaves alone.
    fn has_lombok(&self, root: &Path, folder: &Path) -> bool {
        let files = walk(folder, Scope::Selection, |_| true).flatten().map(DirEntry::into_path);
        let mut sources = files.filter(|file| is_java(file) && file.is_file() && !self.is_excluded(root, file, false));
        sources.any(|file| {
            let text = String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into_owned();
            java::names_lombok(&text)
        })
    }

    /// Tells whether the walk reaches a file or folder by its real path.
    fn is_walked(&self, real: &Path) -> bool {
        let is_below = |root: &PathBuf| {
            let Ok(below) = real.strip_prefix(self.boundary.real_path(root)).map(|below| root.join(below)) else {
                return false;
            };
            let is_hidden = Ignores::below(root).matches(&below, real.is_dir()) && !self.is_tracked(&below);
            (root.is_dir() || !root.is_symlink()) && !is_hidden && self.boundary.outside(&below).is_none()
        };
        self.roots.iter().any(is_below)
    }

    fn source_path(&self, root: &Path, path: &Path, is_link: bool) -> SourcePath {
        let is_second_name = is_link && paths::real(path).is_ok_and(|real| is_java(&real) && self.is_walked(&real));
        SourcePath {
            path: self.shown(path),
            below_root: path.strip_prefix(root).unwrap_or(path).to_owned(),
            origin: if is_second_name { Origin::SecondName } else { Origin::Disk },
            resources: self.resources_around(path).map(Path::to_owned),
        }
    }
}
