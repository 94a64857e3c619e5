//! What the statements that configure one project say about Lombok and the language level.

use super::forms::{Assignment, Dependencies, Plugin};
use super::values::{UNKNOWN, Variables};
use crate::build_files::versions;

pub const FREEFAIR: &str = "io.freefair.lombok";
pub const FRANZBECKER: &str = "io.franzbecker.gradle-lombok";
const SPRING_BOOT: &str = "org.springframework.boot";

/// How surely a statement configures the project that we ask about.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    /// It configures another project. Its variables and plugin versions are inherited all the same.
    Elsewhere,
    Conditional,
    Certain,
}

/// The last value wins. A different one under a condition leaves it unknown.
#[derive(Default)]
struct Setting(Option<String>);

impl Setting {
    fn set(&mut self, value: &str, reach: Reach) {
        let is_contested = reach == Reach::Conditional && self.0.as_ref().is_some_and(|earlier| earlier != value);
        if reach != Reach::Elsewhere && !value.is_empty() {
            self.0 = Some(if is_contested { UNKNOWN } else { value }.to_owned());
        }
    }
}

#[derive(Default)]
pub struct Facts {
    pub declares_lombok: bool,
    processor: Setting,
    extension: Setting,
    dependency: Setting,
    applies_freefair: bool,
    freefair: Setting,
    applies_dependency_management: bool,
    spring_boot: Setting,
    release: Setting,
    source: Setting,
    toolchain: Setting,
    target: Setting,
}

impl Facts {
    pub fn note_plugin(&mut self, plugin: &Plugin, reach: Reach) {
        let is_applied = plugin.is_applied && reach != Reach::Elsewhere;
        self.declares_lombok |= is_applied && [FREEFAIR, FRANZBECKER].contains(&&*plugin.id);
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

    pub fn note_dependencies(&mut self, line: &Dependencies, reach: Reach) {
        for coordinates in line.notations.iter().flat_map(|(_, bundle)| bundle.split(',')) {
            let mut parts = coordinates.split([':', '@']);
            let [group, artifact, version] = std::array::from_fn(|_| parts.next().unwrap_or_default());
            self.note_version_of(artifact, version);
            if (group, artifact) == ("org.projectlombok", "lombok") {
                let is_processor = ["annotationProcessor", "kapt", "lombok"].contains(&line.configuration);
                let processes_any = is_processor || line.configuration.ends_with("AnnotationProcessor");
                self.declares_lombok |= processes_any && reach != Reach::Elsewhere;
                if is_processor { &mut self.processor } else { &mut self.dependency }.set(version, reach);
            }
        }
    }

    pub fn note_setting(&mut self, assignment: &Assignment, context: &[&str], value: &str, reach: Reach) {
        let path: Vec<&str> = context.iter().copied().chain(assignment.name.split('.')).collect();
        let is_another_task = |name: &&str| {
            ["task", "register", "registering", "create", "javaToolchains"].contains(name)
                || (name.starts_with("compile") && !["compileJava", "compileOptions"].contains(name))
                || name.to_lowercase().contains("test")
        };
        let setting = match path[..] {
            [.., "lombok" | "LombokExtension", "version"] => &mut self.extension,
            _ if path.iter().any(is_another_task) => return,
            [.., "options", "release"] => &mut self.release,
            [.., "sourceCompatibility"] => &mut self.source,
            [.., "toolchain" | "jvmToolchain", "languageVersion"] | [.., "jvmToolchain"] => &mut self.toolchain,
            [.., "targetCompatibility"] => &mut self.target,
            _ => return,
        };
        setting.set(value, reach);
    }

    /// The value of `lombok.version` in a script, where it reads the plugin's extension.
    pub fn extension(&self) -> Option<&str> {
        self.extension.0.as_deref()
    }

    pub fn lombok_version(&self, variables: &Variables) -> Option<String> {
        let written = self.processor.0.as_ref().or(self.extension.0.as_ref());
        if written.is_none() && self.applies_freefair {
            return versions::lombok_of_freefair(self.freefair.0.as_ref()?);
        }
        // Only Spring's plugin lets a property override a BOM; Gradle's own `platform` doesn't.
        let overridden = variables.get("lombok.version").filter(|_| self.applies_dependency_management);
        match written.or(self.dependency.0.as_ref()).map(String::as_str).or(overridden) {
            Some(version) => versions::fixed(version),
            None => versions::lombok_of_spring_boot(self.spring_boot.0.as_ref()?),
        }
    }

    pub fn release(&self) -> Option<u8> {
        let levels = [&self.release, &self.source, &self.toolchain, &self.target];
        versions::java_release(levels.iter().find_map(|level| level.0.as_ref())?)
    }
}
