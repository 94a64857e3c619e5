//! Which files a run may change, and what else counts as part of the commit.

use std::os::unix::fs::symlink;

use crate::support::maven::{aggregator, module, pom};
use crate::support::project::{Project, Run, UNLOMBOK};
use crate::{EXPANDED, LOMBOK};

const REMOVE: &[&str] = &["apply", "--remove-dependency"];
const SOURCE: &str = "src/main/java/A.java";

fn maven_repository() -> Project {
    let project = Project::new([("pom.xml", &*module("shop", "")), (SOURCE, LOMBOK)]);
    project.commit_all();
    project
}

fn add_submodule(project: &Project, folder: &str, files: &[(&str, &str)]) {
    let library = Project::new(files.iter().copied());
    library.commit_all();
    project.git(&["-c", "protocol.file.allow=always", "submodule", "add", library.root().to_str().unwrap(), folder]);
    project.commit("Add the submodule");
}

fn build_has_lombok(project: &Project) -> bool {
    project.text("pom.xml").contains("lombok")
}

#[test]
fn nothing_is_written_through_a_link_that_leaves_the_repository() {
    let neighbour = Project::new([("B.java", LOMBOK), ("more/C.java", LOMBOK)]);
    let before = neighbour.files();
    for (target, link) in [("B.java", "src/main/java/B.java"), ("more", "src/main/java/more")] {
        let project = maven_repository();
        symlink(neighbour.path(target), project.path(link)).unwrap();
        for args in [&["diff"][..], &["apply"], &["apply", link], REMOVE] {
            project.unlombok(args).exits(1).says(&["error[outside]", "link"]);
        }
        project.unlombok(&["check"]).exits(1);
        assert_eq!(neighbour.files(), before);
        assert!(project.text(SOURCE) == EXPANDED && build_has_lombok(&project));
    }
}

#[test]
fn a_link_within_the_repository_is_followed() {
    let project = Project::new([("shared/A.java", LOMBOK), ("app/.keep", "")]);
    symlink("../shared/A.java", project.path("app/A.java")).unwrap();
    project.unlombok(&["apply", "app"]).exits(1).says(&["link"]);
    project.unlombok(&["apply", "app/A.java"]).exits(1).says(&["link"]);
    assert_eq!(project.text("shared/A.java"), LOMBOK, "without a repository, the paths given are the limit");
    project.commit_all();
    project.unlombok(&["apply", "app"]).exits(0);
    assert_eq!(project.text("shared/A.java"), EXPANDED);
}

#[test]
fn a_project_may_itself_be_reached_through_a_link() {
    for project in [maven_repository(), Project::new([("pom.xml", &*module("shop", "")), (SOURCE, LOMBOK)])] {
        let elsewhere = Project::empty();
        symlink(project.root(), elsewhere.path("shop")).unwrap();
        elsewhere.unlombok(&[REMOVE, &["shop/src"]].concat()).exits(0);
        assert!(project.text(SOURCE) == EXPANDED && !build_has_lombok(&project));
    }
}

#[test]
fn a_linked_build_file_or_config_stays_and_is_named() {
    let neighbour = Project::new([("pom.xml", &*module("shop", "")), ("lombok.config", "")]);
    let before = neighbour.files();
    for (name, exit, cause) in [("pom.xml", 1, "a link leads out"), ("lombok.config", 0, "is a link")] {
        let project = maven_repository();
        let _ = std::fs::remove_file(project.path(name));
        symlink(neighbour.path(name), project.path(name)).unwrap();
        project.unlombok(REMOVE).exits(exit).says(&[name, cause]);
        assert!(neighbour.files() == before && project.path(name).is_symlink());
    }
}

