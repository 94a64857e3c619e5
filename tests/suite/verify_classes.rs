//! `unlombok verify --before A --after B` catches each kind of change, and excuses only what it may.
//!
//! A case is the body of a class `C` in a package of its own. Where it says `«before¦after»` the two sides differ.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::jdk::{self, Javac};
use crate::support::project::{Files, Project, Run};

const HELPER: &str = r#"
    @SuppressWarnings("unchecked")
    private static <T extends Throwable> RuntimeException sneakyThrow(Throwable t) throws T { throw (T) t; }"#;

/// Name, code, and what the report must say of it.
const CHANGES: &[(&str, &str, &str)] = &[
    ("constant", "int f() { return «100000¦100001»; }", "changed: constant.C#f(): int|- ldc 100000|+ ldc 100001"),
    ("small_constant", "int f() { return «59¦61»; }", "- bipush 59|+ bipush 61"),
    ("negative_zero", "double f() { return «1e-320¦-1e-320»; }", "+ ldc -1e-320D"),
    ("field_constant", "static final long N = «1¦2»;", "changed: field_constant.C#N: long|- constant 1L"),
    ("concatenation", r#"String f(int i) { return "«id¦Id»=" + i; }"#, r#""id=|"Id="#),
    ("surrogate", r#"String f() { return "\ud80«0¦1»"; }"#, r#"- ldc "\ud800"|+ ldc "\ud801""#),
    ("escape", r#"String f() { return "\u001b[«1¦2»m"; }"#, r#"+ ldc "\u001b[2m""#),
    ("branch", "int f(int i) { return i «<¦<=» 0 ? 1 : 2; }", "- ifge L1|+ ifgt L1"),
    ("branch_target", "void f(int i) { if (i > 0) { i++; «} i--;¦i--; }» }", "+ iinc 1 -1"),
    ("switch_key", "int f(int i) { switch (i) { case «1¦2»: return 5; } return 6; }", "- case 1: L1"),
    ("enum_case", "int f(Thread.State s) { switch (s) { case «NEW¦BLOCKED»: return 5; } return 6; }", "- case NEW:"),
    ("local_slot", "int f(int a, int b) { return «a¦b»; }", "- iload1|+ iload2"),
    ("handler", "void f() { try { f(); } catch («Error¦Exception» e) {} }", "- catch java.lang.Error"),
    ("handler_range", "void f() { «try { f();¦f(); try {» f(); } catch (Error e) {} }", "changed: handler_range.C#f()"),
    ("modifier", "«public¦protected» void f() {}", "- modifiers public|+ modifiers protected"),
    ("field_modifier", "«¦volatile» int i;", "+ modifiers volatile"),
    ("class_modifier", "«private¦» static class N { N() {} }", "changed: class_modifier.C$N|modifiers private static"),
    ("supertype", "class N implements «Cloneable¦RandomAccess» {}", "- implements java.lang.Cloneable"),
    ("signature", "List<«?¦String»> f;", "- signature java.util.List<?>|+ signature java.util.List<java.lang.String>"),
    ("descriptor", "void f(«int¦long» i) {}", "missing: descriptor.C#f(int): void|extra: descriptor.C#f(long): void"),
    ("throws_clause", "void f() «¦throws Exception» {}", "+ throws java.lang.Exception"),
    ("lost_parameter_name", "void f(int «id¦arg0») {}", "- parameter id|+ parameter arg0"),
    ("parameter_name", "void f(int «id¦key») {}", "- parameter id|+ parameter key"),
    ("annotation", "«@Deprecated¦» void f() {}", "- @java.lang.Deprecated() visible"),
    ("annotation_value", r#"@interface A { String[] v(); } @A(v = "«a¦b»") int i;"#, r#"C$A(v={"b"}) invisible"#),
    ("random_looking_name", "static class «Settings¦Builders» {}", "missing: random_looking_name.C$Settings"),
    (
        "moved_method",
        "int f() { return f$original$«aaaaaaaa¦bbbbbbbb»(); } int f$original$«aaaaaaaa¦bbbbbbbb»() { return «1¦2»; }",
        "- iconst1",
    ),
    ("annotation_default", "@interface A { int v() default «1¦2»; }", "- default 1"),
    ("on_parameter", "@interface A {} void f(«@A int a, int b¦int a, @A int b») {}", "invisible on parameter 1"),
    (
        "on_type",
        "@Target(ElementType.TYPE_USE) @interface A {} List<«@A¦» String> f;",
        "on type Field / TypeArgument 0",
    ),
    (
        "on_cast",
        "@Target(ElementType.TYPE_USE) @interface A {} Object f(Object o) { return («@A¦» String) o; }",
        "on type Cast",
    ),
    ("lambda", "IntSupplier f() { return () -> «1¦2»; }", "changed: lambda.C#lambda$f$0(): int|- iconst1"),
    ("swapped_lambdas", "IntSupplier a = () -> «1¦2», b = () -> «2¦1»;", "C#lambda$new$0|C#lambda$new$1"),
    ("method_reference", "IntSupplier f(List<?> l) { return l::«size¦hashCode»; }", "java.util.List#size"),
    ("swapped_classes", "Object a = new Object() { int «x¦y»; }, b = new Object() { int «y¦x»; };", "C$1#x: int"),
    (
        "class_name_in_text",
        r#"«Object a() { return new Object() {}; }¦»
           Object b() { return new Object() { String name = "class_name_in_text.C$«2¦1»"; }; }
           «¦Object a() { return new Object() {}; }»"#,
        r#"+ ldc "class_name_in_text.C$1""#,
    ),
    ("missing_method", "«void f() {}¦»", "missing: missing_method.C#f(): void"),
    ("extra_field", "«¦int i;»", "extra: extra_field.C#i: int"),
    ("missing_class", "«class N {}¦»", "missing: missing_class.C$N"),
    ("extra_class", "«¦class N {}»", "extra: extra_class.C$N"),
    ("generated_member", "«@lombok.Getter¦» int i; «¦public int getI() { return -i; }»", "C#getI(): int|+ ineg"),
    ("new_lombok_annotation", "«¦@lombok.Generated» void f() {}", "+ @lombok.Generated()"),
    ("lombok_call", "void f(Throwable t) { lombok.Lombok.sneakyThrow(t); }", "needs Lombok: lombok_call.C#f"),
    (
        "sneaky_body",
        "«@lombok.SneakyThrows void f() { Thread.sleep(2); }¦
          void f() { try { Thread.sleep(3); } catch (Throwable t) { throw sneakyThrow(t); } } HELPER»",
        "changed: sneaky_body.C#f(): void|- ldc 2L|+ ldc 3L",
    ),
    (
        "sneaky_wrapping",
        "«@lombok.SneakyThrows void f() { wait(); }¦
          void f() { try { wait(); } catch (Throwable t) { throw sneakyThrow(t); } }
          private static <T extends Throwable> RuntimeException sneakyThrow(Throwable t) throws T {
              throw new RuntimeException(t);
          }»",
        "changed: sneaky_wrapping.C#f(): void|extra: sneaky_wrapping.C#sneakyThrow",
    ),
    (
        "sneaky_holder_with_more",
        "«¦static final class SneakyThrower { static int i; private SneakyThrower() {} HELPER }»",
        "extra: sneaky_holder_with_more.C$SneakyThrower",
    ),
    (
        "open_sneaky_helper",
        "«¦static <T extends Throwable> RuntimeException sneakyThrow(Throwable t) throws T { throw (T) t; }»",
        "extra: open_sneaky_helper.C#sneakyThrow",
    ),
    (
        "cleanup_body",
        "void f(Scanner in) { «@lombok.Cleanup Scanner s = in; s.next();¦
          Scanner s = in; try { s.nextLine(); } finally { if (s != null) s.close(); }» }",
        "changed: cleanup_body.C#f|+ invokevirtual java.util.Scanner#nextLine()",
    ),
    (
        "cleanup_without_test",
        "void f(Scanner in) { «@lombok.Cleanup Scanner s = in; s.next();¦
          Scanner s = in; try { s.next(); } finally { s.close(); }» }",
        "changed: cleanup_without_test.C#f|- ifnull",
    ),
    (
        "lambda_variable",
        "Object f() { Runnable «a¦b» = (Runnable & java.io.Serializable) () -> {}; return «a¦b»; }",
        "serialized form: lambda_variable.C\n  - lambda$f$|\n  + lambda$f$|: 1 difference",
    ),
    (
        "wrong_id",
        "class N extends Error { «¦private static final long serialVersionUID = 1L;» }",
        "extra: wrong_id.C$N#serialVersionUID|serialized form: wrong_id.C$N|+ serialVersionUID 1L",
    ),
];

/// Name, what both sides need, two members that they declare in opposite order, and what the report must say.
const REORDERED_WHERE_STREAMS_TELL: &[(&str, &str, &str, &str, &str)] = &[
    (
        "anonymous_name",
        "",
        "Object a() { return new HashMap<String, String>() {}; }",
        "Object b() { return new Object() {}; }",
        "serialized form: anonymous_name.C$1\n  - class anonymous_name.C$1\n  + class anonymous_name.C$2\n  - serialV",
    ),
    (
        "local_name",
        "",
        "Object a() { class L extends Error { static final long serialVersionUID = 1; } return new L(); }",
        "Object b() { class L {} return new L(); }",
        "- class local_name.C$1L\n  + class local_name.C$2L\n3 classes",
    ),
    (
        "lambda_host",
        "interface S extends java.io.Serializable { Object of(Object o); }",
        "Object a() { return new Object() { S s = String::valueOf; }; }",
        "Object b() { return new Object() {}; }",
        "- class lambda_host.C$1\n  + class lambda_host.C$2\n4 classes",
    ),
];

/// Before Java 11, the order of these classes decides the names of the bridges of `N`.
const BRIDGE_USERS: [&str; 2] = ["class A { int f(N n) { return n.x; } }", "class B { long f(N n) { return n.y; } }"];

const CHANGES_SINCE_17: &[(&str, &str, &str)] = &[
    ("component", "record R(«int a, int b¦int b, int a») {}", "changed: component.C$R|component a: int"),
    ("sealed", "«sealed¦» interface S {} final class N implements S {}", "- permits sealed.C$N"),
];

const ALLOWED: &[(&str, &str)] = &[
    ("lines_and_locals", "int f() { «int a = 1; return a;¦\n\nint b = 1;\nreturn b;» }"),
    ("unnamed_parameter", "void f(int «arg0¦id», int «arg1¦count») {}"),
    ("final_parameter", "«@lombok.Setter¦» int i; «¦public void setI(int i) { this.i = i; }»"),
    (
        "lombok_annotations",
        r#"«@lombok.Generated¦» List<«@lombok.NonNull¦» String> f(«@lombok.NonNull¦» Object o) {
               «¦if (o == null) throw new NullPointerException("o is marked non-null but is null");»
               «@lombok.NonNull¦» Object copy = o;
               return null;
           }"#,
    ),
    (
        "sneaky",
        "class N { «@lombok.SneakyThrows void f() { wait(); }¦
                    void f() { try { wait(); } catch (Throwable t) { throw sneakyThrow(t); } }»
                   int g() { return secret; } }
         private int secret; «¦HELPER»",
    ),
    (
        "sneaky_in_interface",
        "interface I { «@lombok.SneakyThrows default void f() { wait(); }¦
             default void f() { try { wait(); } catch (Throwable t) { throw SneakyThrower.sneakyThrow(t); } }
             final class SneakyThrower { private SneakyThrower() {} HELPER }» }",
    ),
    (
        "sneaky_without_bridge",
        "class N { «@lombok.SneakyThrows void f() { wait(); }¦
                    void f() { try { wait(); } catch (Throwable t) { throw SneakyThrower.sneakyThrow(t); } }» }
         «¦private static final class SneakyThrower {
             private SneakyThrower() {}
             static <T extends Throwable> RuntimeException sneakyThrow(Throwable t) throws T { throw (T) t; }
         }»",
    ),
    (
        "sneaky_call_with_clash",
        r#"void f(Throwable t) { «lombok.Lombok.sneakyThrow¦sneakyThrow2»(t); throw sneakyThrow(t); } HELPER
           «¦private static <T extends Throwable> RuntimeException sneakyThrow2(Throwable t) throws T {
               if (t == null) { throw new NullPointerException("t"); }
               throw (T) t;
           }»"#,
    ),
    (
        "cleanup",
        "void f(Scanner in) { «@lombok.Cleanup Scanner s = in; if (s.hasNext()) return; s.next();¦
          Scanner s = in; try { if (s.hasNext()) return; s.next(); } finally { if (s != null) s.close(); }» }",
    ),
];

