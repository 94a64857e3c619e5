//! `verify --base`, with real Maven.

use crate::LOMBOK;
use crate::support::maven::{aggregator, dependency_on, module};
use crate::support::project::Project;

const VERIFY: &[&str] = &["verify", "--base", "HEAD"];
const GREETING: &str = "core/src/main/resources/greeting.txt";

/// Gives a repository of two modules, whose working tree has lost its Lombok.
fn migrated() -> Project {
    let project = Project::new([
        ("pom.xml", &*aggregator(&["core", "web"])),
        ("core/pom.xml", &module("core", "")),
        ("core/src/main/java/A.java", LOMBOK),
        (GREETING, "hello\n"),
        ("web/pom.xml", &module("web", &dependency_on("core"))),
        ("web/src/test/java/B.java", "class B { @lombok.Setter int size = new A().getSize() * 7; }"),
    ]);
    project.commit_all();
    project.unlombok(&["apply", "--remove-dependency"]).exits(0);
    project
}

#[test]
fn a_migration_is_identical_and_the_repository_stays_as_it_is() {
    let project = migrated();
    project.git(&["add", "web"]);
    let state = || (project.files(), project.git(&["status", "--short", "--ignored"]).text());
    let before = state();
    assert_eq!(project.unlombok(VERIFY).exits(0).text(), "2 classes, 4 methods, 1 resource: identical\n");
    assert!(state() == before);
}

#[test]
fn the_style_is_taken_from_the_flags_or_from_the_settings() {
    let source = "@lombok.Data @lombok.extern.java.Log class A { long id; }";
    let project = Project::new([("pom.xml", &*module("core", "")), ("src/main/java/A.java", source)]);
    project.commit_all();
    project.unlombok(&["apply", "--remove-dependency", "--style", "clean"]).exits(0);
    project.unlombok(VERIFY).exits(1);
    project.write("unlombok.toml", "style = 'clean'");
    let report = project.unlombok(VERIFY).exits(0).text();
    assert!(
        report.contains("restyled by unused-loggers: 1 member\n") && report.ends_with("no other difference\n"),
        "{report}"
    );
}

#[test]
fn one_instruction_and_one_resource_are_differences_until_they_are_set_aside() {
    let project = migrated();
    project.write("web/src/test/java/B.java", project.text("web/src/test/java/B.java").replace('7', "8"));
    project.write(GREETING, "bye\n");
    let run = project.unlombok(VERIFY).exits(1).says(&["--exclude 'greeting.txt'"]);
    for expected in ["In web/target/test-classes:", "+ bipush 8", "resource changed: greeting.txt", "2 differences"] {
        assert!(run.text().contains(expected), "{expected}: {run}");
    }
    let run = project.unlombok(&[VERIFY, &["--exclude", "greeting.txt", "--exclude", "web"]].concat()).exits(0);
    assert_eq!(run.text(), "1 class, 2 methods, 0 resources: identical; 1 file set aside\n");
}

#[test]
fn a_processor_that_wakes_up_is_a_difference() {
    let project = Project::from_fixture("removal/processors-wake-up");
    project.commit_all();
    project.unlombok(&["apply", "--remove-dependency"]).exits(0);
    project.unlombok(VERIFY).exits(0);
    project.write("pom.xml", project.text("pom.xml").replace("<proc>none", "<proc>full"));
    assert!(project.unlombok(VERIFY).exits(1).text().contains("resource extra: META-INF/spring.components"));
}

#[test]
fn a_library_that_brings_lombok_is_named() {
    let project = Project::from_fixture("removal/transitive-lombok");
    project.commit_all();
    project.unlombok(&["apply", "--remove-dependency", "leak"]).exits(0);
    project.unlombok(&[VERIFY, &["leak"]].concat()).exits(1).says(&["example:sdk:1", "1.18.12"]);
}

#[test]
fn a_module_that_no_longer_builds_is_reported_and_the_others_are_compared() {
    let project = migrated();
    project.git(&["checkout", "web/src"]);
    let run = project.unlombok(VERIFY).exits(1).says(&["web builds at HEAD, but not in the working tree", "B.java"]);
    assert!(run.text().ends_with("identical, but 1 module not verified\n"), "{run}");
}

#[test]
fn a_module_that_keeps_lombok_is_named_and_may_use_it() {
    let source = "class Finder { Object wanted = lombok.Data.class; }";
    let project = Project::new([("pom.xml", &*module("core", "")), ("src/main/java/Finder.java", source)]);
    project.commit_all();
    let run = project.unlombok(VERIFY).exits(0).says(&["the build still declares it", "the same files as HEAD"]);
    assert!(run.text().ends_with("identical; Lombok is still on the class path of 1 module\n"), "{run}");
}

#[test]
fn a_revision_that_cannot_be_had_is_refused_before_any_build() {
    let project = Project::new([("pom.xml", module("core", ""))]);
    project.unlombok(VERIFY).exits(2).says(&["in no Git repository"]);
    project.commit_all();
    for revision in ["--base=nowhere", "--base=--output=written"] {
        project.unlombok(&["verify", revision]).exits(2).says(&["revision"]);
    }
    assert_eq!(project.files().len(), 1);
}

#[test]
fn two_folders_that_differ_only_in_a_resource_keep_their_exit_code() {
    let files = [("A.java".to_owned(), b"class A {}".to_vec())].into();
    let [before, after] = ["hello\n", "bye\n"].map(|text| {
        let classes = crate::support::jdk::Javac::new(8, None).compile(&files).unwrap();
        classes.write("greeting.txt", text);
        classes
    });
    let run = before.unlombok(&["verify", "--before", ".", "--after", after.root().to_str().unwrap()]).exits(0);
    let expected =
        "resource changed: greeting.txt\n  - hello\n  + bye\n1 class, 1 method: identical, but 1 resource differs\n";
    assert_eq!(run.text(), expected);
}
