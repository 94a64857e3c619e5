//! What every style does so that the code looks typed.

use crate::support::differential::Setup;
use crate::support::jdk;
use crate::support::project::{Project, assert_has, files_of};
use crate::tidy_rules::restyled;

fn applied(files: &[(&str, &str)], flags: &[&str]) -> String {
    let project = Project::new(files.iter().copied());
    project.unlombok(&[&["apply"], flags].concat()).exits(0);
    project.text(files[0].0)
}

#[test]
fn override_stands_on_what_is_known_to_override() {
    let others = [
        (
            "Named.java",
            "interface Named<T> { String getName(); void setTag(T tag); default void setSize(long size) {} }",
        ),
        ("Base.java", "@lombok.Getter class Base { int id; private int getSize() { return 0; } }"),
    ];
    let source = "@Getter @Setter class A extends Base implements Named<String> { String name, tag; int id, size; }\n\
                  @Getter class B implements java.security.Principal { String name; int age; }";
    let text = restyled(source, &others, &[]);
    let marked = Vec::from_iter(text.split("@Override public ").skip(1).map(|rest| rest.split('(').next().unwrap()));
    assert_eq!(marked, ["String getName", "void setTag", "int getId", "String getName"], "{text}");
}

#[test]
fn a_name_that_means_another_type_brings_no_override() {
    let files = files_of([
        ("p/State.java", "package p; public class State {} interface HasState { default void setState(State s) {} }"),
        ("p/Worker.java", "package p; class Worker extends Thread implements HasState { @lombok.Setter State state; }"),
        ("p/SimpleEntry.java", "package p; class SimpleEntry { public int getSize() { return 0; } }"),
        (
            "p/Table.java",
            "package p; class Table extends java.util.HashMap<Long, Long> { \
             @lombok.Getter class Row extends SimpleEntry<Long, Long> { int size; Row() { super(0L, 0L); } } }",
        ),
        ("q/Base.java", "package q; public class Base { static class State {} public void setState(State s) {} }"),
        ("p/Sub.java", "package p; class Sub extends q.Base { @lombok.Setter State state; }"),
        (
            "p/Local.java",
            "package p; class Local { void f() { class State {} class Own implements HasState { @lombok.Setter State state; } } }",
        ),
    ]);
    let project = Project::new(&files);
    project.unlombok(&["apply"]).exits(0);
    for result in [project.files(), Setup::new(jdk::lomboks()[0], 17).expand(&files)] {
        jdk::Javac::new(17, None).compile(&result).unwrap_or_else(|errors| panic!("{errors}"));
    }
}

#[test]
fn without_its_supertype_a_method_gets_no_override() {
    let source = "@lombok.Getter class A extends lib.Base implements lib.Named { String name; }";
    for style in ["exact", "clean"] {
        assert!(!applied(&[("A.java", source)], &["--style", style]).contains("@Override"));
    }
}

#[test]
fn a_suppression_for_lombok_goes_with_it() {
    let source = "@SuppressWarnings(\"LombokGetterMayBeUsed\")\nclass A {\n    \
                  @SuppressWarnings({\"unused\", \"LombokSetterMayBeUsed\"})\n    @lombok.Getter int a;\n    \
                  @SuppressWarnings({\"Lombok\", \"rawtypes\", \"unchecked\"})\n    int b;\n}\n";
    let text = applied(&[("A.java", source)], &[]);
    assert!(text.starts_with("class A {\n") && !text.contains("Lombok"), "{text}");
    assert_has(&text, &["@SuppressWarnings({\"unused\"})\n", "@SuppressWarnings({\"rawtypes\", \"unchecked\"})\n"]);
    assert_eq!(applied(&[("A.java", source)], &["--only", "Getter"]).matches("\"Lombok").count(), 3);
}

#[test]
fn a_suppression_stays_where_it_is_a_value_or_not_plain() {
    let source = "@interface A { SuppressWarnings one() default @SuppressWarnings(\"LombokA\"); }\n\
                  class B { @SuppressWarnings({\"unused\", (\"LombokB\")}) int b; }\n";
    assert_eq!(applied(&[("A.java", source)], &[]), source);
}

