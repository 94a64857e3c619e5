//! Real Gradle builds. They need `gradle` on the `PATH`, so `make test-gradle` runs them and `make test` doesn't.

use crate::support::project::Project;
use crate::support::shim::Shim;

/// Each build has the same sources, in modules that see each other only through their dependencies.
fn migrate(build: &str) {
    let (project, gradle) = (Project::from_fixture("gradle/sources"), Shim::before("gradle", ""));
    Project::from_fixture(build).files().iter().for_each(|(name, bytes)| project.write(name, bytes));
    let files = project.files();
    project.commit_all();

    // Only the one file that delegates to a library needs the build.
    let unaided = gradle.unlombok(&project, &["diff", "--exclude", "Markers.java"]).exits(0);
    assert!(!unaided.stderr.contains("assumed") && gradle.take_runs().is_empty(), "{unaided}");
    for expected in ["final int size", "final var name", "fake.getSize()"] {
        assert!(unaided.text().contains(expected), "{expected}: {unaided}");
    }

    let verified = gradle.unlombok(&project, &["verify", "--classpath", "auto"]).exits(0);
    assert!(verified.text().starts_with("6 classes") && !verified.stderr.contains("warning"), "{verified}");
    assert_eq!(project.files(), files);
    gradle.unlombok(&project, &["apply", "--classpath", "auto", "--remove-dependency"]).exits(0);
    // The second run only resolves the edited scripts.
    assert_eq!(gradle.take_runs().len(), 2);

    for (name, bytes) in project.files() {
        assert!(!String::from_utf8_lossy(&bytes).contains("lombok"), "{name} still has Lombok");
    }
    let proof = gradle.unlombok(&project, &["verify", "--base", "HEAD"]).exits(0).text();
    assert!(proof.starts_with("7 classes") && proof.ends_with("identical\n"), "{proof}");
}

#[test]
#[ignore = "needs Gradle; `make test-gradle` runs it"]
fn groovy_scripts_with_a_platform() {
    migrate("gradle/groovy");
}

#[test]
#[ignore = "needs Gradle; `make test-gradle` runs it"]
fn kotlin_scripts_with_a_catalog_and_a_convention_plugin() {
    migrate("gradle/kotlin");
}

#[test]
#[ignore = "needs Gradle; `make test-gradle` runs it"]
fn a_build_that_asks_git_for_its_version() {
    let run = Project::from_fixture("build-asks-git").unlombok(&["verify", "--classpath", "auto"]).exits(0);
    assert_eq!(run.text(), "1 class, 2 methods: identical\n");
}

#[test]
#[ignore = "needs Gradle; `make test-gradle` runs it"]
fn a_build_that_fails_is_reported_in_its_own_words() {
    let project = Project::from_fixture("build-asks-git");
    project.write("src/main/java/Broken.java", "class Broken { Gone gone; }");
    let run = project.unlombok(&["verify", "--classpath", "auto"]).exits(2);
    run.says(&["Gradle could not build", &format!("{}:1", project.path("src/main/java/Broken.java").display())]);
}

#[test]
#[ignore = "needs Gradle; `make test-gradle` runs it"]
fn a_project_that_cannot_be_resolved_does_not_stop_the_others() {
    let project = Project::from_fixture("build-asks-git");
    project.write("settings.gradle", "include 'old'");
    project.write(
        "old/build.gradle",
        "plugins { id 'java' }\ncompileJava.options.release = 8\ndependencies { compileOnly rootProject }",
    );
    project.write("old/src/main/java/B.java", "@lombok.Getter class B { int size; }");
    let run =
        project.unlombok(&["verify", "--classpath", "auto"]).exits(2).says(&["could not build", "Could not resolve"]);
    assert_eq!(run.text(), "1 class, 2 methods: identical, but 1 source root not verified\n");
}

#[test]
#[ignore = "needs Gradle; `make test-gradle` runs it"]
fn a_librarys_lombok_and_a_changed_resource_are_reported() {
    let project = Project::from_fixture("removal/data-file");
    Project::from_fixture("removal/transitive-lombok/leak-repo").files().iter().for_each(|(name, bytes)| {
        project.write(format!("repository/{name}"), bytes);
    });
    let library = "repositories { maven { url = file('repository') } }\ndependencies { compileOnly 'example:sdk:1' }\n";
    project.write("build.gradle", project.text("build.gradle") + library);
    project.commit_all();
    project.unlombok(&["apply", "--remove-dependency", "--unrelated", "*.yml"]).exits(0);
    project.write("src/main/resources/examples.yml", "annotations: []\n");
    let run = project.unlombok(&["verify", "--base", "HEAD"]).exits(1).says(&["example:sdk:1"]);
    assert!(run.text().ends_with("1 difference; Lombok is still on the class path of 1 module\n"), "{run}");
}

#[test]
#[ignore = "needs Gradle; `make test-gradle` runs it"]
fn a_revision_is_compared_wherever_gradle_compiles_and_without_its_cache() {
    let jar = crate::support::jdk::lomboks()[0].jar();
    let with_lombok = format!(
        "plugins {{ id 'java' }}\ndependencies {{ compileOnly files('{0}'); annotationProcessor files('{0}') }}\n",
        jar.display()
    );
    let own_task = "compileTestJava.enabled = false\ntasks.register('compileMore', JavaCompile) {\n\
        source = 'more'; classpath = files(); destinationDirectory = layout.buildDirectory.dir('more') }\n";
    let cache = Project::empty();
    let settings = format!(
        "includeBuild 'pricing'\nincludeBuild '.'\nbuildCache {{ local {{ directory = '{}' }} }}",
        cache.root().display()
    );
    let sources =
        ["pricing/src/main/java/A.java", "buildSrc/src/main/java/B.java", "src/test/java/C.java", "more/D.java"];
    let project = Project::new([
        ("settings.gradle", &*settings),
        ("gradle.properties", "org.gradle.caching=true"),
        ("build.gradle", &(with_lombok.clone() + own_task)),
        ("lombok.config", "lombok.accessors.chain = true"),
        ("src/main/java/Lamp.java", "class Lamp { @lombok.Setter int watts; }"),
        ("pricing/settings.gradle", ""),
        ("pricing/src/main/resources/rates.txt", "19"),
        ("pricing/build.gradle", "plugins { id 'java' }"),
        ("buildSrc/build.gradle", "plugins { id 'java' }"),
    ]);
    sources
        .iter()
        .zip('A'..)
        .for_each(|(name, class)| project.write(name, format!("class {class} {{ int size = 7; }}")));
    project.commit_all();
    project.write("lombok.config", "");
    project.write("pricing/src/main/resources/rates.txt", "91");
    sources.iter().for_each(|name| project.edit(name, "7", "8"));
    let run = project.unlombok(&["verify", "--base", "HEAD"]).exits(1);
    assert!(run.text().contains("resource changed: rates.txt"), "{run}");
    assert!(
        run.text().matches("+ bipush 8").count() == 4 && run.text().contains("extra: Lamp#setWatts(int): void"),
        "{run}"
    );
}
