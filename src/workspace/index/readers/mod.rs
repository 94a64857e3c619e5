//! Finds the files through which other tools read Lombok's annotations. Each search runs once, when it is first needed.

mod declarations;
mod introspections;
mod mappers;
mod texts;

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::paths::{Cache, portable};
use crate::java::model::{Introspection, KotlinCaller};
use crate::lombok::Lombok;
use crate::lombok::readers::{KOTLIN_NON_NULL, Reader};
use crate::workspace::libraries::LibraryUse;
use crate::workspace::locations::has_project;
use crate::workspace::walk::{Scope, is_stray_link, walk};
use crate::workspace::{FileSelection, Layout, SourceRoot, SourceSetRef, Workspace};
use introspections::Introspected;
use texts::Naming;

const KOTLIN_ROOTS: [&str; 2] = ["src/main/kotlin", "src/test/kotlin"];

pub struct Readers {
    selection: Arc<FileSelection>,
    workspace: Arc<Workspace>,
    jobs: usize,
    /// The folder of a module has the top folder of its build.
    tops: Cache<PathBuf>,
    /// The top folder of a build has each source set with Kotlin, and one of those files.
    kotlin: Cache<Arc<BTreeMap<SourceSetRef, PathBuf>>>,
    /// These four go by the key of a source set.
    kotlin_callers: Cache<Option<KotlinCaller>>,
    mapped: Cache<Arc<HashMap<String, PathBuf>>>,
    introspected: Cache<Arc<Introspected>>,
    processors: Cache<Arc<Vec<PathBuf>>>,
    /// By the folder that was searched.
    namings: Cache<Arc<Vec<Naming>>>,
}

impl Readers {
    pub fn new(selection: Arc<FileSelection>, workspace: Arc<Workspace>, jobs: usize) -> Readers {
        let (tops, kotlin, kotlin_callers, mapped, introspected, processors, namings) = Default::default();
        Readers { selection, workspace, jobs, tops, kotlin, kotlin_callers, mapped, introspected, processors, namings }
    }

    /// In a named module, a library would need a `requires` too.
    pub fn kotlin_caller(&self, root: &SourceRoot, is_in_named_module: bool) -> Option<KotlinCaller> {
        let set = &root.set;
        self.kotlin_callers.get(&set.cache_key(), || {
            let kotlin = self.kotlin_sets(&self.top_of(set));
            let sees_it = |other: &SourceSetRef| {
                other == set
                    || other.has_computed_dependency()
                    || self.workspace.seen_from(other).all().any(|it| it == set)
            };
            let (_, file) = kotlin.iter().find(|(other, _)| sees_it(other))?;
            let is_at_hand = |(library, annotation): &(&str, &str)| {
                let mut declared = set.libraries.iter().filter(|it| it.usage != LibraryUse::Processor);
                self.selection.configuration.class_path_has(root, annotation).unwrap_or_else(|| {
                    // Kotlin can't be compiled without its own library.
                    declared.any(|it| it.is(library)) || (kotlin.contains_key(set) && *library == KOTLIN_NON_NULL[0].0)
                })
            };
            let annotation = KOTLIN_NON_NULL.iter().find(|it| !is_in_named_module && is_at_hand(it)).map(|it| it.1);
            Some(KotlinCaller { file: self.shown(file), annotation })
        })
    }

    pub fn mapper_of(&self, set: &SourceSetRef, class: &str) -> Option<String> {
        let mapped =
            self.mapped.get(&set.cache_key(), || Arc::new(mappers::created_by_mapstruct(&self.sources_of(set))));
        mapped.get(class).map(|file| self.shown(file))
    }

    pub fn introspection_of(&self, set: &SourceSetRef, package: &str, class: &str) -> Introspection {
        let found =
            self.introspected.get(&set.cache_key(), || Arc::new(Introspected::in_sources(&self.sources_of(set))));
        Introspection {
            is_caused_elsewhere: [class, package, &format!("{package}.{class}")]
                .iter()
                .any(|it| found.indirectly.contains(*it)),
            is_inherited: found.extended.contains(class),
        }
    }

