//! What must hold for every folder of `fixtures/`.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::support::batch::{check_each, notice};
use crate::support::differential::{Setup, compare};
use crate::support::fixture::Fixture;
use crate::support::project::{Files, Project, read_files};
use crate::support::snapshots::{TYPED, changed_files};
use crate::support::{jdk, tools};

/// The library's own tests check the snapshots of the others.
#[test]
fn typed_results_match_their_snapshots() {
    let mut fixtures = Fixture::selected();
    fixtures.retain(|fixture| fixture.name.starts_with(TYPED));
    check_each(&fixtures, |fixture| {
        // No Lombok runs here, so an older one needs no older JDK.
        let setup = Setup { jdk: jdk::Jdk::Default, ..fixture.main_setup() };
        let result = changed_files(&fixture.files, &setup.expand(&fixture.files));
        insta::with_settings!({ snapshot_path => "../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(fixture.name.as_str(), result);
        });
    });
}

#[test]
fn results_compile_to_the_classes_that_lombok_makes() {
    check_each(&Fixture::selected(), |fixture| {
        let mut originals = Vec::new();
        let also = fixture
            .also
            .iter()
            .filter(|it| it.runs_on(jdk::version()) && std::env::var_os("LOMBOK_VERSIONS").is_none());
        for setup in fixture.setups(&Vec::from_iter(jdk::lomboks().iter().chain(also).copied())) {
            if setup.release > jdk::version() {
                notice(&format!("{fixture} needs JDK {} to compile, so only its snapshot is checked", setup.release));
                continue;
            }
            let before = setup.with_lombok().compile(&fixture.files);
            let before = before.unwrap_or_else(|errors| panic!("{setup}: the original does not compile\n{errors}"));
            assert_main_output(fixture, &setup, &before, "original");
            originals.push((setup, before));
        }

        // Most results are the same for every Lombok, and need compiling only once.
        let mut compiled: HashMap<(Files, u32), Project> = HashMap::new();
        for (setup, before) in originals {
            let after = match compiled.entry((setup.expand(&fixture.files), setup.release)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let after = setup.without_lombok().compile(&new.key().0);
                    let after = after.unwrap_or_else(|errors| panic!("{setup}: the result does not compile\n{errors}"));
                    assert_main_output(fixture, &setup, &after, "result");
                    new.insert(after)
                }
            };
            let comparison = compare(&before, after);
            assert!(comparison.code == Some(0), "{setup}: {comparison}");
        }
    });
}

fn assert_main_output(fixture: &Fixture, setup: &Setup, classes: &Project, what: &str) {
    if let Some(expected) = fixture.expected_output(setup.lombok) {
        let output = jdk::run_main(classes).unwrap_or_else(|trace| panic!("{setup}: the {what} throws\n{trace}"));
        assert!(output == expected, "{setup}: the {what} prints\n{output}instead of\n{expected}");
    }
}

#[test]
fn every_snapshot_has_a_fixture() {
    for file in read_files(&tools::repository("tests/snapshots")).keys() {
        let Some(name) = file.strip_suffix(".snap") else { continue };
        let folder = tools::repository("fixtures").join(name.replace("builds-", "builds/"));
        assert!(folder.is_dir(), "tests/snapshots/{file} belongs to no fixture");
    }
}
