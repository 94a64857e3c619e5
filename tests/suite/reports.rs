//! The formats of `check`, and its statistics.

use serde_json::{Value, json};

use crate::support::project::{Project, Run};
use crate::{EXPANDED, LOMBOK};

fn parsed(run: Run) -> Value {
    serde_json::from_slice(&run.stdout).unwrap_or_else(|error| panic!("{error}: {run}"))
}

fn report(project: &Project, format: &str) -> Run {
    project.unlombok(&["check", "--output-format", format])
}

#[test]
fn json_has_uses_and_failures_with_their_places() {
    let project = Project::new([("src/A.java", LOMBOK), ("src/Broken.java", "@lombok.Data class {")]);
    let findings = parsed(project.unlombok(&["check", "src", "zero", "--output-format", "json"]).exits(2));
    let expected = json!({
        "code": "lombok/Getter",
        "feature": "@Getter",
        "message": "Lombok is used here: @Getter",
        "help": "write plain Java, or run `unlombok apply`",
        "path": "src/A.java",
        "start": { "line": 4, "column": 5 },
        "end": { "line": 4, "column": 12 },
    });
    assert_eq!(findings[0], expected);
    let brief = |index: usize| json!(["code", "path", "start"].map(|key| &findings[index][key]));
    assert_eq!(brief(1), json!(["syntax", "src/Broken.java", { "line": 1, "column": 20 }]));
    assert_eq!(brief(2), json!(["io", "zero", null]));
}

#[test]
fn each_kind_of_use_has_its_code() {
    let project = Project::new([
        ("A.java", "class A { @lombok.ToString.Exclude int a; void run() { lombok.val b = 1; } }"),
        ("B.java", "class B { Error fail() { throw lombok.Lombok.sneakyThrow(null); } }"),
        ("C.java", "import lombok.Data; class C {}"),
        ("final/D.java", "class D { int size = 1; }"),
        ("final/lombok.config", "lombok.fieldDefaults.defaultFinal = true"),
        ("module-info.java", "module a { requires static lombok; }"),
    ]);
    let findings = parsed(report(&project, "json").exits(1));
    let codes: Vec<_> = findings.as_array().unwrap().iter().map(|finding| finding["code"].as_str().unwrap()).collect();
    let names = ["ToString.Exclude", "val", "Lombok.sneakyThrow", "import", "fieldDefaults", "requires"];
    assert_eq!(codes, names.map(|name| format!("lombok/{name}")));
}

#[test]
fn columns_count_code_points_and_no_byte_order_mark() {
    let project = Project::new([("A.java", "\u{feff}/*😀é*/\t@lombok.Data class A {\r\n\r @lombok.Setter int a; }")]);
    assert_eq!(report(&project, "text").exits(1).text(), "A.java:1:8: @Data\nA.java:3:2: @Setter\n");
}

#[test]
fn github_gets_one_command_for_each_finding() {
    let project = Project::new([("A.java", LOMBOK), ("B.java", "@lombok.ToString(\ncallSuper = false) class B {}")]);
    let help = "%0Ahelp: write plain Java, or run `unlombok apply`\n";
    let expected = [
        "::error title=lombok/Getter,file=A.java,line=4,endLine=4,col=5,endColumn=12::Lombok is used here: @Getter",
        "::error title=lombok/ToString,file=B.java,line=1,endLine=2::Lombok is used here: @ToString",
    ];
    assert_eq!(report(&project, "github").exits(1).text(), expected.join(help) + help);
}

#[test]
fn sarif_has_a_rule_for_each_code_and_a_result_for_each_finding() {
    let project = Project::new([("src/A.java", LOMBOK), ("src/B.java", LOMBOK)]);
    let result = |uri| {
        let artifact = json!({ "uri": uri, "uriBaseId": "%SRCROOT%" });
        let region = json!({ "startLine": 4, "startColumn": 5, "endLine": 4, "endColumn": 12 });
        json!({
            "ruleId": "lombok/Getter",
            "level": "error",
            "message": { "text": "Lombok is used here: @Getter; write plain Java, or run `unlombok apply`" },
            "locations": [{ "physicalLocation": { "artifactLocation": artifact, "region": region } }],
        })
    };
    let rule = json!({
        "id": "lombok/Getter",
        "shortDescription": { "text": "A use of @Getter" },
        "help": { "text": "To fix this, write plain Java, or run `unlombok apply`." },
    });
    let run = json!({
        "tool": { "driver": { "name": "unlombok", "version": env!("CARGO_PKG_VERSION"), "rules": [rule] } },
        "invocations": [{ "executionSuccessful": true }],
        "columnKind": "unicodeCodePoints",
        "results": [result("src/A.java"), result("src/B.java")],
    });
    let schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
    assert_eq!(
        parsed(report(&project, "sarif").exits(1)),
        json!({ "$schema": schema, "version": "2.1.0", "runs": [run] })
    );
}

