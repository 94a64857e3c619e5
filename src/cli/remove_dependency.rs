//! The part of `diff` and `apply` that follows the sources: build files and `lombok.config`.

use std::collections::HashSet;
use std::path::Path;

use super::messages::{self, counted};
use super::run::{Run, no_threads};
use crate::diagnostic::{Diagnostic, Severity};
use crate::plan::Change;
use crate::project::{DependencyRemoval, MigratedFiles};

/// How many files a run changed or would change, apart from the sources.
#[derive(Default)]
pub struct Removed {
    edited: usize,
    deleted: usize,
}

impl Run<'_> {
    /// This comes before the sources are taken. `writes` says whether their results will be on disk.
    pub fn prepare_removal(&mut self, is_wanted: bool, writes: bool) -> Result<(), Diagnostic> {
        if is_wanted && self.inputs.stdin_name()?.is_some() {
            return Err(Diagnostic::new(
                "standard input has no build files",
                "drop --remove-dependency, or name a folder",
            ));
        }
        self.migrated = is_wanted.then(|| MigratedFiles::new(writes));
        Ok(())
    }

    /// Gives `None` if the removal wasn't asked for.
    pub fn plan_removal(&self) -> Result<Option<DependencyRemoval>, Diagnostic> {
        let Some(migrated) = &self.migrated else { return Ok(None) };
        let walk = self.inputs.walk(&self.project, None)?;
        self.project.remove_dependency(&walk, migrated, self.inputs.jobs()).map(Some).map_err(no_threads)
    }

    /// Prints the problems, and counts the changes that met none.
    pub fn report_removal(&mut self, removal: &DependencyRemoval) -> Removed {
        self.output.flush();
        for file in &removal.problems {
            messages::print(&messages::diagnostics(&file.path, &file.text, &file.diagnostics));
            let has_failed = file.diagnostics.iter().any(|found| found.problem.severity() == Severity::Failure);
            *if has_failed { &mut self.tally.failed } else { &mut self.tally.left } += 1;
        }
        let mut removed = Removed::default();
        let troubled: HashSet<&Path> = removal.problems.iter().map(|file| file.path.as_path()).collect();
        for change in &removal.plan.changes {
            if !troubled.contains(change.path()) {
                *if matches!(change, Change::Delete { .. }) { &mut removed.deleted } else { &mut removed.edited } += 1;
            }
        }
        removed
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
