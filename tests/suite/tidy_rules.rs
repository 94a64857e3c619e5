//! Where each rule applies, and where it has to hold back. Each result is compiled and verified.

use crate::support::differential::Setup;
use crate::support::jdk;
use crate::support::project::{Files, Project, Run, UNLOMBOK, assert_has};

const IMPORTS: &str =
    "import java.io.*;\nimport java.util.*;\nimport lombok.*;\nimport lombok.experimental.Delegate;\n";
pub const CLEAN: &[&str] = &["--style", "clean"];

/// Gives `A.java` as the flags rewrite it, on one line.
pub fn restyled(source: &str, others: &[(&str, &str)], flags: &[&str]) -> String {
    restyled_in("", source, others, flags)
}

pub fn restyled_in(folder: &str, source: &str, others: &[(&str, &str)], flags: &[&str]) -> String {
    let source = [IMPORTS, source].concat();
    let all = others.iter().copied().chain([("A.java", &*source)]);
    let files = Files::from_iter(all.map(|(name, text)| ([folder, name].concat(), text.into())));
    Setup::new(jdk::lomboks()[0], 17).restyle(&files, flags).on_one_line(&format!("{folder}A.java"))
}

#[test]
fn equals_is_one_chain_and_a_hash_has_a_line_for_each_field() {
    let text =
        restyled("@Data class A { long id; String name; String note; String getNote() { return note; } }", &[], CLEAN);
    assert_has(
        &text,
        &[
            "return o instanceof A other && other.canEqual(this) && getId() == other.getId() && Objects.equals(getName(), other.getName())",
            "result = 59 * result + Long.hashCode(getId()); result = 59 * result + hashOf(getName());",
            "result = 59 * result + hashOf(getNote());",
        ],
    );
}

#[test]
fn a_null_check_joins_the_assignment_only_where_nobody_can_tell() {
    let fields = "{ final int id; final @NonNull String name; }";
    let text = restyled(
        &format!("@AllArgsConstructor class A {fields} @AllArgsConstructor class B extends Thread {fields}"),
        &[],
        CLEAN,
    );
    assert_has(
        &text,
        &[
            "A(int id, String name) { this.id = id; this.name = Objects.requireNonNull(name, \"name is marked non-null but is null\"); }",
            "B(int id, String name) { Objects.requireNonNull(name, \"name is marked non-null but is null\"); this.id = id;",
        ],
    );
}

#[test]
fn a_null_check_joins_a_written_assignment_that_comes_first() {
    let source = "class A {\n Object a, b;\n void first(@NonNull String a) {\n this.a = a;\n }\n\
                  void second(String a, @NonNull String b) {\n this.a = a;\n this.b = b;\n }\n}";
    let text = restyled(source, &[], CLEAN);
    assert_has(&text, &["(String a) { this.a = Objects.requireNonNull(a, ", "String b) { Objects.requireNonNull(b, "]);
}

#[test]
fn a_wrapper_stays_only_around_what_can_throw_a_checked_exception() {
    let needless = [
        "int m() { return \"\".length(); }",
        "void m() throws IOException { System.in.read(); }",
        "void m() { try { System.in.read(); } catch (IOException e) { throw new UncheckedIOException(e); } }",
        "Object m() { return (java.util.concurrent.Callable<Integer>) () -> System.in.read(); }",
        "void m() { try (Scanner scanner = new Scanner(\"\")) { scanner.next(); } }",
        "void m() { Optional.empty().orElseThrow(IllegalStateException::new); }",
    ];
    let needed = [
        "void m() { System.in.read(); }",
        "void m() { new FileReader(\"\"); }",
        "void m() { try (Reader reader = new StringReader(\"\")) { reader.toString(); } }",
        "void m() { Optional.empty().orElseThrow(IOException::new); }",
        "Object m() { return new Object() { int first = System.in.read(); }; }",
        "void m() { try { System.in.read(); } catch (EOFException e) { return; } }",
        "<T extends Exception> void m(T t) { throw t; }",
    ];
    let class = |methods: &[&str]| {
        let numbered = methods
            .iter()
            .enumerate()
            .map(|(n, it)| format!("@SneakyThrows {}\n", it.replace(" m(", &format!(" m{n}("))));
        restyled(&format!("class A {{\n{}}}", String::from_iter(numbered)), &[], CLEAN)
    };
    let text = class(&needless);
    assert!(!text.contains("Throwable") && !text.contains("sneakyThrow"), "{text}");
    let text = class(&needed);
    assert_eq!(text.matches("catch (Throwable").count(), needed.len(), "{text}");
}

