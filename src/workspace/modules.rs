//! Finds the module and the source set that a folder belongs to.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::entries::{FileKind, is_starlark};
use super::locations::{self, POM};
use super::module::{Layout, Module, RootFiles, Seen, SourceSetRef};
use super::other_builds::{self, Reading};
use super::{ant, bazel, gradle, maven, sbt};
use crate::base::git;
use crate::base::paths::{Cache, normalize};
use crate::config::Wrapping;

/// Each build file is read at most once, and only when an answer needs it. All paths are absolute.
#[derive(Default)]
pub struct Workspace {
    pub(super) maven: maven::Reader,
    pub(super) gradle: gradle::Reader,
    modules: Cache<Option<Arc<Module>>>,
    /// The key is the file that marks the top of each.
    other_builds: Cache<Arc<Module>>,
    pub(super) conventional_modules: Cache<Arc<Module>>,
    reaching_out: Cache<Arc<Vec<Arc<Module>>>>,
    pub(super) undeclared_roots: Cache<Arc<Vec<RootFiles>>>,
    /// Each build file has what its formatter says, and what its Checkstyle says.
    pub(super) wrappings: Cache<(Wrapping, Wrapping)>,
    /// The key is the name of a source set, below the folder of its module.
    pub(super) seen: Cache<Arc<Seen>>,
}

impl Workspace {
    /// The user's arguments for the build may choose profiles and set properties.
    pub fn new(build_arguments: &[String]) -> Workspace {
        let (maven, gradle) = (maven::Reader::new(build_arguments), gradle::Reader::new(build_arguments));
        Workspace { maven, gradle, ..Workspace::default() }
    }

    /// Gives the nearest module with a build at or above the folder. Maven wins where a folder has both builds.
    pub fn module_of(&self, folder: &Path) -> Option<Arc<Module>> {
        let folder = normalize(folder);
        self.modules.get(&folder, || {
            if folder.join(POM).is_file() {
                return Some(Arc::new(self.maven.module(&folder)));
            }
            if locations::has_project(&folder) {
                return Some(Arc::new(self.gradle.module(&folder, &self.maven)));
            }
            let above = folder.parent().and_then(|parent| self.module_of(parent));
            let is_in_sources = above.as_ref().is_some_and(|above| folder.starts_with(above.root.join("src")));
            // A Gradle subproject needs no script of its own.
            if let Some(above) = above.as_ref().filter(|above| above.layout == Layout::Gradle)
                && ((!is_in_sources && folder.join("src").is_dir()) || self.gradle.includes(&above.root, &folder))
            {
                return Some(Arc::new(self.gradle.module(&folder, &self.maven)));
            }
            if is_in_sources { above } else { self.other_module(&folder, above.as_deref()).or(above) }
        })
    }

    /// Gives the module of another tool than Maven and Gradle, if the folder has one and no build above it compiles that.
    fn other_module(&self, folder: &Path, above: Option<&Module>) -> Option<Arc<Module>> {
        let (file, layout) = other_builds::build_file_in(folder)?;
        let owns_it = |above: &Module| {
            (above.layout == Layout::Sbt && layout == Layout::Sbt)
                || above.declared_roots().any(|root| root.starts_with(folder) || folder.starts_with(root))
        };
        (!above.is_some_and(owns_it)).then(|| self.read_other_build(&file, layout))
    }

    fn read_other_build(&self, file: &Path, layout: Layout) -> Arc<Module> {
        self.other_builds.get(file, || {
            Arc::new(match layout {
                Layout::Sbt => sbt::module(file),
                Layout::Ant => ant::module(file),
                Layout::Bazel => bazel::module(file),
                _ => Reading::default().into_module(file, layout),
            })
        })
    }

