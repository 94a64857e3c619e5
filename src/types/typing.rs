//! Gets the facts for files that need types. The first such file of a module has all of the module inspected.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, RwLock};

use super::drafts::{FileKey, SeenFiles, file_key, seems_to_have_variables};
use super::inspector::Inspection;
use super::jvm::Jvm;
use super::request::{Answer, Answered, Request};
use crate::base::diagnostic::Diagnostic;
use crate::base::parallel::map_in_order;
use crate::java;
use crate::workspace::{Module, Need, SourceRoot, Sources};

/// So many keep the cores busy, and their drafts still take little memory.
const MAX_MODULES_AT_ONCE: usize = 16;

/// What javac has answered so far in a run.
pub struct Typing<'a> {
    pub(super) sources: &'a Sources,
    /// The run is about these absolute files and folders.
    scope: Vec<PathBuf>,
    inspected: RwLock<Inspected>,
    seen_files: SeenFiles,
    modules_with_variables: OnceLock<Vec<Arc<Module>>>,
    jvm: SharedJvm,
}

/// Holds the JVM between two inspections. A command that reads several projects gives all of them the same.
#[derive(Clone, Default)]
pub struct SharedJvm(Arc<Mutex<Option<Jvm>>>);

impl SharedJvm {
    fn idle(&self) -> MutexGuard<'_, Option<Jvm>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Default)]
struct Inspected {
    modules: HashMap<PathBuf, Result<(), Diagnostic>>,
    /// The key starts with the folder of a module, since several may compile one file.
    files: HashMap<(PathBuf, FileKey), Answered>,
    /// An inspection of several modules has failed, so no more are tried.
    takes_modules_alone: bool,
}

/// The file at hand, whose text need not be on disk.
pub(super) struct Asking<'a> {
    pub path: &'a Path,
    pub text: &'a str,
    pub root: SourceRoot,
}

impl<'a> Typing<'a> {
    pub fn new(sources: &'a Sources, scope: Vec<PathBuf>) -> Typing<'a> {
        Typing {
            sources,
            scope,
            inspected: RwLock::default(),
            seen_files: SeenFiles::default(),
            modules_with_variables: OnceLock::new(),
            jvm: SharedJvm::default(),
        }
    }

    pub fn with_jvm(self, jvm: SharedJvm) -> Typing<'a> {
        Typing { jvm, ..self }
    }

    /// Results leave in order, so those of later files would pile up while Java runs.
    pub fn wait_for_java(&self) {
        drop(self.inspected.read());
    }

    pub(super) fn covers(&self, path: &Path) -> bool {
        self.scope.iter().any(|chosen| path.starts_with(chosen))
    }

    /// Has javac answer the markers in these texts, which stand for files of one module. The facts are in their order.
    pub fn facts_of(&self, files: &[(&Path, String)]) -> Vec<Answered> {
        let inspect = |idle_jvm: &mut Option<Jvm>| {
            let mut request =
                Request::new(self.sources, &self.seen_files, Inspection::new(idle_jvm.take(), self.sources.jobs)?);
            for (path, text) in files {
                let root = self.sources.workspace.source_root_of(path, &java::package_of(text));
                request.add_asking(path, text, &root)?;
            }
            request.run(idle_jvm, Need::Libraries)
        };
        match inspect(&mut self.jvm.idle()) {
            Ok(answers) => answers.into_iter().map(|answer| answer.into_entry().1).collect(),
            Err(failure) => vec![Err(failure); files.len()],
        }
    }

