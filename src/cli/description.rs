//! `--report`: the description of a pull request, in Markdown.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use indicatif::HumanCount;

use super::messages::{counted, printable};
use crate::base::diagnostic::Diagnostic;
use crate::base::git::Repository;
use crate::base::paths::portable;
use crate::base::secrets::{MASK, without_url_credentials};
use crate::base::write;
use crate::migration::plan::LeftFile;
use crate::migration::review::{self, Review};
use crate::migration::statistics::{Module, RuleCount, Statistics};
use crate::migration::{Change, Plan};
use crate::pipeline::{Author, ChosenOptions, Draft, Outcome, ShownFinding};
use crate::workspace::{LOMBOK_CONFIG, Sources, UNLOMBOK_TOML, is_build_file, is_java};

const HEADING: &str = "## Replace Lombok with plain Java";
const BUILD_ARGUMENT: &str = "--build-arg";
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

pub struct Description {
    path: PathBuf,
}

impl Description {
    pub fn new(path: &Path, sources: &Sources) -> Result<Description, Diagnostic> {
        if !may_write_over(path) {
            let cause = format!("--report can't take the place of {}", path.display());
            return Err(Diagnostic::new(cause, "give it the name of a Markdown file, such as pull-request.md"));
        }
        sources.refuse_link_out_of_repository(&path.with_file_name(""))?;
        Ok(Description { path: path.to_owned() })
    }

    pub fn write(self, plan: &Plan, sources: &Sources) -> Result<(), Diagnostic> {
        let statistics = Statistics::of(plan, sources)?;
        let arguments = arguments_without_secrets();
        let (files, total) = (counted(plan.tally.rewritten, "file", "files"), &statistics.total);
        let (added, removed) = (counted(total.lines_added, "line", "lines"), number(total.lines_removed));
        let start = vec![
            format!("This rewrites {files}, adds {added} and removes {removed}. It was made with:"),
            command(&arguments),
        ];
        let head = Repository::around(&sources.current_dir).and_then(|repository| repository.commit("HEAD"));
        self.write_after(start, &verify_arguments(head.as_deref().ok(), &arguments), &statistics, plan, sources)
    }

    /// `summary` has the lines with which the run ends.
    pub fn write_migration(
        self,
        outcome: &Outcome,
        draft: &Draft,
        summary: &[(&str, String)],
    ) -> Result<(), Diagnostic> {
        let summary = summary.iter().map(|(label, line)| format!("- {label}: {}", prose(line)));
        let mut start = vec![
            "This was made with:".to_owned(),
            command(&arguments_without_secrets()),
            Vec::from_iter(summary).join("\n"),
        ];
        start.push(list("### New findings", outcome.findings.iter().map(finding).collect()));
        let choices = outcome.choices.iter().map(choice).map(|row| format!("\n- {row}"));
        start.extend((!outcome.choices.is_empty()).then(|| format!("### Choices\n{}", String::from_iter(choices))));
        let assumptions = outcome.proof.iter().flat_map(|proof| &proof.assumptions);
        start.push(list("### What the proof assumes", assumptions.map(|assumption| prose(assumption)).collect()));
        start.push("### The sources".to_owned());
        let made = outcome.commits.iter().filter(|commit| commit.hash.is_some()).count();
        let base = Repository::around(&draft.sources.current_dir)
            .and_then(|repository| repository.commit(&format!("HEAD~{made}")));
        let verify = verify_arguments(base.as_deref().ok(), &[]);
        self.write_after(start, &verify, &Statistics::of(&draft.plan, &draft.sources)?, &draft.plan, &draft.sources)
    }

    fn write_after(
        self,
        start: Vec<String>,
        verify_arguments: &[String],
        statistics: &Statistics,
        plan: &Plan,
        sources: &Sources,
    ) -> Result<(), Diagnostic> {
        let mut parts = [vec![HEADING.to_owned()], start, vec![modules(statistics)]].concat();
        let features = statistics.features.iter().map(|it| format!("{} {}", code(&it.name), number(it.uses)));
        parts.push(enumeration("Uses", features));
        parts.push(enumeration(
            "Rules",
            statistics.rules.iter().map(|it| format!("{} {}", code(it.name), number(it.applied))),
        ));
        parts.extend(statistics.rules.iter().flat_map(candidates));
        let left = statistics.needs_class_path.iter().chain(&statistics.cannot_expand).map(left_file);
        parts.push(list("### What was left", left.chain(build_problems(plan)).collect()));
        parts.push(list("### Build files", build_changes(plan)));
        parts.push(
            "### How to check it\n\nThis builds both sides, and compares their classes and resources:".to_owned(),
        );
        parts.push(command(verify_arguments));
        parts.extend(reading_list(review::of_plan(plan, sources.jobs)?));
        parts.retain(|part| !part.is_empty());
        write::overwrite(&self.path, without_url_credentials(&(parts.join("\n\n") + "\n")).as_bytes())
    }
}

