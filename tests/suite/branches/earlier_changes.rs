//! What main has done before, between and besides the steps of its migration.

use std::fs;

use super::{COMMANDS, COUPON, ITEM, NEW, ORDER, add_field, files};
use crate::support::project::{Files, Project};
use crate::support::team::{assert_same, diverged, in_sequence, migrate};

const PAGE: &str = "shop/src/main/java/web/Page.java";

type Steps<'a> = &'a [&'a dyn Fn(&Project)];

fn with_page() -> Files {
    let mut files = files();
    files.insert(PAGE.into(), COUPON.replace("Coupon", "Page").replace("shop", "web").into());
    files
}

fn configure(project: &Project) {
    project.write("shop/lombok.config", "lombok.accessors.fluent = true\n");
}

fn add_version(project: &Project) {
    project.edit(ORDER, "long id;", "long id;\n    private int version;");
}

fn add_coupon(project: &Project) {
    project.write(NEW, COUPON);
}

fn apply(path: &str) -> impl Fn(&Project) {
    move |project| drop(project.unlombok(&["apply", path]).exits(0))
}

/// Both commands have to give what main would be, had the branch's changes come first.
fn assert_branch_comes_first(files: &Files, on_main: Steps, on_work: Steps) {
    let expected = in_sequence(files, &[on_work, on_main].concat());
    for command in COMMANDS {
        let project = diverged(files, on_main, on_work);
        project.unlombok(&[command, "main"]).exits(0);
        assert_same(&project.files(), &expected);
    }
}

#[test]
fn a_config_counts_that_was_changed_before_the_migration_or_between_its_steps() {
    assert_branch_comes_first(&with_page(), &[&apply(PAGE), &configure, &migrate], &[&add_field, &add_coupon]);

    let grow_page = |project: &Project| project.edit(PAGE, "code;", "code;\n    private int size;");
    assert_branch_comes_first(&with_page(), &[&apply(PAGE), &configure, &migrate], &[&add_field, &grow_page]);
    let forget = |project: &Project| fs::remove_file(project.path("shop/lombok.config")).unwrap();
    assert_branch_comes_first(&with_page(), &[&apply(PAGE), &forget, &migrate], &[&add_coupon, &grow_page]);
}

#[test]
fn a_file_may_change_and_move_between_two_steps() {
    let getters = |project: &Project| drop(project.unlombok(&["apply", "--only", "Getter"]).exits(0));
    let annotate = |project: &Project| project.edit(ITEM, "@Builder", "@Builder\n@lombok.ToString");
    let move_module = |project: &Project| fs::rename(project.path("shop"), project.path("core")).unwrap();
    let grow = |project: &Project| project.edit(ITEM, "int count;", "int count;\n    private int size;");
    assert_branch_comes_first(&files(), &[&getters, &annotate, &move_module, &migrate], &[&grow, &add_field]);
}

#[test]
fn a_step_that_was_edited_by_hand_counts_too() {
    let mut files = with_page();
    files.insert(NEW.into(), COUPON.replace("Data", "EqualsAndHashCode").replace("class", "final class").into());
    let by_hand = |project: &Project| {
        apply(NEW)(project);
        for header in ["(Object o) {\n", "hashCode() {\n"] {
            project.edit(NEW, header, &format!("{header}        assert true;\n"));
        }
    };
    let grow = |project: &Project| project.edit(NEW, "code;", "code;\n    private int size;");
    assert_branch_comes_first(&files, &[&by_hand, &migrate], &[&grow]);
}

#[test]
fn a_change_that_main_has_taken_and_reverted_stays_the_branchs() {
    let change = |project: &Project| {
        project.write("schema.sql", "drop table orders;\n");
        project.edit(ORDER, "return 1;", "return 10;");
    };
    let revert = |project: &Project| {
        fs::remove_file(project.path("schema.sql")).unwrap();
        project.edit(ORDER, "return 10;", "return 1;");
    };
    let project = diverged(&files(), &[&change, &migrate, &revert], &[&change]);
    project.unlombok(&["merge", "main"]).exits(0);
    assert_same(&project.files(), &in_sequence(&files(), &[&change, &migrate]));
}

#[test]
fn a_file_that_the_branch_has_expanded_without_mains_field_is_refused() {
    for command in COMMANDS {
        let project = diverged(&files(), &[&add_version, &migrate], &[&apply(ORDER)]);
        project.unlombok(&[command, "main"]).exits(2).says(&["both sides have migrated", ORDER]);
    }
}

#[test]
fn a_class_that_moves_into_a_module_without_lombok_is_expanded() {
    let (mut files, old) = (files(), "web/src/main/java/shop/Coupon.java");
    files.insert("web/pom.xml".into(), crate::support::maven::module("web", "").into());
    files.insert(old.into(), COUPON.into());
    let shop = |project: &Project| drop(project.unlombok(&["apply", "--remove-dependency", "shop"]).exits(0));
    assert_branch_comes_first(&files, &[&shop], &[&|it| fs::rename(it.path(old), it.path(NEW)).unwrap()]);
}

#[test]
fn a_new_file_of_main_follows_the_branchs_types() {
    let user =
        "package shop;\n\nclass Report {\n    void of(Order order) {\n        lombok.val id = order.id();\n    }\n}\n";
    let add_user = |project: &Project| project.write(ORDER.replace("Order", "Report"), user);
    assert_branch_comes_first(
        &files(),
        &[&configure, &add_user, &migrate],
        &[&|it| it.edit(ORDER, "long id;", "String id;")],
    );
}

#[test]
fn a_module_may_have_moved_before_the_migration() {
    let move_module = |project: &Project| fs::rename(project.path("shop"), project.path("core")).unwrap();
    assert_branch_comes_first(&files(), &[&add_version, &configure, &move_module, &migrate], &[&add_field]);
}

#[test]
fn lombok_that_was_merged_into_the_migration_counts() {
    let project = diverged(&files(), &[&migrate], &[&add_field]);
    project.git(&["checkout", "--quiet", "-b", "other", "work~"]);
    add_version(&project);
    project.commit("Add a version");
    project.git(&["checkout", "--quiet", "main"]);
    project.unlombok(&["merge", "other"]).exits(0);
    project.unlombok(&["merge", "work"]).exits(0);
    assert_same(&project.files(), &in_sequence(&files(), &[&add_version, &add_field, &migrate]));
}

#[test]
fn a_commit_that_main_has_taken_can_be_built_on_and_reverted() {
    let grow = |project: &Project| project.edit(NEW, "code;", "code;\n    private int size;");
    let revert = |project: &Project| project.edit(ORDER, "\n    private String note;", "");
    let on_main: Steps = &[&add_version, &add_field, &add_coupon, &apply("shop")];
    let project = diverged(&files(), on_main, &[&add_field, &add_coupon, &grow, &revert]);
    project.unlombok(&["rebase", "main"]).exits(0);
    assert_eq!(project.git(&["log", "--format=%s", "main.."]).text(), "Step 3 of work\nStep 2 of work\n");
    assert_same(&project.files(), &in_sequence(&files(), &[&add_version, &add_coupon, &grow, &apply("shop")]));
}

#[test]
fn a_conflict_that_the_expansion_would_hide_is_refused() {
    let [ours, theirs] = ["ToString", "extern.java.Log"]
        .map(|name| move |it: &Project| it.edit(ITEM, "@Getter", &format!("@Getter @lombok.{name}")));
    let on_main: Steps =
        &[&theirs, &|it| it.edit(ITEM, "int count;", "int count;\n\n    void check() {\n    }"), &migrate];
    for command in COMMANDS {
        diverged(&files(), on_main, &[&ours]).unlombok(&[command, "main"]).exits(2).says(&["would hide", ITEM]);
    }
}

#[test]
fn a_merge_driver_sees_mains_earlier_changes_too() {
    let mut files = files();
    files.insert("lock.txt".into(), "1\n2\n3\n4\n5\n".into());
    let project =
        diverged(&files, &[&|it| it.edit("lock.txt", "1", "a"), &migrate], &[&|it| it.edit("lock.txt", "5", "e")]);
    project.write(".git/info/attributes", "lock.txt merge=own\n");
    project.git(&["config", "extensions.worktreeConfig", "true"]);
    project.git(&["config", "--worktree", "merge.own.driver", "false"]);
    project.unlombok(&["merge", "main"]).exits(1).says(&["conflict: lock.txt"]);
}

#[test]
fn an_annotation_that_was_deleted_or_replaced_by_hand_is_no_migration() {
    let by_hand = |project: &Project| {
        project.edit(ITEM, "@Builder\n", "");
        project.edit(ORDER, "@Data", "@lombok.Getter");
        project.edit(ORDER, "int weight() {\n        return 2;", "public String toString() {\n        return city;");
    };
    assert_branch_comes_first(&files(), &[&by_hand], &[&add_field, &add_coupon]);
    assert_branch_comes_first(&files(), &[&add_field, &add_coupon], &[&by_hand]);
}

#[test]
fn new_lombok_goes_where_the_build_has_lost_it() {
    assert_branch_comes_first(&in_sequence(&files(), &[&apply("shop")]), &[&migrate], &[&add_coupon]);

    let mut files = files();
    files.insert("samples/Coupon.java".into(), COUPON.into());
    let with_flag =
        |it: &Project| drop(it.unlombok(&["apply", "--remove-dependency", "--unrelated", "samples"]).exits(0));
    let add_module = |project: &Project| {
        project.write("extra/pom.xml", project.text("shop/pom.xml").replace("shop", "extra"));
        project.write("extra/src/main/java/shop/Coupon.java", COUPON);
    };
    assert_branch_comes_first(&files, &[&with_flag], &[&add_module]);
}

#[test]
fn a_feature_that_only_one_class_of_a_file_has_lost_is_refused() {
    let mut files = files();
    files.insert(NEW.into(), format!("{COUPON}\n@Data\nclass Voucher {{\n    private int cents;\n}}\n").into());
    let first_class = |project: &Project| drop(project.unlombok(&["apply", NEW, "--lines", "5:5"]).exits(0));
    let project = diverged(&files, &[&first_class], &[&|it| it.edit(NEW, "code;", "code;\n    private int size;")]);
    project.unlombok(&["merge", "main"]).exits(2).says(&["only some uses of Data"]);
}

#[test]
fn ignored_output_in_a_folder_of_main_is_not_in_the_way() {
    let project = diverged(&files(), &[&migrate, &|it| it.write("new/README", "New")], &[&add_field]);
    project.write(".git/info/exclude", "out/\n");
    project.write("new/out/A.class", "");
    project.unlombok(&["merge", "main"]).exits(0);
    assert!(project.path("new/out/A.class").exists());
}

#[test]
fn what_stood_in_the_way_of_the_migration_is_gone_for_the_branch_too() {
    let (mut files, reader) = (files(), ORDER.replace("Order", "Scanner"));
    let text = "package shop;\n\nclass Scanner {\n    Object[] wanted() {\n        return new Object[] {lombok.Data.class, \"lombok.Data\"};\n    }\n}\n";
    files.insert(reader.clone(), text.into());
    let prepare = |project: &Project| project.write(&reader, text.replace("lombok.Data", "java.lang.Deprecated"));
    assert_branch_comes_first(&files, &[&prepare, &migrate], &[&add_field]);
}
