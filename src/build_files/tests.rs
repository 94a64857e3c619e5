//! Reading: small trees of build files, and what the module in `app` (or at the root) makes of them.

use std::fs;

use super::{BuildFiles, maven_reactor};

type Answer = (Option<String>, Option<u8>);

fn tree(files: &[(&str, &str)]) -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    root
}

fn read(files: &[(&str, &str)]) -> Answer {
    let root = tree(files);
    let module = BuildFiles::default().module_of(&root.path().join("app/src/main/java/shop")).unwrap();
    (module.lombok_version.clone(), module.release)
}

fn both(version: &str, release: u8) -> Answer {
    (Some(version.to_owned()), Some(release))
}

fn pom(artifact: &str, body: &str) -> String {
    format!(
        "<project><groupId>org.shop</groupId><artifactId>{artifact}</artifactId><version>1</version>{body}</project>"
    )
}

fn coordinates(gav: &str) -> String {
    let parts = ["groupId", "artifactId", "version"].iter().zip(gav.split(':'));
    parts.map(|(name, value)| format!("<{name}>{value}</{name}>")).collect()
}

fn parent(gav: &str) -> String {
    format!("<parent>{}</parent>", coordinates(gav))
}

fn dependency(gav: &str, more: &str) -> String {
    format!("<dependencies><dependency>{}{more}</dependency></dependencies>", coordinates(gav))
}

fn managed(gav: &str, more: &str) -> String {
    format!("<dependencyManagement>{}</dependencyManagement>", dependency(gav, more))
}

fn properties(pairs: &[(&str, &str)]) -> String {
    let each: String = pairs.iter().map(|(name, value)| format!("<{name}>{value}</{name}>")).collect();
    format!("<properties>{each}</properties>")
}

const IMPORT: &str = "<type>pom</type><scope>import</scope>";

#[test]
fn a_child_overrides_the_nested_properties_of_its_parent() {
    let root = managed("org.projectlombok:lombok:${lombok}", "")
        + &properties(&[("lombok", "1.18.${patch}"), ("patch", "20"), ("maven.compiler.source", "1.8")]);
    let app = parent("org.shop:root:1") + &properties(&[("patch", "30")]) + &dependency("org.projectlombok:lombok", "");
    assert_eq!(read(&[("pom.xml", &pom("root", &root)), ("app/pom.xml", &pom("app", &app))]), both("1.18.30", 8));
}

#[test]
fn a_pom_at_the_relative_path_is_no_parent_unless_its_coordinates_match() {
    let root = pom("root", &dependency("org.projectlombok:lombok:1.18.30", ""));
    for other in ["org.shop:other:1", "org.shop:root:2"] {
        assert_eq!(read(&[("pom.xml", &root), ("app/pom.xml", &pom("app", &parent(other)))]), (None, None));
    }
}

#[test]
fn parents_and_boms_are_found_among_the_modules() {
    let base = managed("${project.groupId}:bom:${project.version}", IMPORT) + &properties(&[("java.version", "11")]);
    let files = [
        ("pom.xml", &*pom("root", "<modules><module>base</module><module>bom</module><module>app</module></modules>")),
        ("base/pom.xml", &pom("base", &base)),
        ("bom/pom.xml", &pom("bom", &managed("org.projectlombok:lombok:1.18.26", ""))),
        ("app/pom.xml", &pom("app", &parent("org.shop:base:1"))),
    ];
    assert_eq!(read(&files), both("1.18.26", 11));
}

#[test]
fn the_compiler_plugin_wins_over_dependency_and_properties() {
    let body = format!(
        "{}{}<build><plugins><plugin><artifactId>maven-compiler-plugin</artifactId><configuration><release>21</release>\
         <annotationProcessorPaths><path>{}</path></annotationProcessorPaths></configuration></plugin></plugins></build>",
        properties(&[("maven.compiler.release", "17")]),
        dependency("org.projectlombok:lombok:1.18.20", ""),
        coordinates("org.projectlombok:lombok:1.18.34"),
    );
    let saved = format!("\u{feff}<!DOCTYPE project>\r\n{}", pom("caf&eacute;", &body));
    assert_eq!(read(&[("pom.xml", &saved)]), both("1.18.34", 21));
}

