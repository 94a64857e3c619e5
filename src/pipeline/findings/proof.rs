//! Turns what the proof objects to into findings.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::finding::{Finding, Origin};
use crate::base::identifiers::split_package;
use crate::java;
use crate::migration::Change;
use crate::verify::{self, Difference, Verdict};
use crate::workspace::{BuildOutput, is_java};

/// With `may_keep_lombok`, the user has asked for only a part of the project.
pub fn of_verdict(
    verdict: &Verdict,
    outputs: &[&BuildOutput],
    changes: &BTreeMap<PathBuf, Change>,
    may_keep_lombok: bool,
) -> Vec<Finding> {
    let finding =
        |path: Option<PathBuf>, message: String| Finding { origin: Origin::Proof, path, message, ..Finding::default() };
    let mut findings = Vec::new();
    for (folder, report) in &verdict.reports {
        let outputs = outputs.iter().filter(|output| output.folders.iter().flatten().any(|it| it == folder));
        let roots = Vec::from_iter(outputs.flat_map(|output| &output.roots));
        for difference in &report.differences {
            let member = difference.member.as_deref().and_then(|signature| signature.split(['(', ':']).next());
            findings.push(Finding {
                member: member.map(|name| name.trim().to_owned()),
                rule: difference.change.kind().to_owned(),
                ..finding(source_of(difference, &roots, changes), describe(&difference.subject(), &difference.change))
            });
        }
        for (name, change) in &report.changed_resources {
            let rule = format!("resource {}", change.kind());
            findings.push(Finding { rule, ..finding(Some(folder.join(name)), describe(name, change)) });
        }
    }
    // The sources of a module that has failed are not covered either.
    for file in verdict.uncovered.iter().filter(|_| verdict.broken.is_empty()) {
        let remedy = "choose a profile that compiles it with --build-arg, or name it with --unrelated if it is no part of the program";
        let message = "the build makes no class of this file, so its result can't be proved".to_owned();
        findings.push(Finding { remedy: Some(remedy.to_owned()), ..finding(Some(file.clone()), message) });
    }
    for lombok in &verdict.lomboks {
        let (message, remedy) = match &lombok.library {
            Some(library) if lombok.is_active => (
                format!("the library {library} brings Lombok {}, and javac runs it", lombok.version),
                format!("exclude org.projectlombok:lombok from {library}, and run again"),
            ),
            None if !may_keep_lombok => (
                format!("the build still gives this module Lombok {}", lombok.version),
                "take it out of the parent or the plugin that brings it, and run again".to_owned(),
            ),
            _ => continue,
        };
        let (path, rule) = (Some(lombok.module.clone()), "still-in-build".to_owned());
        findings.push(Finding { path, rule, message, remedy: Some(remedy), ..Finding::default() });
    }
    findings
}

fn describe(subject: &str, change: &verify::Change) -> String {
    let differing = change.lines().into_iter().filter(|line| !line.starts_with(' ')).take(4);
    Vec::from_iter([subject.to_owned()].into_iter().chain(differing)).join("\n")
}

fn source_of(difference: &Difference, roots: &[&PathBuf], changes: &BTreeMap<PathBuf, Change>) -> Option<PathBuf> {
    let (package, name) = split_package(&difference.class);
    let top_level = name.split('$').next().unwrap_or(name);
    let folders = Vec::from_iter(roots.iter().map(|root| root.join(PathBuf::from_iter(package.split('.')))));
    let namesake = folders
        .iter()
        .map(|folder| folder.join(format!("{top_level}.java")))
        .find(|it| it.exists() || changes.contains_key(it));
    let declares_it = |path: &Path, change: &Change| {
        is_java(path)
            && folders.iter().any(|folder| path.parent() == Some(folder))
            && java::parse_alone(change.text())
                .is_some_and(|file| file.classes.iter().any(|it| it.parent.is_none() && it.name == top_level))
    };
    namesake.or_else(|| changes.iter().find(|(path, change)| declares_it(path, change)).map(|(path, _)| path.clone()))
}
