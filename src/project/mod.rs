//! Everything between the core and the disk: finding files, their settings and the parallel run.

mod config_files;
mod dependency;
mod drafts;
mod editorconfig;
mod expansion;
mod folders;
mod helper_classes;
mod index;
mod mirror;
mod new_files;
mod notes;
mod obstacles;
mod records;
mod settings;
mod source_file;
mod toml_files;
mod typed;
mod typing;
mod unlombok_toml;
mod usage;
mod walk;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::diagnostic::FileDiagnostics;
use crate::base::paths;
use crate::config::{Format, Options};
use crate::workspace::{BuildOptions, ClassPaths, Workspace};
use editorconfig::EditorConfigs;
use folders::Folders;
use index::Index;
use new_files::Claims;
use notes::Notes;
use records::RecordPlan;
use toml_files::TomlFiles;

pub use dependency::{BuildProblem, DependencyRemoval, Mention, MigratedFiles, ProblemKind};
pub use mirror::{Content, Mirrored};
pub use notes::Note;
pub use obstacles::Obstacle;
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

    pub fn take_notes(&self) -> Vec<Note> {
        self.notes.take()
    }

    /// What is wrong with each `lombok.config` and `unlombok.toml` that was read since the last call, in path order.
    pub fn take_config_warnings(&self) -> Vec<FileDiagnostics> {
        let mut warnings = self.folders.config_files.take_warnings();
        warnings.extend(self.toml_files.take_mistakes());
        warnings.sort_by(|left, right| left.path.cmp(&right.path));
        warnings
    }
}
