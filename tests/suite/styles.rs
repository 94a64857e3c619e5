//! `--style idiomatic` and the options that add annotations: other class files, the same behaviour.

use crate::support::batch::check_each;
use crate::support::differential::{Setup, verify};
use crate::support::fixture::Fixture;
use crate::support::jdk;
use crate::support::project::{Files, Project};

/// Prints `equals` and `toString` for each pair of values, and whether equal ones have equal hash codes.
const BEHAVIOUR: &str = r#"
import java.util.*;
import lombok.*;

public class Main {
    @Data @AllArgsConstructor
    static class Numbers { boolean flag; char letter; long count; float ratio; double size; Double boxed; }

    @Value
    static class Tables { int[] row; double[] measures; String[][] grid; Object anything; }

    @Data @AllArgsConstructor
    static class Point { String name; }

    @Getter @ToString(callSuper = true) @EqualsAndHashCode(callSuper = true)
    static class Coloured extends Point {
        final int colour;
        Coloured(String name, int colour) { super(name); this.colour = colour; }
    }

    static class Plain extends Point { Plain(String name) { super(name); } }

    @EqualsAndHashCode @ToString
    static class Empty {}

    @EqualsAndHashCode(cacheStrategy = EqualsAndHashCode.CacheStrategy.LAZY) @ToString @AllArgsConstructor
    static final class Cached { final int[] only; }

    @Data @Builder @With
    static class Checked {
        @NonNull String name;
        static int length(@NonNull String text) { return text.length(); }
    }

    public static void main(String[] arguments) {
        int[] shared = {1};
        List<Object> values = new ArrayList<>();
        for (int copy = 0; copy < 2; copy++) {
            for (double number : new double[] {0.0, -0.0, Double.NaN, 1}) {
                values.add(new Numbers(true, 'a', 1L << 40, 0, number, null));
                values.add(new Numbers(true, 'a', 0, (float) number, 0, null));
                values.add(new Numbers(false, 'b', 0, 0, 0, number));
                values.add(new Tables(null, new double[] {number}, null, null));
            }
            values.add(new Tables(new int[] {1, 2}, null, new String[][] {{"a", null}, null}, "text"));
            values.add(new Tables(new int[0], null, new String[][] {{"a"}}, null));
            for (String name : new String[] {null, "a"}) {
                values.addAll(Arrays.asList(new Point(name), new Plain(name), new Coloured(name, 1), new Coloured(name, 2)));
            }
            values.addAll(Arrays.asList(new Empty(), new Cached(new int[] {1}), new Cached(null)));
        }
        values.forEach(System.out::println);
        values.addAll(Arrays.asList(new Tables(null, null, null, shared), new Tables(null, null, null, shared.clone())));
        for (Object left : values) {
            StringBuilder row = new StringBuilder(left.equals(null) + " " + left.equals("") + " ");
            for (Object right : values) {
                row.append(!left.equals(right) ? "." : left.hashCode() == right.hashCode() ? "=" : "BROKEN");
            }
            System.out.println(row);
        }
        Checked checked = new Checked("a");
        Runnable[] nulls = {
            () -> new Checked(null), () -> checked.setName(null), () -> checked.withName(null),
            () -> Checked.builder().name(null), () -> Checked.builder().build(), () -> Checked.length(null),
        };
        for (Runnable call : nulls) {
            try {
                call.run();
                System.out.println("BROKEN");
            } catch (RuntimeException thrown) {
                System.out.println(thrown);
            }
        }
    }
}
"#;

fn with_flags(mut setup: Setup, flags: &[&str]) -> Setup {
    setup.flags.extend(flags.iter().map(|flag| flag.to_string()));
    setup
}

#[test]
fn idiomatic_code_behaves_as_lomboks_does() {
    for config in [
        "",
        "lombok.nonNull.exceptionType = IllegalArgumentException",
        "lombok.equalsAndHashCode.doNotUseGetters = true",
    ] {
        let files = Files::from([("Main.java".into(), BEHAVIOUR.into()), ("lombok.config".into(), config.into())]);
        let setup = with_flags(Setup::new(jdk::lomboks()[0], 8), &["--style", "idiomatic"]);
        let result = setup.expand(&files);
        let text = String::from_utf8_lossy(&result["Main.java"]);
        assert!(
            text.contains("Objects.equals(") && text.contains("Objects.hash(") && !text.contains("PRIME"),
            "{text}"
        );
        assert_eq!(text.contains("Objects.requireNonNull("), !config.contains("exceptionType"), "{text}");

        let expected = jdk::run_main(&setup.with_lombok().compile(&files).unwrap()).unwrap();
        assert!(!expected.contains("BROKEN"), "{expected}");
        assert_eq!(jdk::run_main(&setup.without_lombok().compile(&result).unwrap()).unwrap(), expected);
    }
}

