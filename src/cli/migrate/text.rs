//! The findings and the last lines of `migrate`, for a person.

use indicatif::HumanCount;

use crate::cli::messages::{counted, printable, shortened};
use crate::pipeline::{Author, GateStatus, Outcome, ShownFinding, Status};

/// The JSON has all of them.
const MAX_FINDINGS: usize = 50;
const MAX_LINE_CHARACTERS: usize = 400;

pub fn summary(outcome: &Outcome, runs_tests: bool) -> String {
    let mut text: String = outcome.findings.iter().take(MAX_FINDINGS).map(finding).collect();
    if outcome.findings.len() > MAX_FINDINGS {
        let more = counted(outcome.findings.len() - MAX_FINDINGS, "more finding", "more findings");
        text += &format!("and {more}, which --output-format json lists\n");
    }
    let next = next(outcome, runs_tests).map(|next| ("Next", next));
    for (label, line) in lines(outcome, runs_tests).into_iter().chain(next) {
        text += &format!("{label}: {}\n", printable(&line));
    }
    text
}

/// Gives what has changed, what was proved and which gates have run, each with its label.
pub fn lines(outcome: &Outcome, runs_tests: bool) -> Vec<(&'static str, String)> {
    let mut lines = match outcome.status {
        Status::Failed => return Vec::new(),
        Status::NothingToDo if outcome.keeps_lombok => {
            return vec![("Nothing to do", "only other parts of the build use Lombok".to_owned())];
        }
        Status::NothingToDo => return vec![("Nothing to do", "there is no Lombok here".to_owned())],
        _ if outcome.finished_stopped_run => {
            return vec![(
                "Changed",
                "finished a stopped run, whose result was green and proved; no commit was made".to_owned(),
            )];
        }
        Status::Blocked => vec![("Blocked", counted(outcome.findings.len(), "new finding", "new findings"))],
        Status::Migrated => Vec::new(),
    };
    lines.push((if outcome.written { "Changed" } else { "Not written" }, changes(outcome)));
    let keys = outcome.choices.iter().flat_map(|choice| choice.options.keys().map(String::as_str));
    let mut keys = Vec::from_iter(keys);
    keys.sort_unstable();
    keys.dedup();
    let exact: usize =
        outcome.choices.iter().filter(|it| it.options.contains_key("style")).map(|it| it.files.len()).sum();
    let exact = (exact > 0).then(|| format!("{} back in `exact`", counted(exact, "file is", "files are")));
    lines.push(("Chosen in unlombok.toml", keys.join(", ")));
    lines.push(("Repaired", Vec::from_iter(exact.into_iter().chain(outcome.repairs.clone())).join("; ")));
    lines.push(("Formatted with", Vec::from_iter(outcome.formatters.iter().copied()).join(", ")));
    if let Some(proof) = outcome.proof.as_ref().filter(|proof| proof.differences == 0 && proof.classes > 0) {
        let (classes, resources) =
            (counted(proof.classes, "class", "classes"), counted(proof.resources, "resource", "resources"));
        let restyled = counted(proof.restyled, "member is", "members are");
        let mut line = format!("no difference in {classes} and {resources}");
        line.extend((proof.restyled > 0).then(|| format!(", except that {restyled} restyled")));
        line.extend(
            (!proof.set_aside.is_empty())
                .then(|| format!("; set aside what differs between any two builds, in {}", proof.set_aside.join(", "))),
        );
        lines.push(("Proved", line));
    }
    for (label, status) in [
        ("Passed", GateStatus::Passed),
        ("Failed before too", GateStatus::FailedBefore),
        ("Failed", GateStatus::Failed),
        ("Not run", GateStatus::NotRun),
    ] {
        let gates = outcome
            .gates
            .iter()
            .filter(|gate| gate.status == status && (outcome.proof.is_some() || status != GateStatus::NotRun));
        let name = |name: &str| {
            if name == "the tests" && !runs_tests {
                "the tests, which need --tests".to_owned()
            } else {
                name.to_owned()
            }
        };
        lines.push((label, Vec::from_iter(gates.map(|gate| name(&gate.name))).join(", ")));
    }
    lines.retain(|(_, line)| !line.is_empty());
    lines
}

fn changes(outcome: &Outcome) -> String {
    let counts = &outcome.counts;
    let kinds = [
        (counts.sources, "source", "sources"),
        (counts.build_files, "build file", "build files"),
        (counts.new_files, "new file", "new files"),
        (counts.deleted_files, "deleted file", "deleted files"),
    ];
    let files = Vec::from_iter(
        kinds.iter().filter(|(count, ..)| *count > 0).map(|(count, one, many)| counted(*count, one, many)),
    );
    if files.is_empty() {
        return String::new();
    }
    let (added, removed) = (counted(counts.lines_added, "line", "lines"), HumanCount(counts.lines_removed as u64));
    let mut line = format!("{}; {added} added and {removed} removed", files.join(", "));
    line.extend(
        (!outcome.commits.is_empty()).then(|| format!(", in {}", counted(outcome.commits.len(), "commit", "commits"))),
    );
    line.extend(outcome.keeps_lombok.then_some("; Lombok stays in the build, since other code needs it"));
    line
}

fn next(outcome: &Outcome, runs_tests: bool) -> Option<String> {
    let step = match (outcome.status, outcome.written) {
        (Status::Failed | Status::NothingToDo, _) => return None,
        (Status::Blocked, false) => "mend these and run again, or pass --force to write the result and mend it there",
        (Status::Blocked, true) => "mend these, and check the result with your build and `unlombok verify --base HEAD`",
        (Status::Migrated, false) => "run it again without --dry-run",
        (Status::Migrated, true) if outcome.commits.is_empty() => "read `git diff`, add the new files and commit",
        (Status::Migrated, true) => "read `git log`, and open a pull request for each commit or for all",
    };
    let lacks_tests = outcome.status == Status::Migrated && outcome.written && !runs_tests;
    Some(format!("{}{step}", if lacks_tests { "run your tests, " } else { "" }))
}

fn finding(finding: &ShownFinding) -> String {
    let line = finding.line.map(|line| format!(":{line}")).unwrap_or_default();
    let place = finding.path.as_ref().map(|path| format!("{path}{line}: ")).unwrap_or_default();
    let rule = finding.rule.as_ref().map(|rule| format!(" [{rule}]")).unwrap_or_default();
    let author = match finding.written_by.filter(|_| finding.line.is_some()) {
        Some(Author::Person) => " (a person wrote this line)",
        Some(Author::Unlombok) => " (unlombok generated this line)",
        None => "",
    };
    let mut message = finding.message.lines().map(|line| shortened(&line.replace('\t', " "), MAX_LINE_CHARACTERS));
    let mut text = format!(
        "{}: {}{author}\n",
        printable(&format!("{place}{}{rule}", finding.gate)),
        message.next().unwrap_or_default()
    );
    text.extend(message.map(|line| format!("    {line}\n")));
    text.extend(finding.help.as_ref().map(|help| format!("    help: {}\n", printable(help))));
    text
}
