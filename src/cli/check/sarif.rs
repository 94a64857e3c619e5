//! Findings as a SARIF 2.1.0 log.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

use super::findings::{DRIFT, Finding};
use crate::base::diagnostic::{Problem, Severity};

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
    Value::from_iter([("version", "2.1.0".into()), ("runs", Value::Array(vec![run]))])
}

fn rule(example: &Finding) -> Value {
    let description = match &example.feature {
        Some(feature) => format!("A use of {feature}"),
        None if example.code == DRIFT => "A new field that equals, hashCode, toString or a builder lacks".to_owned(),
        None if example.code == Problem::Outside.code() => "Lombok behind a link".to_owned(),
        None if example.severity == Severity::Failure => "A file that could not be checked".to_owned(),
        None => "What a template of unlombok.toml reports".to_owned(),
    };
    json!({ "id": example.code, "shortDescription": message(&description) })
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
    let parts = path.components().filter(|component| *component != Component::RootDir);
    let parts = parts.map(|part| percent_encode(part.as_os_str().as_encoded_bytes(), ESCAPED_IN_URI).to_string());
    let uri = parts.collect::<Vec<_>>().join("/");
    if path.has_root() {
        json!({ "uri": format!("file:///{uri}") })
    } else {
        json!({ "uri": uri, "uriBaseId": "%SRCROOT%" })
    }
}
