//! Findings as a SARIF 2.1.0 log.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

use super::findings::{DRIFT, Finding};
use crate::base::diagnostic::{Problem, Severity};
use crate::base::paths::portable;

const SCHEMA: &str = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ESCAPED_IN_URI: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub fn log(findings: &[Finding]) -> Value {
    let by_code: BTreeMap<&str, &Finding> = findings.iter().map(|finding| (finding.code.as_str(), finding)).collect();
    let driver = json!({
        "name": env!("CARGO_PKG_NAME"),
        "version": env!("CARGO_PKG_VERSION"),
        "rules": Value::from_iter(by_code.into_values().map(rule)),
    });
    let mut run = json!({
        "tool": { "driver": driver },
        "invocations": [{ "executionSuccessful": findings.iter().all(|finding| finding.severity != Severity::Failure) }],
        "columnKind": "unicodeCodePoints",
    });
    // `json!` would copy what may be a very long list.
    run["results"] = findings.iter().map(result).collect();
    Value::from_iter([("$schema", SCHEMA.into()), ("version", "2.1.0".into()), ("runs", Value::Array(vec![run]))])
}

fn rule(example: &Finding) -> Value {
    let (description, help) = match &example.feature {
        Some(feature) => (format!("A use of {feature}"), format!("To fix this, {}.", example.help)),
        None => {
            let (description, help) = texts_for_problem(example);
            (description.to_owned(), help.to_owned())
        }
    };
    json!({ "id": example.code, "shortDescription": message(&description), "help": message(&help) })
}

/// Gives the description and the help of a rule whose results each have a remedy of their own.
fn texts_for_problem(example: &Finding) -> (&'static str, &'static str) {
    if example.code == DRIFT {
        (
            "A new field that equals, hashCode, toString or a builder lacks",
            "Lombok no longer keeps these members up to date. Add the field, or name it there in a comment that says why not.",
        )
    } else if example.code == Problem::Outside.code() {
        (
            "Lombok in a submodule or behind a link",
            "Run unlombok where the file really lies, or pass --exclude to accept it.",
        )
    } else if example.severity == Severity::Failure {
        (
            "A file that could not be checked",
            "The file may still use Lombok. Each result names the cause and its remedy.",
        )
    } else {
        (
            "What a template of unlombok.toml reports",
            "The project's own `warn` or `error` template has written this message. See its annotation in unlombok.toml.",
        )
    }
}

fn result(finding: &Finding) -> Value {
    let mut location = json!({ "artifactLocation": artifact(&finding.path) });
    if let Some((start, end)) = finding.start.zip(finding.end) {
        location["region"] = json!({ "startLine": start.line, "startColumn": start.column, "endLine": end.line, "endColumn": end.column });
    }
    json!({
        "ruleId": finding.code,
        "level": finding.level(),
        "message": message(&format!("{}; {}", finding.message, finding.help)),
        "locations": [{ "physicalLocation": location }],
    })
}

/// In SARIF, single braces mark a placeholder and square brackets a link.
fn message(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}").replace('[', "\\[").replace(']', "\\]") })
}

fn artifact(path: &Path) -> Value {
    let segment = |part: Component| match part {
        Component::RootDir => None,
        // A drive keeps its colon.
        Component::Prefix(_) => Some(portable(part.as_ref())),
        _ => Some(percent_encode(part.as_os_str().as_encoded_bytes(), ESCAPED_IN_URI).to_string()),
    };
    let uri = Vec::from_iter(path.components().filter_map(segment)).join("/");
    if path.has_root() {
        json!({ "uri": format!("file:///{uri}") })
    } else {
        json!({ "uri": uri, "uriBaseId": "%SRCROOT%" })
    }
}
