//! What read Lombok's annotations, or never saw its members, keeps doing its job.

use std::io::Write;

use crate::support::jdk::Jdk;
use crate::support::maven::{aggregator, dependency_on, module};
use crate::support::project::{Project, Run, assert_has};

const SOURCE: &str = "src/main/java/A.java";

fn library(coordinates: &str) -> String {
    let [group, artifact, version] = coordinates.split(':').collect::<Vec<_>>()[..] else { panic!("{coordinates}") };
    format!(
        "<dependency><groupId>{group}</groupId><artifactId>{artifact}</artifactId><version>{version}</version></dependency>"
    )
}

fn with_libraries(libraries: &[&str], source: &str) -> Project {
    Project::new([
        ("pom.xml", &*module("shop", &String::from_iter(libraries.iter().map(|it| library(it))))),
        (SOURCE, source),
    ])
}

#[track_caller]
fn result(project: &Project, flags: &[&str]) -> String {
    project.unlombok(&[&["apply"], flags].concat()).exits(0);
    project.text(SOURCE)
}

#[track_caller]
fn assert_refused(project: &Project, flags: &[&str], words: &[&str]) {
    let before = project.text(SOURCE);
    project.unlombok(&[&["apply"], flags].concat()).exits(1).says(&["error[reader]"]).says(words);
    assert_eq!(project.text(SOURCE), before);
}

#[test]
fn kotlin_gets_an_annotation_that_the_module_has() {
    let source = "import lombok.NonNull;\n\nclass A {\n    @lombok.Setter @NonNull String name;\n}\n";
    let project = with_libraries(&[], source);
    project.write("docs/Sample.kt", "fun main() {}");
    assert!(!project.unlombok(&["diff"]).exits(0).text().contains("NotNull"));
    project.write("src/main/kotlin/Main.kt", "fun main() {}");
    assert_has(
        &result(&project, &[]),
        &["import org.jetbrains.annotations.NotNull;", "@NotNull String name;", "(@NotNull String name)"],
    );
    project.write(SOURCE, "class A { java.util.List<@lombok.NonNull String> names; }");
    assert_refused(&project, &[], &["Main.kt", "inside a type"]);

    for (libraries, caller, outcome) in [
        ("", "core", None),
        ("", "other", Some("    String name;")),
        ("com.google.code.findbugs:jsr305:3.0.2", "core", Some("@Nonnull String name;")),
    ] {
        let libraries = if libraries.is_empty() { String::new() } else { library(libraries) };
        let project = Project::new([
            ("pom.xml", &*aggregator(&["core", "app"])),
            ("core/pom.xml", &module("core", &libraries)),
            ("core/src/main/java/A.java", source),
            ("app/pom.xml", &module("app", &dependency_on(caller))),
            ("app/src/test/kotlin/Main.kt", "fun main() {}"),
        ]);
        project.unlombok(&["apply", "core/src/main/java/A.java"]).exits(i32::from(outcome.is_none()));
        assert_has(&project.text("core/src/main/java/A.java"), &[outcome.unwrap_or(source)]);
    }
}

#[test]
fn error_prone_and_null_away_pass_over_generated_members() {
    let source = "@lombok.Builder @lombok.AllArgsConstructor\nclass A {\n    @lombok.Getter(lazy = true) private final java.util.List<String> names = null;\n    int size;\n\n    A() {}\n}\n";
    let checked = result(&with_libraries(&["com.google.errorprone:error_prone_core:2.36.0"], source), &[]);
    assert_has(
        &checked,
        &[
            "@SuppressWarnings(\"all\")\n    public static class ABuilder",
            "@SuppressWarnings({\"unchecked\", \"all\"})",
        ],
    );
    assert!(!checked.split("class ABuilder").nth(1).unwrap().contains("Suppress"), "{checked}");

    let profile = "<profiles><profile><id>ci</id><build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><configuration>\
                   <compilerArgs><arg>-Xplugin:ErrorProne -Xep:NullAway:ERROR</arg></compilerArgs></configuration></plugin></plugins></build></profile></profiles></project>";
    let project = with_libraries(&[], source);
    project.edit("pom.xml", "</project>", profile);
    assert!(!project.unlombok(&["delombok", "-p", SOURCE]).exits(0).text().contains("\"all\""));
    assert_has(
        &result(&project, &[]),
        &[
            "@SuppressWarnings({\"all\", \"NullAway\"})\n    public static class",
            "@SuppressWarnings(\"NullAway.Init\")\n    A()",
        ],
    );
    assert!(!result(&with_libraries(&[], source), &[]).contains("\"all\""));
}

