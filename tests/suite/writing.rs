//! How `apply` treats the files themselves.

use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

use crate::support::project::Project;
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
fn out_that_is_a_file_is_an_error() {
    let project = Project::new([("A.java", LOMBOK), ("taken", "text")]);
    project.unlombok(&["apply", "--out", "taken"]).exits(2).says(&["taken"]);
    assert_eq!(project.text("taken"), "text");
}

#[cfg(target_os = "linux")]
mod as_root {
    use super::*;

    /// Only root can set the scene, and then run as somebody else.
    #[test]
    #[ignore = "needs root; `.ci/run` runs it"]
    fn a_member_of_the_group_keeps_the_group() {
        use std::os::unix::fs::chown;
        let project = Project::new([("A.java", LOMBOK)]);
        fs::copy(crate::support::project::UNLOMBOK, project.path("unlombok")).unwrap();
        fs::set_permissions(project.root(), Permissions::from_mode(0o777)).unwrap();
        chown(project.path("A.java"), Some(4001), Some(4100)).unwrap();
        let args = ["--reuid=4002", "--regid=4002", "--groups=4100", "./unlombok", "apply"];
        crate::support::project::Run::of(&mut project.command("setpriv", &args)).exits(0);
        assert_eq!(
            (project.text("A.java"), fs::metadata(project.path("A.java")).unwrap().gid()),
            (EXPANDED.into(), 4100)
        );
    }
}
