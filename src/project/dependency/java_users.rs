//! Which Java files need Lombok after a run.

use std::collections::HashMap;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::base::diagnostic::Diagnostic;
use crate::base::snapshot::ContentHash;
use crate::config::Settings;
use crate::config::options::Options;
use crate::expand::{self, FIELD_DEFAULTS};
use crate::java;
use crate::java::model::facts::Types;
use crate::project::{Project, SourceFile};

/// JSR 305 shares its package with the JDK's and Jakarta's annotations.
const JSR_305: [&str; 7] = ["Nonnull", "Nullable", "CheckFor", "CheckReturnValue", "Parameters", "concurrent.", "*"];

/// What a Java file needs of the build.
#[derive(Clone, Copy, Default)]
pub struct JavaNeeds {
    pub lombok: bool,
    pub spotbugs_annotations: bool,
}

/// The Java files whose rewrite has no Lombok. Each counts only while it has the content that the run left it with.
#[derive(Default)]
pub struct MigratedFiles {
    pub are_written: bool,
    /// A forecast takes every file for migrated.
    pub(super) is_forecast: bool,
    files: Mutex<HashMap<(PathBuf, ContentHash), JavaNeeds>>,
}

impl MigratedFiles {
    pub fn new(are_written: bool) -> MigratedFiles {
        MigratedFiles { are_written, ..MigratedFiles::default() }
    }

    pub fn all() -> MigratedFiles {
        MigratedFiles { is_forecast: true, ..MigratedFiles::default() }
    }

    pub fn note(&self, project: &Project, file: &SourceFile) {
        let (Some(snapshot), Some(rewrite)) = (&file.snapshot, &file.expansion.rewrite) else { return };
        if project.is_free(&project.absolute(&file.path), &rewrite.text, true) {
            let hash = if self.are_written { ContentHash::of(&file.result_bytes()) } else { snapshot.hash };
            let needs = JavaNeeds { lombok: false, spotbugs_annotations: uses_spotbugs_annotations(&rewrite.text) };
            self.files().extend(file.path.canonicalize().map(|path| ((path, hash), needs)));
        }
    }

    fn files(&self) -> MutexGuard<'_, HashMap<(PathBuf, ContentHash), JavaNeeds>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn uses_spotbugs_annotations(text: &str) -> bool {
    let is_of_jsr_305 = |rest: &str| JSR_305.iter().any(|name| rest.starts_with(name));
    text.contains("edu.umd.cs.findbugs.annotations") || text.split("javax.annotation.").skip(1).any(is_of_jsr_305)
}

impl Project {
    /// A file that can't be read or parsed may need Lombok, so it counts.
    pub(super) fn needs_of(&self, java_file: &Path, migrated: &MigratedFiles) -> JavaNeeds {
        let Ok(file) = self.read_file(java_file) else {
            return JavaNeeds { lombok: !migrated.is_forecast, ..JavaNeeds::default() };
        };
        if let Some(needs) =
            java_file.canonicalize().ok().and_then(|path| migrated.files().get(&(path, file.hash)).copied())
        {
            return needs;
        }
        let spotbugs_annotations = uses_spotbugs_annotations(&file.text);
        let is_free = migrated.is_forecast
            || (file.check_readable().is_ok() && self.is_free(java_file, &file.keeping_every_byte().text, false));
        JavaNeeds { lombok: !is_free, spotbugs_annotations }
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
