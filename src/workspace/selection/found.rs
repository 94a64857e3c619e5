//! A file that a run takes.

use std::path::PathBuf;

use crate::base::diagnostic::Diagnostic;

#[derive(Default)]
pub struct SourcePath {
    /// Relative to the current folder if it lies below that.
    pub path: PathBuf,
    /// The path below the argument that led to it, or the name of a file that was the argument.
    pub below_root: PathBuf,
    pub origin: Origin,
    /// The file is only data if it lies in this folder of resources.
    pub resources: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Disk,
    /// A link to a file that the walk reaches by its own name too.
    SecondName,
    StandardInput {
        is_excluded: bool,
    },
}

/// A path that can't be taken, and why.
pub type Skipped = (PathBuf, Diagnostic);

pub type Found = Result<SourcePath, Skipped>;