#[test]
fn micronaut_is_told_of_the_builder() {
    let class = |annotations: &str| {
        format!("import io.micronaut.core.annotation.Introspected;\n\n{annotations}\nclass A {{\n    int size;\n}}\n")
    };
    let project = |version: &str, annotations: &str| {
        with_libraries(&[&format!("io.micronaut:micronaut-inject:{version}")], &class(annotations))
    };
    let declared = "@Introspected(builder = @Introspected.IntrospectionBuilder(builderMethod = \"builder\"))";
    for plain in ["@Introspected", "@io.micronaut.serde.annotation.Serdeable", declared] {
        let text = result(&project("4.7.14", &format!("{plain}\n@lombok.Builder")), &["--tidy", "unused-builders"]);
        assert!(
            text.contains(declared) && text.matches("@Introspected").count() == 2 && text.contains("class ABuilder"),
            "{text}"
        );
    }
    let named = "@Introspected @lombok.Builder(builderMethodName = \"make\", buildMethodName = \"done\", setterPrefix = \"with\")";
    assert_has(
        &result(&project("4.8.0", named), &[]),
        &["\"make\", creatorMethod = \"done\"", "@AccessorsStyle(writePrefixes = \"with\")"],
    );
    assert!(!result(&project("4.7.5", named), &[]).contains("IntrospectionBuilder"));
    assert!(!result(&project("4.8.0", "@lombok.Builder"), &[]).contains("IntrospectionBuilder"));

    assert_refused(&project("${unknown}", named), &[], &["4.7.6", "--classpath auto"]);
    assert_refused(&project("4.8.0", "@jakarta.persistence.Entity @lombok.Builder"), &[], &["indexed"]);
    let imported = project("4.8.0", "@lombok.Builder");
    imported.write(
        "src/main/java/Config.java",
        "@io.micronaut.core.annotation.Introspected(classes = A.class) class Config {}",
    );
    assert_refused(&imported, &[], &["from elsewhere"]);
    for (annotations, other, words) in [
        ("@Dto @lombok.Builder", "@io.micronaut.serde.annotation.Serdeable @interface Dto {}", "from elsewhere"),
        ("@Introspected @lombok.Builder", "class Heir extends A {}", "subclasses would inherit"),
    ] {
        let related = project("4.8.0", annotations);
        related.write("src/main/java/Other.java", other);
        assert_refused(&related, &[], &[words]);
    }
}

#[test]
fn a_builder_that_mapstruct_has_overlooked_stays() {
    let project = with_libraries(&[], "@lombok.Builder class A { int size; }");
    let mapper = |arguments: &str, method: &str| {
        project.write(
            "src/main/java/Maps.java",
            format!("@org.mapstruct.Mapper{arguments} interface Maps {{ {method}; }}"),
        )
    };
    project.write("src/main/java/Outer.java", "class Outer { java.util.List<A> all; }");
    let old = ["--lombok-version", "1.18.20"];
    for method in [
        "A map(String text)",
        "java.util.List<Outer> map(String text)",
        "void fill(@org.mapstruct.MappingTarget Outer outer)",
    ] {
        mapper("", method);
        assert_refused(&project, &old, &["Maps.java", "disableBuilder"]);
        project.unlombok(&["diff", "--lombok-version", "1.18.22"]).exits(0);
    }
    for (arguments, method) in [
        ("(builder = @org.mapstruct.Builder(disableBuilder = true))", "A map(String text)"),
        ("", "String map(A source)"),
    ] {
        mapper(arguments, method);
        project.unlombok(&[&["diff"][..], &old].concat()).exits(0);
    }
}

#[test]
fn an_annotation_that_a_string_names_stays() {
    let trace = |text: &str| format!("class Trace {{ String pointcut = \"{text}\"; /* lombok.Generated */ }}");
    let project = with_libraries(&["org.aspectj:aspectjrt:1.9.21"], crate::LOMBOK);
    project.write("src/main/java/Trace.java", trace("!execution(@lombok.Generated * *(..))"));
    for flags in [&[][..], &[SOURCE], &["src/main"], &["--generated-annotation", "a.Mark"]] {
        assert_refused(&project, flags, &["Trace.java names `lombok.Generated`"]);
    }
    project.unlombok(&["diff", "--lombok-version", "1.18.30"]).exits(0);
    project.unlombok(&["diff", "--unrelated", "Trace.java"]).exits(0);
    project.write("src/main/java/Trace.java", trace("@lombok.Generated || @a.Mark"));
    project.unlombok(&["diff", "--generated-annotation", "a.Mark"]).exits(0);

    project.write("src/main/java/Trace.java", trace("lombok.Getter"));
    project.unlombok(&["diff"]).exits(0);
    project.write("src/main/java/Trace.java", format!("import javax.lang.model.element.*; {}", trace("lombok.Getter")));
    assert_refused(&project, &[], &["`lombok.Getter`"]);
}

