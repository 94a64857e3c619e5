//! Compares all that two runs of one build have made.

use std::borrow::Borrow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::builds::{compare_contents, compare_loaded};
use super::compare::{Change, Report, paired};
use super::coverage::{self, Compared};
use super::load::{self, Contents};
use super::style::Style;
use super::volatile;
use crate::base::diagnostic::Diagnostic;
use crate::base::parallel::map_in_order;
use crate::workspace::{BuildOutput, Built, BuiltFiles, LombokOnPath, Module, Side, Sources, is_java};

/// All paths are the user's, and absolute.
#[derive(Default)]
pub struct Verdict {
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
    /// The files that are covered in one build count for all.
    covered: BTreeSet<PathBuf>,
}

pub struct Comparison<'a> {
    pub sources: &'a Sources,
    /// The user knows the original by this.
    pub revision: &'a str,
    /// The build starts in this folder.
    pub root: &'a Path,
    pub before: &'a Side,
    pub after: &'a Side,
    /// The two sides differ in these files of the user's.
    pub changed: &'a [PathBuf],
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
    /// `rebuild` builds the original of some modules once more.
    pub fn add_to<Files: Borrow<BuiltFiles>>(
        &self,
        verdict: &mut Verdict,
        rebuild: impl FnOnce(&[PathBuf]) -> Result<Files, Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let is_wanted = &|module: &Path| is_chosen(self.sources, self.root, module);
        let mut outcomes = self.compare_all(verdict, is_wanted)?;
        let mut doubtful = Vec::from_iter(outcomes.iter_mut().filter(|outcome| volatile::may_show_in(&outcome.report)));
        if !doubtful.is_empty() {
            let again = rebuild(&Vec::from_iter(doubtful.iter().map(|outcome| outcome.compared.module.clone())))?;
            for outcome in &mut doubtful {
                verdict.volatile.extend(self.set_aside_volatile(outcome, again.borrow())?);
            }
        }
        let mut outputs = Vec::new();
        for Outcome { folder, compared, report, set_aside } in outcomes {
            verdict.reports.push((folder, report));
            verdict.set_aside += set_aside;
            outputs.push(compared);
        }
        let after = &self.after.built;
        let modules = BTreeSet::from_iter(after.outputs.iter().map(|it| &it.module).filter(|it| is_wanted(it)));
        for file in self.changed.iter().filter(|file| coverage::is_source(file)) {
            let in_result = self.after.files.path_of(file);
            let readable = if in_result.exists() { in_result } else { self.before.files.path_of(file) };
            // The project's own plugins have run, and what they do shows in the output.
            let is_build_logic = !is_java(file) && after.build_logic.iter().any(|folder| file.starts_with(folder));
            if is_build_logic || coverage::is_covered(file, &readable, &outputs) {
                verdict.uncovered.remove(file);
                verdict.covered.insert(file.clone());
            } else if is_selected(self.sources, file, &modules) && !verdict.covered.contains(file) {
                verdict.uncovered.insert(file.clone());
            }
        }
        verdict.changed_files += self.changed.len();
        verdict.lomboks.extend(after.lomboks.iter().filter(|it| is_wanted(&it.module)).cloned());
        Ok(())
    }

    fn compare_all(
        &self,
        verdict: &mut Verdict,
        is_wanted: &dyn Fn(&Path) -> bool,
    ) -> Result<Vec<Outcome>, Diagnostic> {
        let folders = self.built_folders(verdict, is_wanted);
        // A supertype in another module decides whether a class is serializable.
        let built_before = self.before.built.outputs.iter().flat_map(|output| output.folders.iter().flatten());
        let class_path: Vec<PathBuf> =
            built_before.map(|it| self.before.files.path_of(it)).filter(|it| it.is_dir()).collect();
        let outcomes = map_in_order(folders.iter(), 0, |(folder, module)| self.compare(folder, module, &class_path));
        let mut outcomes = outcomes.into_iter().collect::<Result<Vec<_>, _>>()?;
        for outcome in &mut outcomes {
            let module = &outcome.compared.module;
            // A module that keeps its Lombok may go on using it.
            if self.after.built.lomboks.iter().any(|lombok| lombok.module == *module && lombok.library.is_none()) {
                outcome.report.differences.retain(|difference| !matches!(difference.change, Change::NeedsLombok(_)));
            }
        }
        Ok(outcomes)
    }

    /// Gives each folder that both sides have built, with its module. What has failed goes into the verdict.
    fn built_folders(&self, verdict: &mut Verdict, is_wanted: &dyn Fn(&Path) -> bool) -> BTreeMap<PathBuf, PathBuf> {
        let (before, after) = (&self.before.built, &self.after.built);
        let has_built_any = |built: &Built| built.outputs.iter().any(|output| output.folders.is_some());
        if !has_built_any(before) && !before.errors.is_empty() {
            verdict.failures.push(self.failure_of_revision(self.root));
            return BTreeMap::new();
        }
        if !has_built_any(after) && !after.errors.is_empty() {
            verdict.broken.push(self.failure_of_result(self.root));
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
                    let is_empty = own
                        .iter()
                        .all(|it| [self.before, self.after].iter().all(|side| !side.files.path_of(it).exists()));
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
        let outputs = self.before.built.outputs.iter().chain(&self.after.built.outputs);
        let own = outputs.filter(|output| output.folders.iter().flatten().any(|it| it == folder));
        let (mut compared, mut set_aside) =
            (Compared::new(module, own.clone().flat_map(|it| it.roots.clone())), BTreeSet::new());
        let load = || {
            let sides = [
                self.load(folder, &self.before.files, &mut set_aside)?,
                self.load(folder, &self.after.files, &mut set_aside)?,
            ];
            sides.iter().for_each(|side| compared.add(side));
            Ok(sides)
        };
        let jars = own.clone().take(1).flat_map(|output| &output.class_path);
        let jars =
            jars.filter_map(|jar| [self.before.files.path_of(jar), jar.clone()].into_iter().find(|it| it.is_file()));
        let class_path = Vec::from_iter(class_path.iter().cloned().chain(jars));
        let style = Style::of(&self.sources.configuration.variants_of_options(module)?);
        let report = compare_loaded(load, &class_path, &style)?;
        Ok(Outcome { folder: folder.to_owned(), compared, report, set_aside: set_aside.len() })
    }

    fn load(
        &self,
        folder: &Path,
        build: &BuiltFiles,
        set_aside: &mut BTreeSet<PathBuf>,
    ) -> Result<Contents, Diagnostic> {
        let is_wanted = |file: &Path| {
            let is_excluded = self.sources.selection.flags_exclude(folder, &folder.join(file), false);
            set_aside.extend(is_excluded.then(|| file.to_owned()));
            !is_excluded
        };
        let built = &build.path_of(folder);
        if built.is_dir() { load::in_folder(built, is_wanted) } else { Ok(Contents::default()) }
    }

    /// Takes out the differences that a second build of the original has too, and gives their names.
    fn set_aside_volatile(&self, outcome: &mut Outcome, again: &BuiltFiles) -> Result<Vec<String>, Diagnostic> {
        let load = |build: &BuiltFiles| self.load(&outcome.folder, build, &mut BTreeSet::new());
        let (first, result) = (&self.before.files, &self.after.files);
        // A comparison uses up what it is given.
        let between_builds = compare_contents([load(first)?, load(again)?], &[], &Style::default());
        let has_changed_source = |name: &str| self.changed.iter().any(|file| file.ends_with(name));
        let sides = [load(first)?, load(again)?, load(result)?];
        Ok(volatile::set_aside(&mut outcome.report, &between_builds, &sides, has_changed_source))
    }

    fn has_sources(&self, module: &Path, source_set: &str) -> bool {
        let workspace = &self.sources.workspace;
        let module = workspace.module_of(module).filter(|nearest| nearest.root == module);
        let mut sets = module.iter().flat_map(Module::sets).filter(|set| set.name == source_set);
        sets.any(|set| workspace.files_of(&set).iter().any(|root| set.roots.contains(&root.folder)))
    }

    fn failure_of_revision(&self, module: &Path) -> Diagnostic {
        let built = &self.before.built;
        built.lombok_crash().unwrap_or_else(|| {
            let cause = format!("{} doesn't build at {}", self.shown(module), self.revision);
            let remedy = "make it build, with --build-arg if need be, or leave its folder out with --exclude";
            Diagnostic::new(cause, remedy).with_output(&built.errors)
        })
    }

    fn failure_of_result(&self, module: &Path) -> Diagnostic {
        let cause = format!("{} builds at {}, but not in the working tree", self.shown(module), self.revision);
        Diagnostic::new(cause, "mend what the build reports, and run again").with_output(&self.after.built.errors)
    }

    fn shown(&self, module: &Path) -> String {
        self.sources.current_dir.shown_folder(module).display().to_string()
    }
}

/// Tells whether the user's paths take in a module of the build that starts in `root`.
pub fn is_chosen(sources: &Sources, root: &Path, module: &Path) -> bool {
    let Sources { selection, workspace, current_dir, .. } = sources;
    // In a flat layout, the modules lie beside the folder in which the build starts.
    let takes = |path: &PathBuf| {
        path == root || module.starts_with(path) || workspace.module_of(path).is_some_and(|named| named.root == module)
    };
    selection.roots().iter().any(takes) && !selection.flags_exclude(current_dir, module, true)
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
