//! `--bootclasspath` and `--module-path`. Types are only looked up, so one class path does for all libraries.

use std::path::PathBuf;

use super::DelombokArgs;
use crate::jdk::{self, ClassPathOption};

/// With `--classpath auto`, the build names all of them already.
pub fn join_class_path(args: &mut DelombokArgs) {
    let entries = |list: &Option<String>| jdk::split(list.as_deref().unwrap_or(""));
    if let ClassPathOption::Given(class_path) = args.inputs.classpath.get_or_insert_default() {
        let modules = entries(&args.module_path).into_iter().flat_map(modules_in);
        class_path.splice(..0, entries(&args.bootclasspath).into_iter().chain(modules));
    }
}

/// An entry of the module path is one module, or a folder of them.
fn modules_in(entry: PathBuf) -> Vec<PathBuf> {
    let Some(children) = entry.read_dir().ok().filter(|_| !entry.join("module-info.class").exists()) else {
        return vec![entry];
    };
    let is_module = |path: &PathBuf| path.is_dir() || path.extension().is_some_and(|extension| extension == "jar");
    let mut modules: Vec<PathBuf> = children.flatten().map(|child| child.path()).filter(is_module).collect();
    modules.sort();
    modules
}
