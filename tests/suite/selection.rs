//! `--only` and `--keep`: whatever is selected, the tree, still compiled with Lombok, is the same program.

use crate::support::batch::check_each;
use crate::support::differential::{Setup, compare};
use crate::support::fixture::Fixture;
use crate::support::jdk;
use crate::support::project::UNLOMBOK;
use crate::support::project::{Files, Project};
use crate::support::samples::check_samples;

#[rustfmt::skip]
const FEATURES: &[&str] = &[
    "Getter", "Setter", "Data", "Value", "ToString", "EqualsAndHashCode", "NoArgsConstructor", "AllArgsConstructor",
    "RequiredArgsConstructor", "NonNull", "Accessors", "Tolerate", "With", "WithBy", "FieldDefaults", "NonFinal",
    "PackagePrivate", "Builder", "SuperBuilder", "Singular", "Jacksonized", "Slf4j", "Log", "CustomLog", "SneakyThrows",
    "Cleanup", "Synchronized", "Locked", "UtilityClass", "FieldNameConstants", "StandardException", "Helper", "val",
    "Delegate", "ExtensionMethod",
];

/// Flags that select a random part of the features that the files name.
fn random_selection(files: &Files, random: &mut fastrand::Rng) -> Option<[String; 2]> {
    let is_named = |feature: &&&str| files.values().any(|text| String::from_utf8_lossy(text).contains(**feature));
    let named: Vec<_> = FEATURES.iter().filter(is_named).copied().collect();
    let count = random.usize(1..=named.len().div_ceil(2).max(1));
    let chosen = random.choose_multiple(named, count);
    (!chosen.is_empty()).then(|| [if random.bool() { "--only" } else { "--keep" }.to_owned(), chosen.join(",")])
}

/// Takes two random steps and then expands the rest. Each stage has to compile to the original's class files.
fn migrate_in_steps(files: &Files, setup: &Setup, before: &Project, seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let project = Project::new(files);
    let (mut steps, mut previous) = (Vec::new(), files.clone());
    for is_last in [false, false, true] {
        let mut step = setup.clone();
        step.flags.extend(random_selection(&previous, &mut random).filter(|_| !is_last).into_iter().flatten());
        steps.push(step.flags.join(" "));
        let run = step.unlombok(&project, "apply");
        assert!(run.code == Some(0) || (!is_last && run.stderr.contains("[inseparable]")), "{steps:?}: {run}");
        let result = project.files();
        if result != previous {
            let texts = || result.values().map(|text| String::from_utf8_lossy(text)).collect::<String>();
            let javac = if is_last { setup.without_lombok() } else { setup.with_lombok() };
            let after = javac.compile(&result).unwrap_or_else(|errors| panic!("{steps:?}: {errors}\n{}", texts()));
            let comparison = compare(before, &after);
            assert!(comparison.code == Some(0), "{setup}, {steps:?}: {comparison}\n{}", texts());
        }
        previous = result;
    }
    project.unlombok(&["check"]).exits(0);
}

fn first_seed() -> u64 {
    std::env::var("PROPERTY_SEED").map_or(0, |seed| seed.parse().unwrap())
}

#[test]
fn random_steps_through_generated_classes_keep_the_class_files() {
    check_samples(100, |sample, original| {
        if let Ok(before) = original {
            migrate_in_steps(&sample.files(), &sample.setup, &Project::new(before), sample.seed);
        }
    });
}

const MIXED: &str = "import lombok.Getter;
import lombok.Setter;
import lombok.val;

class A {
    @Getter @Setter int size;

    void run() {
        val copy = size;
    }
}
";

#[test]
fn only_and_keep_leave_the_other_features_with_their_imports() {
    for flags in [["--only", "Getter"], ["--only", "@lombok.getter"], ["--keep", "Setter,val"]] {
        let project = Project::new([("A.java", MIXED)]);
        project.unlombok(&[&["apply"], &flags[..]].concat()).exits(0);
        let expected = MIXED.replace("import lombok.Getter;\n", "").replace("@Getter ", "");
        let getter = "\n    public int getSize() {\n        return size;\n    }\n";
        assert_eq!(project.text("A.java").replace(getter, ""), expected);
        assert!(project.text("A.java").contains(getter));
    }
}

#[test]
fn check_bans_only_what_is_selected() {
    let project = Project::new([("A.java", MIXED)]);
    project.unlombok(&["check", "--only", "SneakyThrows"]).exits(0);
    let found = project.unlombok(&["check", "--only", "val,SneakyThrows"]).exits(1).text();
    assert!(found.contains("A.java:9:9") && !found.contains("Getter"), "{found}");
}

#[test]
fn what_cannot_be_parted_stays_together_with_the_reason() {
    let hidden_getter = "import lombok.*;\n\n@Data\nclass A {\n    @Getter(AccessLevel.NONE) int secret;\n}\n";
    let constructor = "import lombok.*;\n\n@Builder\n@AllArgsConstructor(access = AccessLevel.PRIVATE)\n\
                       class A {\n    @Builder.Default int size = 1;\n}\n";
    let no_arguments = constructor.replace("@AllArgs", "@NoArgsConstructor\n@AllArgs");
    for (source, only, kept) in [(hidden_getter, "Getter", "Data"), (&no_arguments, "Builder", "NoArgsConstructor")] {
        let project = Project::new([("A.java", source)]);
        project.unlombok(&["apply", "--only", only]).exits(1).says(&["inseparable", only, kept]);
        assert_eq!(project.text("A.java"), source);
    }
}

