//! `unlombok delombok`, beside the real `java -jar lombok.jar delombok`.

use std::collections::BTreeMap;
use std::fs;

use walkdir::WalkDir;

use crate::support::jdk::{self, Javac};
use crate::support::project::{Project, UNLOMBOK};
use crate::{EXPANDED, LOMBOK};

const ARGUMENT_FILE: &str = "--target=\"out put\"\n'src/shop' \\\nmore\\ sources\r\n";

fn sources() -> Project {
    let lombok = |name: &str| LOMBOK.replace("class A", &format!("class {name}"));
    let project = Project::new([
        ("src/shop/A.java", LOMBOK),
        ("src/shop/Plain.java", "class Plain {}\n"),
        ("src/shop/Unused.java", "import lombok.Data;\n\nclass Unused {}\n"),
        ("src/shop/notes.txt", "first"),
        ("src/shop/Stale.class", "compiled"),
        ("src/.gitignore", "Ignored.java\n"),
        ("src/Ignored.java", &lombok("Ignored")),
        ("src/.hidden/Hidden.java", &lombok("Hidden")),
        ("src/.hidden/deep/notes.txt", "hidden"),
        ("more sources/notes.txt", "second"),
        ("more sources/B.java", &lombok("B")),
        ("Named.txt", &lombok("Named")),
        ("delombok.args", ARGUMENT_FILE),
    ]);
    for empty in ["src/empty", "src/.hidden/empty", "lib"] {
        fs::create_dir(project.path(empty)).unwrap();
    }
    #[cfg(unix)]
    for (target, link) in [("../more sources", "src/linked"), ("nowhere", "src/dangling")] {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
    }
    project
}

/// Every file and folder, with the content of what isn't Java.
fn layout(project: &Project) -> BTreeMap<String, Option<String>> {
    let entries = WalkDir::new(project.root()).into_iter().map(Result::unwrap);
    let describe = |entry: walkdir::DirEntry| {
        let content = fs::read_to_string(entry.path()).ok().filter(|text| !text.contains("class "));
        (entry.path().strip_prefix(project.root()).unwrap().display().to_string(), content)
    };
    entries.map(describe).collect()
}

#[test]
fn the_target_gets_the_expanded_files() {
    let project = sources();
    let run = project.unlombok(&["delombok", "src/shop", "-d", "out", "-v"]).exits(0);
    assert_eq!(run.says(&["A.java: expanded", "Plain.java: unchanged", "notes.txt: copied"]).text(), "");
    assert_eq!([project.text("out/A.java"), project.text("out/Unused.java")], [EXPANDED, "class Unused {}\n"]);
    assert_eq!(project.text("src/shop/A.java"), LOMBOK);
}

#[test]
fn print_follows_the_order_of_the_arguments() {
    let project = sources();
    let run = project.unlombok(&["delombok", "-p", "src/shop/Plain.java", "src/shop/A.java"]).exits(0);
    assert_eq!(run.text(), format!("class Plain {{}}\n{EXPANDED}"));
    assert_eq!(project.feed(UNLOMBOK, &["delombok", "-p", "-"], LOMBOK).exits(0).text(), EXPANDED);
}

#[test]
fn the_encoding_holds_for_reading_and_writing() {
    let latin = |text: &str| [text.as_bytes(), b"// gr\xf6\xdfe\n"].concat();
    let project = Project::new([("A.java", latin(LOMBOK))]);
    assert_eq!(project.unlombok(&["delombok", "-p", "A.java", "-e", "ISO-8859-1"]).exits(0).stdout, latin(EXPANDED));
}

#[test]
fn a_second_run_leaves_out_a_target_inside_the_source() {
    let project = Project::new([("A.java", LOMBOK)]);
    for _ in 0..2 {
        project.unlombok(&["delombok", ".", "-d", "out"]).exits(0);
    }
    assert_eq!(project.files().keys().collect::<Vec<_>>(), ["A.java", "out/A.java"]);
}