#[test]
fn every_fixture_compiles_in_the_other_style() {
    let mark = "package team; public @interface Generated {}";
    check_each(&Fixture::selected(), |fixture| {
        let setups = fixture.setups(jdk::lomboks()).into_iter().filter(|setup| setup.release <= jdk::version());
        for setup in setups.take(1) {
            let flags = ["--style=idiomatic", "--generated-annotation=team.Generated"];
            let setup =
                with_flags(with_flags(setup, &flags), &["--non-null-annotation=org.jspecify.annotations.NonNull"]);
            let mut result = setup.expand(&fixture.files);
            if !result.keys().any(|name| name.ends_with("module-info.java")) {
                result.insert("team/Generated.java".into(), mark.into());
                setup.without_lombok().compile(&result).unwrap_or_else(|errors| panic!("{errors}"));
            }
        }
    });
}

#[test]
fn verify_lists_restyled_methods_and_does_not_call_them_identical() {
    let project = Project::new([("A.java", "@lombok.Data class A { @lombok.NonNull String name; }")]);
    let report = verify(&project, &["--style", "idiomatic"]).exits(0).text();
    let restyled: Vec<_> =
        report.lines().filter_map(|line| line.strip_prefix("restyled: A#")?.split('(').next()).collect();
    assert_eq!(restyled, ["<init>", "equals", "hashCode", "setName"], "{report}");
    assert!(report.ends_with("4 restyled, no other difference\n") && !report.contains("identical"), "{report}");
}

#[test]
fn the_teams_annotation_stands_where_non_null_stood() {
    let source = "import lombok.*;\n\nclass A {\n    @Getter @Setter @NonNull private String name;\n\n    \
                  void greet(@NonNull String whom) {\n    }\n}\n";
    let project = Project::new([("A.java", source)]);
    project.unlombok(&["apply", "--non-null-annotation", "org.jspecify.annotations.NonNull"]).exits(0);
    let result = project.text("A.java");
    assert!(result.starts_with("import org.jspecify.annotations.NonNull;\n"), "{result}");
    assert!(result.contains("greet(@NonNull String whom)") && result.contains("setName(@NonNull String name)"));
    assert_eq!(result.matches("@NonNull").count(), 4, "{result}");
    assert_eq!(result.matches("is marked non-null but is null").count(), 2, "{result}");
}

#[test]
fn the_teams_annotation_takes_every_place_that_it_may_stand_in() {
    let project = Project::from_fixture("substitute-dropped");
    project.unlombok(&["apply", "--non-null-annotation", "org.jspecify.annotations.NonNull"]).exits(0);
    assert_eq!(project.text("A.java").matches("@NonNull").count(), 4);

    let places = [
        ("final @NonNull var a = \"\";", "final var a", "final @Nonnull var a"),
        ("@NonNull Map.Entry<K, K> b = null;", "Map.@NonNull Entry<K, K> b", "@Nonnull Map.Entry<K, K> b"),
        ("@NonNull int[] c = {};", "int @NonNull [] c", "@Nonnull int[] c"),
        ("@NonNull int d = 0;", "{ int d", "{ int d"),
        ("List<@NonNull int[]> e;", "List<@NonNull int[]> e", "List<int[]> e"),
        (
            "Object f = new @NonNull HashMap<@NonNull K, K>();",
            "new @NonNull HashMap<@NonNull K, K>",
            "new HashMap<K, K>",
        ),
        ("Comparator<K> g = (@NonNull K x, K y) -> 0;", "(@NonNull K x", "(@Nonnull K x"),
        ("for (@NonNull K h : List.<K>of()) {}", "(@NonNull K h", "(@Nonnull K h"),
    ];
    let methods = places.iter().enumerate().map(|(index, place)| format!("void m{index}() {{ {} }}\n", place.0));
    let source =
        format!("import java.util.*;\nimport lombok.NonNull;\nclass A<K> {{\n{}}}\n", String::from_iter(methods));
    let for_types = ("org.jspecify.annotations.NonNull", places.map(|place| place.1));
    for (annotation, expected) in [for_types, ("javax.annotation.Nonnull", places.map(|place| place.2))] {
        let project = Project::new([("A.java", &source)]);
        project.unlombok(&["apply", "--non-null-annotation", annotation]).exits(0);
        let result = project.text("A.java");
        assert!(expected.iter().all(|place| result.contains(place)), "{result}");
        jdk::Javac::new(17, None).compile(&project.files()).unwrap_or_else(|errors| panic!("{errors}"));
    }
}

#[test]
fn generated_members_are_marked_and_written_ones_are_not() {
    let project =
        Project::new([("A.java", "@lombok.Getter\nclass A {\n    int size;\n\n    void run() {\n    }\n}\n")]);
    project.unlombok(&["apply", "--generated-annotation", "team.Generated"]).exits(0);
    let result = project.text("A.java");
    assert!(result.contains("import team.Generated;\n") && result.contains("    @Generated\n    public int getSize()"));
    assert_eq!(result.matches("@Generated").count(), 1, "{result}");
}
