//! What the statements that configure one project say about its Lombok.

use std::collections::BTreeMap;

use super::forms::{Dependencies, Plugin};
use super::reach::Reach;
use super::script::Statement;
use super::source_sets;
use super::values::{UNKNOWN, Variables};
use crate::workspace::module::{MAIN, ModuleName};
use crate::workspace::{Setting, versions};

pub const FREEFAIR: &str = "io.freefair.lombok";
const FRANZBECKER: &str = "io.franzbecker.gradle-lombok";
const SPRING_BOOT: &str = "org.springframework.boot";

/// The last value wins. A different one under a condition leaves it unknown.
#[derive(Clone, Default)]
struct Version(Option<String>);

impl Version {
    fn set(&mut self, value: &str, reach: Reach) {
        let is_contested = reach == Reach::Conditional && self.0.as_ref().is_some_and(|earlier| earlier != value);
        if reach != Reach::Elsewhere && !value.is_empty() {
            self.0 = Some(if is_contested { UNKNOWN } else { value }.to_owned());
        }
    }

    /// Of two declarations of one dependency, Gradle takes the higher.
    fn raise(&mut self, value: &str, reach: Reach) {
        let earlier = self.0.as_deref().and_then(versions::numbers);
        let is_lower = earlier.zip(versions::numbers(value)).is_some_and(|(earlier, new)| new < earlier);
        if !is_lower {
            self.set(value, reach);
        }
    }
}

/// A project or a BOM that may manage the version of Lombok.
#[derive(Clone)]
pub struct Platform {
    pub source: PlatformSource,
    /// Only on the processor's own configuration does it compete with a version that is written there.
    pub is_on_processors: bool,
    pub is_enforced: bool,
}

#[derive(Clone)]
pub enum PlatformSource {
    Project(String),
    /// This is `group:artifact:version`.
    Bom(String),
}

#[derive(Clone, Default)]
pub struct LombokFacts {
    applies_plugin: bool,
    is_processor: bool,
    is_dependency: bool,
    pub platforms: Vec<Platform>,
    processors: BTreeMap<String, Version>,
    forced: Version,
    extension: Version,
    dependency: Version,
    applies_freefair: bool,
    freefair: Version,
    applies_dependency_management: bool,
    spring_boot: Version,
}

impl LombokFacts {
    /// A project that names only the processor may get the annotations from another one's `api`.
    pub fn declares_lombok(&self) -> bool {
        self.applies_plugin || (self.is_processor && self.is_dependency)
    }

    pub fn note_plugin(&mut self, plugin: &Plugin, reach: Reach) {
        let is_applied = plugin.is_applied && reach != Reach::Elsewhere;
        self.applies_plugin |= is_applied && [FREEFAIR, FRANZBECKER].contains(&&*plugin.id);
        self.applies_freefair |= is_applied && plugin.id == FREEFAIR;
        self.applies_dependency_management |= is_applied && plugin.id == "io.spring.dependency-management";
        self.note_version_of(&plugin.id, plugin.version.as_deref().unwrap_or_default());
    }

    fn note_version_of(&mut self, plugin_or_artifact: &str, version: &str) {
        match plugin_or_artifact.trim_end_matches(".gradle.plugin") {
            FREEFAIR | "lombok-plugin" => self.freefair.set(version, Reach::Certain),
            SPRING_BOOT | "spring-boot-gradle-plugin" | "spring-boot-dependencies" => {
                self.spring_boot.set(version, Reach::Certain);
            }
            _ => {}
        }
    }

    pub fn note_dependencies(&mut self, line: &Dependencies, context: &[&str], variables: &Variables, reach: Reach) {
        let is_for_main = ["annotationProcessor", "kapt", "lombok"].contains(&line.configuration);
        let processed = if is_for_main { Some(MAIN) } else { line.configuration.strip_suffix("AnnotationProcessor") };
        for (tokens, notation) in &line.notations {
            let has = |word: &str| tokens.iter().any(|token| token.is(word));
            let is_enforced = has("enforcedPlatform");
            if reach != Reach::Elsewhere && (is_enforced || has("platform") || line.configuration == "mavenBom") {
                let source = match source_sets::project_in(tokens, variables) {
                    Some(ModuleName::Gradle(path)) => PlatformSource::Project(path),
                    _ => PlatformSource::Bom(notation.clone()),
                };
                self.platforms.push(Platform { source, is_on_processors: is_for_main, is_enforced });
            }
            for coordinates in notation.split(',') {
                let mut parts = coordinates.split([':', '@']);
                let [group, artifact, version] = std::array::from_fn(|_| parts.next().unwrap_or_default());
                self.note_version_of(artifact, version);
                if (group, artifact) != ("org.projectlombok", "lombok") {
                    continue;
                }
                let is_declared = reach != Reach::Elsewhere && !context.contains(&"constraints");
                self.is_dependency |= is_declared && processed.is_none();
                if let Some(source_set) = processed {
                    self.is_processor |= is_declared;
                    self.processors.entry(source_set.to_owned()).or_default().raise(version, reach);
                }
                if !is_for_main {
                    self.dependency.raise(version, reach);
                }
            }
        }
    }

