//! `.pre-commit-hooks.yaml`, under the real pre-commit.

use std::path::Path;
use std::{env, fs};

use crate::support::project::{Project, Run, UNLOMBOK};
use crate::support::tools::{pre_commit, repository};
use crate::{EXPANDED, LOMBOK};

const DATA: &str = "src/test/resources/Sample.java";

#[test]
fn one_hook_reports_and_the_other_rewrites() {
    let (pre_commit, cache) = (pre_commit(), Project::empty());
    let manifest = repository(".pre-commit-hooks.yaml");

    // As `language: system` the hooks run the binary under test, where `rust` would build another.
    let manifest_text = fs::read_to_string(&manifest).unwrap().replace("language: rust", "language: system");
    let hooks = Project::new([(".pre-commit-hooks.yaml", manifest_text)]);
    hooks.git(&["init"]);
    hooks.git(&["add", "."]);
    hooks.git(&["commit", "--message", "Add the hooks"]);
    let inherited = env::var_os("PATH").unwrap();
    let folders = [Path::new(UNLOMBOK).parent().unwrap().to_owned()].into_iter().chain(env::split_paths(&inherited));
    let path = env::join_paths(folders).unwrap();

    let project = Project::new([("src/A.java", LOMBOK), ("notes.txt", LOMBOK), (DATA, LOMBOK)]);
    project.git(&["init"]);
    project.git(&["add", "."]);
    project.write("Untracked.java", LOMBOK);
    let run = |args: &[&str]| {
        Run::of(project.command(&pre_commit, args).env("PATH", &path).env("PRE_COMMIT_HOME", cache.root()))
    };
    let hook = |id| run(&["try-repo", hooks.root().to_str().unwrap(), id, "--all-files"]);

    run(&["validate-manifest", manifest.to_str().unwrap()]).exits(0);
    let report = hook("unlombok-check").exits(1);
    assert!(report.text().contains("A.java:4"), "{report}");
    assert_eq!(project.text("src/A.java"), LOMBOK);

    // pre-commit fails a hook that has changed a file.
    hook("unlombok").exits(1);
    assert_eq!(project.text("src/A.java"), EXPANDED);
    assert_eq!([project.text("notes.txt"), project.text("Untracked.java"), project.text(DATA)], [LOMBOK; 3]);
    hook("unlombok").exits(0);
    hook("unlombok-check").exits(0);

    project.write("src/A.java", LOMBOK);
    hook("unlombok-new").exits(1);
    project.commit("Keep Lombok");
    project.write("src/A.java", format!("// A comment.\n{LOMBOK}"));
    hook("unlombok-new").exits(0);
}
