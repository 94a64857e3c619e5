//! What holds for a file: the flags over `unlombok.toml`, over what the build says.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::build_facts::BuildFacts;
use super::editorconfig::EditorConfigs;
use super::lombok_configs::LombokConfigs;
use super::toml_files::TomlFiles;
use crate::base::diagnostic::{Diagnostic, FileDiagnostics};
use crate::base::paths::Cache;
use crate::base::text::Encoding;
use crate::config::{ClassPathOption, Format, Options, Processors, Settings, Wrapping};
use crate::workspace::build::ClassPaths;
use crate::workspace::{Boundary, Need, Note, Notes, Setting, SourceRoot, SourceSetRef, Workspace, has_file};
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
    /// Each is the text that an `unlombok.toml` is about to get, by its absolute path.
    pub planned_tomls: BTreeMap<PathBuf, String>,
    /// These hold where neither the flags nor `unlombok.toml` say anything.
    pub defaults: Options,
}

/// The settings of each folder, worked out once. All paths are absolute.
pub struct Configuration {
    run: RunOptions,
    workspace: Arc<Workspace>,
    pub class_paths: Arc<ClassPaths>,
    notes: Arc<Notes>,
    pub toml_files: TomlFiles,
    pub lombok_configs: LombokConfigs,
    editor_configs: EditorConfigs,
    source_sets: Cache<Option<SourceSetRef>>,
    /// These go by the key of a source set. One is for our reading alone.
    build_facts: [Cache<Arc<BuildFacts>>; 2],
    library_classes: Cache<Option<bool>>,
    settings: Cache<Result<Arc<Settings>, Diagnostic>>,
}

impl Configuration {
    pub fn new(
        run: RunOptions,
        workspace: Arc<Workspace>,
        boundary: Arc<Boundary>,
        class_paths: ClassPaths,
        notes: Arc<Notes>,
    ) -> Configuration {
        Configuration {
            toml_files: TomlFiles::new(run.planned_tomls.clone()),
            run,
            workspace,
            class_paths: Arc::new(class_paths),
            notes,
            build_facts: Default::default(),
            library_classes: Cache::default(),
            lombok_configs: LombokConfigs::new(boundary),
            editor_configs: EditorConfigs::default(),
            source_sets: Cache::default(),
            settings: Cache::default(),
        }
    }

    /// Gives what the flags and `unlombok.toml` say for a folder.
    pub fn options(&self, folder: &Path) -> Result<Options, Diagnostic> {
        Ok(self.with_flags(self.toml_files.for_folder(folder)?.options.clone()))
    }

    /// Gives those options, and then what each override makes of them.
    pub fn variants_of_options(&self, folder: &Path) -> Result<Vec<Options>, Diagnostic> {
        let toml = self.toml_files.for_folder(folder)?;
        Ok([toml.options.clone()].into_iter().chain(toml.variants()).map(|it| self.with_flags(it)).collect())
    }

    fn with_flags(&self, mut of_file: Options) -> Options {
        // Whoever can commit a file could otherwise run a program on each machine that looks at the repository.
        if of_file.asks_build() && !self.run.may_run_build {
            of_file.class_path = Some(ClassPathOption::Withheld);
        }
        let mut options = self.run.flags.clone().over_file(of_file).or(self.run.defaults.clone());
        if self.run.takes_all_features {
            options.only = None;
            options.keep = None;
        }
        options
    }

    /// Gives the settings of a file's folder, with the overrides that match the file.
    pub fn settings_of(&self, file: &Path) -> Result<Arc<Settings>, Diagnostic> {
        let folder = file.parent().unwrap_or(file);
        let settings = self.settings(folder)?;
        Ok(match self.toml_files.for_folder(folder)?.options_of(file) {
            Some(options) => Arc::new(Settings { options: self.with_flags(options), ..Settings::clone(&settings) }),
            None => settings,
        })
    }

