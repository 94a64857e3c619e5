//! Says why Lombok stays: each reason once, and one error for a file.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::mentions::{Effect, Kind};
use super::outcome::{BuildProblem, Mention, ProblemKind};
use super::survey::TextFile;
use crate::base::diagnostic::{Diagnostic, FileDiagnostics, Problem};
use crate::base::text::Span;
use crate::base::text::lines::Positions;
use crate::project::Project;
use crate::workspace::{BuildFile, LombokOnPath, is_build_file, is_java};

const MAX_NAMED_FILES: usize = 5;
const MAX_NAMED_LINES: usize = 20;

impl Project {
    pub(super) fn problem_with(&self, path: &Path, found: Diagnostic) -> BuildProblem {
        let text = fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).unwrap_or_default();
        let file = FileDiagnostics { path: self.shown(path).to_owned(), text, diagnostics: vec![found] };
        BuildProblem { kind: ProblemKind::BuildFile, file }
    }

    pub(super) fn absent_module(&self, folder: &Path) -> BuildProblem {
        let cause = "the build declares this module, but it is not on disk, and it may need Lombok";
        self.problem_with(folder, Problem::StillInBuild.in_file(cause, "check it out, or take it out of the build"))
    }

    pub(super) fn text_in_the_way(&self, file: &TextFile, is_stale_lock: bool) -> Option<BuildProblem> {
        let of_lock = (
            "Gradle will refuse to build without Lombok while its lock state names it",
            "run `gradle dependencies --write-locks`",
        );
        let found = file.lines.iter().filter_map(|line| {
            let (cause, remedy) = if is_stale_lock { of_lock } else { line.effect.message(file.kind)? };
            Some(Problem::StillInBuild.at(line.span, cause, remedy))
        });
        let diagnostics = vec![first_with_count(&file.text, found.collect())?];
        let kind = match (file.worst_effect(), file.kind) {
            _ if is_build_file(&file.path) => ProblemKind::BuildFile,
            (Effect::Uses, Kind::Other | Kind::Script) => ProblemKind::Template,
            _ => ProblemKind::OtherFile,
        };
        let path = self.shown(&file.path).to_owned();
        Some(BuildProblem { kind, file: FileDiagnostics { path, text: file.text.clone(), diagnostics } })
    }

    pub(super) fn mention(&self, file: &TextFile) -> Mention {
        let mut positions = Positions::new(&file.text);
        let lines =
            file.lines.iter().map(|line| (positions.at(line.span.start).0, file.text_of(line).trim().to_owned()));
        Mention { path: self.shown(&file.path).to_owned(), lines: lines.collect() }
    }

    /// Gives the file in a module's folder that its build starts with, which need not exist.
    pub(in crate::project) fn own_build_file(&self, folder: &Path) -> PathBuf {
        let files = self.workspace.module_of(folder).map(|module| module.build_files.clone()).unwrap_or_default();
        let is_own = |file: &PathBuf| {
            file.parent() == Some(folder)
                && file
                    .file_name()
                    .is_some_and(|it| ["pom.", "build."].iter().any(|start| it.to_string_lossy().starts_with(start)))
        };
        files.into_iter().find(is_own).unwrap_or_else(|| folder.join("build.gradle"))
    }

    pub(super) fn libraries_in_the_way(&self, lomboks: &[LombokOnPath]) -> Vec<BuildProblem> {
        let mut by_library: BTreeMap<&Option<String>, Vec<&LombokOnPath>> = BTreeMap::new();
        lomboks.iter().for_each(|lombok| by_library.entry(&lombok.library).or_default().push(lombok));
        let problem = |(library, lomboks): (&Option<String>, Vec<&LombokOnPath>)| {
            let (library, version) = (library.as_deref().unwrap_or_default(), &lomboks[0].version);
            let modules = self.named(lomboks.iter().map(|lombok| &lombok.module));
            let cause = format!("the library {library} brings Lombok {version}, which javac would run in {modules}");
            let remedy = format!("exclude org.projectlombok:lombok from {library}, and run again");
            self.problem_with(&self.own_build_file(&lomboks[0].module), Problem::StillInBuild.in_file(cause, remedy))
        };
        by_library.into_iter().map(problem).collect()
    }

    /// Gives one problem for all the build files that could change, if it were not for others.
    /// The holders in `explained` have a problem of their own.
    pub(super) fn why_they_stay(
        &self,
        held: &[(&BuildFile, Span)],
        holders: &BTreeSet<PathBuf>,
        explained: &HashSet<PathBuf>,
    ) -> Option<BuildProblem> {
        let (file, entry) = held.iter().min_by_key(|(file, _)| file.path.components().count())?;
        let is_held = |path: &&PathBuf| held.iter().any(|(file, _)| file.path == **path && file.is_selected);
        let others: Vec<&PathBuf> = holders.iter().filter(|it| !explained.contains(*it) && !is_held(it)).collect();
        let subject = match held.len() - 1 {
            0 => "Lombok stays in this file".to_owned(),
            1 => "Lombok stays in this file and one more".to_owned(),
            more => format!("Lombok stays in this file and {more} more"),
        };
        let has_explained = holders.iter().any(|it| explained.contains(it)) || explained.contains(&file.path);
        let (cause, remedy) = if !others.is_empty() {
            let rest = if has_explained { ", and for the errors above" } else { "" };
            let remedy = if others.iter().any(|it| is_java(it)) {
                "expand all of Lombok in that Java, or name it with --unrelated if it is no part of the program"
            } else {
                "add the folders of those build files to the paths"
            };
            (format!("{subject} for {}{rest}", self.named(others.into_iter())), remedy)
        } else if has_explained {
            (format!("{subject} for the errors above"), "mend those, and run again")
        } else {
            (format!("{subject}, which is above the current folder"), "run again from its folder")
        };
        let diagnostics = vec![Problem::StillInBuild.at(*entry, cause, remedy)];
        let file = FileDiagnostics { path: self.shown(&file.path).to_owned(), text: file.text.clone(), diagnostics };
        Some(BuildProblem { kind: ProblemKind::Held, file })
    }

    fn named<'a>(&self, paths: impl ExactSizeIterator<Item = &'a PathBuf>) -> String {
        let rest = paths.len().saturating_sub(MAX_NAMED_FILES);
        let names: Vec<String> =
            paths.take(MAX_NAMED_FILES).map(|it| self.shown_folder(it).display().to_string()).collect();
        if rest == 0 { names.join(", ") } else { format!("{} and {rest} more", names.join(", ")) }
    }
}

/// Gives the first of a file's problems, which names the lines of the others.
pub fn first_with_count(text: &str, mut problems: Vec<Diagnostic>) -> Option<Diagnostic> {
    problems.sort_by_key(|problem| problem.span);
    let mut positions = Positions::new(text);
    let mut lines: Vec<usize> = problems.iter().filter_map(|it| Some(positions.at(it.span?.start).0)).collect();
    lines.dedup();
    let mut first = problems.into_iter().next()?;
    let named: Vec<String> = lines.iter().skip(1).take(MAX_NAMED_LINES).map(usize::to_string).collect();
    match lines.len().saturating_sub(1) {
        0 => {}
        1 => first.cause += &format!(" (and 1 more, on line {})", named[0]),
        more if more > named.len() => first.cause += &format!(" (and {more} more, on lines {}, ...)", named.join(", ")),
        more => first.cause += &format!(" (and {more} more, on lines {})", named.join(", ")),
    }
    Some(first)
}