/// Pairs of members that the two sides declare in opposite order, after what both need.
const REORDERED: &[(&str, &str, &str, &str)] = &[
    ("lambdas", "", "IntSupplier f() { return () -> 1; }", "Supplier<IntSupplier> f(int i) { return () -> () -> 2; }"),
    (
        "anonymous",
        "private static class P { private P() {} } Object p = new P();",
        "Object a() { return new Object() { class In { IntSupplier s = () -> 1; } In in = new In(); }; }",
        "Object b() { return new Thread() { Object more = new Object() {}; }; }",
    ),
    (
        "local",
        "",
        "Object a() { class L { int a; } return new ThreadLocal<L>() { L first; }; } void c() { class Unused { int c; } }",
        "Object b() { class L { int b; } return new L[0]; } void d() { class Unused { int d; } }",
    ),
    ("bridges", "private int x, y;", "class A { int f() { return x; } }", "class B { int f() { return y++; } }"),
    (
        "enum_switches",
        "",
        "int a(Thread.State s) { switch (s) { case NEW: return 1; case BLOCKED: return 2; } return 0; }",
        "int b(Thread.State s) { switch (s) { case WAITING: return 3; case NEW: return 4; } return 0; }",
    ),
    (
        "serializable",
        "interface S extends java.io.Serializable { Object of(Object o); }",
        "S a() { return o -> 1; } S c() { return String::valueOf; }",
        "S b() { return o -> 2; } S d() { return Objects::toString; }",
    ),
    (
        "enum_bodies",
        "",
        "enum E { A { int f() { return x; } }; private static int x; int f() { return y; } } private static int y;",
        "class B { int f() { return z + E.x; } } private int z;",
    ),
];

