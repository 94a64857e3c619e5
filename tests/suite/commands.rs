//! `diff`, `apply` and `check`: what they print, write and exit with.

use std::io::Read;
use std::process::Stdio;

use crate::support::project::{Project, Run, UNLOMBOK, read_files};
use crate::support::tools::repository;
use crate::{EXPANDED, LOMBOK};

#[test]
fn diff_prints_a_patch_and_writes_nothing() {
    let project = Project::new([("src/A.java", LOMBOK), ("src/Plain.java", EXPANDED)]);
    let before = project.files();
    let run = project.unlombok(&["diff"]).exits(0);
    assert_eq!(run.diffed_files(), ["src/A.java"]);
    assert!(run.text().contains("\n-import lombok.Getter;\n"), "{run}");
    assert_eq!(run.stderr.lines().count(), 1, "the summary is one line: {run}");
    assert_eq!(project.files(), before);
}

#[test]
fn exit_code_tells_whether_the_diff_is_empty() {
    let project = Project::new([("A.java", LOMBOK), ("Plain.java", EXPANDED)]);
    project.unlombok(&["diff", "--exit-code", "A.java"]).exits(1);
    assert_eq!(project.unlombok(&["diff", "--exit-code", "Plain.java"]).exits(0).text(), "");
}

#[test]
fn the_diff_applies_whatever_the_name_and_line_ends() {
    let files = [
        ("with space/A B.java", LOMBOK.to_owned()),
        ("größe/类.java", LOMBOK.to_owned()),
        ("NoFinalNewline.java", LOMBOK.trim_end().to_owned()),
        ("Mixed.java", LOMBOK.replacen('\n', "\r\n", 2)),
        ("LoneCr.java", format!("{LOMBOK}// one\r// two\r")),
        ("OnlyCr.java", LOMBOK.replace('\n', "\r")),
    ];
    let applied = Project::new(files.clone());
    applied.unlombok(&["apply"]).exits(0);
    for (program, args) in [("git", &["apply"][..]), ("patch", &["-p1"])] {
        let project = Project::new(files.clone());
        project.feed(program, args, project.unlombok(&["diff", "."]).exits(0).stdout).exits(0);
        assert_eq!(project.files(), applied.files(), "{program}");
    }
}

#[test]
fn the_diff_of_an_absolute_path_applies_in_the_current_folder() {
    let project = Project::new([("src/A.java", LOMBOK)]);
    let diff = project.unlombok(&["diff", project.path("src").to_str().unwrap()]).exits(0).stdout;
    project.feed("git", &["apply"], diff).exits(0);
    assert_eq!(project.text("src/A.java"), EXPANDED);
}

#[test]
fn the_demo_needs_no_flag_and_no_java() {
    let demo = Project::new(read_files(&repository("fixtures/demo")));
    let run = Run::of(demo.command(UNLOMBOK, &["diff"]).env("PATH", "").env_remove("JAVA_HOME")).exits(0);
    assert_eq!(run.diffed_files().len(), 5);
}

#[test]
fn apply_rewrites_in_place() {
    let project = Project::new([("A.java", LOMBOK), ("notes.txt", LOMBOK)]);
    assert_eq!(project.unlombok(&["apply"]).exits(0).text(), "");
    assert_eq!(project.files(), Project::new([("A.java", EXPANDED), ("notes.txt", LOMBOK)]).files());
}

#[test]
fn out_gets_every_java_file_by_its_path_below_the_argument() {
    let project = Project::new([("src/a/A.java", LOMBOK), ("src/Plain.java", EXPANDED), ("lone/B.java", LOMBOK)]);
    let (before, out) = (project.files(), Project::empty());
    project.unlombok(&["apply", "src", "lone/B.java", "--out", out.path("new").to_str().unwrap()]).exits(0);
    let expected = Project::new(["new/a/A.java", "new/Plain.java", "new/B.java"].map(|name| (name, EXPANDED)));
    assert_eq!(out.files(), expected.files());
    assert_eq!(project.files(), before);
}

