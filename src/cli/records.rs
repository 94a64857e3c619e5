//! The part of a run that concerns all records and their callers at once.

use std::path::{Path, PathBuf};

use super::messages::{self, counted};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::plan::journal;
use crate::project::{Project, SourceFile, Walk};

/// The same arguments always lead to the same folder, which holds all their files.
pub fn journal_folder(walk: &Walk) -> PathBuf {
    let holds_all = |folder: &&Path| folder.is_dir() && walk.roots().iter().all(|root| root.starts_with(folder));
    walk.roots().first().and_then(|first| first.ancestors().find(holds_all)).map(Path::to_owned).unwrap_or_default()
}

pub fn finish_stopped_run(folder: &Path) -> Result<(), Diagnostic> {
    let files = journal::finish(folder)?;
    if files > 0 {
        messages::print(&messages::note(&format!(
            "finished the records of a stopped run, in {}",
            counted(files, "file", "files")
        )));
    }
    Ok(())
}

/// Writes the records and their callers, or fails them all.
pub fn write_together(project: &Project, folder: &Path, mut files: Vec<&mut SourceFile>) {
    let written = if project.are_all_records(&files) {
        journal::write_together(folder, &Vec::from_iter(files.iter().flat_map(|file| file.plan().changes)))
    } else {
        Err(Problem::Changed.in_file("one of them has changed during the run, or can't be rewritten", "run again"))
    };
    if let Err(failure) = written {
        let cause = format!("this stays as it is, with all records and their callers: {}", failure.cause);
        files.iter_mut().for_each(|file| file.fail(Diagnostic { cause: cause.clone(), ..failure.clone() }));
    }
}
