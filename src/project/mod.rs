//! Everything between the core and the disk: finding files, their settings and the parallel run.

mod config_files;
mod dependency;
mod drafts;
mod editorconfig;
mod folders;
mod helper_classes;
mod index;
mod mirror;
mod new_files;
mod notes;
mod obstacles;
mod parallel;
mod records;
mod source_file;
mod toml_files;
mod typed;
mod typing;
mod unlombok_toml;
mod usage;
mod walk;

use std::io::Read;
use std::ops::RangeInclusive;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::config::{Environment, Format, Options, Rule, Settings, Wrapping};
use crate::diagnostic::{Diagnostic, FileDiagnostics, Problem};
use crate::expand::{self, Expansion};
use crate::lombok::LombokVersion;
use crate::model::TypeIndex;
use crate::model::facts::Types;
use crate::plan::Snapshot;
use crate::sorting::Reorder;
use crate::templates::{ClassData, CustomAnnotations};
use crate::text::Encoding;
use crate::workspace::{BuildOptions, ClassPaths, Setting, SourceSetRef, Workspace};
use crate::{java, paths};
use editorconfig::EditorConfigs;
use folders::Folders;
use index::FileIndex;
use index::Index;
use new_files::Claims;
use notes::Notes;
use records::RecordPlan;
use toml_files::TomlFiles;

pub use dependency::{BuildProblem, DependencyRemoval, Mention, MigratedFiles, ProblemKind};
pub use mirror::{Content, Mirrored};
pub use notes::Note;
pub use obstacles::Obstacle;
pub use parallel::{in_order, map_in_order};
pub use source_file::{HelperClass, SourceFile};
pub use typing::Typing;
#[cfg(fuzzing)]
pub use unlombok_toml::UnlombokToml;
#[cfg(fuzzing)]
pub use usage::FileWords;
pub use walk::{Patterns, Skipped, SourcePath, Walk};

/// What a run asks the core about each file.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Task {
    Analyze,
    /// This analyzes all features, selected or not.
    Survey,
    #[default]
    Expand,
    Outline,
}

impl Task {
    fn expands(self) -> bool {
        matches!(self, Task::Expand | Task::Outline)
    }
}

/// All threads of a run share it.
pub struct Project {
    flags: Options,
    pub format: Format,
    pub task: Task,
    /// Only what stands on these lines is expanded.
    pub lines: Option<RangeInclusive<usize>>,
    /// This says whether the work on a file changes what a build, or the work on another file, would read.
    pub writes_in_place: bool,
    pub current_dir: PathBuf,
    pub workspace: Arc<Workspace>,
    pub class_paths: ClassPaths,
    notes: Arc<Notes>,
    pub typing: Option<Typing>,
    folders: Folders,
    editor_configs: EditorConfigs,
    index: Index,
    claims: Claims,
    records: RecordPlan,
    /// Each build file has the line on which it sets up JaCoCo.
    coverage_lines: paths::Cache<Option<usize>>,
    toml_files: Arc<TomlFiles>,
}

impl Project {
    pub fn new(flags: Options, current_dir: PathBuf, build: BuildOptions) -> Project {
        let (format, task, typing, notes, folders, index, claims, toml_files) = Default::default();
        let (workspace, class_paths) = (Arc::new(Workspace::new(&build.arguments)), ClassPaths::new(build));
        Project {
            flags,
            format,
            task,
            lines: None,
            writes_in_place: false,
            current_dir,
            workspace,
            class_paths,
            notes,
            typing,
            folders,
            editor_configs: EditorConfigs::default(),
            index,
            claims,
            records: RecordPlan::default(),
            coverage_lines: paths::Cache::default(),
            toml_files,
        }
    }

    pub fn absolute(&self, path: &Path) -> PathBuf {
        paths::normalize(&self.current_dir.join(path))
    }

