//! `merge` and `rebase` across a migration, with real Git.

mod builds;
mod earlier_changes;
#[cfg(unix)]
mod git_settings;
mod histories;
mod options;
mod properties;
#[cfg(unix)]
mod stops;
#[cfg(unix)]
mod trees;

use std::fs;

use crate::support::maven::module;
use crate::support::project::{Files, Project, Run, UNLOMBOK};
use crate::support::team::{assert_same, diverged, in_sequence, migrate};

const COMMANDS: [&str; 2] = ["merge", "rebase"];
const ORDER: &str = "shop/src/main/java/shop/Order.java";
const ITEM: &str = "shop/src/main/java/shop/Item.java";
const NEW: &str = "shop/src/main/java/shop/Coupon.java";
const COUPON: &str = "package shop;\n\nimport lombok.Data;\n\n@Data\nclass Coupon {\n    private String code;\n}\n";

fn files() -> Files {
    let order = "package shop;\n\nimport lombok.Data;\n\n@Data\npublic class Order {\n    private long id;\n    \
                 private String customer;\n    private String street;\n    private String city;\n\n    \
                 int total() {\n        return 1;\n    }\n\n    int weight() {\n        return 2;\n    }\n}\n";
    let item = "package shop;\n\nimport lombok.Builder;\nimport lombok.Getter;\n\n@Getter\n@Builder\nclass Item {\n    \
                private String title;\n    private int count;\n}\n";
    let (pom, config) = (module("shop", "\n"), "lombok.accessors.chain = true\n");
    let all = [(ORDER, order), (ITEM, item), ("shop/pom.xml", &pom), ("shop/lombok.config", config)];
    all.map(|(name, text)| (name.to_owned(), text.into())).into()
}

fn add_field(project: &Project) {
    project.edit(ORDER, "    private String city;", "    private String city;\n    private String note;");
}

/// Both commands have to give what migrating last would have given.
fn assert_carries(files: &Files, migrate: &dyn Fn(&Project), edits: &[&dyn Fn(&Project)]) {
    let expected = in_sequence(files, &[edits, &[migrate]].concat());
    for command in COMMANDS {
        let project = diverged(files, &[migrate], edits);
        project.unlombok(&[command, "main"]).exits(0);
        assert_same(&project.files(), &expected);
        assert_eq!(project.git(&["status", "--short", "--branch"]).text(), "## work\n");
        project.git(&["merge-base", "--is-ancestor", "main", "work"]);
    }
}

#[test]
fn a_new_removed_or_renamed_field_reaches_every_generated_member() {
    let remove = |project: &Project| project.edit(ITEM, "    private int count;\n", "");
    let rename = |project: &Project| project.edit(ORDER, "customer", "buyer");
    assert_carries(&files(), &migrate, &[&add_field, &remove, &rename]);
}

#[test]
fn a_changed_annotation_and_a_new_class_follow_the_config_that_is_gone() {
    let annotate = |project: &Project| project.edit(ITEM, "@Getter", "@Getter\n@lombok.Setter");
    assert_carries(&files(), &migrate, &[&annotate, &|project| project.write(NEW, COUPON)]);
}

#[test]
fn a_renamed_and_a_deleted_file_are_followed() {
    let rename = |project: &Project| {
        let text = project.text(ORDER).replace("class Order", "class Purchase");
        fs::remove_file(project.path(ORDER)).unwrap();
        project.write(ORDER.replace("Order", "Purchase"), text);
    };
    assert_carries(&files(), &migrate, &[&add_field, &rename, &|project| fs::remove_file(project.path(ITEM)).unwrap()]);

    let moved = ORDER.replace("main", "test");
    let move_away = |project: &Project| {
        project.write(&moved, project.text(ORDER));
        fs::remove_file(project.path(ORDER)).unwrap();
    };
    for command in COMMANDS {
        let project = diverged(&files(), &[&migrate, &move_away], &[&add_field]);
        project.unlombok(&[command, "main"]).exits(0);
        assert_same(&project.files(), &in_sequence(&files(), &[&add_field, &migrate, &move_away]));
    }
}

