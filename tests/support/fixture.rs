//! The folders of `fixtures/`. Its README describes them.

use std::{env, fmt, fs};

use super::differential::Setup;
use super::jdk::Jdk;
use super::project::{Files, read_files};
use super::tools::{self, Lombok};

/// Folders that real Lombok can't be the oracle for.
const WITH_OWN_TESTS: [&str; 3] = ["builds", "own-annotations", "projects"];

pub struct Fixture {
    pub name: String,
    pub files: Files,
    releases: Vec<u32>,
    since: Option<String>,
    until: Option<Lombok>,
    /// More versions to compare with, which behave unlike the usual ones here.
    pub also: Vec<Lombok>,
    /// The version whose result the snapshot shows, unless that is the newest.
    snapshot: Option<Lombok>,
    /// The first and the last version for which unlombok refuses it, though Lombok compiles it.
    refused: Option<(Lombok, Lombok)>,
    /// These versions reject it, as unlombok has to for them.
    pub rejected: Vec<Lombok>,
    /// Whether an older Lombok has to run on the default JDK, for the sake of newer Java.
    needs_default_jdk: bool,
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
            until: None,
            also: vec![],
            snapshot: None,
            refused: None,
            rejected: vec![],
            needs_default_jdk: false,
            mapstruct: false,
            flags: vec![],
            javac: vec![],
        };
        for line in settings.lines().filter(|line| !line.starts_with('#')) {
            let words = |value: &str| value.split_whitespace().map(String::from).collect::<Vec<_>>();
            let lombok = |version: &str| Lombok { version: version.to_owned().leak() };
            match line.split_once(" = ") {
                Some(("releases", value)) => fixture.releases = value.split(' ').map(|n| n.parse().unwrap()).collect(),
                Some(("since", value)) => fixture.since = Some(value.to_owned()),
                Some(("also", value)) => fixture.also = value.split(' ').map(lombok).collect(),
                Some(("rejected", value)) => fixture.rejected = value.split(' ').map(lombok).collect(),
                Some(("until", value)) => fixture.until = Some(lombok(value)),
                Some(("snapshot", value)) => fixture.snapshot = Some(lombok(value)),
                Some(("refused", value)) => {
                    let (first, last) = value.split_once(" to ").unwrap_or((value, value));
                    fixture.refused = Some((lombok(first), lombok(last)));
                }
                Some(("jdk", "17")) => fixture.needs_default_jdk = true,
                Some(("processor", "mapstruct")) => fixture.mapstruct = true,
                Some(("flags", value)) => fixture.flags = words(value),
                Some(("javac", value)) => fixture.javac = words(value),
                _ => panic!("{fixture}/fixture.conf: cannot read `{line}`"),
            }
        }
        fixture
    }

    /// Each of its releases with each of `lomboks` that it is meant for.
    pub fn setups(&self, lomboks: &[Lombok]) -> Vec<Setup> {
        let mut setups: Vec<Setup> = Vec::new();
        for &lombok in lomboks.iter().filter(|&&lombok| self.is_meant_for(lombok)) {
            let jdk = if self.needs_default_jdk { Jdk::Default } else { Jdk::of(lombok) };
            for release in self.releases.iter().map(|&release| jdk.limit(release)) {
                if !setups.iter().any(|setup| setup.lombok == lombok && setup.release == release) {
                    let (mapstruct, flags, javac) = (self.mapstruct, self.flags.clone(), self.javac.clone());
                    setups.push(Setup { jdk, lombok, release, mapstruct, flags, javac, more_libraries: Vec::new() });
                }
            }
        }
        setups
    }

    fn is_meant_for(&self, lombok: Lombok) -> bool {
        self.since.as_ref().is_none_or(|since| lombok.is_at_least(since))
            && self.until.is_none_or(|until| until.is_at_least(lombok.version))
            && (!self.needs_default_jdk || Jdk::of(lombok) == Jdk::Default || self.also.contains(&lombok))
    }

    pub fn is_refused_for(&self, lombok: Lombok) -> bool {
        self.refused.is_some_and(|(first, last)| lombok.is_at_least(first.version) && last.is_at_least(lombok.version))
    }

    /// What its snapshot shows.
    pub fn main_setup(&self) -> Setup {
        self.setups(&[self.snapshot.unwrap_or(tools::LOMBOKS[0])]).remove(0)
    }

    pub fn expected_output(&self, lombok: Lombok) -> Option<&str> {
        let own = self.files.get(&format!("expected-{}.txt", lombok.version));
        // Older versions hash and word their messages in ways of their own.
        let common = if Jdk::of(lombok) == Jdk::Default { self.files.get("expected.txt") } else { None };
        own.or(common).map(|bytes| str::from_utf8(bytes).unwrap())
    }
}

impl fmt::Display for Fixture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}