    /// Gives the sbt, Ant or Bazel build that a file is part of. That may be a second build of Maven's or Gradle's sources.
    pub fn other_build_reading(&self, file: &Path) -> Option<Arc<Module>> {
        if file.ends_with(POM) || FileKind::by_name(file) == Some(FileKind::GradleScript) {
            return None;
        }
        let builds = file.ancestors().skip(1).flat_map(other_builds::build_files_in);
        let mut reading = builds.map(|(top, layout)| self.read_other_build(&top, layout)).filter(|build| {
            build.build_files.iter().any(|own| own == file) || (build.layout == Layout::Bazel && is_starlark(file))
        });
        let nearest = reading.next()?;
        // A project of sbt's sees what the build around it defines.
        Some(reading.filter(|outer| outer.layout == Layout::Sbt).last().unwrap_or(nearest))
    }

    pub(super) fn module_at(&self, root: &Path) -> Option<Arc<Module>> {
        self.module_of(root).filter(|module| module.root == root)
    }

    /// Gives the source set that the files of a folder belong to, if they have a build.
    pub fn source_set_of(&self, folder: &Path) -> Option<SourceSetRef> {
        let nearest = self.module_of(folder)?;
        if let Some((set, _)) = nearest.declared_root_of(folder) {
            return Some(set);
        }
        let reaching_out = self.reaching_out(&nearest);
        let elsewhere = reaching_out.iter().find_map(|module| Some(module.declared_root_of(folder)?.0));
        Some(elsewhere.unwrap_or_else(|| nearest.set_by_convention(folder)))
    }

    /// Gives those modules at or below `top` that take sources from outside their folders, or from those of their children.
    pub(super) fn reaching_out(&self, top: &Arc<Module>) -> Arc<Vec<Arc<Module>>> {
        let reaches_out = |module: &Arc<Module>| {
            let is_of_child = |root: &Path| module.children.iter().any(|child| root.starts_with(child));
            module.declared_roots().any(|root| !root.starts_with(&module.root) || is_of_child(root))
        };
        self.reaching_out.get(&top.root, || Arc::new(self.modules_from(top).into_iter().filter(reaches_out).collect()))
    }

    /// Gives the module, and those on disk that it declares, directly or not.
    pub(super) fn modules_from(&self, top: &Arc<Module>) -> Vec<Arc<Module>> {
        let (mut modules, mut met) = (vec![Arc::clone(top)], BTreeSet::from([top.root.clone()]));
        let mut next = 0;
        while let Some(module) = modules.get(next).cloned() {
            let children = module.children.iter().filter(|child| child.is_dir() && met.insert(child.to_path_buf()));
            modules.extend(children.filter_map(|child| self.module_at(child)));
            next += 1;
        }
        modules
    }

    /// Gives the modules that the one at `root` declares, directly or not, and that are not on disk.
    pub fn absent_modules(&self, root: &Path) -> Vec<PathBuf> {
        let (mut absent, mut met, mut pending) = (Vec::new(), BTreeSet::new(), vec![root.to_owned()]);
        while let Some(folder) = pending.pop() {
            // Most folders have no build file, and asking for their module would read the one above.
            let has_build = folder.join(POM).is_file() || locations::has_settings(&folder);
            let Some(module) = has_build.then(|| self.module_at(&folder)).flatten() else { continue };
            for child in module.children.iter().filter(|child| met.insert(child.to_path_buf())) {
                // Git leaves the folder of a submodule that it never fetched, and the output of a module that it removed.
                let is_content = |name: &str| match module.layout {
                    Layout::Maven => name.ends_with(".xml"),
                    _ => !name.starts_with('.') && name != "build",
                };
                let mut entries = child.read_dir().into_iter().flatten().flatten();
                if !entries.any(|entry| is_content(&entry.file_name().to_string_lossy())) {
                    absent.push(child.clone());
                } else if module.layout == Layout::Maven {
                    pending.push(child.clone());
                }
            }
        }
        absent.sort_unstable();
        absent
    }

