//! Each commit is expanded with all that `apply` would see in the working tree.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use super::{COMMANDS, COUPON, ITEM, NEW, ORDER, add_field, files};
use crate::support::maven::{module, pom};
use crate::support::project::{Project, Run, UNLOMBOK, assert_has};
use crate::support::team::{diverge, diverged, migrate};

const CHAINS: &str = "lombok.accessors.chain = true\n";
const LABEL: &str = "class Label {\n    int width(String text) {\n        lombok.val trimmed = text.trim();\n        return trimmed.length();\n    }\n}\n";

/// `arrange` sets up a repository whose folder is `clone`, before its first commit. `work` adds a coupon and a label.
fn carry_in_clone(command: &str, arrange: &dyn Fn(&Project), before_carrying: &dyn Fn(&Project)) -> (Project, Run) {
    let project = Project::new([("clone/src/main/java/Item.java", "@lombok.Getter\nclass Item {\n    int size;\n}\n")]);
    let git = |arguments: &[&str]| project.git(&[&["-C", "clone"], arguments].concat());
    let commit = || (git(&["add", "--all"]), git(&["commit", "--message", "Step"]));
    let unlombok =
        |arguments: &[&str]| Run::of(project.command(UNLOMBOK, arguments).current_dir(project.path("clone")));
    git(&["init", "--initial-branch", "main"]);
    arrange(&project);
    commit();
    git(&["branch", "work"]);
    unlombok(&["apply"]).exits(0);
    commit();
    git(&["checkout", "--quiet", "work"]);
    project.write("clone/src/main/java/Coupon.java", COUPON.replace("package shop;\n\n", ""));
    project.write("clone/src/main/java/Label.java", LABEL);
    commit();
    before_carrying(&project);
    let run = unlombok(&[command, "main"]);
    (project, run)
}

fn child_of(parent: &str) -> String {
    let parent = format!(
        "<parent><groupId>example</groupId><artifactId>parent</artifactId><version>1</version><relativePath>{parent}</relativePath></parent>"
    );
    pom("child", &parent)
}

fn add_submodule(project: &Project) {
    project.write("shared/pom.xml", module("parent", ""));
    project.write("shared/lombok.config", CHAINS);
    for arguments in [&["init"][..], &["add", "."], &["commit", "--message", "Share"]] {
        project.git(&[&["-C", "shared"], arguments].concat());
    }
    project.git(&["-C", "clone", "-c", "protocol.file.allow=always", "submodule", "add", "../shared", "shared"]);
    project.write("clone/pom.xml", child_of("shared/pom.xml"));
    project.write("clone/lombok.config", "import shared/lombok.config\n");
}

#[test]
fn settings_count_wherever_they_come_from() {
    let beside = |project: &Project| {
        project.write("pom.xml", module("parent", ""));
        project.write("lombok.config", CHAINS);
        project.write("clone/pom.xml", child_of("../pom.xml"));
    };
    let linked = |project: &Project| {
        project.write("clone/build/all.xml", module("all", ""));
        project.write("company/settings", CHAINS);
        symlink("build/all.xml", project.path("clone/pom.xml")).unwrap();
        symlink("../company/settings", project.path("clone/lombok.config")).unwrap();
    };
    let ignored = |project: &Project| {
        project.write("clone/.gitignore", "local/\nlombok.config\n");
        project.write("clone/local/pom.xml", module("parent", ""));
        project.write("clone/lombok.config", CHAINS);
        project.write("clone/pom.xml", child_of("local/pom.xml"));
    };
    for arrange in [&beside as &dyn Fn(&Project), &linked, &ignored, &add_submodule] {
        for command in COMMANDS {
            let (project, run) = carry_in_clone(command, arrange, &|_| ());
            run.exits(0);
            assert_has(&project.text("clone/src/main/java/Coupon.java"), &["public Coupon setCode("]);
            assert_has(&project.text("clone/src/main/java/Label.java"), &["final String trimmed"]);
        }
    }
}

