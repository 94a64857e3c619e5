//! A run that is killed, or that can't write, loses nothing.

use std::fs;
use std::os::unix::process::CommandExt;

use super::{COUPON, ITEM, NEW, add_field, files};
use crate::support::batch::check_each;
use crate::support::project::{Files, Project, Run, UNLOMBOK};
use crate::support::shim::Shim;
use crate::support::team::{assert_same, diverged, in_sequence, migrate};

fn add_to_main(project: &Project) {
    project.write("docs/new.txt", "from main");
}

fn open_branch() -> Project {
    diverged(&files(), &[&migrate, &add_to_main], &[&add_field, &|it| it.write(NEW, COUPON)])
}

fn carried() -> Files {
    in_sequence(&files(), &[&add_field, &|it| it.write(NEW, COUPON), &migrate, &add_to_main])
}

/// Git calls the filter while it writes the last of the user's files, and has written the others.
fn on_writing(project: &Project, action: &str) {
    project.write(".git/info/attributes", "Order.java filter=stop\n");
    let once = format!("if [ -f .git/armed ]; then rm .git/armed; {action}; fi; cat");
    for (key, value) in [("smudge", &*once), ("clean", "cat"), ("required", "true")] {
        project.git(&["config", &format!("filter.stop.{key}"), value]);
    }
    project.write(".git/armed", "");
}

/// `kill -9 0` then ends the run with all that it has started, and not the test.
fn run_apart(project: &Project, command: &str) -> Run {
    Run::of(project.command(UNLOMBOK, &[command, "main"]).process_group(0))
}

#[test]
fn the_same_command_finishes_a_merge_that_was_killed_while_it_wrote() {
    let project = open_branch();
    on_writing(&project, "kill -9 0");
    assert_eq!(run_apart(&project, "merge").code, None);
    assert!(project.text(ITEM).contains("getTitle"));

    let written = project.text(ITEM);
    project.write(ITEM, written.clone() + "// mine\n");
    project.unlombok(&["merge", "main"]).exits(2).says(&[ITEM, "edited since"]);
    assert!(project.text(ITEM).ends_with("// mine\n"));

    project.write(ITEM, &written[..written.len() / 2]);
    project.unlombok(&["merge", "main"]).exits(0).says(&["took back"]);
    assert_same(&project.files(), &carried());
}

#[test]
fn a_merge_that_cannot_write_leaves_the_tree_as_it_was() {
    let project = open_branch();
    let before = project.files();
    on_writing(&project, "exit 1");
    project.unlombok(&["merge", "main"]).exits(2);
    assert_same(&project.files(), &before);
    assert_eq!(project.git(&["status", "--short", "--branch"]).text(), "## work\n");
}

#[test]
fn a_second_run_leaves_a_merge_alone_that_still_runs() {
    let project = open_branch();
    on_writing(&project, &format!("'{UNLOMBOK}' merge main 2>.git/second </dev/null"));
    project.unlombok(&["merge", "main"]).exits(0);
    assert!(project.text(".git/second").contains("still running"), "{}", project.text(".git/second"));
    assert_same(&project.files(), &carried());
}

#[test]
fn a_kill_in_any_hook_is_recovered_by_abort_or_by_the_same_command() {
    let cases = [
        "merge pre-merge-commit",
        "merge commit-msg",
        "merge post-merge",
        "rebase pre-rebase",
        "rebase post-checkout",
        "rebase post-commit",
    ];
    let (expected, killer) = (carried(), Shim::new("hook", "kill -9 0"));
    check_each(&cases, |case| {
        let (command, hook) = case.split_once(' ').unwrap();
        let project = open_branch();
        let hook = project.path(".git/hooks").join(hook);
        fs::create_dir_all(hook.with_file_name("")).unwrap();
        std::os::unix::fs::symlink(killer.0.path("bin/hook"), &hook).unwrap();
        assert_eq!(Run::of(killer.command(&project, &[command, "main"]).process_group(0)).code, None);
        fs::remove_file(hook).unwrap();
        Run::of(&mut project.command("git", &[command, "--abort"]));
        project.unlombok(&[command, "main"]).exits(0);
        assert_same(&project.files(), &expected);
    });
}
