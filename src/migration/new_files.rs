//! Holds the files that templates ask for against what is on disk, and against each other.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::source_file::SourceFile;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::write::has_content;
use crate::render::NewFile;

/// The text that each new file of this run is to have.
#[derive(Default)]
pub struct Claims(Mutex<HashMap<PathBuf, String>>);

impl Claims {
    /// Drops the new files that are there already. One that would replace another drops the whole rewrite.
    /// `path` is that of `file`, made absolute.
    pub fn settle(&self, path: &Path, file: &mut SourceFile) {
        let (Some(snapshot), Some(mut rewrite)) = (&file.snapshot, file.expansion.rewrite.take()) else { return };
        for new in std::mem::take(&mut rewrite.new_files) {
            match self.is_missing(&path.with_file_name(&new.name), &new, &snapshot.encode(&new.text)) {
                Ok(is_missing) => rewrite.new_files.extend(is_missing.then_some(new)),
                Err(diagnostic) => return file.expansion.diagnostics.push(diagnostic),
            }
        }
        file.expansion.rewrite = Some(rewrite).filter(|it| !it.edits.is_empty() || !it.new_files.is_empty());
    }

    fn is_missing(&self, path: &Path, new: &NewFile, bytes: &[u8]) -> Result<bool, Diagnostic> {
        let refuse = |cause: &str, remedy| Err(Problem::Template.at(new.site, format!("{} {cause}", new.name), remedy));
        if path.symlink_metadata().is_ok() {
            return if has_content(path, bytes) {
                Ok(false)
            } else {
                refuse("exists already, and is not what the template writes", "delete it, or change the name")
            };
        }
        let mut claims = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if *claims.entry(path.to_owned()).or_insert_with(|| new.text.clone()) == new.text {
            Ok(true)
        } else {
            refuse("is written for another class too, with other text", "put the class's name into its name")
        }
    }
}