/// Side 0 is before, and side 1 after.
fn source(package: &str, code: &str, side: usize) -> (String, Vec<u8>) {
    let chosen = code.split(['«', '»']).map(|part| part.split('¦').nth(side).unwrap_or(part));
    let body = chosen.collect::<String>().replace("HELPER", HELPER);
    let imports = "import java.lang.annotation.*; import java.util.*; import java.util.function.*;";
    (format!("{package}/C.java"), format!("package {package}; {imports} class C {{ {body} }}").into_bytes())
}

fn reordered(shared: &str, a: &str, b: &str) -> String {
    format!("{shared} «{a} {b}¦{b} {a}»")
}

fn compile(files: &Files, release: u32) -> Project {
    let javac = Javac { options: vec!["-g".to_owned()], ..Javac::new(release, Some(jdk::lomboks()[0])) };
    javac.compile(files).unwrap_or_else(|messages| panic!("{messages}"))
}

fn compile_sides(cases: &[(&str, String)], release: u32) -> [Project; 2] {
    [0, 1].map(|side| compile(&cases.iter().map(|(name, code)| source(name, code, side)).collect(), release))
}

fn verify([before, after]: &[Project; 2], path: &str) -> Run {
    let (before_path, after_path) = (before.path(path), after.path(path));
    before.unlombok(&["verify", "--before", before_path.to_str().unwrap(), "--after", after_path.to_str().unwrap()])
}

