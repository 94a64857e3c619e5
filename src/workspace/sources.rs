//! The sources of one run, each with all that the core may know about it.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::boundary::Boundary;
use super::build::{BuildOptions, ClassPaths, EarlierAnswers, FreshAnswer};
use super::index::usage::Usages;
use super::index::{FileIndex, Index};
use super::modules::Workspace;
use super::notes::{Note, Notes};
use super::selection::{FileSelection, Paths, Patterns};
use super::settings::{Configuration, RunOptions, UNLOMBOK_TOML, with_template_files};
use crate::base::diagnostic::Diagnostic;
use crate::base::paths::CurrentDir;
use crate::base::snapshot::Snapshot;
use crate::base::text::Encoding;
use crate::config::{ClassPathOption, Options, Settings};
use crate::expand::templates::CustomAnnotations;
use crate::java::Environment;

/// What the command line says.
#[derive(Clone)]
pub struct CommandLine {
    pub current_dir: CurrentDir,
    pub paths: Paths,
    pub patterns: Patterns,
    pub options: RunOptions,
    pub build: BuildOptions,
    /// The number of threads, or 0 for one per core.
    pub jobs: usize,
}

/// All threads of a run share it. It reads each part of the project when that is first needed, and changes nothing.
pub struct Sources {
    pub current_dir: CurrentDir,
    pub selection: Arc<FileSelection>,
    pub boundary: Arc<Boundary>,
    pub configuration: Arc<Configuration>,
    pub workspace: Arc<Workspace>,
    pub class_paths: Arc<ClassPaths>,
    pub notes: Arc<Notes>,
    pub jobs: usize,
    index: Index,
}

impl Sources {
    pub fn new(command_line: CommandLine) -> Result<Sources, Diagnostic> {
        Sources::with_answers(command_line, Vec::new())
    }

    /// `--classpath auto` takes these answers, and starts no build.
    pub fn with_answers(command_line: CommandLine, answers: Vec<Arc<FreshAnswer>>) -> Result<Sources, Diagnostic> {
        let CommandLine { current_dir, paths, patterns, options, build, jobs } = command_line;
        let workspace = Arc::new(Workspace::new(&build.arguments));
        let selection = FileSelection::new(
            current_dir.clone(),
            paths,
            &patterns,
            options,
            Arc::clone(&workspace),
            ClassPaths::new(build, answers),
        )?;
        let selection = Arc::new(selection);
        let configuration = Arc::clone(&selection.configuration);
        Ok(Sources {
            current_dir,
            boundary: Arc::clone(&selection.boundary),
            notes: Arc::clone(&selection.notes),
            index: Index::new(Arc::clone(&configuration), Arc::clone(&workspace), &selection, jobs),
            selection,
            class_paths: Arc::clone(&configuration.class_paths),
            configuration,
            workspace,
            jobs,
        })
    }

    /// Takes over what other runs on the same folder have found out.
    pub fn sharing(mut self, usages: &Usages, answers: &EarlierAnswers) -> Sources {
        self.class_paths.earlier.get_or_init(|| answers.clone());
        self.index.usages = usages.clone();
        self
    }

    pub fn read(&self, java_file: &Path) -> Result<Snapshot, Diagnostic> {
        // For a checkout, the run's current folder is not that of the process.
        let mut file = Snapshot::of_file(&self.current_dir.join(java_file), |it| self.encoding_for(java_file, it))?;
        java_file.clone_into(&mut file.path);
        Ok(file)
    }

    /// Reads text that stands for this file.
    pub fn read_input(&self, java_file: &Path, input: impl Read) -> Result<Snapshot, Diagnostic> {
        Snapshot::of_input(java_file, 0, input, |bytes| self.encoding_for(java_file, bytes))
    }

    /// Reads a build file or a config at an absolute path, so that every byte survives an edit.
    pub fn read_build_file(&self, path: &Path) -> Result<Snapshot, Diagnostic> {
        let mut file = Snapshot::of_file(path, |_| Encoding::UTF_8)?.keeping_every_byte();
        file.path = self.current_dir.shown(path).to_owned();
        Ok(file)
    }

    pub fn settings_of(&self, java_file: &Path) -> Result<Arc<Settings>, Diagnostic> {
        self.configuration.settings_of(&self.current_dir.absolute(java_file))
    }

    /// Calls the core for the file at an absolute path. The caller adds the types and the wrapping, if it needs them.
    pub fn in_environment<T>(
        &self,
        path: &Path,
        settings: &Settings,
        mut call: impl FnMut(Environment, Option<&CustomAnnotations>) -> T,
    ) -> T {
        let file_stem = &path.file_stem().unwrap_or_default().to_string_lossy();
        let toml = self.configuration.toml_files.for_folder(path.parent().unwrap_or(path)).unwrap_or_default();
        let environment = Environment { file_stem, index: &self.index_for(path), ..Environment::alone(settings) };
        with_template_files(&toml, || call(environment, toml.annotations.as_deref()))
    }

    pub fn index_for<'a>(&'a self, file: &'a Path) -> FileIndex<'a> {
        self.index.seen_from(file)
    }

    /// For a step that would ask the build. If only `unlombok.toml` allows that, the user hears that it takes the flag.
    /// The options are those of the absolute `folder`.
    pub fn note_withheld_build(&self, folder: &Path, options: &Options) {
        if matches!(options.class_path, Some(ClassPathOption::Withheld))
            && let Ok(toml) = self.configuration.toml_files.for_folder(folder)
        {
            self.notes.add(Note::BuildNotAsked(toml.folder.join(UNLOMBOK_TOML)));
        }
    }

    /// For a folder that the user has named for output.
    pub fn refuse_link_out_of_repository(&self, folder: &Path) -> Result<(), Diagnostic> {
        let absolute = self.current_dir.absolute(folder);
        if !self.boundary.leaves_repository(&absolute) {
            return Ok(());
        }
        let cause = format!("a link on the way to {} leads out of the repository", folder.display());
        let real = self.boundary.real_folder(&absolute);
        Err(Diagnostic::new(cause, format!("if you want to write to {}, name that", real.display())))
    }

    fn encoding_for(&self, java_file: &Path, bytes: &[u8]) -> Encoding {
        self.configuration.encoding_for(&self.current_dir.absolute(java_file), bytes)
    }
}
