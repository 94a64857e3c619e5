//! Files that are not plain UTF-8.

use crate::support::differential::verify;
use crate::support::project::{Project, UNLOMBOK};
use crate::{EXPANDED, LOMBOK};

const LATIN_1: &[u8] = b"// gr\xf6\xdfe\n";

#[test]
fn encoding_keeps_the_bytes_of_the_file() {
    // The second byte of the Shift JIS character is a backslash in ASCII.
    let headers = [("ISO-8859-1", LATIN_1), ("GBK", b"// \xb4\xf3\xd0\xa1\n"), ("Shift_JIS", b"// \x95\x5cu\n")];
    for (encoding, header) in headers {
        let (before, after) = ([LOMBOK.as_bytes(), header].concat(), [EXPANDED.as_bytes(), header].concat());
        let project = Project::new([("Applied.java", &before), ("Patched.java", &before)]);
        project.unlombok(&["apply", "--encoding", encoding, "Applied.java"]).exits(0);
        project.feed("git", &["apply"], project.unlombok(&["diff", "--encoding", encoding]).exits(0).stdout).exits(0);
        assert_eq!(project.files().into_values().collect::<Vec<_>>(), [&after[..], &after[..]], "{encoding}");
        assert_eq!(project.feed(UNLOMBOK, &["apply", "--encoding", encoding, "-"], before).exits(0).stdout, after);
    }
}

#[test]
fn generated_names_are_in_the_files_encoding() {
    let project = Project::new([("A.java", b"class A {\n    @lombok.Getter int \xe9t\xe9;\n}\n")]);
    project.unlombok(&["apply", "--encoding", "ISO-8859-1"]).exits(0);
    assert!(project.files()["A.java"].windows(6).any(|bytes| bytes == b"get\xc9t\xe9"));
}

#[test]
fn a_generated_name_that_the_encoding_lacks_is_never_mangled() {
    // The capital of µ is Greek.
    let source = b"class A {\n    @lombok.Getter int \xb5s;\n}\n";
    let project = Project::new([("A.java", source)]);
    project.unlombok(&["apply", "--encoding", "ISO-8859-1"]).exits(2).says(&["A.java", "--encoding"]);
    assert_eq!(project.files()["A.java"], source);
}

#[test]
fn the_wrong_encoding_is_refused_with_the_remedy() {
    let source = [LATIN_1, LOMBOK.as_bytes()].concat();
    let project = Project::new([("A.java", &source)]);
    project.unlombok(&["apply"]).exits(2).says(&["A.java", "--encoding"]);
    assert_eq!(project.files()["A.java"], source);
}

#[test]
fn the_encoding_of_a_file_without_lombok_does_not_matter() {
    let source = [LATIN_1, b"// Free of lombok.\nclass A {}\n"].concat();
    let project = Project::new([("src/A.java", &source)]);
    project.unlombok(&["apply", "src", "--out", "plain"]).exits(0);
    assert_eq!(project.files()["plain/A.java"], source);
}