#[test]
fn out_inside_the_tree_is_not_read_by_the_next_run() {
    let project = Project::new([("A.java", LOMBOK)]);
    for _ in 0..2 {
        project.unlombok(&["apply", "--out", "plain"]).exits(0);
    }
    assert_eq!(project.files().keys().collect::<Vec<_>>(), ["A.java", "plain/A.java"]);
}

#[test]
fn out_refuses_to_write_two_files_to_one_place() {
    let project = Project::new([("one/A.java", LOMBOK), ("two/A.java", "class A {}\n")]);
    project.unlombok(&["apply", "one", "two", "--out", "plain"]).exits(2).says(&["A.java"]);
}

#[test]
fn a_dash_is_standard_input_to_standard_output() {
    let project = Project::empty();
    assert_eq!(project.feed(UNLOMBOK, &["apply", "-"], LOMBOK).exits(0).text(), EXPANDED);
    assert_eq!(project.feed(UNLOMBOK, &["apply", "-"], EXPANDED).exits(0).text(), EXPANDED);
    assert_eq!(project.feed(UNLOMBOK, &["apply", "-"], "").exits(0).text(), "");
    project.feed(UNLOMBOK, &["check", "-"], LOMBOK).exits(1);
    assert!(project.files().is_empty());
}

#[test]
fn stdin_filename_finds_the_config_and_names_the_input() {
    let project = Project::new([("deep/lombok.config", "lombok.accessors.fluent = true\n")]);
    let run = |command| project.feed(UNLOMBOK, &[command, "-", "--stdin-filename", "deep/er/A.java"], LOMBOK).exits(0);
    assert_eq!(run("apply").text(), EXPANDED.replace("getSize", "size"));
    assert_eq!(run("diff").diffed_files(), ["deep/er/A.java"]);
    assert_eq!(project.files().len(), 1);
}

#[test]
fn the_slip_of_one_lombok_is_copied_only_for_that_version() {
    let source = "class A { @lombok.Getter @lombok.experimental.Accessors(makeFinal = true) int size; }";
    for (flags, is_final) in [(&[][..], true), (&["--lombok-version", "1.18.48"], false)] {
        let run = Project::empty().feed(UNLOMBOK, &[&["apply", "-"], flags].concat(), source).exits(0);
        assert_eq!(run.text().contains("final int getSize()"), is_final, "{run}");
    }
}

#[test]
fn check_lists_each_use_with_its_line() {
    let source = "import lombok.*;\n\n@ToString\nclass B {\n    @Setter int size;\n}\n";
    let project = Project::new([("B.java", source), ("Plain.java", "// No lombok.Getter here.\nclass Plain {}\n")]);
    let run = project.unlombok(&["check"]).exits(1);
    for (place, feature) in [("B.java:3:", "ToString"), ("B.java:5:", "Setter")] {
        assert!(run.text().lines().any(|line| line.contains(place) && line.contains(feature)), "{run}");
    }
    assert_eq!(project.unlombok(&["check", "Plain.java"]).exits(0).text(), "");
    assert_eq!(project.text("B.java"), source);
}

#[test]
fn check_finds_whatever_would_keep_the_jar() {
    for source in [
        "import lombok.Data;\nclass A {}",
        "class A { @lombok.experimental.Delegate Runnable task; }",
        "class A { void run() { lombok.val one = 1; } }",
        "class A { Error fail() { throw lombok.Lombok.sneakyThrow(null); } }",
        "class A { lombok.AccessLevel level; }",
        "module a { requires static lombok; }",
    ] {
        let name = if source.starts_with("module") { "module-info.java" } else { "A.java" };
        Project::new([(name, source)]).unlombok(&["check"]).exits(1);
    }
}

