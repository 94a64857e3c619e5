//! Gets the facts for files that need types. The first such file of a module has all of the module inspected.
//!
//! No such file is rewritten before that, and any other file shows the same types before and after its rewrite. So
//! the facts don't depend on how far `apply` has got.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, PoisonError};

use rustc_hash::FxHashSet;

use super::Project;
use super::drafts::{self, Drafted};
use super::typing::{Answered, FileKey, Inspected, Typing, file_key};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::parallel::{in_order, on_worker};
use crate::config::{ClassPathOption, Settings};
use crate::expand::Expansion;
use crate::java;
use crate::java::model::facts::{self, Facts, Types};
use crate::types::{Draft, Inspection, Jvm, Precedence};
use crate::workspace::{self, Need, RootFiles, SourceRoot, SourceSetRef};

/// The file at hand, whose text need not be on disk.
struct Asking<'a> {
    path: &'a Path,
    text: &'a str,
    root: SourceRoot,
}

impl Project {
    /// Has `run` expand a file again with facts, if `untyped` lacks them.
    pub(super) fn with_types(
        &self,
        path: &Path,
        text: &str,
        settings: &Settings,
        untyped: Expansion,
        run: impl FnOnce(Types) -> Expansion,
    ) -> Expansion {
        let need = untyped.diagnostics.iter().find(|diagnostic| diagnostic.problem == Problem::NeedsTypes);
        let is_wanted = need.is_some() || !untyped.tidied.untyped.is_empty();
        let Some(typing) = self.typing.as_ref().filter(|typing| is_wanted && typing.covers(path)) else {
            return untyped;
        };
        let asking = Asking { path, text, root: self.workspace.source_root_of(path, &java::package_of(text)) };
        match self.facts(typing, &asking) {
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
        let mut entries = settings.options.source_path.clone().unwrap_or_default();
        if let Some(ClassPathOption::Given(libraries)) = &settings.options.class_path {
            entries.extend(libraries.iter().cloned());
        }
        if let Some(missing) = entries.iter().find(|entry| !entry.ends_with("*") && !entry.exists()) {
            return Some(format!("; {} does not exist", missing.display()));
        }
        let absent = self.workspace.absent_modules(&self.workspace.build_root(&root.set.module)?);
        Some(format!("; the module {} is not on disk", self.shown(absent.first()?).display()))
    }

    /// Has javac answer the markers in these texts, which stand for files of one module. The facts are in their order.
    pub(super) fn facts_of(&self, files: &[(&Path, String)]) -> Vec<Answered> {
        let inspect = |idle_jvm: &mut Option<Jvm>| {
            let mut request = Request::new(self, Inspection::new(idle_jvm.take())?);
            for (path, text) in files {
                let root = self.workspace.source_root_of(path, &java::package_of(text));
                request.add_asking(path, text, &root)?;
            }
            request.run(idle_jvm, Need::Libraries)
        };
        let Some(typing) = &self.typing else { return Vec::new() };
        let inspect = || inspect(&mut typing.inspected.write().unwrap_or_else(PoisonError::into_inner).idle_jvm);
        // A draft recurses as deep as its classes nest.
        match on_worker(inspect).flatten() {
            Ok(answers) => {
                answers.into_iter().map(|answer| answer.lacks_classes.map(|_| Arc::new(answer.facts))).collect()
            }
            Err(failure) => vec![Err(failure); files.len()],
        }
    }

    fn facts(&self, typing: &Typing, asking: &Asking) -> Answered {
        let Inspected { modules, files, idle_jvm } =
            &mut *typing.inspected.write().unwrap_or_else(PoisonError::into_inner);
        let (key, module) = (file_key(asking.path, asking.text), &asking.root.set.module.root);
        if !files.contains_key(&key) {
            // A file that the walk of its module missed gets a run of its own.
            let is_first = modules.get(module).cloned().transpose()?.is_none();
            let found = self.inspect(idle_jvm, asking, &|path| is_first && typing.covers(path), Need::Libraries);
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
        let mut request = Request::new(self, Inspection::new(idle_jvm.take())?);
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

/// An inspection that is being filled with drafts.
struct Request<'a> {
    project: &'a Project,
    inspection: Inspection,
    /// Each file that was added has the root that it was added to.
    files: HashMap<PathBuf, PathBuf>,
    roots_by_set: BTreeMap<SourceSetRef, Vec<PathBuf>>,
    asked: Vec<Asked>,
    /// These texts count in place of those on disk.
    asking_texts: HashMap<PathBuf, String>,
    extended_interfaces: FxHashSet<String>,
}

struct Asked {
    key: FileKey,
    root: SourceRoot,
    settings: Arc<Settings>,
}

struct Answer {
    key: FileKey,
    facts: Facts,
    /// This tells whether its class path lacks the built classes, or why there is none.
    lacks_classes: Result<bool, Diagnostic>,
}

impl<'a> Request<'a> {
    fn new(project: &'a Project, inspection: Inspection) -> Request<'a> {
        let (files, roots_by_set, asked, asking_texts, extended_interfaces) = Default::default();
        Request { project, inspection, files, roots_by_set, asked, asking_texts, extended_interfaces }
    }

    fn run(mut self, idle_jvm: &mut Option<Jvm>, need: Need) -> Result<Vec<Answer>, Diagnostic> {
        let roots = BTreeMap::from_iter(self.asked.iter().map(|it| (it.root.clone(), Arc::clone(&it.settings))));
        let lacks_classes =
            BTreeMap::from_iter(roots.iter().map(|(root, settings)| (root, self.ask(root, settings, need))));
        let (facts, jvm) = self.inspection.run(&|path| {
            let text = self.asking_texts.get(path).cloned().or_else(|| Some(self.project.read_file(path).ok()?.text));
            drafts::signatures(self.project, path, &text.unwrap_or_default(), &self.extended_interfaces)
        })?;
        *idle_jvm = Some(jvm);
        let answer = |(file, facts): (Asked, Facts)| Answer {
            key: file.key,
            facts,
            lacks_classes: lacks_classes[&file.root].clone(),
        };
        Ok(self.asked.into_iter().zip(facts).map(answer).collect())
    }

    /// Adds all that a root sees, and its questions. Tells whether its class path lacks the built classes.
    fn ask(&mut self, root: &SourceRoot, settings: &Settings, need: Need) -> Result<bool, Diagnostic> {
        let Project { workspace, class_paths, .. } = self.project;
        let seen = workspace.seen_from(&root.set);
        let option = settings.options.class_path.clone().unwrap_or_default();
        let class_path = class_paths.of(workspace, &option, root, &Vec::from_iter(seen.all().cloned()), need)?;

        let is_near = |set: &&SourceSetRef| set.module.root == root.set.module.root;
        let mut roots = vec![root.folder.clone()];
        for set in [&root.set].into_iter().chain(seen.certain.iter().take_while(is_near)) {
            roots.extend(self.add_source_set(set, &|_| false)?);
        }
        for folder in settings.options.source_path.iter().flatten() {
            roots.extend(self.add_roots(workspace::roots_below(&self.project.absolute(folder)), None, &|_| false)?);
        }
        let mut roots: Vec<_> = roots.into_iter().map(|root| (Precedence::OverClassPath, root)).collect();
        // What the build or the user says about the class path counts for more than our reading of the build files.
        for (precedence, sets) in [
            (Precedence::OverClassPath, &class_path.source_sets),
            (Precedence::UnderClassPath, &seen.certain),
            (Precedence::Doubtful, &seen.possible),
        ] {
            for set in sets {
                roots.extend(self.add_source_set(set, &|_| false)?.into_iter().map(|root| (precedence, root)));
            }
        }
        let mut met = HashSet::new();
        roots.retain(|(_, root)| met.insert(root.clone()));
        self.inspection.add_root(&roots, &class_path.entries, settings)?;
        Ok(class_path.lacks_classes)
    }

    /// Gives the roots that have the source set's files.
    fn add_source_set(
        &mut self,
        set: &SourceSetRef,
        is_wanted: &(dyn Fn(&Path) -> bool + Sync),
    ) -> Result<Vec<PathBuf>, Diagnostic> {
        if !self.roots_by_set.contains_key(set) {
            let roots = self.add_roots(self.project.workspace.files_of(set), Some(set), is_wanted)?;
            self.roots_by_set.insert(set.clone(), roots);
        }
        Ok(self.roots_by_set[set].clone())
    }

    fn add_roots(
        &mut self,
        roots: Vec<RootFiles>,
        set: Option<&SourceSetRef>,
        is_wanted: &(dyn Fn(&Path) -> bool + Sync),
    ) -> Result<Vec<PathBuf>, Diagnostic> {
        let (project, mut used) = (self.project, Vec::new());
        for RootFiles { folder, files } in roots {
            let new = Vec::from_iter(files.iter().filter(|&path| !self.files.contains_key(path)));
            // A file that we fail on is reported in its own turn.
            let draft = |path: &PathBuf| Drafted::of_file(project, path, is_wanted(path));
            let mut outcome = Ok(());
            in_order(new.into_iter(), project.typing.as_ref().map_or(1, |typing| typing.jobs), draft, |drafted| {
                let Some(drafted) = drafted else { return ControlFlow::Continue(()) };
                let set = set.filter(|_| is_wanted(&drafted.key.0) && facts::has_markers(&drafted.text));
                outcome = self.add_draft(drafted, &folder, set);
                if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
            outcome?;
            used.extend(files.iter().filter_map(|path| self.files.get(path)).cloned());
        }
        used.dedup();
        Ok(used)
    }

    /// Asks the questions of a file, whose text need not be on disk.
    fn add_asking(&mut self, path: &Path, text: &str, root: &SourceRoot) -> Result<(), Diagnostic> {
        self.asking_texts.insert(path.to_owned(), text.to_owned());
        let drafted = Drafted::asking(self.project, path, text);
        drafted.map_or(Ok(()), |drafted| self.add_draft(drafted, &root.folder, Some(&root.set)))
    }

    /// The file's questions are asked if it has a source set.
    fn add_draft(&mut self, drafted: Drafted, root: &Path, asked_in: Option<&SourceSetRef>) -> Result<(), Diagnostic> {
        let Drafted { key, settings, contents, extended_interfaces, text } = drafted;
        self.extended_interfaces.extend(extended_interfaces);
        let draft = Draft { root, path: &key.0, contents: &contents, text: &text, is_asked: asked_in.is_some() };
        self.inspection.add_draft(&draft)?;
        self.files.insert(key.0.clone(), root.to_owned());
        if let Some(set) = asked_in {
            let root = SourceRoot { set: set.clone(), folder: root.to_owned() };
            self.asked.push(Asked { key, root, settings });
        }
        Ok(())
    }
}
