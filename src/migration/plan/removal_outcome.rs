//! What `--remove-dependency` has to say, besides its changes.

use std::path::PathBuf;

use crate::base::diagnostic::{Diagnostic, FileDiagnostics};
use crate::workspace::LombokOnPath;

#[derive(Default)]
pub struct RemovalOutcome {
    pub problems: Vec<BuildProblem>,
    /// This many build files keep Lombok.
    pub held: usize,
    /// These stop nothing.
    pub mentions: Vec<Mention>,
    /// Libraries bring these, and javac doesn't run them.
    pub idle_lomboks: Vec<LombokOnPath>,
    pub compiled_unrelated: Vec<PathBuf>,
    /// These builds could not say what their libraries bring.
    pub unanswered: Vec<Diagnostic>,
}

/// A file that stays as it is, or that is in the way of others.
pub struct BuildProblem {
    pub kind: ProblemKind,
    pub file: FileDiagnostics,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ProblemKind {
    BuildFile,
    Template,
    /// This is a script, a workflow, a lock file or a source in another language.
    OtherFile,
    /// The build files stay for the other problems, or for Java that still uses Lombok.
    Held,
}

pub struct Mention {
    pub path: PathBuf,
    /// Each line comes with its number.
    pub lines: Vec<(usize, String)>,
    /// The same for a build file as the plan leaves it, if that differs.
    pub lines_afterwards: Option<Vec<(usize, String)>>,
}
