//! Writes changes that hold only together. A journal of them comes first, so that the next run can finish a stopped one.
//!
//! The journal is a JSON list of entries. Every later release has to finish what this one leaves.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use serde::ser::SerializeSeq;
use serde::{Deserialize, Serialize, Serializer};

use super::change::Change;
use crate::base::diagnostic::Diagnostic;
use crate::base::paths::CurrentDir;
use crate::base::snapshot::ContentHash;
use crate::base::{git, write};
use crate::workspace::{Boundary, JOURNAL, Sources, UNLOMBOK_TOML, is_java, is_lombok_config};

#[derive(Serialize, Deserialize)]
struct Entry {
    /// It starts at the journal's folder.
    path: PathBuf,
    /// `None` for a new file.
    old: Option<ContentHash>,
    /// `None` for a file that is deleted.
    new: Option<Vec<u8>>,
    /// It is part of a migration that has passed its gates and its proof.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_proved: bool,
}

/// What stopped runs had left to do.
#[derive(Default)]
pub struct Finished {
    pub files: usize,
    pub is_proved: bool,
}

/// Gives the changes, each time from the start.
pub type Changes<'a> = &'a dyn Fn(&mut dyn FnMut(&Change) -> Result<(), Diagnostic>) -> Result<(), Diagnostic>;

pub enum Failure {
    /// No file has changed.
    TakenBack(Diagnostic),
    /// The journal stays, for the next run to finish.
    Unfinished(Diagnostic),
}

/// Makes all the changes, or takes back those that it has made. They lie below the absolute `folder`.
pub fn write_together(
    folder: &Path,
    current_dir: &CurrentDir,
    is_proved: bool,
    each_change: Changes,
) -> Result<(), Failure> {
    let journal = folder.join(JOURNAL);
    write::overwrite_with(&journal, &|file| {
        let mut serializer = serde_json::Serializer::new(BufWriter::new(file));
        let mut list = serializer.serialize_seq(None)?;
        let mut add = |change: &Change| {
            let path = current_dir.absolute(change.path());
            let entry = Entry {
                path: path.strip_prefix(folder).unwrap_or(&path).to_owned(),
                old: (!matches!(change, Change::Create { .. })).then_some(change.file().hash),
                is_proved,
                new: (!matches!(change, Change::Delete { .. })).then(|| change.bytes().into_owned()),
            };
            list.serialize_element(&entry).map_err(|error| Diagnostic::new(error.to_string(), ""))
        };
        each_change(&mut add).map_err(|failure| io::Error::other(failure.cause))?;
        list.end()?;
        serializer.into_inner().flush()
    })
    .map_err(Failure::TakenBack)?;
    let mut written = 0;
    let outcome = each_change(&mut |change| change.write().map(|()| written += 1));
    if outcome.is_err() {
        let mut remaining = 0..written;
        each_change(&mut |change| remaining.next().map_or(Ok(()), |_| take_back(change)))
            .map_err(Failure::Unfinished)?;
    }
    remove(&journal).map_err(Failure::Unfinished)?;
    outcome.map_err(Failure::TakenBack)
}

fn take_back(change: &Change) -> Result<(), Diagnostic> {
    match change {
        Change::Delete { file } => write::create_new(&file.path, file.bytes()),
        Change::Create { file } => write::delete(&file.path, file.hash),
        Change::Edit { .. } => write::replace(change.path(), ContentHash::of(&change.bytes()), change.file().bytes()),
    }
}

/// Another run may have finished the journal in the meantime.
fn remove(journal: &Path) -> Result<(), Diagnostic> {
    match fs::remove_file(journal) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(write::unwritable(journal, &error)),
        _ => Ok(()),
    }
}

/// Gives the deepest folder that holds all these absolute paths.
pub fn folder_around<'a>(mut paths: impl Iterator<Item = &'a Path>) -> PathBuf {
    let first = paths.next().and_then(|first| first.ancestors().find(|it| it.is_dir())).unwrap_or(Path::new(""));
    paths.fold(first, |folder, path| folder.ancestors().find(|it| path.starts_with(it)).unwrap_or(folder)).to_owned()
}

/// Gives the folder of a journal at or above the paths of a run. One outside the project is somebody else's.
pub fn left_around(sources: &Sources) -> Option<PathBuf> {
    let Sources { selection, workspace, current_dir, .. } = sources;
    selection.roots().iter().find_map(|root| {
        let folder = root.ancestors().find(|folder| folder.join(JOURNAL).is_file())?;
        let around_all = folder_around(selection.roots().iter().map(PathBuf::as_path));
        let tops = [git::repository_of(root).map_or_else(|| workspace.top_of(root), Path::to_owned), around_all];
        tops.iter().chain([&current_dir.0]).any(|top| folder.starts_with(top)).then(|| folder.to_owned())
    })
}