#[test]
fn sarif_reports_a_failure_outside_the_current_folder() {
    let elsewhere = Project::new([("A.java", "@lombok.Data class {")]);
    let arguments = ["check", "--output-format", "sarif", elsewhere.root().to_str().unwrap()];
    let run = &parsed(Project::empty().unlombok(&arguments).exits(2))["runs"][0];
    assert_eq!(run["invocations"][0]["executionSuccessful"], false);
    assert!(run["results"][0]["message"]["text"].as_str().unwrap().starts_with("this `{{` is never closed"), "{run}");
    let uri = run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"].as_str().unwrap();
    assert!(uri.starts_with("file:///") && uri.ends_with("/A.java") && !uri.contains("%3A"), "{uri}");
    assert!(run["tool"]["driver"]["rules"][0]["help"]["text"].as_str().unwrap().contains("may still use Lombok"));
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text_in_every_format() {
    let name = "a: 1,%0A\"é\x1b#/\n::notice::B.java";
    let project = Project::new([(name, LOMBOK)]);
    assert_eq!(report(&project, "text").text(), "a: 1,%0A\"é\\u{1b}#/\\n::notice::B.java:4:5: @Getter\n");
    assert_eq!(parsed(report(&project, "json"))[0]["path"], name);
    let command = report(&project, "github").text();
    assert!(command.contains(",file=a%3A 1%2C%250A\"é\\u{1b}#/%0A%3A%3Anotice%3A%3AB.java,line=4,"), "{command}");
    let location = &parsed(report(&project, "sarif"))["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(location["artifactLocation"]["uri"], "a%3A%201%2C%250A%22%C3%A9%1B%23/%0A%3A%3Anotice%3A%3AB.java");
}

#[test]
fn a_clean_project_has_an_empty_report() {
    let project = Project::new([("A.java", EXPANDED)]);
    assert_eq!(parsed(report(&project, "json").exits(0)), json!([]));
    assert_eq!(parsed(report(&project, "sarif").exits(0))["runs"][0]["results"], json!([]));
    assert_eq!(report(&project, "github").exits(0).text(), "");
    assert_eq!(project.unlombok(&["check", "--statistics"]).exits(0).text(), "");
}

fn modules() -> Project {
    Project::new([
        ("core/pom.xml", "<project/>"),
        ("core/src/A.java", LOMBOK),
        ("core/src/B.java", "class B {\n    @lombok.Getter int a;\n    @lombok.Getter int b;\n}\n"),
        ("core/src/Plain.java", EXPANDED),
        ("web/build.gradle", ""),
        ("web/src/C.java", "class C {\n    @lombok.experimental.Delegate other.Task task;\n}\n"),
        ("D.java", "@lombok.Data interface D {}"),
    ])
}

#[test]
fn statistics_size_up_the_migration() {
    let text = modules().unlombok(&["check", "--statistics"]).exits(1).text();
    let expected = "\
Uses  Files  Feature
   3      2  @Getter
   1      1  @Data
   1      1  @Delegate

Uses  Files  Lines added  Lines removed  Module
   3      2           15              5  core
   1      1            0              0  .
   1      1            0              0  web
   5      4           15              5  (all)

1 file needs a class path:
  web/src/C.java:2: ";
    assert!(text.starts_with(expected), "{text}");
    assert!(
        text.contains("\n\n1 file can't be expanded:\n  D.java:1: `@Data` doesn't work in an interface\n"),
        "{text}"
    );
}

#[test]
fn statistics_come_as_json_too() {
    let project = modules();
    let statistics = parsed(project.unlombok(&["check", "--statistics", "--output-format", "json"]).exits(1));
    assert_eq!(statistics["total"], json!({ "uses": 5, "files": 4, "lines_added": 15, "lines_removed": 5 }));
    assert_eq!(statistics["features"][0], json!({ "name": "@Getter", "uses": 3, "files": 2 }));
    assert_eq!(statistics["modules"][1]["path"], "core");
    assert_eq!(statistics["needs_class_path"][0]["path"], "web/src/C.java");
    assert_eq!(statistics["cannot_expand"][0]["code"], "misuse");
    project.unlombok(&["check", "--statistics", "--output-format", "sarif"]).exits(2).says(&["json"]);
}

#[test]
fn the_statistics_size_what_migrate_would_add_and_what_a_rule_would_spare() {
    let source =
        "@lombok.Data\nclass A {\n    /** In cents. */\n    long price;\n    String name;\n    String note;\n}\n";
    let project = Project::empty();
    for module in 0..12 {
        project.write(format!("m{module}/pom.xml"), crate::support::maven::module("m", ""));
        project.write(format!("m{module}/src/main/java/A.java"), source);
    }
    project.write("m7/src/main/java/B.java", source.replace(" A ", " B "));
    let added = |rules: &str| {
        let diff = project.unlombok(&["diff", "--style", "clean", "--tidy", rules]).exits(0).text();
        diff.lines().filter(|line| line.starts_with('+') && !line.starts_with("+++")).count()
    };
    let (usual, with_hash) = (added("bare-accessors"), added("bare-accessors,objects-hash"));
    let run = project.unlombok(&["check", "--statistics"]).exits(1).says(&["unlombok migrate"]);
    let text = run.text();
    assert!(
        text.ends_with(&format!("`unlombok migrate` would add about {usual} lines, in the style `clean`.\n")),
        "{text}"
    );
    assert!(text.contains(&format!(" {}  objects-hash\n", usual - with_hash)) && text.contains("(2 more)"), "{text}");
    assert!(text.split("Module\n").nth(1).unwrap().lines().next().unwrap().ends_with(" m7"), "{text}");
}
