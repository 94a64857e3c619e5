//! Which source root a Java file lies in, which files a source set has, and which files are only data.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::DirEntry;

use super::Workspace;
use super::locations::{POM, has_project};
use super::module::{Layout, Module, RootFiles, SourceSetRef};
use super::walk::{Scope, is_java, is_resource_folder, walk};
use crate::java;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourceRoot {
    pub set: SourceSetRef,
    /// The packages start in this folder.
    pub folder: PathBuf,
}

impl SourceRoot {
    pub fn is_declared(&self) -> bool {
        self.set.roots.contains(&self.folder)
    }
}

impl Workspace {
    /// Every file has a root, with or without a build.
    pub fn source_root_of(&self, file: &Path, package: &str) -> SourceRoot {
        let (folder, package_root) = (file.parent().unwrap_or(file), package_root(file, package));
        let set = self.source_set_of(folder).unwrap_or_else(|| {
            let module = self.module_without_build(package_root);
            module.declared_root_of(folder).map_or_else(|| module.set_by_convention(folder), |(set, _)| set)
        });
        let declared = set.module.declared_root_of(folder).map(|(_, root)| root);
        SourceRoot { folder: declared.unwrap_or(package_root).to_owned(), set }
    }

    /// Gives the roots through which other modules of the build compile a file of `own`.
    pub fn other_roots_of(&self, file: &Path, own: &SourceRoot) -> Vec<SourceRoot> {
        let Some(top) = self.build_root(&own.set.module).and_then(|top| self.module_at(&top)) else {
            return Vec::new();
        };
        let modules = self.reaching_out(&top);
        let others = modules.iter().filter(|module| module.root != own.set.module.root);
        let roots = others.filter_map(|module| module.declared_root_of(file));
        roots.map(|(set, folder)| SourceRoot { set, folder: folder.to_owned() }).collect()
    }

    fn module_without_build(&self, root: &Path) -> Arc<Module> {
        let sources = root.ancestors().nth(2).filter(|sources| root.ends_with("java") && sources.ends_with("src"));
        let Some(folder) = sources.and_then(Path::parent) else { return Arc::new(Module::new(root, Layout::Bare)) };
        let module = || Arc::new(Module::new(folder, Layout::Conventional).with_undeclared_source_sets());
        self.conventional_modules.get(folder, module)
    }

    /// Gives the declared roots, and then those that count to the source set by convention.
    /// Ignored and excluded files are among them, since generated sources often are.
    pub fn files_of(&self, set: &SourceSetRef) -> Vec<RootFiles> {
        let module = &set.module;
        if module.layout == Layout::Bare {
            return roots_below(&module.root).into_iter().filter(|root| root.folder == module.root).collect();
        }
        let is_root = |folder: &Path| module.declared_roots().any(|root| root == folder);
        let declared =
            |root: &PathBuf| RootFiles { folder: root.clone(), files: java_files(root, |it| !is_root(it)).collect() };
        let undeclared = self.undeclared_roots.get(&module.root, || {
            let top = if module.layout == Layout::Conventional { module.root.join("src") } else { module.root.clone() };
            let is_other_module = |folder: &Path| folder.join(POM).is_file() || has_project(folder);
            let is_own = |folder: &Path| {
                !is_root(folder)
                    && !is_resource_folder(folder)
                    && !is_other_module(folder)
                    && self.module_of(folder).is_none_or(|nearest| nearest.root == module.root)
            };
            Arc::new(if is_root(&top) { Vec::new() } else { by_package_root(java_files(&top, is_own)) })
        });
        let undeclared = undeclared.iter().filter(|root| module.set_by_convention(&root.files[0]) == *set).cloned();
        set.roots.iter().map(declared).chain(undeclared).filter(|root| !root.files.is_empty()).collect()
    }

    /// Gives the folder like `src/test/resources`, below `named`, that makes a path data and no part of the program.
    pub fn resource_root_of<'a>(&self, path: &'a Path, named: &Path) -> Option<&'a Path> {
        let candidates = path.ancestors().take_while(|folder| *folder != named).filter(|it| is_resource_folder(it));
        candidates.filter(|resources| !self.is_compiled_in(resources, path)).last()
    }

    /// A package or a module may be called `resources` too, and a build may compile its resources.
    fn is_compiled_in(&self, resources: &Path, path: &Path) -> bool {
        if is_java(path) && !package_root(path, &package_in(path)).starts_with(resources) {
            return true;
        }
        let Some(outer) = resources.ancestors().nth(3).and_then(|folder| self.module_of(folder)) else { return false };
        let is_inside = |folder: &PathBuf| folder.starts_with(resources) && path.starts_with(folder);
        let top = self.build_root(&outer).and_then(|root| self.module_at(&root));
        outer.declared_roots().chain(&outer.children).chain(top.iter().flat_map(|top| &top.children)).any(is_inside)
    }
}

/// Gives the Java files below a folder that no build describes.
pub fn roots_below(top: &Path) -> Vec<RootFiles> {
    by_package_root(java_files(top, |_| true))
}

fn java_files(top: &Path, enters: impl Fn(&Path) -> bool) -> impl Iterator<Item = PathBuf> {
    let is_wanted = move |entry: &DirEntry| {
        if entry.file_type().is_dir() { enters(entry.path()) } else { is_java(entry.path()) }
    };
    walk(top, Scope::Types, is_wanted).flatten().map(DirEntry::into_path).filter(|path| path.is_file())
}

fn by_package_root(files: impl Iterator<Item = PathBuf>) -> Vec<RootFiles> {
    let mut roots: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
    for file in files {
        roots.entry(package_root(&file, &package_in(&file)).to_owned()).or_default().push(file);
    }
    roots.into_iter().map(|(folder, files)| RootFiles { folder, files }).collect()
}

fn package_in(file: &Path) -> String {
    let bytes = if file.is_file() { fs::read(file).unwrap_or_default() } else { Vec::new() };
    java::package_of(&String::from_utf8_lossy(&bytes))
}

/// Gives the folder that a file's package starts in. If the file is not where its package says, that is its folder.
fn package_root<'a>(file: &'a Path, package: &str) -> &'a Path {
    let folder = file.parent().unwrap_or(file);
    let package: PathBuf = package.split_terminator('.').collect();
    let root = folder.ancestors().nth(package.iter().count());
    root.filter(|_| folder.ends_with(&package)).unwrap_or(folder)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_root_is_above_the_package() {
        let file = Path::new("shop/src/com/acme/Order.java");
        assert_eq!(package_root(file, "com.acme"), Path::new("shop/src"));
        assert_eq!(package_root(file, ""), Path::new("shop/src/com/acme"));
        assert_eq!(package_root(file, "org.other"), Path::new("shop/src/com/acme"));
    }
}
