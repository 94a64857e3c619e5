//! Finds what delombok takes from its arguments: all below a folder, in their order, whatever Git ignores.

use std::path::{Path, PathBuf};

use walkdir::DirEntry;

use super::found::{Skipped, SourcePath};
use super::paths::FileSelection;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::paths;
use crate::workspace::notes::Note;
use crate::workspace::{Scope, walk};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Java,
    Resource,
    EmptyFolder,
}

pub type Mirrored = (Content, SourcePath);

impl FileSelection {
    /// Class files are left out, and so is all but Java in a hidden folder. A named file counts as Java.
    pub fn mirror(&self, root: &Path) -> Vec<Result<Mirrored, Skipped>> {
        let avoided = self.avoided.as_ref().and_then(|folder| paths::real(folder).ok());
        let base = if root.is_dir() { root.to_owned() } else { root.with_file_name("") };
        if self.is_excluded(&base, root, root.is_dir()) {
            self.notes.add(Note::Excluded(root.to_owned()));
            return Vec::new();
        }
        let is_wanted = |entry: &DirEntry| {
            let is_dir = entry.file_type().is_dir();
            let is_avoided = is_dir && avoided.is_some() && paths::real(entry.path()).ok() == avoided;
            let is_excluded = self.is_excluded(&base, entry.path(), is_dir);
            self.note_journal(entry.path());
            if !is_dir {
                self.note_narrowing_keys(entry.path(), is_excluded);
            }
            !is_avoided && !is_excluded
        };
        let mut hidden: Option<PathBuf> = None;
        let mut found = Vec::new();
        for entry in walk(root, Scope::Everything, is_wanted) {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    found.push(Err(self.unwalkable(root, &error)));
                    continue;
                }
            };
            let (path, is_dir) = (entry.path(), entry.file_type().is_dir());
            let real_folder = is_dir.then(|| paths::real(path).ok()).flatten();
            hidden = hidden.filter(|folder| path.starts_with(folder));
            hidden = hidden.or_else(|| real_folder.filter(|folder| is_hidden(folder)).map(|_| path.to_owned()));
            let below_root = path.strip_prefix(&base).unwrap_or(path).to_owned();
            let source = SourcePath { path: self.shown(path), below_root, ..SourcePath::default() };
            let content = content(&entry).filter(|&content| content == Content::Java || hidden.is_none());
            found.extend(content.map(|content| Ok((content, source))));
        }
        found
    }

    /// A file that was written for a migration holds for `delombok` too, whose user expects all to be expanded.
    fn note_narrowing_keys(&self, file: &Path, is_excluded: bool) {
        let Ok(toml) = self.configuration.toml_files.for_folder(&file.with_file_name("")) else { return };
        let keys = [
            ("exclude", is_excluded && self.configuration.toml_files.excludes(file)),
            ("unrelated", is_excluded && self.configuration.toml_files.marks_unrelated(file, false)),
            ("keep", toml.options.keep.as_ref().is_some_and(|features| !features.is_empty())),
            ("only", toml.options.only.is_some()),
        ];
        keys.into_iter().filter(|(_, holds)| *holds).for_each(|(key, _)| self.notes.add(Note::NarrowingKey(key)));
    }

    fn unwalkable(&self, root: &Path, error: &walkdir::Error) -> Skipped {
        let path = error.path().unwrap_or(root);
        let diagnostic = match error.io_error() {
            Some(error) if path == root || path.exists() || !path.is_symlink() => Diagnostic::unreadable(error),
            _ => Problem::NotJava
                .in_file("this link leads nowhere or in a circle, so it is skipped", "mend or remove it"),
        };
        (self.shown(path), diagnostic)
    }
}

fn content(entry: &DirEntry) -> Option<Content> {
    if entry.file_type().is_dir() {
        let is_empty = entry.path().read_dir().is_ok_and(|mut children| children.next().is_none());
        return (is_empty && entry.depth() > 0).then_some(Content::EmptyFolder);
    }
    match entry.path().extension().and_then(|extension| extension.to_str()) {
        // A pipe or a device may never end.
        _ if !entry.file_type().is_file() => None,
        _ if entry.depth() == 0 => Some(Content::Java),
        Some("java") => Some(Content::Java),
        Some("class") => None,
        _ => Some(Content::Resource),
    }
}

fn is_hidden(folder: &Path) -> bool {
    folder.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