#[test]
fn a_processor_in_another_module_is_found_from_one_file() {
    let processor = "import javax.annotation.processing.*; @SupportedAnnotationTypes(\"lombok.Getter\") class Scan {}";
    let service = "scan/src/main/resources/META-INF/services/javax.annotation.processing.Processor";
    let on_path = dependency_on("scan").replace("dependency>", "path>");
    let on_path = format!(
        "<configuration><annotationProcessorPaths>{on_path}</annotationProcessorPaths></configuration></plugin>"
    );
    let maven = |app: String| {
        vec![("pom.xml", aggregator(&["app", "scan"])), ("scan/pom.xml", module("scan", "")), ("app/pom.xml", app)]
    };
    let gradle = |configuration: &str| {
        let app = format!("plugins {{ id 'java' }}\ndependencies {{\n    {configuration} project(':scan')\n}}\n");
        vec![("settings.gradle", "include 'app', 'scan'\n".to_owned()), ("app/build.gradle", app)]
    };
    let builds = [
        (maven(module("app", "")), 0),
        (maven(module("app", &dependency_on("scan"))), 1),
        (maven(module("app", "").replace("</plugin>", &on_path)), 1),
        (gradle("implementation"), 0),
        (gradle("annotationProcessor"), 1),
    ];
    for (build, exit) in builds {
        let file = "app/src/main/java/A.java";
        let project =
            Project::new([(file, crate::LOMBOK), ("scan/src/main/java/Scan.java", processor), (service, "Scan")]);
        build.iter().for_each(|(name, text)| project.write(name, text));
        let run = project.unlombok(&["diff", "--lombok-version", "1.18.30", file]).exits(exit);
        assert_eq!(run.stderr.contains("Scan.java names `lombok.Getter`"), exit == 1, "{run}");
    }
}

#[test]
fn a_jar_with_handlers_of_its_own_keeps_lombok_in_the_build() {
    let dependency = library("team:atomic:1").replace(
        "</dependency>",
        "<scope>system</scope><systemPath>${project.basedir}/atomic.jar</systemPath></dependency>",
    );
    let project = Project::new([("pom.xml", &*module("shop", &dependency)), (SOURCE, crate::LOMBOK)]);
    let mut jar = zip::ZipWriter::new(std::fs::File::create(project.path("atomic.jar")).unwrap());
    jar.start_file("META-INF/services/lombok.javac.JavacAnnotationHandler", zip::write::SimpleFileOptions::default())
        .unwrap();
    jar.write_all(b"team.HandleAtomic").unwrap();
    jar.finish().unwrap();
    project.unlombok(&["apply", "--remove-dependency"]).exits(1).says(&["atomic.jar extends Lombok"]);
    assert_has(&project.text("pom.xml"), &["projectlombok"]);
}

/// Each comment comes with what the getter has of it.
const COMMENTS: [(&str, Option<&str>); 26] = [
    ("a &amp; b, by user@example.org", Some("a &amp; b")),
    ("<p>One <b>bold</b><br><ul><li>a<li>b</ul><pre>{@code a < b}</pre>", Some("<b>bold</b>")),
    ("See <a href=\"https://example.org/?a=1&b=2\">this</a>.\n@since 2\n@see String", Some("@since 2")),
    (
        "As {@link #field0}, {@link java.util.List} and {@link A}.",
        Some("{@link #field0}, {@code java.util.List} and {@link A}"),
    ),
    (
        "As {@link Gone#run(int, int)} and {@linkplain Gone the old one}.",
        Some("{@code Gone#run(int, int)} and {@code the old one}"),
    ),
    ("start < end", None),
    ("a -> b", None),
    ("a & b", None),
    ("a List<String>", None),
    ("&unknown;", None),
    ("<b>open", None),
    ("<p/>", None),
    ("text<p>\n@since 2", None),
    ("text<p><ul><li>a</ul>", None),
    ("<b></b>", None),
    ("<a href=\"http://\">x</a>", None),
    ("<li>loose", None),
    ("<ul>text</ul>", None),
    ("<b><p>block</b>", None),
    ("<tt>old</tt>", None),
    ("is {@value}", None),
    ("{@code open", None),
    ("tagged\n@apiNote odd", None),
    ("tagged\n@see Gone", None),
    ("tagged\n@throws java.io.IOException never", None),
    ("tagged\n@ alone", None),
];