/// A config can have any name. So a file that has content gives way only if it is Markdown, or an earlier report.
fn may_write_over(path: &Path) -> bool {
    let name = PathBuf::from(path.file_name().unwrap_or_default().to_ascii_lowercase());
    let is_config = [LOMBOK_CONFIG, UNLOMBOK_TOML, ".editorconfig"].iter().any(|config| name.ends_with(config));
    if is_config || is_java(&name) || is_build_file(&name) {
        return false;
    }
    let Ok(file) = path.metadata() else { return true };
    let is_markdown = name.extension().is_some_and(|extension| extension == "md" || extension == "markdown");
    let is_empty_or_report = || fs::read(path).is_ok_and(|it| it.is_empty() || it.starts_with(HEADING.as_bytes()));
    file.is_file() && (is_markdown || is_empty_or_report())
}

/// An argument for the build may hold a password under any name, so none is shown.
fn arguments_without_secrets() -> Vec<String> {
    let mut shown = Vec::new();
    let mut arguments = std::env::args_os().skip(1).map(|it| it.to_string_lossy().into_owned());
    while let Some(argument) = arguments.next() {
        if argument.split('=').next() != Some(BUILD_ARGUMENT) {
            shown.push(argument);
            continue;
        }
        if argument == BUILD_ARGUMENT {
            arguments.next();
        }
        shown.extend([BUILD_ARGUMENT, MASK].map(str::to_owned));
    }
    shown
}

fn build_changes(plan: &Plan) -> Vec<String> {
    let mut rows = Vec::from_iter(plan.build_files.iter().map(|it| format!("{} loses Lombok", path(it.path()))));
    for change in &plan.configs {
        let fate = if matches!(change, Change::Delete { .. }) { "is deleted" } else { "loses its field defaults" };
        rows.push(format!("{} {fate}", path(change.path())));
    }
    rows
}

fn build_problems(plan: &Plan) -> impl Iterator<Item = String> {
    let files = plan.removal.iter().flat_map(|removal| &removal.problems).map(|problem| &problem.file);
    files.flat_map(|file| file.diagnostics.iter().map(|found| format!("{}: {}", path(&file.path), prose(&found.cause))))
}

fn reading_list(mut reviews: Vec<(PathBuf, Review)>) -> [String; 2] {
    let mut secrets = Vec::new();
    for (file, review) in reviews.iter().filter(|(_, review)| !review.printed_secrets.is_empty()) {
        let fields = Vec::from_iter(review.printed_secrets.iter().take(3).map(|field| code(field)));
        secrets.push(format!("{}: {}", path(file), fields.join(", ")));
    }
    reviews.sort_by_key(|(_, review)| Reverse((review.beyond_val, review.changed_members)));
    let changed = reviews.iter().filter(|(_, review)| review.changed_members > 0).map(|(file, review)| {
        let kind = if review.beyond_val == 0 { ", only by `val`" } else { "" };
        format!("{}: {}{kind}", path(file), counted(review.changed_members, "member", "members"))
    });
    [
        list("### To read: written code that has changed", changed.collect()),
        list("### To read: `toString` prints what may be a secret, as it did with Lombok", secrets),
    ]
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

fn finding(finding: &ShownFinding) -> String {
    let line = finding.line.map(|line| format!(":{line}")).unwrap_or_default();
    let place = finding.path.as_ref().map(|path| format!("{}: ", code(&format!("{path}{line}")))).unwrap_or_default();
    let author = if finding.written_by == Some(Author::Person) { ", in a line that a person wrote" } else { "" };
    format!("{place}{}{author}: {}", prose(&finding.gate), prose(finding.message.lines().next().unwrap_or_default()))
}

fn choice(choice: &ChosenOptions) -> String {
    let options = Vec::from_iter(choice.options.iter().map(|(key, value)| code(&format!("{key} = {value}"))));
    let mut files = Vec::from_iter(choice.files.iter().take(MAX_ROWS).map(|file| code(file)));
    files.extend((choice.files.len() > MAX_ROWS).then(|| format!("and {} more", choice.files.len() - MAX_ROWS)));
    let place = if files.is_empty() { String::new() } else { format!(" for {}", files.join(", ")) };
    format!("{}{place}. {}", options.join(", "), prose(&choice.reason))
}

fn verify_arguments(base: Option<&str>, arguments: &[String]) -> Vec<String> {
    let mut result = Vec::from(["verify", "--base", &format!("{:.12}", base.unwrap_or("REV"))].map(str::to_owned));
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
        printable(&without_url_credentials(text)).chars().map(with_backslash).collect()
    };
    message
        .split('`')
        .enumerate()
        .map(|(index, part)| if index % 2 == 1 { code(part) } else { escaped(part) })
        .collect()
}