#[test]
fn an_unknown_release_is_refused_as_apply_refuses_it() {
    let arrange = |project: &Project| {
        project.write("pom.xml", module("parent", ""));
        project.write("clone/pom.xml", child_of("../pom.xml"));
    };
    let lose_parent = |project: &Project| {
        fs::remove_file(project.path("pom.xml")).unwrap();
        project.write("clone/src/main/java/Label.java", LABEL.replace("text.trim()", "lib.Texts.trim(text)"));
        project.git(&["-C", "clone", "commit", "--all", "--message", "Use a library"]);
    };
    let (project, run) = carry_in_clone("merge", &arrange, &lose_parent);
    let run = run.exits(2).says(&["Label.java", "--release", "nothing was changed"]);
    assert!(!run.stderr.contains("/disk/"), "{run}");
    assert_has(&project.text("clone/src/main/java/Label.java"), &["lombok.val"]);
}

#[test]
fn a_commit_that_a_submodule_lacks_is_named() {
    let pin_other = |project: &Project| {
        let entry = format!("160000,{},shared", "1".repeat(40));
        project.git(&["-C", "clone", "update-index", "--cacheinfo", &entry]);
        project.git(&["-C", "clone", "commit", "--message", "Move"]);
        project.git(&["-C", "clone", "commit", "--all", "--message", "Move back"]);
    };
    carry_in_clone("rebase", &add_submodule, &pin_other)
        .1
        .exits(2)
        .says(&["shared lacks the commit 1111", "git fetch"]);
}

#[test]
fn filters_line_ends_encodings_and_modes_stay() {
    for command in COMMANDS {
        let project = Project::new(files());
        project.git(&["init", "--initial-branch", "main"]);
        for direction in ["clean", "smudge"] {
            project.git(&["config", &format!("filter.secret.{direction}"), "tr a-mn-z n-za-m"]);
        }
        let attributes =
            "Order.java filter=secret\nItem.java text eol=crlf\nCoupon.java working-tree-encoding=ISO-8859-1\n";
        project.write(".gitattributes", attributes);
        project.write("unlombok.toml", "encoding = 'ISO-8859-1'");
        project.write(ITEM, project.text(ITEM).replace('\n', "\r\n"));
        project.commit("Add all");
        diverge(&project, &[&migrate], &[]);
        add_field(&project);
        project.edit(ITEM, "int count;", "int count;\r\n    private int size;");
        project.write(
            NEW,
            COUPON.replace("code", "caf\0").bytes().map(|it| if it == 0 { 0xe9 } else { it }).collect::<Vec<_>>(),
        );
        fs::set_permissions(project.path(NEW), fs::Permissions::from_mode(0o755)).unwrap();
        project.commit("Change all");

        project.unlombok(&[command, "main"]).exits(0);
        let stored = |path: &str| project.git(&["show", &format!("HEAD:{path}")]).text();
        assert!(project.text(ORDER).contains("getNote()") && stored(ORDER).contains("trgNbgr()"));
        assert!(project.text(ITEM).contains("getSize() {\r\n") && stored(ITEM).contains("getSize() {\n"));
        assert_has(&stored(NEW), &["getCafé()"]);
        assert_has(&project.git(&["ls-tree", "HEAD", NEW]).text(), &["100755"]);
        assert_eq!(project.git(&["status", "--short"]).text(), "");
    }
}

#[test]
fn a_sparse_checkout_stays_one_and_all_files_are_expanded() {
    for command in COMMANDS {
        let project = diverged(&files(), &[&migrate], &[&add_field]);
        project.git(&["config", "core.sparseCheckout", "true"]);
        project.write(".git/info/sparse-checkout", "/shop/pom.xml\n");
        project.git(&["read-tree", "-m", "-u", "HEAD"]);
        project.unlombok(&[command, "main"]).exits(0);
        assert_eq!(Vec::from_iter(project.files().into_keys()), ["shop/pom.xml"]);
        assert_has(&project.git(&["show", &format!("HEAD:{ORDER}")]).text(), &["getNote()"]);
        let left = fs::read_dir(project.path(".git")).unwrap().map(|entry| entry.unwrap().file_name());
        assert_eq!(left.filter(|name| name.to_string_lossy().starts_with("unlombok")).count(), 0);
    }
}
