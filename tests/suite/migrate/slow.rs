//! With real Maven, and real gates.

use super::{JSON, checkstyle, json, repository, status_of};
use crate::support::maven::{aggregator, dependency_on, module};
use crate::support::project::{Project, Run, assert_has};
use crate::support::shim::Shim;

const ORDER: &str = "src/main/java/shop/Order.java";
const JUNIT: &str =
    "<dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency>";

fn plugin(coordinates: &str, body: &str) -> String {
    let [group, artifact, version] = coordinates.split(':').collect::<Vec<_>>()[..] else { panic!("{coordinates}") };
    let group = if group.is_empty() { "org.apache.maven.plugins" } else { group };
    format!(
        "<plugin><groupId>{group}</groupId><artifactId>{artifact}</artifactId><version>{version}</version>{body}</plugin>"
    )
}

fn bound(goal: &str, phase: &str, configuration: &str) -> String {
    format!(
        "<configuration>{configuration}</configuration>
         <executions><execution><phase>{phase}</phase><goals><goal>{goal}</goal></goals></execution></executions>"
    )
}

fn checkstyle_plugin() -> String {
    plugin(":maven-checkstyle-plugin:3.6.0", &bound("check", "validate", "<configLocation>checks.xml</configLocation>"))
}

fn jacoco_plugin() -> String {
    let rule =
        "<rules><rule><limits><limit><counter>LINE</counter><minimum>0.5</minimum></limit></limits></rule></rules>";
    let jacoco = bound("check", "verify", rule).replace(
        "<executions>",
        "<executions><execution><id>agent</id><goals><goal>prepare-agent</goal></goals></execution>",
    );
    plugin("org.jacoco:jacoco-maven-plugin:0.8.14", &jacoco)
}

fn failing_formatter() -> String {
    plugin(
        "com.diffplug.spotless:spotless-maven-plugin:3.10.0",
        "<configuration><java><licenseHeader><file>none</file></licenseHeader></java></configuration>",
    )
}

fn pom(dependencies: &str, plugins: &[String]) -> String {
    module("shop", dependencies).replace("</plugins>", &format!("{}</plugins>", plugins.concat()))
}

fn thrower(package: &str, name: &str) -> String {
    format!(
        "package {package};\n\npublic class {name} {{\n    /** In cents. */\n    @lombok.Getter\n    private int price;\n\n    \
         @lombok.SneakyThrows\n    void read() {{\n        System.in.read();\n    }}\n}}\n"
    )
}

