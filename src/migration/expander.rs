//! Takes one file from the disk through the core.

use std::io::{self, Read};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

use super::new_files::Claims;
use super::source_file::SourceFile;
use super::unknowns::Unknowns;
use super::verdicts::RecordVerdicts;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::snapshot::Snapshot;
use crate::base::text::{Span, offset_before};
use crate::config::{Settings, Wrapping};
use crate::expand::templates::ClassData;
use crate::expand::{self, Expansion, FIELD_DEFAULTS};
use crate::handlers::Assumptions;
use crate::java::model::facts::Types;
use crate::java::{self, Environment};
use crate::lombok::LombokVersion;
use crate::render::Rewrite;
use crate::types::{SharedJvm, Typing};
use crate::workspace::{Found, Note, Origin, SourcePath, Sources};

/// What a run asks the core about each file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Analyze,
    Expand,
    Outline,
}

/// All threads of a run share it.
pub struct Expander<'a> {
    pub sources: &'a Sources,
    task: Task,
    /// Without this, no Java is started.
    pub typing: Option<Typing<'a>>,
    /// A result that rests on a guess is kept beside its error, since it is only shown.
    keeps_guesses: bool,
    pub(super) records: RecordVerdicts,
    claims: Claims,
}

impl<'a> Expander<'a> {
    pub fn new(sources: &'a Sources, task: Task) -> Expander<'a> {
        Expander::of_files(sources, task, sources.selection.roots().to_vec())
    }

    /// javac is asked only about the files at or below these absolute paths.
    pub fn of_files(sources: &'a Sources, task: Task, paths: Vec<PathBuf>) -> Expander<'a> {
        let typing = Some(Typing::new(sources, paths));
        let (records, claims) = Default::default();
        Expander { sources, task, typing, keeps_guesses: false, records, claims }
    }

    /// Without a JVM, javac is not asked.
    pub fn with_jvm(mut self, jvm: Option<&SharedJvm>) -> Expander<'a> {
        self.typing = self.typing.zip(jvm).map(|(typing, jvm)| typing.with_jvm(jvm.clone()));
        self
    }

    /// For a run that writes no result.
    pub fn for_preview(sources: &'a Sources) -> Expander<'a> {
        Expander { keeps_guesses: true, ..Expander::new(sources, Task::Expand) }
    }

    pub fn expand_found(&self, found: &Found) -> SourceFile {
        match found {
            Ok(source) => self.expand_file(source),
            Err((path, diagnostic)) => SourceFile::unread(path, diagnostic.clone()),
        }
    }

    /// Reads and expands a file. Whatever goes wrong is among the result's diagnostics.
    pub fn expand_file(&self, source: &SourcePath) -> SourceFile {
        let read = match source.origin {
            Origin::StandardInput { .. } => self.sources.read_input(&source.path, io::stdin()),
            Origin::Disk | Origin::SecondName => self.sources.read(&source.path),
        };
        let absolute = || self.sources.current_dir.absolute(&source.path);
        match (read, &source.resources) {
            (Err(_), Some(_)) => SourceFile::skipped(&source.path),
            (Ok(snapshot), Some(resources)) => {
                if java::may_mention(&snapshot.text, ["lombok"]) {
                    self.sources.notes.add(Note::Data { resources: resources.clone(), file: absolute() });
                }
                SourceFile::new(snapshot, Expansion::default())
            }
            (Ok(snapshot), None) if source.origin == (Origin::StandardInput { is_excluded: true }) => {
                self.sources.notes.add(Note::Excluded(absolute()));
                SourceFile::new(snapshot, Expansion::default())
            }
            (read, None) => self.expanded(&source.path, read),
        }
    }

    /// Like [`Self::expand_file`], for text that stands for the file at `path`.
    pub fn expand_input(&self, path: &Path, input: impl Read) -> SourceFile {
        self.expanded(path, self.sources.read_input(path, input))
    }

    /// Gives the text that the file at an absolute path would get if no option asked for a style.
    pub fn exact_text(&self, path: &Path, text: &str, settings: &Settings) -> Option<String> {
        let settings = Settings { options: settings.options.clone().without_restyling(), ..settings.clone() };
        let wrapping = self.sources.configuration.wrapping(path, &settings);
        let run = |types: Types| {
            self.sources.in_environment(path, &settings, |environment, custom| {
                expand::expand(text, Environment { types, wrapping, ..environment }, custom)
            })
        };
        let untyped = run(Types::Unknown);
        Some(self.typing.as_ref()?.with_types(path, text, &settings, untyped, run).rewrite?.text)
    }

    fn expanded(&self, path: &Path, read: Result<Snapshot, Diagnostic>) -> SourceFile {
        self.typing.iter().for_each(Typing::wait_for_java);
        let snapshot = match read {
            Ok(snapshot) => snapshot,
            Err(diagnostic) => return SourceFile::unread(path, diagnostic),
        };
        let absolute = self.sources.current_dir.absolute(path);
        let expansion = panic::catch_unwind(AssertUnwindSafe(|| {
            snapshot.check_readable()?;
            self.expand_text(&absolute, &snapshot.text)
        }));
        let result = expansion.unwrap_or_else(|_| Err(Diagnostic::internal(None, "unlombok crashed on this file")));
        let (expansion, classes) = result.unwrap_or_else(|diagnostic| (Expansion::failed(diagnostic), Vec::new()));
        let mut file = SourceFile { classes, ..SourceFile::new(snapshot, expansion) };
        self.claims.settle(&absolute, &mut file);
        file
    }

    fn expand_text(&self, path: &Path, text: &str) -> Result<(Expansion, Vec<ClassData>), Diagnostic> {
        let (configuration, folder) = (&self.sources.configuration, path.parent().unwrap_or(path));
        let toml = configuration.toml_files.for_folder(folder)?;
        let concerns_custom = || toml.annotations.as_ref().is_some_and(|custom| custom.may_concern(text));
        let is_of_interest = self.task == Task::Outline
            || java::may_mention(text, ["lombok", java::LOMBOK_WARNING])
            || concerns_custom()
            || self.records.for_file(path, text).is_some();
        if !is_of_interest && !configuration.has_field_defaults(folder)? {
            return Ok(Default::default());
        }
        let settings = configuration.settings_of(path)?;
        let (mut expansion, classes) = self.expand_with(path, text, &settings);
        if self.task == Task::Expand && settings.needs_facts {
            self.refuse_guess(path, text, &settings, &mut expansion);
        }
        let exempt = expansion.rewrite.as_ref().and_then(|rewrite| self.exempt_field(path, &settings, rewrite));
        expansion.diagnostics.extend(exempt);
        Ok((expansion, classes))
    }

    fn expand_with(&self, path: &Path, text: &str, settings: &Settings) -> (Expansion, Vec<ClassData>) {
        let generates = self.task != Task::Analyze;
        let wrapping =
            if generates { self.sources.configuration.wrapping(path, settings) } else { Wrapping::default() };
        let records = self.records.for_file(path, text);
        let mut classes = Vec::new();
        let mut run = |types: Types| {
            self.sources.in_environment(path, settings, |environment, custom| {
                let environment = Environment { types, wrapping, records, ..environment };
                match self.task {
                    Task::Analyze => expand::analyze(text, environment, custom),
                    Task::Expand => expand::expand(text, environment, custom),
                    Task::Outline => {
                        let expansion;
                        (expansion, classes) = expand::outline(text, environment, custom);
                        expansion
                    }
                }
            })
        };
        let mut expansion = run(Types::Unknown);
        if let Some(found) = expansion.uses.first()
            && settings.version() < LombokVersion::OLDEST
        {
            expansion.diagnostics = vec![too_old(settings.version(), found.span)];
            expansion.rewrite = None;
        } else if generates && let Some(typing) = &self.typing {
            expansion = typing.with_types(path, text, settings, expansion, run);
        }
        (expansion, classes)
    }

    fn refuse_guess(&self, path: &Path, text: &str, settings: &Settings, expansion: &mut Expansion) {
        // Code for Java 8 may need types where a newer release needs none. The release is then what is missing.
        if expansion.rewrite.is_none() && expansion.assumptions.oldest_release {
            let (guess, _) = self.expand_with(path, text, &Settings { needs_facts: false, ..settings.clone() });
            if guess.rewrite.is_some() {
                *expansion = guess;
            }
        }
        let Assumptions { lombok_version, release, .. } = expansion.assumptions;
        if expansion.rewrite.is_some() && (lombok_version || release) {
            expansion.diagnostics.extend(Unknowns::of(path, expansion.assumptions, self.sources).diagnostic());
            expansion.rewrite.take_if(|_| !self.keeps_guesses);
        }
    }

    /// Plain Java has no `@NonFinal`, so `lombok.fieldDefaults.*` may get hold of a field of the result.
    /// A selection is tested for that by its trials.
    fn exempt_field(&self, path: &Path, settings: &Settings, rewrite: &Rewrite) -> Option<Diagnostic> {
        if !settings.has_field_defaults() || settings.is_selective() {
            return None;
        }
        let first_in = |text: &str| {
            let again = self.sources.in_environment(path, settings, |it, _| expand::analyze(text, it, None));
            Some(again.uses.into_iter().find(|found| found.feature == FIELD_DEFAULTS)?.span)
        };
        let in_result = first_in(&rewrite.text)
            .map(|name| (name.of(&rewrite.text), Span::at(offset_before(&rewrite.edits, name.start))));
        let in_new_file =
            || rewrite.new_files.iter().find_map(|new| Some((first_in(&new.text)?.of(&new.text), new.site)));
        let (name, span) = in_result.or_else(in_new_file)?;
        let cause = format!(
            "`lombok.fieldDefaults.*` would apply to the field `{name}` in the result, though it didn't before"
        );
        let remedy = "remove those keys from lombok.config before you compile with Lombok or run unlombok again";
        Some(Problem::FieldDefaults.at(span, cause, remedy))
    }
}

fn too_old(version: LombokVersion, first_use: Span) -> Diagnostic {
    let cause =
        format!("the build uses Lombok {version}, which generates other code than any version that unlombok knows");
    let remedy =
        format!("upgrade Lombok first, or pass --lombok-version {} to get that version's code", LombokVersion::OLDEST);
    Problem::OldLombok.at(first_use, cause, remedy)
}