fn assert_caught(changes: &[(&str, &str, &str)], release: u32) {
    let cases: Vec<_> = changes.iter().map(|(name, code, _)| (*name, code.to_string())).collect();
    let sides = compile_sides(&cases, release);
    for (name, _, expected) in changes {
        let run = verify(&sides, name).exits(1);
        for part in expected.split('|') {
            assert!(run.text().contains(part), "{name}: no `{part}` in {run}");
        }
    }
}

fn assert_allowed(release: u32) {
    let mut cases: Vec<_> = ALLOWED.iter().map(|(name, code)| (*name, code.to_string())).collect();
    cases.extend(REORDERED.iter().map(|(name, shared, a, b)| (*name, reordered(shared, a, b))));
    // Enough constants to turn `ldc` into `ldc_w` on one side, which moves every jump.
    let many: String = (0..300).map(|number| format!("\"{number}\",")).collect();
    let (a, b) = (
        format!("Object a() {{ return new String[] {{ {many} }}; }}"),
        r#"String b(int i) { return i > 0 ? "x" : "y"; }"#,
    );
    cases.push(("wide", format!("«{a} {b}¦{b} {a}»")));
    let report = verify(&compile_sides(&cases, release), "").exits(0).text();
    assert!(report.ends_with(" methods: identical\n") && report.lines().count() == 1, "{report}");
}

#[test]
fn catches_each_kind_of_change_in_java_8() {
    assert_caught(CHANGES, 8);
}

#[test]
fn catches_each_kind_of_change_in_java_17() {
    assert_caught(&[CHANGES, CHANGES_SINCE_17].concat(), 17);
}

