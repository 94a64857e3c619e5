//! The settings of `unlombok.toml`: which file holds, what flags change, and what a mistake does.

use crate::support::project::{Project, Run, UNLOMBOK};
use crate::{EXPANDED, LOMBOK};

/// `@Locked` came with Lombok 1.18.32, so the exit code shows which version holds.
const LOCKED: &str = "class A {\n    @lombok.Locked void run() {}\n}\n";
const OLD_LOMBOK: &str = "lombok-version = \"1.18.30\"\n";

#[test]
fn the_nearest_file_holds_alone() {
    let project = Project::new([
        ("unlombok.toml", OLD_LOMBOK),
        ("old/deep/A.java", LOCKED),
        ("new/unlombok.toml", "release = 17\n"),
        ("new/deep/A.java", LOCKED),
    ]);
    assert_eq!(project.unlombok(&["diff"]).exits(1).diffed_files(), ["new/deep/A.java"]);
    Run::of(project.command(UNLOMBOK, &["diff"]).current_dir(project.path("old/deep"))).exits(1);
    project.feed(UNLOMBOK, &["diff", "-", "--stdin-filename", "old/B.java"], LOCKED).exits(1);
}

#[test]
fn a_flag_wins() {
    let project = Project::new([("unlombok.toml", OLD_LOMBOK), ("A.java", LOCKED)]);
    project.unlombok(&["diff", "--lombok-version", "1.18.32"]).exits(0);
}

#[test]
fn the_release_may_be_a_number_or_a_string() {
    for (release, is_old) in [("8", true), ("1.8", true), ("\"1.8\"", true), ("17", false)] {
        let project = Project::new([("A.java", "import lombok.*;\nclass A { void run() { var a = 1; } }\n")]);
        project.write("unlombok.toml", format!("release = {release}\n"));
        assert_eq!(project.unlombok(&["check"]).exits(1).text().contains("var"), is_old, "{release}");
    }
}

#[test]
fn the_encoding_holds_for_reading_and_writing() {
    let in_latin1 = |source: &str| [source.as_bytes(), b"// \xe9\n"].concat();
    let project = Project::new([("A.java", in_latin1(LOMBOK)), ("unlombok.toml", b"encoding = 'ISO-8859-1'".to_vec())]);
    project.unlombok(&["apply", "--encoding", "UTF-8"]).exits(2);
    project.unlombok(&["apply"]).exits(0);
    assert_eq!(project.files()["A.java"], in_latin1(EXPANDED));
}

#[test]
fn exclude_is_relative_to_the_file_and_adds_to_the_flag() {
    let names = ["gen/A.java", "lib/A.java", "lib/ATest.java", "lib/gen/A.java", "lib/src/gen/A.java"];
    let project = Project::new(names.map(|name| (name, LOMBOK)));
    project.write("lib/unlombok.toml", "exclude = ['/gen', '*Test.java']\n");
    let taken = |args: &[&str]| project.unlombok(&[&["diff"], args].concat()).exits(0).diffed_files();
    assert_eq!(taken(&[]), ["gen/A.java", "lib/A.java", "lib/src/gen/A.java"]);
    assert_eq!(taken(&["lib/gen/A.java", "lib/A.java"]), ["lib/A.java"]);
    assert_eq!(taken(&["lib", "--exclude", "src"]), ["lib/A.java"]);
    assert_eq!(taken(&["lib/ATest.java", "--exclude", "!*Test.java"]), ["lib/ATest.java"]);
}

#[test]
fn a_file_as_editors_save_it_is_read_alike() {
    let toml = "\u{feff}# Ours\r\nLombok-Version = '1.18.30'\r\nEXCLUDE = 'B.java'\r\n";
    let project = Project::new([("unlombok.toml", toml), ("A.java", LOCKED), ("B.java", LOMBOK)]);
    assert!(project.unlombok(&["diff"]).exits(1).diffed_files().is_empty());
}

#[test]
fn a_broken_file_fails_the_files_below_it_and_is_reported_once() {
    let project = Project::new(["bad/A.java", "bad/deep/A.java", "good/A.java"].map(|name| (name, LOMBOK)));
    project.write("bad/unlombok.toml", "release = 17\nlombok_version = '1.18.30'\n");
    let words = ["unlombok.toml:2:1", "lombok_version = '1.18.30'", "did you mean `lombok-version`?", "2 failed"];
    let run = project.unlombok(&["apply"]).exits(2).says(&words);
    assert_eq!(run.stderr.matches("error").count(), 1, "{run}");
    let texts = ["bad/A.java", "bad/deep/A.java", "good/A.java"].map(|name| project.text(name));
    assert_eq!(texts, [LOMBOK, LOMBOK, EXPANDED]);
}

