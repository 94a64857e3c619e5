//! Draws the POMs of a build: a parent, perhaps a BOM, and lists of processors that children inherit or change.

use fastrand::Rng;

use super::{Build, INDEXER, LOMBOK_VERSION, NAMED, nested, pick};

/// These say where the version of Lombok's dependency stands.
#[derive(Clone, Copy, PartialEq)]
enum Version {
    InPlace,
    Property,
    Managed,
    Bom,
}

/// These are the contents of `annotationProcessorPaths`.
#[derive(Clone, Copy, PartialEq)]
enum List {
    Absent,
    Lombok,
    LombokFirst,
    LombokLast,
    AppendedIndexer,
}

pub fn write(build: &mut Build, rng: &mut Rng) {
    let version = pick(rng, &[Version::InPlace, Version::Property, Version::Managed, Version::Bom]);
    let written = if version == Version::InPlace { LOMBOK_VERSION } else { "${lombok.version}" };
    let lombok = ["org.projectlombok", "lombok", written];
    let own_version = if matches!(version, Version::InPlace | Version::Property) { written } else { "" };
    let dependency = artifact("dependency", [lombok[0], lombok[1], own_version], "<scope>provided</scope>\n");
    let is_inherited = rng.bool();
    let shared_list = pick(rng, &[List::Absent, List::Lombok, List::Lombok, List::LombokFirst, List::LombokLast]);

    let mut modules: String = build.modules.iter().map(|module| value("module", &module.name)).collect();
    // From JDK 23 on, Lombok runs from the class path only if the build asks for that.
    let mut properties = value("maven.compiler.release", "17") + &value("maven.compiler.proc", "full");
    if version != Version::InPlace {
        properties += &value("lombok.version", LOMBOK_VERSION);
    }
    let mut managed = if version == Version::Managed { artifact("dependency", lombok, "") } else { String::new() };
    if version == Version::Bom {
        modules += &value("module", "bom");
        managed = artifact("dependency", ["example", "bom", "1"], "<type>pom</type>\n<scope>import</scope>\n");
        let versions = management(&artifact("dependency", [lombok[0], lombok[1], LOMBOK_VERSION], ""));
        build.write_shared("bom/pom.xml", &top_level("bom", &versions));
    }
    let compiler = compiler(&value("version", "3.13.0"), shared_list, lombok, "");
    let parent = [
        element("modules", &modules),
        element("properties", &properties),
        management(&managed),
        element("dependencies", &(artifact("dependency", NAMED, "") + if is_inherited { &dependency } else { "" })),
        element("build", &if rng.bool() { element("pluginManagement", &compiler) } else { compiler }),
    ];
    build.write_shared("pom.xml", &top_level("parent", &parent.concat()));

    for index in 0..build.modules.len() {
        let mut list = pick(rng, &[List::Absent, List::Absent, List::Lombok, List::LombokLast, List::AppendedIndexer]);
        if list == List::AppendedIndexer && shared_list != List::Lombok {
            list = List::Absent;
        }
        let has_indexer = rng.u32(..3) > 0;
        let module = &mut build.modules[index];
        module.has_sleeping_processor =
            has_indexer && (list == List::Lombok || (list, shared_list) == (List::Absent, List::Lombok));
        let mut dependencies = if is_inherited { String::new() } else { dependency.clone() };
        if has_indexer {
            dependencies += &artifact("dependency", INDEXER, "<optional>true</optional>\n");
        }
        let attribute = match list {
            List::AppendedIndexer => " combine.children=\"append\"",
            _ => pick(rng, &["", " combine.self=\"override\""]),
        };
        let own_compiler =
            if list == List::Absent { String::new() } else { self::compiler("", list, lombok, attribute) };
        let body = artifact("parent", ["example", "parent", "1"], "")
            + &value("artifactId", &module.name)
            + &element("dependencies", &dependencies)
            + &element("build", &own_compiler);
        let name = format!("{}/pom.xml", module.name);
        module.needed_files.push(name.clone());
        build.write(&name, &project(&body));
    }
}

fn compiler(version: &str, list: List, lombok: [&str; 3], attribute: &str) -> String {
    let paths: &[[&str; 3]] = match list {
        List::Absent => &[],
        List::Lombok => &[lombok],
        List::LombokFirst => &[lombok, INDEXER],
        List::LombokLast => &[INDEXER, lombok],
        List::AppendedIndexer => &[INDEXER],
    };
    let paths: String = paths.iter().map(|path| artifact("path", *path, "")).collect();
    let list = nested(&format!("<annotationProcessorPaths{attribute}>"), &paths, "</annotationProcessorPaths>");
    let plugin = value("artifactId", "maven-compiler-plugin") + version + &element("configuration", &list);
    element("plugins", &element("plugin", &plugin))
}

fn top_level(name: &str, body: &str) -> String {
    project(&(coordinates(["example", name, "1"]) + &value("packaging", "pom") + body))
}

fn project(body: &str) -> String {
    element("project", &(value("modelVersion", "4.0.0") + body))
}

fn management(dependencies: &str) -> String {
    element("dependencyManagement", &element("dependencies", dependencies))
}

fn artifact(name: &str, parts: [&str; 3], rest: &str) -> String {
    element(name, &(coordinates(parts) + rest))
}

fn coordinates(parts: [&str; 3]) -> String {
    let named = ["groupId", "artifactId", "version"].into_iter().zip(parts).filter(|(_, text)| !text.is_empty());
    named.map(|(name, text)| value(name, text)).collect()
}

fn element(name: &str, lines: &str) -> String {
    nested(&format!("<{name}>"), lines, &format!("</{name}>"))
}

fn value(name: &str, text: &str) -> String {
    format!("<{name}>{text}</{name}>\n")
}