#[test]
fn excuses_the_allowed_differences_in_java_8() {
    assert_allowed(8);
}

#[test]
fn excuses_the_allowed_differences_in_java_17() {
    assert_allowed(17);
}

#[test]
fn a_difference_reads_as_a_short_diff() {
    let sides = compile_sides(&[("shop", "int total(int n) { return n * «7¦8»; } «int unused;¦»".to_owned())], 17);
    let expected = "\
changed: shop.C#total(int): int
    parameter n
    iload1
  - bipush 7
  + bipush 8
    imul
    ireturn
missing: shop.C#unused: int
1 class, 2 methods: 2 differences
";
    assert_eq!(verify(&sides, "").exits(1).text(), expected);
}

#[test]
fn catches_new_names_of_serializable_classes() {
    let cases = REORDERED_WHERE_STREAMS_TELL.iter();
    let cases: Vec<_> = cases.map(|(name, shared, a, b, says)| (*name, reordered(shared, a, b), *says)).collect();
    let cases: Vec<_> = cases.iter().map(|(name, code, says)| (*name, code.as_str(), *says)).collect();
    for release in [8, 17] {
        assert_caught(&cases, release);
    }
}

#[test]
fn compares_the_id_of_each_class_that_may_be_serializable() {
    let class = |name, header: &str, members: &str| {
        let shared = format!("static class N {header} {{ private int x; private long y; {members} }}");
        (
            name,
            reordered(
                &format!("interface I extends java.io.Serializable {{}} {shared}"),
                BRIDGE_USERS[0],
                BRIDGE_USERS[1],
            ),
        )
    };
    let sides = compile_sides(
        &[
            class("direct", "implements java.io.Serializable", ""),
            class("inherited", "implements I", ""),
            class("from_jdk", "extends ArrayList<String>", ""),
            class("not_final", "extends Exception", "static long serialVersionUID = 1;"),
            class("unknown", "extends javax.swing.JPanel", ""),
            class("plain", "extends Thread implements Cloneable", ""),
            class("declared", "implements I", "private static final long serialVersionUID = 1;"),
        ],
        8,
    );
    for name in ["direct", "inherited", "from_jdk", "not_final", "unknown"] {
        let report = verify(&sides, name).exits(1).text();
        let bridges = format!("  - access$000({name}.C$N): int\n  - access$100({name}.C$N): long\n  + access$000");
        assert!(report.starts_with(&format!("serialized form: {name}.C$N\n  - serialVersionUID ")), "{report}");
        assert!(report.contains(&bridges) && report.ends_with(": 1 difference\n"), "{report}");
        assert_eq!(report.contains("This matters if javax.swing.JPanel is Serializable"), name == "unknown");
    }
    verify(&sides, "plain").exits(0);
    verify(&sides, "declared").exits(0);
}

/// Each of these has something that the default ID treats in a way of its own.
const HASHED_CLASSES: &str = r#"import java.util.*;
public class Main {
    interface I extends java.io.Serializable {}
    protected static final class A implements RandomAccess, I, Cloneable {
        private static int a; private transient int b; private volatile String[] c; static final long D = 1; int \u00e9, \uff5a, \ud801\udc00;
        static { a = 1; }
        private A() {} A(int i) {} protected A(String... s) {}
        private void f() {} synchronized native void f(int i); strictfp void f(long l) {} public final void $() {}
        /*ID*/
    }
    private abstract class B<T> extends Random implements Comparable<B<T>> {
        public int compareTo(B<T> o) { assert o != null; return new A().b; }
        abstract <X> X g(List<X> list);
        /*ID*/
    }
    static Object local(int captured) { class L implements I { int f() { return captured; } /*ID*/ } return new L(); }
    static Object anonymous = new I() { /*ID*/ };
    public static void main(String[] args) {
        for (Class<?> c : new Class<?>[] {A.class, B.class, local(1).getClass(), anonymous.getClass()}) {
            System.out.println(java.io.ObjectStreamClass.lookup(c).getSerialVersionUID());
        }
    }
}"#;