#[test]
fn the_branchs_own_config_and_build_file_count() {
    let configure = |project: &Project| project.write("shop/lombok.config", "lombok.accessors.fluent = true\n");
    let library = "<dependency><groupId>a</groupId><artifactId>b</artifactId><version>1</version><scope>system</scope></dependency>";
    let offline = |project: &Project| {
        let diff = project.unlombok(&["diff", "--remove-dependency", "--build-arg=--offline"]).stdout;
        project.feed("git", &["apply"], diff).exits(0);
    };
    let depend = |project: &Project| {
        project.edit("shop/pom.xml", "</dependency></dependencies>", &format!("</dependency>{library}</dependencies>"))
    };
    assert_carries(&files(), &offline, &[&configure, &depend]);
}

#[test]
fn the_style_comes_from_the_revision_and_crlf_stays() {
    let crlf =
        |(name, content): (String, Vec<u8>)| (name, String::from_utf8(content).unwrap().replace('\n', "\r\n").into());
    let clean = |project: &Project| {
        project.write("unlombok.toml", "style = 'clean'");
        migrate(project);
    };
    let add = |project: &Project| project.edit(ORDER, "String city;", "String city;\r\n    private int floor;");
    assert_carries(&files().into_iter().map(crlf).collect(), &clean, &[&add]);
}

#[test]
fn what_still_uses_lombok_at_the_revision_keeps_it() {
    let mut files = files();
    files.insert("web/src/main/java/Page.java".into(), COUPON.replace("Coupon", "Page").into());
    let edit = |project: &Project| {
        add_field(project);
        project.edit(ITEM, "int count;", "int count;\n    private int size;");
        project.edit("web/src/main/java/Page.java", "code;", "code;\n    private int size;");
        project.write("web/src/main/java/Form.java", COUPON.replace("Coupon", "Form"));
        project.write(NEW, COUPON.replace("@Data", "@Data\n@lombok.Builder\n@lombok.AllArgsConstructor"));
    };
    assert_carries(&files, &|project| drop(project.unlombok(&["apply", "shop"]).exits(0)), &[&edit]);
    assert_carries(&files, &|project| drop(project.unlombok(&["apply", "--keep", "Builder"]).exits(0)), &[&edit]);
}

#[test]
fn edits_by_hand_survive_on_both_sides() {
    let before = |project: &Project| project.edit(ORDER, "long id;", "long id;\n    private int version;");
    let after = |project: &Project| {
        project.edit(ORDER, "return 1;", "return 10;");
        project.edit(ORDER, "return customer;", "return customer.trim();");
    };
    let on_work = |project: &Project| project.edit(ORDER, "return 2;", "return 20;");
    for command in COMMANDS {
        let project = diverged(&files(), &[&before, &migrate, &after], &[&add_field, &on_work]);
        project.unlombok(&[command, "main"]).exits(0).says(&["count as edits by hand"]);
        assert_same(&project.files(), &in_sequence(&files(), &[&before, &add_field, &on_work, &migrate, &after]));
    }
}

#[test]
fn a_formatter_on_main_causes_no_conflict() {
    let format = |project: &Project| {
        project.write(ORDER, project.text(ORDER).replace("    ", "\t").replace(") {\n\t\treturn", ") { return"));
    };
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let expected = in_sequence(&files(), &[&add_field, &migrate]);
    for command in COMMANDS {
        let project = diverged(&files(), &[&migrate, &format], &[&add_field]);
        project.unlombok(&[command, "main"]).exits(0).says(&["formatter"]);
        let text = project.text(ORDER);
        assert_eq!(words(&text), words(str::from_utf8(&expected[ORDER]).unwrap()));
        assert!(
            text.contains("\tpublic long getId() { return id;\n\t}")
                && text.contains("\t@Override\n\tpublic boolean equals"),
            "{text}"
        );
    }
}

