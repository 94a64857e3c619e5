//! `--bootclasspath` and `--module-path`. Types are only looked up, so one class path does for all libraries.

use std::path::PathBuf;

use crate::cli::inputs::Inputs;
use crate::config::{ClassPathOption, split_paths};

/// With `--classpath auto`, the build names all of them already.
pub fn join_class_path(inputs: &mut Inputs, boot_class_path: &Option<String>, module_path: &Option<String>) {
    let entries = |list: &Option<String>| split_paths(list.as_deref().unwrap_or(""));
    let mut joined = entries(boot_class_path);
    joined.extend(entries(module_path).into_iter().flat_map(modules_in));
    if let ClassPathOption::Given(class_path) = ClassPathOption::new(entries(&inputs.classpath))
        && !joined.is_empty()
        && let Ok(list) = std::env::join_paths(joined.into_iter().chain(class_path))
    {
        inputs.classpath = Some(list.to_string_lossy().into_owned());
    }
}

/// An entry of the module path is one module, or a folder of them.
fn modules_in(entry: PathBuf) -> Vec<PathBuf> {
    let Some(children) = entry.read_dir().ok().filter(|_| !entry.join("module-info.class").exists()) else {
        return vec![entry];
    };
    let is_module = |path: &PathBuf| path.is_dir() || path.extension().is_some_and(|extension| extension == "jar");
    let mut modules: Vec<PathBuf> = children.flatten().map(|child| child.path()).filter(is_module).collect();
    modules.sort_unstable();
    modules
}
