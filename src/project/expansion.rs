//! Takes one file from the disk through the core.

use std::io::Read;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use super::index::FileIndex;
use super::{Note, Project, SourceFile, SourcePath, Task, Typing, toml_files};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::snapshot::Snapshot;
use crate::base::text::Encoding;
use crate::config::{Rule, Settings, Wrapping};
use crate::expand::templates::{ClassData, CustomAnnotations};
use crate::expand::{self, Expansion};
use crate::java;
use crate::java::Environment;
use crate::java::model::TypeIndex;
use crate::java::model::facts::Types;
use crate::lombok::LombokVersion;

impl Project {
    /// Reads and expands a file. Whatever goes wrong is among the result's diagnostics.
    pub fn expand_file(&self, source: &SourcePath) -> SourceFile {
        let read = self.read_file(&source.path);
        let Some(resources) = &source.resources else { return self.expanded(&source.path, read) };
        let Ok(snapshot) = read else { return SourceFile::skipped(&source.path) };
        if java::may_mention(&snapshot.text, ["lombok"]) {
            self.notes.add(Note::Data { resources: resources.clone(), file: self.absolute(&source.path) });
        }
        SourceFile::new(snapshot, Expansion::default())
    }

    /// Like [`Self::expand_file`], for text that stands for the file at `path`. An excluded one passes as it is.
    pub fn expand_input(&self, path: &Path, input: impl Read, is_excluded: bool) -> SourceFile {
        match Snapshot::of_input(path, 0, input, |bytes| self.encoding_for(path, bytes)) {
            Ok(snapshot) if is_excluded => {
                self.notes.add(Note::Excluded(self.absolute(path)));
                SourceFile::new(snapshot, Expansion::default())
            }
            read => self.expanded(path, read),
        }
    }

    pub(super) fn read_file(&self, path: &Path) -> Result<Snapshot, Diagnostic> {
        Snapshot::of_file(path, |bytes| self.encoding_for(path, bytes))
    }

    fn expanded(&self, path: &Path, read: Result<Snapshot, Diagnostic>) -> SourceFile {
        self.typing.iter().for_each(Typing::wait_for_java);
        let snapshot = match read {
            Ok(snapshot) => snapshot,
            Err(diagnostic) => return SourceFile::unread(path, diagnostic),
        };
        let absolute = self.absolute(path);
        let expansion = panic::catch_unwind(AssertUnwindSafe(|| {
            snapshot.check_readable()?;
            self.expand_text(&absolute, &snapshot.text)
        }));
        let result = expansion.unwrap_or_else(|_| Err(Diagnostic::internal(None, "unlombok crashed on this file")));
        let (expansion, classes) = result.unwrap_or_else(|diagnostic| (Expansion::failed(diagnostic), Vec::new()));
        let mut file = SourceFile { classes, ..SourceFile::new(snapshot, expansion) };
        self.claims.settle(&absolute, &mut file);
        if file.expansion.rewrite.is_some() {
            self.index.remember(&absolute, file.text(), &file.expansion);
        }
        file
    }

    fn expand_text(&self, path: &Path, text: &str) -> Result<(Expansion, Vec<ClassData>), Diagnostic> {
        let folder = path.parent().unwrap_or(path);
        let toml = self.toml_files.for_folder(folder)?;
        let concerns_custom = || toml.annotations.as_ref().is_some_and(|custom| custom.may_concern(text));
        let records = self.records.for_file(path, text);
        let is_of_interest =
            self.task == Task::Outline || java::may_mention(text, ["lombok"]) || concerns_custom() || records.is_some();
        if !is_of_interest && !self.folders.has_field_defaults(folder)? {
            return Ok(Default::default());
        }
        let settings = self.settings(folder)?;
        let mut classes = Vec::new();
        let mut run = |types: Types| {
            self.in_environment(path, &settings, types, |environment, custom| match self.task {
                Task::Analyze | Task::Survey => expand::analyze(text, environment, custom),
                Task::Expand => expand::expand(text, Environment { records, ..environment }, custom),
                Task::Outline => {
                    let expansion;
                    (expansion, classes) = expand::outline(text, environment, custom);
                    expansion
                }
            })
        };
        let mut expansion = run(Types::Unknown);
        if let Some(found) = expansion.uses.first()
            && settings.version() < LombokVersion::OLDEST
        {
            let cause = format!(
                "the build uses Lombok {}, which generates other code than any version that unlombok knows",
                settings.version()
            );
            let remedy = format!(
                "upgrade Lombok first, or pass --lombok-version {} to get that version's code",
                LombokVersion::OLDEST
            );
            (expansion.diagnostics, expansion.rewrite) =
                (vec![Problem::Unsupported.at(found.span, cause, remedy)], None);
        }
        if self.task.expands() {
            expansion = self.with_types(path, text, &settings, expansion, run);
        }
        if self.writes_in_place && expansion.rewrite.is_some() {
            // These are learned before any file is rewritten, so that they don't depend on how far `apply` has got.
            let package = java::package_of(text);
            self.with_index(path, |index| index.import_order(&package));
            if settings.options.tidies(Rule::UnusedBuilders) {
                self.with_index(path, |index| index.usage(&package));
            }
        }
        Ok((expansion, classes))
    }

    /// Calls the core with all that it may know about the file at an absolute path.
    pub(super) fn in_environment<T>(
        &self,
        path: &Path,
        settings: &Settings,
        types: Types,
        mut call: impl FnMut(Environment, Option<&CustomAnnotations>) -> T,
    ) -> T {
        let file_stem = &path.file_stem().unwrap_or_default().to_string_lossy();
        let toml = self.toml_files.for_folder(path.parent().unwrap_or(path)).unwrap_or_default();
        let is_shown = self.task.expands() && !matches!(types, Types::Wanted);
        let wrapping = if is_shown { self.wrapping(path, settings) } else { Wrapping::default() };
        self.with_index(path, |index| {
            let environment = Environment { settings, file_stem, index, types, wrapping, records: None };
            toml_files::with_template_files(&toml, || call(environment, toml.annotations.as_deref()))
        })
    }

    pub(super) fn with_index<T>(&self, path: &Path, call: impl FnOnce(&FileIndex) -> T) -> T {
        // ASCII reads alike in every encoding, so it needs no build file.
        let encoding = |other: &Path, bytes: &[u8]| {
            if bytes.is_ascii() { Encoding::UTF_8 } else { self.encoding_of(other.parent().unwrap_or(other)) }
        };
        let arguments = self.typing.as_ref().map_or(&[][..], |typing| &typing.scope);
        call(&self.index.seen_from(path, arguments, &self.workspace, &encoding))
    }

    /// The text that a file would get if no option asked for a style.
    pub fn exact_text(&self, file: &SourceFile, settings: &Settings) -> Option<String> {
        let settings = Settings { options: settings.options.clone().without_restyling(), ..settings.clone() };
        let (path, text) = (self.absolute(&file.path), file.text());
        let run = |types: Types| {
            self.in_environment(&path, &settings, types, |environment, custom| {
                expand::expand(text, environment, custom)
            })
        };
        Some(self.with_types(&path, text, &settings, run(Types::Unknown), run).rewrite?.text)
    }
}
