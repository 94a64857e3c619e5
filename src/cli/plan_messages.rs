//! What `diff` and `apply` say of the files that are no sources: build files and `lombok.config`.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::exit::Exit;
use super::messages::{self, counted, printable, shortened, shown_path};
use super::notes;
use crate::base::diagnostic::Severity;
use crate::base::paths::{glob_escaped, portable};
use crate::migration::plan::{BuildProblem, Mention, ProblemKind, RemovalOutcome};
use crate::migration::{Change, Plan};
use crate::workspace::Sources;

/// A file's further mentions are listed by their numbers alone.
const MAX_SHOWN_LINES: usize = 4;
const MAX_LISTED_LINES: usize = 12;
const MAX_LISTED_FILES: usize = 20;
/// More files than these with one reason share an error.
const MAX_SEPARATE_ERRORS: usize = 3;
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
    messages::print(&problems(&removal.problems));
    for BuildProblem { file, .. } in &removal.problems {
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

/// Templates, and other files that are in the way for one reason, share the message of the first.
fn problems(all: &[BuildProblem]) -> String {
    let reason = |problem: &BuildProblem| {
        let is_shared = matches!(problem.kind, ProblemKind::Template | ProblemKind::OtherFile);
        problem.file.diagnostics.first().filter(|_| is_shared).map(|found| found.remedy.clone())
    };
    let mut alike: HashMap<String, Vec<PathBuf>> = HashMap::new();
    for problem in all {
        reason(problem).into_iter().for_each(|it| alike.entry(it).or_default().push(problem.file.path.clone()));
    }
    let mut printed = String::new();
    for problem in all {
        let (file, mut diagnostics) = (&problem.file, problem.file.diagnostics.clone());
        let paths = reason(problem).and_then(|it| alike.get(&it)).map_or(&[][..], Vec::as_slice);
        if problem.kind == ProblemKind::Template
            && let Some(found) = diagnostics.first_mut()
        {
            found.remedy += &format!(" {}", unrelated_patterns(paths).join(" --unrelated "));
        }
        match paths {
            [first, others @ ..]
                if others.len() >= MAX_SEPARATE_ERRORS
                    || (problem.kind == ProblemKind::Template && !others.is_empty()) =>
            {
                if *first == file.path {
                    printed += messages::diagnostics(&file.path, &file.text, &diagnostics).trim_end();
                    printed +=
                        &format!("\n{}\n", messages::note(&format!("the same holds for {}", messages::named(others))));
                }
            }
            _ => printed += &messages::diagnostics(&file.path, &file.text, &diagnostics),
        }
    }
    printed
}

/// Gives quoted patterns for these files: one for each extension, below the folder that those files share.
fn unrelated_patterns(paths: &[PathBuf]) -> Vec<String> {
    let mut by_extension: BTreeMap<Option<&OsStr>, Vec<&Path>> = BTreeMap::new();
    paths.iter().for_each(|path| by_extension.entry(path.extension()).or_default().push(path));
    let mut patterns = Vec::new();
    for (extension, files) in by_extension {
        let folder = files[0].ancestors().skip(1).find(|folder| files.iter().all(|file| file.starts_with(folder)));
        match (extension, folder) {
            (Some(extension), Some(folder)) if files.len() > 1 => {
                patterns.push(format!("{}**/*.{}", glob_escaped(&portable(&folder.join(""))), extension.display()));
            }
            _ => patterns.extend(files.iter().map(|file| glob_escaped(&portable(file)))),
        }
    }
    patterns.into_iter().map(|pattern| format!("'{}'", pattern.replace('\'', "'\\''"))).collect()
}

pub fn print_notes(removal: &RemovalOutcome, sources: &Sources, tense: Tense) {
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
    for Mention { path, lines, lines_afterwards } in files.iter().take(MAX_LISTED_FILES) {
        let lines = lines_afterwards.as_ref().filter(|_| tense == Tense::Written).unwrap_or(lines);
        for (number, text) in lines.iter().take(MAX_SHOWN_LINES) {
            let text = shortened(&text.replace('\t', " "), MAX_LINE_CHARACTERS);
            listed += &format!("  {}:{number}: {text}\n", shown_path(path));
        }
        let mut further: Vec<String> =
            lines.iter().skip(MAX_SHOWN_LINES).map(|(number, _)| number.to_string()).collect();
        if further.len() > MAX_LISTED_LINES {
            further.splice(MAX_LISTED_LINES.., ["...".to_owned()]);
        }
        if !further.is_empty() {
            listed += &format!("  {}: also on line {}\n", shown_path(path), further.join(", "));
        }
    }
    if let Some(others @ [_, ..]) = files.get(MAX_LISTED_FILES..) {
        listed += &format!(
            "  and in {}, which `git grep -i lombok` finds\n",
            counted(others.len(), "more file", "more files")
        );
    }
    if listed.is_empty() {
        listed
    } else {
        messages::note("these lines still mention Lombok, and may be out of date now:") + &listed
    }
}
