//! What javac has answered so far in a run.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, RwLock};

use crate::base::diagnostic::Diagnostic;
use crate::base::snapshot::ContentHash;
use crate::java::model::facts::Facts;
use crate::types::Jvm;

/// Without this, a project starts no Java.
pub struct Typing {
    /// The run is about these absolute files and folders.
    pub(super) scope: Vec<PathBuf>,
    /// Files are drafted on this many threads, or on one per core for 0.
    pub(super) jobs: usize,
    pub(super) inspected: RwLock<Inspected>,
}

#[derive(Default)]
pub(super) struct Inspected {
    pub(super) modules: HashMap<PathBuf, Result<(), Diagnostic>>,
    pub(super) files: HashMap<FileKey, Answered>,
    pub(super) idle_jvm: Option<Jvm>,
}

/// A file goes by its absolute path and its text.
pub(super) type FileKey = (PathBuf, ContentHash);

pub(super) fn file_key(path: &Path, text: &str) -> FileKey {
    (path.to_owned(), ContentHash::of(text.as_bytes()))
}

pub(super) type Answered = Result<Arc<Facts>, Diagnostic>;

impl Typing {
    pub fn new(scope: Vec<PathBuf>, jobs: usize) -> Typing {
        Typing { scope, jobs, inspected: RwLock::default() }
    }

    /// Results leave in order, so those of later files would pile up while Java runs.
    pub(super) fn wait_for_java(&self) {
        drop(self.inspected.read());
    }

    pub(super) fn covers(&self, path: &Path) -> bool {
        self.scope.iter().any(|chosen| path.starts_with(chosen))
    }
}
