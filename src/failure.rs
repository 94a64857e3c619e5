//! Why work that needs tools or files outside the sources could not be done.

use std::fmt::Display;
use std::path::Path;

#[derive(Clone, Debug)]
pub struct Failure {
    pub cause: String,
    /// What the tool that failed had to say, if one did.
    pub output: String,
    pub remedy: String,
}

impl Failure {
    pub fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { cause: cause.into(), output: String::new(), remedy: remedy.into() }
    }

    pub fn with_output(self, output: impl Into<String>) -> Self {
        Self { output: output.into(), ..self }
    }

    pub fn unreadable(path: &Path, error: impl Display) -> Self {
        Self::new(format!("cannot read {}: {error}", path.display()), "check the path and its permissions")
    }

    pub fn no_scratch_space(error: impl Display) -> Self {
        Self::new(format!("cannot write a temporary file: {error}"), "free some space, or set TMPDIR to another folder")
    }
}
