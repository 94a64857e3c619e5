//! Where the features that need types find them, and what happens when they can't. The `typed-` fixtures show the results.

use crate::support::differential::Setup;
use crate::support::project::{Files, Project, Run, UNLOMBOK};
use crate::support::{jdk, maven, tools};
use crate::{EXPANDED, LOMBOK};

const FRONT: &str = "package app;\n\nclass Front {\n    @lombok.experimental.Delegate lib.Part part;\n}\n";
const PART: &str = "package lib;\n\npublic class Part {\n    @lombok.Getter int size;\n}\n";
const FORWARDED: &str = "return part.getSize();";

fn without_jdk(project: &Project, args: &[&str]) -> Run {
    Run::of(project.command(UNLOMBOK, args).env("JAVA_HOME", project.path("no-jdk")))
}

#[test]
fn only_a_place_that_needs_types_needs_a_jdk() {
    let project = Project::new([("A.java", LOMBOK), ("app/Front.java", FRONT), ("lib/Part.java", PART)]);
    assert!(!without_jdk(&project, &["check"]).exits(1).stderr.contains("JAVA_HOME"));
    without_jdk(&project, &["apply"]).exits(1).says(&["Front.java:4", "@Delegate", "JAVA_HOME"]);
    assert_eq!((project.text("A.java"), project.text("app/Front.java")), (EXPANDED.into(), FRONT.into()));
}

#[test]
fn one_file_sees_siblings_that_still_use_lombok() {
    let test = "src/test/java/app/Front.java";
    let project = Project::new([(test, FRONT), ("src/main/java/lib/Part.java", PART)]);
    let edited = FRONT.replace("part;", "piece;");
    let piped = project.feed(UNLOMBOK, &["apply", "-", "--stdin-filename", test], edited).exits(0);
    assert!(piped.text().contains("return piece.getSize();"), "{piped}");

    project.unlombok(&["apply", test]).exits(0);
    assert!(project.text(test).contains(FORWARDED));
    assert_eq!(project.text("src/main/java/lib/Part.java"), PART);
}

#[test]
fn modules_with_the_same_class_names_keep_apart_in_one_jvm() {
    let other = PART.replace("size", "weight");
    let project = Project::new([
        ("pom.xml", "<project/>"),
        ("src/main/java/app/Front.java", FRONT),
        ("src/main/java/lib/Part.java", PART),
        ("src/it/java/lib/Part.java", &other),
        ("nested/pom.xml", "<project/>"),
        ("nested/src/main/java/app/Front.java", FRONT),
        ("nested/src/main/java/lib/Part.java", &other),
    ]);
    // Each JVM writes a log of its own, and prints one too.
    let logging = "-Xlog:gc:file=jvm-%p.log -Xlog:class+load";
    Run::of(project.command(UNLOMBOK, &["apply"]).env("JAVA_TOOL_OPTIONS", logging)).exits(0);
    assert!(project.text("src/main/java/app/Front.java").contains(FORWARDED));
    assert!(project.text("nested/src/main/java/app/Front.java").contains("return part.getWeight();"));
    assert_eq!(project.files().keys().filter(|name| name.starts_with("jvm-")).count(), 1);
}

#[test]
fn modules_that_are_inspected_together_see_only_their_own_dependencies() {
    let project = Project::new([("pom.xml", maven::aggregator(&["a", "b", "c", "d"]))]);
    let file = |module: &str| format!("{module}/src/main/java/{module}/User.java");
    for (module, dependencies) in [("a", ""), ("b", &maven::dependency_on("a")), ("c", ""), ("d", "")] {
        project.write(format!("{module}/pom.xml"), maven::module(module, dependencies));
        let method = "void run(lib.Part part) { val size = part.getSize(); }";
        project.write(file(module), format!("package {module};\nimport lombok.val;\nclass User {{ {method} }}\n"));
    }
    project.write("a/src/main/java/lib/Part.java", PART);
    project.write("c/src/main/java/lib/Part.java", PART.replace("int", "long"));

    project.unlombok(&["apply"]).exits(1).says(&["`lib.Part`", "1 left with Lombok"]);
    for (module, declaration) in [("a", "int size"), ("b", "int size"), ("c", "long size"), ("d", "val size")] {
        assert!(project.text(&file(module)).contains(declaration), "{module}");
    }
}

