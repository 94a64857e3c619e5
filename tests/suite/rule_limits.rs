//! Where a rule holds back for what another file, a supertype or javac's lint could tell.

use std::process::Command;

use crate::support::differential::Setup;
use crate::support::jdk::{self, Javac};
use crate::support::project::{Project, Run, assert_has, files_of};
use crate::tidy_rules::{CLEAN, restyled, restyled_in};

fn looking_up(name: &str) -> String {
    format!("class B {{ Object f(Class<?> type) throws Exception {{ return type.getDeclaredField(\"{name}\"); }} }}")
}

#[test]
fn a_hash_needs_no_helper_whose_name_is_inherited() {
    let base = [("Base.java", "class Base { int hashOf(String text) { return 0; } }")];
    let text = restyled("@EqualsAndHashCode(callSuper = false) class A extends Base { String name; }", &base, CLEAN);
    assert!(!text.contains("hashOf("), "{text}");
}

#[test]
fn a_shared_helper_runs_no_static_initializer() {
    let values = "@Value static class B { String b; } @Value static class C { String c; }";
    for (header, member, helpers) in [
        ("implements Serializable", "static final long serialVersionUID = 1; static int count;", 1),
        ("", "static final String HOME = System.getenv(\"HOME\");", 2),
        ("", "static { System.gc(); }", 2),
        ("extends Base", "", 2),
        ("extends Random", "static final long serialVersionUID = 1;", 2),
    ] {
        let base = [("Base.java", "class Base { static final Object ALL = new Object(); }")];
        let text = restyled(&format!("class A {header} {{ {member} {values} }}"), &base, CLEAN);
        assert_eq!(text.matches("int hashOf(").count(), helpers, "{text}");
    }
}

#[test]
fn a_name_captures_nothing_and_blocks_no_default_method() {
    let source = "@Builder @lombok.experimental.Accessors(prefix = \"m\") class A { @Builder.Default int mLimit = 1; \
                  static int limit; static class ABuilder { int peek() { return limit; } } }";
    assert_has(&restyled(source, &[], CLEAN), &["int limitValue;"]);
    let below = "interface Sized { default int defaultSize() { return 0; } } class B extends A implements Sized { B() { super(0); } }";
    let text = restyled("@Builder class A { @Builder.Default int size = 1; }", &[("B.java", below)], CLEAN);
    assert_has(&text, &["int defaultSize2()"]);
}

#[test]
fn a_null_check_stays_before_a_store_that_others_can_see() {
    let constructor = "A(String a, @NonNull String b) {\n this.a = a;\n this.b = b;\n }";
    for members in ["static String a;", "String a; class Part {} Part part = new Part();"] {
        let text = restyled(&format!("class A {{ {members} String b;\n {constructor} }}"), &[], CLEAN);
        assert_has(&text, &["String b) { Objects.requireNonNull(b, "]);
    }
}

#[test]
fn a_wrapper_stays_where_a_missing_library_decides_an_inferred_exception() {
    let head = "class A { interface Job<E extends Exception> { void run() throws E; }\n\
                <E extends Exception> void go(Job<E> job) throws E {} void read() throws lib.Failure {}\n";
    let is_wrapped = |statement: &str| {
        let project = Project::new([("A.java", format!("{head}@lombok.SneakyThrows void f() {{ {statement}; }} }}"))]);
        project.unlombok(&["diff", "--style", "clean"]).exits(0).text().contains("catch (Throwable")
    };
    assert!(!is_wrapped("go(() -> System.gc())"));
    for statement in
        ["go(this::read)", "go(() -> read())", "java.util.Optional.empty().orElseThrow(() -> new lib.Failure())"]
    {
        assert!(is_wrapped(statement), "{statement}");
    }
}

#[test]
fn a_delegate_keeps_what_it_forwards_to() {
    let user = "class B { @lombok.experimental.Delegate A a; }";
    let flags = ["--style", "clean", "--tidy", "unused-builders"];
    assert_has(
        &restyled("@Builder(toBuilder = true) class A { int n; }", &[("B.java", user)], &flags),
        &["toBuilder()"],
    );
    let others = [("B.java", user), ("org/junit/Test.java", "package org.junit; public @interface Test {}")];
    let source = "class A { @org.junit.Test @SneakyThrows public void f() { wait(); } }";
    assert_has(&restyled_in("src/test/java/", source, &others, CLEAN), &["catch (Throwable"]);
}

#[test]
fn a_member_takes_no_name_of_a_supertype() {
    let base =
        [("Base.java", "class Base extends java.util.Random { static int LOCK; int defaultSize() { return 0; } }")];
    let source = "@Builder class A extends Base { static final long serialVersionUID = 1; \
                  @Builder.Default int size = 1; @Synchronized static void run() {} }";
    assert_has(&restyled(source, &base, CLEAN), &["int defaultSize2()", "Object METHOD_LOCK ="]);

    let unknown = Project::new([("A.java", format!("import lombok.*; {}", source.replace("Base", "lib.Base")))]);
    let run = unknown.unlombok(&["diff", "--style", "clean"]).exits(0).says(&["unknown supertype"]);
    assert_has(&run.text(), &["int $default$size()", "Object $LOCK ="]);
}

