//! Everything between the core and the disk: finding files, their settings, the parallel run and writing.

mod config_files;
mod dependency;
mod folders;
mod mirror;
mod new_files;
mod parallel;
mod source_file;
mod source_roots;
mod toml_files;
mod typed;
mod walk;
mod write;

use std::io::Read;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::UTF_8;

use crate::build_files::BuildFiles;
use crate::config::{Format, LombokVersion, Options, Settings};
use crate::diagnostic::{Diagnostic, Problem};
use crate::expand::{self, Expansion};
use crate::{java, paths};
use folders::Folders;
use new_files::Claims;
use toml_files::TomlFiles;

pub use config_files::ConfigWarning;
pub use dependency::Freed;
pub use mirror::{Content, Mirrored};
pub use parallel::in_order;
pub use source_file::SourceFile;
pub use typed::Typing;
pub use walk::{Skipped, SourcePath, Walk};
pub use write::{create, create_new, delete, replace};

/// Shared by all threads of a run.
pub struct Project {
    flags: Options,
    pub format: Format,
    pub outlines: bool,
    pub current_dir: PathBuf,
    pub build_files: BuildFiles,
    pub typing: Option<Typing>,
    folders: Folders,
    claims: Claims,
    toml_files: Arc<TomlFiles>,
}

impl Project {
    pub fn new(flags: Options, current_dir: PathBuf) -> Project {
        let (format, outlines, build_files, folders, claims, toml_files) = Default::default();
        Project { flags, format, outlines, current_dir, typing: None, build_files, folders, claims, toml_files }
    }

    pub fn absolute(&self, path: &Path) -> PathBuf {
        paths::normalize(&self.current_dir.join(path))
    }

    /// Reads and expands a file. Whatever goes wrong is among the result's diagnostics.
    pub fn expand_file(&self, path: &Path) -> SourceFile {
        self.expanded(self.read_file(path))
    }

    /// Like [`Self::expand_file`], for text that stands for the file at `path`.
    pub fn expand_input(&self, path: &Path, expected_size: u64, input: impl Read) -> SourceFile {
        self.expanded(self.read_input(path, expected_size, input))
    }

    fn read_file(&self, path: &Path) -> SourceFile {
        match std::fs::File::open(path) {
            Ok(file) => self.read_input(path, file.metadata().map_or(0, |metadata| metadata.len()), file),
            Err(error) => SourceFile::unread(path, source_file::unreadable(&error)),
        }
    }

    fn read_input(&self, path: &Path, expected_size: u64, input: impl Read) -> SourceFile {
        let from_toml = || self.toml_files.for_folder(self.absolute(path).parent()?).ok()?.options.encoding;
        SourceFile::read(path, expected_size, input, self.flags.encoding.or_else(from_toml).unwrap_or(UTF_8))
    }

    fn expanded(&self, mut file: SourceFile) -> SourceFile {
        self.typing.iter().for_each(Typing::wait_for_java);
        if file.is_read {
            let expansion =
                panic::catch_unwind(AssertUnwindSafe(|| self.expand_text(&self.absolute(&file.path), &file.text)));
            let expansion =
                expansion.unwrap_or_else(|_| Err(Diagnostic::internal(None, "unlombok crashed on this file")));
            file.set_expansion(expansion.unwrap_or_else(Expansion::failed));
            self.claims.settle(&self.absolute(&file.path), &mut file);
        }
        file
    }

    fn expand_text(&self, path: &Path, text: &str) -> Result<Expansion, Diagnostic> {
        let folder = path.parent().unwrap_or(path);
        let toml = self.toml_files.for_folder(folder)?;
        let concerns_own = || toml.annotations.as_ref().is_some_and(|own| expand::may_concern(own, text));
        let is_of_interest = self.outlines || java::may_mention(text, ["lombok"]) || concerns_own();
        if !is_of_interest && !self.folders.has_field_defaults(folder)? {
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
        Ok(self.with_types(path, text, &settings, expansion))
    }

    /// The text that a file would get if no option asked for a style.
    pub fn exact_text(&self, file: &SourceFile, settings: &Settings) -> Option<String> {
        let settings = Settings { options: settings.options.clone().without_restyling(), ..settings.clone() };
        let untyped = expand::expand(&file.text, &settings);
        Some(self.with_types(&self.absolute(&file.path), &file.text, &settings, untyped).rewrite?.text)
    }

    /// The settings for the Java files in an absolute `folder`.
    pub fn settings(&self, folder: &Path) -> Result<Arc<Settings>, Diagnostic> {
        let toml = self.toml_files.for_folder(folder)?;
        self.folders.settings(folder, || {
            let mut options = self.flags.clone().over_file(toml.options.clone());
            if self.outlines {
                // A class has the members of a kept annotation too.
                (options.only, options.keep) = (None, None);
            }
            let Options { lombok_version, release, .. } = options;
            let module =
                (lombok_version.is_none() || release.is_none()).then(|| self.build_files.module_of(folder)).flatten();
            let from_build = || LombokVersion::parse(module.as_ref()?.lombok_version.as_deref()?);
            let lombok_version = lombok_version.or_else(from_build);
            let release = release.or(module.as_ref().and_then(|module| module.release));
            let (own_annotations, outlines) = (toml.annotations.clone(), self.outlines);
            Settings {
                options,
                own_annotations,
                outlines,
                lombok_version,
                release,
                format: self.format.clone(),
                ..Settings::default()
            }
        })
    }

    /// A feature has to be Lombok's, or declared by the `unlombok.toml` of one of the `paths`.
    pub fn unknown_feature_among_flags<'a>(&self, paths: impl Iterator<Item = &'a PathBuf>) -> Option<Diagnostic> {
        self.flags.features().next()?;
        let tomls: Vec<_> = paths.filter_map(|path| self.toml_files.for_folder(&self.absolute(path)).ok()).collect();
        expand::unknown_feature(&self.flags, tomls.iter().flat_map(|toml| toml.own_features()))
    }

    /// What is wrong with each `lombok.config` and `unlombok.toml` that was read since the last call, in path order.
    pub fn take_config_warnings(&self) -> Vec<ConfigWarning> {
        let mut warnings = self.folders.config_files.take_warnings();
        warnings.extend(self.toml_files.take_mistakes());
        warnings.sort_by(|left, right| left.path.cmp(&right.path));
        warnings
    }
}
