//! Why work that needs tools or files outside the sources could not be done.

use std::fmt::Display;
use std::path::Path;

#[derive(Debug)]
pub struct Failure {
    pub cause: String,
    pub remedy: String,
}

impl Failure {
    pub fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self { cause: cause.into(), remedy: remedy.into() }
    }

    pub fn unreadable(path: &Path, error: impl Display) -> Self {
        Self::new(format!("cannot read {}: {error}", path.display()), "check the path and its permissions")
    }
}
