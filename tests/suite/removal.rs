//! What `--remove-dependency` mends, holds back and lists, so that the build does what it did.

use crate::LOMBOK;
use crate::support::maven::{module, pom};
use crate::support::project::{Project, Run, UNLOMBOK};

const APPLY: &[&str] = &["apply", "--remove-dependency"];

fn fixture(name: &str) -> Project {
    Project::from_fixture(&format!("removal/{name}"))
}

fn apply_with(project: &Project, flags: &[&str]) -> Run {
    project.unlombok(&[APPLY, flags].concat())
}

#[track_caller]
fn assert_no_lombok(project: &Project) {
    for (name, bytes) in project.files() {
        let text = format!("{name}\n{}", String::from_utf8_lossy(&bytes));
        assert!(!text.to_lowercase().contains("lombok"), "{text}");
    }
}

#[test]
fn lookups_idle_plugins_labels_and_emptied_loops_go() {
    for name in ["catalog-lookup", "idle-maven-plugin", "label-left", "emptied-loop"] {
        let project = fixture(name);
        project.unlombok(APPLY).exits(0);
        assert_no_lombok(&project);
        assert!(project.files().values().all(|bytes| !String::from_utf8_lossy(bytes).contains("forEach")), "{name}");
    }
}

#[test]
fn lomboks_plugin_stays_while_it_has_sources() {
    let project = fixture("idle-maven-plugin");
    project.write("src/main/lombok/B.java", "class B {}");
    project.unlombok(APPLY).exits(1).says(&["move them to src/main/java"]);
}

#[test]
fn a_list_that_held_only_lombok_goes_on_keeping_other_processors_off() {
    let project = fixture("processors-wake-up");
    project.unlombok(APPLY).exits(0);
    assert!(project.text("pom.xml").contains("<configuration>\n          <proc>none</proc>\n        </configuration>"));
}

#[test]
fn a_platform_stays_while_a_module_takes_its_version_from_it() {
    let project = fixture("platform-constraint");
    let platform = project.text("platform/build.gradle");
    apply_with(&project, &["--keep", "Log"]).exits(1).says(&["B.java"]);
    assert_eq!(project.text("platform/build.gradle"), platform);
    project.unlombok(APPLY).exits(0);
    assert_no_lombok(&project);
}

#[test]
fn an_absent_module_is_named_once_and_holds_its_parent_and_the_config() {
    let project = fixture("absent-module");
    let parent = project.text("pom.xml");
    let run = project.unlombok(APPLY).exits(1).says(&["--> b\n"]);
    assert_eq!(run.stderr.matches("not on disk").count(), 1, "{run}");
    assert!(project.text("pom.xml") == parent && project.path("lombok.config").exists());
}

#[test]
fn mapstructs_binding_stays_while_lombok_runs() {
    let binding = "<dependencies><dependency><groupId>org.projectlombok</groupId>\
                   <artifactId>lombok-mapstruct-binding</artifactId></dependency></dependencies>";
    let child = pom("done", &format!("<parent><artifactId>all</artifactId></parent>{binding}"));
    let project = Project::new([
        ("pom.xml", &*module("all", "")),
        ("done/pom.xml", &child),
        ("waiting/pom.xml", &pom("waiting", "<parent><artifactId>all</artifactId></parent>")),
        ("waiting/src/main/java/A.java", LOMBOK),
    ]);
    apply_with(&project, &["--keep", "Getter"]).exits(1);
    assert_eq!(project.text("done/pom.xml"), child);
}

#[test]
fn a_config_stays_for_a_file_that_copies_it_and_the_plugins_annotations_are_replaced() {
    let project = fixture("config-still-named");
    project.unlombok(APPLY).exits(1).says(&["Dockerfile:2", "--unrelated"]);
    let build = project.text("build.gradle");
    assert!(build.contains("compileOnly 'com.github.spotbugs:spotbugs-annotations:"), "{build}");
    assert!(!build.contains("lombok") && project.path("lombok.config").exists(), "{build}");

    project.write("Dockerfile", "FROM gradle\nCOPY build.gradle ./\n");
    project.unlombok(APPLY).exits(0);
    assert_no_lombok(&project);
}

#[test]
fn the_plugins_lint_option_is_replaced_where_other_processors_stay() {
    let build = "plugins {\n    java\n    id(\"io.freefair.lombok\") version \"8.14\"\n}\n\n\
                 dependencies {\n    annotationProcessor(\"a:b:1\")\n}\n\n\
                 tasks.compileJava { options.compilerArgs.add(\"-Xlint:all\") }\n";
    let project = Project::new([("build.gradle.kts", build)]);
    project.unlombok(APPLY).exits(0);
    assert!(project.text("build.gradle.kts").ends_with("    options.compilerArgs.add(\"-Xlint:-processing\")\n}\n"));
}