    /// Follows `force` and `useVersion` in a resolution strategy.
    pub fn note_resolution(&mut self, statement: &Statement, context: &[&str], variables: &Variables, reach: Reach) {
        if !context.iter().copied().chain(statement.names()).any(|name| name == "resolutionStrategy") {
            return;
        }
        let tokens = statement.head();
        if let Some(force) = tokens.iter().position(|token| token.is_any(&["force", "forcedModules"])) {
            for notation in tokens[force + 1..].split(|token| token.is_any(&[",", "="])) {
                let notation = variables.value(notation);
                self.forced.set(notation.strip_prefix("org.projectlombok:lombok:").unwrap_or_default(), reach);
            }
        } else if tokens.iter().any(|token| ["lombok", "org.projectlombok"].contains(&token.text.as_str())) {
            for tokens in statement.children().map(Statement::head).chain([tokens]) {
                if let Some(call) = tokens.iter().position(|token| token.is("useVersion")) {
                    self.forced.set(&variables.value(&tokens[call + 1..]), reach);
                }
            }
        }
    }

    pub fn note_assignment(&mut self, path: &[&str], value: &str, reach: Reach) {
        if let [.., "lombok" | "LombokExtension", "version"] = path {
            self.extension.set(value, reach);
        }
    }

    /// Gives the value of `lombok.version` in a script, where it reads the plugin's extension.
    pub fn extension(&self) -> Option<&str> {
        self.extension.0.as_deref()
    }

    /// Gives the version that this project, as a platform, passes on.
    pub fn constraint(&self) -> Setting<String> {
        self.dependency.0.as_deref().map_or(Setting::Unstated, fixed)
    }

    /// `managed` gives the version that a platform has for Lombok.
    pub fn version(
        &self,
        source_set: &str,
        variables: &Variables,
        managed: impl Fn(&Platform) -> Setting<String>,
    ) -> Setting<String> {
        if let Some(forced) = &self.forced.0 {
            return fixed(forced);
        }
        let of_processor = |source_set: &str| self.processors.get(source_set)?.0.as_deref();
        let written = of_processor(source_set).or_else(|| of_processor(MAIN)).or(self.extension());
        let competing = || self.platforms.iter().filter(|platform| platform.is_on_processors);
        if let Some(enforced) =
            competing().filter(|it| it.is_enforced).map(&managed).find(|it| *it != Setting::Unstated)
        {
            return enforced;
        }
        if let Some(written) = written {
            let is_strict = written.ends_with("!!");
            return if is_strict {
                fixed(written)
            } else {
                highest([fixed(written)].into_iter().chain(competing().map(managed)))
            };
        }
        if self.applies_freefair {
            return Setting::stated(self.freefair.0.as_deref().and_then(versions::lombok_of_freefair));
        }
        // Only Spring's plugin lets a property override a BOM; Gradle's own `platform` doesn't.
        let overridden = variables.get("lombok.version").filter(|_| self.applies_dependency_management);
        if let Some(version) = self.dependency.0.as_deref().or(overridden) {
            return fixed(version);
        }
        match (highest(self.platforms.iter().map(managed)), &self.spring_boot.0) {
            (Setting::Unstated, Some(boot)) => Setting::stated(versions::lombok_of_spring_boot(boot)),
            (version, _) => version,
        }
    }
}

fn fixed(version: &str) -> Setting<String> {
    Setting::stated(versions::fixed(version))
}

/// Gradle settles a conflict in favour of the highest version.
pub fn highest(candidates: impl Iterator<Item = Setting<String>>) -> Setting<String> {
    let rank = |candidate: &Setting<String>| match candidate {
        Setting::Unstated => (0, None),
        Setting::Known(version) => (1, versions::numbers(version)),
        Setting::Open => (2, None),
    };
    candidates.max_by_key(rank).unwrap_or_default()
}
