//! Keeps the [`Usage`] of each workspace, since it takes all files to work one out.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::files::Usage;
use super::mentions::FileMentions;
use crate::base::paths::Cache;
use crate::base::snapshot::{ContentHash, Snapshot};
use crate::base::text::Encoding;
use crate::workspace::{Boundary, Workspace};

type ReadFiles = Mutex<FxHashMap<PathBuf, (ContentHash, FileMentions)>>;

/// Runs that see the same files may share it, whatever their options.
#[derive(Clone, Default)]
pub struct Usages {
    by_top: Arc<Cache<Arc<Usage>>>,
    /// Only files that may change are remembered.
    read_files: Option<Arc<ReadFiles>>,
}

impl Usages {
    /// Gives the value for the same folder after its files have changed. From now on, no content is parsed twice.
    pub fn after_changes(&self) -> Usages {
        Usages { by_top: Arc::default(), read_files: Some(self.read_files.clone().unwrap_or_default()) }
    }

    /// `encoding` gives that of a file.
    pub fn below(
        &self,
        top: &Path,
        workspace: &Workspace,
        boundary: &Boundary,
        jobs: usize,
        encoding: &(dyn Fn(&Path, &[u8]) -> Encoding + Sync),
    ) -> Arc<Usage> {
        let mentions_of = |file: &Snapshot| self.mentions_of(file);
        self.by_top.get(top, || Arc::new(Usage::below(top, workspace, boundary, jobs, encoding, &mentions_of)))
    }

    fn mentions_of(&self, file: &Snapshot) -> FileMentions {
        let Some(read_files) = &self.read_files else { return FileMentions::of(&file.path, &file.text) };
        let mut read_files = read_files.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, mentions)) = read_files.get(&file.path).filter(|(hash, _)| *hash == file.hash) {
            return mentions.clone();
        }
        let mentions = FileMentions::of(&file.path, &file.text);
        read_files.insert(file.path.clone(), (file.hash, mentions.clone()));
        mentions
    }
}
