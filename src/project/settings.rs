//! What holds for a file: the flags over `unlombok.toml`, over what the build says.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Project, Task};
use crate::base::diagnostic::Diagnostic;
use crate::base::text::Encoding;
use crate::config::{Options, Settings, Wrapping};
use crate::expand;
use crate::java;
use crate::lombok::LombokVersion;
use crate::workspace::{Setting, SourceSetRef};

impl Project {
    /// Gives what the flags and `unlombok.toml` say for an absolute folder.
    pub fn options(&self, folder: &Path) -> Result<Options, Diagnostic> {
        Ok(self.flags.clone().over_file(self.toml_files.for_folder(folder)?.options.clone()))
    }

    /// The settings for the Java files in an absolute `folder`.
    pub fn settings(&self, folder: &Path) -> Result<Arc<Settings>, Diagnostic> {
        let toml = self.toml_files.for_folder(folder)?;
        self.folders.settings(folder, || {
            let mut options = self.flags.clone().over_file(toml.options.clone());
            // A class has the members of a kept annotation too.
            if matches!(self.task, Task::Outline | Task::Survey) {
                (options.only, options.keep) = (None, None);
            }
            let Options { lombok_version, release, .. } = options;
            let set = (lombok_version.is_none() || release.is_none()).then(|| self.source_set_of(folder)).flatten();
            let lombok_version = lombok_version.or_else(|| LombokVersion::parse(set.as_ref()?.lombok_version.known()?));
            let release = release.or_else(|| set?.release.known().copied());
            let aliases = toml.annotations.as_ref().map(|custom| Arc::clone(&custom.aliases)).unwrap_or_default();
            let (format, lines) = (self.format.clone(), self.lines.clone());
            Settings { options, aliases, lombok_version, release, format, lines, ..Settings::default() }
        })
    }

    /// A feature has to be Lombok's, or declared by the `unlombok.toml` of one of the `paths`.
    pub fn unknown_feature_among_flags<'a>(&self, paths: impl Iterator<Item = &'a PathBuf>) -> Option<Diagnostic> {
        self.flags.features().next()?;
        let tomls: Vec<_> = paths.filter_map(|path| self.toml_files.for_folder(&self.absolute(path)).ok()).collect();
        expand::unknown_feature(&self.flags, tomls.iter().flat_map(|toml| toml.custom_features()))
    }

    /// Gives the text of one `lombok.config` that says all that holds for an absolute folder.
    pub fn merged_lombok_config(&self, folder: &Path) -> Result<String, Diagnostic> {
        self.folders.config_files.merged_text(folder)
    }

    /// Tells whether the build files of a Java file leave its Lombok version open, and whether its release.
    pub fn open_settings(&self, file: &Path) -> (bool, bool) {
        let folder = self.absolute(file).with_file_name("");
        let Some(set) = self.source_set_of(&folder) else { return (false, false) };
        let is_chosen = self.settings(&folder).is_ok_and(|it| it.release.is_some());
        (set.lombok_version == Setting::Open, set.release == Setting::Open && !is_chosen)
    }

    /// Tells whether a Java file's types may take a run of the build.
    pub fn asks_build(&self, file: &Path) -> bool {
        if self.flags.class_path.is_some() {
            return self.flags.asks_build();
        }
        self.toml_files.for_folder(&self.absolute(file).with_file_name("")).is_ok_and(|toml| toml.options.asks_build())
    }

    pub(super) fn has_templates(&self, folder: &Path) -> bool {
        self.toml_files.for_folder(folder).is_ok_and(|toml| toml.annotations.is_some())
    }

    pub(super) fn wrapping(&self, file: &Path, settings: &Settings) -> Wrapping {
        let chosen = Wrapping { width: settings.options.line_width, ..Wrapping::default() };
        let module = self.workspace.module_of(file.parent().unwrap_or(file));
        let of_build = module.map(|module| self.workspace.wrapping_of(&module)).unwrap_or_default();
        chosen.or(self.editor_configs.wrapping(file)).or(of_build)
    }

    /// Plain ASCII that won't be rewritten reads alike in every encoding, so it needs no build file.
    pub(super) fn encoding_for(&self, file: &Path, bytes: &[u8]) -> Encoding {
        let folder = self.absolute(file).with_file_name("");
        let is_plain = bytes.is_ascii() && memchr::memchr2(0, b'\x1b', bytes).is_none();
        let may_change = || {
            self.has_templates(&folder) || str::from_utf8(bytes).is_ok_and(|text| java::may_mention(text, ["lombok"]))
        };
        if is_plain && !may_change() {
            self.chosen_encoding(&folder).unwrap_or(Encoding::UTF_8)
        } else {
            self.encoding_of(&folder)
        }
    }

    /// Gives the encoding of the Java files in an absolute folder.
    pub fn encoding_of(&self, folder: &Path) -> Encoding {
        let of_build = || self.source_set_of(folder)?.encoding.known().cloned();
        self.chosen_encoding(folder).or_else(of_build).unwrap_or(Encoding::UTF_8)
    }

    fn chosen_encoding(&self, folder: &Path) -> Option<Encoding> {
        self.flags.encoding.clone().or_else(|| self.toml_files.for_folder(folder).ok()?.options.encoding.clone())
    }

    pub(super) fn source_set_of(&self, folder: &Path) -> Option<SourceSetRef> {
        self.folders.source_sets.get(folder, || self.workspace.source_set_of(folder))
    }
}
