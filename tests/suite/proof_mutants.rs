//! Changes one instruction at a time in what the rules have written. verify must pass no mutant that behaves differently.

use std::fs;
use std::sync::Mutex;

use fastrand::Rng;

use crate::support::batch::{check_each, notice};
use crate::support::differential::{Restyled, Setup};
use crate::support::mutations::mutations;
use crate::support::project::{Files, Project};
use crate::support::samples::seeds;
use crate::support::{jdk, tools};

const CLEAN: &str = "--style=clean";
const ALL_RULES: &str = "--style=clean --tidy=objects-hash,try-with-resources,unused-builders,bare-accessors";

/// Each is a class of `tests/subjects`, its release, its flags, and the rules that have to show in its result.
const TRIALS: [(&str, u32, &str, &str); 13] = [
    ("Values", 8, CLEAN, "equals hash-code"),
    ("Values", 17, CLEAN, "equals hash-code"),
    ("Values", 17, ALL_RULES, "equals objects-hash"),
    ("Checks", 8, CLEAN, "null-checks unused-loggers unused-methods"),
    ("Checks", 17, CLEAN, "null-checks"),
    ("Checks", 17, "--null-check=java.util.Objects.requireNonNull({name},\"{name}!\")", "null-check"),
    ("Built", 8, CLEAN, "names"),
    ("Built", 17, ALL_RULES, "names"),
    ("Wrapped", 8, CLEAN, "sneaky-throws null-checks"),
    ("Wrapped", 17, ALL_RULES, "sneaky-throws try-with-resources"),
    ("Wrapped", 17, "--sneaky-throw=team.Errors.rethrow --create-missing", "sneaky-throw"),
    ("Money", 17, "--style=clean --tidy=records,unused-builders", "records null-checks unused-builders"),
    ("Money", 17, "--tidy=records,keep-to-string", "records"),
];

#[derive(Default)]
struct Tally {
    differing: usize,
    same: usize,
    same_and_passed: usize,
    invalid: usize,
}

/// Tries so many mutants of each trial.
fn try_mutants(count: usize) -> Tally {
    let (tally, seed) = (Mutex::new(Tally::default()), seeds(1).start);
    let names = Vec::from_iter(TRIALS.iter().map(|(class, release, flags, _)| format!("{class} {release} {flags}")));
    check_each(&names, |name| {
        let (class, release, flags, rules) = TRIALS[names.iter().position(|it| it == name).unwrap()];
        let source = fs::read(tools::repository(&format!("tests/subjects/{class}.java"))).unwrap();
        let flags = Vec::from_iter(flags.split(' '));
        let setup = Setup::new(jdk::lomboks()[0], release);
        let Restyled { before, after, .. } = setup.restyle(&Files::from([(format!("{class}.java"), source)]), &flags);
        let verify =
            |folder: &str| before.unlombok(&[&["verify", "--before", ".", "--after", folder], &flags[..]].concat());
        let report = verify(after.root().to_str().unwrap()).exits(0).text();
        assert!(rules.split(' ').all(|rule| report.contains(&format!("restyled by {rule}:"))), "{report}");

        let (originals, classes) = (before.files(), after.files());
        let mut all = Vec::new();
        for (file, bytes) in &classes {
            all.extend(mutations(bytes, originals.get(file).map(Vec::as_slice)).into_iter().map(|it| (file, it)));
        }
        Rng::with_seed(seed).shuffle(&mut all);
        all.truncate(count);
        let mutants = Project::empty();
        for (number, (file, mutation)) in all.iter().enumerate() {
            let mut files = classes.clone();
            files.get_mut(*file).unwrap()[mutation.position..][..mutation.bytes.len()].copy_from_slice(&mutation.bytes);
            files.iter().for_each(|(name, bytes)| mutants.write(format!("{number}/{name}"), bytes));
        }
        let folders =
            Vec::from_iter((0..all.len()).map(|it| mutants.path(it.to_string()).to_str().unwrap().to_owned()));

        let behaviours = jdk::run_mutants(seed, &before, &after, &folders);
        for ((folder, behaviour), (file, mutation)) in folders.iter().zip(behaviours).zip(&all) {
            if behaviour == "invalid" {
                tally.lock().unwrap().invalid += 1;
                continue;
            }
            let run = verify(folder);
            let mutant = format!("{file} {} at byte {}: {:02x?}", mutation.method, mutation.position, mutation.bytes);
            assert!(matches!(run.code, Some(0 | 1)), "{mutant}: {run}");
            assert!(behaviour != "differs" || run.code == Some(1), "{mutant} behaves differently: {run}");
            let mut tally = tally.lock().unwrap();
            tally.differing += usize::from(behaviour == "differs");
            tally.same += usize::from(behaviour == "same");
            tally.same_and_passed += usize::from(behaviour == "same" && run.code == Some(0));
        }
    });
    tally.into_inner().unwrap()
}

#[test]
fn a_few_mutants_of_each_rule_are_caught() {
    assert!(try_mutants(10).differing >= 30);
}

mod slow {
    use super::*;

    #[test]
    fn thousands_of_mutants_are_caught() {
        let Tally { differing, same, same_and_passed, invalid } = try_mutants(500);
        notice(&format!(
            "verify has rejected all {differing} mutants that behave differently, and passed {same_and_passed} of the \
             {same} that show no difference. The JVM has rejected {invalid} more"
        ));
        assert!(differing >= 2000);
        // Only a proof, and no comparison of instructions, passes any.
        assert!(same_and_passed > 0);
    }
}
