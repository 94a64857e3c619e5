//! Reads findings from what a goal or a task has printed, where it writes no report.

use std::path::Path;

use super::finding::Finding;
use crate::base::paths::normalize;
use crate::workspace::Step;
use crate::workspace::gates::Kind;

/// Maven's compiler plugin drops the name of a warning. Each of these tells it by its words.
const JAVAC_WARNINGS: [(&str, &str); 13] = [
    ("found raw type", "rawtypes"),
    ("unchecked", "unchecked"),
    ("heap pollution", "unchecked"),
    ("marked for removal", "removal"),
    ("has been deprecated", "deprecation"),
    ("not annotated with @Deprecated", "dep-ann"),
    ("serializable class", "serial"),
    ("'this' escape", "this-escape"),
    ("redundant cast", "cast"),
    ("overrides equals", "overrides"),
    ("auto-closeable resource", "try"),
    ("should be qualified by type name", "static"),
    ("potentially ambiguous", "overloads"),
];
const MISSING_JAVADOC: [&str; 4] = ["no comment", "no @", "no main description", "use of default constructor"];

pub fn read(step: &Step) -> Vec<Finding> {
    let mut findings = Vec::new();
    // The cause of a failure often repeats the log.
    for text in [Some(&step.log), step.failure.as_ref()].into_iter().flatten() {
        if findings.iter().all(|finding: &Finding| finding.is_warning) {
            let found = Vec::from_iter(text.lines().filter_map(|line| located(line, step)));
            if findings.is_empty() || found.iter().any(|finding| !finding.is_warning) {
                findings = found;
            }
        }
    }
    // That says only that a warning has failed the build.
    findings.retain(|finding| !finding.message.contains("-Werror"));
    if step.is(Kind::Coverage) {
        let violations = step.log.lines().filter_map(|line| Some(&line[line.find("Rule violated")?..]));
        findings.extend(violations.map(|message| Finding { message: message.to_owned(), ..Finding::default() }));
    }
    if step.is(Kind::Revapi) {
        let lines = step.failure.iter().flat_map(|failure| failure.lines());
        let differences = lines.filter_map(|line| line.split_once(": ")).filter(|(code, _)| code.starts_with("java."));
        findings.extend(differences.map(|(code, text)| Finding {
            path: Some(step.module.clone()),
            rule: code.to_owned(),
            message: text.split(" https://").next().unwrap_or(text).to_owned(),
            ..Finding::default()
        }));
    }
    findings
}

/// Gives a finding for each test that the log names, or else one for Surefire's or Gradle's count of failures.
pub fn failed_tests(log: &str) -> Vec<Finding> {
    let is_count = |line: &&str| {
        let of_surefire =
            line.contains("Tests run: ") && !line.contains("Time elapsed") && !line.contains("Failures: 0, Errors: 0");
        of_surefire || (line.contains(" completed, ") && line.contains(" failed"))
    };
    let Some(count) = log.lines().find(is_count) else { return Vec::new() };
    let is_test = |line: &&str| (line.contains("<<< ") && !line.contains("Tests run: ")) || line.ends_with(" FAILED");
    let names =
        log.lines().filter(is_test).filter_map(|line| line.trim_start_matches("[ERROR] ").split("Time elapsed").next());
    let mut names = Vec::from_iter(names.map(|name| name.trim_end_matches("FAILED").trim_end_matches([' ', '-'])));
    names.extend(names.is_empty().then_some(count));
    names
        .into_iter()
        .map(|name| Finding { rule: name.to_owned(), message: "failed".to_owned(), ..Finding::default() })
        .collect()
}

