//! The libraries and the plugins that the scripts give a project.

use std::path::{Path, PathBuf};

use super::forms::Dependencies;
use super::script::Statement;
use super::source_sets::of_configuration;
use super::values::{UNKNOWN, Variables};
use crate::workspace::coordinates::Coordinates;
use crate::workspace::files::resolve;
use crate::workspace::libraries::{Library, LibraryName, LibraryUse};
use crate::workspace::module::{MAIN, TEST};
use crate::workspace::tokens::Token;

const KOTLIN_PLUGINS: [&str; 4] =
    ["kotlin", "kotlin-android", "org.jetbrains.kotlin.jvm", "org.jetbrains.kotlin.android"];
const NULL_AWAY_PLUGINS: [&str; 2] = ["net.ltgt.nullaway", "io.spring.nullability"];
const ERROR_PRONE_PLUGINS: [&str; 4] =
    ["net.ltgt.errorprone", "io.spring.nullability", "com.palantir.baseline", "com.palantir.baseline-error-prone"];
/// The plugins of these makers are public, and add no Lombok. One whose id has no dot is Gradle's own.
const KNOWN_MAKERS: [&str; 13] = [
    "com.android.",
    "com.diffplug.",
    "com.github.ben-manes.",
    "com.github.johnrengelman.",
    "com.github.spotbugs",
    "com.google.",
    "com.gradleup.",
    "io.quarkus",
    "io.spring.",
    "org.gradle.",
    "org.jetbrains.",
    "org.sonarqube",
    "org.springframework.",
];

#[derive(Clone, Default)]
pub struct Libraries {
    /// Each has its source set. The path of a file may be relative to the project's folder.
    declared: Vec<(String, Library)>,
    pub plugins: Vec<String>,
    /// This is the first published plugin of which we know nothing.
    pub unread_plugin: Option<String>,
}

impl Libraries {
    pub fn note_plugin(&mut self, id: &str, is_read: bool, variables: &Variables) {
        self.plugins.push(id.to_owned());
        let mut add = |library: Library| self.declared.push((MAIN.to_owned(), library));
        if NULL_AWAY_PLUGINS.contains(&id) {
            add(null_away());
        }
        if KOTLIN_PLUGINS.contains(&id) && variables.get("kotlin.stdlib.default.dependency") != Some("false") {
            add(Library::artifact("org.jetbrains.kotlin", "kotlin-stdlib", LibraryUse::CompileAndRun));
        } else if ERROR_PRONE_PLUGINS.contains(&id) {
            add(Library::artifact("com.google.errorprone", "error_prone_core", LibraryUse::Processor));
        } else if id.starts_with("io.micronaut.") {
            let version = variables.get("micronautVersion").or(variables.in_catalog("versions.micronaut"));
            let platform = format!("io.micronaut.platform:micronaut-platform:{}", version.unwrap_or_default());
            add(Library {
                name: LibraryName::Artifact(Coordinates::of_notation(&platform)),
                usage: LibraryUse::Platform,
            });
        } else if !is_read
            && (id.contains('.') || id == UNKNOWN)
            && !KNOWN_MAKERS.iter().any(|maker| id.starts_with(maker))
        {
            self.unread_plugin.get_or_insert_with(|| id.to_owned());
        }
    }

    /// A script may switch NullAway on by its name, and get its library from a variable that we can't follow.
    pub fn note_checks(&mut self, statement: &Statement, context: &[&str]) {
        let names = || context.iter().copied().chain(statement.names());
        if names().any(|name| name == "errorprone") && names().any(|name| name.starts_with("NullAway")) {
            self.declared.push((MAIN.to_owned(), null_away()));
        }
    }

    pub fn note_dependencies(&mut self, line: &Dependencies, context: &[&str]) {
        let configuration = line.configuration.to_lowercase();
        let is_for_run_time = configuration.ends_with("runtimeonly");
        if is_for_run_time || context.iter().any(|name| ["constraints", "buildscript", "imports"].contains(name)) {
            return;
        }
        let usage = if configuration.ends_with("annotationprocessor") || configuration == "errorprone" {
            LibraryUse::Processor
        } else if configuration.contains("compileonly") || ["lombok", "provided"].contains(&&*configuration) {
            LibraryUse::CompileOnly
        } else {
            LibraryUse::CompileAndRun
        };
        let (source_set, ..) = of_configuration(line.configuration, context);
        for (tokens, notation) in &line.notations {
            let is_platform = tokens.first().is_some_and(|call| call.is_any(&["platform", "enforcedPlatform"]));
            let usage = if is_platform { LibraryUse::Platform } else { usage };
            let libraries = names(tokens, notation).into_iter().map(|name| Library { name, usage });
            self.declared.extend(libraries.map(|library| (source_set.to_owned(), library)));
        }
    }

    /// Tests inherit the libraries that the main code runs with. A plugin gives its processors to every source set.
    pub fn of(&self, source_set: &str, project: &Path) -> Vec<Library> {
        let is_inherited = |owner: &str, library: &Library| {
            let is_kept_to_main = library.usage == LibraryUse::CompileOnly
                || (library.usage == LibraryUse::CompileAndRun && source_set != TEST);
            owner == MAIN && !is_kept_to_main
        };
        let own = self.declared.iter().filter(|(owner, library)| owner == source_set || is_inherited(owner, library));
        let placed = own.map(|(_, library)| match &library.name {
            LibraryName::File(file) => {
                Library { name: LibraryName::File(resolve(project, &file.to_string_lossy())), ..library.clone() }
            }
            _ => library.clone(),
        });
        placed.collect()
    }
}

fn null_away() -> Library {
    Library::artifact("com.uber.nullaway", "nullaway", LibraryUse::Processor)
}

fn names(tokens: &[Token], notation: &str) -> Vec<LibraryName> {
    let strings = tokens.iter().filter(|token| token.is_string());
    match tokens.first() {
        Some(call) if call.is("files") && strings.clone().count() > 0 => {
            strings.map(|file| LibraryName::File(PathBuf::from(&file.text))).collect()
        }
        _ if notation.contains(':') => {
            notation.split(',').map(|one| LibraryName::Artifact(Coordinates::of_notation(one))).collect()
        }
        _ => vec![LibraryName::Other],
    }
}