/// The module `owner` has a `Lib` that gives a `long`. `user` has one that gives an `int`, and compiles `borrowed` too.
fn with_borrowed_sources(borrowed: &str) -> Project {
    let plugin = format!(
        "<build><plugins><plugin><artifactId>build-helper-maven-plugin</artifactId><executions><execution>
           <goals><goal>add-source</goal></goals>
           <configuration><sources><source>../owner/src/main/java/{borrowed}</source></sources></configuration>
         </execution></executions></plugin></plugins></build>"
    );
    let user = |name: &str, imports: &str, value: &str| {
        format!("package {name};\nimport lombok.val;\n{imports}\nclass User {{ void run() {{ val x = {value}; }} }}\n")
    };
    let lib = |package: &str, ty: &str| {
        format!("package {package}; public class Lib {{ public static {ty} get() {{ return 0; }} }}")
    };
    Project::new([
        ("pom.xml", maven::aggregator(&["owner", "user"])),
        ("owner/pom.xml", maven::pom("owner", "")),
        ("owner/src/main/java/app/Lib.java", lib("app", "long")),
        ("owner/src/main/java/other/Empty.java", "package other; class Empty {}".into()),
        ("owner/src/main/java/first/User.java", user("first", "", "app.Lib.get()")),
        ("owner/src/main/java/same/User.java", user("same", "", "1.0")),
        ("owner/src/main/java/differing/User.java", user("differing", "import app.*; import other.*;", "Lib.get()")),
        ("user/pom.xml", maven::pom("user", &plugin)),
        ("user/src/main/java/other/Lib.java", lib("other", "int")),
        ("user/src/main/java/app/User.java", user("app", "import other.*;", "Lib.get()")),
    ])
}

#[test]
fn a_module_that_borrows_a_package_sees_no_more_of_its_owner() {
    let project = with_borrowed_sources("same");
    project.unlombok(&["apply", "--release", "8", "--lombok-version", "1.18.48", "--jobs", "1"]).exits(0);
    assert!(project.text("user/src/main/java/app/User.java").contains("int x"));
    assert!(project.text("owner/src/main/java/differing/User.java").contains("long x"));
    assert!(project.text("owner/src/main/java/same/User.java").contains("double x"));
}

#[test]
fn a_file_that_has_other_types_in_another_module_stays() {
    let project = with_borrowed_sources("differing");
    let run = project.unlombok(&["apply", "--release", "8", "--lombok-version", "1.18.48"]);
    run.exits(1).says(&["the module user compiles this file too", "1 left with Lombok"]);
    assert!(project.text("owner/src/main/java/differing/User.java").contains("val x"));
}

#[test]
fn a_jvm_that_fails_is_reported_with_its_own_words() {
    let project = Project::new([("app/Front.java", FRONT), ("lib/Part.java", PART)]);
    let run = Run::of(project.command(UNLOMBOK, &["apply", "app"]).env("JAVA_TOOL_OPTIONS", "-XX:+NoSuchOption"));
    run.exits(1).says(&["Front.java:4", "NoSuchOption"]);
    assert_eq!(project.text("app/Front.java"), FRONT);
}

