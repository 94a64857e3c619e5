//! `apply` when it is killed, runs out of space, or meets another run.
//!
//! A limit on the size of files stops it at a known byte: the write that crosses the limit gets a fatal
//! signal, or fails as on a full disk if that signal is ignored.

use std::fs;
use std::os::unix::fs::symlink;
use std::thread;

use crate::support::batch::check_each;
use crate::support::project::{Files, Project, Run, UNLOMBOK, read_files};
use crate::support::tools;
use crate::{EXPANDED, LOMBOK};

const KILL: &str = "ulimit -c 0";
const FULL_DISK: &str = "trap '' XFSZ";
/// More bytes than the limit lets through.
const LARGE: usize = 20_000;

fn limited(project: &Project, ending: &str, args: &[&str]) -> Run {
    let script = format!("{ending}; ulimit -f 16; exec \"$0\" \"$@\"");
    Run::of(project.command("sh", &["-c", &script, UNLOMBOK]).args(args))
}

fn padded(source: &str) -> String {
    source.to_owned() + &"// padding\n".repeat(LARGE / 10)
}

fn sources(source: &str) -> Project {
    Project::new([("src/A.java", source), ("src/Large.java", &padded(source)), ("src/Z.java", source)])
}

fn temporary_files(project: &Project) -> Vec<String> {
    project.files().into_keys().filter(|name| name.contains(".unlombok-")).collect()
}

fn mentions_of_lombok(project: &Project) -> Vec<(String, usize)> {
    let count = |name: &str| project.text(name).to_lowercase().matches("lombok").count();
    project.files().into_keys().map(|name| (name.clone(), count(&name))).collect()
}

#[test]
fn a_full_disk_leaves_the_old_file_and_no_litter_and_a_second_run_finishes() {
    let project = sources(LOMBOK);
    limited(&project, FULL_DISK, &["apply"]).exits(2).says(&["Large.java", "free space"]);
    let mut expected = sources(EXPANDED).files();
    expected.insert("src/Large.java".into(), padded(LOMBOK).into());
    assert_eq!(project.files(), expected);
    project.unlombok(&["apply"]).exits(0);
    assert_eq!(project.files(), sources(EXPANDED).files());
}

#[test]
fn kills_leave_the_old_file_and_the_next_run_finishes_and_tidies_up() {
    let project = sources(LOMBOK);
    project.write("src/.unlombok-notes.tmp", "not ours");
    for _ in 0..2 {
        assert_eq!(limited(&project, KILL, &["apply", "--jobs", "1"]).code, None);
        assert_eq!(project.text("src/Large.java"), padded(LOMBOK));
        assert_eq!(temporary_files(&project).len(), 2);
    }
    project.unlombok(&["apply"]).exits(0);
    let expected = sources(EXPANDED);
    expected.write("src/.unlombok-notes.tmp", "not ours");
    assert_eq!(project.files(), expected.files());
}

#[test]
fn the_next_run_tidies_up_in_out_too() {
    let project = sources(LOMBOK);
    let args = ["apply", "src", "--out", "plain"];
    assert_eq!(limited(&project, KILL, &args).code, None);
    assert!(!project.path("plain/Large.java").exists());
    project.unlombok(&args).exits(0);
    assert_eq!(project.text("plain/Large.java"), padded(EXPANDED));
    assert_eq!(temporary_files(&project), [""; 0]);
}

#[test]
fn a_link_in_the_place_of_the_temporary_file_is_neither_followed_nor_removed() {
    let project = sources(LOMBOK);
    limited(&project, KILL, &["apply", "--jobs", "1"]);
    let temporary = project.path(&temporary_files(&project)[0]);
    fs::remove_file(&temporary).unwrap();
    symlink("A.java", &temporary).unwrap();
    project.unlombok(&["apply"]).exits(2).says(&["in the way"]);
    assert!(temporary.is_symlink());
    assert_eq!(project.text("src/A.java"), EXPANDED);
}

