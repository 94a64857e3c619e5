//! Generated code follows the project's width, continuation indent and order of imports.

use crate::support::maven::module;
use crate::support::project::Project;

const PATH: &str = "src/main/java/A.java";
const WIDE: &str = "import java.util.Map;\n\n@lombok.Data\n@lombok.AllArgsConstructor\n@lombok.experimental.SuperBuilder\n\
                    class AccountSettings<K extends Comparable<K>> {\n    Map<String, K> firstOfTheMaps;\n    \
                    Map<String, K> secondOfTheMaps;\n    Map<String, K> thirdOfTheMaps;\n    Map<String, K> lastMap;\n}\n";

/// Gives the longest line but for a literal, and the indent of the line that goes on with the constructor's parameters.
fn margins(files: &[(&str, &str)], flags: &[&str]) -> (usize, usize) {
    let project = Project::new(files.iter().copied().chain([(PATH, WIDE)]));
    project.unlombok(&[&["apply"], flags].concat()).exits(0);
    let text = project.text(PATH);
    let continued = text.lines().skip_while(|line| !line.contains("public AccountSettings(")).nth(1).unwrap();
    (
        text.lines().filter(|line| !line.contains("return \"")).map(str::len).max().unwrap(),
        continued.len() - continued.trim_start().len(),
    )
}

fn pom_with(plugin: &str) -> String {
    module("core", "").replace("</plugins>", &format!("<plugin>{plugin}</plugin></plugins>"))
}

#[test]
fn the_width_comes_from_the_flag_the_editorconfig_or_the_build() {
    let google =
        pom_with("<artifactId>spotless-maven-plugin</artifactId><configuration><googleJavaFormat/></configuration>");
    let checkstyle = pom_with(
        "<artifactId>maven-checkstyle-plugin</artifactId><configuration><configLocation>lint.xml</configLocation></configuration>",
    );
    let checks =
        r#"<module name="Checker"><module name="LineLength"><property name="max" value="90"/></module></module>"#;
    let editorconfig =
        "\u{feff}root = true\r\n[*.{java,kt}]\r\nMax_Line_Length = 80\r\nij_continuation_indent_size = 2\r\n";
    let with_both = [("pom.xml", &*google), (".editorconfig", editorconfig)];
    for ((longest, indent), width, continuation) in [
        (margins(&[], &[]), 120, 8),
        (margins(&[("pom.xml", &google)], &[]), 100, 4),
        (margins(&[("pom.xml", &checkstyle), ("lint.xml", checks)], &[]), 90, 8),
        (margins(&with_both, &[]), 80, 2),
        (margins(&with_both, &["--line-width", "70"]), 70, 2),
    ] {
        assert!((width - 9..=width).contains(&longest), "{longest} for {width}");
        assert_eq!(indent, 4 + continuation, "for {width}");
    }
}

#[test]
fn a_width_that_is_off_wraps_nothing_unless_the_build_has_a_limit() {
    let editorconfig = (".editorconfig", "[*]\nmax_line_length = 80\n[*.java]\nmax_line_length = OFF\n");
    let project = Project::new([editorconfig, (PATH, WIDE)]);
    project.unlombok(&["apply"]).exits(0);
    assert!(project.text(PATH).contains("thirdOfTheMaps, Map<String, K> lastMap) {"), "{}", project.text(PATH));
    assert!(project.text(PATH).lines().all(|line| !line.ends_with(',')), "{}", project.text(PATH));

    let google =
        pom_with("<artifactId>spotless-maven-plugin</artifactId><configuration><googleJavaFormat/></configuration>");
    assert!(margins(&[editorconfig, ("pom.xml", &google)], &[]).0 <= 100);
}

#[test]
fn neighbours_show_the_order_of_imports() {
    let source = "import org.acme.Name;\n\n@lombok.EqualsAndHashCode\nclass A {\n    Name[] names;\n}\n";
    for (theirs, expected) in [
        ("import org.acme.Name;\n\nimport java.util.List;\n", "import org.acme.Name;\n\nimport java.util.Arrays;\n"),
        ("import java.util.List;\n\nimport org.acme.Name;\n", "import java.util.Arrays;\n\nimport org.acme.Name;\n"),
        ("import java.util.List;\nimport org.acme.Name;\n", "import java.util.Arrays;\nimport org.acme.Name;\n"),
    ] {
        let project = Project::new([("A.java", source), ("B.java", &format!("{theirs}\nclass B {{}}\n"))]);
        project.unlombok(&["apply", "A.java"]).exits(0);
        assert!(project.text("A.java").starts_with(expected), "{}", project.text("A.java"));
    }
}

#[test]
fn static_imports_count_only_in_a_file_that_sorts_them_among_the_others() {
    let logger = "import org.slf4j.Logger;\nimport org.slf4j.LoggerFactory;\n";
    let class = "\n@lombok.extern.slf4j.Slf4j\nclass A {}\n";
    for (before, after) in [
        ("import a.A;\nimport static b.B.*;\nimport c.C;\nimport static d.D.*;\n", ""),
        ("import a.A;\nimport c.C;\n", "import static d.D.*;\n"),
        ("import a.A;\nimport static d.D.*;\nimport c.C;\n", "import static b.B.*;\n"),
    ] {
        let project = Project::new([("A.java", &*[before, after, class].concat())]);
        project.unlombok(&["apply"]).exits(0);
        assert!(project.text("A.java").starts_with(&[before, logger, after].concat()), "{}", project.text("A.java"));
    }
}

#[test]
fn a_type_annotation_stays_beside_its_type() {
    let source = "import org.jspecify.annotations.Nullable;\n\n@lombok.Value\nclass A {\n    @Nullable String note;\n    @Deprecated int old;\n}\n";
    let project = Project::new([("A.java", source)]);
    project.unlombok(&["apply"]).exits(0);
    let text = project.text("A.java");
    assert!(
        text.contains("    private final @Nullable String note;\n    @Deprecated private final int old;"),
        "{text}"
    );
}

#[test]
fn the_clean_style_copies_a_short_comment_into_one_line() {
    let project =
        Project::new([("A.java", "class A {\n    /**\n     * The size.\n     */\n    @lombok.Getter int size;\n}\n")]);
    assert!(project.unlombok(&["diff", "--style", "clean"]).exits(0).text().contains("+    /** The size. */\n"));
    assert!(project.unlombok(&["diff"]).exits(0).text().contains("+     * The size.\n"));
}

#[test]
fn a_written_line_that_grows_past_the_width_breaks_after_its_assignment() {
    let source = "class A {\n    void f() {\n        lombok.val a = 1;\n        val text = String.valueOf(123456789);\n    }\n}\n";
    let project = Project::new([("A.java", format!("import lombok.val;\n{source}"))]);
    let unlimited = project.unlombok(&["diff", "--release", "17"]).exits(0).text();
    assert!(unlimited.contains("final var text = String"), "{unlimited}");
    project.unlombok(&["apply", "--release", "17", "--line-width", "46"]).exits(0);
    let text = project.text("A.java");
    assert!(text.contains("a = 1;\n        final var text =\n                String.valueOf(123456789);"), "{text}");
}