    /// Tells whether the build around a folder takes sources, modules or build files from it.
    pub fn reads(&self, folder: &Path) -> bool {
        let Some(around) = folder.parent().and_then(|parent| self.module_of(parent)) else { return false };
        let reads_it = |module: &Arc<Module>| {
            let mut named = module.children.iter().chain(&module.included_builds).chain(&module.build_files);
            module.declared_roots().any(|root| root.starts_with(folder) || folder.starts_with(root))
                || named.any(|path| path.starts_with(folder))
        };
        let tops = [self.build_root(&around), Some(self.outermost(&around))].into_iter().flatten();
        reads_it(&around)
            || tops.filter_map(|top| self.module_at(&top)).any(|top| self.modules_from(&top).iter().any(reads_it))
    }

    /// Does what [`Self::reads`] does for a folder that a walk doesn't enter by itself. Where the build works out its
    /// modules with code that we can't follow, any folder counts that could be or hold one.
    pub fn may_compile(&self, folder: &Path) -> bool {
        let around = folder.parent().and_then(|parent| self.module_of(parent));
        let is_computed =
            around.is_some_and(|it| it.layout == Layout::Gradle && self.gradle.computes_projects(&it.root));
        let could_hold_module = || {
            let entries = Vec::from_iter(folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()));
            entries.is_empty() || entries.iter().any(|entry| entry.ends_with("src") || entry.join("src").is_dir())
        };
        self.reads(folder) || (is_computed && could_hold_module())
    }

    /// Gives the folder of the whole build that a path is part of, or else the path.
    pub fn top_of(&self, path: &Path) -> PathBuf {
        self.module_of(path).map_or_else(|| path.to_owned(), |module| self.outermost(&module))
    }

    /// Gives the file in a module's folder that its build starts with, which need not exist.
    pub fn own_build_file(&self, folder: &Path) -> PathBuf {
        let files = self.module_of(folder).map(|module| module.build_files.clone()).unwrap_or_default();
        let is_own = |file: &PathBuf| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            file.parent() == Some(folder) && (name.starts_with("pom.") || name.starts_with("build."))
        };
        let of_other_tool = || other_builds::build_file_in(folder).map(|(file, _)| file);
        files.into_iter().find(is_own).or_else(of_other_tool).unwrap_or_else(|| folder.join("build.gradle"))
    }

    /// A Gradle project may have a script of another name, or none besides those of the projects above it.
    pub fn nearest_build_file(&self, module: &Module) -> PathBuf {
        let own = self.own_build_file(&module.root);
        if own.is_file() {
            return own;
        }
        let in_folder = |folder: &Path| module.build_files.iter().find(|file| file.parent() == Some(folder)).cloned();
        module.root.ancestors().find_map(|it| locations::build_script(it).or_else(|| in_folder(it))).unwrap_or(own)
    }

    /// Gives the folder in which the build of a module is started, if it is one that we can run.
    pub fn build_root(&self, module: &Module) -> Option<PathBuf> {
        match module.layout {
            Layout::Maven => Some(self.maven.reactor(&module.root)),
            Layout::Gradle => Some(locations::build_root(&module.root).to_owned()),
            _ => None,
        }
    }

    /// Gives the outermost build that has this one among its libraries, since only that can resolve what they share.
    pub fn composite_of(&self, top: Arc<Module>) -> Arc<Module> {
        let around = top.root.parent().and_then(|folder| self.build_of(folder));
        match around.filter(|around| around.library_builds.contains(&top.root)) {
            Some(around) => self.composite_of(around),
            None => top,
        }
    }

    /// Gives the root of the highest module at or above this one in the same repository.
    /// A project that is another's test data stands alone.
    pub fn outermost(&self, module: &Module) -> PathBuf {
        let limits = [git::repository_of(&module.root), self.resource_root_of(&module.root, Path::new(""))];
        let above = module.root.parent().and_then(|folder| self.module_of(folder));
        match above.filter(|above| limits.iter().flatten().all(|limit| above.root.starts_with(limit))) {
            Some(above) => self.outermost(&above),
            None => module.root.clone(),
        }
    }
}
