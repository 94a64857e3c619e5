//! The branch gets the options of the migration, and what was done to its code afterwards.

use super::{COMMANDS, COUPON, ITEM, NEW, ORDER, add_field, assert_carries, files};
use crate::support::batch::check_each;
use crate::support::maven::module;
use crate::support::project::{Project, assert_has};
use crate::support::team::{assert_same, diverged, in_sequence, migrate};

const READS: &str = "    @lombok.SneakyThrows\n    void read() {\n        System.in.read();\n    }\n}\n";

#[test]
fn the_flags_of_the_migration_are_found() {
    let mut files = files();
    let item = String::from_utf8(files[ITEM].clone())
        .unwrap()
        .replace("    private int", "    /** At least 1. */\n    private int");
    files.insert(ITEM.into(), item.replace("}\n", READS).into());
    let coupon = COUPON.replace("    private", "    /** As printed. */\n    private").replace("}\n", READS);
    let cases = [
        "--style clean",
        "--style idiomatic --final-parameters",
        "--tidy bare-accessors",
        "--generated-annotation shop.Generated --create-missing",
        "--sneaky-throw util.Errors.rethrow --create-missing",
        "--suppress-warnings all",
    ];
    check_each(&cases, |flags| {
        let flags = Vec::from_iter(flags.split(' '));
        let apply = |project: &Project| drop(project.unlombok(&[&["apply"], &flags[..]].concat()).exits(0));
        let project = diverged(&files, &[&apply], &[&add_field, &|it| it.write(NEW, &coupon)]);
        project.unlombok(&["merge", "main"]).exits(0).says(&[flags[1], "reproduces"]);
        assert_same(&project.files(), &in_sequence(&files, &[&add_field, &|it| it.write(NEW, &coupon), &apply]));
    });
}

#[test]
fn flags_that_contradict_the_code_are_refused_unless_forced() {
    let clean = |project: &Project| drop(project.unlombok(&["apply", "--style", "clean"]).exits(0));
    let project = diverged(&files(), &[&clean], &[&|it| it.write(NEW, COUPON)]);
    let before = project.files();
    project.unlombok(&["merge", "main", "--style", "exact"]).exits(2).says(&["don't reproduce", "--style clean"]);
    assert_same(&project.files(), &before);
    project.unlombok(&["merge", "main", "--style", "exact", "--force"]).exits(0);
    assert_has(&project.text(NEW), &["prime = 59"]);
}

#[test]
fn a_file_that_went_back_to_exact_stays_so() {
    let with_override = |project: &Project| {
        project.write(
            "unlombok.toml",
            format!("style = 'clean'\n\n[[overrides]]\nfiles = ['{ORDER}']\nstyle = 'exact'\n"),
        );
        migrate(project);
    };
    assert_carries(&files(), &with_override, &[&add_field, &|it| it.write(NEW, COUPON)]);
}

#[test]
fn a_module_that_cannot_see_the_helper_class_gets_its_own() {
    let marked = |project: &Project| {
        project.write("unlombok.toml", "generated-annotation = 'marks.Generated'");
        project.unlombok(&["apply", "--create-missing", "--remove-dependency"]).exits(0);
    };
    let add_module = |project: &Project| {
        project.write("web/pom.xml", module("web", ""));
        project.write("web/src/main/java/shop/Coupon.java", COUPON);
    };
    assert_carries(&files(), &marked, &[&add_field, &add_module]);
}

