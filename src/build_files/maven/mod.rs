//! What a module's POMs say about Lombok and the language level.

mod lineage;
mod removal;
mod xml;

use std::path::{Path, PathBuf};

use super::files::{Parsed, resolve};
use super::{Module, Tool, versions};
pub use lineage::reactor;
use lineage::{Coordinates, Lineage, SPRING_BOOT_GROUP};
pub use removal::find;
use xml::Element;

pub const POM: &str = "pom.xml";
const LOMBOK_GROUP: &str = "org.projectlombok";
const COMPILER_PLUGIN: &str = "maven-compiler-plugin";
const MANAGED: &str = "dependencyManagement/dependencies";
const MAX_BOM_DEPTH: usize = 16;

#[derive(Default)]
pub struct Reader {
    poms: Parsed<Element>,
}

impl Reader {
    pub fn module(&self, dir: &Path) -> Module {
        let mut module = Module::unknown(dir, Tool::Maven);
        let Some(lineage) = self.pom(dir.join(POM)).and_then(|pom| self.lineage(pom)) else {
            module.build_files.push(dir.join(POM));
            return module;
        };
        module.build_files.extend(lineage.poms.iter().map(|pom| pom.path.clone()));
        let managed = self.managed_version(&lineage, &mut module.build_files, 0);

        let processor = compiler_settings(&lineage)
            .flat_map(|settings| settings.list("annotationProcessorPaths"))
            .find(|path| is_lombok(&lineage, path));
        let dependencies = lineage.sections().flat_map(|section| section.list("dependencies"));
        let dependency = dependencies.into_iter().find(|dependency| is_lombok(&lineage, dependency));
        module.declares_lombok = dependency.is_some();
        // The processor generates the code, so its version counts, and without one it is the managed one.
        let version = match (processor.map(|it| it.text_at("version")), dependency.and_then(|it| it.text_at("version")))
        {
            (Some(Some(written)), _) | (None, Some(written)) => lineage.interpolate(written),
            (_, written) => managed.or_else(|| lineage.interpolate(written?)).or_else(|| override_of(&lineage)),
        };
        module.lombok_version = version.as_deref().and_then(versions::fixed);
        module.release = release(&lineage);
        module.outside_folders = named_folders(&lineage, dir).filter(|folder| !folder.starts_with(dir)).collect();
        module
    }

    /// Entries that are written or inherited win over imported ones, and an earlier import over a later one.
    fn managed_version(&self, lineage: &Lineage, read: &mut Vec<PathBuf>, depth: usize) -> Option<String> {
        let entries = || lineage.sections().flat_map(|section| section.list(MANAGED));
        if let Some(written) = entries().filter(|it| is_lombok(lineage, it)).find_map(|it| it.text_at("version")) {
            return Some(lineage.interpolate(written).unwrap_or_default());
        }
        if let Some(boot) = lineage.outside_parent.as_ref().filter(|parent| is_spring_boot(parent)) {
            return override_of(lineage).or_else(|| Some(lombok_of_spring_boot(boot)));
        }
        entries().filter(|entry| entry.text_at("scope") == Some("import")).find_map(|import| {
            let bom = Coordinates::of(import, |text| lineage.interpolate(text));
            if is_spring_boot(&bom) {
                return Some(lombok_of_spring_boot(&bom));
            }
            let bom = self.find_in_reactor(lineage.poms.first()?, &bom)?;
            if depth > MAX_BOM_DEPTH || read.contains(&bom.path) {
                return None;
            }
            let bom = self.lineage(bom)?;
            read.extend(bom.poms.iter().map(|pom| pom.path.clone()));
            self.managed_version(&bom, read, depth + 1)
        })
    }
}

fn is_lombok(lineage: &Lineage, element: &Element) -> bool {
    Coordinates::of(element, |text| lineage.interpolate(text)).is(LOMBOK_GROUP, "lombok")
}

fn is_spring_boot(pom: &Coordinates) -> bool {
    ["spring-boot-starter-parent", "spring-boot-dependencies"].iter().any(|name| pom.is(SPRING_BOOT_GROUP, name))
}

/// Empty for a release that we don't know: it manages Lombok all the same, so the search ends.
fn lombok_of_spring_boot(boot: &Coordinates) -> String {
    boot.version.as_deref().and_then(versions::lombok_of_spring_boot).unwrap_or_default()
}

/// `lombok.version` overrides the choice of a parent outside the tree. It has no effect on an imported BOM.
fn override_of(lineage: &Lineage) -> Option<String> {
    lineage.outside_parent.as_ref()?;
    Some(lineage.interpolate(lineage.property("lombok.version")?).unwrap_or_default())
}

fn plugins<'a>(lineage: &'a Lineage, artifact: &'a str) -> impl Iterator<Item = &'a Element> {
    let lists = ["build/plugins", "build/pluginManagement/plugins"].into_iter();
    lists
        .flat_map(|list| lineage.sections().flat_map(move |section| section.list(list)))
        .filter(move |plugin| plugin.text_at("artifactId") == Some(artifact))
}

/// Each `<configuration>` that holds for the main sources, the one that wins first.
fn compiler_settings(lineage: &Lineage) -> impl Iterator<Item = &Element> {
    let executions = plugins(lineage, COMPILER_PLUGIN).flat_map(|plugin| plugin.list("executions"));
    executions
        .filter(|execution| execution.text_at("id") == Some("default-compile"))
        .chain(plugins(lineage, COMPILER_PLUGIN))
        .filter_map(|owner| owner.find("configuration"))
}

fn release(lineage: &Lineage) -> Option<u8> {
    let setting = |name: &str| {
        let configured = compiler_settings(lineage).find_map(|settings| settings.text_at(name));
        configured.or_else(|| lineage.property(&format!("maven.compiler.{name}"))).filter(|level| !level.is_empty())
    };
    let written = ["release", "source", "target"].into_iter().find_map(setting);
    versions::java_release(&lineage.interpolate(written.or_else(|| lineage.property("java.version"))?)?)
}

/// The folders of the module's children and of its sources.
fn named_folders<'a>(lineage: &'a Lineage, dir: &'a Path) -> impl Iterator<Item = PathBuf> {
    let children = lineage.poms.iter().take(1).flat_map(|pom| pom.module_paths());
    let added = plugins(lineage, "build-helper-maven-plugin")
        .flat_map(|plugin| plugin.list("executions"))
        .flat_map(|execution| execution.list("configuration/sources"));
    let sources = ["build/sourceDirectory", "build/testSourceDirectory"]
        .into_iter()
        .filter_map(|path| lineage.sections().find_map(|section| section.find(path)))
        .chain(added)
        .filter_map(|folder| lineage.interpolate(&folder.text));
    children.filter_map(|pom| pom.parent().map(Path::to_owned)).chain(sources.map(|folder| resolve(dir, &folder)))
}
