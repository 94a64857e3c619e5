//! One Java file on its way through a run: what was read, and what the core made of it.

use std::path::{Path, PathBuf};

use crate::base::diagnostic::{Diagnostic, FileDiagnostics};
use crate::base::snapshot::Snapshot;
use crate::expand::Expansion;
use crate::expand::templates::ClassData;
use crate::render::NewFile;

#[derive(Default)]
pub struct SourceFile {
    pub path: PathBuf,
    /// `None` if the file could not be read.
    pub snapshot: Option<Snapshot>,
    pub expansion: Expansion,
    /// Only an outline has these.
    pub classes: Vec<ClassData>,
}

impl SourceFile {
    pub fn unread(path: &Path, diagnostic: Diagnostic) -> SourceFile {
        SourceFile { expansion: Expansion::failed(diagnostic), ..SourceFile::skipped(path) }
    }

    pub fn skipped(path: &Path) -> SourceFile {
        SourceFile { path: path.to_owned(), ..SourceFile::default() }
    }

    /// Drops a rewrite that would change bytes by way of the encoding.
    pub fn new(snapshot: Snapshot, expansion: Expansion) -> SourceFile {
        let is_writable = expansion.rewrite.as_ref().map_or(Ok(()), |rewrite| {
            snapshot.check_writable(rewrite.new_files.iter().map(|new| &new.text).chain([&rewrite.text]))
        });
        let mut file = SourceFile { expansion, ..SourceFile::skipped(&snapshot.path) };
        file.snapshot = Some(snapshot);
        if let Err(diagnostic) = is_writable {
            file.fail(diagnostic);
        }
        file
    }

    pub fn text(&self) -> &str {
        self.snapshot.as_ref().map_or("", |snapshot| &snapshot.text)
    }

    /// A result that can't be written counts as no rewrite.
    pub fn fail(&mut self, diagnostic: Diagnostic) {
        self.expansion.rewrite = None;
        self.expansion.diagnostics.push(diagnostic);
    }

    /// Gives `None` for a file of which nothing has to be said.
    pub fn diagnostics(&self) -> Option<FileDiagnostics> {
        let diagnostics = Some(self.expansion.diagnostics.clone()).filter(|all| !all.is_empty())?;
        Some(FileDiagnostics { path: self.path.clone(), text: self.text().to_owned(), diagnostics })
    }

    pub fn new_files(&self) -> &[NewFile] {
        self.expansion.rewrite.as_ref().map_or(&[], |rewrite| &rewrite.new_files)
    }
}
