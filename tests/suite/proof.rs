//! What `verify` accepts and rejects in a style, on slips that are made in the sources.

use crate::support::differential::{Restyled, Setup, compare_restyled, verify};
use crate::support::jdk;
use crate::support::project::{Files, Project, Run, files_of};

const CLEAN: &[&str] = &["--style", "clean"];
const NO_MARKS: &str = "lombok.addLombokGeneratedAnnotation = false";

/// The classes of an original, and the sources of its result.
struct Migration {
    setup: Setup,
    flags: Vec<&'static str>,
    before: Project,
    result: Files,
}

impl Migration {
    fn new(release: u32, flags: &[&'static str], sources: &[(&str, &str)]) -> Migration {
        let setup = Setup::new(jdk::lomboks()[0], release);
        let restyled = setup.restyle(&files_of(sources.iter().copied()), flags);
        Migration { setup, flags: flags.to_vec(), before: restyled.before, result: restyled.files }
    }

    #[track_caller]
    fn with_slip(&self, right: &str, wrong: &str) -> Run {
        let mut texts = self.result.iter().map(|(name, bytes)| (name, String::from_utf8_lossy(bytes)));
        let (name, text) = texts.find(|(_, text)| text.contains(right)).unwrap_or_else(|| panic!("no `{right}`"));
        let mut files = self.result.clone();
        files.insert(name.clone(), text.replace(right, wrong).into());
        let after = self.setup.without_lombok().compile(&files).unwrap_or_else(|errors| panic!("{errors}"));
        compare_restyled(&self.before, &after, &self.flags)
    }

    #[track_caller]
    fn rejects(&self, slips: &[(&str, &str)]) {
        for (right, wrong) in slips {
            let run = self.with_slip(right, wrong);
            assert!(run.code == Some(1), "`{wrong}` for `{right}`: {run}");
        }
    }
}

#[test]
fn a_slip_in_a_restyled_method_is_not_proved() {
    let source = "@lombok.Data @lombok.Builder class A { int row; String name; \
                  @lombok.Builder.Default String left = \"l\"; @lombok.Builder.Default String right = \"r\"; }";
    let migration = Migration::new(17, CLEAN, &[("A.java", source)]);
    migration.rejects(&[
        ("getRow() == other.getRow()", "getRow() != other.getRow()"),
        ("other.getName()", "getName()"),
        ("return result;", "return 1;"),
        ("&& Objects.equals(getLeft(), other.getLeft())", ""),
        ("leftSet ? left : defaultLeft()", "rightSet ? left : defaultLeft()"),
        ("rightSet ? right : defaultRight()", "rightSet ? right : defaultLeft()"),
    ]);
    let report = migration.with_slip("other.getName()", "getName()").text();
    let expected =
        "not proved: A#equals(java.lang.Object): boolean\n  where the original calls A#getName, the result may";
    assert!(report.starts_with(expected), "{report}");
}

#[test]
fn what_a_person_has_written_neither_changes_nor_goes() {
    let written = r#"import java.util.logging.Logger;
class B {
    static StringBuilder register(String name) { return new StringBuilder(name); }
    private static final StringBuilder catalog = register("b");
    private static final Logger log = Logger.getLogger(B.class.getName());
    private int size, count;
    private int getSize() { return size; }
    private int getNothing() { return 1; }
    public boolean equals(Object o) { if (o == this) return true; return o instanceof B && size == 1 && count == 2; }
    public int hashCode() { return 31 * size + count; }
    static class BBuilder { private int size; B build() { return new B(); } }
}"#;
    let flags = ["--style", "clean", "--tidy", "objects-hash,unused-builders"];
    let always = [
        ("size == 1 && count", "size == 1 || count"),
        ("private static final StringBuilder catalog = register(\"b\");", ""),
        ("private int getNothing() { return 1; }", ""),
        ("31 * size + count", "java.util.Objects.hash(size, count)"),
        ("static class BBuilder { private int size; B build() { return new B(); } }", ""),
        ("private int size, count;", "private int size, count; private Object readResolve() { return null; }"),
    ];
    let sources = [("A.java", "@lombok.Data @lombok.extern.java.Log class A { int id; }"), ("B.java", written)];
    Migration::new(17, &flags, &[&sources[..], &[("lombok.config", NO_MARKS)]].concat()).rejects(&always);
    let marked = Migration::new(17, &flags, &sources);
    marked.rejects(&always);
    marked.rejects(&[
        ("private static final Logger log = Logger.getLogger(B.class.getName());", ""),
        ("private int getSize() { return size; }", ""),
    ]);
}

#[test]
fn a_rule_that_changes_behaviour_changes_only_that() {
    let source = r#"import lombok.*;
@Data class A {
    long id; String name; int[] row;
    static int read(java.io.Reader first, java.io.Reader second) throws Exception {
        @Cleanup java.io.Reader in = first;
        return in.read() - second.read();
    }
}"#;
    Migration::new(17, &["--tidy", "objects-hash,try-with-resources"], &[("A.java", source)]).rejects(&[
        ("hash(getId(), getName()", "hash(getName(), getId()"),
        ("hash(getId(), ", "hash("),
        ("hash(getId(), ", "hash((int) getId(), "),
        ("Arrays.hashCode(getRow())", "getRow()"),
        ("in.read() - second.read()", "second.read() - in.read()"),
        ("in = first", "in = second"),
    ]);
}

#[test]
fn a_record_is_the_class_that_it_was() {
    let sources = [
        ("A.java", "@lombok.Value class A { int low; int high; }"),
        ("B.java", "class B { int span(A a) { return a.getHigh() - a.getLow(); } }"),
        ("C.java", "@lombok.Value class C { int id; @lombok.EqualsAndHashCode.Exclude int note; }"),
    ];
    let migration = Migration::new(17, &["--tidy", "records"], &sources);
    let header = "record A(int low, int high) {";
    migration.rejects(&[
        ("a.high() - a.low()", "a.low() - a.high()"),
        (header, "record A(int high, int low) {"),
        (header, "record A(int low, int high) { A { low++; }"),
        (header, "record A(int low, int high) { public int low() { return high; }"),
        (header, "record A(int low, int high) { public boolean equals(Object o) { return true; }"),
        (&String::from_utf8_lossy(&migration.result["C.java"]), "record C(int id, int note) {}"),
    ]);
}

#[test]
fn no_record_takes_the_place_of_a_class_that_the_rule_passes_over() {
    let shared = "import java.lang.annotation.*;
        @Retention(RetentionPolicy.RUNTIME) @interface Key {}
        interface Named { default String getName() { return null; } }
        interface Titled { default String name() { return null; } }
        interface Getter extends java.util.function.Function<A, String>, java.io.Serializable {}";
    let record = "record A(String name) {}";
    let printing = r#"public String toString() { return "A(name=" + (name == null ? null : "***") + ")"; }"#;
    let cases = [
        (
            "class A implements Named { String name; }",
            "record A(String name) implements Named {}",
            "missing: A#getName",
        ),
        ("class A implements Titled { String name; }", "record A(String name) implements Titled {}", "extra: A#name"),
        ("class A { @lombok.Getter(onMethod_ = @Key) String name; }", record, "missing: A#getName"),
        ("class A { String name; A(@Key String name) { this.name = name; } }", record, "- @Key()"),
        ("class A { String name; A(String other) { name = other; } }", record, "- parameter other"),
        (&format!("class A {{ String name; {printing} }}"), record, "A#toString"),
        (
            "class A implements java.io.Serializable { static final long serialVersionUID = 1; String name; }",
            "record A(String name) implements java.io.Serializable { private static final long serialVersionUID = 1; }",
            "+ extends java.lang.Record",
        ),
        (
            "class A { String name; } class B { Getter getter = A::getName; }",
            "record A(String name) {} class B { Getter getter = A::name; }",
            "B#$deserializeLambda$",
        ),
    ];
    let setup = Setup::new(jdk::lomboks()[0], 17);
    for (class, record, expected) in cases {
        let class = format!("@lombok.Value {class}");
        let sources = |text: &str| files_of([("Shared.java", shared), ("A.java", text), ("lombok.config", NO_MARKS)]);
        let Restyled { before, .. } = setup.restyle(&sources(&class), &["--tidy", "records"]);
        let after = setup.without_lombok().compile(&sources(record)).unwrap();
        let report = compare_restyled(&before, &after, &["--tidy", "records"]).exits(1).text();
        assert!(report.contains(expected), "{class}: {report}");
    }
    let kept = Migration::new(
        17,
        &["--tidy", "records,keep-to-string"],
        &[("A.java", "@lombok.Value class A { String name; }")],
    );
    kept.rejects(&[(&String::from_utf8_lossy(&kept.result["A.java"]), record)]);
}

#[test]
fn a_check_may_move_only_where_nobody_can_tell() {
    let source = r#"import lombok.*;
class A {
    static A last;
    String first, second;
    A(@NonNull String first, @NonNull String second) { last = this; this.first = first; this.second = second; }
    void set(String first, @NonNull String second) { this.first = first; this.second = second; }
}"#;
    let check = "Objects.requireNonNull(second, \"second is marked non-null but is null\");";
    let migration = Migration::new(17, CLEAN, &[("A.java", source)]);
    let text = String::from_utf8_lossy(&migration.result["A.java"]).into_owned();
    let moved = text.replace(check, "").replace("this.second = second;", &format!("this.second = {check}"));
    let report = migration.with_slip(&text, &moved).exits(1).text();
    assert!(report.contains("not proved: A#<init>") && report.contains("not proved: A#set"), "{report}");
}

#[test]
fn a_helper_may_not_start_a_static_initializer() {
    let source = "class A { static { System.out.println(); } @lombok.Data static class B { String name; } }";
    let migration = Migration::new(17, CLEAN, &[("A.java", source)]);
    let text = String::from_utf8_lossy(&migration.result["A.java"]).into_owned();
    let (start, end) = (text.find("private static int hashOf").unwrap(), text.rfind("hashCode();").unwrap());
    let helper = &text[start..end + text[end..].find('}').unwrap() + 1];
    let moved = text.replace(helper, "").replacen("class A {", &format!("class A {{ {helper}"), 1);
    assert!(migration.with_slip(&text, &moved).exits(1).text().contains("the result uses the class A"));
}

#[test]
fn the_teams_null_check_gets_the_same_variable() {
    let checks =
        "package team; public class Checks { public static void that(boolean holds, String text, Object... more) {} }";
    let source = "@lombok.Builder class A { @lombok.Singular java.util.List<String> tags; \
                  int f(@lombok.NonNull String left, @lombok.NonNull String right) { return 1; } }";
    let flags = ["--null-check", "team.Checks.that({name} != null, {message})"];
    Migration::new(17, &flags, &[("A.java", source), ("team/Checks.java", checks)]).rejects(&[
        ("left != null", "left == null"),
        ("left != null", "right != null"),
        ("Checks.that(right", "if (left.isEmpty()) Checks.that(right"),
    ]);
}

#[test]
fn right_migrations_that_once_raised_an_alarm_pass() {
    let source = r#"import lombok.*;
class A implements Comparable<String> {
    @lombok.experimental.Delegate Comparable<String> inner;
    int count;
    @SneakyThrows @Synchronized int next() { return count++; }
    class B { @SneakyThrows @Locked void reset() { if (count > 0) count = 0; } }
    class C { @SneakyThrows @Locked.Read int read() { for (int i = 0; ; i++) { if (i > count) return i; } } }
    static class Constants {
        @Getter(AccessLevel.PRIVATE) final int most = 4;
        <T extends java.io.Serializable & java.io.Closeable> int use(T given) throws Exception { @Cleanup T own = given; return own.hashCode(); }
        @EqualsAndHashCode static class Folded { @EqualsAndHashCode.Include static final long LIMIT = 1L << 40; int size; }
    }
}"#;
    for (release, config) in [(8, NO_MARKS), (17, "")] {
        let flags = ["--style", "clean", "--tidy", "try-with-resources"];
        Migration::new(release, &flags, &[("A.java", source), ("lombok.config", config)]);
    }
}

#[test]
fn a_class_of_200_fields_is_proved() {
    let types = ["boolean", "String", "long", "double", "int[]"];
    let fields =
        String::from_iter((0..200).map(|it| format!("@Builder.Default {} f{it} = make();\n", types[it % 4 / 3])));
    let values = String::from_iter((0..200).map(|number| format!("{} f{number};\n", types[number % 5])));
    let source = format!(
        "import lombok.*;\n@EqualsAndHashCode class A {{\n{values}}}\n@Data class B {{\n{values}}}\n\
         @Builder class C {{\n{fields}static <T> T make() {{ return null; }} }}\n"
    );
    Migration::new(17, CLEAN, &[("A.java", &source)]).rejects(&[("f195 == other.f195", "f195 == f195")]);
}

#[test]
fn the_verdict_names_the_assumptions_that_it_has_used() {
    let assumptions = |source: &str| {
        let report =
            verify(&Project::new([("A.java", source)]), &["--style", "clean", "--release", "17"]).exits(0).text();
        Vec::from_iter(report.lines().filter_map(|line| line.strip_prefix("assumed: ")).map(str::to_owned))
    };
    assert_eq!(assumptions("@lombok.Data class A { long id; }"), [""; 0]);
    assert!(assumptions("@lombok.Data class A { String name; }").contains(&"a value equals itself".to_owned()));
    assert_eq!(assumptions("@lombok.extern.java.Log class A {}")[0], "making a logger has no effect");
}

#[test]
fn a_common_cause_comes_first_and_few_differences_follow() {
    let classes = String::from_iter((0..9).map(|number| format!("@lombok.Data class A{number} {{ String name; }}\n")));
    let flags = ["--style", "clean", "--generated-annotation", "team.Generated", "--create-missing"];
    let result = Setup::new(jdk::lomboks()[0], 17).restyle(&files_of([("A.java", &*classes)]), &flags);
    let report = compare_restyled(&result.before, &result.after, &flags[2..]).exits(1).text();
    assert!(
        report.starts_with("likely cause: 27 differences come from rules") && report.contains("`--style clean`"),
        "{report}"
    );
    assert!(report.contains("not shown: 13 changed, 4 extra;") && report.matches("extra: ").count() == 5, "{report}");
    let report = compare_restyled(&result.before, &result.after, &["--style", "clean", "--show-all"]).exits(1).text();
    assert!(report.lines().next().unwrap().contains("has gained `@team.Generated()"), "{report}");
    assert!(report.matches("changed: ").count() > 50 && !report.contains("not shown"), "{report}");
}

mod slow {
    use super::*;
    use crate::support::batch::check_each;
    use crate::support::fixture::Fixture;