#[test]
fn a_member_stays_for_a_string_in_another_file() {
    let source = "@Builder @lombok.extern.java.Log class A { @Builder.Default int size = 1; \
                  @Getter(AccessLevel.PRIVATE) int count; }";
    let members = [("log", "Logger log"), ("size$value", "int size$value"), ("getCount", "int getCount()")];
    let unseen = restyled(source, &[], CLEAN);
    for (name, declaration) in members {
        assert!(!unseen.contains(declaration), "{unseen}");
        assert_has(&restyled(source, &[("B.java", &looking_up(name))], CLEAN), &[declaration]);
    }
    assert_has(&restyled(source, &[("beans.xml", "<field class='A' name='log'/>")], CLEAN), &["Logger log"]);
}

#[test]
fn a_logger_stays_if_it_hides_a_field() {
    let others = [("Base.java", "class Base { protected Object log; }")];
    assert_has(&restyled("@lombok.extern.java.Log class A extends Base {}", &others, CLEAN), &["Logger log"]);
}

#[test]
fn a_private_accessor_stays_only_if_something_can_reach_it() {
    let class = |annotations: &str, rest: &str| {
        let source = format!("{annotations} class A {{ @Getter(AccessLevel.PRIVATE) int size; {rest} }}");
        restyled(&source, &[], CLEAN).contains("int getSize()")
    };
    assert!(!class("", ""));
    assert!(class("", "int f() { return getSize(); }"));
    assert!(class("", "java.util.function.IntSupplier s = this::getSize;"));
    assert!(class("@ToString", ""));
    assert!(class("@EqualsAndHashCode", ""));
    assert!(class("", "Object all = A.class.getDeclaredMethods();"));
}

#[test]
fn a_test_declares_no_exception_that_its_header_cannot_name() {
    let test = ("org/junit/Test.java", "package org.junit; public @interface Test {}");
    let source =
        "class A { @org.junit.Test @SneakyThrows void f() { class Own extends Exception {} throw new Own(); } }";
    assert_has(&restyled_in("src/test/java/", source, &[test], CLEAN), &["catch (Throwable"]);
}

#[test]
fn a_resource_brings_no_warning() {
    let source = "class A {\n void unused() throws IOException {\n @Cleanup Reader a = new StringReader(\"\");\n }\n\
                  void closed() throws IOException {\n @Cleanup Reader b = new StringReader(\"\");\n b.close();\n }\n\
                  interface Slow extends AutoCloseable {}\n void interrupted(Slow given) throws Exception {\n @Cleanup Slow c = given;\n c.hashCode();\n }\n}";
    let text = restyled(source, &[], &["--tidy", "try-with-resources"]);
    assert!(!text.contains("try ("), "{text}");
}

#[test]
fn one_generic_value_is_hashed_as_one() {
    let main = "public class Main { @lombok.Value static class Box<T> { T value; } @lombok.Value static class Any { Object value; }\n\
                public static void main(String[] args) { String[] all = {\"a\"}; \
                int before = new Box<>(all).hashCode() + new Any(all).hashCode(); all[0] = \"b\"; \
                System.out.println(before == new Box<>(all).hashCode() + new Any(all).hashCode()); } }";
    let mut setup = Setup::new(jdk::lomboks()[0], 17);
    setup.javac = vec!["-Xlint:all".to_owned(), "-Werror".to_owned()];
    setup.restyle(&files_of([("Main.java", main)]), &["--tidy", "objects-hash"]).assert_same_output();
}

#[test]
fn a_record_can_keep_lomboks_text() {
    let main = "public class Main { @lombok.Value static class Money { long amount; String currency; }\n\
                public static void main(String[] args) { System.out.println(new Money(1, null)); } }";
    let flags = ["--tidy", "records,keep-to-string"];
    let result = Setup::new(jdk::lomboks()[0], 17).restyle(&files_of([("Main.java", main)]), &flags);
    assert_has(&result.text("Main.java"), &["record Money(", "public String toString()"]);
    result.assert_same_output();
}

#[test]
fn a_delegate_takes_its_names_from_sources_or_debug_information() {
    let shop = files_of([(
        "lib/Shop.java",
        "package lib; public class Shop { public void sell(String title, long price) {} }",
    )]);
    let compiled = |option: &str| {
        let library = Project::new(&shop);
        Run::of(Command::new("javac").args([option, "lib/Shop.java"]).current_dir(library.root())).exits(0);
        for (jar, file) in [("shop.jar", "lib/Shop.class"), ("text.jar", "lib/Shop.java")] {
            Run::of(Command::new("jar").args(["cf", jar, file]).current_dir(library.root())).exits(0);
        }
        library
    };
    let header = |library: &Project| {
        let project = Project::new([("A.java", "class A { @lombok.experimental.Delegate lib.Shop shop; }")]);
        let jar = library.path("shop.jar");
        project.unlombok(&["apply", "--style", "clean", "--classpath", jar.to_str().unwrap()]).exits(0);
        Javac::new(17, None).compile(&project.files().into_iter().chain(shop.clone()).collect()).unwrap();
        project.text("A.java")
    };
    assert_has(&header(&compiled("-g")), &["sell(String title, long price)"]);
    let bare = compiled("-g:none");
    assert_has(&header(&bare), &["sell(String text, long number)"]);
    std::fs::rename(bare.path("text.jar"), bare.path("shop-sources.jar")).unwrap();
    assert_has(&header(&bare), &["sell(String title, long price)"]);
}
