//! Gets the facts for files that need types. The first such file of a module has all of the module inspected.
//!
//! No such file is rewritten before that, and any other file makes the same draft before and after its rewrite. So
//! the facts don't depend on how far `apply` has got.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::BuildHasher;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::FxBuildHasher;

use super::Project;
use super::source_roots::{self, Module};
use crate::config::Settings;
use crate::diagnostic::{Diagnostic, Problem};
use crate::expand::{self, Expansion};
use crate::java;
use crate::jdk::{self, ClassPathOption, ClassPaths, Draft, Failure, Inspection, SourceSet};
use crate::model::facts::{self, Facts, Types};

/// Where types come from. Without this, a project starts no Java.
#[derive(Default)]
pub struct Typing {
    class_path: ClassPathOption,
    source_path: Vec<PathBuf>,
    /// The absolute files and folders that the run is about.
    scope: Vec<PathBuf>,
    inspected: RwLock<Inspected>,
}

#[derive(Default)]
struct Inspected {
    modules: HashMap<PathBuf, Result<(), Failure>>,
    files: HashMap<FileKey, Result<Arc<Facts>, Failure>>,
}

/// A file's absolute path, and the hash of its text.
type FileKey = (PathBuf, u64);

/// The file at hand, whose text need not be on disk.
#[derive(Clone, Copy)]
struct Asking<'a> {
    path: &'a Path,
    text: &'a str,
}

fn key(path: &Path, text: &str) -> FileKey {
    (path.to_owned(), FxBuildHasher.hash_one(text))
}

impl Typing {
    pub fn new(class_path: ClassPathOption, source_path: Vec<PathBuf>, scope: Vec<PathBuf>) -> Typing {
        Typing { class_path, source_path, scope, ..Typing::default() }
    }

    /// Results leave in order, so those of later files would pile up while Java runs.
    pub(super) fn wait_for_java(&self) {
        drop(self.inspected.read());
    }

    fn covers(&self, path: &Path) -> bool {
        self.scope.iter().any(|chosen| path.starts_with(chosen))
    }
}

impl Project {
    /// Expands a file again with facts, if `untyped` lacks them.
    pub(super) fn with_types(&self, path: &Path, text: &str, settings: &Settings, untyped: Expansion) -> Expansion {
        let need = untyped.diagnostics.iter().find(|diagnostic| diagnostic.problem == Problem::NeedsTypes);
        let Some((need, typing)) = need.zip(self.typing.as_ref().filter(|typing| typing.covers(path))) else {
            return untyped;
        };
        match self.facts(typing, Asking { path, text }) {
            Ok(facts) => expand::expand(text, &Settings { types: Types::Known(facts), ..settings.clone() }),
            Err(Failure { cause, output, remedy }) => {
                let detail = output.lines().next().map(|line| format!(": {line}")).unwrap_or_default();
                let cause = format!("{}, and {cause}{detail}", need.cause);
                Expansion { diagnostics: vec![Diagnostic { cause, remedy, ..need.clone() }], ..untyped }
            }
        }
    }

    fn facts(&self, typing: &Typing, asking: Asking) -> Result<Arc<Facts>, Failure> {
        let Inspected { modules, files } = &mut *typing.inspected.write().unwrap_or_else(PoisonError::into_inner);
        let key = key(asking.path, asking.text);
        if !files.contains_key(&key) {
            let module = Module::of(self, asking.path, &java::package_of(asking.text));
            // A file that the walk of its module missed gets a run of its own.
            let is_first = modules.get(&module.folder).cloned().transpose()?.is_none();
            let found = self.inspect(typing, &module, asking, |path| is_first && typing.covers(path));
            modules.entry(module.folder).or_insert(found.map(|found| files.extend(found))).clone()?;
        }
        files.get(&key).cloned().unwrap_or_else(|| Ok(Arc::default()))
    }

    fn inspect(
        &self,
        typing: &Typing,
        module: &Module,
        asking: Asking,
        is_wanted: impl Fn(&Path) -> bool,
    ) -> Result<Vec<(FileKey, Result<Arc<Facts>, Failure>)>, Failure> {
        let mut inspection = Inspection::new()?;
        let mut paths = module.files(self);
        let own_count = paths.len();
        for folder in &typing.source_path {
            paths.extend(source_roots::files_below(folder)?);
        }
        let (mut own_roots, mut other_roots, mut met) = (BTreeSet::new(), Vec::new(), BTreeSet::new());
        let (mut asked, mut settings_by_root) = (Vec::new(), BTreeMap::new());
        for (index, path) in [asking.path.to_owned()].iter().chain(&paths).enumerate() {
            let text = if index == 0 { asking.text.to_owned() } else { self.read_file(path).text };
            let contents = java::contents(&text);
            let root = jdk::source_root(path, &contents.package).to_owned();
            let is_own = index <= own_count;
            if (is_own && !module.has_root(&root)) || !met.insert(path.clone()) {
                continue;
            }
            let Ok(settings) = self.settings(path.parent().unwrap_or(path)) else { continue };
            // A file that we fail on is reported in its own turn.
            let draft = panic::catch_unwind(AssertUnwindSafe(|| expand::draft(&text, &settings))).unwrap_or_default();
            let is_asked = index == 0 || (is_own && is_wanted(path) && facts::has_markers(&draft));
            inspection.add_draft(&Draft { root: &root, path, contents: &contents, text: &draft, is_asked })?;
            if is_asked {
                asked.push((key(path, &text), root.clone()));
                settings_by_root.entry(root.clone()).or_insert(settings);
            }
            if is_own {
                own_roots.insert(root);
            } else if !other_roots.contains(&root) {
                other_roots.push(root);
            }
        }

        let set_of = |root: &PathBuf| SourceSet { module: module.build_folder(), root: root.clone() };
        let class_paths =
            ClassPaths::resolve(&typing.class_path, &Vec::from_iter(settings_by_root.keys().map(set_of)))?;
        for (root, settings) in &settings_by_root {
            let Ok(class_path) = class_paths.of(&set_of(root)) else { continue };
            let mut roots = source_roots::seen_from(root, &own_roots, &module.folder);
            let others: Vec<&Path> =
                other_roots.iter().map(PathBuf::as_path).filter(|other| !roots.contains(other)).collect();
            roots.extend(others);
            inspection.add_root(&roots, &class_path, settings)?;
        }
        let found = asked.into_iter().zip(inspection.run()?);
        Ok(found.map(|((key, root), facts)| (key, class_paths.of(&set_of(&root)).map(|_| Arc::new(facts)))).collect())
    }
}