    /// Gives a path relative to the current folder, if it lies below that.
    pub fn shown<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.current_dir).unwrap_or(path)
    }

    /// Does what [`Self::shown`] does, and gives `.` for the current folder.
    pub fn shown_folder<'a>(&self, folder: &'a Path) -> &'a Path {
        if folder == self.current_dir { Path::new(".") } else { self.shown(folder) }
    }

    /// Reads and expands a file. Whatever goes wrong is among the result's diagnostics.
    pub fn expand_file(&self, source: &SourcePath) -> SourceFile {
        let read = self.read_file(&source.path);
        let Some(resources) = &source.resources else { return self.expanded(&source.path, read) };
        let Ok(snapshot) = read else { return SourceFile::skipped(&source.path) };
        if java::may_mention(&snapshot.text, ["lombok"]) {
            self.notes.add(Note::Data { resources: resources.clone(), file: self.absolute(&source.path) });
        }
        SourceFile::new(snapshot, Expansion::default())
    }

    /// Like [`Self::expand_file`], for text that stands for the file at `path`. An excluded one passes as it is.
    pub fn expand_input(&self, path: &Path, input: impl Read, is_excluded: bool) -> SourceFile {
        match Snapshot::of_input(path, 0, input, |bytes| self.encoding_for(path, bytes)) {
            Ok(snapshot) if is_excluded => {
                self.notes.add(Note::Excluded(self.absolute(path)));
                SourceFile::new(snapshot, Expansion::default())
            }
            read => self.expanded(path, read),
        }
    }

    fn read_file(&self, path: &Path) -> Result<Snapshot, Diagnostic> {
        Snapshot::of_file(path, |bytes| self.encoding_for(path, bytes))
    }

    /// Plain ASCII that won't be rewritten reads alike in every encoding, so it needs no build file.
    fn encoding_for(&self, file: &Path, bytes: &[u8]) -> Encoding {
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

    fn has_templates(&self, folder: &Path) -> bool {
        self.toml_files.for_folder(folder).is_ok_and(|toml| toml.annotations.is_some())
    }

    fn chosen_encoding(&self, folder: &Path) -> Option<Encoding> {
        self.flags.encoding.clone().or_else(|| self.toml_files.for_folder(folder).ok()?.options.encoding.clone())
    }

    /// Gives the encoding of the Java files in an absolute folder.
    pub fn encoding_of(&self, folder: &Path) -> Encoding {
        let of_build = || self.source_set_of(folder)?.encoding.known().cloned();
        self.chosen_encoding(folder).or_else(of_build).unwrap_or(Encoding::UTF_8)
    }

    fn source_set_of(&self, folder: &Path) -> Option<SourceSetRef> {
        self.folders.source_sets.get(folder, || self.workspace.source_set_of(folder))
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

    fn expanded(&self, path: &Path, read: Result<Snapshot, Diagnostic>) -> SourceFile {
        self.typing.iter().for_each(Typing::wait_for_java);
        let snapshot = match read {
            Ok(snapshot) => snapshot,
            Err(diagnostic) => return SourceFile::unread(path, diagnostic),
        };
        let absolute = self.absolute(path);
        let expansion = panic::catch_unwind(AssertUnwindSafe(|| {
            check_readable(&snapshot)?;
            self.expand_text(&absolute, &snapshot.text)
        }));
        let result = expansion.unwrap_or_else(|_| Err(Diagnostic::internal(None, "unlombok crashed on this file")));
        let (expansion, classes) = result.unwrap_or_else(|diagnostic| (Expansion::failed(diagnostic), Vec::new()));
        let mut file = SourceFile { classes, ..SourceFile::new(snapshot, expansion) };
        self.claims.settle(&absolute, &mut file);
        if file.expansion.rewrite.is_some() {
            self.index.remember(&absolute, file.text(), &file.expansion);
        }
        file
    }

    fn expand_text(&self, path: &Path, text: &str) -> Result<(Expansion, Vec<ClassData>), Diagnostic> {
        let folder = path.parent().unwrap_or(path);
        let toml = self.toml_files.for_folder(folder)?;
        let concerns_custom = || toml.annotations.as_ref().is_some_and(|custom| custom.may_concern(text));
        let records = self.records.for_file(path, text);
        let is_of_interest =
            self.task == Task::Outline || java::may_mention(text, ["lombok"]) || concerns_custom() || records.is_some();
        if !is_of_interest && !self.folders.has_field_defaults(folder)? {
            return Ok(Default::default());
        }
        let settings = self.settings(folder)?;
        let mut classes = Vec::new();
        let mut run = |types: Types| {
            self.in_environment(path, &settings, types, |environment, custom| match self.task {
                Task::Analyze | Task::Survey => expand::analyze(text, environment, custom),
                Task::Expand => expand::expand(text, Environment { records, ..environment }, custom),
                Task::Outline => {
                    let expansion;
                    (expansion, classes) = expand::outline(text, environment, custom);
                    expansion
                }
            })
        };
        let mut expansion = run(Types::Unknown);
        if let Some(found) = expansion.uses.first()
            && settings.version() < LombokVersion::OLDEST
        {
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
        if self.task.expands() {
            expansion = self.with_types(path, text, &settings, expansion, run);
        }
        if self.writes_in_place && expansion.rewrite.is_some() {
            // These are learned before any file is rewritten, so that they don't depend on how far `apply` has got.
            let package = java::package_of(text);
            self.with_index(path, |index| index.import_order(&package));
            if settings.options.tidies(Rule::UnusedBuilders) {
                self.with_index(path, |index| index.usage(&package));
            }
        }
        Ok((expansion, classes))
    }

    /// Calls the core with all that it may know about the file at an absolute path.
    fn in_environment<T>(
        &self,
        path: &Path,
        settings: &Settings,
        types: Types,
        mut call: impl FnMut(Environment, Option<&CustomAnnotations>) -> T,
    ) -> T {
        let file_stem = &path.file_stem().unwrap_or_default().to_string_lossy();
        let toml = self.toml_files.for_folder(path.parent().unwrap_or(path)).unwrap_or_default();
        let is_shown = self.task.expands() && !matches!(types, Types::Wanted);
        let wrapping = if is_shown { self.wrapping(path, settings) } else { Wrapping::default() };
        self.with_index(path, |index| {
            let environment = Environment { settings, file_stem, index, types, wrapping, records: None };
            toml_files::with_template_files(&toml, || call(environment, toml.annotations.as_deref()))
        })
    }

    fn with_index<T>(&self, path: &Path, call: impl FnOnce(&FileIndex) -> T) -> T {
        // ASCII reads alike in every encoding, so it needs no build file.
        let encoding = |other: &Path, bytes: &[u8]| {
            if bytes.is_ascii() { Encoding::UTF_8 } else { self.encoding_of(other.parent().unwrap_or(other)) }
        };
        let arguments = self.typing.as_ref().map_or(&[][..], |typing| &typing.scope);
        call(&self.index.seen_from(path, arguments, &self.workspace, &encoding))
    }

    fn wrapping(&self, file: &Path, settings: &Settings) -> Wrapping {
        let chosen = Wrapping { width: settings.options.line_width, ..Wrapping::default() };
        let module = self.workspace.module_of(file.parent().unwrap_or(file));
        let of_build = module.map(|module| self.workspace.wrapping_of(&module)).unwrap_or_default();
        chosen.or(self.editor_configs.wrapping(file)).or(of_build)
    }

    /// The text that a file would get if no option asked for a style.
    pub fn exact_text(&self, file: &SourceFile, settings: &Settings) -> Option<String> {
        let settings = Settings { options: settings.options.clone().without_restyling(), ..settings.clone() };
        let (path, text) = (self.absolute(&file.path), file.text());
        let run = |types: Types| {
            self.in_environment(&path, &settings, types, |environment, custom| {
                expand::expand(text, environment, custom)
            })
        };
        Some(self.with_types(&path, text, &settings, run(Types::Unknown), run).rewrite?.text)
    }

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

    pub fn take_notes(&self) -> Vec<Note> {
        self.notes.take()
    }

    /// What is wrong with each `lombok.config` and `unlombok.toml` that was read since the last call, in path order.
    pub fn take_config_warnings(&self) -> Vec<FileDiagnostics> {
        let mut warnings = self.folders.config_files.take_warnings();
        warnings.extend(self.toml_files.take_mistakes());
        warnings.order_by(|left, right| left.path.cmp(&right.path));
        warnings
    }
}

/// Reading UTF-16 as anything else, or anything else as UTF-16, would hide all of a file's Lombok.
fn check_readable(file: &Snapshot) -> Result<(), Diagnostic> {
    let bytes = file.bytes();
    let has_nul = bytes.iter().take(64).any(|&byte| byte == 0);
    if (!has_nul && file.encoding.is_writable()) || file.text.contains("lombok") {
        return Ok(());
    }
    let letters: Vec<u8> = bytes.iter().copied().filter(|&byte| byte != 0).collect();
    if memchr::memmem::find(&letters, b"lombok").is_none() {
        return Ok(());
    }
    let hint = if has_nul { ": its NUL bytes suggest UTF-16 or UTF-32" } else { "" };
    let cause = format!("the file can't be read as {}{hint}", file.encoding);
    Err(Problem::Encoding.in_file(cause, "convert the file to UTF-8, and say so with --encoding or in the build"))
}
