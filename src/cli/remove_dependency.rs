//! The part of `diff` and `apply` that follows the sources: build files and `lombok.config`.

use super::Stop;
use super::messages::{self, counted};
use super::run::{Output, Run, no_threads};
use crate::diagnostic::Severity;
use crate::project::{Freed, SourceFile};

/// How many files a run changed or would change, apart from the sources.
#[derive(Default)]
pub struct Removed {
    edited: usize,
    deleted: usize,
}

impl Run<'_> {
    /// To be called before the sources are taken.
    pub fn prepare_removal(&mut self, is_wanted: bool) -> Result<(), Stop> {
        if is_wanted && self.inputs.stdin_name()?.is_some() {
            return Err(Stop::new("standard input has no build files", "drop --remove-dependency, or name a folder"));
        }
        self.freed = is_wanted.then(Freed::default);
        Ok(())
    }

    /// `work` prints or writes the files. Where it fails, it drops the file's rewrite and adds a diagnostic.
    pub fn remove_dependency(
        &mut self,
        work: impl Fn(&mut [SourceFile], &mut Output),
    ) -> Result<Option<Removed>, Stop> {
        let Some(freed) = &self.freed else { return Ok(None) };
        let walk = self.inputs.walk(&self.project, None)?;
        let mut removed = Removed::default();
        let mut files = self.project.remove_dependency(&walk, freed, self.inputs.jobs()).map_err(no_threads)?;
        work(&mut files, &mut self.output);
        self.output.flush();
        for file in files {
            messages::print(&messages::diagnostics(&file.path, &file.text, &file.expansion.diagnostics));
            let count = match (file.expansion.severity(), file.is_deleted) {
                (Some(Severity::Failure), _) => &mut self.tally.failed,
                (Some(_), _) => &mut self.tally.left,
                (None, true) => &mut removed.deleted,
                (None, false) => &mut removed.edited,
            };
            *count += 1;
        }
        Ok(Some(removed))
    }
}

impl Removed {
    pub fn is_empty(&self) -> bool {
        self.edited + self.deleted == 0
    }

    /// The clause for the summary, with the verbs of the command.
    pub fn summary(&self, edited: &str, deleted: &str) -> String {
        let build_files = format!(", {} {edited}", counted(self.edited, "build file", "build files"));
        match self.deleted {
            0 => build_files,
            count => format!("{build_files}, {} {deleted}", counted(count, "config file", "config files")),
        }
    }
}
