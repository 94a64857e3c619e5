//! `verify --base`, with real Maven.

use crate::LOMBOK;
use crate::support::maven::{aggregator, dependency_on, module};
use crate::support::project::Project;

const VERIFY: &[&str] = &["verify", "--base", "HEAD"];
const GREETING: &str = "core/src/main/resources/greeting.txt";

/// Gives a repository of two modules, whose working tree has lost its Lombok.
fn migrated() -> Project {
    let project = Project::new([
        ("pom.xml", &*aggregator(&["core", "web"])),
        ("core/pom.xml", &module("core", "")),
        ("core/src/main/java/A.java", LOMBOK),
        (GREETING, "hello\n"),
        ("web/pom.xml", &module("web", &dependency_on("core"))),
        ("web/src/test/java/B.java", "class B { @lombok.Setter int size = new A().getSize() * 7; }"),
    ]);
    project.commit_all();
    project.unlombok(&["apply", "--remove-dependency"]).exits(0);
    project
}

#[test]
fn a_migration_is_identical_and_the_repository_stays_as_it_is() {
    let project = migrated();
    project.git(&["add", "web"]);
    let state = || (project.files(), project.git(&["status", "--short", "--ignored"]).text());
    let before = state();
    assert_eq!(project.unlombok(VERIFY).exits(0).text(), "2 classes, 4 methods, 1 resource: identical\n");
    assert!(state() == before);
}

#[test]
fn the_style_is_taken_from_the_flags_or_from_the_settings() {
    let source = "@lombok.Data @lombok.extern.java.Log class A { long id; }";
    let project = Project::new([("pom.xml", &*module("core", "")), ("src/main/java/A.java", source)]);
    project.commit_all();
    project.unlombok(&["apply", "--remove-dependency", "--style", "clean"]).exits(0);
    project.unlombok(VERIFY).exits(1);
    project.write("unlombok.toml", "style = 'clean'");
    let report = project.unlombok(VERIFY).exits(0).text();
    assert!(
        report.contains("restyled by unused-loggers: 1 member\n") && report.ends_with("no other difference\n"),
        "{report}"
    );
}

#[test]
fn one_instruction_and_one_resource_are_differences_until_they_are_set_aside() {
    let project = migrated();
    project.write("web/src/test/java/B.java", project.text("web/src/test/java/B.java").replace('7', "8"));
    project.write(GREETING, "bye\n");
    let run = project.unlombok(VERIFY).exits(1);
    for expected in ["In web/target/test-classes:", "+ bipush 8", "resource changed: greeting.txt", "2 differences"] {
        assert!(run.text().contains(expected), "{expected}: {run}");
    }
    let run = project.unlombok(&[VERIFY, &["--exclude", "greeting.txt", "--exclude", "web"]].concat()).exits(0);
    assert_eq!(run.text(), "1 class, 2 methods, 0 resources: identical; 1 file set aside\n");
}

#[test]
fn a_processor_that_wakes_up_is_a_difference() {
    let project = Project::from_fixture("removal/processors-wake-up");
    project.commit_all();
    project.unlombok(&["apply", "--remove-dependency"]).exits(0);
    project.unlombok(VERIFY).exits(0);
    project.write("pom.xml", project.text("pom.xml").replace("<proc>none", "<proc>full"));
    assert!(project.unlombok(VERIFY).exits(1).text().contains("resource extra: META-INF/spring.components"));
}

#[test]
fn a_library_that_brings_lombok_is_named() {
    let project = Project::from_fixture("removal/transitive-lombok");
    project.commit_all();
    project.unlombok(&["apply", "--remove-dependency", "leak"]).exits(0);
    project.unlombok(&[VERIFY, &["leak"]].concat()).exits(1).says(&["example:sdk:1", "1.18.12"]);
}

#[test]
fn a_module_that_no_longer_builds_is_reported_and_the_others_are_compared() {
    let project = migrated();
    project.git(&["checkout", "web/src"]);
    let run = project.unlombok(VERIFY).exits(1).says(&["web builds at HEAD, but not in the working tree", "B.java"]);
    assert!(run.text().ends_with("identical, but 1 module not verified\n"), "{run}");
}

#[test]
fn a_module_that_keeps_lombok_is_named_and_may_use_it() {
    let source = "class Finder { Object wanted = lombok.Data.class; }";
    let project = Project::new([("pom.xml", &*module("core", "")), ("src/main/java/Finder.java", source)]);
    project.commit_all();
    let run = project.unlombok(VERIFY).exits(0).says(&["the build still declares it", "the same files as HEAD"]);
    assert!(run.text().ends_with("identical; Lombok is still on the class path of 1 module\n"), "{run}");
}

#[test]
fn a_revision_that_cannot_be_had_is_refused_before_any_build() {
    let project = Project::new([("pom.xml", module("core", ""))]);
    project.unlombok(VERIFY).exits(2).says(&["in no Git repository"]);
    project.commit_all();
    for revision in ["--base=nowhere", "--base=--output=written"] {
        project.unlombok(&["verify", revision]).exits(2).says(&["revision"]);
    }
    assert_eq!(project.files().len(), 1);
}

