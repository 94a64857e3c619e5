//! Why a branch is not carried. Nothing has changed then.

use crate::base::diagnostic::{Diagnostic, FileDiagnostics};

pub enum Refusal {
    Failed(Diagnostic),
    /// These files of this commit can't be expanded.
    Unexpandable(String, Vec<FileDiagnostics>),
}

impl Refusal {
    pub fn for_any(commit: &str, files: Vec<FileDiagnostics>) -> Result<(), Refusal> {
        if files.is_empty() { Ok(()) } else { Err(Refusal::Unexpandable(commit.to_owned(), files)) }
    }
}

impl From<Diagnostic> for Refusal {
    fn from(diagnostic: Diagnostic) -> Refusal {
        Refusal::Failed(diagnostic)
    }
}
