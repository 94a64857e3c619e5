//! What a run has decided about records, by file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::base::snapshot::ContentHash;
use crate::java::model::RecordChanges;

/// Each file goes by its absolute path, and has the hash of the text that the changes are for.
#[derive(Default)]
pub struct RecordVerdicts(HashMap<PathBuf, (ContentHash, RecordChanges)>);

impl RecordVerdicts {
    pub fn for_file(&self, path: &Path, text: &str) -> Option<&RecordChanges> {
        let (hash, changes) = self.0.get(path)?;
        (*hash == ContentHash::of(text.as_bytes())).then_some(changes)
    }

    pub fn entry(&mut self, path: &Path, text: &str) -> &mut RecordChanges {
        &mut self
            .0
            .entry(path.to_owned())
            .or_insert_with(|| (ContentHash::of(text.as_bytes()), RecordChanges::default()))
            .1
    }

    pub fn changed_files(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.iter().filter(|(_, (_, changes))| changes.changes_file()).map(|(path, _)| path)
    }

    /// Tells whether a file with this text has to be written together with others.
    pub fn changes(&self, path: &Path, text: &str) -> bool {
        self.for_file(path, text).is_some_and(RecordChanges::changes_file)
    }
}