    pub fn settings(&self, folder: &Path) -> Result<Arc<Settings>, Diagnostic> {
        self.settings.get(folder, || {
            let options = self.options(folder)?;
            let facts = self.build_facts(folder);
            let lombok_version = options.lombok_version.or(facts.lombok_version);
            let toml = self.toml_files.for_folder(folder)?;
            Ok(Arc::new(Settings {
                lombok: self.lombok_configs.values(folder, lombok_version)?,
                aliases: toml.annotations.as_ref().map(|custom| Arc::clone(&custom.aliases)).unwrap_or_default(),
                lombok_version,
                release: options.release.or(facts.release),
                needs_facts: self.source_set_of(folder).is_some() && !self.run.format.is_for_tools,
                processors: if self.run.format.is_for_tools { Processors::default() } else { facts.processors },
                options,
                format: self.run.format.clone(),
                lines: self.run.lines.clone(),
            }))
        })
    }

    /// With `--classpath auto`, this runs the build.
    pub fn build_facts(&self, folder: &Path) -> Arc<BuildFacts> {
        let Some(set) = self.source_set_of(folder) else { return Arc::default() };
        let asks_build = self.options(folder).is_ok_and(|options| options.asks_build());
        self.build_facts[usize::from(asks_build)].get(&set.cache_key(), || {
            let answer = if asks_build { self.class_paths.compiler_call(&self.workspace, &set) } else { Ok(None) };
            let call = answer.unwrap_or_else(|Diagnostic { cause, output, .. }| {
                let detail = output.lines().next().map(|line| format!(": {line}")).unwrap_or_default();
                self.notes.add(Note::NoAnswerFromBuild(cause + &detail));
                None
            });
            Arc::new(BuildFacts::new(&set, call))
        })
    }

    /// Tells whether the libraries of a root have a top-level class. It gives `None` without a class path.
    pub fn class_path_has(&self, root: &SourceRoot, class: &str) -> Option<bool> {
        self.library_classes.get(&root.folder.join(class), || {
            let settings = self.settings(&root.folder).ok().filter(|settings| settings.has_class_path())?;
            let file = format!("{}.class", class.replace('.', "/"));
            let search = |need: Need| {
                let class_path =
                    self.class_paths.of(&self.workspace, settings.options.class_path.as_ref()?, root, &[], need);
                let answers = Vec::from_iter(class_path.ok()?.entries.iter().map(|entry| has_file(entry, &[&file])));
                if answers.contains(&Some(true)) { Some(true) } else { answers.into_iter().try_fold(false, |_, it| it) }
            };
            // The build may generate it, or compile it from another language.
            search(Need::Libraries).filter(|&is_there| is_there).or_else(|| search(Need::Classes))
        })
    }

    /// The flags and `unlombok.toml` win over `.editorconfig`, and that over the build's formatter.
    pub fn wrapping(&self, file: &Path, settings: &Settings) -> Wrapping {
        let chosen =
            Wrapping { width: settings.options.line_width, keeps_lines: self.run.keeps_lines, ..Wrapping::default() };
        let module = self.workspace.module_of(file.parent().unwrap_or(file));
        let of_build = module.map(|module| self.workspace.wrapping_of(&module)).unwrap_or_default();
        chosen.or(self.editor_configs.wrapping(file, of_build))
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
    pub fn encoding_for(&self, file: &Path, bytes: &[u8]) -> Encoding {
        let folder = file.parent().unwrap_or(file);
        let is_plain = bytes.is_ascii() && memchr::memchr2(0, b'\x1b', bytes).is_none();
        let may_change = || {
            self.has_templates(folder) || str::from_utf8(bytes).is_ok_and(|text| java::may_mention(text, ["lombok"]))
        };
        if is_plain && !may_change() {
            self.chosen_encoding(folder).unwrap_or(Encoding::UTF_8)
        } else {
            self.encoding_of(file, bytes)
        }
    }

    /// The build wins over `.editorconfig`, since javac reads the file as the build says.
    pub fn encoding_of(&self, file: &Path, bytes: &[u8]) -> Encoding {
        let folder = file.parent().unwrap_or(file);
        let stated = self.chosen_encoding(folder).or_else(|| self.build_facts(folder).encoding.clone());
        stated.or_else(|| self.editor_configs.encoding(file, bytes)).unwrap_or(Encoding::UTF_8)
    }

    /// Gives the encoding of a Java file in this folder that `.editorconfig` doesn't single out.
    pub fn encoding_in(&self, folder: &Path) -> Encoding {
        self.encoding_of(&folder.join("Any.java"), b"")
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