#[test]
fn steps_each_build_and_give_the_bytes_of_one_run() {
    let toml = "\u{feff}# Ours\r\nline-width = 100\r\n\r\n[options]\r\nteam = 'shop'";
    let new_project = || {
        repository([
            ("pom.xml", &*aggregator(&["core", "web"])),
            ("unlombok.toml", toml),
            ("core/pom.xml", &module("core", "")),
            ("core/src/main/java/shop/a/A.java", &thrower("shop.a", "A")),
            ("core/src/main/java/shop/a/B.java", &thrower("shop.a", "B")),
            ("core/src/main/java/shop/b/C.java", &thrower("shop.b", "C")),
            (
                "core/src/main/java/shop/a/Child.java",
                "package shop.a;\n@lombok.experimental.SuperBuilder class Child extends shop.b.Top {}\n",
            ),
            (
                "core/src/main/java/shop/b/Top.java",
                "package shop.b;\n@lombok.experimental.SuperBuilder public class Top {}\n",
            ),
            ("web/pom.xml", &module("web", &dependency_on("core"))),
            ("web/src/test/java/D.java", "class D {\n    @lombok.Setter int size = new shop.a.A().getPrice();\n}\n"),
        ])
    };
    let (whole, stepped, maven) = (new_project(), new_project(), Shim::before("mvn", ""));
    let run = maven.unlombok(&whole, &["migrate", "--val", "var", "--report", "target/pr.md"]).exits(0);
    assert_eq!(maven.take_runs().len(), 2);
    assert_has(
        &run.text(),
        &["Changed: 6 sources, 2 build files, 1 new file", "Proved:", "Not run: the tests", "Next:"],
    );
    assert_has(
        &whole.text("target/pr.md"),
        &["### Choices", "`style = \"clean\"`", "3 copies of sneakyThrow", "verify --base"],
    );
    assert_has(
        &whole.text("unlombok.toml"),
        &[&toml[3..], "val = \"var\"\r\n", "shop.internal.SneakyThrower.sneakyThrow"],
    );
    let a = whole.text("core/src/main/java/shop/a/A.java");
    assert!(a.matches("In cents").count() == 1 && a.contains("throw SneakyThrower.sneakyThrow("), "{a}");
    whole.unlombok(&["verify", "--base", "HEAD"]).exits(0);
    std::fs::remove_dir_all(whole.path("target")).unwrap();

    let result = json(stepped.unlombok(&[JSON, &["--val", "var", "--steps", "90"]].concat()).exits(0));
    assert!(stepped.files() == whole.files() && stepped.git(&["status", "--short"]).text().is_empty());
    assert_eq!(json(stepped.unlombok(JSON).exits(0))["status"], "nothing-to-do");
    let commits = result["commits"].as_array().unwrap();
    assert!(commits.len() >= 3 && commits.last().unwrap()["subject"] == "Remove Lombok from the build", "{result}");
    for (index, commit) in commits.iter().enumerate() {
        let hash = commit["hash"].as_str().unwrap();
        let numbers = stepped.git(&["show", "--numstat", "--format=", hash]).text();
        assert!(
            numbers.lines().map(|line| line.split('\t').next().unwrap().parse::<usize>().unwrap()).sum::<usize>() <= 90
        );
        assert_eq!(numbers.contains("pom.xml"), index + 1 == commits.len());
        if index + 1 < commits.len() {
            stepped.git(&["checkout", "--quiet", hash]);
            stepped.git(&["clean", "-fdx"]);
            let is_expanded =
                |name: &str| !stepped.text(&format!("core/src/main/java/shop/{name}.java")).contains("lombok");
            assert!(is_expanded("b/Top") || !is_expanded("a/Child"));
            Run::of(&mut stepped.command("mvn", &["--batch-mode", "--quiet", "test-compile"])).exits(0);
        }
    }
}

