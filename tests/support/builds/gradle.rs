//! Draws the scripts of a build, in Groovy or Kotlin, with a catalog, a platform or a convention plugin.

use fastrand::Rng;

use super::{Build, INDEXER, LOMBOK_VERSION, NAMED, nested, pick};

/// These say where Lombok's version stands.
#[derive(Clone, Copy, PartialEq)]
enum Version {
    InPlace,
    Property,
    Catalog,
    Platform,
}

/// These say which script gives a module its Lombok.
#[derive(Clone, Copy, PartialEq)]
enum Declarer {
    Module,
    Root,
    ConventionPlugin,
}

const REPOSITORIES: &str = "repositories { mavenCentral() }\n";

pub fn write(build: &mut Build, rng: &mut Rng) {
    let version = pick(rng, &[Version::InPlace, Version::Property, Version::Catalog, Version::Platform]);
    let declared = pick(rng, &[Declarer::Module, Declarer::Root, Declarer::ConventionPlugin]);
    let is_kotlin = rng.bool();
    let script = if is_kotlin { "build.gradle.kts" } else { "build.gradle" };
    let coordinates = format!("org.projectlombok:lombok:{LOMBOK_VERSION}");

    let mut projects: Vec<String> = build.modules.iter().map(|module| format!("\"{}\"", module.name)).collect();
    let notation = match version {
        Version::InPlace => format!("\"{coordinates}\""),
        Version::Property => {
            build.write_shared("gradle.properties", &format!("version=1\nlombokVersion={LOMBOK_VERSION}\n"));
            "\"org.projectlombok:lombok:${property(\"lombokVersion\")}\"".to_owned()
        }
        Version::Catalog => {
            build.write_shared("gradle/libs.versions.toml", &catalog(rng, &coordinates));
            match declared {
                Declarer::Module => "libs.lombok",
                Declarer::Root => "rootProject.libs.lombok",
                Declarer::ConventionPlugin => "versionCatalogs.named(\"libs\").findLibrary(\"lombok\").get()",
            }
            .to_owned()
        }
        Version::Platform => {
            projects.push("\"platform\"".to_owned());
            let constraints = block("constraints", &format!("api(\"{coordinates}\")\napi(\"{}\")\n", NAMED.join(":")));
            let text = "plugins { id(\"java-platform\") }\n".to_owned() + &block("dependencies", &constraints);
            build.write_shared(&format!("platform/{script}"), &text);
            "\"org.projectlombok:lombok\"".to_owned()
        }
    };
    build.write(&script.replace("build", "settings"), &format!("include({})\n", projects.join(", ")));
    let mut lombok = String::new();
    for configuration in ["compileOnly", "annotationProcessor"] {
        // Kotlin has no accessors for the configurations of another project.
        let name =
            if is_kotlin && declared == Declarer::Root { format!("\"{configuration}\"") } else { configuration.into() };
        if version == Version::Platform {
            lombok += &format!("{name}(platform(project(\":platform\")))\n");
        }
        lombok += &format!("{name}({notation})\n");
    }
    if declared == Declarer::Root {
        let java = if is_kotlin { "apply(plugin = \"java\")\n" } else { "apply plugin: \"java\"\n" };
        let head = match (version, is_kotlin) {
            (Version::Platform, true) => "configure(subprojects.filter { it.name != \"platform\" })",
            (Version::Platform, false) => "configure(subprojects.findAll { it.name != \"platform\" })",
            _ => "subprojects",
        };
        build.write_shared(script, &block(head, &(java.to_owned() + &block("dependencies", &lombok))));
    } else if declared == Declarer::ConventionPlugin {
        // Kotlin's plugin for these comes from the plugin portal, and Groovy's is built in.
        build.write("buildSrc/build.gradle", "plugins { id(\"groovy-gradle-plugin\") }\n");
        let text = "plugins { id(\"java\") }\n".to_owned() + &block("dependencies", &lombok);
        build.write_shared("buildSrc/src/main/groovy/conventions.gradle", &text);
    }

    for index in 0..build.modules.len() {
        let mut dependencies = format!("implementation(\"{}\")\n", NAMED.join(":"));
        if declared == Declarer::Module {
            dependencies += &lombok;
        }
        if rng.bool() {
            dependencies += &format!("annotationProcessor(\"{}\")\n", INDEXER.join(":"));
        }
        let plugin = if declared == Declarer::ConventionPlugin { "conventions" } else { "java" };
        let name = format!("{}/{script}", build.modules[index].name);
        let text = format!("plugins {{ id(\"{plugin}\") }}\n{REPOSITORIES}{}", block("dependencies", &dependencies));
        build.write(&name, &text);
        build.modules[index].needed_files.push(name);
    }
}

fn catalog(rng: &mut Rng, coordinates: &str) -> String {
    let named = format!("named = \"{}\"\n", NAMED.join(":"));
    if rng.bool() {
        return format!("[libraries]\nlombok = \"{coordinates}\"\n{named}");
    }
    format!(
        "[versions]\nlombok = \"{LOMBOK_VERSION}\"\n\n[libraries]\n{named}\
         lombok = {{ module = \"org.projectlombok:lombok\", version.ref = \"lombok\" }}\n"
    )
}

fn block(head: &str, lines: &str) -> String {
    nested(&format!("{head} {{"), lines, "}")
}
