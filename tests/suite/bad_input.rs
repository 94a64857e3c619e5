//! Files that are not Java, or too much of it.

use crate::support::project::{Project, Run, UNLOMBOK};
use crate::{EXPANDED, LOMBOK};

/// Applies to a bad file beside a good one. The bad one must stay as it is, and must not stop the other.
#[track_caller]
fn apply_beside_a_good_file(source: impl AsRef<[u8]>) -> Run {
    let project = Project::new([("Bad.java", source.as_ref()), ("Good.java", LOMBOK.as_bytes())]);
    let run = project.unlombok(&["apply"]);
    assert!(project.files()["Bad.java"] == source.as_ref(), "Bad.java has changed: {run}");
    assert_eq!(project.text("Good.java"), EXPANDED, "{run}");
    run.says(&["Bad.java"])
}

#[test]
fn a_syntax_error_among_the_declarations_is_shown_with_its_line() {
    let source = "@lombok.Getter\nclass A {\n    int a;\n    int b c d;\n}\n";
    apply_beside_a_good_file(source).exits(2).says(&["Bad.java:4", "int b c d;"]);
}

#[test]
fn a_literal_is_no_name() {
    for member in ["String 4ext;", "\"text\" name;", "void 'a'() {}"] {
        apply_beside_a_good_file(format!("@lombok.Data class A {{ {member} }}")).exits(2).says(&["syntax"]);
    }
}

#[test]
fn an_unfinished_file_is_refused() {
    for end in ["int a;", "int a }", "void run() { }", "/* open }", "String text = \"open; }", "int a; } }"] {
        apply_beside_a_good_file(format!("@lombok.Getter\nclass A {{\n{end}\n")).exits(2);
    }
}

#[test]
fn conflict_markers_are_named_wherever_they_stand() {
    let conflict = ["<".repeat(7) + " HEAD", "int a;".into(), "=".repeat(7), "int b;".into(), ">".repeat(7) + " topic"];
    let conflict = conflict.join("\n");
    for body in [conflict.clone(), format!("void run() {{\n{conflict}\n}}")] {
        apply_beside_a_good_file(format!("@lombok.Getter\nclass A {{\n{body}\n}}\n")).exits(2).says(&["conflict"]);
    }
}

#[test]
fn what_looks_like_a_conflict_in_a_comment_or_a_string_is_none() {
    let markers = ["<".repeat(7) + " HEAD", "=".repeat(7), ">".repeat(7) + " topic"].join("\n");
    let tail = format!("/*\n{markers}\n*/\nclass B {{\n    String text = \"\"\"\n{markers}\n\"\"\";\n}}\n");
    let run = Project::empty().feed(UNLOMBOK, &["apply", "-"], format!("{LOMBOK}{tail}"));
    assert_eq!(run.exits(0).text(), format!("{EXPANDED}{tail}"));
}

#[test]
fn the_first_member_of_a_compact_file_may_share_a_line_with_an_import() {
    let source = "import lombok.Getter; @Getter\nclass A { int size; }\nvoid main() {}\n";
    let result = Project::empty().feed(UNLOMBOK, &["apply", "-"], source).exits(0).text();
    assert!(result.trim_start().starts_with("class A {") && result.contains("getSize()"), "{result}");
}

#[test]
fn a_new_import_of_a_compact_file_comes_before_its_new_members() {
    for gap in ["", " ", " // why\n", " /* why */\n", "/* why */"] {
        let members = "@lombok.Synchronized void main() {}\n@lombok.ToString class P { int[] x; }\n";
        let source = format!("import java.io.File;{gap}{members}");
        for args in [&["apply", "-"][..], &["apply", "--style", "clean", "-"], &["apply", "--keep-lines", "-"]] {
            let result = Project::empty().feed(UNLOMBOK, args, source.as_str()).exits(0).text();
            let [import, field] = ["import java.util.Arrays;", "private final Object"].map(|it| result.find(it));
            assert!(import.is_some() && import < field, "{result}");
        }
    }
}

#[test]
fn a_broken_file_without_lombok_is_none_of_our_business() {
    Project::new([("Template.java", "class ${name} { <#if> }")]).unlombok(&["apply"]).exits(0);
}