#[test]
fn a_stop_at_any_file_of_a_build_is_finished_by_the_next_run() {
    let args = ["apply", "--remove-dependency"];
    let builds = ["gradle-groovy", "gradle-kotlin", "maven-modules"].map(String::from);
    check_each(&builds, |name| {
        let files = read_files(&tools::repository("fixtures/builds").join(name));
        let migrated = Project::new(&files);
        migrated.unlombok(&args).exits(0);
        for (large, _) in migrated.files().into_iter().filter(|(name, bytes)| files[name] != *bytes) {
            let (open, close) = match large.rsplit('.').next() {
                Some("xml") => ("<!--", "-->"),
                Some("toml" | "properties") => ("[padding]\npadding = '", "'"),
                _ => ("class Padding { /*", "*/ }"),
            };
            let padded = [&files[&large], format!("\n{open}{}{close}\n", " ".repeat(LARGE)).as_bytes()].concat();
            for (ending, code) in [(KILL, None), (FULL_DISK, Some(2))] {
                let project = Project::new(&files);
                project.write(&large, &padded);
                assert_eq!(limited(&project, ending, &args).code, code, "{large}");
                assert!(project.files()[&large] == padded);
                project.unlombok(&args).exits(0);
                assert_eq!(mentions_of_lombok(&project), mentions_of_lombok(&migrated), "after a stop at {large}");
            }
        }
    });
}

#[test]
fn an_imported_config_is_deleted_before_the_one_that_leads_to_it() {
    let project = Project::new([("lombok.config", "import more.config\n"), ("more.config", "# empty\n")]);
    let diff = project.unlombok(&["diff", "--remove-dependency"]).exits(0).text();
    let order: Vec<&str> = diff.lines().filter_map(|line| line.strip_prefix("--- a/")).collect();
    assert_eq!(order, ["more.config", "lombok.config"]);
}

#[test]
fn field_defaults_stay_until_every_source_is_written() {
    let config = "lombok.fieldDefaults.defaultFinal = true\n";
    for ending in [KILL, FULL_DISK] {
        let project = Project::new([
            ("lombok.config", config),
            ("A.java", "class A { @lombok.experimental.NonFinal int size; }\n"),
            ("Large.java", &padded("class Large { int most = 9; }\n")),
        ]);
        let before = project.files();
        assert_ne!(limited(&project, ending, &["apply"]).code, Some(0));
        assert!(before.iter().all(|(name, bytes)| project.files()[name] == *bytes));
        project.unlombok(&["apply"]).exits(0);
        assert_eq!([project.text("A.java"), project.text("lombok.config")], ["class A { int size; }\n", ""]);
        assert!(project.text("Large.java").contains("final int most"));
    }
}

#[test]
fn runs_over_the_same_files_at_once_all_succeed() {
    let many = |source: &str| -> Files { (0..200).map(|index| (format!("A{index}.java"), source.into())).collect() };
    let project = Project::new(many(LOMBOK));
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| project.unlombok(&["apply"]).exits(0));
        }
    });
    assert_eq!(project.files(), many(EXPANDED));
}

#[test]
fn a_record_and_its_callers_change_together_or_not_at_all() {
    let args = ["apply", "--tidy", "records", "--release", "17"];
    let caller = "class Large { int f(A a) { return a.getSize(); } }\n".to_owned() + &"// padding\n".repeat(250);
    for ending in [KILL, FULL_DISK] {
        let project = Project::new([("A.java", "@lombok.Value class A { int size; }\n"), ("Large.java", &caller)]);
        // This fills the cache, so that only the journal passes the limit.
        project.unlombok(&[&["diff"], &args[1..]].concat()).exits(0);
        assert_ne!(limited(&project, ending, &args).code, Some(0));
        assert!(project.text("A.java").contains("@lombok.Value") && project.text("Large.java") == caller);
        project.unlombok(&args).exits(0);
        assert!(project.text("A.java").contains("record A(") && project.text("Large.java").contains("a.size()"));
        assert_eq!(project.files().len(), 2);
    }
}
