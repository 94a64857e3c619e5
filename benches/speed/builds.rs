//! The cost of `migrate` and `--classpath auto` beside the project's own build, and of reading many modules.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::codebase::BuildTool;
use super::measure::{Cost, medians_in_turns, middle, once};
use super::{UNLOMBOK, checked_diff, codebase, row};

const TURNS: usize = 3;

pub fn beside_maven(project: &Path) {
    migrate_beside_maven(project);
    verify_beside_maven(project);
}

/// Each turn has new copies of the project, and an empty cache.
fn verify_beside_maven(project: &Path) {
    println!("--classpath auto beside Maven");
    // This run fetches the plugins and libraries.
    turn(project);
    let turns: Vec<[Cost; 3]> = (0..TURNS).map(|_| turn(project)).collect();
    let labels = ["test-compile", "verify, cold", "apply, after"];
    let [maven, verify, apply] = [0, 1, 2].map(|at| row(labels[at], middle(turns.iter().map(|it| it[at]).collect())));
    println!("  verify takes {:.2}x the build, and apply {:.2}x\n", verify.wall / maven.wall, apply.wall / maven.wall);
}

fn turn(project: &Path) -> [Cost; 3] {
    let (built, migrated, cache) = (copy_of(project), copy_of(project), TempDir::new().unwrap());
    let maven = once(Command::new("mvn").current_dir(&built).args(["--batch-mode", "--quiet", "test-compile"]), &[0]);
    let unlombok = |arguments: &[&str]| {
        let mut command = Command::new(UNLOMBOK);
        command.current_dir(&migrated).env("XDG_CACHE_HOME", cache.path()).args(arguments);
        command
    };
    let answers =
        || Vec::from_iter(cache.path().join("unlombok/builds").read_dir().unwrap().map(|it| it.unwrap().path()));
    let verify = once(&mut unlombok(&["verify", "--classpath", "auto"]), &[0]);
    let answered = answers();
    let apply = once(&mut unlombok(&["apply", "--classpath", "auto"]), &[0]);
    assert_eq!(answers(), answered, "apply has run the build again");
    let check = unlombok(&["check"]).stdout(Stdio::null()).stderr(Stdio::null()).status();
    assert!(check.unwrap().success(), "the result still has Lombok");
    [maven, verify, apply]
}

/// Both sides get a new copy of the project in each turn.
fn migrate_beside_maven(project: &Path) {
    println!("migrate beside Maven");
    let turn = || {
        let (built, migrated, cache) = (copy_of(project), copy_of(project), TempDir::new().unwrap());
        let maven = once(
            Command::new("mvn").current_dir(&built).args(["--batch-mode", "--quiet", "verify", "-DskipTests"]),
            &[0],
        );
        let mut migrate = Command::new(UNLOMBOK);
        migrate.current_dir(&migrated).env("XDG_CACHE_HOME", cache.path()).args(["migrate", "--allow-dirty"]);
        let cost = once(&mut migrate, &[0]);
        assert!(migrated.path().join("unlombok.toml").exists(), "migrate has written nothing");
        [maven, cost]
    };
    // This run fetches the plugins and libraries.
    turn();
    let turns: Vec<[Cost; 2]> = (0..TURNS).map(|_| turn()).collect();
    let labels = ["verify -DskipTests", "migrate"];
    let [maven, migrate] = [0, 1].map(|at| row(labels[at], middle(turns.iter().map(|it| it[at]).collect())));
    println!("  migrate takes {:.2}x the build\n", migrate.wall / maven.wall);
}

fn copy_of(project: &Path) -> TempDir {
    let copy = TempDir::new().unwrap();
    let is_source = |entry: &walkdir::DirEntry| entry.file_name() != ".git" && entry.file_name() != "target";
    for entry in WalkDir::new(project).into_iter().filter_entry(is_source).map(Result::unwrap) {
        let target = copy.path().join(entry.path().strip_prefix(project).unwrap());
        if entry.path().is_dir() { fs::create_dir_all(target) } else { fs::copy(entry.path(), target).map(drop) }
            .unwrap();
    }
    copy
}

pub fn gradle_projects() {
    println!("diff, by number of Gradle projects");
    let builds = [300, 3_000].map(|projects| {
        let folder = TempDir::new().unwrap();
        codebase::write_gradle(folder.path(), projects);
        folder
    });
    let costs = medians_in_turns(builds.each_ref().map(|folder| checked_diff(folder.path(), Path::new("."))()));
    let (small, large) = (row("300", costs[0]), row("3,000", costs[1]));
    println!("  {:.1}x the time\n", large.wall / small.wall);
}

pub fn chains() {
    for tool in [BuildTool::Maven, BuildTool::Gradle] {
        let builds = [100, 1_000].map(|modules| {
            let folder = TempDir::new().unwrap();
            codebase::write_chain(folder.path(), modules, tool);
            folder
        });
        println!("diff --remove-dependency, by number of {tool:?} modules that each depend on the one before");
        let costs = medians_in_turns(builds.each_ref().map(|folder| {
            let mut diff = checked_diff(folder.path(), Path::new("."))();
            diff.arg("--remove-dependency");
            diff
        }));
        let (small, large) = (row("100", costs[0]), row("1,000", costs[1]));
        println!("  {:.1}x the CPU\n", large.cpu / small.cpu);
    }
}
