//! What one run of Maven or Gradle is asked, and what it reports.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::compiler_call::CompilerCall;
use crate::base::diagnostic::Diagnostic;
use crate::base::process::Progress;
use crate::lombok::jar::explain_lombok_crash;

#[derive(Clone)]
pub struct BuildOptions {
    pub arguments: Vec<String>,
    pub uses_cache: bool,
    pub progress: &'static dyn Progress,
}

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
    /// These are known even where javac has failed.
    pub compiler_calls: Vec<CompilerCall>,
    /// A library goes by a version range or is a snapshot, so the next run may get another.
    pub is_volatile: bool,
    pub errors: String,
    pub output: String,
}

/// What a build has made of one source set. The paths are the user's, and not the copy's.
pub struct BuildOutput {
    pub module: PathBuf,
    pub source_set: String,
    /// Its sources are in these folders.
    pub roots: Vec<PathBuf>,
    /// It is compiled against these.
    pub class_path: Vec<PathBuf>,
    /// These hold its classes and resources. This is `None` if the build has failed before it was done.
    pub folders: Option<Vec<PathBuf>>,
}

/// A Lombok on a module's class path or processor path.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct LombokOnPath {
    pub module: PathBuf,
    pub version: String,
    /// This is the dependency that brings it, unless the project declares it itself.
    pub library: Option<String>,
    /// This tells whether javac runs it.
    pub is_active: bool,
}

#[derive(Default)]
pub struct Built {
    pub outputs: Vec<BuildOutput>,
    pub lomboks: Vec<LombokOnPath>,
    /// The plugins of the build itself are in these folders.
    pub build_logic: Vec<PathBuf>,
    pub errors: String,
    pub log: String,
}

impl Built {
    /// Gives `None` unless the build has failed since its Lombok can't run on this JDK.
    pub fn lombok_crash(&self) -> Option<Diagnostic> {
        explain_lombok_crash(&self.errors, None).or_else(|| explain_lombok_crash(&self.log, None))
    }
}

/// What one run of a build is for.
pub struct Request<'a> {
    /// The build starts in this folder of the user's.
    pub root: &'a Path,
    /// If there are any, only these modules and what they need have to be built.
    pub modules: &'a [PathBuf],
    /// These files are to be compiled even if the build would pass over them.
    pub changed: &'a [PathBuf],
    pub compiles: bool,
    pub looks_for_lombok: bool,
    /// This ends the note that announces the run.
    pub subject: &'a str,
}
