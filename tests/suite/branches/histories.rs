//! Branches whose commits depend on each other, that have merges, or that have a migration of their own.

use std::fs;

use super::{COMMANDS, COUPON, ITEM, NEW, ORDER, add_field, assert_carries, files};
use crate::support::project::{Project, Run, UNLOMBOK, assert_has};
use crate::support::team::{assert_same, diverged, in_sequence, migrate};

const USER: &str = "shop/src/main/java/shop/Report.java";

fn clean(project: &Project) {
    project.write("unlombok.toml", "style = 'clean'");
    migrate(project);
}

#[test]
fn each_commit_has_what_its_change_means_for_other_files_and_all_share_one_jvm() {
    let mut files = files();
    let user = "package shop;\n\nclass Report {\n    String of(Order order) {\n        lombok.val id = order.getId();\n        return \"#\" + id;\n    }\n}\n";
    files.insert(USER.into(), user.into());
    let steps: [&dyn Fn(&Project); 5] = [
        &|it| it.edit(ORDER, "long id;", "String id;"),
        &|it| it.write(NEW, COUPON),
        &|it| it.write("shop/lombok.config", "lombok.accessors.chain = false\n"),
        &|it| it.edit(USER, "\"#\"", "\"No. \""),
        &add_field,
    ];
    let project = diverged(&files, &[&clean], &steps);
    let logs = Project::empty();
    let log_option = format!("-Xlog:gc:file={}", logs.path("%p").display());
    Run::of(project.command(UNLOMBOK, &["rebase", "main"]).env("JAVA_TOOL_OPTIONS", log_option)).exits(0);
    assert_eq!(logs.files().len(), 1);
    for count in (1..=steps.len()).rev() {
        assert_same(&project.files(), &in_sequence(&files, &[&steps[..count], &[&clean]].concat()));
        project.git(&["reset", "--quiet", "--hard", "HEAD~"]);
    }
}

#[test]
fn a_file_that_needs_types_stops_the_run_only_if_the_branch_may_change_it() {
    let mut files = files();
    let user = "package shop;\n\nclass Report {\n    void of(Order order) {\n        lombok.val id = lib.Ids.of(order.getId());\n    }\n}\n";
    files.insert(USER.into(), user.into());
    let by_hand = |project: &Project| {
        project.edit(USER, "lombok.val", "final long");
        migrate(project);
    };
    diverged(&files, &[&by_hand], &[&add_field]).unlombok(&["merge", "main"]).exits(0);
    let project = diverged(&files, &[&by_hand], &[&|it| it.edit(ORDER, "long id;", "String id;")]);
    project.unlombok(&["merge", "main"]).exits(2).says(&[USER, "--classpath"]);
}

#[test]
fn records_and_their_callers_change_together() {
    let mut files = files();
    let point = "package shop;\n\n@lombok.Value\nclass Point {\n    int x;\n}\n";
    files.insert("shop/src/main/java/shop/Point.java".into(), point.into());
    let records = |project: &Project| {
        project.write("unlombok.toml", "release = 17\ntidy = ['records']");
        migrate(project);
    };
    let call = "package shop;\n\nclass Report {\n    int of(Point point) {\n        return point.getX();\n    }\n}\n";
    assert_carries(&files, &records, &[&|it| it.write(USER, call), &add_field]);
    assert_has(
        str::from_utf8(&in_sequence(&files, &[&|it| it.write(USER, call), &records])[USER]).unwrap(),
        &["point.x()"],
    );
}

#[test]
fn a_commit_that_is_empty_without_lombok_is_dropped() {
    let project = diverged(
        &files(),
        &[&migrate],
        &[&|it| it.write("shop/lombok.config", "lombok.accessors.chain=true\n"), &|_| (), &add_field],
    );
    project.unlombok(&["rebase", "main"]).exits(0);
    assert_eq!(project.git(&["log", "--format=%s", "main.."]).text(), "Step 2 of work\nStep 1 of work\n");
}

