//! One Java file on its way through a run: what was read, and what the core made of it.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::snapshot::Snapshot;
use crate::expand::Expansion;
use crate::expand::templates::ClassData;
use crate::plan::{Change, Plan};
use crate::render::NewFile;

/// A class that a rewritten file needs, and that no source declares.
#[derive(Clone)]
pub struct HelperClass {
    pub path: PathBuf,
    pub text: String,
}

pub struct SourceFile {
    pub path: PathBuf,
    /// This is `None` if the file could not be read.
    pub snapshot: Option<Arc<Snapshot>>,
    pub expansion: Expansion,
    /// Only an outline has these.
    pub classes: Vec<ClassData>,
    pub helper_classes: Vec<HelperClass>,
}

impl SourceFile {
    pub fn unread(path: &Path, diagnostic: Diagnostic) -> SourceFile {
        SourceFile { expansion: Expansion::failed(diagnostic), ..SourceFile::skipped(path) }
    }

    pub fn skipped(path: &Path) -> SourceFile {
        let (snapshot, expansion, classes, helper_classes) = Default::default();
        SourceFile { path: path.to_owned(), snapshot, expansion, classes, helper_classes }
    }

    /// Drops a rewrite that would change bytes by way of the encoding.
    pub fn new(snapshot: Snapshot, expansion: Expansion) -> SourceFile {
        let is_writable = expansion.rewrite.as_ref().map_or(Ok(()), |rewrite| {
            snapshot.check_writable(rewrite.new_files.iter().map(|new| &new.text).chain([&rewrite.text]))
        });
        let mut file = SourceFile { expansion, ..SourceFile::skipped(&snapshot.path) };
        file.snapshot = Some(Arc::new(snapshot));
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

    /// Gives the changes that rewrite the file in place.
    pub fn plan(&self) -> Plan {
        let (Some(snapshot), Some(rewrite)) = (&self.snapshot, &self.expansion.rewrite) else { return Plan::default() };
        let mut plan = Plan::default();
        if !rewrite.edits.is_empty() {
            let (text, edits) = (rewrite.text.clone(), rewrite.edits.clone());
            plan.changes.push(Change::Edit { file: Arc::clone(snapshot), text, edits });
        }
        for new in &rewrite.new_files {
            let path = self.path.with_file_name(&new.name);
            plan.changes.push(Change::Create { path, text: new.text.clone(), source: Arc::clone(snapshot) });
        }
        for HelperClass { path, text } in self.helper_classes.iter().cloned() {
            plan.changes.push(Change::Create { path, text, source: Arc::clone(snapshot) });
        }
        plan
    }

    /// Gives the changes that put the result at `target`, and its new files beside it.
    pub fn export_plan(&self, target: &Path) -> Plan {
        let Some(snapshot) = &self.snapshot else { return Plan::default() };
        let new_file = |new: &NewFile| (target.with_file_name(&new.name), snapshot.encode(&new.text).into_owned());
        let files = self.new_files().iter().map(new_file).chain([(target.to_owned(), self.result_bytes().into())]);
        files.map(|(path, bytes)| Change::Export { path, bytes }).collect()
    }

    pub fn apply(&mut self, plan: &Plan) {
        if let Err(unfinished) = plan.apply() {
            self.fail(unfinished.diagnostic);
        }
    }

    /// Gives the result for standard output, where no new file can go.
    pub fn printed(&mut self) -> Vec<u8> {
        if let Some(new) = self.new_files().first() {
            let cause = format!("this writes {}, which can't go to standard output", new.name);
            self.fail(Problem::Template.at(new.site, cause, "let unlombok write to files, or use `diff`"));
        }
        self.result_bytes().into_owned()
    }

    /// Gives the rewrite if there is one, and else the original.
    pub fn result_text(&self) -> &str {
        self.expansion.rewrite.as_ref().map_or(self.text(), |rewrite| &rewrite.text)
    }

    pub fn result_bytes(&self) -> Cow<'_, [u8]> {
        match (&self.snapshot, &self.expansion.rewrite) {
            (Some(snapshot), Some(rewrite)) => snapshot.encode(&rewrite.text),
            (Some(snapshot), None) => snapshot.bytes().into(),
            (None, _) => Cow::default(),
        }
    }

    pub fn new_files(&self) -> &[NewFile] {
        self.expansion.rewrite.as_ref().map_or(&[], |rewrite| &rewrite.new_files)
    }
}
