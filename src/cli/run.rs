//! What every command over sources does: expand each file, print its diagnostics in order, and count.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, ErrorKind, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::description::{Described, Description};
use super::exit::Exit;
use super::inputs::Inputs;
use super::messages::{self, counted};
use super::notes::{self, Assumed};
use super::progress::{self, FileProgress};
use super::records;
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::parallel::in_order;
use crate::lombok::Lombok;
use crate::project::{MigratedFiles, Project, Skipped, SourceFile, SourcePath, Task};
use crate::rules::Tidied;

#[derive(Default)]
pub struct Tally {
    pub files: usize,
    pub rewritten: usize,
    /// Files in which Lombok had to stay.
    pub left: usize,
    pub failed: usize,
    pub assumed: Assumed,
    pub tidied: Tidied,
    /// Each selected feature here is left in so many files, as part of an annotation that is not selected.
    pub implied: BTreeMap<(Lombok, Lombok), usize>,
}

/// Standard output, for results. Once a write fails, it takes no more.
pub struct Output {
    writer: BufWriter<progress::Stdout>,
    error: Option<io::Error>,
}

pub struct Run<'a> {
    pub inputs: &'a Inputs,
    pub project: Project,
    /// The folder that gets a copy of every file, links included. The walk stays out of it.
    pub target: Option<&'a Path>,
    /// `Some` if Lombok is to leave the build files too.
    pub migrated: Option<MigratedFiles>,
    /// The files to take, where they are not those of the usual walk.
    pub listed: Option<Vec<Result<SourcePath, Skipped>>>,
    pub description: Option<Description>,
    pub output: Output,
    pub tally: Tally,
    /// This ends the summary, and says what became of the files that are no sources.
    pub build_summary: String,
}

enum Step<Finished> {
    Done(Finished),
    Postponed(Box<(SourceFile, SourcePath)>),
}