#[test]
fn a_file_with_only_such_a_suppression_loses_it() {
    let source = "class A {\n    @SuppressWarnings(\"LombokGetterMayBeUsed\")\n    int a;\n}\n";
    assert_eq!(applied(&[("A.java", source)], &[]), "class A {\n    int a;\n}\n");
}

const VALS: &str = "class A { void f(Map<String, List<Long>> all, boolean flag) { val names = all.keySet(); \
                    for (val entry : all.entrySet()) {} val own = new Object() { int n; }; own.n++; \
                    val mixed = flag ? 1 : \"\"; } }";

#[test]
fn val_becomes_what_the_option_says() {
    assert_has(&restyled(VALS, &[], &[]), &["{ final var names =", "(final var entry :"]);
    assert_has(&restyled(VALS, &[], &["--val", "var"]), &["{ var names =", "(var entry :"]);
    assert_has(
        &restyled(VALS, &[], &["--val", "type"]),
        &["final Set<String> names =", "(final Map.Entry<String, List<Long>> entry :", "var own", "var mixed"],
    );
    let files = [("A.java", "class A { void f() { lombok.val n = f2(); } }"), ("unlombok.toml", "val = \"var\"")];
    assert_has(&applied(&files, &["--release", "17"]), &["{ var n = f2();"]);
}

#[test]
fn no_type_is_written_whose_name_means_another_or_nothing() {
    let others = [
        ("m/Process.java", "package m; public class Process {}"),
        (
            "m/Api.java",
            "package m; public class Api { static class Hidden {} public static class Out<T> { public class In {} }\n\
          public static Out<Hidden>.In inner() { return null; } public static Process start() { return null; } }",
        ),
    ];
    let source = "import m.*;\nclass A<T> { T own; <T> void f() { val hidden = own; } void g() { val plain = own; \
                  val inner = Api.inner(); val /* why */ process = Api.start(); } Runnable r = () -> { val inField = own; }; }";
    let text = restyled(source, &others, &["--val", "type"]);
    assert_has(&text, &["var hidden", "T plain", "var inner", "m.Process /* why */ process", "T inField"]);
}

#[test]
fn in_a_module_no_package_is_named_that_may_not_be_exported() {
    let user =
        "package a; import b.Api; class A { void f() { lombok.val own = Api.own(); lombok.val text = \"\".trim(); } }";
    let api = "package b; public class Api { public static c.Own own() { return null; } }";
    let own = ("c/Own.java", "package c; public class Own {}");
    let flags = ["--val", "type", "--release", "17"];
    assert_has(&applied(&[("a/A.java", user), ("b/Api.java", api), own], &flags), &["final Own own"]);
    let files = [("a/A.java", user), ("b/Api.java", api), own, ("module-info.java", "module m {}")];
    assert_has(&applied(&files, &flags), &["final var own", "final String text"]);
}

#[test]
fn a_constant_stays_final_under_val_var() {
    let source = "class A { String f(int m) { val n = 1; val text = \"a\"; switch (m) { case n: return text + n; } return null; } }";
    assert_has(&restyled(source, &[], &["--val", "var"]), &["final var n = 1;", "final var text ="]);
}

#[test]
fn no_import_is_added_that_a_wildcard_covers() {
    let class = "@lombok.EqualsAndHashCode\nclass A {\n    int[] all;\n}\n";
    let own = ("own/Thing.java", "package own; public class Thing {}");
    for (imports, flags, is_added) in [
        ("import java.io.*;\nimport java.util.*;\nimport own.*;\n", &[][..], false),
        ("import java.util.*;\nimport unknown.*;\n", &[], true),
        ("import java.util.*;\nimport javax.xml.parsers.*;\n", &["--style", "clean"], false),
    ] {
        let text = applied(&[("A.java", &format!("{imports}\n{class}")), own], flags);
        assert_eq!(text.contains("import java.util.Arrays;"), is_added, "{text}");
    }
    let rival = ("own/Arrays.java", "package own; public class Arrays {}");
    let source = format!("import java.util.*;\nimport own.*;\n\n{class}");
    Setup::new(jdk::lomboks()[0], 17).restyle(&files_of([("A.java", &*source), rival]), &[]);
}

