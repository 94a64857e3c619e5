//! `--report`.

use crate::LOMBOK;
use crate::support::maven::module;
use crate::support::project::Project;

#[test]
fn it_has_the_command_the_counts_and_what_to_read() {
    let project = Project::new([
        ("pom.xml", &*module("core", "")),
        ("lombok.config", ""),
        ("src/main/java/Login.java", "@lombok.Data class Login { String user; String apiToken; int tokenCount; }"),
        ("src/main/java/Job.java", "class Job { @lombok.Synchronized void run() { run(); } }"),
    ]);
    project.commit_all();
    let head = project.git(&["rev-parse", "--short=12", "HEAD"]).text();
    let [preview, report] = ["diff", "apply"].map(|command| {
        project.unlombok(&[command, "--style", "clean", "--remove-dependency", "--report", "pr.md"]).exits(0);
        project.text("pr.md")
    });
    assert_eq!(preview.replace("unlombok diff", "unlombok apply"), report);
    for part in [
        "unlombok apply --style clean --remove-dependency --report pr.md\n",
        "| `.` | 2 | ",
        "Rules: `equals` 1, `hash-code` 1.",
        "- `pom.xml` loses Lombok\n- `lombok.config` is deleted\n",
        &format!("unlombok verify --base {} --style clean\n", head.trim()),
        "changed\n\n- `src/main/java/Job.java`: 1 member\n\n",
        "- `src/main/java/Login.java`: `Login.apiToken`\n",
    ] {
        assert!(report.contains(part), "{part}\n{report}");
    }
}

#[test]
fn it_stays_short_and_names_stay_text() {
    let project = Project::empty();
    for number in 0..100 {
        project.write(format!("m{number}/pom.xml"), "<project/>");
        project.write(
            format!("m{number}/A.java"),
            "@lombok.ToString class A { String secret; @lombok.Synchronized void f() { f(); } }",
        );
        project.write(format!("m{number}/B.java"), "@lombok.Data interface B {}");
    }
    project.write("a`[b](c)/B.java", "@lombok.Data interface B {}");
    project.unlombok(&["diff", "--report", "pr.md", "--exclude", "it's"]).exits(1);
    let report = project.text("pr.md");
    assert!(
        report.lines().count() < 70 && report.contains("| 93 more |") && report.contains("- and 92 more"),
        "{report}"
    );
    assert!(report.contains("- `` a`[b](c)/B.java:1 ``: `@Data` ") && report.contains(r"'it'\''s'"), "{report}");
}

#[test]
fn it_takes_the_place_of_no_source_and_no_config() {
    let project =
        Project::new([("A.java", LOMBOK), ("lombok.config", "import more"), ("more", "# none"), ("pr.md", "old")]);
    let before = project.files();
    for name in ["A.java", "lombok.config", "more", "unlombok.toml", "src/Lombok.Config", "pom.xml", "."] {
        project.unlombok(&["apply", "--report", name]).exits(2).says(&["Markdown"]);
    }
    assert_eq!(project.files(), before);
    for name in ["pr.md", "pr.txt", "pr.txt"] {
        project.unlombok(&["diff", "--report", name]).exits(0);
        assert!(project.text(name).starts_with("## Replace Lombok"));
    }
}
