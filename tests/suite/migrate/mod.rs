//! `unlombok migrate`. The tests here start no build.

mod gradle;
mod slow;

use serde_json::Value;

use crate::LOMBOK;
use crate::support::maven::module;
use crate::support::project::{Project, Run};
use crate::support::shim::Shim;

const JSON: &[&str] = &["migrate", "--output-format", "json"];

fn repository<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Project {
    let project = Project::new(files);
    project.write(".gitignore", "target\nbuild\n.gradle\n");
    project.commit_all();
    project
}

fn json(run: Run) -> Value {
    serde_json::from_slice(&run.stdout).unwrap_or_else(|error| panic!("{error} in {run}"))
}

#[track_caller]
fn status_of<'a>(result: &'a Value, gate: &str) -> &'a str {
    let found = result["gates"].as_array().unwrap().iter().find(|it| it["name"] == gate);
    found.unwrap_or_else(|| panic!("no {gate} in {result}"))["status"].as_str().unwrap()
}

/// The rules are modules of a `TreeWalker`, and the filter is one of the `Checker`.
fn checkstyle(rules: &[&str], filter: &str) -> String {
    let rules: String = rules.iter().map(|rule| format!("<module name='{rule}'/>")).collect();
    format!(
        "<!DOCTYPE module PUBLIC '-//Checkstyle//DTD Checkstyle Configuration 1.3//EN' \
         'https://checkstyle.org/dtds/configuration_1_3.dtd'>
         <module name='Checker'>{filter}<module name='TreeWalker'>{rules}</module></module>"
    )
}

#[test]
fn uncommitted_work_is_refused_before_any_build() {
    let (pom, maven) = (module("core", ""), Shim::new("mvn", "exit 1"));
    let files = [("pom.xml", pom.as_str()), ("src/main/java/A.java", LOMBOK)];
    maven.unlombok(&Project::new(files), &["migrate"]).exits(2).says(&["no Git repository", "--allow-dirty"]);
    for name in ["src/main/java/A.java", "src/main/java/New.java"] {
        let project = repository(files);
        project.write(name, format!("{LOMBOK}// more\n"));
        let result = json(maven.unlombok(&project, JSON).exits(2).says(&["uncommitted", name]));
        assert_eq!(result["status"], "failed");
    }
    assert!(maven.take_runs().is_empty());
    maven.unlombok(&Project::new(files), &["migrate", "--allow-dirty"]).exits(2).says(&["doesn't build as it is"]);
    assert_eq!(maven.take_runs().len(), 1);
}

#[test]
fn a_project_without_lombok_or_without_a_build_starts_none() {
    let maven = Shim::new("mvn", "exit 1");
    let plain =
        repository([("pom.xml", &*crate::support::maven::pom("core", "")), ("src/main/java/A.java", "class A {}")]);
    assert_eq!(json(maven.unlombok(&plain, JSON).exits(0))["status"], "nothing-to-do");
    maven
        .unlombok(&repository([("A.java", LOMBOK)]), &["migrate"])
        .exits(2)
        .says(&["no Maven or Gradle", "unlombok apply"]);
    assert!(maven.take_runs().is_empty());
}

#[test]
fn a_kill_during_a_build_leaves_the_tree_old() {
    let project = repository([("pom.xml", &*module("core", "")), ("src/main/java/A.java", LOMBOK)]);
    let files = project.files();
    assert_eq!(Shim::new("mvn", "kill -9 $PPID").unlombok(&project, &["migrate"]).code, None);
    assert_eq!(project.files(), files);
}

#[test]
fn the_next_run_finishes_a_stopped_one_and_claims_only_what_was_proved() {
    for (is_proved, exit) in [(true, 0), (false, 2)] {
        let project = repository([
            ("A.java", "record A(int size) { }\n"),
            ("B.java", "class B { int f(A a) { return a.getSize(); } }\n"),
        ]);
        let new_file = serde_json::json!({"path": "unlombok.toml", "old": null, "new": b"style = 'clean'"});
        let text = format!("[{new_file},{}", &include_str!("../../formats/journal-1.json")[1..]);
        project.write(
            ".unlombok-unfinished.json",
            text.replace("\"path\"", &format!("\"is_proved\":{is_proved},\"path\"")),
        );
        project.unlombok(&["migrate"]).exits(exit);
        assert!(project.text("B.java").contains("a.size()") && project.text("unlombok.toml").contains("clean"));
    }
}
