//! Which builders `unused-builders` leaves out. Each result is compiled and verified.

use crate::support::differential::{Setup, compare_restyled};
use crate::support::jdk;
use crate::support::project::{Project, assert_has, files_of};

const FLAGS: &[&str] = &["--style", "clean", "--tidy", "unused-builders"];
const USER: &str = "@lombok.Builder(toBuilder = true) public class User { String name; }";

fn setup(release: u32) -> Setup {
    Setup::new(jdk::lomboks()[0], release)
}

#[test]
fn constructors_and_defaults_outlive_their_builder() {
    let user = "import java.util.*;\nimport java.time.Instant;\nimport lombok.*;\n\
                @Data @Builder(toBuilder = true) @NoArgsConstructor @AllArgsConstructor\npublic class User {\n\
                @Builder.Default private List<String> tags = new ArrayList<>();\n @Singular private Set<String> roles;\n}\n\
                @Builder class Event {\n @Builder.Default private Object time = Instant.now();\n}\n\
                class Factory {\n @Builder private static String make(int size) { return \"\"; }\n}\n";
    let main = "public class Main { public static void main(String[] args) { System.out.println(new User() + \" \" + new User(null, null)); \
                new Event(1); new StringBuilder(); java.util.stream.Stream.builder(); } }";
    for release in [8, 17] {
        let result = setup(release).restyle(&files_of([("User.java", user), ("Main.java", main)]), FLAGS);
        let text = result.text("User.java");
        assert!(!text.contains("uilder") && !text.contains("Instant"), "{text}");
        result.assert_same_output();
        compare_restyled(&result.before, &result.after, &["--style", "clean"]).exits(1);
    }
}

#[test]
fn a_builder_stays_if_any_file_could_use_it() {
    let cases = [
        ("B.java", "class B { Object o = User.builder(); }", "names it"),
        ("B.java", "class B { java.util.function.Supplier<?> s = User::builder; }", "names it"),
        ("B.java", "class B { User.UserBuilder builder; }", "names it"),
        ("B.java", "/** Use {@link User#builder}. */ class B {}", "names it"),
        ("B.java", "class B extends User { B() { super(null); } Object o = builder(); }", "names it"),
        ("B.java", "class B { Object f(java.util.List<User> all) { return all.get(0).toBuilder(); } }", "may call it"),
        (
            "B.java",
            "class B { Object f(Class<?> c) throws Exception { return c.getMethod(\"builder\"); } }",
            "reflection",
        ),
        ("B.java", "@org.mapstruct.Mapper interface B { User copy(User user); }", "MapStruct"),
        ("B.kt", "val user = User.builder()", "B.kt"),
        ("beans.xml", "<bean class='User' factory-method='builder'/>", "beans.xml"),
        ("reflect-config.json", "[{\"name\": \"User$UserBuilder\"}]", "reflect-config.json"),
    ];
    for (name, text, expected) in cases {
        let verdicts = setup(17).verdicts(&Project::new([("User.java", USER), (name, text)]), "unused-builders");
        assert!(verdicts["User"].as_ref().is_some_and(|it| it.contains(expected)), "{text}: {verdicts:?}");
    }
}

#[test]
fn a_builder_stays_if_its_own_class_needs_it() {
    let source = "import lombok.*; import lombok.experimental.SuperBuilder;\n\
                  @Builder class Written { int a; static class WrittenBuilder {} }\n\
                  @Builder @lombok.extern.jackson.Jacksonized class Json { int a; }\n\
                  @Builder class Stored implements java.io.Serializable { int a; }\n\
                  @SuperBuilder @NoArgsConstructor class Base { int a; }\n\
                  @SuperBuilder @NoArgsConstructor class Used extends Base { int b; }\n\
                  @SuperBuilder @NoArgsConstructor class Idle extends Base { int c; }\n";
    let files = files_of([("All.java", source), ("Caller.java", "class Caller { Object o = Used.builder().a(1); }")]);
    let verdicts = setup(17).verdicts(&Project::new(&files), "unused-builders");
    for (class, expected) in
        [("Written", "partly written"), ("Json", "Jackson"), ("Stored", "serialVersionUID"), ("Used", "names it")]
    {
        assert_has(verdicts[class].as_deref().unwrap_or(""), &[expected]);
    }
    assert!(verdicts["Base"].is_some() && verdicts["Idle"].is_none(), "{verdicts:?}");
    assert!(!setup(17).restyle(&files, FLAGS).text("All.java").contains("IdleBuilder"));
}

#[test]
fn a_builder_stays_for_a_call_in_any_form_and_for_what_it_implements() {
    let user = "package p; @lombok.Builder(toBuilder = true) public class User implements Copyable { String name; }";
    let verdict = |copyable: &str, other: &str| {
        let copyable = format!("package p; interface Copyable {{ {copyable} }}");
        let files = [("p/User.java", user), ("p/Copyable.java", &copyable), ("B.java", other)];
        setup(17).verdicts(&Project::new(files), "unused-builders").remove("User").unwrap()
    };
    assert_eq!(verdict("", "class B {}"), None);
    assert!(verdict("default Object toBuilder() { return null; }", "class B {}").is_some());
    for caller in [
        "import static p.User.*; class B { Object o = builder(); }",
        "import static p.User.builder; class B { Object o = builder(); }",
        "class B { Object f(p.User it) { return it.builder(); } }",
        "class B { Object f(p.User[] all) { return all[0].<String>builder(); } }",
        "class C extends p.User {} class D extends C {} class B { Object o = D.builder(); }",
        "class B { String expression = \"T(p.User).builder()\"; }",
    ] {
        assert!(verdict("", caller).is_some(), "{caller}");
    }
}