#[test]
fn no_output_goes_through_a_link_that_leaves_its_place() {
    let (project, neighbour) = (maven_repository(), Project::empty());
    project.write("plain/.keep", "");
    symlink(neighbour.root(), project.path("plain/main")).unwrap();
    symlink(neighbour.root(), project.path("docs")).unwrap();
    for args in [
        &["apply", "src", "--out", "plain"][..],
        &["apply", "--out", "docs"],
        &["diff", "--report", "docs/pr.md"],
        &["delombok", "src", "-d", "docs/sources.jar"],
    ] {
        project.unlombok(args).exits(2).says(&["link"]);
    }
    assert!(neighbour.files().is_empty());
}

#[test]
fn a_missing_class_is_not_created_behind_a_link() {
    let (project, neighbour) = (maven_repository(), Project::empty());
    symlink(neighbour.root(), project.path("src/main/java/marks")).unwrap();
    let args = ["apply", "--generated-annotation", "marks.Generated", "--create-missing"];
    project.unlombok(&args).exits(1).says(&["marks.Generated", "link"]);
    assert!(neighbour.files().is_empty() && project.text(SOURCE) == LOMBOK);
}

#[test]
fn a_worktree_or_a_clone_in_the_folder_is_left_until_it_is_named() {
    for add in [&["worktree", "add", "-b", "topic", "other"][..], &["clone", ".", "other"]] {
        let project = maven_repository();
        project.write("lombok.config", "");
        project.commit("Add a config");
        project.git(add);
        project.unlombok(REMOVE).exits(0).says(&["Lombok is left in other"]);
        assert!(!build_has_lombok(&project) && !project.path("lombok.config").exists());
        assert_eq!(project.git(&["-C", "other", "status", "--porcelain"]).text(), "");
        project.unlombok(&["check", "--build-files"]).exits(0);

        project.unlombok(&[REMOVE, &["other"]].concat()).exits(0);
        assert!(
            project.text(&format!("other/{SOURCE}")) == EXPANDED && !project.text("other/pom.xml").contains("lombok")
        );
    }
}

#[test]
fn a_plain_folder_of_clones_stands_for_them() {
    let project = Project::new([("one/A.java", LOMBOK), ("two/A.java", LOMBOK)]);
    project.git(&["init", "one"]);
    project.git(&["init", "two"]);
    project.unlombok(&["apply"]).exits(0).says(&["2 of 2 files"]);
}

#[test]
fn a_clone_that_the_build_compiles_is_left_with_an_error() {
    let project = maven_repository();
    project.write("src/main/java/vendor/B.java", LOMBOK);
    project.git(&["init", "src/main/java/vendor"]);
    project.unlombok(REMOVE).exits(1).says(&["error[outside]"]);
    assert!(build_has_lombok(&project) && project.text("src/main/java/vendor/B.java") == LOMBOK);
}

#[test]
fn a_submodule_holds_the_removal_until_its_own_commit_has_no_lombok() {
    let (project, folder) = (maven_repository(), "src/main/java/vendor");
    add_submodule(&project, folder, &[("B.java", LOMBOK), ("C.java", LOMBOK)]);
    let run = project.unlombok(REMOVE).exits(1).says(&["this file and 1 more", "submodule"]);
    assert_eq!(run.stderr.matches("error[outside]").count(), 1, "{run}");
    assert!(build_has_lombok(&project) && project.text(SOURCE) == EXPANDED);
    assert_eq!(project.git(&["-C", folder, "status", "--porcelain"]).text(), "");

    project.unlombok(&[REMOVE, &[".", folder]].concat()).exits(1).says(&["commit the changes in the submodule"]);
    project.unlombok(REMOVE).exits(1).says(&["commit the changes in the submodule"]);
    assert!(build_has_lombok(&project));
    project.git(&["-C", folder, "commit", "--all", "--message", "Replace Lombok"]);
    project.unlombok(REMOVE).exits(0);
    assert!(!build_has_lombok(&project));
}

#[test]
fn a_module_in_a_submodule_keeps_its_build_file() {
    let project = Project::new([("pom.xml", aggregator(&["library"]))]);
    project.commit_all();
    add_submodule(&project, "library", &[("pom.xml", &module("library", "")), ("lombok.config", "")]);
    project.unlombok(REMOVE).exits(1).says(&["error[outside]", "library/pom.xml"]);
    assert_eq!(project.git(&["-C", "library", "status", "--porcelain"]).text(), "");
}

