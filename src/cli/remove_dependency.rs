//! The part of `diff` and `apply` that follows the sources: build files and `lombok.config`.

use std::collections::HashSet;
use std::path::Path;

use super::exit::Exit;
use super::messages::{self, counted, printable, shortened, shown_path};
use super::notes;
use super::run::Run;
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::plan::Change;
use crate::project::{BuildProblem, DependencyRemoval, Mention, MigratedFiles};

/// A file's further mentions are listed by their numbers alone.
const MAX_SHOWN_LINES: usize = 4;
const MAX_LINE_CHARACTERS: usize = 100;

/// The summary says with these what has become, or would become, of a build file and of a config.
pub struct Verbs {
    pub edited: &'static str,
    pub deleted: &'static str,
}

impl Run<'_> {
    pub fn prepare_removal(&mut self, is_wanted: bool, writes: bool) -> Result<(), Diagnostic> {
        if is_wanted && self.inputs.stdin_name()?.is_some() {
            return Err(Diagnostic::new(
                "standard input has no build files",
                "drop --remove-dependency, or name a folder",
            ));
        }
        self.migrated = is_wanted.then(|| MigratedFiles::new(writes));
        Ok(())
    }

    /// Gives `None` if the removal wasn't asked for.
    pub fn plan_removal(&self) -> Result<Option<DependencyRemoval>, Diagnostic> {
        let Some(migrated) = &self.migrated else { return Ok(None) };
        let walk = self.inputs.walk(&self.project, None)?;
        self.project.remove_dependency(&walk, migrated, self.inputs.jobs()).map(Some)
    }

    /// Prints the problems and the notes, and adds to the summary.
    pub fn report_removal(&mut self, removal: &DependencyRemoval, verbs: Verbs) -> Exit {
        self.output.flush();
        self.description.iter_mut().for_each(|description| description.add_removal(removal));
        let (mut exit, mut failed) = (Exit::Done, HashSet::<&Path>::new());
        for BuildProblem { file, .. } in &removal.problems {
            messages::print(&messages::diagnostics(&file.path, &file.text, &file.diagnostics));
            exit = exit.max(Exit::Found);
            if file.diagnostics.iter().any(|found| found.problem.severity() == Severity::Failure) {
                failed.insert(&file.path);
                exit = Exit::Failed;
            }
        }
        for failure in &removal.unanswered {
            let reason = failure.output.lines().next().unwrap_or(&failure.remedy);
            messages::print(&messages::warning(&printable(&format!("{}: {reason}", failure.cause))));
        }
        if let [first, rest @ ..] = &removal.compiled_unrelated[..] {
            let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
            messages::print(&messages::warning(&format!(
                "Lombok is left in {}{more}, marked as unrelated, in a folder that the build compiles",
                shown_path(self.project.shown(first))
            )));
        }
        messages::print(
            &(notes::lomboks_on_paths(&self.project, &removal.idle_lomboks) + &mentions(&removal.mentions)),
        );

        let done = removal.plan.changes.iter().filter(|change| !failed.contains(change.path()));
        let (deleted, edited): (Vec<_>, Vec<_>) = done.partition(|change| matches!(change, Change::Delete { .. }));
        self.build_summary = format!("; {} {}", counted(edited.len(), "build file", "build files"), verbs.edited);
        for (count, one, many, fate) in [
            (removal.held, "stays", "stay", "with Lombok"),
            (deleted.len(), "config file", "config files", verbs.deleted),
            (failed.len(), "file", "files", "failed"),
        ] {
            if count > 0 {
                self.build_summary += &format!(", {} {fate}", counted(count, one, many));
            }
        }
        exit
    }
}

fn mentions(files: &[Mention]) -> String {
    let mut listed = String::new();
    for Mention { path, lines } in files {
        for (number, text) in lines.iter().take(MAX_SHOWN_LINES) {
            let text = shortened(&text.replace('\t', " "), MAX_LINE_CHARACTERS);
            listed += &format!("  {}:{number}: {text}\n", shown_path(path));
        }
        let further: Vec<String> = lines.iter().skip(MAX_SHOWN_LINES).map(|(number, _)| number.to_string()).collect();
        if !further.is_empty() {
            listed += &format!("  {}: also on line {}\n", shown_path(path), further.join(", "));
        }
    }
    if listed.is_empty() {
        listed
    } else {
        messages::note("these lines mention Lombok, but keep it in no build:") + &listed
    }
}