#[test]
fn a_test_that_nothing_calls_or_overrides_declares_its_exceptions() {
    let annotation = |package: &str, name: &str| format!("package {package}; public @interface {name} {{}}");
    let others = [
        ("org/junit/jupiter/api/Test.java", &*annotation("org.junit.jupiter.api", "Test")),
        ("org/testng/annotations/BeforeMethod.java", &annotation("org.testng.annotations", "BeforeMethod")),
        ("B.java", "class B extends A { void overridden() {} void f() { calledElsewhere(); } }"),
    ];
    let methods = ["alone", "called", "calledElsewhere", "overridden", "run"].map(|name| {
        format!(
            "@Test @SneakyThrows {}void {name}() {{ System.in.read(); }}\n",
            if name == "run" { "public " } else { "" }
        )
    });
    let source = format!(
        "import org.junit.jupiter.api.Test;\nclass A implements Runnable {{\n{}void g() {{ called(); }}\n\
         @org.testng.annotations.BeforeMethod @SneakyThrows void setUp() throws IOException {{ wait(); }}\n}}",
        methods.concat()
    );
    assert_eq!(restyled(&source, &others, CLEAN).matches("catch (Throwable").count(), 6, "outside a test source");
    let text = restyled_in("src/test/java/", &source, &others, CLEAN);
    assert_has(
        &text,
        &[
            "void alone() throws IOException { System.in.read(); }",
            "setUp() throws IOException, InterruptedException {",
        ],
    );
    assert_eq!(text.matches("catch (Throwable").count(), 4, "{text}");
}

#[test]
fn without_types_the_wrapper_stays_and_the_run_says_so() {
    let project = Project::new([("A.java", "class A { @lombok.SneakyThrows void m(lib.Part part) { part.run(); } }")]);
    let run = project.unlombok(&["diff", "--style", "clean"]).exits(0).says(&["could spare up to 1 wrapper"]);
    assert!(run.text().contains("catch (Throwable"), "{run}");
    let no_jdk = Run::of(project.command(UNLOMBOK, &["diff", "--style", "clean"]).env("JAVA_HOME", project.root()));
    assert_eq!(no_jdk.exits(0).text(), run.text());
}

#[test]
fn private_members_lose_their_dollar_and_written_builder_parts_follow() {
    let source = "@Builder class A { @Builder.Default List<String> tags = List.of(); @Singular Map<String, Long> counts;\n\
                  @Synchronized void run() {}\n\
                  static class ABuilder { ABuilder tag(String tags) { tags$value = List.of(tags); tags$set = true; return this; } } }";
    let text = restyled(source, &[], CLEAN);
    assert_has(
        &text,
        &[
            "this.tags = List.of(tags); tagsSet = true;",
            "tagsSet ? tags : defaultTags()",
            "synchronized ($lock)",
            "countsKeys",
        ],
    );
    assert!(text.split('"').step_by(2).all(|code| !code.replace("$lock", "").contains('$')), "{text}");
}