#[test]
fn coverage_stays_and_only_the_migrations_files_are_formatted() {
    let spotless = "<configuration><java><indent><tabs>true</tabs></indent></java></configuration>";
    let plugins = [
        jacoco_plugin(),
        plugin("com.diffplug.spotless:spotless-maven-plugin:3.10.0", spotless),
        plugin(":maven-surefire-plugin:3.5.6", "<configuration><skipTests>false</skipTests></configuration>"),
    ];
    let outside = Project::empty();
    let test = format!(
        "package shop;\n@lombok.Getter\npublic class OrderTest {{\n    int size;\n    @org.junit.Test public void failsAlready() {{ assert false; }}
    @org.junit.Test public void runs() throws Exception {{
        new Order().room();
        java.nio.file.Files.write(java.nio.file.Paths.get(\"{}\"), System.getProperty(\"java.io.tmpdir\").getBytes());\n    }}\n}}\n",
        outside.path("ran").display()
    );
    let other = "package shop;\n\ninterface Other {\n    int size();\n}\n";
    let project = repository([
        ("pom.xml", &*pom(JUNIT, &plugins)),
        (
            ORDER,
            "package shop;\n\n@lombok.Data\npublic class Order {\n    int size;\n\n    int room() {\n        return 1;\n    }\n}\n",
        ),
        ("src/main/java/shop/Other.java", other),
        ("src/test/java/shop/OrderTest.java", &test),
    ]);
    let (files, maven) = (project.files(), Shim::before("mvn", ""));
    let preview = json(maven.unlombok(&project, &[JSON, &["--dry-run"]].concat()).exits(0));
    assert!(preview["status"] == "migrated" && preview["written"] == false && project.files() == files, "{preview}");
    assert!(!outside.path("ran").exists() && maven.take_runs().len() == 3);
    assert_eq!([status_of(&preview, "the tests"), status_of(&preview, "JaCoCo")], ["not-run"; 2]);

    let result = json(project.unlombok(&[JSON, &["--tests"]].concat()).exits(0));
    assert_eq!([status_of(&result, "the tests"), status_of(&result, "JaCoCo")], ["failed-before", "passed"]);
    assert!(outside.text("ran").contains("unlombok-"));
    assert_has(&project.text(ORDER), &["\n\t@Generated\n\tpublic int getSize()"]);
    assert_has(&project.text("src/main/java/shop/Generated.java"), &["\n@interface Generated"]);
    assert!(!project.text("src/test/java/shop/OrderTest.java").contains("Generated"));
    assert_eq!(project.text("src/main/java/shop/Other.java"), other);
}

#[test]
fn a_branch_gets_the_formatter_in_the_commit_that_needs_it() {
    let spotless = "<configuration><java><indent><tabs>true</tabs></indent></java></configuration>";
    let order = "package shop;\n\n@lombok.Getter\npublic class Order {\n    int size;\n}\n";
    let plain = "package shop;\n\ninterface Other {\n    int size();\n}\n";
    let project = repository([
        ("pom.xml", &*pom("", &[plugin("com.diffplug.spotless:spotless-maven-plugin:3.10.0", spotless)])),
        (ORDER, order),
    ]);
    project.git(&["branch", "work"]);
    project.unlombok(&["apply", "--remove-dependency"]).exits(0);
    project.write(ORDER, project.text(ORDER).replace("    ", "\t"));
    project.commit("Migrate");
    project.git(&["checkout", "--quiet", "work"]);
    project.write(ORDER.replace("Order", "Item"), order.replace("Order", "Item"));
    project.commit("Add an item");
    project.write(ORDER.replace("Order", "Other"), plain);
    project.commit("Add another");

    let failing = Shim::before("mvn", "case \"$*\" in *spotless*) exit 1 ;; esac");
    failing.unlombok(&project, &["rebase", "main", "--classpath", "auto"]).exits(2).says(&["formatter has failed"]);
    let run = project.unlombok(&["rebase", "main", "--classpath", "auto"]).exits(0);
    assert!(!run.stderr.contains("a formatter has run"), "{run}");
    assert_has(&project.git(&["show", "HEAD~"]).text(), &["+\tpublic int getSize() {\n+\t\treturn"]);
    assert_eq!(project.text(&ORDER.replace("Order", "Other")), plain);
}

#[test]
fn each_linter_gets_what_it_asks_for_or_a_suppression_that_it_reads() {
    let rules = ["MissingJavadocMethod", "FinalParameters", "MagicNumber", "SuppressWarningsHolder"];
    let pmd = "<ruleset name='own' xmlns='http://pmd.sourceforge.net/ruleset/2.0.0'><description/>
        <rule ref='category/java/bestpractices.xml/ArrayIsStoredDirectly'/></ruleset>";
    let plugins = [
        checkstyle_plugin(),
        plugin(
            ":maven-pmd-plugin:3.28.0",
            &bound("check", "verify", "<rulesets><ruleset>pmd.xml</ruleset></rulesets>"),
        ),
    ];
    let order = "package shop;\n\n@lombok.Getter\n@lombok.Setter\n@lombok.EqualsAndHashCode\npublic class Order {\n    \
        /** The sizes. */\n    private int[] sizes;\n    private String tag;\n\n    \
        /** Written. */\n    public void clear() {\n    }\n}\n";
    let project = repository([
        ("pom.xml", &*pom("", &plugins).replace(">8<", ">17<")),
        ("checks.xml", &checkstyle(&rules, "<module name='SuppressWarningsFilter'/>")),
        ("pmd.xml", pmd),
        (ORDER, order),
    ]);
    let result = json(project.unlombok(JSON).exits(0));
    assert_eq!([status_of(&result, "Checkstyle"), status_of(&result, "PMD")], ["passed"; 2]);
    assert_has(
        &project.text(ORDER),
        &[
            "/** The sizes. */\n    public int[] getSizes()",
            "@SuppressWarnings(\"PMD.ArrayIsStoredDirectly\")\n    public void setSizes(final int[] sizes)",
            "@SuppressWarnings(\"checkstyle:MissingJavadocMethod\")\n    public void setTag(",
            "@SuppressWarnings(\"checkstyle:MagicNumber\")\n    @Override\n    public int hashCode()",
            "/** Written. */\n    public void clear()",
            "\n\npublic class Order",
        ],
    );
}

#[test]
fn spotbugs_gets_the_mark_and_then_its_own_annotation() {
    let annotations = "<dependency><groupId>com.github.spotbugs</groupId><artifactId>spotbugs-annotations</artifactId>
        <version>4.8.6</version></dependency>";
    let configuration = "<excludeFilterFile>exclude.xml</excludeFilterFile><visitors>FindReturnRef</visitors>";
    let spotbugs =
        plugin("com.github.spotbugs:spotbugs-maven-plugin:4.8.6.6", &bound("check", "verify", configuration));
    let project = repository([
        ("pom.xml", &*pom(annotations, &[spotbugs])),
        ("exclude.xml", "<FindBugsFilter><Match><Field name='sizes$value'/></Match></FindBugsFilter>"),
        (
            ORDER,
            "package shop;\n\n@lombok.Builder\npublic class Order {\n    @lombok.Builder.Default\n    private final int[] sizes = {1};\n}\n",
        ),
    ]);
    assert_eq!(status_of(&json(project.unlombok(JSON).exits(0)), "SpotBugs"), "passed");
    assert_has(&project.text(ORDER), &["annotations.SuppressFBWarnings;", "@SuppressFBWarnings(\"EI_EXPOSE_REP2\")\n"]);
}

#[test]
fn a_gate_that_was_red_counts_only_for_what_is_new() {
    let project = repository([
        ("pom.xml", &*pom("", &[checkstyle_plugin()])),
        ("checks.xml", &checkstyle(&["MagicNumber"], "")),
        (ORDER, "package shop;\n\n@lombok.Getter\npublic class Order {\n    long size = 59;\n}\n"),
    ]);
    let result = json(project.unlombok(&[JSON, &["--dry-run", "--goal", "test-compile"]].concat()).exits(0));
    assert_eq!(status_of(&result, "Checkstyle"), "failed-before");

    project.edit(ORDER, "Getter", "EqualsAndHashCode");
    project.commit("Compare orders");
    let run = project.unlombok(&["migrate", "--force", "--goal", "test-compile"]).exits(1);
    let line = project.text(ORDER).lines().position(|line| line.contains("59 ")).unwrap() + 1;
    assert_has(
        &run.text(),
        &[&format!("{ORDER}:{line}: Checkstyle [MagicNumber]"), "unlombok generated this line", "Blocked: 1 new"],
    );
}

#[test]
fn a_gate_that_stays_red_changes_nothing_and_names_the_persons_line() {
    let project = repository([
        ("pom.xml", &*pom("", &[checkstyle_plugin()])),
        ("checks.xml", &checkstyle(&["FinalClass"], "")),
        (
            ORDER,
            "package shop;\n\n@lombok.NoArgsConstructor(access = lombok.AccessLevel.PRIVATE)\npublic class Order {\n}\n",
        ),
    ]);
    let files = project.files();
    let result = json(project.unlombok(&[JSON, &["--steps", "10"]].concat()).exits(1));
    assert!(result["status"] == "blocked" && status_of(&result, "Checkstyle") == "failed" && project.files() == files);
    let [finding] = &result["findings"].as_array().unwrap()[..] else { panic!("{result}") };
    assert!(finding["path"] == ORDER && finding["line"] == 3 && finding["written_by"] == "person", "{finding}");
    assert_eq!(project.git(&["rev-list", "--count", "HEAD"]).text(), "1\n");
}

#[test]
fn a_file_that_fails_under_a_rule_goes_back_to_exact() {
    // Only the build knows that the caller names the builder.
    let copy = "<outputDirectory>src/main/java</outputDirectory>
        <resources><resource><directory>templates</directory><filtering>true</filtering></resource></resources>";
    let resources = plugin(":maven-resources-plugin:3.5.0", &bound("copy-resources", "generate-sources", copy));
    let spin = "package shop;\n\nclass Spin {\n    @lombok.SneakyThrows\n    void spin() {\n        while (true) {\n        }\n    }\n}\n";
    let project = repository([
        ("pom.xml", &*pom("", &[resources]).replace("<properties>", "<properties><d>d</d><java>java</java>")),
        ("templates/shop/Caller.java", "package shop; class Caller { Object made = Or${d}er.buil${d}er(); }"),
        (ORDER, "package shop;\n\n@lombok.Builder\nclass Order {\n    int size;\n}\n"),
        ("src/main/java/shop/Spin.java", spin),
        ("src/main/java/shop/Item.java", "package shop;\n\n@lombok.extern.java.Log\nclass Item {\n}\n"),
    ]);
    let result =
        json(project.unlombok(&[JSON, &["--tidy", "unused-builders", "--unrelated", "templates"]].concat()).exits(0));
    assert_eq!(result["counts"]["repair_rounds"], 2, "{result}");
    assert_has(
        &project.text("unlombok.toml"),
        &["did not compile", "shop/Order.java\"]", "The proof", "shop/Spin.java\"]"],
    );
    assert!(
        project.text(ORDER).contains("builder()") && !project.text("src/main/java/shop/Item.java").contains("Logger")
    );
}

#[test]
fn a_gate_that_is_red_in_one_module_still_judges_the_next() {
    let checks = checkstyle(&["MagicNumber"], "");
    let project = repository([
        ("pom.xml", &*aggregator(&["shop", "web"])),
        (".mvn/maven.config", "--fail-at-end"),
        ("shop/checks.xml", &checks),
        ("web/checks.xml", &checks),
        ("shop/pom.xml", &pom("", &[checkstyle_plugin()])),
        ("shop/src/main/java/A.java", "class A {\n    long size = 59;\n}\n"),
        ("web/pom.xml", &pom(&dependency_on("shop"), &[checkstyle_plugin()]).replacen(">shop<", ">web<", 1)),
        ("web/src/main/java/B.java", "@lombok.EqualsAndHashCode\nclass B {\n    long size;\n}\n"),
    ]);
    let result =
        json(project.unlombok(&[JSON, &["--goal", "test-compile", "--build-arg=-Denv=main"]].concat()).exits(1));
    let [finding] = &result["findings"].as_array().unwrap()[..] else { panic!("{result}") };
    assert!(finding["path"] == "web/src/main/java/B.java" && finding["written_by"] == "unlombok", "{finding}");
    assert_has(finding["help"].as_str().unwrap(), &["SuppressWarningsFilter"]);
}

#[test]
fn a_test_that_newly_fails_blocks_though_its_report_is_elsewhere_and_the_formatter_fails() {
    let plugins = [
        plugin(
            ":maven-surefire-plugin:3.5.6",
            "<configuration><reportsDirectory>target/own</reportsDirectory></configuration>",
        ),
        failing_formatter(),
    ];
    let test = "package shop;\npublic class OrderTest {\n    @org.junit.Test public void hasOneField() throws Exception {
        org.junit.Assert.assertEquals(System.getProperty(\"key\"), 1, Class.forName(\"shop.Or\" + \"der\").getDeclaredFields().length);\n    }\n}\n";
    let order = "package shop;\n\n@lombok.extern.java.Log\nclass Order {\n}\n";
    let project =
        repository([("pom.xml", &*pom(JUNIT, &plugins)), (ORDER, order), ("src/test/java/shop/OrderTest.java", test)]);
    let run = project.unlombok(&["migrate", "--tests", "--build-arg=-Dkey=hunter2secret"]).exits(1);
    assert_has(&run.text(), &["OrderTest.hasOneField", "Failed: the tests", "formatting with Spotless"]);
    assert!(!run.to_string().replace("-Dkey=hunter2secret", "").contains("hunter2"), "{run}");
}

#[test]
fn a_linter_that_crashes_and_a_formatter_that_fails_block() {
    let project = repository([
        ("pom.xml", &*pom("", &[checkstyle_plugin(), failing_formatter()])),
        ("checks.xml", &checkstyle(&["NoSuchCheck"], "")),
        (ORDER, "package shop;\n\n@lombok.Getter\npublic class Order {\n    long size;\n}\n"),
    ]);
    let run = project.unlombok(&["migrate", "--goal", "test-compile"]).exits(1);
    assert_has(&run.text(), &["make Checkstyle work", "the result is not formatted", "Blocked: 2"]);
}

#[test]
fn a_coverage_gate_gets_a_mark_and_revapi_accepts_that_lomboks_annotations_go() {
    let order = "package shop;\n\n@lombok.EqualsAndHashCode\npublic class Order {\n    long size;\n\n    \
        public void add(@lombok.NonNull String item) {\n        size++;\n    }\n}\n";
    let test = "package shop;\npublic class OrderTest {\n    @org.junit.Test public void runs() { new Order().add(\"\"); }\n}\n";
    let config = ("lombok.config", "lombok.addLombokGeneratedAnnotation = false\n");
    let release = Project::new([("pom.xml", &*pom("", &[])), (ORDER, order), config]);
    Run::of(&mut release.command("mvn", &["--batch-mode", "--quiet", "package", "-DskipTests"])).exits(0);
    release.write(
        "repository/example/released/1/released-1.jar",
        std::fs::read(release.path("target/shop-1.jar")).unwrap(),
    );
    release.write("repository/example/released/1/released-1.pom", crate::support::maven::pom("released", ""));

    let configuration =
        "<oldArtifacts><artifact>example:released:1</artifact></oldArtifacts><failCriticality>allowed</failCriticality>
        <analysisConfigurationFiles><file>${project.basedir}/api.json</file></analysisConfigurationFiles>";
    let extension = "<dependencies><dependency><groupId>org.revapi</groupId><artifactId>revapi-java</artifactId>
        <version>0.28.4</version></dependency></dependencies>";
    let revapi =
        plugin("org.revapi:revapi-maven-plugin:0.15.1", &(bound("check", "verify", configuration) + extension));
    let repositories = format!(
        "<repositories><repository><id>own</id><url>file:{}</url></repository></repositories><build>",
        release.path("repository").display()
    );
    let project = repository([
        ("pom.xml", &*pom(JUNIT, &[jacoco_plugin(), revapi]).replace("<build>", &repositories)),
        ("api.json", "[]\n"),
        config,
        (ORDER, order),
        ("src/test/java/shop/OrderTest.java", test),
    ]);
    let result = json(project.unlombok(&[JSON, &["--tests"]].concat()).exits(0));
    assert_eq!([status_of(&result, "JaCoCo"), status_of(&result, "Revapi")], ["passed"; 2]);
    assert_has(&project.text("unlombok.toml"), &["JaCoCo counts each line", "shop.Generated"]);
    assert_has(&project.text("api.json"), &["revapi.differences"]);
}
