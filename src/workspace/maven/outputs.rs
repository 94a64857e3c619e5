//! The folders that a run of Maven has compiled into.

use std::path::PathBuf;
use std::sync::Arc;

use super::compiler_log::{Compiled, CompilerLog};
use super::reader::Reader;
use crate::base::diagnostic::Diagnostic;
use crate::base::paths::{portable, relative};
use crate::workspace::build::{BuildCopy, BuildOutput};
use crate::workspace::module::{MAIN, Module, TEST};

/// Gives the folders of a module's classes and of those of its tests.
pub fn folders(reader: &Reader, module: &Module) -> [PathBuf; 2] {
    reader.artifact_and_output(module).1
}

/// The modules are those of the copy. `is_built` gets a module's artifact, and the name of a source set.
pub fn of(
    reader: &Reader,
    modules: &[Arc<Module>],
    log: &CompilerLog,
    copy: &BuildCopy,
    is_built: &dyn Fn(&str, &str) -> bool,
) -> Result<Vec<BuildOutput>, Diagnostic> {
    let (mut outputs, mut compiled) = (Vec::new(), log.folders());
    let mut artifacts = Vec::new();
    for module in modules {
        let (artifact, folders) = reader.artifact_and_output(module);
        let root = copy.original_of_output(&module.root)?;
        for (name, folder) in [MAIN, TEST].into_iter().zip(folders) {
            let folder = copy.original_of_output(&folder)?;
            let declared = module.source_sets.iter().filter(|set| set.name == name).flat_map(|set| &set.roots);
            let mut roots = Vec::from_iter(declared.filter_map(|root| copy.original_of(root)));
            let mut class_path = Vec::new();
            for (_, own) in compiled.extract_if(.., |own, _| own.starts_with(&folder)) {
                roots.extend(own.roots);
                class_path.extend(own.class_path);
            }
            let folders = is_built(&artifact, name).then(|| vec![folder]);
            outputs.push(BuildOutput { module: root.clone(), source_set: name.to_owned(), roots, class_path, folders });
        }
        artifacts.push((root, artifact));
    }
    // An execution of the compiler plugin may have a folder of its own.
    for (folder, Compiled { roots, class_path }) in compiled {
        let around = artifacts.iter().filter(|(module, _)| folder.starts_with(module));
        let Some((module, artifact)) = around.max_by_key(|(module, _)| module.as_os_str().len()) else { continue };
        let source_set = portable(&relative(&folder, module));
        let folders = is_built(artifact, &source_set).then(|| vec![folder]);
        outputs.push(BuildOutput { module: module.clone(), source_set, roots, class_path, folders });
    }
    Ok(outputs)
}