#[test]
fn a_missing_type_is_named_and_either_flag_supplies_it() {
    let project = Project::new([("one/app/Front.java", FRONT), ("two/lib/Part.java", PART)]);
    project.unlombok(&["apply", "one", "--sourcepath", "typo"]).exits(1).says(&[
        "`lib.Part`",
        "--classpath",
        "typo does not exist",
    ]);
    assert_eq!(project.text("one/app/Front.java"), FRONT);
    assert!(project.unlombok(&["diff", "one", "--sourcepath", "two"]).exits(0).text().contains(FORWARDED));

    let part = Files::from([("lib/Part.java".to_owned(), PART.into())]);
    let classes = Setup::new(jdk::lomboks()[0], 17).with_lombok().compile(&part).unwrap();
    let classes = classes.root().to_str().unwrap();
    assert!(project.unlombok(&["diff", "one", "--classpath", classes]).exits(0).text().contains(FORWARDED));
}

/// A class with `val` and two extension methods at hand.
fn class(name: &str, members: &str) -> (String, String) {
    let imports = "import gone.Missing;\nimport lombok.val;\nimport lombok.experimental.*;";
    (format!("{name}.java"), format!("{imports}\n@ExtensionMethod(More.class)\nclass {name} {{\n{members}\n}}\n"))
}

fn with_extensions(classes: impl IntoIterator<Item = (String, String)>) -> Project {
    let project = Project::new(classes);
    let methods = "public static void go(Runnable task) {} public static String text(Object any) { return null; }";
    project.write("More.java", format!("class More {{ {methods} }}"));
    project.write("Half.java", "class Half extends gone.Base { int pick(Object any) { return 1; } }");
    project
}

#[test]
fn no_type_is_guessed() {
    let project = with_extensions([
        class("Overload", "void run(Missing it) { val most = Math.max(it.size(), 1); }"),
        class("Inferred", "void run(Missing it) { val list = java.util.Arrays.asList(it); }"),
        class("Inherited", "void run(Half half) { val picked = half.pick(\"text\"); }"),
        class("Receiver", "void run(Missing it) { it.go(); }"),
        class("Supertype", "void run(Half half) { half.go(); }"),
        class("Lambda", "void run(Missing it) { it.each(item -> item.go()); }"),
        class("Forwarding", "@Delegate Half half;"),
        class("Excluding", "@Delegate(excludes = Missing.class) Runnable task;"),
        class("Forwarded", "interface Source { Missing next(); } @Delegate Source source;"),
    ]);
    let before = project.files();
    let run = project.unlombok(&["apply", "--release", "8"]).exits(1).says(&["9 left"]);
    assert_eq!(run.stderr.matches("since `gone.").count(), 9, "{run}");
    assert!(project.files() == before);
}

#[test]
fn a_missing_type_that_crashes_javac_17_is_no_fault_of_ours() {
    let members = "Missing pick(Missing it) { it.go(); return switch (it) { case ONE -> it; case TWO -> it; }; }";
    with_extensions([class("A", members)]).unlombok(&["apply"]).exits(1).says(&["needs-types", "--classpath"]);
}

#[test]
fn errors_that_bear_on_nothing_block_nothing() {
    let members = "Missing field;\n@Delegate Broken broken;\n\
        void run(Missing it) { it.call(); Missing.text(); val size = \"a\".text().length(); val name = (String) it.name(); }";
    let project = with_extensions([class("A", members)]);
    project.write("Broken.java", "class Broken { public void work() { int = ; } private gone.Missing hidden; }");
    project.unlombok(&["apply", "--release", "8"]).exits(0);
    let result = project.text("A.java");
    for expected in
        ["final int size = More.text(\"a\").length();", "final String name", "broken.work();", "Missing.text();"]
    {
        assert!(result.contains(expected), "{expected}\n{result}");
    }
}

#[test]
fn what_lombok_cannot_compile_is_left() {
    let project = with_extensions([
        class("Static", "@Delegate static Runnable task;"),
        class("Array", "@Delegate String[] names;"),
        class("Recursive", "class Inner { @Delegate Runnable task; } @Delegate Inner inner;"),
        class("Ping", "@Delegate Pong pong;"),
        class("Pong", "@Delegate Ping ping;"),
        class("Clash", "class Box<T> { @Delegate Maker<T> maker; } interface Maker<E> { <T> T make(E from); }"),
        class("Unnamed", "void run() { val counter = new Object() { int seen; }; counter.seen++; }"),
    ]);
    let causes = [
        "static field",
        "no class or interface",
        "`Recursive.Inner` has a `@Delegate`",
        "type parameter `T`",
        "`counter`",
    ];
    project.unlombok(&["diff", "--release", "8"]).exits(1).says(&causes).says(&["7 left"]);
}