fn with_merged_side(on_side: &dyn Fn(&Project)) -> Project {
    let project =
        diverged(&files(), &[&migrate], &[&|it| it.edit(ITEM, "int count;", "int count;\n    private int size;")]);
    project.git(&["checkout", "--quiet", "-b", "side", "work~"]);
    on_side(&project);
    project.commit("On the side");
    project.git(&["checkout", "--quiet", "work"]);
    project.git(&["merge", "--no-edit", "--strategy-option=ours", "side"]);
    project
}

#[test]
fn commits_that_a_merge_brought_together_know_of_each_other() {
    let project = with_merged_side(&|it| it.edit(ITEM, "@Getter", "@lombok.ToString\n@Getter"));
    project.git(&["config", "rebase.rebaseMerges", "true"]);
    project.unlombok(&["rebase", "main"]).exits(2).says(&["rebase.rebaseMerges"]);
    project.git(&["config", "rebase.rebaseMerges", "false"]);
    project.unlombok(&["rebase", "main"]).exits(0);
    assert_has(&project.text(ITEM), &["\", size=\""]);

    let project = with_merged_side(&|it| it.edit(ITEM, "int count;", "long count;"));
    project.unlombok(&["rebase", "main"]).exits(1).says(&[ITEM]);
}

#[test]
fn a_branch_that_has_merged_the_migration_is_not_rebased() {
    let project = diverged(&files(), &[&migrate], &[&add_field]);
    project.unlombok(&["merge", "main"]).exits(0);
    project.unlombok(&["rebase", "main"]).exits(2).says(&["has merged a migration"]);
}

#[test]
fn the_migration_itself_merges_new_lombok_and_is_not_rebased_over_it() {
    let project = diverged(&files(), &[&add_field], &[&migrate]);
    project.unlombok(&["rebase", "main"]).exits(2).says(&[ORDER, "unlombok merge"]);
    project.unlombok(&["merge", "main"]).exits(0);
    assert_same(&project.files(), &in_sequence(&files(), &[&add_field, &migrate]));

    diverged(&files(), &[&|it| it.write("README", "News")], &[&migrate]).unlombok(&["rebase", "main"]).exits(0);
}

#[test]
fn an_annotation_that_the_branch_deletes_is_no_migration() {
    let delete = |project: &Project| project.edit(ITEM, "@Builder\n", "");
    let project = diverged(&files(), &[&|it| it.edit(ITEM, "int count", "long count")], &[&delete]);
    project.unlombok(&["rebase", "main"]).exits(0);

    let project = diverged(&files(), &[&migrate], &[&delete, &add_field]);
    project.git(&["checkout", "--quiet", "main"]);
    project.unlombok(&["merge", "work"]).exits(0);
    assert_same(&project.files(), &in_sequence(&files(), &[&delete, &add_field, &migrate]));
}

#[test]
fn two_migrations_that_cross_are_refused() {
    let apply = |path: &'static str| move |project: &Project| drop(project.unlombok(&["apply", path]).exits(0));
    let grow = |project: &Project| project.edit(ITEM, "int count;", "int count;\n    private int size;");
    for command in COMMANDS {
        let project = diverged(&files(), &[&apply(ORDER), &grow], &[&apply(ITEM)]);
        project.unlombok(&[command, "main"]).exits(2).says(&[ITEM]);
    }
}

#[test]
fn a_file_may_take_the_name_that_another_has_left() {
    let rename = |project: &Project| {
        project.write(ORDER.replace("Order", "Purchase"), project.text(ORDER).replace("class Order", "class Purchase"));
        fs::remove_file(project.path(ORDER)).unwrap();
    };
    assert_carries(&files(), &migrate, &[&rename, &|it| it.write(ORDER, COUPON.replace("Coupon", "Order"))]);
}

#[test]
fn a_branch_whose_commits_main_has_all_taken_ends_at_main() {
    let project = diverged(&files(), &[&|it| it.write("README", "News"), &add_field, &migrate], &[&add_field]);
    project.unlombok(&["rebase", "main"]).exits(0);
    assert_eq!(project.git(&["rev-parse", "HEAD"]).text(), project.git(&["rev-parse", "main"]).text());
}