#[test]
fn an_unknown_feature_is_an_error_that_suggests_the_nearest() {
    let project = Project::new([("A.java", MIXED)]);
    project.unlombok(&["apply", "--only", "Geter"]).exits(2).says(&["Geter", "`Getter`"]);
    project.write("unlombok.toml", "keep = [\"Bilder\"]\n");
    project.unlombok(&["apply"]).exits(2).says(&["unlombok.toml", "Bilder", "`Builder`"]);
    assert_eq!(project.text("A.java"), MIXED);
}

#[test]
fn a_flag_takes_a_feature_that_the_file_keeps() {
    let project = Project::new([("A.java", MIXED), ("unlombok.toml", "keep = [\"Getter\", \"Setter\", \"val\"]\n")]);
    assert_eq!(project.unlombok(&["diff"]).exits(0).text(), "");
    assert!(project.unlombok(&["diff", "--only", "Setter"]).exits(0).text().contains("+    public void setSize("));
}

#[test]
fn the_limit_of_trials_does_not_depend_on_the_number_of_classes() {
    let tied = "@Data @Builder @NoArgsConstructor @AllArgsConstructor";
    let class = |index: usize| {
        let annotations = if index.is_multiple_of(2) { tied } else { "@Getter @Builder" };
        format!("{annotations} static class N{index} {{ @Builder.Default int a = 1; }}\n")
    };
    let source = format!("import lombok.*;\nclass A {{\n{}}}\n", (0..600).map(class).collect::<String>());
    let project = Project::new([("A.java", source)]);
    project.unlombok(&["apply", "--only", "Builder"]).exits(1).says(&["would change `A.N0.N0()`", "280 more problems"]);
    assert_eq!(project.text("A.java").matches(" builder() {").count(), 300);
}

#[test]
fn a_kept_annotation_inside_a_type_holds_back_what_would_lose_it() {
    let classes = [
        "@AllArgsConstructor class A { java.lang.@NonNull String name; }",
        "@Builder class A { @Singular java.util.List<@NonNull String> names; }",
    ];
    for class in classes {
        let project = Project::new([("A.java", format!("import lombok.*;\n{class}"))]);
        project.unlombok(&["diff", "--keep", "NonNull"]).exits(1).says(&["[inseparable]"]);
    }
}

#[test]
fn lines_take_their_annotations_and_those_that_cannot_be_parted_from_them() {
    let source = "import lombok.*;\n@Data\n@Builder\n@AllArgsConstructor\nclass A {\n    @Getter(AccessLevel.NONE) int hidden;\n    \
                  @Singular java.util.List<String> tags;\n}\nclass B {\n    @Getter int one;\n    @Getter int two;\n}\n";
    let left = |lines: &str| {
        let project = Project::empty();
        let result = project.feed(UNLOMBOK, &["apply", "-", "--lines", lines], source).exits(0).text();
        project.write("A.java", &result);
        let uses = project.unlombok(&["check"]).text();
        uses.lines().filter_map(|line| line.split('@').nth(1)).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(left("11"), "Data Builder AllArgsConstructor Getter Singular Getter");
    assert_eq!(left("3:3"), "Data AllArgsConstructor Getter Getter Getter");
    assert_eq!(left("6:6"), "Builder AllArgsConstructor Singular Getter Getter");
    assert_eq!(left("8:1"), "Getter Getter");
    assert_eq!(left("9:99"), "Data Builder AllArgsConstructor Getter Singular");
    let project = Project::new([("A.java", source)]);
    assert_eq!(project.unlombok(&["diff", "A.java", "--lines", "5"]).exits(0).text(), "");
    project.unlombok(&["diff", "--lines", "2"]).exits(2).says(&["one file"]);
    project.unlombok(&["diff", "A.java", "--lines", "0:2"]).exits(2).says(&["from 1"]);
}

#[test]
fn a_feature_that_only_data_brings_gets_a_note() {
    let project = Project::new([("A.java", "@lombok.Data class A { int size; }")]);
    for command in ["apply", "check"] {
        project.unlombok(&[command, "--only", "Getter"]).exits(0).says(&[
            "`@Data` stands for `@Getter`",
            "1 file",
            "add Data",
        ]);
    }
}

mod slow {
    use super::*;

    #[test]
    fn random_steps_through_the_fixtures_keep_the_class_files() {
        check_each(&Fixture::selected(), |fixture| {
            let mut setups = fixture.setups(jdk::lomboks()).into_iter();
            // The fixture tests say which ones this JDK is too old for.
            if let Some(setup) = setups.find(|setup| setup.release <= jdk::version()) {
                let before = setup.with_lombok().compile(&fixture.files).unwrap();
                let seed = fixture.name.bytes().map(u64::from).sum::<u64>() + first_seed();
                migrate_in_steps(&fixture.files, &setup, &before, seed);
            }
        });
    }
}