    pub fn text_naming(
        &self,
        file: &Path,
        set: &SourceSetRef,
        annotation: Lombok,
        substitute: Option<&str>,
    ) -> Option<String> {
        let around = self.folder_around(file, set);
        // To follow the dependencies of every module would take quadratic time.
        let processors = if around.as_ref().is_some_and(|it| self.top_of(set).starts_with(it)) {
            Arc::default()
        } else {
            self.processors.get(&set.cache_key(), || Arc::new(self.workspace.folders_of_processors(set)))
        };
        around.iter().chain(processors.iter()).find_map(|folder| {
            let namings = self.namings.get(folder, || Arc::new(texts::namings(files_below(folder), self.jobs)));
            let mut relevant =
                namings.iter().filter(|it| it.annotations.contains(&annotation) && !self.is_data(&it.file));
            relevant.find(|it| !substitute.is_some_and(|name| it.text.contains(name))).map(|it| self.shown(&it.file))
        })
    }

    /// Gives the module, or the folder around it that the user has named. A run on single files, as in a hook, can't
    /// afford to read the others, unless the module has AspectJ, whose pointcuts may stand anywhere in the build.
    fn folder_around(&self, file: &Path, set: &SourceSetRef) -> Option<PathBuf> {
        if set.libraries_of(Reader::Text).next().is_some() {
            return Some(self.top_of(set));
        }
        let named = self.selection.roots().iter().find(|root| file.starts_with(root) && *root != file)?;
        Some(if named.starts_with(&set.module.root) { set.module.root.clone() } else { named.clone() })
    }

    fn top_of(&self, set: &SourceSetRef) -> PathBuf {
        self.tops.get(&set.module.root, || self.workspace.outermost(&set.module))
    }

    fn kotlin_sets(&self, top: &Path) -> Arc<BTreeMap<SourceSetRef, PathBuf>> {
        self.kotlin.get(top, || {
            let files = self.folders_for_kotlin(top).into_iter().flat_map(|folder| files_below(&folder));
            let files = files.filter(|file| file.extension().is_some_and(|it| it == "kt") && !self.is_data(file));
            let mut sets = BTreeMap::new();
            for file in files {
                let set = self.workspace.source_set_of(&file.with_file_name(""));
                if set.as_ref().is_some_and(|set| !may_compile_kotlin(set, &file)) {
                    continue;
                }
                sets.entry(set.unwrap_or_else(|| self.set_without_build(top, &file))).or_insert(file);
            }
            Arc::new(sets)
        })
    }

    /// Maven compiles no Kotlin unless a POM sets that up. The usual folders for it are searched all the same.
    fn folders_for_kotlin(&self, top: &Path) -> Vec<PathBuf> {
        let of_maven = (!has_project(top)).then(|| self.workspace.maven.modules_without_kotlin(top));
        let Some(modules) = of_maven.flatten() else { return vec![top.to_owned()] };
        let mut folders = Vec::from_iter(modules.iter().flat_map(|module| KOTLIN_ROOTS.map(|root| module.join(root))));
        folders.sort_unstable();
        folders
    }

    /// Without a build, Kotlin counts to the Java in the same folder, or in `java` beside `kotlin`.
    fn set_without_build(&self, top: &Path, file: &Path) -> SourceSetRef {
        let kotlin_root =
            file.ancestors().take_while(|folder| *folder != top).find(|folder| folder.ends_with("kotlin"));
        let root = kotlin_root.map_or_else(|| top.to_owned(), |root| root.with_file_name("java"));
        self.workspace.source_root_of(&root.join("Any.java"), "").set
    }

    fn is_data(&self, file: &Path) -> bool {
        let is_source = file.extension().is_some_and(|extension| extension != "xml");
        self.selection.is_unrelated(file, false) || (is_source && self.selection.resources_around(file).is_some())
    }

    fn sources_of(&self, set: &SourceSetRef) -> Vec<(PathBuf, String)> {
        let files = self.workspace.files_of(set).into_iter().flat_map(|root| root.files);
        files
            .filter_map(|file| Some((file.clone(), String::from_utf8_lossy(&fs::read(&file).ok()?).into_owned())))
            .collect()
    }

    fn shown(&self, file: &Path) -> String {
        portable(&self.selection.shown(file))
    }
}

/// A sample among the documents is no part of a Maven or Gradle build without Kotlin's library.
fn may_compile_kotlin(set: &SourceSetRef, file: &Path) -> bool {
    let is_among_sources = set.roots.iter().chain([&set.module.root.join("src")]).any(|root| file.starts_with(root));
    is_among_sources
        || !matches!(set.module.layout, Layout::Maven | Layout::Gradle)
        || set.libraries.iter().any(|library| library.is("org.jetbrains.kotlin:*"))
}

fn files_below(top: &Path) -> impl Iterator<Item = PathBuf> + Send + use<> {
    let entries = walk(top, Scope::LombokUsers, |entry| !is_stray_link(entry)).flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path)
}
