//! Each quirk of Lombok's has a fixture that shows it, and is compared with real Lombok on both sides of it.

use crate::support::batch::check_each;
use crate::support::differential::Setup;
use crate::support::fixture::Fixture;
use crate::support::jdk;
use crate::support::project::Project;
use crate::support::tools::{LOMBOKS, Lombok};

/// The product's own table.
#[path = "../../../src/lombok"]
mod table {
    pub mod quirks;
    pub mod version;
}

use table::quirks::{QUIRKS, Quirk};
use table::version::LombokVersion;

/// Every release from the oldest that is supported to the newest.
fn releases() -> Vec<LombokVersion> {
    let older = ["1.16.18", "1.16.20", "1.16.22"].into_iter().filter_map(LombokVersion::parse);
    let newer = (0..).step_by(2).map(|patch| LombokVersion::new(18, patch));
    let releases: Vec<_> = older.chain(newer).take_while(|&version| version <= LombokVersion::NEWEST).collect();
    assert_eq!(releases[0], LombokVersion::OLDEST);
    releases
}

/// Gives each pair of consecutive releases of which just one has the quirk.
fn boundaries(quirk: Quirk) -> Vec<[Lombok; 2]> {
    let releases = releases();
    let pairs =
        releases.windows(2).filter(|pair| quirk.versions().contains(pair[0]) != quirk.versions().contains(pair[1]));
    pairs.map(|pair| [pair[0], pair[1]].map(|version| Lombok { version: version.to_string().leak() })).collect()
}

#[test]
fn each_is_compared_on_both_sides_of_its_boundaries() {
    for &(quirk, name) in QUIRKS {
        let fixture = Fixture::read(name.to_owned());
        let compared = fixture.setups(&[&LOMBOKS[..], &fixture.also].concat());
        let sides = boundaries(quirk).concat();
        assert!(!sides.is_empty(), "{quirk:?} holds for all versions or for none");
        for lombok in sides {
            let is_compared = compared.iter().any(|setup| setup.lombok == lombok) || fixture.rejected.contains(&lombok);
            assert!(is_compared, "{quirk:?}: {name}/fixture.conf has to name {}", lombok.version);
        }
    }
}

#[test]
fn each_changes_what_becomes_of_its_fixture() {
    let mut cases = Vec::new();
    for &(quirk, name) in QUIRKS {
        for [older, newer] in boundaries(quirk) {
            cases.push(format!("{name} {} {}", older.version, newer.version));
        }
    }
    cases.sort();
    cases.dedup();
    check_each(&cases, |case| {
        let words: Vec<&str> = case.split(' ').collect();
        let fixture = Fixture::read(words[0].to_owned());
        let (project, release) = (Project::new(&fixture.files), fixture.main_setup().release.to_string());
        // Unlike `diff`, this shows the marks on generated code too.
        let [older, newer] = [words[1], words[2]].map(|version| {
            let print = ["delombok", ".", "--print", "--format", "generated:generate"];
            project.unlombok(&[&print[..], &["--lombok-version", version, "--release", &release]].concat()).stdout
        });
        assert!(older != newer, "both versions give the same");
    });
}

#[test]
fn what_a_version_rejects_is_refused_for_it() {
    check_each(&Fixture::selected(), |fixture| {
        for &lombok in fixture.rejected.iter().filter(|lombok| lombok.runs_on(jdk::version())) {
            let setup = Setup::new(lombok, 17);
            assert!(setup.with_lombok().compile(&fixture.files).is_err(), "{setup}: the original compiles");
            setup.unlombok(&Project::new(&fixture.files), "diff").exits(1);
        }
    });
}
