//! What a run must not start, and what it must not show.

use crate::LOMBOK;
use crate::support::maven::module;
use crate::support::project::Project;
use crate::support::shim::Shim;

const PASSWORD: &str = "made-up-word";
const DELEGATE: &str = "class A { @lombok.experimental.Delegate absent.Library library; }\n";

fn typed_project() -> Project {
    Project::new([("pom.xml", &*module("shop", "")), ("src/main/java/A.java", DELEGATE)])
}

#[test]
fn a_file_of_the_repository_starts_the_build_only_for_verify() {
    let (project, maven) = (typed_project(), Shim::new("mvn", "exit 1"));
    project.write("unlombok.toml", "classpath = 'auto'");
    project.write("src/main/java/B.java", LOMBOK);
    for args in [
        &["diff"][..],
        &["check", "--statistics"],
        &["outline", "src/main/java/A.java"],
        &["delombok", "-p", "src"],
        &["apply", "--remove-dependency", "--exclude", "B.java"],
    ] {
        maven.unlombok(&project, args).exits(1).says(&["the build was not asked", "pass --classpath auto"]);
        assert_eq!(maven.take_runs(), [""; 0], "{args:?}");
    }
    for args in [&["verify"][..], &["diff", "--classpath", "auto"]] {
        maven.unlombok(&project, args);
        assert!(!maven.take_runs().is_empty(), "{args:?}");
    }
}

#[test]
fn a_file_of_a_branch_starts_no_build() {
    let (project, maven) = (typed_project(), Shim::new("mvn", "exit 1"));
    project.write("unlombok.toml", "classpath = 'auto'");
    project.write("src/main/java/A.java", DELEGATE.replace("absent.Library", "Runnable"));
    project.commit_all();
    project.git(&["branch", "topic"]);
    project.unlombok(&["apply"]).exits(0);
    project.commit("Replace Lombok");
    project.git(&["switch", "topic"]);
    project.write("src/main/java/B.java", LOMBOK);
    project.commit("Add a class");
    maven.unlombok(&project, &["rebase", "main"]).exits(0).says(&["the build was not asked"]);
    assert_eq!(maven.take_runs(), [""; 0]);
}

#[test]
fn neither_an_argument_of_the_build_nor_a_credential_is_shown() {
    let echo = "for word; do last=$word; done; echo \"[ERROR] bad ${last#*=} at https://me:$URL_PASSWORD@example.org\"";
    let (project, maven) = (typed_project(), Shim::new("mvn", &format!("URL_PASSWORD={PASSWORD}-2; {echo}; exit 1")));
    project.write("ci.yml", format!("mirror: https://me:{PASSWORD}-3@example.org/lombok\n"));
    project.commit_all();
    let (joined, apart) = (format!("--build-arg=-Da={PASSWORD}-4"), format!("-Db={PASSWORD}-5"));
    let flags = ["--classpath", "auto", &joined, "--build-arg", &apart];
    let url = format!("-Aurl=https://example.org/a?token={PASSWORD}-6");
    for args in [
        &["diff", "--remove-dependency", "--report", "pr.md", &url][..],
        &["check", "--statistics", "--output-format", "json"],
        &["verify", "--base", "HEAD"],
    ] {
        let run = maven.unlombok(&project, &[args, &flags].concat());
        let shown = run.text() + &run.stderr;
        assert!(shown.contains("bad ***") && !shown.contains(PASSWORD), "{shown}");
    }
    let report = project.text("pr.md");
    assert!(report.contains("--build-arg '***'") && !report.contains(PASSWORD), "{report}");
}
