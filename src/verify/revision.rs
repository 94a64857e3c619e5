//! `verify --base`: compares what the project's own build makes of a revision and of the working tree.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::builds::{compare_contents, compare_loaded};
use super::compare::{Change, Report, paired};
use super::coverage::{self, Compared};
use super::load::{self, Contents};
use super::volatile;
use crate::base::diagnostic::Diagnostic;
use crate::base::git;
use crate::base::parallel::map_in_order;
use crate::config::Options;
use crate::lombok::jar::explain_lombok_crash;
use crate::workspace::{
    BothBuilds, BuildOutput, Built, LombokOnPath, Module, Scope, Sources, is_build_file, is_java, walk,
};

/// All paths are the user's, and absolute.
#[derive(Default)]
pub struct RevisionVerdict {
    /// Each folder of output has its own report.
    pub reports: Vec<(PathBuf, Report)>,
    /// `--exclude` matches this many files.
    pub set_aside: usize,
    /// The revision builds these modules, and the working tree doesn't.
    pub broken: Vec<Diagnostic>,
    /// The revision doesn't build these.
    pub failures: Vec<Diagnostic>,
    /// The build passes over these source sets, though they have Java files.
    pub unbuilt: Vec<(PathBuf, String)>,
    pub lomboks: Vec<LombokOnPath>,
    pub changed_files: usize,
    /// These sources have changed, and have gone into nothing that was compared.
    pub uncovered: BTreeSet<PathBuf>,
    /// These resources and members differ only as they do between two builds of the revision.
    pub volatile: Vec<String>,
}

pub fn verify_revision(sources: &Sources, revision: &str) -> Result<RevisionVerdict, Diagnostic> {
    let selection = &sources.selection;
    let mut verdict = RevisionVerdict::default();
    let named: Vec<Arc<Module>> = selection.roots().iter().filter_map(|it| sources.workspace.module_of(it)).collect();
    let is_wanted = |module: &Path| {
        let is_chosen =
            named.iter().any(|it| it.root == module) || selection.roots().iter().any(|it| module.starts_with(it));
        is_chosen && !selection.flags_exclude(&sources.current_dir, module, true)
    };
    let mut covered = BTreeSet::new();
    for top in builds(sources)? {
        // In a flat layout, the modules lie beside the folder in which the build starts.
        let is_named = selection.roots().contains(&top.root);
        let is_wanted = |module: &Path| {
            is_wanted(module) || (is_named && !selection.flags_exclude(&sources.current_dir, module, true))
        };
        require_tracked(selection.roots(), &top.root)?;
        let both = sources.workspace.build_both(&top, revision, &is_wanted, sources.class_paths.options())?;
        let mut comparison = Comparison { sources, revision, top: &top, both };
        let outputs = comparison.add_to(&mut verdict, &is_wanted)?;
        let both = comparison.both;
        let modules = BTreeSet::from_iter(both.after.outputs.iter().map(|it| &it.module).filter(|it| is_wanted(it)));
        for file in both.changed.iter().filter(|file| coverage::is_source(file)) {
            let at_revision = &both.locate(file)[0];
            // The project's own plugins have run, and what they do shows in the output.
            let is_build_logic = !is_java(file) && both.after.build_logic.iter().any(|folder| file.starts_with(folder));
            if is_build_logic || coverage::is_covered(file, if file.exists() { file } else { at_revision }, &outputs) {
                covered.insert(file.clone());
            } else if is_selected(sources, file, &modules) {
                verdict.uncovered.insert(file.clone());
            }
        }
        verdict.changed_files += both.changed.len();
        verdict.lomboks.extend(both.after.lomboks.into_iter().filter(|it| is_wanted(&it.module)));
    }
    verdict.uncovered.retain(|file| !covered.contains(file));
    Ok(verdict)
}

/// What Git ignores is the same on both sides, though it may be a repository of its own that has changed.
fn require_tracked(paths: &[PathBuf], build: &Path) -> Result<(), Diagnostic> {
    let Some(repository) = git::repository_of(build) else { return Ok(()) };
    let inner = Vec::from_iter(paths.iter().filter(|path| path.starts_with(repository) && *path != repository));
    let ignored = if inner.is_empty() { Vec::new() } else { git::ignored(repository).unwrap_or_default() };
    match inner.into_iter().find(|path| ignored.iter().any(|folder| path.starts_with(folder))) {
        Some(path) => {
            let (path, repository) = (path.display(), repository.display());
            Err(Diagnostic::cannot_build_both(format!(
                "{path} belongs to the build in {repository}, where Git ignores it"
            )))
        }
        None => Ok(()),
    }
}

/// Tells whether a file lies in one of the user's paths, or in a module beside them that they have chosen.
fn is_selected(sources: &Sources, file: &Path, modules: &BTreeSet<&PathBuf>) -> bool {
    let roots = sources.selection.roots();
    let beside = modules.iter().copied().filter(|module| !roots.iter().any(|root| root.starts_with(module)));
    let is_excluded = |path: &Path| sources.selection.flags_exclude(&sources.current_dir, path, path != file);
    roots
        .iter()
        .chain(beside)
        .any(|top| file.starts_with(top) && !file.ancestors().take_while(|path| path != top).any(is_excluded))
}