    pub(super) fn facts(&self, asking: &Asking) -> Answered {
        let inspected = &mut *self.inspected.write().unwrap_or_else(PoisonError::into_inner);
        let module = &asking.root.set.module;
        let key = (module.root.clone(), file_key(asking.path, asking.text));
        let is_new = !inspected.modules.contains_key(&module.root);
        if is_new && !inspected.takes_modules_alone && seems_to_have_variables(asking.text) {
            self.inspect_with_other_modules(asking, inspected);
        }
        let Inspected { modules, files, .. } = inspected;
        if !files.contains_key(&key) {
            // A file that the walk of its module missed gets a run of its own.
            let is_first = modules.get(&module.root).cloned().transpose()?.is_none();
            let inspect = |need: Need| self.inspect(asking, &[module], &|path| is_first && self.covers(path), need);
            let mut found = inspect(Need::Libraries);
            if found.iter().flatten().any(Answer::needs_built_classes) {
                found = inspect(Need::Classes);
            }
            let outcome = found.map(|found| files.extend(found.into_iter().map(Answer::into_entry)));
            modules.insert(module.root.clone(), outcome.clone());
            outcome?;
        }
        files.get(&key).cloned().unwrap_or_else(|| Ok(Arc::default()))
    }

    /// Where `val` needs types in one module, it does in the others of the build, and javac can take them in parallel.
    /// A module that this leaves unanswered gets a run of its own, which also reports any failure.
    fn inspect_with_other_modules(&self, asking: &Asking, inspected: &mut Inspected) {
        let (own, workspace) = (&asking.root.set.module, &self.sources.workspace);
        let is_open = |module: &&Arc<Module>| module.root != own.root && !inspected.modules.contains_key(&module.root);
        let others = self.modules_with_variables().iter().filter(is_open);
        let others = others.filter(|module| workspace.build_root(module) == workspace.build_root(own));
        let modules = Vec::from_iter([own].into_iter().chain(others).take(MAX_MODULES_AT_ONCE));
        if modules.len() == 1 {
            return;
        }
        let answers = self.inspect(asking, &modules, &|path| self.covers(path), Need::Libraries).ok();
        let Some(answers) = answers.filter(|answers| answers.iter().all(|answer| answer.lacks_classes.is_ok())) else {
            inspected.takes_modules_alone = true;
            return;
        };
        let unanswered: HashSet<PathBuf> =
            answers.iter().filter(|answer| answer.needs_built_classes()).map(|answer| answer.module.clone()).collect();
        let answered = modules.iter().filter(|module| !unanswered.contains(&module.root));
        inspected.modules.extend(answered.map(|module| (module.root.clone(), Ok(()))));
        let answers = answers.into_iter().filter(|answer| !unanswered.contains(&answer.module));
        inspected.files.extend(answers.map(Answer::into_entry));
    }

    fn modules_with_variables(&self) -> &[Arc<Module>] {
        let Sources { selection, current_dir, workspace, jobs, .. } = self.sources;
        let module_of = |path: PathBuf| {
            let text = self.sources.read(&path).ok().filter(|file| seems_to_have_variables(&file.text))?.text;
            Some(workspace.source_root_of(&path, &java::package_of(&text)).set.module)
        };
        self.modules_with_variables.get_or_init(|| {
            let paths = selection.files().flatten().map(|source| current_dir.absolute(&source.path));
            let modules = map_in_order(paths.filter(|path| self.covers(path)), *jobs, module_of);
            let mut met = HashSet::new();
            modules.into_iter().flatten().filter(|module| met.insert(module.root.clone())).collect()
        })
    }

    fn inspect(
        &self,
        asking: &Asking,
        modules: &[&Arc<Module>],
        is_wanted: &(dyn Fn(&Path) -> bool + Sync),
        need: Need,
    ) -> Result<Vec<Answer>, Diagnostic> {
        let idle_jvm = &mut *self.jvm.idle();
        let mut request =
            Request::new(self.sources, &self.seen_files, Inspection::new(idle_jvm.take(), self.sources.jobs)?);
        request.refuses_shared_files = modules.len() > 1;
        request.add_asking(asking.path, asking.text, &asking.root)?;
        for set in modules.iter().flat_map(|module| module.sets()) {
            request.add_source_set(&set, is_wanted)?;
        }
        request.run(idle_jvm, need)
    }
}