#[test]
fn utf_16_is_not_passed_as_free_of_lombok() {
    let source: Vec<u8> = format!("\u{feff}{LOMBOK}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let run = Project::new([("A.java", source)]).unlombok(&["check"]);
    assert!(matches!(run.code, Some(1 | 2)), "{run}");
}

#[test]
fn the_build_names_the_encoding() {
    let project = Project::from_fixture("encodings/gbk");
    project.unlombok(&["apply"]).exits(0);
    let result = &project.files()["src/main/java/p/A.java"];
    assert!(result.windows(6).any(|bytes| bytes == b"\"\xc3\xfb\xb3\xc6\""));
    project.unlombok(&["check"]).exits(0);
}

#[test]
fn a_character_with_two_spellings_keeps_the_one_of_its_file() {
    let cases: [(_, _, &[u8]); 3] =
        [("ibm", "windows-31j", b"\xee\xe0"), ("euro", "GBK", b"\xa2\xe3"), ("euro", "MS936", b"\xa2\xe3")];
    for (name, encoding, spelling) in cases {
        let [applied, patched] = [(); 2].map(|()| Project::from_fixture(&format!("encodings/{name}")));
        applied.unlombok(&["apply", "--encoding", encoding]).exits(0);
        let result = &applied.files()["src/main/java/p/A.java"];
        let other_bytes: Vec<u8> = result.iter().copied().filter(|byte| !byte.is_ascii()).collect();
        // The field's Javadoc is copied to its getter and setter.
        assert_eq!(other_bytes, spelling.repeat(6), "{name}");
        patched.feed("git", &["apply"], patched.unlombok(&["diff", "--encoding", encoding]).exits(0).stdout).exits(0);
        assert_eq!(patched.files(), applied.files());
    }
}

#[test]
fn a_file_with_both_spellings_is_refused_with_the_character() {
    let source = [b"// \x80 \xa2\xe3\n", LOMBOK.as_bytes()].concat();
    let project = Project::new([("A.java", &source)]);
    project.unlombok(&["apply", "--encoding", "MS936"]).exits(2).says(&["A.java:1:4", "`€`"]);
    assert_eq!(project.files()["A.java"], source);
}

#[test]
fn javac_gets_the_name_that_the_user_gave() {
    let run = verify(&Project::from_fixture("verify-latin1"), &["--encoding", "ISO-8859-1"]).exits(0);
    assert_eq!(run.text(), "1 class, 2 methods: identical\n");
    // This Hangul syllable is in Java's MS949, and not in its EUC-KR.
    let project = Project::new([("A.java", b"@lombok.Getter class A { int a\x8c\x63; }")]);
    verify(&project, &["--encoding", "MS949"]).exits(0);
}

#[test]
fn an_unknown_encoding_of_the_build_stops_only_a_file_that_needs_it() {
    let build = "tasks.withType(JavaCompile) { options.encoding = 'IBM850' }";
    let project = Project::new([("build.gradle", build), ("A.java", LOMBOK)]);
    project.write("B.java", [LATIN_1, LOMBOK.as_bytes()].concat());
    project.unlombok(&["apply"]).exits(2).says(&["B.java", "IBM850"]);
    assert_eq!(project.text("A.java"), EXPANDED);
}

#[test]
fn utf_16_without_a_byte_order_mark_is_reported_and_holds_the_build() {
    for is_declared in [true, false] {
        let project = Project::from_fixture("utf16-without-bom");
        if !is_declared {
            project.write("pom.xml", project.text("pom.xml").replace("UTF-16LE", "UTF-8"));
        }
        let files = project.files();
        project.unlombok(&["apply", "--remove-dependency"]).exits(2).says(&["A.java", "UTF-16", "stays in this file"]);
        assert_eq!(project.files(), files);
    }
}

#[test]
fn utf_8_stays_whole_where_the_build_declares_latin_1() {
    let build = "tasks.withType(JavaCompile) { options.encoding = 'ISO-8859-1' }";
    let source = "class A {\n    /**\n     * Égal à\n     * zéro.\n     */\n    @lombok.Getter int size;\n}\n";
    let project = Project::new([("build.gradle", build), ("A.java", source)]);
    project.unlombok(&["apply"]).exits(0);
    assert_eq!(project.text("A.java").matches("Égal à\n").count(), 2);
}

#[test]
fn a_plain_file_in_a_build_that_declares_utf_16_is_not_passed_as_free_of_lombok() {
    let project = Project::from_fixture("utf16-without-bom");
    project.write("src/main/java/p/A.java", LOMBOK);
    project.unlombok(&["check"]).exits(2).says(&["A.java", "UTF-16LE"]);
}

#[test]
fn the_charset_of_editorconfig_counts_where_the_build_names_none() {
    let (before, after) = ([LOMBOK.as_bytes(), LATIN_1].concat(), [EXPANDED.as_bytes(), LATIN_1].concat());
    let project = Project::new([("old/A.java", &before), ("new/A.java", &before)]);
    project.write(".editorconfig", "[*]\ncharset = utf-8\n[old/*.java]\nCharset = Latin1\n");
    project.unlombok(&["apply"]).exits(2).says(&["--encoding"]);
    assert_eq!([&project.files()["old/A.java"], &project.files()["new/A.java"]], [&after, &before]);

    project.write("old/A.java", &before);
    project.write("old/build.gradle", "compileJava.options.encoding = 'UTF-8'\n");
    project.unlombok(&["apply", "old"]).exits(2).says(&["--encoding"]);
}

#[test]
fn a_charset_that_the_bytes_contradict_does_not_count() {
    for charset in ["latin1", "utf-16le"] {
        let project = Project::new([("A.java", LOMBOK), ("B.java", "@lombok.Getter class B { int über; }")]);
        project.write(".editorconfig", format!("[*]\ncharset = {charset}\n"));
        project.unlombok(&["apply"]).exits(0);
        assert!(project.text("B.java").contains("getÜber()") && project.text("A.java") == EXPANDED, "{charset}");
    }
}