#[test]
fn two_folders_that_differ_only_in_a_resource_keep_their_exit_code() {
    let files = [("A.java".to_owned(), b"class A {}".to_vec())].into();
    let [before, after] = ["hello\n", "bye\n"].map(|text| {
        let classes = crate::support::jdk::Javac::new(8, None).compile(&files).unwrap();
        classes.write("greeting.txt", text);
        classes
    });
    let run = before.unlombok(&["verify", "--before", ".", "--after", after.root().to_str().unwrap()]).exits(0);
    let expected =
        "resource changed: greeting.txt\n  - hello\n  + bye\n1 class, 1 method: identical, but 1 resource differs\n";
    assert_eq!(run.text(), expected);
}

const SEVEN: &str = "class B { @lombok.Getter int size = 7; }";

#[test]
fn a_changed_source_is_compiled_or_named() {
    let files =
        [("src/test/java/B.java", SEVEN), ("demo/B.java", SEVEN), ("src/main/java/p/package-info.java", "package p;")];
    let project = Project::new(files);
    project.write(
        "pom.xml",
        module("core", "").replace("<properties>", "<properties><maven.test.skip>true</maven.test.skip>"),
    );
    project.commit_all();
    project.unlombok(&["apply"]).exits(0);
    project.write("src/main/java/p/package-info.java", "/** No class comes of this. */ package p;");
    let run = project.unlombok(VERIFY).exits(2).says(&["no class of 1 changed source: demo/B.java"]);
    assert!(run.text().contains("but 1 changed source not verified"), "{run}");
    project.edit("src/test/java/B.java", "7", "8");
    let run = project.unlombok(&[VERIFY, &["--exclude", "demo"]].concat()).exits(1);
    assert!(run.text().contains("+ bipush 8"), "{run}");
}

#[test]
fn each_folder_that_javac_writes_to_is_compared_and_made_anew() {
    let execution = "<version>3.13.0</version><executions><execution><id>more</id><goals><goal>compile</goal></goals>
        <configuration><compileSourceRoots>${basedir}/more</compileSourceRoots>
        <outputDirectory>${basedir}/target/more</outputDirectory></configuration></execution></executions>";
    let project = Project::new([("src/main/java/A.java", LOMBOK), ("more/B.java", SEVEN), (".gitignore", "out\n")]);
    let pom = module("core", "").replace("<version>3.13.0</version>", execution);
    project.write("pom.xml", pom.replace("<build>", "<build><outputDirectory>out</outputDirectory>"));
    project.commit_all();
    project.write("out/Stale.class", "left by an earlier build");
    project.write("out/stale.txt", "left by an earlier build");
    project.unlombok(&["apply"]).exits(0);
    project.edit("more/B.java", "7", "8");
    let report = project.unlombok(VERIFY).exits(1).text();
    assert!(report.starts_with("In target/more:") && report.contains("0 resources: 1 difference"), "{report}");
}

#[cfg(unix)]
#[test]
fn what_lies_behind_a_link_or_in_a_submodule_is_taken_from_the_revision() {
    let library = Project::new([("C.java", "package inner; class C { int size = 17; }")]);
    library.commit_all();
    let project = Project::new([("pom.xml", &*module("core", "")), ("src/main/java/A.java", LOMBOK)]);
    project.write("common/B.java", format!("package linked; {SEVEN}"));
    std::os::unix::fs::symlink(project.path("common"), project.path("src/main/java/linked")).unwrap();
    project.commit_all();
    let from = library.root().to_str().unwrap();
    project.git(&["-c", "protocol.file.allow=always", "submodule", "add", from, "src/main/java/inner"]);
    project.commit("Add the submodule");
    project.unlombok(&["apply"]).exits(0);
    project.edit("common/B.java", "7", "8");
    project.edit("src/main/java/inner/C.java", "17", "18");
    let report = project.unlombok(VERIFY).exits(1).text();
    assert!(
        report.contains("+ bipush 8") && report.contains("+ bipush 18") && report.contains("2 differences"),
        "{report}"
    );
}

#[test]
fn only_what_differs_between_any_two_builds_is_set_aside() {
    let properties = "<stamp>${maven.build.timestamp}</stamp><maven.build.timestamp.format>HH:mm:ss.SSS</maven.build.timestamp.format>";
    let resource = "src/main/resources/build.properties";
    let project = Project::new([("src/main/java/A.java", LOMBOK), (resource, "time=${stamp}\nname=shop\n")]);
    let filtered = "<build><resources><resource><directory>src/main/resources</directory><filtering>true</filtering></resource></resources>";
    let pom = module("core", "").replace("<properties>", &format!("<properties>{properties}"));
    project.write("pom.xml", pom.replace("<build>", filtered));
    project.commit_all();
    project.unlombok(&["apply", "--remove-dependency"]).exits(0);
    project.unlombok(VERIFY).exits(0).says(&["two builds of the revision, in build.properties"]);
    project.edit(resource, "shop", "till");
    assert!(project.unlombok(VERIFY).exits(1).text().contains("+ name=till"));
}

#[test]
fn a_pom_that_maven_cannot_read_is_a_broken_build() {
    let project = migrated();
    project.edit("web/pom.xml", "<artifactId>core</artifactId><version>1</version>", "<artifactId>core</artifactId>");
    let run = project.unlombok(VERIFY).exits(1).says(&["but not in the working tree", "dependency.version"]);
    assert_eq!(run.text(), "");
}
