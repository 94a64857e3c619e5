//! `--report`: the description of a pull request, in Markdown.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use indicatif::HumanCount;

use super::messages::{counted, printable};
use super::review::Review;
use super::statistics::{FileCounts, LeftFile, Module, RuleCount, Statistics};
use crate::base::diagnostic::Diagnostic;
use crate::base::git::Repository;
use crate::base::paths::portable;
use crate::plan::{Change, Plan};
use crate::project::{DependencyRemoval, Project, SourceFile};
use crate::workspace::{is_build_file, is_java};

/// No list is longer, so that the whole fits a screen or two.
const MAX_ROWS: usize = 8;
/// `verify --base` lacks these flags, or means something else by them. Each says whether it takes a value.
const NOT_FOR_VERIFY: [(&str, bool); 7] = [
    ("--report", true),
    ("--out", true),
    ("--lines", true),
    ("--exclude", true),
    ("--remove-dependency", false),
    ("--exit-code", false),
    ("--keep-lines", false),
];

#[derive(Default)]
pub struct Description {
    path: PathBuf,
    counts: Vec<FileCounts>,
    reviews: Vec<(PathBuf, Review)>,
    /// These two are rows of their lists.
    build_changes: Vec<String>,
    build_problems: Vec<String>,
}

/// What one file adds to the description.
pub struct Described(Option<FileCounts>, Option<(PathBuf, Review)>);

impl Described {
    pub fn of(file: &SourceFile) -> Described {
        let review = file.expansion.rewrite.as_ref().map(|it| (file.path.clone(), Review::of(file.text(), &it.text)));
        Described(FileCounts::of(file), review)
    }
}

impl Description {
    pub fn new(path: &Path) -> Result<Description, Diagnostic> {
        if path.is_dir() || is_java(path) || is_build_file(path) {
            let cause = format!("--report would write over {}", path.display());
            return Err(Diagnostic::new(cause, "give it the name of a Markdown file, such as pull-request.md"));
        }
        Ok(Description { path: path.to_owned(), ..Description::default() })
    }

    pub fn add(&mut self, Described(counts, review): Described) {
        self.counts.extend(counts);
        self.reviews.extend(review);
    }

    pub fn add_removal(&mut self, removal: &DependencyRemoval) {
        for change in &removal.plan.changes {
            let fate = if matches!(change, Change::Delete { .. }) { "is deleted" } else { "loses Lombok" };
            self.build_changes.push(format!("{} {fate}", path(change.path())));
        }
        for file in removal.problems.iter().map(|problem| &problem.file) {
            let rows = file.diagnostics.iter().map(|found| format!("{}: {}", path(&file.path), prose(&found.cause)));
            self.build_problems.extend(rows);
        }
    }

    pub fn write(mut self, project: &Project) -> Result<(), Diagnostic> {
        let statistics = Statistics::of(std::mem::take(&mut self.counts), Vec::new(), project);
        let arguments = Vec::from_iter(std::env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned()));
        let (files, total) = (counted(self.reviews.len(), "file", "files"), &statistics.total);
        let (added, removed) = (counted(total.lines_added, "line", "lines"), number(total.lines_removed));
        let mut parts = vec![
            "## Replace Lombok with plain Java".to_owned(),
            format!("This rewrites {files}, adds {added} and removes {removed}. It was made with:"),
            command(&arguments),
            modules(&statistics),
        ];
        let features = statistics.features.iter().map(|it| format!("{} {}", code(&it.name), number(it.uses)));
        parts.push(enumeration("Uses", features));
        parts.push(enumeration(
            "Rules",
            statistics.rules.iter().map(|it| format!("{} {}", code(it.name), number(it.applied))),
        ));
        parts.extend(statistics.rules.iter().flat_map(candidates));
        let left = statistics.needs_class_path.iter().chain(&statistics.cannot_expand).map(left_file);
        parts.push(list("### What was left", left.chain(self.build_problems.clone()).collect()));
        parts.push(list("### Build files", self.build_changes.clone()));
        parts.push(
            "### How to check it\n\nThis builds both sides, and compares their classes and resources:".to_owned(),
        );
        parts.push(command(&verify_arguments(&arguments, project)));
        parts.extend(self.reading_list());
        parts.retain(|part| !part.is_empty());
        let report = Change::Export { path: self.path, bytes: (parts.join("\n\n") + "\n").into_bytes() };
        Plan::from_iter([report]).apply().map_err(|unfinished| unfinished.diagnostic)
    }

    fn reading_list(&mut self) -> [String; 2] {
        let mut secrets = Vec::new();
        for (file, review) in self.reviews.iter().filter(|(_, review)| !review.printed_secrets.is_empty()) {
            let fields = Vec::from_iter(review.printed_secrets.iter().take(3).map(|field| code(field)));
            secrets.push(format!("{}: {}", path(file), fields.join(", ")));
        }
        self.reviews.sort_by_key(|(_, review)| Reverse((review.beyond_val, review.changed_members)));
        let changed = self.reviews.iter().filter(|(_, review)| review.changed_members > 0).map(|(file, review)| {
            let kind = if review.beyond_val == 0 { ", only by `val`" } else { "" };
            format!("{}: {}{kind}", path(file), counted(review.changed_members, "member", "members"))
        });
        [
            list("### To read: written code that has changed", changed.collect()),
            list("### To read: `toString` prints what may be a secret, as it did with Lombok", secrets),
        ]
    }
}

