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