fn commented_class() -> Project {
    let field = |(number, (comment, _)): (usize, &(&str, _))| {
        format!("    /**\n     * {}\n     */\n    private int field{number};\n", comment.replace('\n', "\n     * "))
    };
    let fields = String::from_iter(COMMENTS.iter().enumerate().map(field));
    let stray = "    /**\n     * Stray.\n     * @param other a name\n     */\n    private int last;\n";
    Project::new([(
        "A.java",
        format!("@lombok.Data @lombok.Builder @lombok.With\npublic class A {{\n{fields}{stray}}}\n"),
    )])
}

#[test]
fn only_delombok_copies_a_comment_that_doclint_could_reject() {
    let project = commented_class();
    assert!(project.unlombok(&["delombok", "-p", "A.java"]).exits(0).text().matches("start < end").count() > 2);
    project.unlombok(&["apply"]).exits(0);
    let text = project.text("A.java");
    for (number, (comment, copied)) in COMMENTS.iter().enumerate() {
        let before = text.split(&format!("public int getField{number}()")).next().unwrap().trim_end();
        let copy = before.strip_suffix("*/").map(|before| before.rsplit("/**").next().unwrap());
        assert!(
            copy.is_some() == copied.is_some() && copy.unwrap_or("").contains(copied.unwrap_or("")),
            "{comment}: {copy:?}"
        );
    }
}

mod slow {
    use super::*;

    #[test]
    fn javadoc_accepts_the_result() {
        let project = commented_class();
        let javadoc =
            |file: &str| Run::of(&mut project.command(Jdk::Default.program("javadoc"), &["-quiet", "-d", "doc", file]));
        project.write("all/A.java", project.unlombok(&["delombok", "-p", "A.java"]).exits(0).stdout);
        javadoc("all/A.java").exits(1);
        project.unlombok(&["apply", "A.java"]).exits(0);
        javadoc("A.java").exits(0);
    }
}

#[test]
fn kotlin_is_found_beside_the_java_only_where_a_pom_may_set_it_up() {
    let source = "package shop; public class Shop { public void add(@lombok.NonNull String item) {} }";
    let plugin = "<plugin><artifactId>kotlin-maven-plugin</artifactId></plugin></plugins>";
    let parent = "<parent><groupId>a</groupId><artifactId>unread</artifactId><version>1</version></parent><properties>";
    let plain = module("shop", "");
    for (pom, kotlin, is_found) in [
        (plain.clone(), "src/main/java/shop/Use.kt", false),
        (plain.clone(), "src/test/kotlin/shop/Use.kt", true),
        (plain.replace("</plugins>", plugin), "src/main/java/shop/Use.kt", true),
        (plain.replace("<properties>", parent), "src/main/java/shop/Use.kt", true),
    ] {
        let project =
            Project::new([("pom.xml", &*pom), ("src/main/java/shop/Shop.java", source), (kotlin, "fun f() {}")]);
        let run = project.unlombok(&["diff", "--release", "8"]);
        assert_eq!(run.text().contains("@NotNull") || run.stderr.contains("Kotlin"), is_found, "{pom}\n{run}");
    }

    let child =
        plain.replace("<properties>", &parent.replace("</parent>", "<relativePath>../base</relativePath></parent>"));
    let base = "<project><groupId>a</groupId><artifactId>unread</artifactId><version>1</version><build><plugins>";
    let project = Project::new([
        ("pom.xml", &*aggregator(&["shop"])),
        ("base/pom.xml", &format!("{base}{plugin}</build></project>")),
        ("shop/pom.xml", &child),
        ("shop/src/main/java/shop/Shop.java", source),
        ("shop/src/main/java/shop/Use.kt", "fun f() {}"),
    ]);
    assert_has(&project.unlombok(&["diff"]).exits(0).text(), &["@NotNull"]);
}

#[test]
fn a_hook_sees_a_processor_whose_module_inherits_auto_service() {
    let auto_service = library("com.google.auto.service:auto-service:1.1.1");
    let top = aggregator(&["app", "tool"])
        .replace("</project>", &format!("<dependencies>{auto_service}</dependencies></project>"));
    let parent =
        "</modelVersion><parent><groupId>example</groupId><artifactId>all</artifactId><version>1</version></parent>";
    let project = Project::new([
        ("pom.xml", &*top),
        ("tool/pom.xml", &module("tool", "").replace("</modelVersion>", parent)),
        (
            "tool/src/main/java/Tool.java",
            "import javax.annotation.processing.*; class Tool { String of = \"lombok.Data\"; }",
        ),
        ("app/pom.xml", &module("app", &dependency_on("tool"))),
        ("app/src/main/java/A.java", "@lombok.Data class A {}"),
    ]);
    project.unlombok(&["apply", "--hook", "app/src/main/java/A.java"]).exits(1).says(&["Tool.java"]);
}
