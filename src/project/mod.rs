//! Everything between the core and the disk: finding files, their settings, the parallel run and writing.

mod config_files;
mod folders;
mod parallel;
mod source_file;
mod walk;
mod write;

use std::io::Read;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;

use crate::build_files::BuildFiles;
use crate::config::{LombokVersion, Settings};
use crate::diagnostic::{Diagnostic, Problem};
use crate::expand::{self, Expansion};
use crate::{java, paths};
use folders::Folders;

pub use config_files::ConfigWarning;
pub use parallel::in_order;
pub use source_file::SourceFile;
pub use walk::{Skipped, SourcePath, Walk};
pub use write::{create, replace};

/// What the command line decides for every file.
pub struct Options {
    pub encoding: &'static Encoding,
    pub lombok_version: Option<LombokVersion>,
    pub release: Option<u8>,
}

/// Shared by all threads of a run.
pub struct Project {
    options: Options,
    pub current_dir: PathBuf,
    pub build_files: BuildFiles,
    folders: Folders,
}

impl Project {
    pub fn new(options: Options, current_dir: PathBuf) -> Project {
        Project { options, current_dir, build_files: BuildFiles::default(), folders: Folders::default() }
    }

    pub fn absolute(&self, path: &Path) -> PathBuf {
        paths::normalize(&self.current_dir.join(path))
    }

    /// Reads and expands a file. Whatever goes wrong is among the result's diagnostics.
    pub fn expand_file(&self, path: &Path) -> SourceFile {
        match std::fs::File::open(path) {
            Ok(file) => self.expand_input(path, file.metadata().map_or(0, |metadata| metadata.len()), file),
            Err(error) => SourceFile::unread(path, source_file::unreadable(&error)),
        }
    }

    /// Like [`Self::expand_file`], for text that stands for the file at `path`.
    pub fn expand_input(&self, path: &Path, expected_size: u64, input: impl Read) -> SourceFile {
        let mut file = SourceFile::read(path, expected_size, input, self.options.encoding);
        if file.is_read {
            let expansion = panic::catch_unwind(AssertUnwindSafe(|| self.expand_text(path, &file.text)));
            let expansion =
                expansion.unwrap_or_else(|_| Err(Diagnostic::internal(None, "unlombok crashed on this file")));
            file.set_expansion(expansion.unwrap_or_else(Expansion::failed));
        }
        file
    }

    fn expand_text(&self, path: &Path, text: &str) -> Result<Expansion, Diagnostic> {
        let path = self.absolute(path);
        let folder = path.parent().unwrap_or(&path);
        if !java::may_mention_lombok(text) && !self.folders.has_field_defaults(folder)? {
            return Ok(Expansion::default());
        }
        let settings = self.settings(folder)?;
        let mut expansion = expand::expand(text, &settings);
        if let Some(found) = expansion.uses.first().filter(|_| settings.version() < LombokVersion::OLDEST) {
            let cause = format!(
                "the build uses Lombok {}, which generates other code than any version that unlombok knows",
                settings.version()
            );
            let remedy = format!(
                "upgrade Lombok first, or pass --lombok-version {} to get that version's code",
                LombokVersion::OLDEST
            );
            (expansion.diagnostics, expansion.rewrite) =
                (vec![Problem::Unsupported.at(found.span, cause, remedy)], None);
        }
        Ok(expansion)
    }

    /// The settings for the Java files in an absolute `folder`.
    pub fn settings(&self, folder: &Path) -> Result<Arc<Settings>, Diagnostic> {
        self.folders.settings(folder, || {
            let Options { lombok_version, release, .. } = self.options;
            let module =
                (lombok_version.is_none() || release.is_none()).then(|| self.build_files.module_of(folder)).flatten();
            let from_build = || LombokVersion::parse(module.as_ref()?.lombok_version.as_deref()?);
            (lombok_version.or_else(from_build), release.or(module.as_ref().and_then(|module| module.release)))
        })
    }

    /// The warnings about each `lombok.config` that was read since the last call, in path order.
    pub fn take_config_warnings(&self) -> Vec<ConfigWarning> {
        self.folders.config_files.take_warnings()
    }
}
