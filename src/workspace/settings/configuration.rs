//! What holds for a file: the flags over `unlombok.toml`, over what the build says.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::editorconfig::EditorConfigs;
use super::lombok_configs::LombokConfigs;
use super::toml_files::TomlFiles;
use crate::base::diagnostic::{Diagnostic, FileDiagnostics};
use crate::base::paths::Cache;
use crate::base::text::Encoding;
use crate::config::{ClassPathOption, Format, Options, Settings, Wrapping};
use crate::lombok::LombokVersion;
use crate::workspace::{Boundary, Setting, SourceSetRef, Workspace};
use crate::{expand, java};

/// What the command and its flags say for every file of a run.
#[derive(Clone, Default)]
pub struct RunOptions {
    /// These win over `unlombok.toml`.
    pub flags: Options,
    pub format: Format,
    /// Only what stands on these lines is expanded.
    pub lines: Option<RangeInclusive<usize>>,
    pub keeps_lines: bool,
    /// `only` and `keep` don't count, since the command asks what a class has.
    pub takes_all_features: bool,
    /// The command's job is to build the project, so `unlombok.toml` alone may have it run the build.
    pub may_run_build: bool,
}

/// The settings of each folder, worked out once. All paths are absolute.
pub struct Configuration {
    run: RunOptions,
    workspace: Arc<Workspace>,
    pub toml_files: TomlFiles,
    pub lombok_configs: LombokConfigs,
    editor_configs: EditorConfigs,
    source_sets: Cache<Option<SourceSetRef>>,
    settings: Cache<Result<Arc<Settings>, Diagnostic>>,
}

impl Configuration {
    pub fn new(run: RunOptions, workspace: Arc<Workspace>, boundary: Arc<Boundary>) -> Configuration {
        Configuration {
            run,
            workspace,
            toml_files: TomlFiles::default(),
            lombok_configs: LombokConfigs::new(boundary),
            editor_configs: EditorConfigs::default(),
            source_sets: Cache::default(),
            settings: Cache::default(),
        }
    }

    /// Gives what the flags and `unlombok.toml` say for a folder.
    pub fn options(&self, folder: &Path) -> Result<Options, Diagnostic> {
        let mut of_file = self.toml_files.for_folder(folder)?.options.clone();
        // Whoever can commit a file could otherwise run a program on each machine that looks at the repository.
        if of_file.asks_build() && !self.run.may_run_build {
            of_file.class_path = Some(ClassPathOption::Withheld);
        }
        let mut options = self.run.flags.clone().over_file(of_file);
        if self.run.takes_all_features {
            options.only = None;
            options.keep = None;
        }
        Ok(options)
    }

    pub fn settings(&self, folder: &Path) -> Result<Arc<Settings>, Diagnostic> {
        self.settings.get(folder, || {
            let options = self.options(folder)?;
            let needs_build_files = options.lombok_version.is_none() || options.release.is_none();
            let set = if needs_build_files { self.source_set_of(folder) } else { None };
            let lombok_version =
                options.lombok_version.or_else(|| LombokVersion::parse(set.as_ref()?.lombok_version.known()?));
            let toml = self.toml_files.for_folder(folder)?;
            Ok(Arc::new(Settings {
                lombok: self.lombok_configs.values(folder, lombok_version)?,
                aliases: toml.annotations.as_ref().map(|custom| Arc::clone(&custom.aliases)).unwrap_or_default(),
                lombok_version,
                release: options.release.or_else(|| set?.release.known().copied()),
                options,
                format: self.run.format.clone(),
                lines: self.run.lines.clone(),
            }))
        })
    }

    /// The flags and `unlombok.toml` win over `.editorconfig`, and that over the build's formatter.
    pub fn wrapping(&self, file: &Path, settings: &Settings) -> Wrapping {
        let chosen =
            Wrapping { width: settings.options.line_width, keeps_lines: self.run.keeps_lines, ..Wrapping::default() };
        let module = self.workspace.module_of(file.parent().unwrap_or(file));
        let of_build = module.map(|module| self.workspace.wrapping_of(&module)).unwrap_or_default();
        chosen.or(self.editor_configs.wrapping(file)).or(of_build)
    }

    /// Needs no build file, since every version of Lombok reads these keys.
    pub fn has_field_defaults(&self, folder: &Path) -> Result<bool, Diagnostic> {
        Ok(Settings { lombok: self.lombok_configs.values(folder, None)?, ..Settings::default() }.has_field_defaults())
    }

    pub fn has_templates(&self, folder: &Path) -> bool {
        self.toml_files.for_folder(folder).is_ok_and(|toml| toml.annotations.is_some())
    }

    /// A feature has to be Lombok's, or declared by the `unlombok.toml` of one of the `paths`.
    pub fn unknown_feature_among_flags(&self, paths: impl Iterator<Item = PathBuf>) -> Option<Diagnostic> {
        self.run.flags.features().next()?;
        let tomls: Vec<_> = paths.filter_map(|path| self.toml_files.for_folder(&path).ok()).collect();
        expand::unknown_feature(&self.run.flags, tomls.iter().flat_map(|toml| toml.custom_features()))
    }

    /// Tells whether the build files of a folder leave its Lombok version open, and whether its release.
    pub fn open_settings(&self, folder: &Path) -> (bool, bool) {
        let Some(set) = self.source_set_of(folder) else { return (false, false) };
        let is_chosen = self.settings(folder).is_ok_and(|it| it.release.is_some());
        (set.lombok_version == Setting::Open, set.release == Setting::Open && !is_chosen)
    }

    /// Plain ASCII that won't be rewritten reads alike in every encoding, so it needs no build file.
    pub fn encoding_for(&self, folder: &Path, bytes: &[u8]) -> Encoding {
        let is_plain = bytes.is_ascii() && memchr::memchr2(0, b'\x1b', bytes).is_none();
        let may_change = || {
            self.has_templates(folder) || str::from_utf8(bytes).is_ok_and(|text| java::may_mention(text, ["lombok"]))
        };
        if is_plain && !may_change() {
            self.chosen_encoding(folder).unwrap_or(Encoding::UTF_8)
        } else {
            self.encoding_of(folder)
        }
    }

    /// Gives the encoding of the Java files in a folder.
    pub fn encoding_of(&self, folder: &Path) -> Encoding {
        let of_build = || self.source_set_of(folder)?.encoding.known().cloned();
        self.chosen_encoding(folder).or_else(of_build).unwrap_or(Encoding::UTF_8)
    }

    /// What is wrong with each `lombok.config` and `unlombok.toml` that was read since the last call, in path order.
    pub fn take_warnings(&self) -> Vec<FileDiagnostics> {
        let mut warnings = self.lombok_configs.take_warnings();
        warnings.extend(self.toml_files.take_mistakes());
        warnings.sort_by(|left, right| left.path.cmp(&right.path));
        warnings
    }

    fn chosen_encoding(&self, folder: &Path) -> Option<Encoding> {
        self.run.flags.encoding.clone().or_else(|| self.toml_files.for_folder(folder).ok()?.options.encoding.clone())
    }

    fn source_set_of(&self, folder: &Path) -> Option<SourceSetRef> {
        self.source_sets.get(folder, || self.workspace.source_set_of(folder))
    }
}
