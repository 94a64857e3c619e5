//! Reads, edits and runs a Maven build.

mod compiler;
mod compiler_log;
mod dependency_tree;
mod entries;
mod format_run;
mod gate_log;
mod gate_run;
mod goals;
mod invocation;
mod libraries;
mod lineage;
mod lombok;
mod outputs;
mod pom;
mod processor_edits;
mod processors;
mod profiles;
mod reader;
mod run;
mod source_sets;
mod switches;
mod volatility;

use std::path::{Path, PathBuf};

use super::coordinates::Coordinates;
use super::locations::POM;
use super::module::{Layout, Module, Setting, SourceSet};
use compiler::Execution;
use lineage::Model;
use lombok::ManagedVersion;
use pom::Pom;
use source_sets::Declared;

pub use entries::find;
pub use format_run::format;
pub use gate_run::{outcome_of_gates, run_gates};
pub use invocation::Artifact;
pub use outputs::folders as output_folders;
pub use processor_edits::ProcessorCheck;
pub use reader::Reader;
pub use run::{ask, build, fetch};

impl Reader {
    pub fn module(&self, folder: &Path) -> Module {
        let mut module = Module::new(folder, Layout::Maven);
        let Some(lineage) = self.lineage_of(&folder.join(POM)) else {
            module.build_files.push(folder.join(POM));
            return module.with_undeclared_source_sets();
        };
        let (model, mut poms) = (lineage.model(), lineage.poms.clone());
        module.source_sets = self.source_sets(&model, &mut poms);
        module.version = model.interpolate("${project.version}");
        module.declares_lombok = lombok::dependency(&model).is_some();
        for other in lineage.other_models() {
            for (set, other) in module.source_sets.iter_mut().zip(self.source_sets(&other, &mut poms)) {
                set.release.open_unless_equal(&other.release);
                set.encoding.open_unless_equal(&other.encoding);
                set.lombok_version.open_unless_equal(&other.lombok_version);
            }
        }
        let unread_parent = lineage.unread_parent.as_ref().filter(|parent| !lineage::is_spring_boot(parent));
        module.unread_configuration = unread_parent.map(|parent| format!("the parent {parent}"));
        let children = model.pom().module_paths().into_iter().filter(|path| !path.to_string_lossy().contains("${"));
        module.children = children.map(|pom| pom.parent().unwrap_or(folder).to_owned()).collect();
        module.repository_files.extend(lineage.invocation.settings_file.clone());
        for pom in poms {
            let files = if pom.is_in_repository { &mut module.repository_files } else { &mut module.build_files };
            if !files.contains(&pom.path) {
                files.push(pom.path);
            }
        }
        module.with_undeclared_source_sets()
    }

    /// Adds the BOMs that it reads to `poms`.
    fn source_sets(&self, model: &Model, poms: &mut Vec<Pom>) -> Vec<SourceSet> {
        let complete = |Declared { mut set, execution, is_test }: Declared| {
            let (execution, mut managed) = (Execution::new(model, execution, is_test), ManagedVersion::new(self));
            if set.release == Setting::Unstated {
                set.release = execution.lowest_release();
            }
            set.encoding = execution.encoding();
            set.lombok_version = managed.for_execution(model, &execution);
            set.compiler_arguments = execution.possible_arguments();
            set.libraries = libraries::of(model, &execution, is_test);
            poms.append(&mut managed.boms);
            set
        };
        source_sets::declared(model).into_iter().map(complete).collect()
    }

    /// Gives the POM of a repository from which a module inherits Lombok. No edit of the project takes that away.
    pub fn parent_with_lombok(&self, pom: &Path) -> Option<PathBuf> {
        let lineage = self.lineage_of(pom)?;
        let inherited =
            lineage.poms.get(1..).filter(|parents| parents.first().is_some_and(|it| it.is_in_repository))?;
        inherited.iter().find(|parent| entries::provides_lombok(&parent.project)).map(|parent| parent.path.clone())
    }

    /// Gives the name by which Maven's messages call the module, and the folders of its main and test classes.
    fn artifact_and_output(&self, module: &Module) -> (String, [PathBuf; 2]) {
        let lineage = self.lineage_of(&module.root.join(POM));
        let model = lineage.as_ref().map(|lineage| lineage.model());
        let folders = [("build/outputDirectory", "classes"), ("build/testOutputDirectory", "test-classes")];
        let folders = folders.map(|(element, name)| {
            let usual = format!("${{project.build.directory}}/{name}");
            let written = model.as_ref().and_then(|model| model.folder(model.text_at(element).unwrap_or(&usual)));
            written.unwrap_or_else(|| module.root.join("target").join(name))
        });
        (model.and_then(|model| model.interpolate("${project.artifactId}")).unwrap_or_default(), folders)
    }

    /// Gives the folders of all modules below `top`, unless one of their POMs or parents may set Kotlin up.
    pub fn modules_without_kotlin(&self, top: &Path) -> Option<Vec<PathBuf>> {
        let folder_without_kotlin = |pom: &PathBuf| {
            let lineage = self.lineage_of(pom)?;
            let is_read_whole = lineage.unread_parent.as_ref().is_none_or(lineage::is_spring_boot);
            let may_have_kotlin = !is_read_whole || lineage.poms.iter().any(|it| self.may_name_kotlin(&it.path));
            (!may_have_kotlin).then(|| pom.with_file_name(""))
        };
        let poms = self.aggregated_poms(&top.join(POM));
        if poms.is_empty() { None } else { poms.iter().map(folder_without_kotlin).collect() }
    }

    /// Follows a path as the POM of the module in `folder` would.
    pub fn folder_in(&self, folder: &Path, written: &str) -> Option<PathBuf> {
        self.lineage_of(&folder.join(POM))?.model().folder(written)
    }

    /// Gives the Lombok version of a BOM that a build in `folder` takes from a repository.
    pub fn lombok_of_bom(&self, folder: &Path, bom: &Coordinates) -> Setting<String> {
        ManagedVersion::new(self).in_bom(bom, None, &self.invocation(folder))
    }
}