#[test]
fn each_mistake_is_named() {
    let mistakes: [(&[u8], &str); 9] = [
        (b"release = ", "not valid TOML"),
        (b"encoding = '\xc3\xa9", "not valid TOML"),
        (b"release = 5", "from 8 on"),
        (b"release = [17]", "a single value"),
        (b"release = 17\nRelease = 11", "set twice"),
        (b"exclude = ['a{b']", ".gitignore"),
        (b"encoding = 'morse'", "unknown"),
        (b"[colour]", "the keys here are `lombok-version`"),
        (b"# \xe9", "UTF-8"),
    ];
    for (toml, words) in mistakes {
        let project = Project::new([("unlombok.toml", toml), ("A.java", LOMBOK.as_bytes())]);
        project.unlombok(&["check"]).exits(2).says(&["unlombok.toml", words]);
    }
}

#[test]
fn the_keys_of_a_style_hold_and_a_flag_takes_a_rule_back() {
    let toml = r#"
        style = "Clean"
        tidy = ["objects-hash"]
        no-tidy = "equals"
        null-check = "team.Checks.notNull({name})"
        sneaky-throw = "team.Errors.rethrow"
        suppress-warnings = ["PMD"]
        line-width = 60
        final-parameters = true
    "#;
    let project =
        Project::new([("unlombok.toml", toml), ("A.java", "@lombok.Data class A { @lombok.NonNull String name; }")]);
    let diff = project.unlombok(&["diff"]).exits(0).text();
    for part in ["Objects.hash(", "Checks.notNull(name);", "@SuppressWarnings(\"PMD\")", "(final String name)"] {
        assert!(diff.contains(part) && !diff.contains("Objects.equals("), "{part}\n{diff}");
    }
    assert!(project.unlombok(&["diff", "--tidy", "equals"]).exits(0).text().contains("Objects.equals("));
    project.unlombok(&["diff", "--tidy", "hashcode"]).exits(2).says(&["did you mean `hash-code`?"]);
}

#[test]
fn the_class_path_and_the_source_path_start_at_the_file() {
    let front = "class Front { @lombok.experimental.Delegate lib.Part part; @lombok.experimental.Delegate org.slf4j.Marker marker; }";
    let project = Project::new([
        ("unlombok.toml", "classpath = ['jars/*']\nsourcepath = 'other'"),
        ("app/Front.java", front),
        ("other/lib/Part.java", "package lib; public interface Part { int size(); }"),
    ]);
    let slf4j = crate::support::tools::libraries().into_iter().find(|jar| jar.to_str().unwrap().contains("slf4j-api"));
    project.write("jars/slf4j.jar", std::fs::read(slf4j.unwrap()).unwrap());
    let diff =
        |args: &[&str]| Run::of(project.command(UNLOMBOK, &["diff"]).args(args).current_dir(project.path("app")));
    let text = diff(&[]).exits(0).text();
    assert!(text.contains("part.size()") && text.contains("marker.getName()"), "{text}");
    diff(&["--sourcepath", "none"]).exits(1).says(&["lib.Part"]);
}

#[test]
fn overrides_give_some_files_another_style() {
    let toml = "final-parameters = true
[[overrides]]
files = ['/b/', '/c/*.java']
suppress-warnings = ['first']
[[overrides]]
files = 'c'
suppress-warnings = ['second']
final-parameters = false";
    let source = "class A {\n    @lombok.Setter int size;\n}\n";
    let project =
        Project::new([("unlombok.toml", toml), ("a/A.java", source), ("b/A.java", source), ("c/A.java", source)]);
    assert_eq!(
        project.unlombok(&["diff", "--suppress-warnings", "flag"]).exits(0).text().matches("\"flag\"").count(),
        3
    );
    project.unlombok(&["apply"]).exits(0);
    let traits = |name| ["final int", "first", "second"].map(|word| project.text(name).contains(word));
    assert_eq!(
        ["a/A.java", "b/A.java", "c/A.java"].map(traits),
        [[true, false, false], [true, true, false], [false, false, true]]
    );
    for (table, cause) in
        [("style = 'clean'", "give it `files`"), ("files = 'a'\nrelease = 8", "unknown key `release`")]
    {
        project.write("unlombok.toml", format!("[[overrides]]\n{table}"));
        project.unlombok(&["diff"]).exits(2).says(&[cause]);
    }
}
