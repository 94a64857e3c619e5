//! Gets the facts for files that need types. The first such file of a module has all of the module inspected.
//!
//! No such file is rewritten before that, and any other file makes the same draft before and after its rewrite. So
//! the facts don't depend on how far `apply` has got.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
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
use crate::jdk::{self, ClassPathOption, ClassPaths, Draft, Failure, Inspection, Jvm, SourceSet};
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
    files: HashMap<FileKey, Answered>,
    idle_jvm: Option<Jvm>,
}

/// A file's absolute path, and the hash of its text.
type FileKey = (PathBuf, u64);

type Answered = Result<Arc<Facts>, Failure>;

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

    /// Like javac we pass over an entry that isn't there, since build tools list such. It may explain a missing type.
    fn missing_entry(&self) -> Option<String> {
        let libraries = if let ClassPathOption::Given(entries) = &self.class_path { &entries[..] } else { &[] };
        let missing =
            libraries.iter().chain(&self.source_path).find(|entry| !entry.ends_with("*") && !entry.exists())?;
        Some(format!("; {} does not exist", missing.display()))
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
            Ok(facts) => {
                let mut typed = expand::expand(text, &Settings { types: Types::Known(facts), ..settings.clone() });
                let unmet = typed.diagnostics.iter_mut().filter(|diagnostic| diagnostic.problem == Problem::NeedsTypes);
                unmet.for_each(|diagnostic| diagnostic.remedy.extend(typing.missing_entry()));
                Expansion { has_asked_javac: true, ..typed }
            }
            Err(Failure { cause, output, remedy }) => {
                let detail = output.lines().next().map(|line| format!(": {line}")).unwrap_or_default();
                let cause = format!("{}, and {cause}{detail}", need.cause);
                Expansion { diagnostics: vec![Diagnostic { cause, remedy, ..need.clone() }], ..untyped }
            }
        }
    }

    fn facts(&self, typing: &Typing, asking: Asking) -> Answered {
        let Inspected { modules, files, idle_jvm } =
            &mut *typing.inspected.write().unwrap_or_else(PoisonError::into_inner);
        let key = key(asking.path, asking.text);
        if !files.contains_key(&key) {
            let module = Module::of(self, asking.path, &java::package_of(asking.text));
            // A file that the walk of its module missed gets a run of its own.
            let is_first = modules.get(&module.folder).cloned().transpose()?.is_none();
            let found = self.inspect(typing, idle_jvm, &module, asking, |path| is_first && typing.covers(path));
            let outcome = found.map(|found| files.extend(found));
            modules.insert(module.folder, outcome.clone());
            outcome?;
        }
        files.get(&key).cloned().unwrap_or_else(|| Ok(Arc::default()))
    }

    fn inspect(
        &self,
        typing: &Typing,
        idle_jvm: &mut Option<Jvm>,
        module: &Module,
        asking: Asking,
        is_wanted: impl Fn(&Path) -> bool,
    ) -> Result<Vec<(FileKey, Answered)>, Failure> {
        let inspection = Inspection::new(idle_jvm.take().map_or_else(Jvm::start, Ok)?)?;
        let mut request = Request { project: self, inspection, met: HashSet::new(), asked: Vec::new() };
        let mut own_roots = BTreeSet::from_iter(request.add(asking.path, asking.text, |_| true, |_| true)?);
        for path in module.files(self) {
            let is_asked = |draft: &str| is_wanted(&path) && facts::has_markers(draft);
            own_roots.extend(request.add(
                &path,
                &self.read_file(&path).map(|file| file.text).unwrap_or_default(),
                |root| module.has_root(root),
                is_asked,
            )?);
        }
        let mut other_roots = Vec::new();
        for path in typing.source_path.iter().flat_map(|folder| source_roots::java_files(folder, |_| true)) {
            let root = request.add(
                &path,
                &self.read_file(&path).map(|file| file.text).unwrap_or_default(),
                |_| true,
                |_| false,
            )?;
            other_roots.extend(root.filter(|root| !other_roots.contains(root)));
        }

        let Request { mut inspection, asked, .. } = request;
        let set_of = |root: &Path| SourceSet { module: module.build_folder(), root: root.to_owned() };
        let sets = BTreeMap::from_iter(asked.iter().map(|file| (set_of(&file.root), &file.settings)));
        let class_paths = ClassPaths::resolve(&typing.class_path, &Vec::from_iter(sets.keys().cloned()))?;
        for (set, settings) in sets {
            let Ok(class_path) = class_paths.of(&set) else { continue };
            let mut roots = source_roots::seen_from(&set.root, &own_roots, &module.folder);
            roots.extend(other_roots.iter().filter(|other| !own_roots.contains(*other)).map(PathBuf::as_path));
            inspection.add_root(&roots, &class_path, settings)?;
        }
        let answered =
            |(file, facts): (Asked, Facts)| (file.key, class_paths.of(&set_of(&file.root)).map(|_| Arc::new(facts)));
        let (facts, jvm) = inspection.run()?;
        *idle_jvm = Some(jvm);
        Ok(asked.into_iter().zip(facts).map(answered).collect())
    }
}

/// An inspection that is being filled with drafts.
struct Request<'a> {
    project: &'a Project,
    inspection: Inspection,
    met: HashSet<PathBuf>,
    asked: Vec<Asked>,
}

struct Asked {
    key: FileKey,
    root: PathBuf,
    settings: Arc<Settings>,
}

impl Request<'_> {
    /// Adds a file once, if `takes` its source root, and gives that root. `is_asked` gets the draft.
    fn add(
        &mut self,
        path: &Path,
        text: &str,
        takes: impl Fn(&Path) -> bool,
        is_asked: impl Fn(&str) -> bool,
    ) -> Result<Option<PathBuf>, Failure> {
        let contents = java::contents(text);
        let root = jdk::source_root(path, &contents.package);
        if !takes(root) || !self.met.insert(path.to_owned()) {
            return Ok(None);
        }
        // A file that we fail on is reported in its own turn.
        let Ok(settings) = self.project.settings(path.parent().unwrap_or(path)) else { return Ok(None) };
        let draft = panic::catch_unwind(AssertUnwindSafe(|| expand::draft(text, &settings))).unwrap_or_default();
        let is_asked = is_asked(&draft);
        self.inspection.add_draft(&Draft { root, path, contents: &contents, text: &draft, is_asked })?;
        self.asked.extend(is_asked.then(|| Asked { key: key(path, text), root: root.to_owned(), settings }));
        Ok(Some(root.to_owned()))
    }
}