#[test]
fn results_come_in_path_order_with_any_number_of_jobs() {
    let names: Vec<_> = (0..60).map(|number| format!("p{}/F{number:02}.java", number / 10)).collect();
    let project = Project::new(names.iter().map(|name| (name, LOMBOK)));
    for jobs in ["1", "8"] {
        assert_eq!(project.unlombok(&["diff", "--jobs", jobs]).exits(0).diffed_files(), names);
    }
}

#[test]
fn bad_usage_exits_2_and_changes_nothing() {
    let project = Project::new([("A.java", LOMBOK)]);
    for (args, word) in [
        (&[][..], "usage"),
        (&["expand"], "expand"),
        (&["apply", "--in-place"], "--in-place"),
        (&["apply", "--jobs", "many"], "--jobs"),
        (&["apply", "--encoding", "klingon"], "klingon"),
        (&["apply", "--lombok-version", "latest"], "latest"),
        (&["apply", "--lombok-version", "1.16.16"], "1.16.18"),
        (&["apply", "--release", "new"], "--release"),
        (&["apply", "--exclude", "{a"], "{a"),
        (&["apply", "missing"], "missing"),
    ] {
        assert_eq!(project.unlombok(args).exits(2).says(&[word]).text(), "");
    }
    assert_eq!(project.text("A.java"), LOMBOK);
}

#[test]
fn a_pipe_gets_no_colour() {
    let project = Project::new([("A.java", LOMBOK), ("Broken.java", "@lombok.Data class {")]);
    let run = project.unlombok(&["diff"]).exits(2);
    assert!(!run.to_string().contains('\x1b'), "{run}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_colour_unless_no_color_is_set() {
    let project = Project::new([("A.java", LOMBOK)]);
    let is_coloured = |no_color| {
        let mut terminal = project.command("script", &["--quiet", "--return", "-c", "\"$UNLOMBOK\" diff", "/dev/null"]);
        terminal.envs([("UNLOMBOK", UNLOMBOK), ("SHELL", "/bin/sh"), ("TERM", "xterm"), ("NO_COLOR", no_color)]);
        let screen = Run::of(&mut terminal).exits(0).text();
        assert!(screen.contains("getSize"), "{screen}");
        screen.contains('\x1b')
    };
    assert!(is_coloured(""));
    assert!(!is_coloured("1"));
}

#[test]
fn a_closed_pipe_is_no_error() {
    // More than a pipe can hold, so that a write fails.
    let source =
        format!("@lombok.Data class A {{ int a{}; }}", (0..100).map(|n| format!(", a{n}")).collect::<String>());
    let project = Project::new((0..30).map(|number| (format!("F{number}.java"), &source)));
    let mut diff = project.command(UNLOMBOK, &["diff"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    diff.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = diff.wait_with_output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !stderr.contains("pipe"), "{}: {stderr}", output.status);
}

#[cfg(target_os = "linux")]
#[test]
fn a_diff_that_cannot_be_written_is_an_error() {
    let project = Project::new([("A.java", LOMBOK)]);
    let full_disk = std::fs::File::options().write(true).open("/dev/full").unwrap();
    Run::of(project.command(UNLOMBOK, &["diff"]).stdout(full_disk)).exits(2).says(&["space"]);
}

mod slow {
    use super::*;

    #[test]
    fn the_steps_of_the_readme_migrate_the_demo() {
        let demo = Project::new(read_files(&repository("fixtures/demo")));
        demo.commit_all();
        demo.unlombok(&["check", "--statistics"]).exits(1);
        assert!(demo.unlombok(&["verify", "--classpath", "auto"]).exits(0).text().ends_with(": identical\n"));
        demo.unlombok(&["apply", "--style", "clean", "--classpath", "auto", "--remove-dependency"]).exits(0);
        assert!(!demo.text("pom.xml").contains("lombok"));
        let report = demo.unlombok(&["verify", "--style", "clean", "--base", "HEAD"]).exits(0).text();
        assert!(report.ends_with("no other difference\n"), "{report}");
    }
}