#[test]
fn a_result_may_declare_the_id_that_the_jdk_computes() {
    for release in [8, 17] {
        let compile_main = |code: &str| compile(&Files::from([("Main.java".to_owned(), code.into())]), release);
        let before = compile_main(HASHED_CLASSES);
        let ids = jdk::run_main(&before).unwrap();
        let declare = |code: String, id| {
            code.replacen("/*ID*/", &format!("private static final long serialVersionUID = {id}L;"), 1)
        };
        let after = ids.lines().fold(HASHED_CLASSES.to_owned(), declare);
        assert!(!after.contains("/*ID*/"));
        verify(&[before, compile_main(&after)], "").exits(0);
    }
}

#[test]
fn the_list_of_serializable_jdk_types_is_whole() {
    let types = jdk::print_for_each_class(
        "java[.](?!awt|applet).*(?<!Exception|Error)",
        "boolean isOpen = (type.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0
                 && !Modifier.isFinal(type.getModifiers()) && !type.isEnum();
         if (isOpen && java.io.Serializable.class.isAssignableFrom(type)) System.out.println(type.getCanonicalName());",
    );
    let listed: Vec<&str> = include_str!("../../src/java/serializable/jdk_types.txt").lines().collect();
    assert!(types.contains("java.util.ArrayList\n"), "{types}");
    assert_eq!(Vec::from_iter(types.lines().filter(|name| !listed.contains(name))), [""; 0]);
}

#[test]
fn a_module_may_lose_lombok_and_nothing_else() {
    let module = |directives: &str| {
        let descriptor = ("module-info.java".to_owned(), format!("module m {{ {directives} }}").into_bytes());
        compile(&Files::from([descriptor, source("shop", "", 0)]), 17)
    };
    let before = "requires static lombok; exports shop;";
    verify(&[module(before), module("exports shop;")], "").exits(0);
    assert!(verify(&[module(before), module("opens shop;")], "").exits(1).text().contains("- exports shop"));
}

pub fn jar(entries: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut jar = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        jar.start_file(name, SimpleFileOptions::default()).unwrap();
        jar.write_all(&content).unwrap();
    }
    jar.finish().unwrap().into_inner()
}

#[test]
fn reads_jars_with_every_version_of_a_class() {
    let [old, new] = compile_sides(&[("shop", "int f() { return «1¦2»; }".to_owned())], 17);
    let versioned = |classes: &Project| {
        let later = classes.files().into_iter().map(|(name, bytes)| (format!("META-INF/versions/21/{name}"), bytes));
        jar(later.chain(old.files()))
    };
    let jars = Project::new([("plain.jar", jar(old.files())), ("a.jar", versioned(&old)), ("b.jar", versioned(&new))]);

    let same = jars.unlombok(&["verify", "--before", "plain.jar", "--after", old.root().to_str().unwrap()]);
    assert_eq!(same.exits(0).text(), "1 class, 2 methods: identical\n");
    let changed = jars.unlombok(&["verify", "--before", "a.jar", "--after", "b.jar"]);
    assert!(changed.exits(1).text().ends_with("2 classes, 4 methods: 1 difference\n"));
}

#[test]
fn what_cannot_be_compared_is_never_a_pass() {
    let project = Project::new([("empty/notes.txt", "x"), ("junk/A.class", "junk"), ("junk.jar", "junk")]);
    for (path, cause) in [
        ("absent", "cannot read absent"),
        ("empty", "nothing to compare"),
        ("junk", "A.class in junk is not a valid class file"),
        ("junk.jar", "junk.jar is not a jar"),
    ] {
        let run = project.unlombok(&["verify", "--before", path, "--after", path]).exits(2);
        assert!(run.stderr.contains(cause) && run.stderr.contains("help: ") && run.stdout.is_empty(), "{run}");
    }
    project.unlombok(&["verify", "--before", "empty"]).exits(2);
}

#[test]
fn a_damaged_class_file_never_panics() {
    let code = r#"@Deprecated(since = "1") <T> Supplier<String> f(int i) { switch (i) { case 1: case 2: case 3: i++; }
                  try { return () -> "a" + this; } finally { f(2); } }"#;
    let original = compile(&Files::from([source("shop", code, 0)]), 17).files().remove("shop/C.class").unwrap();
    let project = Project::new([("before/shop/C.class", &original)]);
    for position in (0..original.len()).step_by(7) {
        let mut damaged = original.clone();
        damaged[position] ^= 1 << (position % 8);
        project.write("after/shop/C.class", damaged);
        let run = project.unlombok(&["verify", "--before", "before", "--after", "after"]);
        assert!(matches!(run.code, Some(0..=2)) && !run.stderr.contains("panicked"), "byte {position}: {run}");
    }
}
