//! With real Gradle, and real gates.

use super::{JSON, checkstyle, json, repository, status_of};
use crate::support::project::{Project, assert_has};

const ORDER: &str = "core/src/main/java/shop/Order.java";
const CHECKS: &str = "config/checkstyle/checkstyle.xml";

fn project(plugins: &str, script: &str, files: &[(&str, &str)]) -> Project {
    let lombok = format!("'org.projectlombok:lombok:{}'", crate::support::jdk::lomboks()[0].version);
    let script = format!(
        "plugins {{ id 'java-library'; id 'checkstyle'; {plugins} }}
repositories {{ mavenCentral() }}
java.sourceCompatibility = 17
dependencies {{
    compileOnly {lombok}
    annotationProcessor {lombok}
    testImplementation 'junit:junit:4.13.2'
}}
{script}
"
    );
    let settings = "pluginManagement {
    repositories { mavenCentral() }
    resolutionStrategy.eachPlugin { if (requested.version) useModule \"com.diffplug.spotless:spotless-plugin-gradle:$requested.version\" }
}
include 'core'
";
    repository([("settings.gradle", settings), ("core/build.gradle", &script)].into_iter().chain(files.iter().copied()))
}

#[test]
#[ignore = "needs Gradle; `make test-gradle` runs it"]
fn it_formats_keeps_coverage_repairs_and_commits() {
    let script = "java { withJavadocJar() }
spotless { java { leadingSpacesToTabs() } }
jacocoTestCoverageVerification.violationRules.rule { limit { minimum = 0.9 } }
check.dependsOn jacocoTestCoverageVerification";
    let test = "package shop;\n\npublic class OrderTest {\n\t@org.junit.Test\n\tpublic void runs() {\n\t\tnew Order().clear();\n\t}\n}\n";
    let project = project(
        "id 'jacoco'; id 'com.diffplug.spotless' version '8.1.0'",
        script,
        &[
            (CHECKS, &checkstyle(&["MagicNumber", "SuppressionCommentFilter"], "")),
            (
                ORDER,
                "package shop;\n\n@lombok.EqualsAndHashCode\npublic class Order {\n\tlong size;\n\n\tvoid clear() {\n\t\tsize = 0;\n\t}\n}\n",
            ),
            ("core/src/test/java/shop/OrderTest.java", test),
        ],
    );
    let result = json(project.unlombok(&[JSON, &["--tests", "--steps", "500"]].concat()).exits(0));
    for gate in ["Checkstyle", "JaCoCo", "Javadoc", "Spotless", "the tests"] {
        assert_eq!(status_of(&result, gate), "passed", "{gate}");
    }
    assert!(result["counts"]["builds"] == 3 && result["formatters"][0] == "Spotless", "{result}");
    assert_has(
        &project.text(ORDER),
        &["\t// CHECKSTYLE:OFF\n\t@Override\n\t@Generated\n\tpublic int hashCode()", "\t}\n\t// CHECKSTYLE:ON\n"],
    );
    assert_eq!(
        project.git(&["log", "--format=%s", "-2"]).text(),
        "Remove Lombok from the build\nReplace Lombok with plain Java in core, shop\n"
    );
}

#[test]
#[ignore = "needs Gradle; `make test-gradle` runs it"]
fn a_branch_gets_the_formatter() {
    let order = "package shop;\n\n@lombok.Getter\npublic class Order {\n    long size;\n}\n";
    let script = "spotless { java { leadingSpacesToTabs() } }";
    let project = project("id 'com.diffplug.spotless' version '8.1.0'", script, &[(ORDER, order)]);
    project.git(&["branch", "work"]);
    project.unlombok(&["apply", "--remove-dependency", "--classpath", "auto"]).exits(0);
    project.write(ORDER, project.text(ORDER).replace("    ", "\t"));
    project.commit("Migrate");
    project.git(&["checkout", "--quiet", "work"]);
    project.edit(ORDER, "size;", "size;\n    long weight;");
    project.commit("Add a weight");
    project.unlombok(&["merge", "main", "--classpath", "auto"]).exits(0);
    assert_has(&project.text(ORDER), &["\tpublic long getWeight() {\n\t\treturn"]);
}

#[test]
#[ignore = "needs Gradle; `make test-gradle` runs it"]
fn a_gate_that_was_red_is_noted_and_one_that_turns_red_blocks() {
    let script = "tasks.register('checkPlain') { doLast { assert !file('src/main/java/shop/Order.java').text.contains('getSize') } }
check.dependsOn 'checkPlain'";
    let order = "package shop;\n\n@lombok.Getter\npublic class Order {\n    long size = 59;\n}\n";
    let project = project("", script, &[(CHECKS, &checkstyle(&["MagicNumber"], "")), (ORDER, order)]);
    let files = project.files();
    let result = json(project.unlombok(JSON).exits(1));
    assert_eq!([status_of(&result, "Checkstyle"), status_of(&result, "checkPlain")], ["failed-before", "failed"]);
    assert!(result["findings"].as_array().unwrap().len() == 1 && project.files() == files, "{result}");
}