#[test]
fn a_submodule_that_is_not_checked_out_counts_if_the_build_would_compile_it() {
    for (folder, exit) in [("src/main/java/vendor", 1), ("docs/theme", 0)] {
        let project = maven_repository();
        add_submodule(&project, folder, &[("B.java", LOMBOK)]);
        project.git(&["submodule", "deinit", folder]);
        project.unlombok(REMOVE).exits(exit);
        assert_eq!(build_has_lombok(&project), exit == 1);
    }
}

#[test]
fn what_a_sparse_checkout_leaves_out_counts_by_its_content() {
    for (name, text, exit) in [
        ("src/test/java/B.java", LOMBOK, 1),
        ("src/test/kotlin/B.kt", "import lombok.Data\n", 1),
        ("tools/pom.xml", &module("tools", ""), 1),
        ("src/test/java/B.java", EXPANDED, 0),
        ("src/test/resources/B.java", LOMBOK, 0),
    ] {
        let project = maven_repository();
        project.write(name, text);
        project.commit("Add a file");
        project.git(&["sparse-checkout", "set", "--cone", "src/main"]);
        assert!(!project.path(name).exists());
        let run = project.unlombok(REMOVE).exits(exit);
        assert!(build_has_lombok(&project) == (exit == 1) && run.stderr.contains(name) == (exit == 1), "{run}");
    }
}

#[test]
fn an_absent_source_counts_beside_the_build_and_whatever_the_build_is_called() {
    let script = "dependencies { compileOnly 'org.projectlombok:lombok:1.18.48' }\nsourceSets.main.java.srcDir '../shared/java'\n";
    for is_submodule in [false, true] {
        let project = Project::new([("app/build.gradle", script), ("app/settings.gradle", "")]);
        project.commit_all();
        if is_submodule {
            add_submodule(&project, "shared", &[("java/B.java", LOMBOK)]);
            project.git(&["submodule", "deinit", "shared"]);
        } else {
            project.write("shared/java/B.java", LOMBOK);
            project.commit("Share a class");
            project.git(&["sparse-checkout", "set", "--cone", "app"]);
        }
        for path in [".", "app"] {
            project.unlombok(&[REMOVE, &[path]].concat()).exits(1).says(&["shared"]);
            assert_eq!(project.text("app/build.gradle"), script);
        }
    }
    let project = Project::new([("real/pom.xml", &*module("shop", "")), ("real/src/test/java/B.java", LOMBOK)]);
    symlink("real", project.path("current")).unwrap();
    project.commit_all();
    project.git(&["sparse-checkout", "set", "--cone", "real/src/main"]);
    project.unlombok(&[REMOVE, &["current"]].concat()).exits(1).says(&["current/src/test/java/B.java"]);
}

#[test]
fn an_absent_module_holds_the_parent_beside_it() {
    let child = pom("child", "<parent><artifactId>parent</artifactId><relativePath>../parent</relativePath></parent>");
    let project =
        Project::new([("parent/pom.xml", &*module("parent", "")), ("child/pom.xml", &child), ("child/A.java", LOMBOK)]);
    project.commit_all();
    project.git(&["sparse-checkout", "set", "--cone", "parent"]);
    project.unlombok(REMOVE).exits(1).says(&["child/A.java"]);
    assert!(project.text("parent/pom.xml").contains("lombok"));
}

#[test]
fn no_source_is_expanded_without_a_config_that_is_left_out() {
    let fluent = "lombok.accessors.fluent = true\n";
    for (config, sparse) in [("import shared/more.config\n", ["--cone", "src"]), (fluent, ["--no-cone", "/src"])] {
        let project = Project::new([("lombok.config", config), ("shared/more.config", fluent), (SOURCE, LOMBOK)]);
        project.commit_all();
        project.git(&[&["sparse-checkout", "set"][..], &sparse].concat());
        project.unlombok(&["apply"]).exits(2).says(&["is not checked out"]);
        assert_eq!(project.text(SOURCE), LOMBOK);
    }
}

