//! Writes edits that hold only together. A journal of them comes first, so that the next run can finish a stopped one.

use std::fs;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::change::Change;
use super::write;
use crate::base::diagnostic::Diagnostic;
use crate::base::snapshot::ContentHash;

const FILE_NAME: &str = ".unlombok-unfinished.json";

#[derive(Serialize, Deserialize)]
struct Entry {
    /// This starts at the journal's folder.
    path: PathBuf,
    old: ContentHash,
    new: Vec<u8>,
}

/// Writes all the edits, or takes back those that it has written. The paths lie below the absolute `folder`.
pub fn write_together(folder: &Path, changes: &[Change]) -> Result<(), Diagnostic> {
    let (mut entries, mut originals) = (Vec::new(), Vec::new());
    for change in changes {
        let Change::Edit { file, text, .. } = change else {
            change.write()?;
            continue;
        };
        let path = std::path::absolute(&file.path).unwrap_or_default();
        let path = path.strip_prefix(folder).unwrap_or(&path).to_owned();
        entries.push(Entry { path, old: file.hash, new: file.encode(text).into_owned() });
        originals.push(file.bytes());
    }
    let journal =
        serde_json::to_vec(&entries).map_err(|error| Diagnostic::new(error.to_string(), "rename that file"))?;
    write::overwrite(&folder.join(FILE_NAME), &journal)?;
    let failure = entries.iter().enumerate().find_map(|(index, entry)| Some((index, entry.write(folder).err()?)));
    for (entry, original) in entries.iter().zip(originals).take(failure.as_ref().map_or(0, |(index, _)| *index)) {
        write::replace(&folder.join(&entry.path), ContentHash::of(&entry.new), original)?;
    }
    write::delete(&folder.join(FILE_NAME), ContentHash::of(&journal))?;
    failure.map_or(Ok(()), |(_, diagnostic)| Err(diagnostic))
}

/// Finishes what a stopped run has left in a folder, and gives the number of its files.
pub fn finish(folder: &Path) -> Result<usize, Diagnostic> {
    let path = folder.join(FILE_NAME);
    let Ok(journal) = fs::read(&path) else { return Ok(0) };
    let unusable = |cause: String| {
        let remedy = format!("restore the sources from Git, delete {}, and run again", path.display());
        Diagnostic::new(format!("a stopped run can't be finished: {cause}"), remedy)
    };
    let entries: Vec<Entry> = serde_json::from_slice(&journal).map_err(|error| unusable(error.to_string()))?;
    for entry in &entries {
        let is_source_below = entry.path.components().all(|part| matches!(part, Component::Normal(_)))
            && entry.path.extension().is_some_and(|extension| extension == "java");
        let written = if is_source_below {
            entry.write(folder).map_err(|it| it.cause)
        } else {
            Err("it is no source here".to_owned())
        };
        written.map_err(|cause| unusable(format!("{}: {cause}", entry.path.display())))?;
    }
    write::delete(&path, ContentHash::of(&journal)).map(|()| entries.len())
}

impl Entry {
    /// A file that has the new content already is no failure.
    fn write(&self, folder: &Path) -> Result<(), Diagnostic> {
        write::replace(&folder.join(&self.path), self.old, &self.new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The run has stopped after the first of its two files.
    fn stopped_run(second_path: &str) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        let entry = |path: &str| Entry { path: path.into(), old: ContentHash::of(b"old"), new: b"new".to_vec() };
        let journal = serde_json::to_vec(&[entry("A.java"), entry(second_path)]).unwrap();
        for (name, content) in [("A.java", &b"new"[..]), ("B.java", b"old"), (FILE_NAME, &journal)] {
            fs::write(folder.path().join(name), content).unwrap();
        }
        folder
    }

    #[test]
    fn the_next_run_finishes_a_stopped_one() {
        let folder = stopped_run("B.java");
        assert_eq!(finish(folder.path()).ok(), Some(2));
        assert_eq!(fs::read(folder.path().join("B.java")).unwrap(), b"new");
        assert_eq!(finish(folder.path()).ok(), Some(0));
    }

    #[test]
    fn a_file_that_was_edited_since_or_lies_elsewhere_is_not_written() {
        let folder = stopped_run("B.java");
        fs::write(folder.path().join("B.java"), "edited").unwrap();
        assert!(finish(folder.path()).unwrap_err().cause.contains("B.java"));
        assert_eq!(fs::read(folder.path().join("B.java")).unwrap(), b"edited");
        assert!(finish(stopped_run("../B.java").path()).unwrap_err().cause.contains("no source here"));
    }
}
