//! The result of each fixture that needs no types matches its snapshot.

use std::{env, fs, panic};

use super::snapshots::{TYPED, changed_files};
use super::{apply, assert_snapshot, read_files, repository};
use crate::lombok::LombokVersion;

/// These folders hold whole builds.
const WITH_OWN_TESTS: [&str; 3] = ["builds", "own-annotations", "projects"];

#[test]
fn results_match_their_snapshots() {
    let filter = env::var("FIXTURES").unwrap_or_default();
    let entries = fs::read_dir(repository("fixtures")).unwrap().map(Result::unwrap);
    let mut names: Vec<String> =
        entries.filter(|entry| entry.path().is_dir()).map(|entry| entry.file_name().into_string().unwrap()).collect();
    names.retain(|name| filter.split(',').any(|word| name.contains(word)) && !WITH_OWN_TESTS.contains(&name.as_str()));
    assert!(!names.is_empty(), "FIXTURES={filter} matches no fixture");
    names.retain(|name| !name.starts_with(TYPED) && panic::catch_unwind(|| check(name)).is_err());
    names.sort_unstable();
    assert!(names.is_empty(), "these fixtures fail: {names:?}");
}

fn check(name: &str) {
    let mut files = read_files(&repository("fixtures").join(name));
    let flags = flags(&String::from_utf8(files.remove("fixture.conf").unwrap_or_default()).unwrap());
    let first = apply(&files, &flags);
    let has_error = first.tally.left + first.tally.failed > 0;
    assert!(!has_error, "{name} is refused; if it needs javac, its name has to start with {TYPED}\n{}", first.messages);
    assert_snapshot("tests/snapshots", name, &changed_files(&files, &first.files));

    let second = apply(&first.files, &flags);
    assert!(second.tally.uses == 0, "Lombok is left in {name}");
    assert!(second.files == first.files, "a second run has more to change in {name}");
}

/// Gives the arguments that the `fixture.conf` of a fixture stands for.
fn flags(settings: &str) -> Vec<String> {
    let value = |key: &str| settings.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(" = "));
    let version = value("snapshot").map_or(LombokVersion::NEWEST.to_string(), String::from);
    let release = value("releases").and_then(|releases| releases.split(' ').next()).unwrap_or("17");
    let words = format!("--lombok-version {version} --release {release} {}", value("flags").unwrap_or_default());
    words.split_whitespace().map(String::from).collect()
}
