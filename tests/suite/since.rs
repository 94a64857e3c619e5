//! `check --since`, with real Git.

use serde_json::Value;

use crate::LOMBOK;
use crate::support::project::{Files, Project};
use crate::support::team::{diverged, migrate};

const SINCE: &[&str] = &["check", "--since", "main"];
const USER: &str = "import lombok.*;\n\n@ToString\nclass User {\n    @Getter String name;\n    String street;\n    @Setter String city;\n}\n";

fn on_branch(source: &str, on_main: &[&dyn Fn(&Project)]) -> Project {
    diverged(&Files::from([("User.java".into(), source.into())]), on_main, &[])
}

#[test]
fn old_uses_pass_wherever_they_have_gone() {
    // Git sees a rename only where half of the file stays.
    let source = format!("/* {} */\n{USER}", "A line of the licence.\n".repeat(10));
    let project = on_branch(&source, &[&|it| it.write("OnMain.java", LOMBOK)]);
    project.edit("User.java", "@ToString\n", "// A comment.\n@ToString ");
    project.edit("User.java", "    @Getter String name;\n", "");
    project.edit("User.java", "city;\n", "town;\n    @Getter\n    String name;\n");
    project.commit("Rearrange");
    project.unlombok(SINCE).exits(0).says(&["0 new uses", "1 changed file"]);
    project.write("moved/Person.java", project.text("User.java").replace("User", "Person"));
    std::fs::remove_file(project.path("User.java")).unwrap();
    let status = project.git(&["status", "--short"]).text();
    project.unlombok(SINCE).exits(0).says(&["1 changed file"]);
    assert_eq!(project.git(&["status", "--short"]).text(), status);
}

#[test]
fn a_new_use_is_reported_whether_committed_or_not() {
    let project = on_branch(USER, &[]);
    project.edit("User.java", "@Getter String name;\n    String street", "String name;\n    @Getter String street");
    project.commit("Move the getter");
    project.write("A.java", LOMBOK);
    assert_eq!(project.unlombok(SINCE).exits(1).text(), "A.java:4:5: @Getter\nUser.java:6:5: @Getter\n");
    assert_eq!(project.unlombok(&["check", "--since", "HEAD"]).exits(1).text(), "A.java:4:5: @Getter\n");
    project.unlombok(&[SINCE, &["--only", "Setter"]].concat()).exits(0);
}

#[test]
fn a_plain_merge_leaves_a_drift_in_every_style_and_format() {
    let source = "import lombok.*;\n\n@Data\n@Builder\nclass User {\n    private String name;\n    private boolean isActive;\n    \
                  @Builder.Default private int age = 1;\n\n    private static int count;\n    private static int limit;\n}\n";
    for style in ["exact", "clean", "idiomatic"] {
        let project = on_branch(source, &[&|it| drop(it.unlombok(&["apply", "--style", style]).exits(0))]);
        project.edit(
            "User.java",
            "int count;",
            "int count;\n    private int result;\n    static int a;\n    transient int b;",
        );
        project.commit("Add a field");
        project.git(&["merge", "--no-edit", "main"]);
        let found = project.unlombok(SINCE).exits(1).says(&["1 drift"]).text();
        assert!(
            found.contains(
                ":17: drift: the new field `result` is missing from equals, hashCode, toString, UserBuilder;"
            ),
            "{found}"
        );
        for format in ["json", "github", "sarif"] {
            assert!(
                project.unlombok(&[SINCE, &["--output-format", format]].concat()).exits(1).text().contains("drift")
            );
        }
    }
}

#[test]
fn a_comment_settles_a_drift_and_a_method_that_picks_its_fields_has_none() {
    let source =
        "@lombok.ToString\n@lombok.EqualsAndHashCode(of = \"id\")\nclass User {\n    long id;\n    String name;\n}\n";
    let project = on_branch(source, &[&migrate]);
    project.git(&["merge", "main"]);
    project.edit("User.java", "String name;", "String name;\n    String password;\n    String city;");
    let findings: Value =
        serde_json::from_slice(&project.unlombok(&[SINCE, &["--output-format", "json"]].concat()).exits(1).stdout)
            .unwrap();
    assert_eq!(findings[0]["message"], "the new field `password` is missing from toString");
    assert_eq!((&findings[1]["code"], findings.as_array().unwrap().len()), (&"drift".into(), 2));
    project.edit("User.java", "toString() {", "toString() {\n        // Neither password nor city belongs in a log.");
    project.unlombok(SINCE).exits(0);
}

#[test]
fn a_clone_without_the_merge_base_is_told_what_to_fetch() {
    let origin = on_branch(USER, &[&migrate]);
    origin.commit("Go on");
    let clone = Project::empty();
    clone.git(&["clone", "--depth=1", "--no-single-branch", &format!("file://{}", origin.root().display()), "."]);
    clone.unlombok(&["check", "--since", "origin/main"]).exits(2).says(&["shallow", "git fetch --unshallow"]);
    clone.unlombok(SINCE).exits(2).says(&["git fetch"]);
    Project::empty().unlombok(SINCE).exits(2).says(&["no Git repository"]);
}

#[test]
fn a_submodule_is_held_against_the_commit_that_was_pinned() {
    let library = Project::new([("Old.java", USER)]);
    library.commit_all();
    let project = Project::new([("pom.xml", crate::support::maven::aggregator(&["library"]))]);
    project.commit_all();
    project.git(&["checkout", "--quiet", "-b", "work"]);
    let url = library.root().to_str().unwrap();
    project.git(&["-c", "protocol.file.allow=always", "submodule", "add", url, "library"]);
    project.commit("Add the library");
    project.unlombok(SINCE).exits(1).says(&["3 new uses"]);

    project.git(&["branch", "--force", "main"]);
    project.write("library/New.java", LOMBOK);
    project.git(&["-C", "library", "add", "."]);
    project.git(&["-C", "library", "commit", "--message", "Add a class"]);
    project.commit("Move the library");
    let run = project.unlombok(SINCE).exits(1).says(&["1 new use"]);
    assert!(run.text().contains("library/New.java"), "{run}");

    project.git(&["mv", "library", "moved"]);
    project.unlombok(SINCE).exits(1).says(&["1 new use"]);
    project.git(&["mv", "moved", "library"]);

    project.git(&["submodule", "deinit", "library"]);
    project.unlombok(SINCE).exits(2).says(&["has moved, and is not checked out"]);
    project.unlombok(&[SINCE, &["--exclude", "library"]].concat()).exits(0);
}