/// Gives the build around each path, or else the outermost ones below it.
fn builds(sources: &Sources) -> Result<Vec<Arc<Module>>, Diagnostic> {
    let selection = &sources.selection;
    let mut builds: BTreeMap<PathBuf, Arc<Module>> = BTreeMap::new();
    for root in selection.roots() {
        root.metadata().map_err(|error| Diagnostic::cannot_read(root, error))?;
        let mut found = Vec::from_iter(sources.workspace.build_of(root));
        if found.is_empty() {
            let is_wanted =
                |entry: &walkdir::DirEntry| !selection.flags_exclude(root, entry.path(), entry.file_type().is_dir());
            let files = walk(root, Scope::BuildInputs, is_wanted).flatten().map(walkdir::DirEntry::into_path);
            let mut folders: Vec<PathBuf> =
                files.filter(|it| is_build_file(it)).map(|it| it.with_file_name("")).collect();
            folders.sort_unstable();
            folders.dedup_by(|inner, outer| inner.starts_with(outer));
            found.extend(folders.iter().filter_map(|folder| sources.workspace.build_of(folder)));
        }
        if found.is_empty() {
            let cause = format!("{} has no Maven or Gradle build", root.display());
            return Err(Diagnostic::cannot_build_both(cause));
        }
        builds.extend(found.into_iter().map(|top| (top.root.clone(), top)));
    }
    Ok(builds.into_values().collect())
}

struct Comparison<'a> {
    sources: &'a Sources,
    revision: &'a str,
    top: &'a Module,
    both: BothBuilds,
}

/// What the comparison of one folder of output gives.
struct Outcome {
    folder: PathBuf,
    compared: Compared,
    report: Report,
    /// `--exclude` matches this many of its files.
    set_aside: usize,
}