#[test]
fn a_true_conflict_is_left_for_git_to_abort_or_continue() {
    let [ours, theirs] =
        ["return 7;", "return 8;"].map(|new| move |project: &Project| project.edit(ORDER, "return 1;", new));
    for command in COMMANDS {
        let project = diverged(&files(), &[&migrate, &theirs], &[&add_field, &ours, &|it| it.write(NEW, COUPON)]);
        let state = || {
            (
                project.files(),
                project.git(&["rev-parse", "HEAD"]).text(),
                project.git(&["status", "--short", "--branch"]).text(),
            )
        };
        let before = state();
        project.unlombok(&[command, "main"]).exits(1).says(&[ORDER, &format!("git {command} --continue")]);
        project.unlombok(&[command, "main"]).exits(2).says(&["under way"]);
        project.git(&[command, "--abort"]);
        assert!(state() == before);

        project.unlombok(&[command, "main"]).exits(1);
        let text = project.text(ORDER);
        let (start, end) = (text.find("<<<<<<< ").unwrap(), text.find(">>>>>>> ").unwrap());
        assert_eq!(text[start..end].lines().count(), 4, "{text}");
        project.write(ORDER, [&text[..start], "        return 7;\n", text[end..].split_once('\n').unwrap().1].concat());
        project.git(&["add", ORDER]);
        project.git(&[command, "--continue"]);
        assert_same(
            &project.files(),
            &in_sequence(&files(), &[&add_field, &ours, &|it| it.write(NEW, COUPON), &migrate]),
        );
    }
}

#[test]
fn a_merge_has_both_parents_and_a_rebase_keeps_authors_and_messages() {
    let project = diverged(&files(), &[&migrate], &[]);
    add_field(&project);
    project.git(&[
        "commit",
        "--all",
        "--author",
        "other <other@example.com>",
        "--date",
        "2020-02-02T02:02:02+02:00",
        "-m",
        "Add a note\n\n# Why\nIt helps.",
    ]);
    let log = || project.git(&["log", "--format=%an %ae %ad %B", "main..work"]).text();
    let (before, tips) = (log(), project.git(&["rev-parse", "work", "main"]).text());
    project.unlombok(&["merge", "main"]).exits(0);
    assert_eq!(project.git(&["rev-parse", "HEAD^1", "HEAD^2"]).text(), tips);
    assert_eq!(project.git(&["log", "-1", "--format=%s"]).text(), "Merge branch 'main' into work\n");
    project.git(&["reset", "--hard", "ORIG_HEAD"]);
    project.unlombok(&["rebase", "main"]).exits(0);
    assert_eq!(log(), before);
}

#[test]
fn main_can_merge_the_branch_too_and_a_worktree_works() {
    let expected = in_sequence(&files(), &[&add_field, &migrate]);
    let project = diverged(&files(), &[&migrate], &[&add_field]);
    project.git(&["checkout", "main"]);
    for command in COMMANDS {
        let tree = Project::empty();
        project.git(&["worktree", "add", "-b", command, tree.root().to_str().unwrap(), "work"]);
        Run::of(tree.command(UNLOMBOK, &[command, "main"]).current_dir(tree.path("shop/src"))).exits(0);
        assert_same(&tree.files(), &expected);
    }
    project.unlombok(&["merge", "work"]).exits(0);
    assert_same(&project.files(), &expected);
}

#[test]
fn without_a_migration_git_does_as_usual() {
    for command in COMMANDS {
        let project = diverged(&files(), &[&|it| it.edit(ITEM, "title", "name")], &[&add_field]);
        project.unlombok(&[command, "main"]).exits(0);
        assert!(project.text(ORDER).contains("@Data") && project.text(ITEM).contains("String name"));
        project.unlombok(&[command, "main"]).exits(0);
    }
}

#[test]
fn what_would_go_wrong_is_refused_before_anything_changes() {
    let project = diverged(&files(), &[&migrate], &[&|it| it.write(NEW, COUPON.replace('}', ""))]);
    project.unlombok(&["rebase", "main"]).exits(2).says(&["Coupon.java", "nothing was changed"]);
    project.unlombok(&["merge", "nowhere"]).exits(2).says(&["no commit"]);
    add_field(&project);
    for command in COMMANDS {
        project.unlombok(&[command, "main"]).exits(2).says(&["uncommitted", ORDER]);
    }
}

#[test]
fn an_untracked_file_in_the_way_stays_and_so_does_all_else() {
    let project = diverged(&files(), &[&migrate, &|it| it.write("notes.txt", "theirs")], &[&add_field]);
    project.write("notes.txt", "mine");
    let before = project.files();
    for command in COMMANDS {
        project.unlombok(&[command, "main"]).exits(2);
        assert_same(&project.files(), &before);
        assert_eq!(project.git(&["status", "--short", "--branch"]).text(), "## work\n?? notes.txt\n");
    }
}
