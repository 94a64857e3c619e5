//! `lombok.fieldDefaults.*` acts on plain Java too, so a result must never meet it again.

use crate::support::maven::module;
use crate::support::project::{Project, UNLOMBOK};

const CONFIG: &str = "lombok.accessors.chain = true\r\nlombok.fieldDefaults.defaultFinal = true\r\n";
const COUNTER: &str = "class Counter {\n    int step = 1;\n    @lombok.experimental.NonFinal int count;\n}\n";
const PLAIN_COUNTER: &str = "class Counter {\n    final int step = 1;\n    int count;\n}\n";
const SOURCES: [&str; 3] = ["a/Counter.java", "a/Order.java", "b/Limit.java"];

fn project() -> Project {
    Project::new([
        ("pom.xml", &*module("shop", "")),
        ("lombok.config", CONFIG),
        (SOURCES[0], COUNTER),
        (SOURCES[1], "@lombok.Builder class Order {\n    int size;\n}\n"),
        (SOURCES[2], "class Limit {\n    int most = 9;\n}\n"),
    ])
}

#[test]
fn the_keys_go_in_the_same_run_as_the_last_exemption() {
    let project = project();
    let diff = project.unlombok(&["diff"]).exits(0).says(&["lombok.config would lose"]);
    assert_eq!(diff.diffed_files(), [&SOURCES[..], &["lombok.config"]].concat());
    project.unlombok(&["apply"]).exits(0).says(&["lombok.config has lost"]);
    assert_eq!(project.text("lombok.config"), "lombok.accessors.chain = true\r\n");
    assert_eq!(project.text(SOURCES[0]), PLAIN_COUNTER);
}

#[test]
fn a_source_with_an_exemption_stays_while_another_needs_the_keys() {
    let project = project();
    let before = project.files();
    project.unlombok(&["apply", "a"]).exits(1).says(&["error[field-defaults]", "`count`", "`size`", "b/Limit.java"]);
    let filter = project.feed(UNLOMBOK, &["apply", "-", "--stdin-filename", SOURCES[0]], COUNTER).exits(1);
    assert!(project.files() == before && filter.text() == COUNTER);
    project.unlombok(&["apply", "a", "--out", "plain"]).exits(0).says(&["warning[field-defaults]"]);
    assert_eq!(project.text("plain/Counter.java"), PLAIN_COUNTER);
}

#[cfg(unix)]
#[test]
fn a_config_stays_while_another_build_imports_it_or_links_to_it() {
    for is_link in [false, true] {
        let pom = module("shop", "");
        let project = Project::new([("a/pom.xml", &*pom), ("a/lombok.config", CONFIG), ("b/pom.xml", &pom)]);
        project.write("b/Limit.java", "class Limit { int most = 9; }\n");
        if is_link {
            std::os::unix::fs::symlink("../a/lombok.config", project.path("b/lombok.config")).unwrap();
        } else {
            project.write("b/lombok.config", "import ../a/lombok.config\n");
        }
        project.unlombok(&["apply", "a", "--remove-dependency"]).exits(0);
        project.write(SOURCES[0], COUNTER);
        project.unlombok(&["apply", "a"]).exits(1).says(&["b/lombok.config"]);
        project.unlombok(&["apply", "--exclude", "Limit.java"]).exits(1).says(&["b/Limit.java"]);
        assert_eq!(project.text("a/lombok.config"), CONFIG);
        project.unlombok(&["apply"]).exits(0);
        assert!(project.text(SOURCES[0]) == PLAIN_COUNTER && project.text("b/Limit.java").contains("final int most"));
    }
}

#[test]
fn every_sequence_of_runs_gives_the_same_sources() {
    let last = ["apply", "--remove-dependency"];
    let at_once = project();
    at_once.unlombok(&last).exits(0);
    let runs: [&[&str]; 7] = [
        &["apply"],
        &["apply", "a"],
        &["apply", "b"],
        &["apply", SOURCES[0]],
        &["apply", "--keep", "Builder"],
        &["apply", "--only", "Builder,NonFinal"],
        &["apply", "--exclude", "Order.java", "--remove-dependency"],
    ];
    for (first, second) in runs.iter().flat_map(|first| runs.iter().map(move |second| (first, second))) {
        let project = project();
        project.unlombok(first);
        project.unlombok(second);
        project.unlombok(&last).exits(0);
        assert!(project.files() == at_once.files(), "after {first:?} and {second:?}");
    }
}
