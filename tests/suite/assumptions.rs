//! A run says so whenever an assumed Lombok version or Java release has shaped its result, and only then.

use crate::support::project::Project;
use crate::support::tools::LOMBOKS;

const VERSION: &str = "assumed Lombok 1.18.48";
const NEWEST_JAVA: &str = "assumed the newest Java";
const OLDEST_JAVA: &str = "wrote code for Java 8";

fn notes(files: &[(&str, &str)], flags: &[&str]) -> Vec<&'static str> {
    let run = Project::new(files.iter().copied()).unlombok(&[&["diff"], flags].concat()).exits(0);
    [VERSION, NEWEST_JAVA, OLDEST_JAVA].into_iter().filter(|note| run.stderr.contains(note)).collect()
}

#[test]
fn each_is_noted_until_a_flag_gives_it() {
    let getter = "class A { @lombok.Getter int mSize; }";
    let cases = [
        (VERSION, "@lombok.EqualsAndHashCode class A { String name; int size; }", ""),
        (VERSION, "class A { void take(@lombok.NonNull String name) {} }", ""),
        (VERSION, "@lombok.AllArgsConstructor class A { int size; }", ""),
        (VERSION, "class A { @lombok.Getter @lombok.experimental.Accessors(makeFinal = true) int size; }", ""),
        (VERSION, getter, "lombok.accessors.capitalization = beanspec"),
        (VERSION, getter, "lombok.accessors.prefix = m"),
        (VERSION, getter, "import shared.config"),
        (NEWEST_JAVA, "class A { void run() { lombok.val size = 1; } }", ""),
        (NEWEST_JAVA, "import lombok.*; class A { @Getter int size; void run() { var size = 1; } }", ""),
        (OLDEST_JAVA, "interface A { @lombok.SneakyThrows default void run() { run(); } }", ""),
    ];
    for (note, source, config) in cases {
        let files =
            [("A.java", source), ("lombok.config", config), ("shared.config", "lombok.accessors.fluent = true")];
        assert_eq!(notes(&files, &[]), [note], "{source} {config}");
        assert_eq!(notes(&files, &["--lombok-version", "1.18.48", "--release", "17"]), [""; 0], "{source} {config}");
    }
}

#[test]
fn what_every_version_does_alike_needs_no_note() {
    let cases = [
        ("@lombok.Getter @lombok.Setter @lombok.ToString class A { int size; String name; }", ""),
        ("@lombok.EqualsAndHashCode class A { int size; String name; }", ""),
        ("@lombok.extern.java.Log @lombok.NoArgsConstructor class A {}", ""),
        ("class A { @lombok.Getter int size; }", "lombok.accessors.fluent = true\nlombok.builder.className = Draft"),
    ];
    for (source, config) in cases {
        assert_eq!(notes(&[("A.java", source), ("lombok.config", config)], &[]), [""; 0], "{source} {config}");
    }
}

mod slow {
    use super::*;

    #[test]
    fn the_last_line_of_verify_names_them() {
        let project =
            Project::new([("A.java", "class A { void run(@lombok.NonNull String name) { lombok.val size = 1; } }")]);
        let jar = LOMBOKS[0].jar();
        let verdict = |flags: &[&str]| {
            project.unlombok(&[&["verify", "--lombok", jar.to_str().unwrap()], flags].concat()).exits(0).text()
        };
        assert_eq!(verdict(&[]), "1 class, 2 methods: identical, assuming Lombok 1.18.48 and the newest Java\n");
        assert_eq!(verdict(&["--lombok-version", "1.18.48", "--release", "17"]), "1 class, 2 methods: identical\n");
    }
}
