//! Finds a convention plugin by its id, in `buildSrc` and the included builds.

use std::fs;
use std::path::{Path, PathBuf};

use super::script::Statement;
use super::script_files::ScriptFiles;
use crate::base::paths::Cache;
use crate::workspace::files::read_text;
use crate::workspace::locations::{build_script, script_in};
use crate::workspace::walk::{Scope, walk};

/// Remembers which projects with plugin classes may choose a Java release.
#[derive(Default)]
pub struct Conventions {
    sets_release: Cache<bool>,
}

impl Conventions {
    /// Tells whether the project has a plugin class of that id, and code that may choose a Java release.
    pub fn plugin_class_sets_release(&self, files: &ScriptFiles, project: &Path, id: &str) -> bool {
        registers_class(files, project, id) && self.sets_release.get(project, || sets_release(project))
    }
}

/// Gives the projects of these builds that may hold plugins.
pub fn plugin_projects(builds: &[PathBuf]) -> Vec<PathBuf> {
    let subprojects = |build: &PathBuf| fs::read_dir(build).into_iter().flatten().flatten().map(|it| it.path());
    let projects = builds.iter().cloned().chain(builds.iter().flat_map(subprojects));
    projects.filter(|project| project.join("src").is_dir()).collect()
}

pub fn script_plugin(files: &ScriptFiles, project: &Path, id: &str) -> Option<PathBuf> {
    // The id of a Kotlin script starts with its package, whose folders are optional.
    let mut names = vec![id.to_owned()];
    for (dot, _) in id.match_indices('.') {
        let (package, name) = (&id[..dot], &id[dot + 1..]);
        names.extend([format!("{}/{name}", package.replace('.', "/")), name.to_owned()]);
    }
    let in_folder = |language: &str| {
        let folder = project.join("src/main").join(language);
        names.iter().filter_map(|name| script_in(&folder, name)).find(|script| has_id(files, script, id))
    };
    in_folder("kotlin").or_else(|| in_folder("groovy"))
}

fn has_id(files: &ScriptFiles, script: &Path, id: &str) -> bool {
    let name = script.file_name().unwrap_or_default().to_string_lossy();
    let name = name.trim_end_matches(".kts").trim_end_matches(".gradle");
    let Some(package) = id.strip_suffix(name).and_then(|start| start.strip_suffix('.')) else { return name == id };
    let declares_it = |statement: &Statement| statement.names().eq(["package"].into_iter().chain(package.split('.')));
    files.script(script).is_some_and(|script| script.statements.iter().any(declares_it))
}

fn registers_class(files: &ScriptFiles, project: &Path, id: &str) -> bool {
    let script = build_script(project).and_then(|path| files.script(&path));
    let registers = |statement: &Statement| statement.tokens[0].is("gradlePlugin") && has_string(statement, id);
    script.is_some_and(|script| script.statements.iter().any(registers))
}

fn has_string(statement: &Statement, text: &str) -> bool {
    statement.tokens.iter().any(|it| it.is_string() && it.text == text)
        || statement.children().any(|it| has_string(it, text))
}

fn sets_release(project: &Path) -> bool {
    let signs = ["getRelease", "options.release", "--release", "ourceCompatibility"];
    let files = walk(&project.join("src/main"), Scope::Types, |_| true).flatten();
    let classes = files.filter(|file| !file.file_name().to_string_lossy().contains(".gradle"));
    classes.filter_map(|file| read_text(file.path())).any(|text| signs.iter().any(|sign| text.contains(sign)))
}
