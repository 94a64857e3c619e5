//! The goals that run a project's gates and its formatters.

use std::path::PathBuf;

use super::lineage::{Lineage, Model};
use crate::workspace::build::{GateOptions, Step};
use crate::workspace::gates::{Gate, Kind};
use crate::workspace::xml::Element;

const JAVADOC_PLUGIN: &str = "maven-javadoc-plugin";
pub const JAVADOC: &str = "org.apache.maven.plugins:maven-javadoc-plugin:javadoc";
const PHASES_THAT_COMPILE_TESTS: [&str; 9] = [
    "test-compile",
    "process-test-classes",
    "test",
    "prepare-package",
    "package",
    "integration-test",
    "verify",
    "install",
    "deploy",
];

pub fn of_gates(options: &GateOptions, lineages: &[Lineage]) -> Vec<String> {
    let mut goals = options.goals.clone();
    if goals.is_empty() {
        goals.push("verify".to_owned());
        goals.extend(has_unbound_javadoc(lineages).then(|| JAVADOC.to_owned()));
    } else if !goals.iter().any(|goal| PHASES_THAT_COMPILE_TESTS.contains(&goal.as_str())) {
        goals.insert(0, "test-compile".to_owned());
    }
    goals
}

/// Tells whether the project makes Javadoc, as for a release, though `verify` doesn't.
fn has_unbound_javadoc(lineages: &[Lineage]) -> bool {
    let is_javadoc = |plugin: &&Element| plugin.text_at("artifactId") == Some(JAVADOC_PLUGIN);
    let declares = |section: &Element| section.list("build/plugins").iter().any(|it| is_javadoc(&it));
    let is_declared = lineages
        .iter()
        .flat_map(|lineage| &lineage.poms)
        .filter(|pom| !pom.is_in_repository)
        .any(|pom| declares(&pom.project) || pom.project.list("profiles").iter().any(declares));
    let is_bound = |model: Model| {
        let mut executions = model.plugins(JAVADOC_PLUGIN).flat_map(|plugin| plugin.list("executions"));
        model.list("build/plugins").any(|it| is_javadoc(&it))
            && executions.any(|it| !matches!(it.text_at("phase"), Some("install" | "deploy" | "site" | "none")))
    };
    is_declared && !lineages.iter().any(|lineage| is_bound(lineage.model()))
}

/// Gives each module's folder with its formatter, and the goals that run all of them.
pub fn of_formatters(lineages: &[Lineage]) -> (Vec<(PathBuf, &'static Gate)>, Vec<String>) {
    let (mut formatters, mut goals) = (Vec::new(), Vec::new());
    for model in lineages.iter().flat_map(|it| [it.model()].into_iter().chain(it.other_models())) {
        for (gate, goal) in formatters_in(&model) {
            formatters.push((model.pom().folder().to_owned(), gate));
            goals.extend((!goals.contains(&goal)).then_some(goal));
        }
    }
    (formatters, goals)
}

fn formatters_in(model: &Model) -> Vec<(&'static Gate, String)> {
    let mut found = Vec::new();
    for artifact in model.list("build/plugins").filter_map(|plugin| plugin.text_at("artifactId")) {
        let Some(gate @ Gate { kind: Kind::Formatter(formatter), .. }) = Gate::of_plugin(artifact) else { continue };
        let stated = |name: &str| model.plugins(artifact).find_map(|plugin| model.interpolate(plugin.text_at(name)?));
        let Some(group) = stated("groupId") else { continue };
        let version = stated("version").map(|version| format!(":{version}")).unwrap_or_default();
        let goal = format!("{group}:{artifact}{version}:{}", formatter.goal);
        let executions = model.plugins(artifact).flat_map(|plugin| plugin.list("executions"));
        let configured = executions.filter(|execution| execution.find("configuration").is_some());
        let ids = Vec::from_iter(configured.map(|execution| execution.text_at("id").unwrap_or("default")));
        found.extend(ids.iter().map(|id| (gate, format!("{goal}@{id}"))));
        found.extend(ids.is_empty().then_some((gate, goal)));
    }
    found
}

pub fn formats(step: &Step) -> bool {
    matches!(step.gate, Some(Gate { kind: Kind::Formatter(formatter), .. }) if step.name.ends_with(&format!(":{}", formatter.goal)))
}