#[test]
fn a_read_error_outranks_a_refusal_in_the_exit_code() {
    let project = Project::new([("A.java", "@lombok.Data enum A {}"), ("B.java", "@lombok.Data class {")]);
    project.unlombok(&["apply"]).exits(2).says(&["A.java", "B.java"]);
    project.unlombok(&["check"]).exits(2).says(&["B.java"]);
}

#[test]
fn standard_input_that_is_refused_is_not_half_rewritten() {
    let source = "@lombok.Data enum A { B; @lombok.Getter int size; }";
    let run = Project::empty().feed(UNLOMBOK, &["apply", "-"], source).exits(1);
    assert!(run.text().is_empty() || run.text() == source, "{run}");
}

#[test]
fn control_characters_in_a_shown_line_do_not_reach_the_terminal() {
    let project = Project::new([("A.java", "@lombok.Data class A { int a b /* \x1b]0;title\x07 */; }")]);
    let run = Run::of(project.command(UNLOMBOK, &["diff"]).env("CLICOLOR_FORCE", "1")).exits(2);
    assert!(!run.stderr.contains("\x1b]"), "{:?}", run.stderr);
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    apply_beside_a_good_file(format!("{LOMBOK}{}", "// padding\n".repeat(2_000_000))).exits(2).says(&["16"]);
}

#[test]
fn nesting_past_the_limit_is_refused() {
    let depth = 20_000;
    for declaration in [
        format!("{}{}", "class N {".repeat(depth), "}".repeat(depth)),
        format!("{}int[]{} field;", "List<".repeat(depth), ">".repeat(depth)),
        format!("@Outer({}0{}) int field;", "@Inner(".repeat(depth), ")".repeat(depth)),
        format!("void run() {{ {} lombok.val x = 1; {} }}", "{".repeat(depth), "}".repeat(depth)),
    ] {
        apply_beside_a_good_file(format!("@lombok.Getter class A {{ {declaration} }}")).exits(2).says(&["nest"]);
    }
}

#[test]
fn a_very_long_expression_is_valid_java() {
    let tail = format!("class B {{\n    String text = \"\"{};\n}}\n", " + \"a\"".repeat(50_000));
    let run = Project::empty().feed(UNLOMBOK, &["apply", "-"], format!("{LOMBOK}{tail}"));
    assert!(run.exits(0).text() == format!("{EXPANDED}{tail}"));
}

#[test]
fn junk_is_refused_with_a_short_message() {
    let mut rng = fastrand::Rng::with_seed(1);
    let junk: String = (0..50_000).map(|_| rng.char(' '..='~')).collect();
    for tail in [junk, "/* ".repeat(5_000)] {
        let run = apply_beside_a_good_file(format!("@lombok.Data class A {{ {tail}")).exits(2);
        assert!(run.stderr.len() < 5_000, "{} bytes of messages", run.stderr.len());
    }
}

#[test]
fn config_that_imports_itself_ends() {
    let project = Project::new([("A.java", LOMBOK), ("lombok.config", "import lombok.config\n")]);
    project.unlombok(&["apply"]).exits(0);
    assert_eq!(project.text("A.java"), EXPANDED);
}

#[test]
fn a_config_line_that_lombok_skips_is_skipped_with_a_warning() {
    let config = "lombok.accessors.fluent = true\nlombok.accessors.fluent = perhaps\nlombok.acessors.chain = true\n";
    let project = Project::new([("A.java", LOMBOK), ("lombok.config", config)]);
    project.unlombok(&["apply"]).exits(0).says(&["lombok.config:3", "acessors"]);
}

#[test]
fn a_flag_that_lombok_reads_as_false_by_accident_gets_a_warning() {
    for value in ["true # for the builders", "\"true\"", "yes"] {
        let config = format!("lombok.accessors.fluent = {value}\n");
        let project = Project::new([("lombok.config", config.as_str()), ("A.java", LOMBOK)]);
        project.unlombok(&["apply"]).exits(0).says(&["lombok.config:1", "as `false`"]);
        assert_eq!(project.text("A.java"), EXPANDED);
    }
}