fn modules(statistics: &Statistics) -> String {
    let mut modules = Vec::from_iter(&statistics.modules);
    modules.sort_by_key(|module| Reverse(module.size.files));
    let mut table = "| Module | Files | Lines added | Lines removed |\n|---|--:|--:|--:|".to_owned();
    let mut add_row = |name: String, modules: &[&Module]| {
        let sum = |count: fn(&Module) -> usize| number(modules.iter().map(|module| count(module)).sum());
        let (files, added, removed) =
            (sum(|it| it.size.files), sum(|it| it.size.lines_added), sum(|it| it.size.lines_removed));
        table += &format!("\n| {} | {files} | {added} | {removed} |", name.replace('|', "\\|"));
    };
    let (shown, rest) = modules.split_at(modules.len().min(MAX_ROWS));
    shown.iter().for_each(|module| add_row(code(&module.path), &[module]));
    if !rest.is_empty() {
        add_row(format!("{} more", number(rest.len())), rest);
    }
    if modules.is_empty() { String::new() } else { table }
}

fn candidates(rule: &RuleCount) -> [String; 2] {
    let (passed, applied): (Vec<_>, Vec<_>) = rule.candidates.iter().partition(|it| it.passed_over.is_some());
    let mut names = Vec::from_iter(applied.iter().take(2 * MAX_ROWS).map(|it| code(&it.name)));
    names.extend((names.len() < applied.len()).then(|| format!("and {} more", number(applied.len() - names.len()))));
    let rows =
        passed.iter().map(|it| format!("{}: {}", code(&it.name), prose(it.passed_over.as_deref().unwrap_or(""))));
    [
        enumeration(&format!("{} applies to", code(rule.name)), names.into_iter()),
        list(&format!("### What {} passed over", code(rule.name)), rows.collect()),
    ]
}

fn left_file(file: &LeftFile) -> String {
    let line = file.line.map(|line| format!(":{line}")).unwrap_or_default();
    format!("{}: {}", code(&format!("{}{line}", file.path)), prose(&file.message))
}

fn verify_arguments(arguments: &[String], project: &Project) -> Vec<String> {
    let head = Repository::around(&project.current_dir).and_then(|repository| repository.commit("HEAD"));
    let mut result =
        Vec::from(["verify", "--base", &format!("{:.12}", head.as_deref().unwrap_or("REV"))].map(str::to_owned));
    let mut rest = arguments.iter().skip(1);
    while let Some(argument) = rest.next() {
        match NOT_FOR_VERIFY.iter().find(|(flag, _)| argument.split('=').next() == Some(flag)) {
            Some((flag, true)) if argument == flag => drop(rest.next()),
            Some(_) => {}
            None => result.push(argument.clone()),
        }
    }
    result
}

fn command(arguments: &[String]) -> String {
    let quoted = |argument: &String| {
        let is_plain =
            !argument.is_empty() && argument.chars().all(|it| it.is_ascii_alphanumeric() || "-_=./,:".contains(it));
        if is_plain { argument.clone() } else { format!("'{}'", printable(argument).replace('\'', r"'\''")) }
    };
    format!("```sh\nunlombok {}\n```", Vec::from_iter(arguments.iter().map(quoted)).join(" "))
}

fn enumeration(title: &str, items: impl Iterator<Item = String>) -> String {
    let items = Vec::from_iter(items);
    if items.is_empty() { String::new() } else { format!("{title}: {}.", items.join(", ")) }
}

fn list(heading: &str, rows: Vec<String>) -> String {
    let mut text: String = rows.iter().take(MAX_ROWS).map(|row| format!("\n- {row}")).collect();
    if rows.len() > MAX_ROWS {
        text += &format!("\n- and {} more", number(rows.len() - MAX_ROWS));
    }
    if rows.is_empty() { text } else { format!("{heading}\n{text}") }
}

fn number(count: usize) -> String {
    HumanCount(count as u64).to_string()
}

fn path(path: &Path) -> String {
    code(&portable(path))
}

/// Within a code span nothing is markup, and `@Data` mentions nobody.
fn code(text: &str) -> String {
    let fence = "`".repeat(text.split(|it| it != '`').map(str::len).max().unwrap_or(0) + 1);
    let padding = if text.contains('`') { " " } else { "" };
    format!("{fence}{padding}{}{padding}{fence}", printable(text))
}

/// A message has its code between backticks.
fn prose(message: &str) -> String {
    let escaped = |text: &str| -> String {
        let with_backslash = |it: char| if "\\*_[]<>|#@&~!$".contains(it) { format!("\\{it}") } else { it.to_string() };
        printable(text).chars().map(with_backslash).collect()
    };
    message
        .split('`')
        .enumerate()
        .map(|(index, part)| if index % 2 == 1 { code(part) } else { escaped(part) })
        .collect()
}
