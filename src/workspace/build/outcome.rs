//! What one run of Maven or Gradle reports.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// What the build says about one source set. The module and the roots are the user's, and not the copy's.
#[derive(Serialize, Deserialize)]
pub struct BuiltSourceSet {
    pub module: PathBuf,
    pub name: String,
    pub roots: Vec<PathBuf>,
    pub class_path: Vec<PathBuf>,
}

/// A source set that could not be built is left out.
pub struct Outcome {
    pub source_sets: Vec<BuiltSourceSet>,
    pub errors: String,
    pub output: String,
}
