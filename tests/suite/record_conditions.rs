//! Why `records` passes over a class. Each case is a package of its own, with a class `V`.

use crate::support::differential::Setup;
use crate::support::jdk;
use crate::support::project::{Files, Project, Run, UNLOMBOK, assert_has};

const IMPORTS: &str = "import java.io.*; import lombok.*; import lombok.experimental.*;";
const PLAIN: &str = "@Value class V { int size; }";

/// Each has the source, and words of the reason.
const BY_ITSELF: &[(&str, &str)] = &[
    ("@Value class V extends Thread { int size; }", "has a superclass"),
    ("@Value @NonFinal class V { int size; }", "is not final"),
    ("@Getter @EqualsAndHashCode @ToString @AllArgsConstructor class V { private final int size; }", "is not final"),
    (
        "class Outer { static int size() { return 1; } @Value static class V { int size; int f() { return size(); } } }",
        "capture",
    ),
    (
        "import static java.lang.Math.random; @Value class V { double random; double f() { return random(); } }",
        "capture",
    ),
    ("class Outer { @Value class V { int size; } }", "outer instance"),
    ("class Outer { static void f(int n) { @Value class V { int size; } } }", "outer instance or variable"),
    ("@Value class V implements Serializable { int size; }", "`Serializable`"),
    ("@Value class V implements Mark { int size; } interface Mark extends Serializable {}", "`Serializable`"),
    ("@Value class V { int[] sizes; }", "is an array"),
    ("@Value class V { transient int size; }", "is transient"),
    ("@Value class V { @EqualsAndHashCode.Exclude int size; }", "excluded from `equals`"),
    ("@Value class V { @ToString.Exclude String secret; }", "excluded from `toString`"),
    ("@Value class V { int size = 1; }", "has an initializer"),
    ("@Value @Builder class V { @Builder.Default int size = 1; }", "`size`"),
    ("@Value class V { int size; { System.out.println(); } }", "initializer block"),
    ("@Value class V { @NonFinal int size; }", "is mutable"),
    ("@Value class V { public int size; }", "is not private"),
    ("@Value class V { int size; public int getSize() { return 1; } }", "written getter"),
    ("@Value class V { int size; public boolean equals(Object o) { return true; } }", "written `equals`"),
    ("@Value class V { int size; public int hashCode() { return 1; } }", "written `equals` or `hashCode`"),
    ("@Value class V { int size; int size() { return 1; } }", "name of a method"),
    ("@Value(staticConstructor = \"of\") class V { int size; }", "more open"),
    ("@Value class V { int size; V() { size = 1; } }", "a constructor sets fields"),
    ("@Value @AllArgsConstructor @NoArgsConstructor(force = true) class V { int size; }", "a constructor sets fields"),
    ("@Value class V { int yield; }", "no plain call"),
    ("@Value class V { int size; public String toString() { return super.toString(); } }", "abstract in `Record`"),
    ("@Value class V { boolean isOpen; }", "bean property of `isOpen`"),
    ("@Value class V { int xPos; }", "bean property of `getXPos`"),
    ("@Value class V { String URL; }", "bean property of `getURL`"),
    ("@Value @Entity class V { int size; } @interface Entity {}", "`@Entity` is not known"),
    ("@Value class V { @Id int size; } @interface Id {}", "`@Id` is not known"),
    (
        "@Value class V implements Sized { int size; } interface Sized { default int size() { return 1; } }",
        "would override",
    ),
    ("@Getter @EqualsAndHashCode @RequiredArgsConstructor final class V { private final int size; }", "no `toString`"),
    ("@Value class V { int count; static String name = \"getCount\"; }", "in a string"),
];

/// Each has another file beside a plain `V`.
const BY_OTHERS: &[(&str, &str, &str)] = &[
    ("mapper.xml", "<select resultType='V'/>", "mapper.xml"),
    ("application.yml", "type: p.V", "application.yml"),
    ("page.ftl", "${item.getSize()}", "page.ftl"),
    ("src/main/resources/page.html", "<p th:text='${item.size}'/>", "has `size`"),
    ("src/main/webapp/WEB-INF/page.html", "${item.size}", "has `size`"),
    ("src/main/webapp/page.html", "<p xmlns:th='http://www.thymeleaf.org' th:text='${item.size}'/>", "has `size`"),
    ("mail.mustache", "{{#size}}", "has `size`"),
    ("Queries.java", "class Queries { String query = \"#{getSize()}\"; }", "in a string"),
    ("Json.java", "class Json { void f(M mapper) { mapper.addMixIn(V.class, Json.class); } }", "Jackson mix-in"),
    ("Json.java", "import com.fasterxml.jackson.databind.*; class Json { ObjectMapper mapper; }", "bare JSON value"),
    ("Sorter.java", "class Sorter { V first; String key = \"size\"; }", "property's name in a string"),
    ("Bean.java", "import java.beans.*; class Bean { String key = \"size\"; }", "by a string"),
    ("User.kt", "fun f(v: V) = v.size", "is no Java"),
    ("User.groovy", "def f(V v) { v.size }", "is no Java"),
    ("User.scala", "def f(v: V) = v.getSize", "is no Java"),
    ("Mapper.java", "@org.mapstruct.Mapper interface Mapper { String name(V v); }", "is a mapper"),
    (
        "User.java",
        "class User { int f(lib.Box<V> box) { return box.get().getSize(); } }",
        "can't resolve a call of `getSize`",
    ),
];

