//! Random value classes in one module and their users in another, under a random mix of rules.

use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;

use crate::support::batch::check_each;
use crate::support::differential::Setup;
use crate::support::jdk;
use crate::support::maven::{aggregator, dependency_on, module};
use crate::support::project::Files;
use crate::support::samples::seeds;

/// Each has a name, a type and a value. Classes share the names, so that only the type tells their getters apart.
const FIELDS: [(&str, &str, &str); 6] = [
    ("name", "String", "\"n\""),
    ("size", "int", "3"),
    ("open", "boolean", "true"),
    ("tags", "java.util.List<String>", "java.util.List.of(\"t\")"),
    ("ratio", "double", "Double.NaN"),
    ("count", "Long", "4L"),
];
const KINDS: [&str; 5] = [
    "@Value",
    "@Value @With",
    "@Data @FieldDefaults(level = AccessLevel.PRIVATE, makeFinal = true)",
    "@Getter @ToString @EqualsAndHashCode @FieldDefaults(level = AccessLevel.PRIVATE, makeFinal = true)",
    "@Data",
];
const RULES: [&str; 5] = ["records", "records", "unused-builders", "bare-accessors", "objects-hash"];

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

/// Gives a class, and statements that print what its objects hold.
fn class_and_uses(random: &mut Rng, class: &str) -> (String, String) {
    let mut fields = FIELDS;
    random.shuffle(&mut fields);
    let fields = &fields[..random.usize(1..5)];
    let builder = pick(random, &["", "@Builder", "@Builder(toBuilder = true)"]);
    let mut source = format!(
        "package core;\nimport lombok.*;\nimport lombok.experimental.*;\n{}{} @AllArgsConstructor {builder} {}\npublic class {class} {{\n",
        pick(random, &["", "/** A value. */\n", "// A note.\n"]),
        pick(random, &KINDS),
        pick(random, &["", "@lombok.extern.java.Log"]),
    );
    let values = Vec::from_iter(fields.iter().map(|field| field.2)).join(", ");
    let (object, made) = (class.to_lowercase(), format!("new {class}({values})"));
    let mut uses = format!(
        "{} {object} = {made};\nprint({object}.equals({made}));\n",
        pick(random, &[class, "var", "lombok.val"])
    );
    for (name, ty, value) in fields {
        let getter =
            format!("{}{}{}", if *ty == "boolean" { "is" } else { "get" }, name[..1].to_uppercase(), &name[1..]);
        let check = if ty.starts_with(['S', 'L', 'j']) && random.bool() { "@NonNull " } else { "" };
        let (above, after) =
            (pick(random, &["", "/** It counts. */\n", "// Above.\n", "\n"]), pick(random, &["", " // After."]));
        source += &format!("{above}    {check}{ty} {name};{after}\n");
        if random.u8(..4) == 0 {
            source += &format!(
                "\n    @SneakyThrows\n    public String show{getter}() {{\n        return \"\" + {getter}();\n    }}\n"
            );
            uses += &format!("print({object}.show{getter}());\n");
        }
        uses += &match random.u8(..5) {
            0 => format!("print(Optional.of({object}).map({class}::{getter}));\n"),
            1 => format!("List.of({object}).forEach(it -> print(it.{getter}()));\n"),
            2 if !builder.is_empty() && fields.len() == 1 => {
                format!("print({class}.builder().{name}({value}).build().{getter}());\n")
            }
            3 if builder.contains("toBuilder") => format!("print({object}.toBuilder().build().{getter}());\n"),
            _ => format!("print({object}.{getter}());\n"),
        };
    }
    (source + "}\n", uses)
}

#[test]
fn any_mix_of_rules_compiles_verifies_and_prints_the_same() {
    let records = AtomicUsize::new(0);
    check_each(&Vec::from_iter(seeds(12)), |&seed| {
        let mut random = Rng::with_seed(seed);
        let mut files = Files::from([
            ("pom.xml".into(), aggregator(&["core", "app"]).into()),
            ("core/pom.xml".into(), module("core", "").into()),
            ("app/pom.xml".into(), module("app", &dependency_on("core")).into()),
        ]);
        let mut statements = String::new();
        for class in ["First", "Second", "Third", "Fourth"] {
            let (source, uses) = class_and_uses(&mut random, class);
            files.insert(format!("core/src/main/java/core/{class}.java"), source.into());
            statements += &uses;
        }
        let main = format!(
            "import core.*;\nimport java.util.*;\npublic class Main {{\npublic static void main(String[] args) {{\n{statements}}}\n\
             static void print(Object value) {{ System.out.println(value); }}\n}}\n"
        );
        files.insert("app/src/main/java/Main.java".into(), main.into());
        let rules = Vec::from_iter(RULES.into_iter().filter(|_| random.bool()).chain(["null-checks"])).join(",");
        let flags = ["--style", pick(&mut random, &["exact", "clean", "idiomatic"]), "--tidy", &rules];
        let result = Setup::new(jdk::lomboks()[0], 17).restyle(&files, &flags);
        result.assert_same_output();
        for (name, original) in &files {
            let (original, text) = (String::from_utf8_lossy(original), result.text(name));
            records.fetch_add(text.matches("public record ").count(), Ordering::Relaxed);
            for comment in ["// A note.", "// Above.", "// After.", "A value."] {
                assert_eq!(text.matches(comment).count(), original.matches(comment).count(), "{text}");
            }
        }
    });
    assert!(records.into_inner() > 0);
}
