//! What Lombok rejects, we refuse: the message shows the line, and the file stays as it was.

use std::fmt;

use crate::support::batch::check_each;
use crate::support::differential::Setup;
use crate::support::project::Project;
use crate::support::tools::LOMBOKS;

/// A word that the message must have, the text of `lombok.config`, and the one line of Java.
struct Misuse(&'static str, &'static str, &'static str);

impl fmt::Display for Misuse {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.2, self.1)
    }
}

const MISUSES: &[Misuse] = &[
    Misuse("lazzy", "", "class A { @Getter(lazzy = true) int a; }"),
    Misuse("PUBLIK", "", "class A { @Getter(AccessLevel.PUBLIK) int a; }"),
    Misuse("callSuper", "", "@ToString(callSuper = \"yes\") class A {}"),
    Misuse("callSuper", "", "@ToString(callSuper = A.ON) class A { static final boolean ON = true; }"),
    Misuse("class", "", "class A { @SneakyThrows(a - Error.class) void run() { run(); } }"),
    Misuse("Getter", "", "@Getter @Getter class A { int a; }"),
    Misuse("Getter", "", "class A { @Getter void run() {} }"),
    Misuse("Getter", "", "@Getter interface A {}"),
    Misuse("Gettr", "", "@lombok.Gettr class A {}"),
    Misuse("lazy", "", "class A { @Getter(lazy = true) int a = 1; }"),
    Misuse("lazy", "", "class A { @Getter(lazy = true) private final int a; A() { a = 1; } }"),
    Misuse("lazy", "", "class A { @Getter(lazy = true) private final transient int a = 1; }"),
    Misuse("Setter", "", "@Setter record A(int a) {}"),
    Misuse("Data", "", "@Data enum A {}"),
    Misuse("Data", "", "@Data record A(int a) {}"),
    Misuse("Value", "", "@Value interface A {}"),
    Misuse("EqualsAndHashCode", "", "@EqualsAndHashCode enum A {}"),
    Misuse("callSuper", "", "@EqualsAndHashCode(callSuper = true) class A {}"),
    Misuse("exclude", "", "@ToString(exclude = \"a\") class A { int a; @ToString.Exclude int b; }"),
    Misuse("Include", "", "@ToString class A { @ToString.Include int twice(int a) { return a; } }"),
    Misuse("Exclude", "", "@ToString class A { @ToString.Include @ToString.Exclude int a; }"),
    Misuse("AllArgsConstructor", "", "@AllArgsConstructor record A(int a) {}"),
    Misuse("Builder", "", "@Builder interface A {}"),
    Misuse("Builder", "", "class A { @Builder class Inner {} }"),
    Misuse("Singular", "", "@Builder class A { @Builder.Default @Singular List<String> names = null; }"),
    Misuse("Singular", "", "@Builder class A { @Singular List<String> sheep; }"),
    Misuse("Singular", "", "@Builder class A { @Singular ArrayList<String> names; }"),
    Misuse("Singular", "lombok.singular.auto = false", "@Builder class A { @Singular List<String> names; }"),
    Misuse("not valid", "", "@Builder(buildMethodName = \"not valid\") class A {}"),
    Misuse("ABuilder", "", "@Builder class A { class ABuilder {} }"),
    Misuse("ToString", "", "@Builder class A { @ToString static class ABuilder {} }"),
    Misuse("toBuilder", "", "class A { @Builder(toBuilder = true) static String make() { return null; } }"),
    Misuse("ObtainVia", "", "@Builder(toBuilder = true) class A { @Builder.ObtainVia int a; }"),
    Misuse("SuperBuilder", "", "@lombok.experimental.SuperBuilder record A(int a) {}"),
    Misuse("Jacksonized", "", "@lombok.extern.jackson.Jacksonized @Builder abstract class A {}"),
    Misuse("Log", "", "@lombok.extern.java.Log interface A {}"),
    Misuse("lombok.log.custom.declaration", "", "@CustomLog class A {}"),
    Misuse("SneakyThrows", "", "abstract class A { @SneakyThrows abstract void run(); }"),
    Misuse("Synchronized", "", "abstract class A { @Synchronized abstract void run(); }"),
    Misuse("missing", "", "class A { @Synchronized(\"missing\") void run() {} }"),
    Misuse("static", "", "class A { Object lock; @Synchronized(\"lock\") static void run() {} }"),
    Misuse("Locked", "", "class A { @Locked void one() {} @Locked.Read void two() {} }"),
    Misuse("Cleanup", "", "class A { void run() { @Cleanup Scanner in; } }"),
    Misuse("Cleanup", "", "class A { void run() { for (@Cleanup Scanner in = null; ; ) {} } }"),
    Misuse("UtilityClass", "", "@UtilityClass class A { A() {} }"),
    Misuse("UtilityClass", "", "class A { class Inner { @UtilityClass class Tools {} } }"),
    Misuse("FieldDefaults", "", "@FieldDefaults class A {}"),
    Misuse("FieldNameConstants", "", "class A { @FieldNameConstants class Inner { int a; } }"),
    Misuse("StandardException", "", "@StandardException class A {}"),
    Misuse("Helper", "", "@Helper class A {}"),
    Misuse("val", "", "class A { val field = 1; }"),
    Misuse("val", "", "class A { void run() { val later; } }"),
];

#[test]
fn what_lombok_rejects_is_refused() {
    let setup = Setup::new(LOMBOKS[0], 17);
    check_each(MISUSES, |&Misuse(word, config, line)| {
        let source = format!("import java.util.*;\nimport lombok.*;\nimport lombok.experimental.*;\n{line}\n");
        let project = Project::new([("A.java", source.as_str()), ("lombok.config", config)]);
        assert!(setup.with_lombok().compile(&project.files()).is_err(), "Lombok accepts this");
        setup.unlombok(&project, "apply").exits(1).says(&["A.java:4", word]);
        assert_eq!(project.text("A.java"), source);
    });
}

#[test]
fn a_use_that_has_no_plain_form_is_refused() {
    for line in ["class A { Object marker = lombok.Data.class; }", "class A { lombok.AccessLevel level; }"] {
        let source = format!("@lombok.Getter {line}");
        let project = Project::new([("A.java", &source)]);
        project.unlombok(&["apply"]).exits(1).says(&["A.java:1"]);
        assert_eq!(project.text("A.java"), source);
    }
}