impl<'a> Run<'a> {
    pub fn new(inputs: &'a Inputs) -> Result<Run<'a>, Diagnostic> {
        let (project, output) = (inputs.project()?, Output::new());
        Ok(Run {
            inputs,
            project,
            target: None,
            migrated: None,
            listed: None,
            description: None,
            output,
            tally: Tally::default(),
            build_summary: String::new(),
        })
    }

    /// `work` runs on all threads; it may add diagnostics to the file, and its path is `None` for standard input.
    /// `collect` gets what `work` gave, in path order.
    pub fn each_file<T: Send>(
        &mut self,
        work: impl Fn(&mut SourceFile, Option<&SourcePath>) -> T + Sync,
        collect: impl FnMut(T, &mut Output) + Send,
    ) -> Result<(), Diagnostic> {
        self.each_file_with_project(|file, source, _| work(file, source), collect)
    }

    pub fn each_file_with_project<T: Send>(
        &mut self,
        work: impl Fn(&mut SourceFile, Option<&SourcePath>, &Project) -> T + Sync,
        mut collect: impl FnMut(T, &mut Output) + Send,
    ) -> Result<(), Diagnostic> {
        let journal_folder = self.prepare_records()?;
        let Run { inputs, project, target, migrated, listed, description, output, tally, .. } = self;
        let is_described = description.is_some();
        let finish = |mut file: SourceFile, source: Option<&SourcePath>| {
            let result = work(&mut file, source, project);
            migrated.iter().for_each(|migrated| migrated.note(project, &file));
            (
                result,
                Tally::of(&file, project),
                is_described.then(|| Described::of(&file)),
                messages::diagnostics(&file.path, file.text(), &file.expansion.diagnostics),
            )
        };
        let (stdin_name, has_target) = (inputs.stdin_name()?, target.is_some());
        let is_taken = move |found: &Result<SourcePath, Skipped>| {
            has_target || !found.as_ref().is_ok_and(|source| source.is_second_name)
        };
        let listed_count = listed.as_ref().map(|listed| listed.iter().filter(|found| is_taken(found)).count());
        let mut progress = FileProgress::new(stdin_name.is_none() && !messages::is_silent(), || {
            let walk = inputs.walk(project, *target).ok();
            move || listed_count.or_else(|| Some(walk?.files().filter(is_taken).count()))
        });
        let mut sink = |(result, counts, described, printed): (T, Tally, Option<Described>, String)| {
            if !printed.is_empty() {
                output.flush();
                messages::print(&printed);
            }
            tally.add(&counts);
            description.iter_mut().zip(described).for_each(|(description, file)| description.add(file));
            collect(result, output);
            progress.advance();
            if output.error.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        if let Some(name) = stdin_name {
            let is_excluded =
                inputs.stdin_filename.is_some() && inputs.walk(project, None)?.excludes_named(&project.absolute(name));
            let work = |name| finish(project.expand_input(name, io::stdin(), is_excluded), None);
            return in_order([name].into_iter(), 1, work, sink);
        }
        let sources: Box<dyn Iterator<Item = _> + Send> = match listed.take() {
            Some(listed) => Box::new(listed.into_iter()),
            None => Box::new(inputs.walk(project, *target)?.files()),
        };
        // A later file may need the build, which has to see the project as it was. Until then nothing is written.
        // The place of a missing class depends on all the files that need it.
        let creates_missing = inputs.style.create_missing;
        let has_to_wait = |path: &Path| project.asks_build(path) || project.follows_records(path);
        let mut postponed = Vec::new();
        let expand = |found: Result<SourcePath, Skipped>| match found {
            Ok(source) if creates_missing || (project.writes_in_place && has_to_wait(&source.path)) => {
                Step::Postponed(Box::new((project.expand_file(&source), source)))
            }
            Ok(source) => Step::Done(finish(project.expand_file(&source), Some(&source))),
            Err((path, diagnostic)) => Step::Done(finish(SourceFile::unread(&path, diagnostic), None)),
        };
        let first_sink = |step: Step<_>| match step {
            Step::Done(finished) => sink(finished),
            Step::Postponed(file) => {
                postponed.push(*file);
                ControlFlow::Continue(())
            }
        };
        in_order(sources.filter(is_taken), inputs.jobs(), expand, first_sink)?;
        if postponed.is_empty() {
            return Ok(());
        }
        if creates_missing {
            project.add_helper_classes(&mut Vec::from_iter(postponed.iter_mut().map(|(file, _)| file)));
        }
        let together =
            Vec::from_iter(postponed.iter_mut().map(|(file, _)| file).filter(|it| project.follows_records(&it.path)));
        if project.writes_in_place && !together.is_empty() {
            records::write_together(project, &journal_folder, together);
        }
        let write = |(file, source): (SourceFile, SourcePath)| finish(file, Some(&source));
        in_order(postponed.into_iter(), inputs.jobs(), write, sink)
    }

    /// Gives the folder of the journal. A list of files may lack callers, so it gets no records.
    fn prepare_records(&mut self) -> Result<PathBuf, Diagnostic> {
        if self.inputs.stdin_name()?.is_some() || self.listed.is_some() || self.project.task != Task::Expand {
            return Ok(PathBuf::new());
        }
        let walk = self.inputs.walk(&self.project, self.target)?;
        let folder = records::journal_folder(&walk);
        if self.project.writes_in_place {
            records::finish_stopped_run(&folder)?;
        }
        self.project.plan_records(walk, self.inputs.jobs()).map(|()| folder)
    }

    /// Prints the warnings and notes that concern no single Java file, then the summary if any, and gives the exit code.
    pub fn finish(&mut self, summary: &str) -> Result<Exit, Diagnostic> {
        self.output.flush();
        for warning in self.project.take_config_warnings() {
            let path = self.project.shown(&warning.path);
            messages::print(&messages::diagnostics(path, &warning.text, &warning.diagnostics));
        }
        let notes = notes::passed_over(&self.project)
            + &self.tally.assumed.notes()
            + &notes::untyped(&self.tally.tidied)
            + &notes::decisions(&self.tally.tidied)
            + &notes::implied(&self.tally.implied);
        self.description.take().map(|description| description.write(&self.project)).transpose()?;
        if self.output.close()? {
            let summary = if summary.is_empty() {
                String::new()
            } else {
                format!("{summary}{}{}\n", self.tally.problems(), self.build_summary)
            };
            messages::print(&(notes + &summary));
        }
        Ok(self.tally.exit())
    }
}

/// For a command whose whole job is to print this.
pub fn print(bytes: &[u8]) -> Result<Exit, Diagnostic> {
    let mut output = Output::new();
    output.write(bytes);
    output.close().map(|_| Exit::Done)
}

impl Output {
    fn new() -> Output {
        Output { writer: BufWriter::with_capacity(1 << 16, progress::Stdout), error: None }
    }

    /// Whether the reader took it all. One that has gone away is no error.
    fn close(&mut self) -> Result<bool, Diagnostic> {
        self.flush();
        match &self.error {
            Some(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
            Some(error) => Err(Diagnostic::new(format!("can't write the output: {error}"), "check where it goes")),
            None => Ok(true),
        }
    }

    pub fn write(&mut self, bytes: &[u8]) {
        self.error = self.error.take().or_else(|| self.writer.write_all(bytes).err());
    }

    pub fn flush(&mut self) {
        self.error = self.error.take().or_else(|| self.writer.flush().err());
    }
}

impl Tally {
    fn of(file: &SourceFile, project: &Project) -> Tally {
        let expansion = &file.expansion;
        let (severity, is_rewritten) = (expansion.severity(), expansion.rewrite.is_some());
        Tally {
            files: usize::from(file.snapshot.is_some() || expansion.has_failed()),
            rewritten: usize::from(is_rewritten),
            left: usize::from(severity == Some(Severity::LombokLeft)),
            failed: usize::from(severity == Some(Severity::Failure)),
            assumed: Assumed::of(file, project),
            tidied: if is_rewritten { expansion.tidied.clone() } else { Tidied::default() },
            implied: expansion.implied.iter().map(|&pair| (pair, 1)).collect(),
        }
    }

    fn add(&mut self, other: &Tally) {
        self.files += other.files;
        self.rewritten += other.rewritten;
        self.left += other.left;
        self.failed += other.failed;
        self.assumed.add(&other.assumed);
        self.tidied.add(&other.tidied);
        other.implied.iter().for_each(|(&pair, files)| *self.implied.entry(pair).or_default() += files);
    }

    /// `3 of 10 files`.
    pub fn share(&self, count: usize) -> String {
        format!("{} of {}", indicatif::HumanCount(count as u64), counted(self.files, "file", "files"))
    }

    fn problems(&self) -> String {
        let parts =
            [(self.left, "left with Lombok"), (self.failed, "failed")].into_iter().filter(|(count, _)| *count > 0);
        parts.map(|(count, fate)| format!(", {} {fate}", indicatif::HumanCount(count as u64))).collect()
    }

    fn exit(&self) -> Exit {
        match (self.failed, self.left) {
            (1.., _) => Exit::Failed,
            (0, 1..) => Exit::Found,
            (0, 0) => Exit::Done,
        }
    }
}

pub fn json(report: &impl Serialize) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = serde_json::to_vec_pretty(report)
        .map_err(|error| Diagnostic::new(format!("can't write JSON: {error}"), "use another --output-format"))?;
    bytes.push(b'\n');
    Ok(bytes)
}
