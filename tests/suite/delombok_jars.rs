//! `delombok` with a sources jar as its argument or its target, and beside an `unlombok.toml`.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::support::project::{Project, assert_has};
use crate::{EXPANDED, LOMBOK};

const MANIFEST: (&str, &str) = ("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\n");

fn jar(entries: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in entries {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

#[track_caller]
fn assert_entries(project: &Project, name: &str, expected: &[(&str, &str)]) {
    let mut archive = ZipArchive::new(Cursor::new(project.files().remove(name).unwrap())).unwrap();
    assert_eq!(archive.len(), expected.len());
    for (index, &(name, text)) in expected.iter().enumerate() {
        let (mut entry, mut found) = (archive.by_index(index).unwrap(), String::new());
        entry.read_to_string(&mut found).unwrap();
        assert_eq!((entry.enclosed_name().unwrap(), &*found), (name.into(), text));
    }
}

#[test]
fn a_jar_keeps_its_order_and_its_other_entries() {
    let project = Project::new([("in.jar", jar(&[MANIFEST, ("z/A.java", LOMBOK), (".hidden/data", "1")]))]);
    project.unlombok(&["delombok", "in.jar", "-d", "out/first.jar"]).exits(0).says(&["1 of 1 file"]);
    assert_entries(&project, "out/first.jar", &[MANIFEST, ("z/A.java", EXPANDED), (".hidden/data", "1")]);
    project.unlombok(&["delombok", "in.jar", "-d", "out/second.jar"]).exits(0);
    assert_eq!(project.files()["out/first.jar"], project.files()["out/second.jar"]);
    project.unlombok(&["delombok", "in.jar", "-d", "folder"]).exits(0);
    assert_eq!(project.text("folder/z/A.java"), EXPANDED);
    project.unlombok(&["delombok", "folder", "--nocopy", "-d", "packed.jar"]).exits(0);
    assert_entries(&project, "packed.jar", &[("z/A.java", EXPANDED)]);
}

#[test]
fn the_config_around_a_jar_and_within_it_holds() {
    let inner = [("A.java", LOMBOK), ("b/A.java", LOMBOK), ("b/lombok.config", "lombok.accessors.fluent = false")];
    let project =
        Project::new([("target/in.jar", jar(&inner)), ("lombok.config", "lombok.accessors.fluent = true".into())]);
    project.unlombok(&["delombok", "target/in.jar", "-d", "out"]).exits(0);
    assert_has(&project.text("out/A.java"), &["int size()"]);
    assert_eq!(project.text("out/b/A.java"), EXPANDED);
}

#[test]
fn a_bad_jar_gets_a_clear_error_and_writes_nothing() {
    let project = Project::new([
        ("text.jar", b"no archive".to_vec()),
        ("leaves.jar", jar(&[("../A.java", LOMBOK)])),
        ("broken.jar", jar(&[("a/A.java", "@lombok.Getter class {")])),
    ]);
    let before = project.files();
    project.unlombok(&["delombok", "text.jar", "-d", "out.jar"]).exits(2).says(&["can't unpack text.jar"]);
    project.unlombok(&["delombok", "leaves.jar", "-d", "out.jar"]).exits(2).says(&["leads out"]);
    project.unlombok(&["delombok", "broken.jar", "-d", "broken.jar"]).exits(2).says(&["same as the source"]);
    project.unlombok(&["delombok", "broken.jar", "-p"]).exits(2).says(&["broken.jar!/a/A.java"]);
    assert_eq!(project.files(), before);
}

#[test]
fn a_jar_that_unpacks_to_more_than_the_limit_or_than_it_says_is_refused() {
    // The central directory has an entry's size 24 bytes after its signature.
    let claiming = |size: u32| {
        let mut bytes = jar(&[("A.java", LOMBOK)]);
        let header = bytes.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
        bytes[header + 24..header + 28].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    let project = Project::new([("large.jar", claiming(257 << 20)), ("lying.jar", claiming(10))]);
    project.unlombok(&["delombok", "large.jar", "-d", "out"]).exits(2).says(&["limit of 256 MiB"]);
    project.unlombok(&["verify", "--before", "large.jar", "--after", "large.jar"]).exits(2).says(&["limit of 256 MiB"]);
    project.unlombok(&["delombok", "lying.jar", "-d", "out"]).exits(2).says(&["can't unpack"]);
    assert!(!project.path("out").exists());
}

#[test]
fn a_key_that_narrows_the_result_is_named() {
    let toml = "keep = [\"Getter\"]\nexclude = [\"B.java\"]\n";
    let project = Project::new([("unlombok.toml", toml), ("src/A.java", LOMBOK), ("src/B.java", LOMBOK)]);
    project.unlombok(&["delombok", "src", "-d", "out"]).exits(0).says(&["warning", "`keep`", "`exclude`"]);
}
