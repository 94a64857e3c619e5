//! What `diff` and `apply` say of the files that are no sources: build files and `lombok.config`.

use std::collections::HashSet;
use std::path::Path;

use super::exit::Exit;
use super::messages::{self, counted, printable, shortened, shown_path};
use super::notes;
use crate::base::diagnostic::Severity;
use crate::migration::plan::{BuildProblem, Mention, RemovalOutcome};
use crate::migration::{Change, Plan};
use crate::workspace::Sources;

/// A file's further mentions are listed by their numbers alone.
const MAX_SHOWN_LINES: usize = 4;
const MAX_LINE_CHARACTERS: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tense {
    Written,
    Previewed,
}

impl Tense {
    pub fn choose(self, written: &'static str, previewed: &'static str) -> &'static str {
        if self == Tense::Written { written } else { previewed }
    }
}

/// Prints the problems and the notes. Gives the end of the summary, and the exit code.
pub fn print(plan: &Plan, sources: &Sources, tense: Tense) -> (String, Exit) {
    let (deleted, edited): (Vec<_>, Vec<_>) = plan.configs.iter().partition(|it| matches!(it, Change::Delete { .. }));
    for config in edited {
        messages::print(&messages::note(&format!(
            "{} {} `lombok.fieldDefaults.*`, since the sources spell out their modifiers and have no `@NonFinal` left",
            shown_path(config.path()),
            tense.choose("has lost", "would lose"),
        )));
    }
    let Some(removal) = &plan.removal else { return (String::new(), Exit::Done) };
    let mut exit = Exit::Done;
    let mut failed = HashSet::<&Path>::new();
    for BuildProblem { file, .. } in &removal.problems {
        messages::print(&messages::diagnostics(&file.path, &file.text, &file.diagnostics));
        exit = exit.max(Exit::Found);
        if file.diagnostics.iter().any(|found| found.problem.severity() == Severity::Failure) {
            failed.insert(&file.path);
            exit = Exit::Failed;
        }
    }
    print_notes(removal, sources, tense);

    let edited = counted(plan.build_files.len(), "build file", "build files");
    let mut summary = format!("; {edited} {}", tense.choose("changed", "would change"));
    for (count, one, many, fate) in [
        (removal.held, "stays", "stay", "with Lombok"),
        (deleted.len(), "config file", "config files", tense.choose("deleted", "would go")),
        (failed.len(), "file", "files", "failed"),
    ] {
        if count > 0 {
            summary += &format!(", {} {fate}", counted(count, one, many));
        }
    }
    (summary, exit)
}

fn print_notes(removal: &RemovalOutcome, sources: &Sources, tense: Tense) {
    for failure in &removal.unanswered {
        let reason = failure.output.lines().next().unwrap_or(&failure.remedy);
        messages::print(&messages::warning(&printable(&format!("{}: {reason}", failure.cause))));
    }
    if let [first, rest @ ..] = &removal.compiled_unrelated[..] {
        let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        messages::print(&messages::warning(&format!(
            "Lombok is left in {}{more}, marked as unrelated, in a folder that the build compiles",
            shown_path(sources.current_dir.shown(first))
        )));
    }
    messages::print(&notes::lomboks_on_paths(&sources.current_dir, &removal.idle_lomboks));
    messages::print(&mentions(&removal.mentions, tense));
}

/// The lines are those of each file as it is on disk after the run.
fn mentions(files: &[Mention], tense: Tense) -> String {
    let mut listed = String::new();
    for Mention { path, lines, lines_afterwards } in files {
        let lines = lines_afterwards.as_ref().filter(|_| tense == Tense::Written).unwrap_or(lines);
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