#[test]
fn a_name_stays_where_a_stream_or_a_string_has_it() {
    assert_has(
        &restyled(
            "@Builder class A { @Builder.Default int n = 1; static class ABuilder implements Serializable {} }",
            &[],
            CLEAN,
        ),
        &["int n$value;"],
    );
    let source = "class A { @Synchronized static Object run() throws Exception { return A.class.getDeclaredField(\"$LOCK\"); } }";
    assert_has(&restyled(source, &[], CLEAN), &["synchronized ($LOCK)"]);
    assert_has(
        &restyled("class A { int LOCK; @Synchronized static void run() {} }", &[], CLEAN),
        &["synchronized (METHOD_LOCK)"],
    );
}

#[test]
fn a_delegate_names_its_parameters() {
    let others = [("Store.java", "interface Store { void put(String title); }")];
    let text = restyled(
        "class A { @Delegate Store store; @Delegate org.slf4j.IMarkerFactory markers; @Delegate Comparable<File> order; }",
        &others,
        CLEAN,
    );
    assert_has(&text, &["put(String title)", "compareTo(File "]);
    assert!(!text.contains("arg0"), "{text}");
}

#[test]
fn a_logger_goes_only_if_nothing_can_miss_it() {
    let logger = |class: &str| restyled(&format!("@lombok.extern.slf4j.Slf4j class A {class}"), &[], CLEAN);
    for unused in [
        "{}",
        "{ /* log */ double d = Math.log(1); }",
        "implements Serializable { static final long serialVersionUID = 1; }",
    ] {
        let text = logger(unused);
        assert!(!text.contains("Logger") && !text.contains("static {"), "{text}");
    }
    for used in [
        "{ class B { void f() { log.info(\"\"); } } }",
        "{ Runnable r = () -> A.log.info(\"\"); }",
        "{ String field = \"log\"; }",
    ] {
        assert_has(&logger(used), &["Logger log ="]);
    }
    // The default `serialVersionUID` shows whether there is a static initializer.
    assert_has(&logger("extends Exception {}"), &["Logger log ="]);
}

#[test]
fn a_resource_has_to_be_closeable_and_never_assigned() {
    let source = "class A {\n void f() throws IOException {\n @Cleanup Reader in = new StringReader(\"\");\n in.read();\n }\n\
                  void g() throws IOException {\n @Cleanup Reader again = null;\n again = new StringReader(\"\");\n }\n\
                  void h() {\n @Cleanup A own = this;\n own.h();\n }\n void close() {}\n}";
    let text = restyled(source, &[], &["--tidy", "try-with-resources"]);
    assert_has(&text, &["try (Reader in = new StringReader(\"\")) { in.read(); }", "again.close();", "own.close();"]);
    assert!(!restyled(source, &[], CLEAN).contains("try ("));
}

#[test]
fn no_style_writes_what_javac_supplies() {
    let text = restyled(
        "@Data public class A {} @NoArgsConstructor class B {} @Data class C { void canEqual(C other, int n) {} }",
        &[],
        &[],
    );
    assert!(!text.contains("public A()") && !text.contains("result") && text.contains("public B()"), "{text}");
    let overloaded = [("Base.java", "class Base { boolean canEqual(A other) { return false; } }")];
    assert_has(
        &restyled("@EqualsAndHashCode(callSuper = false) class A extends Base {}", &overloaded, &[]),
        &["canEqual((Object) this)"],
    );
    assert_has(&text, &["other.canEqual(this)"]);
}

#[test]
fn bare_accessors_leave_a_fields_comment_whole_and_copy_none() {
    let comment =
        "/**\n * In cents.\n * -- GETTER --\n * Gives it.\n * @return the price\n * @deprecated Use another.\n */";
    let source = format!("@Data @Builder @With @AllArgsConstructor class A {{\n{comment}\nlong price;\n}}");
    let text = restyled(&source, &[], &["--tidy", "bare-accessors"]);
    assert_has(&text, &[&format!("{} long price;", Vec::from_iter(comment.split_whitespace()).join(" "))]);
    assert_eq!(text.matches("/**").count(), 1, "{text}");
}