#[test]
fn a_generated_call_that_lombok_would_redirect_is_refused() {
    let source = "@lombok.experimental.ExtensionMethod(java.util.Objects.class) @lombok.Data class A { String name; }";
    Project::new([("A.java", source)]).unlombok(&["diff"]).exits(1).says(&["a generated call of `equals`"]);
}

#[test]
fn an_old_lombok_gets_types_where_var_would_differ() {
    let body = "val none = null; val task = new Thread() {}; val one = 1, two = \"2\"; val plain = 3;";
    let project = Project::new([("A.java", format!("import lombok.val;\nclass A {{ void run() {{ {body} }} }}"))]);
    project.unlombok(&["apply", "--release", "11", "--lombok-version", "1.18.20"]).exits(0);
    let expected = "final Object none = null; final Thread task = new Thread() {}; \
        final int one = 1; final String two = \"2\"; final var plain = 3;";
    assert_eq!(project.text("A.java"), format!("class A {{ void run() {{ {expected} }} }}"));
}

#[test]
fn a_long_chain_of_variables_gets_the_types_that_lombok_gives_it() {
    let chain = |name: &str, first: &str, step: &str| {
        let links = String::from_iter(
            (1..12).map(|at| format!("val v{at} = {};\n", step.replace('#', &format!("v{}", at - 1)))),
        );
        let body =
            format!("val v0 = {first};\n{links}for (val last : java.util.Arrays.asList(v11)) {{ val same = last; }}");
        (format!("{name}.java"), format!("import lombok.val;\nclass {name} {{ void run() {{\n{body}\n}} }}"))
    };
    let project = Project::new([
        chain("Plain", "\"a\"", "#.trim()"),
        chain("Growing", "1", "java.util.Optional.of(#)"),
        // Java's `var` takes a newer release, whose buffers have other methods.
        chain("Newer", "java.nio.ByteBuffer.allocate(1)", "#.hashCode() > 0 ? # : #"),
        chain("Wider", "new Object() {}", "#.hashCode() > 0 ? new Thread() {} : new Thread() {}"),
    ]);
    project.edit("Newer.java", "val v8 = v7.hashCode() > 0 ? v7 : v7", "val v8 = v7.flip()");
    let diff = project.unlombok(&["diff", "--release", "8"]).exits(0).text();
    let expected =
        ["final String v11", "final String same", "final ByteBuffer v7", "final Buffer v11", "final Thread v11"];
    crate::support::project::assert_has(&diff, &expected);
    let jar = tools::LOMBOKS[0].jar();
    project.unlombok(&["verify", "--release", "8", "--lombok", jar.to_str().unwrap()]).exits(0);

    project.edit("Plain.java", "v8.trim()", "v8.absent()");
    project.unlombok(&["diff", "--release", "8", "Plain.java"]).exits(1).says(&["absent"]);
}

#[test]
fn a_lambdas_parameter_waits_for_the_other_arguments() {
    let source = "import java.util.function.*; import lombok.val;
        class A<T> {
            A(Consumer<T> first, T last) {}
            static <T> void call(Consumer<T> first, T last) {}
            static <T> void supply(Consumer<T> first, Supplier<T> last) {}
            static <T, R> void pipe(T first, Function<T, R> second, Consumer<R> last) {}
            void run() {
                val text = \"x\";
                call(it -> { val called = it; }, text);
                new A<>(it -> { val made = it; }, text);
                supply(it -> { val supplied = it; }, () -> text);
                pipe(text, it -> { val piped = it; return piped; }, it -> { val ended = it; });
            }
        }";
    let diff = Project::new([("A.java", source)]).unlombok(&["diff", "--release", "8"]).exits(0).text();
    for name in ["called", "made", "supplied", "piped", "ended"] {
        assert!(diff.contains(&format!("final String {name}")), "{name}\n{diff}");
    }
}

