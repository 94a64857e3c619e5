//! Which Java files need Lombok after a run.

use std::collections::HashSet;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::config::Settings;
use crate::config::options::Options;
use crate::diagnostic::Diagnostic;
use crate::expand::{self, FIELD_DEFAULTS};
use crate::java;
use crate::model::facts::Types;
use crate::plan::ContentHash;
use crate::project::{Project, SourceFile, check_readable};

/// The Java files whose rewrite has no Lombok. Each counts only while it has the content that the run left it with.
pub struct MigratedFiles {
    are_written: bool,
    files: Mutex<HashSet<(PathBuf, ContentHash)>>,
}

impl MigratedFiles {
    pub fn new(are_written: bool) -> MigratedFiles {
        MigratedFiles { are_written, files: Mutex::default() }
    }

    pub fn note(&self, project: &Project, file: &SourceFile) {
        let (Some(snapshot), Some(rewrite)) = (&file.snapshot, &file.expansion.rewrite) else { return };
        if project.is_free(&project.absolute(&file.path), &rewrite.text, true) {
            let hash = if self.are_written { ContentHash::of(&file.result_bytes()) } else { snapshot.hash };
            self.files().extend(file.path.canonicalize().map(|path| (path, hash)));
        }
    }

    fn files(&self) -> MutexGuard<'_, HashSet<(PathBuf, ContentHash)>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Project {
    /// A file that can't be read or parsed may need Lombok, so it counts.
    pub(super) fn needs_lombok(&self, java_file: &Path, migrated: &MigratedFiles) -> bool {
        let Ok(file) = self.read_file(java_file) else { return true };
        if java_file.canonicalize().is_ok_and(|path| migrated.files().contains(&(path, file.hash))) {
            return false;
        }
        check_readable(&file).is_err() || !self.is_free(java_file, &file.keeping_every_byte().text, false)
    }

    fn is_free(&self, path: &Path, text: &str, is_rewrite: bool) -> bool {
        let folder = path.parent().unwrap_or(path);
        let judge = || -> Result<bool, Diagnostic> {
            if !java::may_mention(text, ["lombok"]) && !self.folders.has_field_defaults(folder)? {
                return Ok(true);
            }
            let settings = self.settings(folder)?;
            // What `--only` and `--keep` leave in place needs Lombok like the rest.
            let options = Options { only: None, keep: None, ..settings.options.clone() };
            // A team's own annotations don't.
            let plain = Settings { options, aliases: Default::default(), ..Settings::clone(&settings) };
            let expansion = self
                .in_environment(path, &plain, Types::Unknown, |environment, _| expand::expand(text, environment, None));
            // A full rewrite has the field defaults written out, also where `@NonFinal` made an exception.
            let has_defaults = is_rewrite && !settings.options.is_selective();
            let is_unused = expansion.uses.iter().all(|found| has_defaults && found.feature == FIELD_DEFAULTS);
            Ok(is_unused && !expansion.has_failed())
        };
        matches!(panic::catch_unwind(AssertUnwindSafe(judge)), Ok(Ok(true)))
    }
}
