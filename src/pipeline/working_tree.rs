//! The two moments at which the user's tree counts: it has to be committed at the start, and is written at the end.

use std::path::{Path, PathBuf};

use super::draft::Draft;
use crate::base::diagnostic::Diagnostic;
use crate::base::git::{Repository, repository_of};
use crate::migration::plan::journal::{self, Failure};
use crate::workspace::{Sources, is_build_output};

/// The report may be that of an earlier run.
pub fn require_committed(sources: &Sources, report: Option<&Path>) -> Result<(), Diagnostic> {
    for root in sources.selection.roots() {
        if repository_of(root).is_none() {
            let cause =
                format!("{} lies in no Git repository, so nothing could bring the old files back", root.display());
            return Err(Diagnostic::new(cause, "commit the project first, or pass --allow-dirty"));
        }
        let repository = Repository::around(root)?;
        repository.require_nothing_under_way()?;
        let report = report.map(|report| sources.current_dir.absolute(report));
        let is_work = |path: &&PathBuf| {
            let is_ours = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".unlombok-"));
            let is_output = path
                .ancestors()
                .take_while(|folder| *folder != repository.top)
                .any(|folder| is_build_output(folder) || folder.ends_with(".gradle"));
            !is_ours && !is_output && Some(*path) != report.as_ref()
        };
        if let Some(path) = repository.uncommitted()?.iter().find(is_work) {
            let cause =
                format!("the working tree has uncommitted work, as in {}", sources.current_dir.shown(path).display());
            return Err(Diagnostic::new(cause, "commit or stash it, or pass --allow-dirty"));
        }
    }
    Ok(())
}

/// Writes all files, or none.
pub fn write(draft: &Draft, is_proved: bool) -> Result<(), Diagnostic> {
    let paths = draft.sources.selection.roots().iter().chain(draft.changes.keys());
    let folder = journal::folder_around(paths.map(PathBuf::as_path));
    let written = journal::write_together(&folder, &draft.sources.current_dir, is_proved, &|take| {
        draft.changes.values().try_for_each(|change| {
            take(change).map_err(|failure| Diagnostic {
                cause: format!("{}: {}", change.path().display(), failure.cause),
                ..failure
            })
        })
    });
    written.map_err(|failure| match failure {
        Failure::TakenBack(failure) => {
            Diagnostic::new(format!("nothing was written: {}", failure.cause), failure.remedy)
        }
        Failure::Unfinished(failure) => Diagnostic::new(
            format!("the result is written in part: {}", failure.cause),
            "mend that and run the same command again, which finishes it",
        ),
    })
}