fn setup() -> Setup {
    Setup::new(jdk::lomboks()[0], 17)
}

fn reason(project: &Project, setup: &Setup) -> String {
    let verdicts = setup.verdicts(project, "records");
    verdicts.into_values().next().expect("a candidate").expect("a reason")
}

#[test]
fn a_class_that_a_record_would_change_stays_one() {
    let file = |number: usize, source: &str| {
        (format!("p{number}/V.java"), format!("package p{number}; {IMPORTS}\n{source}\n").into_bytes())
    };
    // A type's name leads to every file that has it, so each case has names of its own.
    let sources = BY_ITSELF.iter().enumerate();
    let files = Files::from_iter(
        sources.map(|(number, (source, _))| file(number, &source.replace(" V", &format!(" V{number}")))),
    );
    let verdicts = setup().verdicts(&Project::new(&files), "records");
    for (number, (source, expected)) in BY_ITSELF.iter().enumerate() {
        let found = verdicts.iter().find(|(name, _)| name.ends_with(&format!("V{number}")));
        assert!(found.and_then(|(_, it)| it.as_ref()).is_some_and(|it| it.contains(expected)), "{source}: {found:?}");
    }
    assert_eq!(setup().restyle(&files, &["--tidy", "records"]).files, setup().expand(&files));
}

#[test]
fn a_class_stays_one_for_a_user_that_javac_does_not_check() {
    for (name, text, expected) in BY_OTHERS {
        let project = Project::new([("V.java", &*format!("{IMPORTS} {PLAIN}")), (name, text)]);
        assert_has(&reason(&project, &setup()), &[expected]);
    }
}

#[test]
fn a_class_stays_one_where_javac_would_infer_record_for_it_and_another() {
    let verdict = |value: &str| {
        let user = format!(
            "import java.util.*; record R() {{}} class User {{ void f(V v, R r, int n) {{ var x = {value}; }} }}"
        );
        let project = Project::new([("V.java", format!("{IMPORTS} {PLAIN}")), ("User.java", user)]);
        setup().verdicts(&project, "records").remove("V").unwrap()
    };
    for mixed in [
        "List.of(v, r)",
        "Arrays.asList(v, v, r)",
        "java.util.stream.Stream.concat(List.of(v).stream(), List.of(r).stream())",
        "n > 0 ? v : r",
        "switch (n) { case 0 -> v; default -> { yield r; } }",
        "Optional.of(n).map(it -> { if (it > 0) return v; return r; })",
    ] {
        assert!(verdict(mixed).is_some_and(|it| it.contains("may infer `Record`")), "{mixed}");
    }
    for apart in ["Map.of(v, r)", "List.of(v, r, \"\")", "n > 0 ? v : null"] {
        assert_eq!(verdict(apart), None, "{apart}");
    }
}

#[test]
fn a_page_that_only_a_browser_reads_is_no_obstacle() {
    let project = Project::new([("V.java", format!("{IMPORTS} {PLAIN}"))]);
    for folder in ["src/main/webapp", "src/main/resources/static", "frontend/src"] {
        project.write(format!("{folder}/page.html"), "<p>{{item.size}}</p>");
    }
    assert_eq!(Vec::from_iter(setup().verdicts(&project, "records").into_values()), [None]);
}

#[test]
fn a_class_stays_one_if_the_run_cannot_change_all_of_it() {
    let user = "class User { int f(V v) { return v.getSize(); } }";
    let project = Project::new([("V.java", &*format!("{IMPORTS} {PLAIN}")), ("User.java", user)]);
    assert_eq!(Vec::from_iter(setup().verdicts(&project, "records").into_values()), [None]);
    assert_has(&reason(&project, &setup().with_flags(&["V.java"])), &["`User.java` in line 1", "outside the paths"]);
    assert_has(&reason(&project, &Setup { release: 11, ..setup() }), &["Java 11 has no records"]);
    assert_has(&reason(&project, &setup().with_flags(&["--exclude", "User.java"])), &["outside the paths"]);

    let args = ["check", "--statistics", "--tidy", "records", "--release", "17"];
    let no_jdk = Run::of(project.command(UNLOMBOK, &args).env("JAVA_HOME", project.root()));
    assert_has(&no_jdk.text(), &["javac can't be asked"]);
    let filtered =
        project.feed(UNLOMBOK, &["apply", "-", "--tidy", "records", "--release", "17"], project.text("V.java"));
    assert_has(&filtered.exits(0).text(), &["final class V"]);
}