#[test]
fn spring_boot_brings_a_version_that_only_its_children_can_override() {
    let boot = |version| parent(&format!("org.springframework.boot:spring-boot-starter-parent:{version}"));
    let overriding = properties(&[("lombok.version", "1.18.42"), ("java.version", "21")]);
    let bom = managed("org.springframework.boot:spring-boot-dependencies:3.3.5", IMPORT);
    for (body, expected) in [
        (boot("2.3.5.RELEASE"), both("1.18.16", 8)),
        (boot("3.2.5"), both("1.18.32", 17)),
        (boot("3.2.5") + &overriding, both("1.18.42", 21)),
        (boot("9.0.0") + &overriding.replace("lombok", "other"), (None, Some(21))),
        (bom + &overriding, both("1.18.34", 21)),
    ] {
        assert_eq!(read(&[("pom.xml", &pom("app", &body))]), expected, "{body}");
    }
}

#[test]
fn a_pom_that_cannot_be_understood_says_nothing() {
    let lombok = |version| dependency(&format!("org.projectlombok:lombok:{version}"), "");
    let entities: String = (1..30).map(|n| format!("<!ENTITY e{n} \"&e{0};&e{0};&e{0};\">", n - 1)).collect();
    let own_parent = format!("<parent>{}<relativePath>.</relativePath></parent>", coordinates("org.shop:app:1"));
    for text in [
        pom("app", &(lombok("${a}") + &properties(&[("a", "${b}${b}"), ("b", "${a}${a}")]))),
        pom("app", &lombok("[1.18,)")),
        pom("app", &(own_parent + &lombok("1.18.30"))),
        pom("app", &("<a>".repeat(100_000) + &"</a>".repeat(100_000))),
        format!("<!DOCTYPE project [<!ENTITY e0 \"1\">{entities}]>{}", pom("app", &lombok("&e29;"))),
        "<project><dependencies>".to_owned(),
    ] {
        assert_eq!(read(&[("pom.xml", &text)]), (None, None));
    }
}

#[test]
fn groovy_spells_a_version_and_a_release_in_many_ways() {
    for script in [
        "sourceCompatibility = 1.8\ndependencies { annotationProcessor 'org.projectlombok:lombok:1.18.30' }",
        "def v = '1.18.30'; sourceCompatibility '8'\ndependencies { compileOnly \"org.projectlombok:lombok:$v\" }",
        "ext { v = '1.18.30' }\njava.sourceCompatibility = JavaVersion.VERSION_1_8\n\
         dependencies {\n compileOnly group: 'org.projectlombok',\n name: 'lombok', version: project.v\n}",
        "ext.versions = [\n java: 8,\n lombok: '1.18.30',\n]\ncompileJava.options.release = versions.java\n\
         dependencies { compileOnly 'a:b:1', 'org.projectlombok:lombok:' + versions['lombok'] }",
        "plugins { id 'io.freefair.lombok' version '8.4' }\ndef quote = ~/['{]/\n\
         java { toolchain { languageVersion = JavaLanguageVersion.of(17) } }\n\
         tasks.withType(JavaCompile).configureEach { options.release.set(8) }\ncompileTestJava { options.release = 17 }",
        "plugins { id 'org.springframework.boot' version '2.7.18' }\nsourceCompatibility = targetCompatibility = 1.8\n\
         // lombok { version = '1.18.20' }\ndependencies { annotationProcessor 'org.projectlombok:lombok' }",
        "apply plugin: 'io.spring.dependency-management'\next['lombok.version'] = '1.18.30'\nsourceCompatibility = 8",
    ] {
        assert_eq!(read(&[("build.gradle", script)]), both("1.18.30", 8), "{script}");
    }
}