/// Finishes what a stopped run has left at or above the paths of this one.
pub fn finish_stopped_run(sources: &Sources) -> Result<Finished, Diagnostic> {
    let mut all = Finished::default();
    while let Some(folder) = left_around(sources) {
        let named = [sources.selection.roots(), std::slice::from_ref(&folder)].concat();
        let finished = finish(&folder, &Boundary::new(named, Arc::clone(&sources.workspace)))?;
        all = Finished {
            files: all.files + finished.files,
            is_proved: finished.is_proved && (all.is_proved || all.files == 0),
        };
    }
    Ok(all)
}

fn finish(folder: &Path, boundary: &Boundary) -> Result<Finished, Diagnostic> {
    let journal = folder.join(JOURNAL);
    let unusable = |cause: String| {
        let remedy = format!("restore the sources from Git, delete {}, and run again", journal.display());
        Diagnostic::new(format!("a stopped run can't be finished: {cause}"), remedy)
    };
    let bytes = fs::read(&journal).map_err(|error| unusable(error.to_string()))?;
    let entries: Vec<Entry> = serde_json::from_slice(&bytes).map_err(|error| unusable(error.to_string()))?;
    if let Some(entry) = entries.iter().find(|entry| !entry.is_allowed(folder, boundary)) {
        return Err(unusable(format!("{}: it is no source here", entry.path.display())));
    }
    for entry in &entries {
        entry.write(folder).map_err(|it| unusable(format!("{}: {}", entry.path.display(), it.cause)))?;
    }
    remove(&journal).map(|()| Finished { files: entries.len(), is_proved: entries.iter().all(|entry| entry.is_proved) })
}

impl Entry {
    /// Anybody who can commit a file can write a journal.
    fn is_allowed(&self, folder: &Path, boundary: &Boundary) -> bool {
        let path = folder.join(&self.path);
        let is_plain = |part: Component| matches!(part, Component::Normal(name) if !name.eq_ignore_ascii_case(".git"));
        let is_source = is_java(&path) || is_lombok_config(&path) || path.ends_with(UNLOMBOK_TOML);
        // Of the other files, it may change those that its author could have changed in the commit.
        self.path.components().all(is_plain)
            && match (self.old, &self.new) {
                (_, Some(_)) if is_source => boundary.outside(&path).is_none(),
                (Some(_), _) => boundary.why_not_deleted(&path).is_none(),
                (None, _) => false,
            }
    }

    /// A file that has the new content already is no failure.
    fn write(&self, folder: &Path) -> Result<(), Diagnostic> {
        let path = &folder.join(&self.path);
        match (self.old, &self.new) {
            (Some(old), Some(bytes)) => write::replace(path, old, bytes),
            (Some(old), None) => write::delete(path, old),
            (None, bytes) => write::create_new(path, bytes.as_deref().unwrap_or_default()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The run has stopped after the first of its two files.
    fn stopped_run(second_path: &str) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        let entry = |path: &str| Entry {
            path: path.into(),
            old: Some(ContentHash::of(b"old")),
            new: Some(b"new".to_vec()),
            is_proved: false,
        };
        let journal = serde_json::to_vec(&[entry("A.java"), entry(second_path)]).unwrap();
        for (name, content) in [("A.java", &b"new"[..]), ("B.java", b"old"), (JOURNAL, &journal)] {
            fs::write(folder.path().join(name), content).unwrap();
        }
        folder
    }

    fn finished(folder: &Path) -> Result<usize, Diagnostic> {
        finish(folder, &Boundary::new(vec![folder.to_owned()], Arc::default())).map(|finished| finished.files)
    }

    #[test]
    fn the_next_run_finishes_a_stopped_one() {
        let folder = stopped_run("B.java");
        assert_eq!(finished(folder.path()).ok(), Some(2));
        assert_eq!(fs::read(folder.path().join("B.java")).unwrap(), b"new");
        assert!(!folder.path().join(JOURNAL).exists());
    }

    #[test]
    fn a_file_that_was_edited_since_or_lies_elsewhere_is_not_written() {
        let folder = stopped_run("B.java");
        fs::write(folder.path().join("B.java"), "edited").unwrap();
        assert!(finished(folder.path()).unwrap_err().cause.contains("B.java"));
        assert_eq!(fs::read(folder.path().join("B.java")).unwrap(), b"edited");
        assert!(finished(stopped_run("../B.java").path()).unwrap_err().cause.contains("no source here"));
    }
}
