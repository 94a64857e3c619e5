//! Paths as Windows and macOS have them: in another letter case, under a short name, or very long.

use crate::support::project::Project;
use crate::{EXPANDED, LOMBOK};

#[test]
fn a_path_may_be_longer_than_260_characters() {
    let name = format!("src/{}A.java", "a_rather_long_name_of_a_package/".repeat(10));
    let project = Project::new([(&name, LOMBOK)]);
    assert_eq!(project.unlombok(&["diff"]).exits(0).diffed_files(), [&*name]);
    project.unlombok(&["apply"]).exits(0);
    assert_eq!(project.text(&name), EXPANDED);
}

#[test]
fn a_hard_link_keeps_the_old_content_under_its_other_name() {
    let project = Project::new([("src/A.java", LOMBOK)]);
    std::fs::hard_link(project.path("src/A.java"), project.path("backup")).unwrap();
    project.unlombok(&["apply"]).exits(0);
    assert_eq!([project.text("src/A.java"), project.text("backup")], [EXPANDED, LOMBOK]);
}

#[test]
fn a_build_with_crlf_keeps_it() {
    let pom = crate::support::maven::module("core", "").replace("><", ">\r\n<");
    let source = LOMBOK.replace('\n', "\r\n");
    let project = Project::new([("pom.xml", &pom), ("src/main/java/A.java", &source)]);
    project.unlombok(&["apply", "--remove-dependency"]).exits(0);
    assert_eq!(project.text("src/main/java/A.java"), EXPANDED.replace('\n', "\r\n"));
    let edited = project.text("pom.xml");
    assert!(!edited.contains("lombok"), "{edited}");
    let bare_line_feeds = |text: &str| text.matches('\n').count() - text.matches("\r\n").count();
    assert!(bare_line_feeds(&edited) <= bare_line_feeds(&pom), "{edited:?}");
}

#[cfg(any(windows, target_os = "macos"))]
mod letter_case {
    use super::*;
    use crate::support::project::{Run, UNLOMBOK};

    #[test]
    fn a_file_keeps_its_name() {
        let project = Project::new([("src/Order.java", LOMBOK)]);
        let diff = project.unlombok(&["diff", "SRC/order.JAVA", "src/Order.java"]).exits(0);
        assert_eq!(diff.diffed_files(), ["src/Order.java"]);
        project.unlombok(&["apply", "SRC/order.java"]).exits(0);
        assert_eq!(Vec::from_iter(project.files()), [("src/Order.java".to_owned(), EXPANDED.into())]);
    }

    #[test]
    fn an_excluded_folder_stays_excluded() {
        let project = Project::new([("legacy/A.java", LOMBOK), ("unlombok.toml", "exclude = ['/legacy']")]);
        project.unlombok(&["apply", "Legacy/A.java"]).exits(0);
        Run::of(project.command(UNLOMBOK, &["apply"]).current_dir(project.path("LEGACY"))).exits(0);
        assert_eq!(project.text("legacy/A.java"), LOMBOK);
    }

    #[test]
    fn a_build_file_may_spell_a_folder_otherwise() {
        let script =
            "sourceSets { main { java { srcDirs = ['../Shared'] } } }\ncompileJava.options.encoding = 'ISO-8859-1'\n";
        let source = [b"// gr\xf6\xdfe\n", LOMBOK.as_bytes()].concat();
        let project = Project::new([("settings.gradle", "include 'app'"), ("app/build.gradle", script)]);
        project.write("shared/A.java", source);
        project.unlombok(&["apply", "--release", "17", "--lombok-version", "1.18.48"]).exits(0);
        assert!(project.files()["shared/A.java"].ends_with(EXPANDED.as_bytes()));
    }
}

#[cfg(windows)]
mod windows {
    use std::fs::File;
    use std::os::windows::fs::OpenOptionsExt;

    use super::*;

    const FILE_SHARE_READ: u32 = 1;

    #[test]
    fn both_slashes_give_a_diff_that_git_can_apply() {
        let project = Project::new([("src/shop/A.java", LOMBOK)]);
        let absolute = project.path("src").display().to_string();
        for path in [r"src\shop", "src/shop", r".\src/shop\A.java", &absolute] {
            assert_eq!(project.unlombok(&["diff", path]).exits(0).diffed_files(), ["src/shop/A.java"], "{path}");
        }
    }

    #[test]
    fn nothing_is_written_through_a_junction_that_leads_out() {
        let (project, outside) = (Project::new([("src/B.java", LOMBOK)]), Project::new([("A.java", LOMBOK)]));
        junction::create(outside.root(), project.path("src/linked")).unwrap();
        project.unlombok(&["apply"]).exits(1).says(&["outside"]);
        assert_eq!([project.text("src/B.java"), outside.text("A.java")], [EXPANDED, LOMBOK]);
    }

    #[test]
    fn a_file_that_an_editor_holds_open_is_reported_and_left() {
        let project = Project::new([("Held.java", LOMBOK), ("Other.java", LOMBOK)]);
        let held = File::options().read(true).share_mode(FILE_SHARE_READ).open(project.path("Held.java")).unwrap();
        project.unlombok(&["apply"]).exits(2).says(&["Held.java"]);
        drop(held);
        assert_eq!(Vec::from_iter(project.files().into_values()), [LOMBOK.as_bytes(), EXPANDED.as_bytes()]);
    }
}
