//! The script of `action.yml`, in a checkout such as GitHub makes for a pull request.

use crate::LOMBOK;
use crate::support::project::{Project, Run, UNLOMBOK};
use crate::support::tools::repository;

#[test]
fn only_the_lombok_of_the_pull_request_is_annotated() {
    let origin = Project::new([("Old.java", LOMBOK)]);
    origin.commit_all();
    origin.git(&["switch", "--create", "topic"]);
    origin.write("shop/New.java", "@lombok.Data class New {}");
    origin.commit("Add Lombok");
    origin.git(&["switch", "main"]);
    origin.write("Later.java", "@lombok.Value class Later {}");
    origin.commit("Go on");
    origin.git(&["switch", "--create", "merged"]);
    origin.git(&["merge", "topic"]);

    let checkout = Project::empty();
    checkout.git(&["clone", "--depth=1", "--branch=merged", &format!("file://{}", origin.root().display()), "."]);
    let action = |base: &str, args: &str| {
        let mut script = checkout.command(repository("packaging/action.sh"), &[]);
        Run::of(script.env("UNLOMBOK", UNLOMBOK).env("BASE", base).env("ARGS", args))
    };
    let annotations = action("main", "").exits(1).text();
    assert!(annotations.starts_with("::error title=lombok/Data,file=shop/New.java,line=1,"), "{annotations}");
    assert_eq!(annotations.lines().count(), 1, "{annotations}");
    action("main", "--exclude *.java\n--exclude $(touch${IFS}made)").exits(0);
    assert!(!checkout.path("made").exists());
    assert_ne!(action("absent", "").code, Some(0));
}
