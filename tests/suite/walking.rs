//! Which files a run takes, and which `lombok.config` holds for them.

use crate::support::project::{Project, Run, UNLOMBOK};
use crate::{EXPANDED, LOMBOK};

fn tree(names: &[&str]) -> Project {
    Project::new(names.iter().map(|name| (name, LOMBOK)))
}

fn taken(project: &Project, args: &[&str]) -> Vec<String> {
    project.unlombok(&[&["diff"], args].concat()).exits(0).diffed_files()
}

#[test]
fn gitignore_skips_build_output_but_not_a_package_called_build() {
    let project = tree(&["build/Made.java", "src/build/Step.java", "src/gen/Made.java"]);
    project.write(".gitignore", "/build/\n");
    project.write("src/.gitignore", "gen\n");
    assert_eq!(taken(&project, &[]), ["src/build/Step.java"], "in an unpacked archive");
    project.git(&["init"]);
    assert_eq!(taken(&project, &[]), ["src/build/Step.java"], "in a repository");
}

#[test]
fn a_path_named_outright_is_taken_though_ignored() {
    let project = tree(&["build/A.java", "target/deep/B.java"]);
    project.write(".gitignore", "build/\ntarget/\n");
    assert_eq!(taken(&project, &["build/A.java", "target"]), ["build/A.java", "target/deep/B.java"]);
}

#[test]
fn exclude_takes_globs_and_can_be_repeated() {
    let project = tree(&["a/Kept.java", "a/OneTest.java", "legacy/deep/Old.java"]);
    assert_eq!(taken(&project, &["--exclude", "*Test.java", "--exclude", "legacy"]), ["a/Kept.java"]);
    assert_eq!(taken(&project, &["--exclude", "a/**"]), ["legacy/deep/Old.java"]);
}

#[test]
fn exclude_also_holds_for_the_files_that_a_hook_names() {
    let project = tree(&["a/Kept.java", "legacy/deep/Old.java"]);
    assert_eq!(taken(&project, &["--exclude", "legacy", "a/Kept.java", "legacy/deep/Old.java"]), ["a/Kept.java"]);
}

#[test]
fn a_file_reached_twice_is_taken_once() {
    assert_eq!(taken(&tree(&["src/A.java"]), &[".", "src", "./src/A.java"]), ["src/A.java"]);
}

#[test]
fn only_java_files_are_read() {
    assert_eq!(taken(&tree(&["A.java.orig", "B.kt", "folder.java/C.java"]), &[]), ["folder.java/C.java"]);
}

#[test]
fn a_missing_path_does_not_stop_the_others() {
    let project = tree(&["A.java"]);
    project.unlombok(&["apply", "Gone.java", "A.java"]).exits(2).says(&["Gone.java"]);
    assert_eq!(project.text("A.java"), EXPANDED);
}

#[test]
fn config_above_the_current_folder_holds() {
    let project = tree(&["module/src/A.java"]);
    project.write("lombok.config", "lombok.accessors.fluent = true\n");
    Run::of(project.command(UNLOMBOK, &["apply", "A.java"]).current_dir(project.path("module/src"))).exits(0);
    assert_eq!(project.text("module/src/A.java"), EXPANDED.replace("getSize", "size"));
}

#[test]
fn config_of_the_current_folder_does_not_hold_beside_it() {
    let project = tree(&["other/A.java"]);
    project.write("here/lombok.config", "lombok.accessors.fluent = true\n");
    Run::of(project.command(UNLOMBOK, &["apply", "../other"]).current_dir(project.path("here"))).exits(0);
    assert_eq!(project.text("other/A.java"), EXPANDED);
}

#[cfg(unix)]
#[test]
fn a_loop_of_links_ends() {
    let project = tree(&["src/A.java"]);
    std::os::unix::fs::symlink("..", project.path("src/up")).unwrap();
    assert_eq!(taken(&project, &[]), ["src/A.java"]);
}

#[test]
fn git_ignores_no_file_that_it_tracks() {
    let project = Project::from_fixture("tracked-but-ignored");
    project.write("src/main/java/app/log/Untracked.java", LOMBOK);
    for path in [".", "src/main"] {
        assert_eq!(taken(&project, &[path]), ["src/main/java/app/log/Entry.java"]);
    }
    let without_git = Run::of(project.command(UNLOMBOK, &["diff"]).env("PATH", project.root()));
    assert!(without_git.exits(0).says(&["can't run git"]).diffed_files().is_empty());
}

#[test]
fn a_repository_inside_another_has_its_own_tracked_files() {
    let project = tree(&["inner/log/A.java"]);
    project.write("inner/.gitignore", "log\n");
    project.git(&["init"]);
    project.git(&["-C", "inner", "init"]);
    project.git(&["-C", "inner", "add", "--force", "."]);
    assert_eq!(taken(&project, &["inner"]), ["inner/log/A.java"]);
}

#[test]
fn java_among_the_resources_is_data_until_it_is_named() {
    let sample = "src/test/resources/sample";
    let project = Project::from_fixture("sample-in-resources");
    let data = || crate::support::project::read_files(&project.path(sample));
    let before = data();
    project
        .unlombok(&["apply", "--remove-dependency"])
        .exits(0)
        .says(&["Rope.java is left alone", "1 build file changed"]);
    assert_eq!(data(), before);
    project.unlombok(&["check"]).exits(0);

    let rope = format!("{sample}/src/main/java/yard/Rope.java");
    for named in ["src/test/resources", sample, &rope] {
        assert_eq!(taken(&project, &[named]), [&*rope]);
    }
    project.unlombok(&["apply", "--remove-dependency", sample]).exits(0);
    assert!(!project.text(&format!("{sample}/pom.xml")).contains("lombok"));
}

#[test]
fn a_package_or_a_module_called_resources_is_no_data() {
    let in_package = |package: &str| format!("package {package};\n{LOMBOK}");
    let project = Project::new([
        ("pom.xml", "<project><modules><module>src/parts/resources</module></modules></project>"),
        ("src/app/resources/A.java", &in_package("app.resources")),
        ("src/main/java/resources/A.java", &in_package("resources")),
        ("src/parts/resources/pom.xml", "<project/>"),
        ("src/parts/resources/src/main/java/A.java", LOMBOK),
    ]);
    assert_eq!(taken(&project, &[]).len(), 3);
}

#[test]
fn data_is_copied_to_out_as_it_is() {
    let project = tree(&["app/src/test/resources/A.java"]);
    project.unlombok(&["apply", "app", "--out", "plain"]).exits(0);
    assert_eq!(project.text("plain/src/test/resources/A.java"), LOMBOK);
}

#[test]
fn what_is_named_and_excluded_gets_a_note() {
    let project = tree(&["legacy/A.java", "old/A.java"]);
    project.write("unlombok.toml", "exclude = 'old'");
    project.unlombok(&["check", "old/A.java"]).exits(0).says(&["old/A.java is excluded"]);
    project.unlombok(&["check", "old"]).exits(0).says(&["old is excluded"]);
    project.unlombok(&["check", "legacy", "--exclude", "legacy"]).exits(0).says(&["legacy is excluded"]);
    for name in ["old/B.java", "legacy/B.java"] {
        let run = project.feed(UNLOMBOK, &["apply", "-", "--stdin-filename", name, "--exclude", "legacy"], LOMBOK);
        assert_eq!(run.exits(0).says(&["B.java is excluded"]).text(), LOMBOK);
    }
}