#[test]
fn kotlin_spells_a_version_and_a_release_in_many_ways() {
    let catalog = "[versions]\njava = \"17\"\ncode-gen = \"1.18.34\"\n[libraries]\n\
                   lombok-core = { module = \"org.projectlombok:lombok\", version.ref = \"code-gen\" }\n\
                   [plugins]\nlombok = { id = \"io.freefair.lombok\", version = \"8.10\" }";
    for script in [
        "val fromFile: String by project\nkotlin { jvmToolchain(17) }\n\
         dependencies { annotationProcessor(\"org.projectlombok:lombok:$fromFile\") }",
        "extra[\"v\"] = \"1.18.34\"\njava.toolchain.languageVersion.set(JavaLanguageVersion.of(17))\n\
         dependencies { \"compileOnly\"(\"org.projectlombok\", \"lombok\", \"${property(\"v\")}\") }",
        "/* a /* nested */ ' */ dependencies { annotationProcessor(libs.lombok.core) }\n\
         tasks.withType<JavaCompile> { options.release = libs.versions.java.get().toInt() }",
        "plugins { alias(libs.plugins.lombok) }\njava { sourceCompatibility = JavaVersion.VERSION_17 }",
        "plugins { id(\"io.freefair.lombok\") version \"8.4\" }\nval v by extra(\"1.18.34\")\nlombok { version.set(v) }\n\
         tasks.compileJava { options.release.set(17) }",
    ] {
        let files = [
            ("build.gradle.kts", script),
            ("gradle.properties", "fromFile = 1.18.34\r\n"),
            ("gradle/libs.versions.toml", catalog),
        ];
        assert_eq!(read(&files), both("1.18.34", 17), "{script}");
    }
}

#[test]
fn a_subproject_takes_what_the_root_gives_it_and_no_more() {
    let root = "ext.v = '1.18.24'\nsourceCompatibility = 21\nsubprojects { apply from: \"$rootDir/gradle/shared.gradle\" }\n\
                project(':app') { sourceCompatibility = 11 }\nproject(':other') { sourceCompatibility = 17 }";
    let shared = "dependencies { annotationProcessor \"org.projectlombok:lombok:${rootProject.ext.v}\" }";
    let files =
        [("settings.gradle", ""), ("build.gradle", root), ("gradle/shared.gradle", shared), ("app/src/A.java", "")];
    assert_eq!(read(&files), both("1.18.24", 11));
}

#[test]
fn convention_plugins_are_followed() {
    let files = [
        ("settings.gradle.kts", "pluginManagement { includeBuild(\"build-logic\") }"),
        ("build-logic/build.gradle.kts", "dependencies { implementation(\"io.freefair.gradle:lombok-plugin:8.11\") }"),
        (
            "build-logic/src/main/kotlin/shop.java.gradle.kts",
            "plugins { id(\"io.freefair.lombok\") }\njava { toolchain { languageVersion = JavaLanguageVersion.of(21) } }",
        ),
        ("app/build.gradle.kts", "plugins { id(\"shop.java\") }"),
    ];
    assert_eq!(read(&files), both("1.18.36", 21));
}

#[test]
fn a_script_that_cannot_be_understood_says_nothing() {
    let doubling: String = (1..200).map(|n| format!("def v{n} = \"$v{0}$v{0}\"\n", n - 1)).collect();
    for script in [
        "dependencies { annotationProcessor 'org.projectlombok:lombok:1.18.+' }",
        "dependencies { annotationProcessor \"org.projectlombok:lombok:${pick()}\" }\nsourceCompatibility = ci ? 8 : 17",
        "if (ci) { sourceCompatibility = 8 } else { sourceCompatibility = 17 }",
        "sourceCompatibility = 17\ndef open = 'string",
        "apply from: 'build.gradle'\nx.set()\n[] = \ndef = =",
        &format!("def v0 = '1'\n{doubling}sourceCompatibility = v199"),
        &"a {".repeat(100_000),
        &"\"${".repeat(100_000),
    ] {
        assert_eq!(read(&[("build.gradle", script)]), (None, None));
    }
}

#[test]
fn the_reactor_is_the_outermost_pom_that_lists_the_module() {
    let outer = pom("all", "<name>S&oslash;ren</name><modules><module>./shop/pom.xml</module></modules>");
    let inner = pom("shop", "<modules><module> app </module></modules>");
    let root = tree(&[
        ("pom.xml", &format!("<!DOCTYPE project>{outer}")),
        ("shop/pom.xml", &inner),
        ("shop/app/pom.xml", &pom("app", "")),
        ("shop/alone/pom.xml", &pom("alone", "")),
    ]);
    let reactor = |module| maven_reactor(&root.path().join(module));
    assert_eq!(reactor("shop/app"), Some(root.path().to_owned()));
    assert_eq!(reactor("shop/alone"), Some(root.path().join("shop/alone")));
    assert_eq!(reactor("shop/none"), None);
}
