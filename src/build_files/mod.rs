//! Reads and edits Maven and Gradle files without running the build.

mod files;
mod gradle;
mod maven;
mod removal;
#[cfg(test)]
mod tests;
mod versions;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use files::Cache;
pub use maven::reactor as maven_reactor;
pub use removal::{BuildFile, Removal, is_build_file};

/// Answers questions about modules. Each build file is read at most once, and only when an answer needs it.
#[derive(Default)]
pub struct BuildFiles {
    modules: Cache<Option<Arc<Module>>>,
    maven: maven::Reader,
    gradle: gradle::Reader,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Maven,
    Gradle,
}

/// What the build files say about one module. What they don't say plainly is `None`.
#[derive(Debug)]
pub struct Module {
    pub root: PathBuf,
    pub tool: Tool,
    /// Digits and dots, such as `1.18.30`. It may be older or newer than any version that we know.
    pub lombok_version: Option<String>,
    /// The Java language level: 8 for `1.8`.
    pub release: Option<u8>,
    /// Whether Lombok is declared for this module, rather than reaching it in a way that we can't see.
    pub declares_lombok: bool,
    /// The build files that configure the module: its own, and those that it inherits, imports or applies.
    pub build_files: Vec<PathBuf>,
    /// Folders outside `root` that hold its sources or its children.
    pub outside_folders: Vec<PathBuf>,
    variables: gradle::Variables,
}

impl Module {
    fn unknown(root: &Path, tool: Tool) -> Module {
        Module {
            root: root.to_owned(),
            tool,
            lombok_version: None,
            release: None,
            declares_lombok: false,
            build_files: Vec::new(),
            outside_folders: Vec::new(),
            variables: gradle::Variables::default(),
        }
    }
}

impl BuildFiles {
    /// The nearest module at or above the path. Maven wins where a folder has both kinds of build file.
    pub fn module_of(&self, absolute_dir: &Path) -> Option<Arc<Module>> {
        let dir = files::normalize(absolute_dir);
        self.modules.get(&dir, || {
            if dir.join(maven::POM).is_file() {
                return Some(Arc::new(self.maven.module(&dir)));
            }
            if gradle::has_project(&dir) {
                return Some(Arc::new(self.gradle.module(&dir)));
            }
            let above = self.module_of(dir.parent()?)?;
            // A Gradle subproject needs no script of its own.
            let is_subproject =
                above.tool == Tool::Gradle && !dir.starts_with(above.root.join("src")) && dir.join("src").is_dir();
            Some(if is_subproject { Arc::new(self.gradle.module(&dir)) } else { above })
        })
    }

    /// The root of the highest module at or above this one in the same repository.
    pub fn outermost(&self, module: &Module) -> PathBuf {
        let repository = module.root.ancestors().find(|dir| dir.join(".git").exists());
        let above = module.root.parent().and_then(|dir| self.module_of(dir));
        match above.filter(|above| repository.is_none_or(|repository| above.root.starts_with(repository))) {
            Some(above) => self.outermost(&above),
            None => module.root.clone(),
        }
    }
}
