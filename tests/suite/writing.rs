//! How `apply` treats the files themselves.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

use crate::support::project::{Project, Run, UNLOMBOK};
use crate::{EXPANDED, LOMBOK};

#[test]
fn the_mode_is_kept() {
    for mode in [0o600, 0o664, 0o755] {
        let project = Project::new([("A.java", LOMBOK)]);
        fs::set_permissions(project.path("A.java"), Permissions::from_mode(mode)).unwrap();
        project.unlombok(&["apply"]).exits(0);
        assert_eq!(project.text("A.java"), EXPANDED);
        assert_eq!(fs::metadata(project.path("A.java")).unwrap().mode() & 0o777, mode);
    }
}

#[test]
fn a_file_in_out_has_the_mode_of_any_new_file() {
    let project = Project::new([("src/A.java", LOMBOK)]);
    project.unlombok(&["apply", "src", "--out", "plain"]).exits(0);
    let mode = |name| fs::metadata(project.path(name)).unwrap().mode();
    assert_eq!(mode("plain/A.java"), mode("src/A.java"));
}

#[test]
fn a_symlink_stays_and_its_target_is_rewritten() {
    for paths in [&["Link.java"][..], &["Link.java", "real"], &["."]] {
        let project = Project::new([("real/A.java", LOMBOK)]);
        symlink("real/A.java", project.path("Link.java")).unwrap();
        project.unlombok(&[&["apply"], paths].concat()).exits(0);
        assert!(project.path("Link.java").is_symlink());
        assert_eq!(project.text("real/A.java"), EXPANDED);
    }
}

#[test]
fn an_unchanged_file_is_not_written() {
    let project = Project::new([("A.java", LOMBOK), ("Plain.java", "// Free of lombok.\nclass Plain {}\n")]);
    let identity = || fs::metadata(project.path("Plain.java")).map(|file| (file.ino(), file.ctime_nsec())).unwrap();
    let before = identity();
    project.unlombok(&["apply"]).exits(0);
    assert_eq!(identity(), before);
}

#[test]
fn a_write_that_fails_halfway_leaves_the_old_file_and_no_litter() {
    let large = format!("{LOMBOK}{}", "// padding\n".repeat(1000));
    let project = Project::new([("Large.java", large.as_str()), ("Small.java", LOMBOK)]);
    // A limit on the size of files stands in for a full disk.
    let mut limited = project.command("sh", &["-c", "trap '' XFSZ; ulimit -f 4; exec \"$0\" apply", UNLOMBOK]);
    Run::of(&mut limited).exits(2).says(&["Large.java"]);
    assert_eq!(project.files(), Project::new([("Large.java", large.as_str()), ("Small.java", EXPANDED)]).files());
}

#[test]
fn a_kill_during_a_write_leaves_the_old_file() {
    let large = format!("{LOMBOK}{}", "// padding\n".repeat(1000));
    let project = Project::new([("Large.java", &large)]);
    // The write that crosses the limit is answered with a fatal signal.
    let run = Run::of(&mut project.command("sh", &["-c", "ulimit -c 0; ulimit -f 4; exec \"$0\" apply", UNLOMBOK]));
    assert_eq!(run.code, None, "{run}");
    assert_eq!(project.text("Large.java"), large);
}

#[test]
fn out_that_is_a_file_is_an_error() {
    let project = Project::new([("A.java", LOMBOK), ("taken", "text")]);
    project.unlombok(&["apply", "--out", "taken"]).exits(2).says(&["taken"]);
    assert_eq!(project.text("taken"), "text");
}