#[test]
fn a_library_may_have_more_of_a_package_in_the_sources() {
    let library = files_of([("own/Arrays.java", "package own; public class Arrays {}")]);
    let classes = jdk::Javac::new(17, None).compile(&library).unwrap();
    let source = "import java.util.*;\nimport own.*;\n@lombok.ToString class A { int[] all; }";
    let files = [("A.java", source), ("own/Thing.java", "package own; public class Thing {}")];
    assert_has(&applied(&files, &["--classpath", classes.root().to_str().unwrap()]), &["import java.util.Arrays;"]);
}

#[test]
fn no_import_comes_between_a_class_and_its_javadoc() {
    for header in ["import java.io.File;", "package p;"] {
        let source = format!("{header} /** @deprecated Old. */\n@lombok.ToString class A {{ int[] all; }}\n");
        assert_has(&applied(&[("A.java", &source)], &[]), &["Arrays;", "/** @deprecated Old. */\nclass A"]);
    }
}

#[test]
fn the_list_of_namesakes_in_the_jdk_is_whole() {
    let print_public = "if (Modifier.isPublic(type.getModifiers())) System.out.println(type.getSimpleName());";
    let printed = jdk::print_for_each_class("java[.][^$]*", print_public);
    let mut names = Vec::from_iter(printed.lines());
    names.sort_unstable();
    let namesakes = Vec::from_iter(names.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]));
    let listed = Vec::from_iter(include_str!("../../src/render/jdk_namesakes.txt").lines());
    assert!(namesakes.contains(&"Date"), "{namesakes:?}");
    assert_eq!(Vec::from_iter(namesakes.into_iter().filter(|name| !listed.contains(name))), [""; 0]);
}

#[test]
fn a_new_import_stays_with_those_of_its_library() {
    let imports = "import org.slf4j.MDC;\n\nimport com.acme.Part;\nimport org.acme.Name;\n\nimport java.util.List;\n";
    let text = applied(&[("A.java", &format!("{imports}\n@lombok.extern.slf4j.Slf4j\nclass A {{\n}}\n"))], &[]);
    assert!(
        text.starts_with(&format!("import org.slf4j.Logger;\nimport org.slf4j.LoggerFactory;\n{imports}")),
        "{text}"
    );
}

#[test]
fn a_wrapped_line_is_indented_like_those_of_its_file() {
    let source = "@lombok.AllArgsConstructor @lombok.ToString\nclass A {\n    String firstOfTheNames, secondOfTheNames, thirdOfTheNames;\n\n    \
                  String both() {\n        return firstOfTheNames\n            + secondOfTheNames;\n    }\n}\n";
    let continuations = |files: &[(&str, &str)]| {
        let text = applied(files, &["--line-width", "70"]);
        ["return \"A(", "public A("].map(|start| {
            let indents =
                text.lines().skip_while(|line| !line.contains(start)).map(|line| line.len() - line.trim_start().len());
            indents.take(2).reduce(|first, second| second - first).unwrap()
        })
    };
    // Parameters don't line up with the statements below them.
    assert_eq!(continuations(&[("A.java", source)]), [4, 8]);
    assert_eq!(continuations(&[("A.java", source), (".editorconfig", "[*]\nij_continuation_indent_size = 6")]), [6, 6]);
}

#[test]
fn a_default_of_any_length_moves_whole() {
    let project = Project::empty();
    for length in 40..110 {
        let value = format!("java.util.List.of(\"{}\", \"b\", String.valueOf(1))", "a".repeat(length));
        let source =
            format!("@lombok.Builder\nclass A{length} {{\n    @lombok.Builder.Default Object all = {value};\n}}\n");
        project.write(format!("A{length}.java"), source);
    }
    for style in ["exact", "clean"] {
        let files = Setup::new(jdk::lomboks()[0], 17).with_flags(&["--style", style]).expand(&project.files());
        jdk::Javac::new(17, None).compile(&files).unwrap_or_else(|errors| panic!("{errors}"));
    }
}