#[test]
fn what_is_refused_writes_nothing() {
    let project = sources();
    project.write("src/src/Ignored.java", LOMBOK);
    project.write("open.args", "\"src");
    let before = layout(&project);
    for (args, word) in [
        (&["src", "-d", "src"][..], "same"),
        (&["src", "-q", "-d", "src/shop/.."], "same"),
        (&["src/shop/A.java", "-d", "src/shop"], "same"),
        (&["src", "-d", "."], "same"),
        (&["src", "-d", "Named.txt"], "no folder"),
        (&["src", "-d", "Out.java"], "no folder"),
        (&["src"], "--target"),
        (&["-d", "out"], "PATH"),
        (&["-", "-d", "out"], "standard input"),
        (&["src", "-d", "out", "-v", "-q"], "--quiet"),
        (&["src", "-d", "out", "-e", "klingon"], "klingon"),
        (&["src", "-d", "out", "-f", "finalParam:skip"], "did you mean `finalParams`"),
        (&["src", "-d", "out", "-f", "finalParams"], "generate or skip"),
        (&["src", "-d", "out", "-f", "indent:0"], "number of spaces"),
        (&["src", "-d", "out", "-f", "indent:x;"], "number of spaces"),
        (&["@missing.args"], "missing.args"),
        (&["@open.args", "-d", "out"], "quote"),
    ] {
        project.unlombok(&[&["delombok"], args].concat()).exits(2).says(&[word]);
    }
    assert_eq!(layout(&project), before);
    assert_eq!(project.text("src/shop/A.java"), LOMBOK);
}

#[test]
fn a_failure_sets_the_exit_code_and_stops_no_other_file() {
    for (source, code) in [("@lombok.Data class {", 2), ("@lombok.Data interface Bad {}", 1)] {
        let project = Project::new([("src/A.java", LOMBOK), ("src/Bad.java", source)]);
        project.unlombok(&["delombok", "src", "-d", "out"]).exits(code).says(&["Bad.java"]);
        assert_eq!([project.text("out/A.java"), project.text("out/Bad.java")], [EXPANDED, source]);
        assert_eq!(project.unlombok(&["delombok", "src", "-d", "out", "-q"]).exits(code).stderr, "");
    }
    let project = Project::new([("src/A.java", LOMBOK), ("src/sub/notes.txt", ""), ("blocked/sub", "")]);
    project.unlombok(&["delombok", "missing", "src", "-d", "out"]).exits(2).says(&["missing"]);
    project.unlombok(&["delombok", "src", "-d", "blocked"]).exits(2).says(&["notes.txt"]);
    assert_eq!([project.text("out/A.java"), project.text("blocked/A.java")], [EXPANDED, EXPANDED]);
}

mod slow {
    use super::*;

    #[test]
    fn each_flag_writes_the_files_that_the_jar_writes() {
        let jar = jdk::lomboks()[0].jar();
        let jar = jar.to_str().unwrap();
        let cases: [&[&str]; 12] = [
            &["src", "-d", "out"],
            &["src", "--target=out", "-n", "-v"],
            &["src", "--target", "out", "--onlyChanged", "-q"],
            &["src", "-p", "-d", "out"],
            &["src/shop/A.java", "Named.txt", "-d", "out/deep", "-e", "ISO-8859-1", "--disable-preview"],
            &["src/shop", "more sources", "-d", "out", "-f", "pretty", "-f", "indent:2"],
            &["more sources", "src/shop", "-d", "unused", "-d", "out", "--NOCOPY", "--onlychanged"],
            &["src/.hidden", "-d", "out"],
            &["src/shop", "-ndc", "out", jar, "-s", "more sources", "--module-path", "lib", "--bootclasspath", "lib"],
            &["src/shop", "-d", "src/shop/out"],
            &["@delombok.args", "--verbose"],
            &["--format-help"],
        ];
        for args in cases.map(|args| [&["delombok"], args].concat()) {
            let (ours, theirs) = (sources(), sources());
            ours.unlombok(&args).exits(0);
            jdk::delombok(&theirs, &args).exits(0);
            assert_eq!(layout(&ours), layout(&theirs), "{args:?}");
        }
    }

    #[test]
    fn types_come_from_each_kind_of_path() {
        let library = Project::new([("lib/Task.java", "package lib; public interface Task { void start(); }")]);
        let javac = Javac::new(17, None);
        let classes = javac.compile(&library.files()).unwrap().files();
        let project = Project::new(classes.iter().map(|(name, bytes)| (format!("modules/lib/{name}"), bytes)));
        project.write("src/A.java", "class A { @lombok.experimental.Delegate lib.Task task; }");
        project.unlombok(&["delombok", "-p", "src", "-c", ""]).exits(1).says(&["--classpath"]);
        for (option, path) in [
            ("-c", "modules/lib"),
            ("-s", library.root().to_str().unwrap()),
            ("--bootclasspath", "modules/lib"),
            ("--module-path", "modules"),
        ] {
            let run = project.unlombok(&["delombok", "-p", "src", option, path]).exits(0);
            assert!(run.text().contains("task.start();"), "{run}");
        }
    }
}
