//! `--null-check`, `--sneaky-throw` and `--create-missing`.

use crate::support::differential::verify;
use crate::support::maven::{aggregator, dependency_on, module};
use crate::support::project::Project;

const THROWS: &str = "class A {\n    @lombok.SneakyThrows\n    void pause() {\n        wait();\n    }\n}\n";
const HELPERS: &[&str] =
    &["--sneaky-throw", "team.Errors.rethrow", "--generated-annotation", "team.Generated", "--create-missing"];

#[test]
fn the_teams_null_check_is_called_and_imported() {
    let checks = "package team; public class Checks { public static void notNull(Object value, String message) {} }";
    let source = "class A {\n    @lombok.Setter @lombok.NonNull String name;\n}\n";
    let project = Project::new([("team/Checks.java", checks), ("A.java", source)]);
    let flags = ["--null-check", r#"team.Checks.notNull({name}, "{name} must not be null")"#];
    assert!(verify(&project, &flags).exits(0).text().contains("restyled by null-check: 1 member"));
    project.unlombok(&[&["apply"][..], &flags].concat()).exits(0);
    let text = project.text("A.java");
    assert!(text.starts_with("import team.Checks;\n"), "{text}");
    assert!(text.contains("Checks.notNull(name, \"name must not be null\");\n        this.name = name;"), "{text}");
    project.unlombok(&["diff", "--null-check", "team.Checks.notNull({name}); exit()"]).exits(2).says(&["one call"]);
}

#[test]
fn a_class_that_is_there_stays_as_it_is() {
    let own = "package team; public class Errors {\n\
        public static RuntimeException rethrow(Throwable t) { return Errors.<RuntimeException>as(t); }\n\
        private static <T extends Throwable> T as(Throwable t) throws T { throw (T) t; } }";
    let project = Project::new([("team/Errors.java", own), ("A.java", THROWS)]);
    project.unlombok(&[&["apply", "--out", "plain"], HELPERS].concat()).exits(2).says(&["--create-missing"]);
    verify(&project, HELPERS).exits(0);
    project.unlombok(&[&["apply"], HELPERS].concat()).exits(0);
    assert_eq!(project.text("team/Errors.java"), own);
}

#[test]
fn a_method_of_the_teams_that_wraps_the_exception_is_a_difference() {
    let own = "package team; public class Errors {\n\
        public static RuntimeException rethrow(Throwable t) { throw new IllegalStateException(t); } }";
    let project = Project::new([("team/Errors.java", own), ("A.java", THROWS)]);
    assert!(verify(&project, HELPERS).exits(1).text().contains("+ invokestatic team.Errors#rethrow"));
}

#[test]
fn the_private_helper_is_marked() {
    let project = Project::new([("A.java", THROWS)]);
    let diff = project.unlombok(&["diff", "--generated-annotation", "team.Generated"]).exits(0).text();
    assert_eq!(diff.matches("@Generated\n").count(), 1, "{diff}");
}

#[test]
fn a_mark_stands_only_where_its_target_allows() {
    let mark =
        "package team;\nimport java.lang.annotation.*;\n@Target(ElementType.METHOD) public @interface Generated {}";
    let project =
        Project::new([("team/Generated.java", mark), ("A.java", "@lombok.Builder class A {\n    int size;\n}\n")]);
    let flags = ["--generated-annotation", "team.Generated"];
    verify(&project, &flags).exits(0);
    project.unlombok(&[&["apply"][..], &flags].concat()).exits(0);
    assert_eq!(project.text("A.java").matches("@Generated").count(), 4, "{}", project.text("A.java"));
}

#[test]
fn a_field_that_spotbugs_is_to_skip_is_marked_too() {
    let config = "lombok.extern.findbugs.addSuppressFBWarnings = true";
    let project = Project::new([("lombok.config", config), ("A.java", "@lombok.extern.java.Log class A {\n}\n")]);
    project.unlombok(&["apply", "--generated-annotation", "team.Generated"]).exits(0);
    assert!(
        project.text("A.java").contains("@Generated\n    private static final Logger"),
        "{}",
        project.text("A.java")
    );
}

mod slow {
    use super::*;

    #[test]
    fn a_missing_class_is_written_once_where_all_its_users_see_it() {
        let project = Project::new([
            ("pom.xml", &*aggregator(&["core", "shop", "web", "alone"])),
            ("core/pom.xml", &module("core", "")),
            ("core/src/main/java/Core.java", "class Core {}"),
            ("shop/pom.xml", &module("shop", &dependency_on("core"))),
            ("shop/src/main/java/A.java", THROWS),
            ("web/pom.xml", &module("web", &dependency_on("core"))),
            ("web/src/test/java/A.java", THROWS),
            ("alone/pom.xml", &module("alone", "")),
            ("alone/src/main/java/A.java", THROWS),
        ]);
        project.commit_all();
        let previewed = project.unlombok(&[&["diff"], HELPERS].concat()).exits(0).diffed_files();
        project.unlombok(&[&["apply", "--remove-dependency"], HELPERS].concat()).exits(0);
        let created = Vec::from_iter(project.files().into_keys().filter(|name| name.contains("/team/")));
        let expected = ["alone", "core"]
            .map(|it| ["Errors", "Generated"].map(|name| format!("{it}/src/main/java/team/{name}.java")));
        assert_eq!(created, expected.concat());
        assert!(created.iter().all(|name| previewed.contains(name)), "{previewed:?}");
        assert!(project.text("core/src/main/java/team/Errors.java").contains("@Generated\npublic final class Errors"));
        assert!(project.text("shop/src/main/java/A.java").contains("throw Errors.rethrow("));
        project.unlombok(&[&["verify", "--base", "HEAD"], HELPERS].concat()).exits(0);
    }
}