#[test]
fn a_missing_library_in_an_argument_does_not_matter_once_the_receiver_is_known() {
    let body = "val names = new java.util.ArrayList<String>(); val result = names.removeIf(name -> it.hides(name));";
    let source = format!("import lombok.val; import org.gone.Thing; class A {{ void run(Thing it) {{ {body} }} }}");
    let diff = Project::new([("A.java", source)]).unlombok(&["diff", "--release", "8"]).exits(0).text();
    assert!(diff.contains("final boolean result"), "{diff}");
}

#[test]
fn a_jar_for_several_releases_is_read_for_the_modules_own() {
    let project = Project::new([("src/A.java", "class A { void run() { lombok.val all = lib.L.all(); } }")]);
    let mut jar = zip::ZipWriter::new(std::fs::File::create(project.path("lib.jar")).unwrap());
    let mut add = |name: &str, bytes: &[u8]| {
        jar.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut jar, bytes).unwrap();
    };
    add("META-INF/MANIFEST.MF", b"Manifest-Version: 1.0\nMulti-Release: true\n");
    for (folder, ty) in [("", "Collection"), ("META-INF/versions/9/", "List")] {
        let source =
            format!("package lib; public class L {{ public static java.util.{ty}<String> all() {{ return null; }} }}");
        let library = Project::new([("lib/L.java", source)]);
        Run::of(&mut library.command("javac", &["--release", "8", "lib/L.java"])).exits(0);
        add(&format!("{folder}lib/L.class"), &library.files()["lib/L.class"]);
    }
    jar.finish().unwrap();
    let diff = project.unlombok(&["diff", "src", "--release", "8", "--classpath", "lib.jar"]).exits(0).text();
    assert!(diff.contains("final Collection<String> all"), "{diff}");
}

#[test]
fn the_release_decides_what_the_platform_offers() {
    let members = "@lombok.experimental.Delegate java.util.Collection<String> all;";
    let project = Project::new([("A.java", format!("class A {{ {members} }}"))]);
    project.write("B.java", "class B { void run(java.nio.ByteBuffer bytes) { lombok.val flipped = bytes.flip(); } }");
    let diff = project.unlombok(&["diff", "--release", "8"]).exits(0).text();
    assert!(diff.contains("final Buffer flipped") && !diff.contains("IntFunction"), "{diff}");
    let jar = tools::LOMBOKS[0].jar();
    project.unlombok(&["verify", "--release", "8", "--lombok", jar.to_str().unwrap()]).exits(0);

    let hidden =
        Project::new([("C.java", "class C { void run(sun.misc.Unsafe it) { lombok.val size = it.pageSize(); } }")]);
    assert!(hidden.unlombok(&["diff", "--release", "8"]).exits(0).text().contains("final int size"));
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let (name, source) = class("A", "// é😀\nvoid run() {\n    val text = \"😀\"\n        .text();\n}");
    let as_saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let project =
        with_extensions([(name, source.clone()), ("B.java".into(), as_saved(&source.replace("class A", "class B")))]);
    project.unlombok(&["apply", "--release", "8"]).exits(0);
    assert!(project.text("A.java").contains("final String text = More.text(\"😀\");"));
    assert_eq!(project.text("B.java"), as_saved(&project.text("A.java").replace("class A", "class B")));
}

#[test]
fn features_can_be_expanded_one_at_a_time() {
    let project = with_extensions([class("A", "@Delegate Runnable task;\nvoid start() { val text = task.text(); }")]);
    project.unlombok(&["apply", "--release", "8", "--only", "val"]).exits(0);
    let result = project.text("A.java");
    assert!(result.contains("final String text = task.text();") && result.contains("@Delegate"), "{result}");
}

