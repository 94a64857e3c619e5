//! Files that are not plain UTF-8.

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
