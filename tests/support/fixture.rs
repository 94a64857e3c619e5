//! The folders of `fixtures/`. Its README describes them.

use std::{env, fmt, fs};

use super::differential::Setup;
use super::project::{Files, read_files};
use super::tools::{self, Lombok};

/// Folders that real Lombok can't be the oracle for.
const WITH_OWN_TESTS: [&str; 3] = ["builds", "own-annotations", "projects"];

pub struct Fixture {
    pub name: String,
    pub files: Files,
    releases: Vec<u32>,
    since: Option<String>,
    /// One more version to compare with, which behaves unlike the usual ones here.
    pub also: Option<Lombok>,
    mapstruct: bool,
    flags: Vec<String>,
    javac: Vec<String>,
}

impl Fixture {
    /// Those whose name contains one of the comma-separated words in `FIXTURES`, or else all.
    pub fn selected() -> Vec<Fixture> {
        let filter = env::var("FIXTURES").unwrap_or_default();
        let names = Fixture::names().into_iter().filter(|name| filter.split(',').any(|word| name.contains(word)));
        let fixtures: Vec<_> = names.map(Fixture::read).collect();
        assert!(!fixtures.is_empty(), "FIXTURES={filter} matches no fixture");
        fixtures
    }

    fn names() -> Vec<String> {
        let entries = fs::read_dir(tools::repository("fixtures")).unwrap().map(Result::unwrap);
        let folders = entries
            .filter(|entry| entry.path().is_dir() && !WITH_OWN_TESTS.iter().any(|name| entry.file_name() == *name));
        let mut names: Vec<_> = folders.map(|folder| folder.file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn read(name: String) -> Fixture {
        let mut files = read_files(&tools::repository("fixtures").join(&name));
        let settings = String::from_utf8(files.remove("fixture.conf").unwrap_or_default()).unwrap();
        let mut fixture = Fixture {
            name,
            files,
            releases: vec![17],
            since: None,
            also: None,
            mapstruct: false,
            flags: vec![],
            javac: vec![],
        };
        for line in settings.lines().filter(|line| !line.starts_with('#')) {
            let words = |value: &str| value.split_whitespace().map(String::from).collect::<Vec<_>>();
            match line.split_once(" = ") {
                Some(("releases", value)) => fixture.releases = value.split(' ').map(|n| n.parse().unwrap()).collect(),
                Some(("since", value)) => fixture.since = Some(value.to_owned()),
                Some(("also", value)) => fixture.also = Some(Lombok { version: value.to_owned().leak() }),
                Some(("processor", "mapstruct")) => fixture.mapstruct = true,
                Some(("flags", value)) => fixture.flags = words(value),
                Some(("javac", value)) => fixture.javac = words(value),
                _ => panic!("{fixture}/fixture.conf: cannot read `{line}`"),
            }
        }
        fixture
    }

    /// Each of its releases with each of `lomboks` that is new enough for it.
    pub fn setups(&self, lomboks: &[Lombok]) -> Vec<Setup> {
        let usable = lomboks.iter().filter(|lombok| self.since.as_ref().is_none_or(|since| lombok.is_at_least(since)));
        let pairs = usable.flat_map(|&lombok| self.releases.iter().map(move |&release| (lombok, release)));
        pairs
            .map(|(lombok, release)| Setup {
                lombok,
                release,
                mapstruct: self.mapstruct,
                flags: self.flags.clone(),
                javac: self.javac.clone(),
            })
            .collect()
    }

    /// The newest Lombok and the first release: what its snapshot shows.
    pub fn main_setup(&self) -> Setup {
        self.setups(&tools::LOMBOKS).remove(0)
    }

    pub fn expected_output(&self, lombok: Lombok) -> Option<&str> {
        let own = self.files.get(&format!("expected-{}.txt", lombok.version));
        own.or(self.files.get("expected.txt")).map(|bytes| str::from_utf8(bytes).unwrap())
    }
}

impl fmt::Display for Fixture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}