impl Comparison<'_> {
    fn add_to(
        &mut self,
        verdict: &mut RevisionVerdict,
        is_wanted: &dyn Fn(&Path) -> bool,
    ) -> Result<Vec<Compared>, Diagnostic> {
        let folders = self.built_folders(verdict, is_wanted);
        // A supertype in another module decides whether a class is serializable.
        let built_before = self.both.before.outputs.iter().flat_map(|output| output.folders.iter().flatten());
        let class_path: Vec<PathBuf> =
            built_before.map(|it| self.both.locate(it).swap_remove(0)).filter(|it| it.is_dir()).collect();
        let outcomes = map_in_order(folders.iter(), 0, |(folder, module)| self.compare(folder, module, &class_path))?;
        let mut outcomes = outcomes.into_iter().collect::<Result<Vec<_>, _>>()?;
        for outcome in &mut outcomes {
            let module = &outcome.compared.module;
            // A module that keeps its Lombok may go on using it.
            if self.both.after.lomboks.iter().any(|lombok| lombok.module == *module && lombok.library.is_none()) {
                outcome.report.differences.retain(|difference| !matches!(difference.change, Change::NeedsLombok(_)));
            }
        }
        verdict.volatile.extend(self.set_aside_volatile(&mut outcomes)?);
        let mut outputs = Vec::new();
        for Outcome { folder, compared, report, set_aside } in outcomes {
            verdict.reports.push((folder, report));
            verdict.set_aside += set_aside;
            outputs.push(compared);
        }
        Ok(outputs)
    }

    /// Gives each folder that both sides have built, with its module. What has failed goes into the verdict.
    fn built_folders(
        &self,
        verdict: &mut RevisionVerdict,
        is_wanted: &dyn Fn(&Path) -> bool,
    ) -> BTreeMap<PathBuf, PathBuf> {
        let BothBuilds { before, after, .. } = &self.both;
        let has_built_any = |built: &Built| built.outputs.iter().any(|output| output.folders.is_some());
        if !has_built_any(before) && !before.errors.is_empty() {
            verdict.failures.push(self.failure_of_revision(&self.top.root));
            return BTreeMap::new();
        }
        if !has_built_any(after) && !after.errors.is_empty() {
            verdict.broken.push(self.failure_of_result(&self.top.root));
            return BTreeMap::new();
        }
        let by_name = |built: &Built| -> BTreeMap<(PathBuf, String), Option<Vec<PathBuf>>> {
            let entry = |it: &BuildOutput| ((it.module.clone(), it.source_set.clone()), it.folders.clone());
            built.outputs.iter().filter(|output| is_wanted(&output.module)).map(entry).collect()
        };
        let (mut folders, mut failed, mut broken) = (BTreeMap::new(), BTreeSet::new(), BTreeSet::new());
        for ((module, source_set), sides) in paired(by_name(before), by_name(after)) {
            match sides {
                (Some(None), _) => drop(failed.insert(module)),
                (_, Some(None)) => drop(broken.insert(module)),
                (before, after) => {
                    let own: Vec<PathBuf> = [before, after].into_iter().flatten().flatten().flatten().collect();
                    let is_empty = own.iter().flat_map(|folder| self.both.locate(folder)).all(|it| !it.exists());
                    if is_empty && self.has_sources(&module, &source_set) {
                        verdict.unbuilt.push((module.clone(), source_set));
                    }
                    folders.extend(own.into_iter().map(|folder| (folder, module.clone())));
                }
            }
        }
        verdict.failures.extend(failed.iter().map(|module| self.failure_of_revision(module)));
        verdict.broken.extend(broken.iter().map(|module| self.failure_of_result(module)));
        folders
    }

    fn compare(&self, folder: &Path, module: &Path, class_path: &[PathBuf]) -> Result<Outcome, Diagnostic> {
        let outputs = self.both.before.outputs.iter().chain(&self.both.after.outputs);
        let own = outputs.filter(|output| output.folders.iter().flatten().any(|it| it == folder));
        let (mut compared, mut set_aside) =
            (Compared::new(module, own.clone().flat_map(|it| it.roots.clone())), BTreeSet::new());
        let load = || {
            let sides = [self.load(folder, 0, &mut set_aside)?, self.load(folder, 1, &mut set_aside)?];
            sides.iter().for_each(|side| compared.add(side));
            Ok(sides)
        };
        let jars = own.clone().take(1).flat_map(|output| &output.class_path).filter(|entry| entry.is_file());
        let class_path = Vec::from_iter(class_path.iter().chain(jars).cloned());
        let report = compare_loaded(load, &class_path, &self.sources.configuration.options(module)?)?;
        Ok(Outcome { folder: folder.to_owned(), compared, report, set_aside: set_aside.len() })
    }

    /// `build` counts as [`BothBuilds::locate`] does.
    fn load(&self, folder: &Path, build: usize, set_aside: &mut BTreeSet<PathBuf>) -> Result<Contents, Diagnostic> {
        let is_wanted = |file: &Path| {
            let is_excluded = self.sources.selection.flags_exclude(folder, &folder.join(file), false);
            set_aside.extend(is_excluded.then(|| file.to_owned()));
            !is_excluded
        };
        let built = &self.both.locate(folder)[build];
        if built.is_dir() { load::in_folder(built, is_wanted) } else { Ok(Contents::default()) }
    }

    /// Builds the revision again if that may show differences to be none of the migration's, and gives their names.
    fn set_aside_volatile(&mut self, outcomes: &mut [Outcome]) -> Result<Vec<String>, Diagnostic> {
        let mut doubtful = Vec::from_iter(outcomes.iter_mut().filter(|outcome| volatile::may_show_in(&outcome.report)));
        if doubtful.is_empty() {
            return Ok(Vec::new());
        }
        let modules = Vec::from_iter(doubtful.iter().map(|outcome| outcome.compared.module.clone()));
        self.both.build_revision_again(&modules, self.sources.class_paths.options())?;
        let mut names = Vec::new();
        for Outcome { folder, report, .. } in &mut doubtful {
            let load = |build: usize| self.load(folder, build, &mut BTreeSet::new());
            let between_builds = compare_contents([load(0)?, load(2)?], &[], &Options::default());
            let has_changed_source = |name: &str| self.both.changed.iter().any(|file| file.ends_with(name));
            names.extend(volatile::set_aside(
                report,
                &between_builds,
                &[load(0)?, load(2)?, load(1)?],
                has_changed_source,
            ));
        }
        Ok(names)
    }

    fn has_sources(&self, module: &Path, source_set: &str) -> bool {
        let workspace = &self.sources.workspace;
        let module = workspace.module_of(module).filter(|nearest| nearest.root == module);
        let mut sets = module.iter().flat_map(Module::sets).filter(|set| set.name == source_set);
        sets.any(|set| workspace.files_of(&set).iter().any(|root| set.roots.contains(&root.folder)))
    }

    fn failure_of_revision(&self, module: &Path) -> Diagnostic {
        let Built { errors, log, .. } = &self.both.before;
        explain_lombok_crash(errors, None).or_else(|| explain_lombok_crash(log, None)).unwrap_or_else(|| {
            let cause = format!("{} doesn't build at {}", self.shown(module), self.revision);
            let remedy = "make it build, with --build-arg if need be, or leave its folder out with --exclude";
            Diagnostic::new(cause, remedy).with_output(errors)
        })
    }

    fn failure_of_result(&self, module: &Path) -> Diagnostic {
        let cause = format!("{} builds at {}, but not in the working tree", self.shown(module), self.revision);
        Diagnostic::new(cause, "mend what the build reports, and run again").with_output(&self.both.after.errors)
    }

    fn shown(&self, module: &Path) -> String {
        self.sources.current_dir.shown_folder(module).display().to_string()
    }
}