#[test]
fn a_mention_that_breaks_nothing_is_a_note_with_its_line() {
    let project = fixture("ci-step");
    project.unlombok(APPLY).exits(0).says(&["scan.yml:6: - uses:", "expand.sh:2: java -jar lombok.jar"]);
    assert!(!project.text("pom.xml").contains("lombok"));
}

#[test]
fn what_keeps_lombok_active_or_would_break_holds_the_removal() {
    let plugin = "import org.gradle.api.*;\nclass Conventions { String jar = \"org.projectlombok:lombok:1.18.48\"; }";
    for (name, text) in [
        (".mvn/jvm.config", "-Xmx1g\n-javaagent:lombok.jar=ECJ"),
        (".github/workflows/docs.yml", "steps:\n  - run: ./gradlew delombok"),
        ("buildSrc/src/main/java/Conventions.java", plugin),
    ] {
        let project = fixture("data-file");
        project.write("src/main/resources/examples.yml", "");
        project.write("buildSrc/build.gradle", "plugins { id 'java-gradle-plugin' }");
        project.write(name, text);
        let build = project.text("build.gradle");
        project.unlombok(APPLY).exits(1).says(&[&format!("{}:2", name.replace('/', std::path::MAIN_SEPARATOR_STR))]);
        assert_eq!(project.text("build.gradle"), build, "{name}");
    }
}

#[test]
fn an_unrelated_file_is_not_rewritten_and_holds_nothing() {
    for (flags, toml) in
        [(&["--unrelated", "*.yml", "--unrelated", "samples"][..], ""), (&[], "unrelated = ['*.yml', 'samples']")]
    {
        let project = fixture("data-file");
        project.unlombok(APPLY).exits(1).says(&["examples.yml:2", "--unrelated"]);
        project.write("samples/A.java", LOMBOK);
        project.write("unlombok.toml", toml);
        apply_with(&project, flags).exits(0);
        assert!(!project.text("build.gradle").contains("lombok") && project.text("samples/A.java") == LOMBOK);
        project.unlombok(&[&["check", "--build-files"], flags].concat()).exits(0);
    }
}

#[test]
fn an_unrelated_file_that_the_build_compiles_gets_a_warning() {
    let project = Project::new([("pom.xml", &*module("all", "")), ("src/main/java/A.java", LOMBOK)]);
    apply_with(&project, &["--unrelated", "A.java"]).exits(0).says(&["warning", "a folder that the build compiles"]);
}

#[test]
fn an_unrelated_module_of_the_build_keeps_the_version_that_its_parent_manages() {
    let lombok = "<groupId>org.projectlombok</groupId><artifactId>lombok</artifactId>";
    let managed = format!(
        "<packaging>pom</packaging><modules><module>tool</module></modules><dependencyManagement><dependencies>\
         <dependency>{lombok}<version>1.18.48</version></dependency></dependencies></dependencyManagement>"
    );
    let child = format!(
        "<parent><groupId>example</groupId><artifactId>all</artifactId><version>1</version></parent>\
         <dependencies><dependency>{lombok}</dependency></dependencies>"
    );
    let pom = crate::support::maven::pom;
    let project = Project::new([("pom.xml", pom("all", &managed)), ("tool/pom.xml", pom("tool", &child))]);
    apply_with(&project, &["--unrelated", "tool"]).exits(1).says(&["tool/pom.xml"]);
    assert!(project.text("pom.xml").contains("1.18.48"));
}

#[test]
fn java_among_the_resources_stays_and_holds_nothing() {
    for flags in [&[][..], &["--exclude", "samples"]] {
        let project = fixture("java-as-test-data");
        let sample = project.text("src/test/resources/samples/Rope.java");
        apply_with(&project, flags).exits(0);
        assert!(project.text("src/test/resources/samples/Rope.java") == sample);
        assert!(!project.text("pom.xml").contains("lombok"));
    }
}

#[test]
fn each_file_in_the_way_gets_one_error_however_many_modules_it_holds() {
    let project = Project::from_fixture("../builds/maven-modules");
    project.write("web/src/main/resources/Entity.ftl", "import lombok.Data;\nimport lombok.Getter;\n@lombok.Setter\n");
    let run = project.unlombok(&["diff", "--remove-dependency"]).exits(1).says(&["(and 2 more, on lines 2, 3)"]);
    assert_eq!([run.stderr.matches("Entity.ftl").count(), run.stderr.matches("error[").count()], [2, 2], "{run}");
    assert!(run.stderr.contains("build file would change") && !run.stderr.contains("changed"), "{run}");
}

#[test]
fn a_diff_from_a_subfolder_deletes_the_config_as_apply_does() {
    let [applied, patched] = [(); 2].map(|()| fixture("patch-from-subfolder"));
    applied.unlombok(APPLY).exits(0);
    patched.commit_all();
    let diff = Run::of(patched.command(UNLOMBOK, &["diff", "--remove-dependency"]).current_dir(patched.path("svc")));
    patched.feed("git", &["-C", "svc", "apply"], diff.exits(0).stdout).exits(0);
    assert!(patched.files() == applied.files());
}

