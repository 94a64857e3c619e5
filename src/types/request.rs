//! Gathers the drafts and the class paths for one inspection, and runs it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::drafts::{Drafted, FileKey, SeenFiles};
use super::inspector::{Draft, Inspection, Precedence};
use super::jvm::Jvm;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::parallel::in_order;
use crate::config::Settings;
use crate::java::model::facts::{self, Facts};
use crate::workspace::{self, Need, RootFiles, SourceRoot, SourceSetRef, Sources};

pub type Answered = Result<Arc<Facts>, Diagnostic>;

/// An inspection that is being filled with drafts.
pub struct Request<'a> {
    sources: &'a Sources,
    seen_files: &'a SeenFiles,
    inspection: Inspection,
    /// Each file that was added has the root that it was added to.
    files: HashMap<PathBuf, PathBuf>,
    /// A module that has a file of another's would see all of that root.
    pub refuses_shared_files: bool,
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

pub struct Answer {
    pub key: FileKey,
    /// This is the folder of the module for which the file was asked.
    pub module: PathBuf,
    pub facts: Facts,
    /// This tells whether its class path lacks the built classes, or why there is none.
    pub lacks_classes: Result<bool, Diagnostic>,
}

impl Answer {
    /// A type that javac lacks may be one that the build generates.
    pub fn needs_built_classes(&self) -> bool {
        let lacks_type = self.facts.refusal.as_ref().is_some_and(|refusal| refusal.problem == Problem::NeedsTypes);
        lacks_type && matches!(self.lacks_classes, Ok(true))
    }

    pub fn into_entry(self) -> ((PathBuf, FileKey), Answered) {
        ((self.module, self.key), self.lacks_classes.map(|_| Arc::new(self.facts)))
    }
}

impl<'a> Request<'a> {
    pub(super) fn new(sources: &'a Sources, seen_files: &'a SeenFiles, inspection: Inspection) -> Request<'a> {
        let (files, roots_by_set, asked, asking_texts, extended_interfaces) = Default::default();
        Request {
            sources,
            seen_files,
            inspection,
            files,
            refuses_shared_files: false,
            roots_by_set,
            asked,
            asking_texts,
            extended_interfaces,
        }
    }

    pub fn run(mut self, idle_jvm: &mut Option<Jvm>, need: Need) -> Result<Vec<Answer>, Diagnostic> {
        let roots = BTreeMap::from_iter(self.asked.iter().map(|it| (it.root.clone(), Arc::clone(&it.settings))));
        let lacks_classes =
            BTreeMap::from_iter(roots.iter().map(|(root, settings)| (root, self.ask(root, settings, need))));
        let (facts, jvm) = self.inspection.run(&|path| {
            let text = self.asking_texts.get(path).map(String::as_str);
            self.seen_files.signatures(self.sources, path, text, &self.extended_interfaces)
        })?;
        *idle_jvm = Some(jvm);
        let answer = |(file, facts): (Asked, Facts)| Answer {
            key: file.key,
            module: file.root.set.module.root.clone(),
            facts,
            lacks_classes: lacks_classes[&file.root].clone(),
        };
        Ok(self.asked.into_iter().zip(facts).map(answer).collect())
    }

    /// Adds all that a root sees, and its questions. Tells whether its class path lacks the built classes.
    fn ask(&mut self, root: &SourceRoot, settings: &Settings, need: Need) -> Result<bool, Diagnostic> {
        let Sources { workspace, class_paths, .. } = self.sources;
        let seen = workspace.seen_from(&root.set);
        let option = settings.options.class_path.clone().unwrap_or_default();
        let class_path = class_paths.of(workspace, &option, root, &Vec::from_iter(seen.all().cloned()), need)?;

        let is_near = |set: &&SourceSetRef| set.module.root == root.set.module.root;
        let mut roots = vec![root.folder.clone()];
        for set in [&root.set].into_iter().chain(seen.certain.iter().take_while(is_near)) {
            roots.extend(self.add_source_set(set, &|_| false)?);
        }
        for folder in settings.options.source_path.iter().flatten() {
            roots.extend(self.add_roots(
                workspace::roots_below(&self.sources.current_dir.absolute(folder)),
                None,
                &|_| false,
            )?);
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
    pub fn add_source_set(
        &mut self,
        set: &SourceSetRef,
        is_wanted: &(dyn Fn(&Path) -> bool + Sync),
    ) -> Result<Vec<PathBuf>, Diagnostic> {
        if !self.roots_by_set.contains_key(set) {
            let roots = self.add_roots(self.sources.workspace.files_of(set), Some(set), is_wanted)?;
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
        let Request { sources, seen_files, .. } = *self;
        let mut used = Vec::new();
        for RootFiles { folder, files } in roots {
            let is_shared = |path: &PathBuf| {
                self.files.get(path).is_some_and(|root| *root != folder || !self.asking_texts.contains_key(path))
            };
            if self.refuses_shared_files && files.iter().any(is_shared) {
                return Err(Diagnostic::internal(None, "two source sets share a file"));
            }
            let new = Vec::from_iter(files.iter().filter(|&path| !self.files.contains_key(path)));
            // A file that we fail on is reported in its own turn.
            let draft = |path: &PathBuf| {
                if is_wanted(path) { Drafted::of_file(sources, path, true) } else { seen_files.drafted(sources, path) }
            };
            let mut outcome = Ok(());
            in_order(new.into_iter(), sources.jobs, draft, |drafted| {
                let Some(drafted) = drafted else { return ControlFlow::Continue(()) };
                let set = set.filter(|_| is_wanted(&drafted.key.0) && facts::has_markers(&drafted.text));
                outcome = self.add_draft(drafted, &folder, set);
                if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            outcome?;
            used.extend(files.iter().filter_map(|path| self.files.get(path)).cloned());
        }
        used.dedup();
        Ok(used)
    }

    /// Asks the questions of a file, whose text need not be on disk.
    pub fn add_asking(&mut self, path: &Path, text: &str, root: &SourceRoot) -> Result<(), Diagnostic> {
        self.asking_texts.insert(path.to_owned(), text.to_owned());
        let drafted = Drafted::asking(self.sources, path, text);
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
            self.sources.note_withheld_build(&key.0.with_file_name(""), &settings.options);
            self.asked.push(Asked { key, root, settings });
        }
        Ok(())
    }
}