    #[test]
    fn every_fixture_is_proved_with_the_rules_that_change_behaviour() {
        check_each(&Fixture::selected(), |fixture| {
            let setups = fixture.setups(jdk::lomboks()).into_iter().filter(|setup| setup.release <= jdk::version());
            for setup in setups.take(1) {
                let flags = ["--style=idiomatic", "--tidy=try-with-resources,records,unused-builders,bare-accessors"];
                let before = setup.with_lombok().compile(&fixture.files).unwrap();
                let after = setup.without_lombok().compile(&setup.with_flags(&flags).expand(&fixture.files));
                compare_restyled(&before, &after.unwrap_or_else(|errors| panic!("{errors}")), &flags).exits(0);
            }
        });
    }

    #[test]
    fn generated_classes_are_proved_with_the_rules_that_change_behaviour() {
        crate::support::samples::check_samples(60, |sample, original| {
            let Ok(original) = original else { return };
            let flags =
                ["--style=clean", "--tidy=objects-hash,try-with-resources,records,unused-builders,bare-accessors"];
            let result = sample.setup.with_flags(&flags).expand(&sample.files());
            let described = || format!("{}\n{}", sample.describe(), String::from_utf8_lossy(&result[sample.path]));
            let after = sample.setup.without_lombok().compile(&result);
            let after = after.unwrap_or_else(|errors| panic!("{errors}\n{}", described()));
            let comparison = compare_restyled(&Project::new(original), &after, &flags);
            assert!(comparison.code == Some(0), "{comparison}\n{}", described());
        });
    }
}