#[test]
fn check_fails_on_lombok_in_a_build_file_only_if_asked() {
    let project = fixture("emptied-loop");
    project.unlombok(&["apply"]).exits(0);
    project.unlombok(&["check"]).exits(0);
    let run = project.unlombok(&["check", "--build-files"]).exits(1).says(&["Lombok in 2 of 3 build files"]);
    assert!(run.text().contains("build.gradle.kts:5:9") && run.text().contains("gradle.properties:1:1"), "{run}");

    // A hook names the files that a commit changes.
    let args = ["check", "--build-files", "--output-format", "json", "gradle.properties"];
    let findings: serde_json::Value = serde_json::from_slice(&project.unlombok(&args).exits(1).stdout).unwrap();
    assert_eq!((&findings[0]["code"], &findings[0]["path"]), (&"lombok/build".into(), &"build.gradle.kts".into()));

    project.unlombok(APPLY).exits(0);
    project.unlombok(&["check", "--build-files"]).exits(0);
}

fn with_gates() -> Project {
    let plugins = ["jacoco-maven-plugin", "maven-checkstyle-plugin", "spotless-maven-plugin"];
    let plugins = plugins.map(|name| format!("<plugin><artifactId>{name}</artifactId></plugin>\n")).concat();
    let delombok = "<plugin><configuration><input>target/delombok</input></configuration></plugin>\n";
    let build = module("all", "").replace("<plugins>", &format!("<plugins>\n{plugins}{delombok}"));
    Project::new([
        ("pom.xml", &*build),
        ("src/main/java/A.java", LOMBOK),
        ("src/main/resources/Entity.ftl", "import lombok.Data;"),
    ])
}

#[test]
fn statistics_end_with_what_stands_in_the_way() {
    let project = with_gates();
    let args = ["check", "--statistics", "--lombok-version", "1.18.12"];
    let json = project.unlombok(&[&args[..], &["--output-format", "json"]].concat()).exits(1).stdout;
    let json: serde_json::Value = serde_json::from_slice(&json).unwrap();
    let obstacles = json["obstacles"].as_array().unwrap();
    let kinds: Vec<&str> = obstacles.iter().map(|obstacle| obstacle["kind"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["build-file", "template", "coverage", "linter", "formatter", "old-lombok"]);

    let text = project.unlombok(&args).exits(1).text();
    for obstacle in obstacles {
        assert!(["message", "help"].iter().all(|key| text.contains(obstacle[key].as_str().unwrap())), "{text}");
    }
    assert!(text.contains("run `mvn spotless:apply`"), "{text}");
}

#[test]
fn statistics_warn_of_suppressions_that_spotbugs_calls_useless() {
    let plugin = "<plugins>\n<plugin><artifactId>spotbugs-maven-plugin</artifactId></plugin>\n";
    let build = module("all", "").replace("<plugins>", plugin);
    for (suppresses, flags, warns) in
        [(true, &[][..], true), (false, &[], false), (true, &["--generated-annotation", "shop.Generated"], false)]
    {
        let config = format!("lombok.extern.findbugs.addSuppressFBWarnings = {suppresses}");
        let project =
            Project::new([("pom.xml", &*build), ("src/main/java/A.java", LOMBOK), ("lombok.config", &config)]);
        let text = project.unlombok(&[&["check", "--statistics"], flags].concat()).exits(1).text();
        assert!(text.contains("SpotBugs will see") && text.contains("useless") == warns, "{text}");
    }
}

#[test]
fn apply_warns_of_coverage_unless_generated_code_is_marked() {
    with_gates().unlombok(&["apply"]).exits(0).says(&["JaCoCo", "--generated-annotation"]);
    let marked =
        with_gates().unlombok(&["apply", "--generated-annotation", "shop.Generated", "--create-missing"]).exits(0);
    assert!(!marked.stderr.contains("JaCoCo"), "{marked}");

    let project = Project::new([("A.java", LOMBOK), ("lombok.config", "lombok.addLombokGeneratedAnnotation = true")]);
    project.unlombok(&["apply"]).exits(0).says(&["lombok.config:1", "coverage"]);
}

mod slow {
    use super::*;

    #[test]
    fn a_library_that_brings_lombok_is_named_and_holds_the_removal() {
        let project = fixture("transitive-lombok");
        let build = project.text("leak/pom.xml");
        let run = apply_with(&project, &["leak", "--classpath", "auto"]);
        run.exits(1).says(&["the library example:sdk:1 brings Lombok 1.18.12", "exclude org.projectlombok:lombok"]);
        assert_eq!(project.text("leak/pom.xml"), build);
    }
}