/// Reads `[ERROR] /src/A.java:[12,5] text`, `/src/A.java:12: warning: [rule] text`, `e: file:///src/A.kt:12:5 text`
/// and their like.
fn located(line: &str, step: &Step) -> Option<Finding> {
    let end = [".java:", ".kt:"].iter().find_map(|ending| Some(line.find(ending)? + ending.len()))?;
    let (before, rest) = (&line[..end - 1], line[end..].trim_start_matches(['[', ' ', '(']));
    let start =
        ["] ", "file://", "e: ", "Exit code: 1 - "].iter().filter_map(|it| Some(before.rfind(it)? + it.len())).max();
    let (prefix, path) = before.split_at(start.unwrap_or(0));
    let digits = rest.find(|it: char| !it.is_ascii_digit()).unwrap_or(rest.len());
    // A stack trace has a file and a line too.
    let number = rest[..digits].parse().ok().filter(|_| !path.contains('('))?;
    let text = rest.trim_start_matches(|it: char| it.is_ascii_digit() || ":,]) ".contains(it));
    let (level, message) =
        text.split_once(": ").filter(|(level, _)| ["error", "warning"].contains(level)).unwrap_or(("", text));
    let is_warning = level == "warning" || (level.is_empty() && (prefix.contains("[WARN") || prefix.starts_with("w:")));
    let (rule, message) = rule_and_message(message.trim(), is_warning, step);
    let path = Some(normalize(&step.module.join(Path::new(path.trim()))));
    let finding = Finding {
        path,
        line: Some(number),
        rule: rule.to_owned(),
        message: message.to_owned(),
        is_warning,
        ..Finding::default()
    };
    (!prefix.contains("[INFO]") || !level.is_empty()).then_some(finding)
}

fn rule_and_message<'a>(text: &'a str, is_warning: bool, step: &Step) -> (&'a str, &'a str) {
    let leading = text.strip_prefix('[').and_then(|rest| rest.split_once("] "));
    let trailing = text.strip_suffix(']').and_then(|rest| rest.rsplit_once(" [")).filter(|_| step.is(Kind::Checkstyle));
    if let Some(named) = leading.or(trailing.map(|(message, rule)| (rule, message))) {
        return named;
    }
    if (step.is(Kind::Javadoc) || step.is(Kind::Compiler))
        && MISSING_JAVADOC.iter().any(|start| text.starts_with(start))
    {
        return ("doclint:missing", text);
    }
    let known = JAVAC_WARNINGS.iter().find(|(words, _)| is_warning && step.is(Kind::Compiler) && text.contains(words));
    (known.map_or("", |(_, name)| name), text)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workspace::gates::Gate;

    #[test]
    fn each_tool_names_the_place_and_the_rule_in_its_own_way() {
        for (plugin, line, rule, is_warning) in [
            ("compiler", "[ERROR] /my app/A.java:[12,5] cannot find symbol", "", false),
            ("compiler", "[WARNING] /my app/A.java:[12,5] found raw type: java.util.List", "rawtypes", true),
            ("compiler", "[WARNING] /my app/A.java:[12,5] [EqualsGetClass] Prefer instanceof", "EqualsGetClass", true),
            ("compiler", "/my app/A.java:12: warning: [cast] redundant cast to int", "cast", true),
            ("javadoc", "[ERROR] Exit code: 1 - /my app/A.java:12: error: reference not found", "", false),
            ("javadoc", "[WARNING] /my app/A.java:12: warning: no comment", "doclint:missing", true),
            ("checkstyle", "[ant:checkstyle] [ERROR] A.java:12:5: '59' is magic. [MagicNumber]", "MagicNumber", false),
        ] {
            let step = Step {
                module: "/my app".into(),
                id: String::new(),
                name: String::new(),
                gate: Gate::of_plugin(plugin),
                is_skipped: false,
                is_lenient: false,
                failure: None,
                log: format!("[INFO] Compiling\n{line}\n\tat shop.A.run(A.java:3)\n"),
                report: None,
            };
            let [found] = &read(&step)[..] else { panic!("{line}") };
            assert_eq!((found.path.as_deref(), found.line), (Some(Path::new("/my app/A.java")), Some(12)), "{line}");
            assert_eq!((found.rule.as_str(), found.is_warning), (rule, is_warning), "{line}");
        }
    }
}
