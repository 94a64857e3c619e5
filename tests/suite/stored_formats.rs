//! What users have stored with a release opens in every later one. The files in `tests/formats` never change.

use crate::LOMBOK;
use crate::support::project::{Project, assert_has};

const JOURNAL: &str = ".unlombok-unfinished.json";
const RECORD: &str = "record A(int size) { }\n";
const CALLER: &str = "class B { int f(A a) { return a.size(); } }\n";

/// The run that wrote the journal was killed after the record, and before its caller.
fn stopped_run(folder: &str) -> Project {
    let project = Project::empty();
    project.write(format!("{folder}/{JOURNAL}"), include_str!("../formats/journal-1.json"));
    project.write(format!("{folder}/A.java"), RECORD);
    project.write(format!("{folder}/B.java"), CALLER.replace("a.size", "a.getSize"));
    project
}

#[test]
fn a_config_with_every_key_of_format_1_opens() {
    let toml = include_str!("../formats/unlombok-1.toml");
    let project =
        Project::new([("unlombok.toml", toml), ("A.java", LOMBOK), ("gen/A.java", LOMBOK), ("samples/A.java", LOMBOK)]);
    project.write("tag.j2", "int tag;");
    let run = project.unlombok(&["diff"]).exits(0);
    assert_eq!(run.diffed_files(), ["A.java"]);
    assert_has(&run.text(), &["@Generated", "@SuppressWarnings(\"all\")"]);
}

#[test]
fn a_journal_of_format_1_is_finished_from_its_folder_or_from_below() {
    for path in [".", "B.java"] {
        let project = stopped_run(".");
        project.unlombok(&["apply", path]).exits(0).says(&["finished a stopped run, in 2 files"]);
        assert_eq!([project.text("A.java"), project.text("B.java")], [RECORD, CALLER]);
        assert!(!project.path(JOURNAL).exists());
    }
}

#[test]
fn a_journal_is_finished_for_repositories_below_it() {
    for is_nested in [false, true] {
        let project = Project::new([("a/A.java", RECORD), ("b/B.java", &CALLER.replace("a.size", "a.getSize"))]);
        let journal = include_str!("../formats/journal-1.json");
        project.write(JOURNAL, journal.replace("A.java", "a/A.java").replace("B.java", "b/B.java"));
        project.git(&["init", if is_nested { "." } else { "a" }]);
        project.git(&["init", "b"]);
        project.unlombok(&["apply", "a", "b"]).exits(0).says(&["finished a stopped run"]);
        assert_eq!(project.text("b/B.java"), CALLER);
    }
}

#[test]
fn no_other_run_builds_on_a_stopped_one() {
    let project = stopped_run("src");
    project.write("C.java", LOMBOK);
    let before = project.files();
    for args in [
        &["apply"][..],
        &["diff", "src"],
        &["apply", "src", "--out", "plain"],
        &["delombok", "-p", "."],
        &["apply", "--stdin-filename", "src/B.java"],
    ] {
        project.unlombok(args).exits(2).says(&["a stopped run", "`unlombok apply` on src"]);
        assert_eq!(project.files(), before);
    }
}

#[cfg(unix)]
#[test]
fn a_journal_writes_through_no_link_that_leads_outside() {
    let project = stopped_run("own");
    std::fs::rename(project.path("own/B.java"), project.path("B.java")).unwrap();
    std::os::unix::fs::symlink("../B.java", project.path("own/B.java")).unwrap();
    project.unlombok(&["apply", "own"]).exits(2).says(&["no source here"]);
    assert_ne!(project.text("B.java"), CALLER);
}
