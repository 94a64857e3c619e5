//! Gets the facts for files that need types. The first such file of a module has all of the module inspected.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock};

use super::drafts::{FileKey, SeenFiles, file_key};
use super::inspector::Inspection;
use super::jvm::Jvm;
use super::request::{Answer, Answered, Request};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::parallel::on_worker;
use crate::config::{ClassPathOption, Settings};
use crate::expand::Expansion;
use crate::java;
use crate::java::model::facts::Types;
use crate::workspace::{Need, SourceRoot, Sources};

/// What javac has answered so far in a run.
pub struct Typing<'a> {
    sources: &'a Sources,
    /// The run is about these absolute files and folders.
    scope: Vec<PathBuf>,
    inspected: RwLock<Inspected>,
    seen_files: SeenFiles,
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
    files: HashMap<FileKey, Answered>,
}

/// The file at hand, whose text need not be on disk.
struct Asking<'a> {
    path: &'a Path,
    text: &'a str,
    root: SourceRoot,
}

impl<'a> Typing<'a> {
    pub fn new(sources: &'a Sources, scope: Vec<PathBuf>) -> Typing<'a> {
        Typing {
            sources,
            scope,
            inspected: RwLock::default(),
            seen_files: SeenFiles::default(),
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

    fn covers(&self, path: &Path) -> bool {
        self.scope.iter().any(|chosen| path.starts_with(chosen))
    }

    /// Has `run` expand a file again with facts, if `untyped` lacks them.
    pub fn with_types(
        &self,
        path: &Path,
        text: &str,
        settings: &Settings,
        untyped: Expansion,
        run: impl FnOnce(Types) -> Expansion,
    ) -> Expansion {
        let need = untyped.diagnostics.iter().find(|diagnostic| diagnostic.problem == Problem::NeedsTypes);
        let is_wanted = need.is_some() || untyped.tidied.wants_types;
        if !is_wanted || !self.covers(path) {
            return untyped;
        }
        let asking = Asking { path, text, root: self.sources.workspace.source_root_of(path, &java::package_of(text)) };
        match self.facts(&asking) {
            Ok(facts) => {
                let mut typed = run(Types::Known(&facts));
                for unmet in typed.diagnostics.iter_mut().filter(|diagnostic| diagnostic.problem == Problem::NeedsTypes)
                {
                    unmet.remedy.extend(self.missing_place(&asking.root, settings));
                }
                // What a rule learns from javac holds in any release.
                Expansion { has_asked_javac: need.is_some(), ..typed }
            }
            Err(Diagnostic { cause, output, remedy, .. }) => {
                // A rule does without.
                let Some(need) = need else { return untyped };
                let detail = output.lines().next().map(|line| format!(": {line}")).unwrap_or_default();
                let cause = format!("{}, and {cause}{detail}", need.cause);
                Expansion { diagnostics: vec![Diagnostic { cause, remedy, ..need.clone() }], ..untyped }
            }
        }
    }

    /// Like javac we pass over an entry that isn't there, since build tools list such. It may explain a missing type.
    fn missing_place(&self, root: &SourceRoot, settings: &Settings) -> Option<String> {
        if matches!(settings.options.class_path, Some(ClassPathOption::Withheld)) {
            return Some("; `classpath = \"auto\"` in unlombok.toml starts no build without the flag".to_owned());
        }
        let mut entries = settings.options.source_path.clone().unwrap_or_default();
        entries.extend(settings.options.class_path.iter().flat_map(ClassPathOption::entries).cloned());
        if let Some(missing) = entries.iter().find(|entry| !entry.ends_with("*") && !entry.exists()) {
            return Some(format!("; {} does not exist", missing.display()));
        }
        let absent = self.sources.workspace.absent_modules(&self.sources.workspace.build_root(&root.set.module)?);
        Some(format!("; the module {} is not on disk", self.sources.current_dir.shown(absent.first()?).display()))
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
        let inspect = || inspect(&mut self.jvm.idle());
        // A draft recurses as deep as its classes nest.
        match on_worker(inspect).flatten() {
            Ok(answers) => {
                answers.into_iter().map(|answer| answer.lacks_classes.map(|_| Arc::new(answer.facts))).collect()
            }
            Err(failure) => vec![Err(failure); files.len()],
        }
    }

    fn facts(&self, asking: &Asking) -> Answered {
        let Inspected { modules, files } = &mut *self.inspected.write().unwrap_or_else(PoisonError::into_inner);
        let (key, module) = (file_key(asking.path, asking.text), &asking.root.set.module.root);
        if !files.contains_key(&key) {
            // A file that the walk of its module missed gets a run of its own.
            let is_first = modules.get(module).cloned().transpose()?.is_none();
            let found =
                self.inspect(&mut self.jvm.idle(), asking, &|path| is_first && self.covers(path), Need::Libraries);
            let outcome = found.map(|found| files.extend(found));
            modules.insert(module.clone(), outcome.clone());
            outcome?;
        }
        files.get(&key).cloned().unwrap_or_else(|| Ok(Arc::default()))
    }

    fn inspect(
        &self,
        idle_jvm: &mut Option<Jvm>,
        asking: &Asking,
        is_wanted: &(dyn Fn(&Path) -> bool + Sync),
        need: Need,
    ) -> Result<Vec<(FileKey, Answered)>, Diagnostic> {
        let mut request =
            Request::new(self.sources, &self.seen_files, Inspection::new(idle_jvm.take(), self.sources.jobs)?);
        request.add_asking(asking.path, asking.text, &asking.root)?;
        for set in asking.root.set.module.sets() {
            request.add_source_set(&set, is_wanted)?;
        }
        let mut answers = Vec::new();
        for Answer { key, facts, lacks_classes } in request.run(idle_jvm, need)? {
            let lacks_type = facts.refusal.as_ref().is_some_and(|refusal| refusal.problem == Problem::NeedsTypes);
            // The type may be one that the build generates.
            if lacks_type && matches!(lacks_classes, Ok(true)) {
                return self.inspect(idle_jvm, asking, is_wanted, Need::Classes);
            }
            answers.push((key, lacks_classes.map(|_| Arc::new(facts))));
        }
        Ok(answers)
    }
}