#[test]
fn suppressions_follow_their_members_and_reach_new_ones_of_their_kind() {
    let suppress = |project: &Project| {
        let setters = project
            .text(ORDER)
            .replace("    public Order set", "    @SuppressWarnings(\"PMD.Chain\")\n    public Order set");
        project.write(ORDER, setters);
        let text = project.text(ITEM);
        let start = text.find("    Item(String title").unwrap();
        let end = start + text[start..].find("}\n").unwrap() + 2;
        project.write(ITEM, [&text[..start], "    // OFF\n", &text[start..end], "    // ON\n", &text[end..]].concat());
    };
    let grow = |project: &Project| project.edit(ITEM, "int count;", "int count;\n    private int size;");
    for command in COMMANDS {
        let project = diverged(&files(), &[&migrate, &suppress], &[&add_field, &grow]);
        let run = project.unlombok(&[command, "main"]).exits(0);
        assert!(!run.stderr.contains("note:"), "{run}");
        assert_same(&project.files(), &in_sequence(&files(), &[&add_field, &grow, &migrate, &suppress]));
    }
}

#[test]
fn a_member_that_main_left_out_comes_back_only_where_the_branch_needs_it() {
    let mut files = files();
    let order = String::from_utf8(files[ORDER].clone()).unwrap().replace("@Data", "@lombok.extern.java.Log\n@Data");
    files.insert(ORDER.into(), order.into());
    let spare = |project: &Project| {
        project.unlombok(&["apply", "--remove-dependency", "--tidy", "unused-loggers"]).exits(0);
        let text = project.text(ORDER);
        let start = text.find("\n    @Override\n    public String toString").unwrap();
        project.write(ORDER, [&text[..start], "}\n"].concat());
    };
    let log = |project: &Project| project.edit(ORDER, "return 2;", "log.info(\"weighed\");\n        return 2;");
    for command in COMMANDS {
        for (edit, has_logger) in [(&add_field as &dyn Fn(&Project), false), (&log, true)] {
            let project = diverged(&files, &[&spare], &[edit]);
            project.unlombok(&[command, "main", "--no-tidy", "unused-loggers", "--force"]).exits(0);
            let text = project.text(ORDER);
            assert_eq!([text.contains("Logger log ="), text.contains("logging.Logger;")], [has_logger; 2], "{text}");
            assert!(!text.contains("toString"), "{text}");
        }
    }
}

#[test]
fn a_migration_in_steps_is_followed_step_by_step() {
    let first = |project: &Project| {
        project.write("unlombok.toml", "style = 'clean'");
        project.unlombok(&["apply", ORDER]).exits(0);
    };
    let grow = |project: &Project| project.edit(ITEM, "int count;", "int count;\n    private int size;");
    for command in COMMANDS {
        let project = diverged(&files(), &[&first, &migrate], &[&add_field, &grow]);
        project.unlombok(&[command, "main~"]).exits(0);
        assert_same(&project.files(), &in_sequence(&files(), &[&add_field, &grow, &first]));
        project.unlombok(&[command, "main"]).exits(0);
        assert_same(&project.files(), &in_sequence(&files(), &[&add_field, &grow, &first, &migrate]));
    }
}

#[test]
fn a_rule_is_found_that_shows_only_in_a_class_which_the_branch_starts_to_use() {
    let mut files = files();
    for number in 0..45 {
        files.insert(
            NEW.replace("Coupon", &format!("A{number}")),
            COUPON.replace("Coupon", &format!("A{number}")).into(),
        );
    }
    let spare = |project: &Project| drop(project.unlombok(&["apply", "--tidy", "unused-builders"]).exits(0));
    let user = "package shop;\n\nclass Coupon {\n    Item item = Item.builder().build();\n}\n";
    assert!(!String::from_utf8_lossy(&in_sequence(&files, &[&spare])[ITEM]).contains("builder()"));
    assert_carries(&files, &spare, &[&|it| it.write(NEW, user)]);
}

#[test]
fn line_ends_that_main_has_changed_hold_for_the_whole_file() {
    let to_crlf = |project: &Project| project.write(ORDER, project.text(ORDER).replace('\n', "\r\n"));
    let project = diverged(&files(), &[&migrate, &to_crlf], &[&add_field]);
    project.unlombok(&["merge", "main"]).exits(0);
    assert_same(&project.files(), &in_sequence(&files(), &[&add_field, &migrate, &to_crlf]));
}
