//! The Lombok versions that need JDK 8 or 11. `make test-older` runs the ignored tests, with both JDKs at hand.

use std::env;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::support::batch::{check_each, notice};
use crate::support::differential::{Setup, compare};
use crate::support::fixture::Fixture;
use crate::support::jdk::{self, Javac, Jdk};
use crate::support::project::{Files, Project, Run, UNLOMBOK};
use crate::support::tools::{Lombok, OLDER_LOMBOKS};

/// Of the fixtures that are meant for a version, it has to compile this share at least in part.
const MINIMUM_PERCENT: usize = 60;

#[test]
#[ignore = "needs JDK8_HOME and JDK11_HOME"]
fn fixtures_compile_to_the_classes_that_they_make() {
    let lomboks = if env::var_os("LOMBOK_VERSIONS").is_some() { jdk::lomboks() } else { &OLDER_LOMBOKS };
    let counts: Vec<_> = lomboks.iter().map(|_| (AtomicUsize::new(0), AtomicUsize::new(0))).collect();
    check_each(&Fixture::selected(), |fixture| {
        for (&lombok, (meant, compared)) in lomboks.iter().zip(&counts) {
            let Some(setup) = first_setup(fixture, lombok) else { continue };
            if fixture.is_refused_for(lombok) {
                continue;
            }
            meant.fetch_add(1, Ordering::Relaxed);
            if let Some((files, before)) = compile_what_it_accepts(&setup, &fixture.files) {
                assert_same_classes(&setup, &files, &before);
                compared.fetch_add(1, Ordering::Relaxed);
            }
        }
    });
    for (lombok, (meant, compared)) in lomboks.iter().zip(counts) {
        let (meant, compared) = (meant.into_inner(), compared.into_inner());
        let outcome = format!("Lombok {} compiles {compared} of {meant} fixtures, whole or in part", lombok.version);
        notice(&outcome);
        assert!(env::var_os("FIXTURES").is_some() || compared * 100 >= meant * MINIMUM_PERCENT, "{outcome}");
    }
}

#[test]
#[ignore = "needs JDK8_HOME and JDK11_HOME"]
fn fixtures_compile_whole_with_the_versions_that_they_name() {
    check_each(&Fixture::selected(), |fixture| {
        let older = fixture.also.iter().filter(|&&lombok| Jdk::of(lombok) != Jdk::Default);
        for &lombok in older {
            let setup = first_setup(fixture, lombok).expect("`also` names a version that `since` or `until` excludes");
            let before = setup.with_lombok().compile(&fixture.files);
            let before = before.unwrap_or_else(|errors| panic!("{setup}: the original does not compile\n{errors}"));
            if fixture.is_refused_for(lombok) {
                setup.unlombok(&Project::new(&fixture.files), "diff").exits(1).says(&["upgrade Lombok first"]);
            } else {
                assert_same_classes(&setup, &fixture.files, &before);
            }
        }
    });
}

#[test]
#[ignore = "needs JDK8_HOME and JDK11_HOME"]
fn verify_runs_them_on_their_jdk() {
    let project = Project::new([
        ("lombok.config", "lombok.accessors.fluent = true"),
        ("Key.java", "@lombok.Data @lombok.extern.java.Log class Key { @lombok.NonNull String name; int shard; }"),
    ]);
    for lombok in [OLDER_LOMBOKS[1], OLDER_LOMBOKS[4]] {
        let jar = lombok.jar();
        let verify = ["verify", "--lombok", jar.to_str().unwrap(), "--lombok-version", lombok.version];
        // What is kept has to find its `lombok.config` too.
        for selection in [&[][..], &["--only", "Log"]] {
            let mut command = project.command(UNLOMBOK, &[&verify, selection].concat());
            let run = Run::of(command.env("JAVA_HOME", Jdk::of(lombok).home().unwrap())).exits(0);
            assert_eq!(run.text(), "1 class, 10 methods: identical\n");
        }
    }
}

#[test]
fn a_project_on_spring_boot_2_2_keeps_its_hash_codes() {
    let project = Project::from_fixture("old-spring-boot");
    assert_eq!(project.unlombok(&["apply"]).exits(0).stderr, "1 of 1 file rewritten\n");
    project.write("Main.java", "public class Main { public static void main(String[] args) { Key.main(args); } }");
    let classes = Javac::new(8, None).compile(&project.files()).unwrap();
    assert_eq!(jdk::run_main(&classes).unwrap(), "9211\n");
}

#[test]
fn a_lombok_before_the_oldest_is_refused() {
    let project = Project::from_fixture("old-spring-boot");
    let pom = project.text("pom.xml");
    project.write("pom.xml", pom.replace("2.2.6", "1.5.4"));
    project.unlombok(&["diff"]).exits(1).says(&["the build uses Lombok 1.16.16", "--lombok-version 1.16.18"]);
    project.write("pom.xml", pom.replace("2.2.6", "1.5.5"));
    project.unlombok(&["diff"]).exits(0);
}

fn first_setup(fixture: &Fixture, lombok: Lombok) -> Option<Setup> {
    fixture.setups(&[lombok]).into_iter().next()
}

/// Leaves out the files that are too new for the Lombok or its JDK, and gives the others with their classes.
fn compile_what_it_accepts(setup: &Setup, files: &Files) -> Option<(Files, Project)> {
    let mut files = files.clone();
    while files.keys().any(|name| name.ends_with(".java")) {
        let errors = match setup.with_lombok().compile(&files) {
            Ok(classes) => return Some((files, classes)),
            Err(errors) => errors,
        };
        let count = files.len();
        for line in errors.lines().filter(|line| line.contains(": error: ")) {
            files.retain(|name, _| !line.starts_with(&format!("{name}:")));
        }
        // A crash names no file.
        if files.len() == count {
            return None;
        }
    }
    None
}

fn assert_same_classes(setup: &Setup, files: &Files, before: &Project) {
    let after = setup.without_lombok().compile(&setup.expand(files));
    let after = after.unwrap_or_else(|errors| panic!("{setup}: the result does not compile\n{errors}"));
    let comparison = compare(before, &after);
    assert!(comparison.code == Some(0), "{setup}: {comparison}");
}