#[test]
fn a_linked_module_holds_the_build_though_it_is_excluded_or_computed() {
    let neighbour = Project::new([(SOURCE, LOMBOK)]);
    let script = "subprojects { dependencies { compileOnly 'org.projectlombok:lombok:1.18.48' } }\n";
    for settings in ["include 'parts:linked'", "file('parts').eachDir { include \"parts:${it.name}\" }"] {
        let project = Project::new([("build.gradle", script), ("settings.gradle", settings), ("parts/.keep", "")]);
        symlink(neighbour.root(), project.path("parts/linked")).unwrap();
        project.unlombok(&["check"]).exits(1).says(&["behind this link"]);
        project.unlombok(&[REMOVE, &["--exclude", "linked"]].concat()).exits(1).says(&["parts/linked/src"]);
        assert_eq!(project.text("build.gradle"), script);
    }
}

#[test]
fn a_partial_clone_fetches_nothing_and_keeps_lombok() {
    let origin = maven_repository();
    origin.write("src/test/java/B.java", EXPANDED);
    origin.commit("Add a test");
    origin.git(&["config", "uploadpack.allowFilter", "true"]);
    let project = Project::empty();
    project.git(&["clone", "--filter=blob:none", "--sparse", &format!("file://{}", origin.root().display()), "."]);
    project.git(&["sparse-checkout", "set", "--cone", "src/main"]);
    project.unlombok(REMOVE).exits(1).says(&["src/test/java/B.java", "lacks its content"]);
    assert!(build_has_lombok(&project));
}

#[test]
fn a_rule_sees_the_users_that_a_sparse_checkout_leaves_out() {
    let project = Project::new([
        ("app/Order.java", "package app; @lombok.Builder public class Order { int size; }"),
        ("tests/User.java", "package tests; class User { Object order = app.Order.builder().build(); }"),
    ]);
    project.commit_all();
    project.git(&["sparse-checkout", "set", "--cone", "app"]);
    project.unlombok(&["apply", "--tidy", "unused-builders"]).exits(0);
    assert!(project.text("app/Order.java").contains("builder()"));
}

#[test]
fn without_an_answer_from_git_the_build_keeps_lombok() {
    let project = maven_repository();
    Run::of(project.command(UNLOMBOK, REMOVE).env("PATH", project.root())).exits(1).says(&["can't run git"]);
    assert!(build_has_lombok(&project));
}

#[test]
fn what_git_ignores_is_neither_edited_nor_deleted() {
    let ignored = [("trial/lombok.config", ""), ("old/pom.xml", &module("old", "")), ("src/lombok.config", "")];
    for rules in [".gitignore", ".git/info/exclude"] {
        let project = maven_repository();
        project.write(rules, "trial/\n/old\nsrc/lombok.config\n");
        ignored.iter().for_each(|(name, text)| project.write(name, text));
        project.unlombok(REMOVE).exits(0).says(&ignored.map(|(name, _)| name)).says(&["Git ignores it"]);
        assert!(!build_has_lombok(&project));
        project.unlombok(&[REMOVE, &["trial"]].concat()).exits(0);
        ignored.iter().for_each(|(name, text)| assert_eq!(project.text(name), *text));
    }
}

#[test]
fn a_hook_leaves_java_among_the_resources() {
    let data = "src/test/resources/sample/A.java";
    let project = Project::new([(data, LOMBOK), (SOURCE, LOMBOK)]);
    project.unlombok(&["check", "--hook", data]).exits(0);
    Run::of(project.command(UNLOMBOK, &["apply", data, SOURCE]).env("PRE_COMMIT", "1")).exits(0);
    assert_eq!([project.text(data), project.text(SOURCE)], [LOMBOK, EXPANDED]);
}