#[test]
fn an_extension_whose_qualified_name_is_obscured_is_a_misuse() {
    let extension = "static class Sizes { public static int size(String text) { return 1; } }";
    for (field, parameter) in [("", "shop"), ("static int Sizes;", "text")] {
        let members = format!("{field} {extension} int of(String {parameter}) {{ return {parameter}.size(); }}");
        let source =
            format!("package shop; @lombok.experimental.ExtensionMethod(A.Sizes.class) class A {{ {members} }}");
        let project = Project::new([("shop/A.java", source)]);
        project.unlombok(&["apply"]).exits(1).says(&["[misuse]", "a variable hides the name of `shop.A.Sizes`"]);
        assert!(Setup::new(jdk::lomboks()[0], 17).with_lombok().compile(&project.files()).is_err());
    }
}

#[test]
fn an_error_that_hides_a_type_is_quoted_with_its_code() {
    let source = "import lib.Mark;\nimport lib.Pair;\nclass A { @Mark @lombok.experimental.Delegate Pair<A, A> pair; }";
    let run = Project::new([("A.java", source)]).unlombok(&["diff"]).exits(1);
    // JDK 17 stops at the missing annotation, where JDK 25 goes on and finds the missing type itself.
    let cause =
        if jdk::version() <= 17 { "at `Pair`, javac says: cannot find symbol" } else { "`lib.Pair` can't be found" };
    run.says(&[cause]);
}

#[test]
fn members_that_a_file_does_not_name_still_count() {
    let main = "import lombok.*;\nclass Main {
    @SneakyThrows void read() { try (Stream stream = new Stream()) {} }
    @SneakyThrows void start() { new Task() {}.hashCode(); }
    void pick() {
        val adapted = Picker.pick(text -> {});
        val wide = Picker.choose(text -> {});
        val constant = hashCode() > 0 ? Picker.SMALL : (byte) 1;
    }\n}\n";
    let picker = "class Picker {
        private static final int HIDDEN = 1;
        static final int SMALL = HIDDEN;
        static int pick(OnThird listener) { return 0; }
        static <T> String pick(T any) { return null; }
        static int choose(Wide wide) { return 0; }
        static long choose(java.util.function.Consumer<Long> consumer) { return 0; }
    }";
    let project = Project::new([
        ("Main.java", main),
        ("Picker.java", picker),
        ("Stream.java", "class Stream implements AutoCloseable { public void close() throws java.io.IOException {} }"),
        ("Task.java", "abstract class Task implements Runnable { public void run() {} }"),
        ("Listener.java", "interface Listener { void first(); void second(); void third(String text); }"),
        ("OnThird.java", "interface OnThird extends Listener { default void first() {} default void second() {} }"),
        ("Wide.java", "interface Wide { void one(String text); void two(); void three(); }"),
    ]);
    project.unlombok(&["apply", "--release", "8", "--tidy", "sneaky-throws"]).exits(0);
    let result = project.text("Main.java");
    for expected in ["final int adapted", "final long wide", "final byte constant", "void start() { new Task()"] {
        assert!(result.contains(expected), "{expected}\n{result}");
    }
    assert_eq!(result.matches("catch (").count(), 1, "{result}");
}

#[test]
fn an_import_of_val_may_be_spelled_in_any_way() {
    let source =
        |name, import| format!("import {import};\nclass {name} {{ void run() {{ val size = new Sizes().get(); }} }}");
    let project = Project::new([("A.java", source("A", "lombok.val")), ("B.java", source("B", "lombok . val"))]);
    project.write("Sizes.java", "class Sizes { long get() { return 0; } }");
    project.unlombok(&["apply", "--release", "8", "--jobs", "1"]).exits(0);
    assert!(["A.java", "B.java"].iter().all(|name| project.text(name).contains("final long size")));
}
