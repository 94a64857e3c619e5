//! `verify --base`: compares what the project's own build makes of a revision and of the working tree.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::builds::compare_contents;
use super::compare::{Change, Difference, Report, paired};
use super::load::{self, Contents};
use crate::base::diagnostic::Diagnostic;
use crate::base::parallel::map_in_order;
use crate::config::ClassPathOption;
use crate::lombok::jar::explain_lombok_crash;
use crate::workspace::{
    BothBuilds, BuildOutput, Built, LombokOnPath, Module, Need, Scope, SourceRoot, SourceSetRef, Sources,
    is_build_file, walk,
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
    pub changed_submodules: BTreeSet<PathBuf>,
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
    for top in builds(sources)? {
        // In a flat layout, the modules lie beside the folder in which the build starts.
        let is_named = selection.roots().contains(&top.root);
        let is_wanted = |module: &Path| {
            is_wanted(module) || (is_named && !selection.flags_exclude(&sources.current_dir, module, true))
        };
        let both = sources.workspace.build_both(&top, revision, &is_wanted, sources.class_paths.options())?;
        Comparison { sources, revision, top: &top, both: &both }.add_to(&mut verdict, &is_wanted)?;
        verdict.lomboks.extend(both.after.lomboks.into_iter().filter(|it| is_wanted(&it.module)));
        verdict.changed_files += both.rewound.files;
        verdict.changed_submodules.extend(both.rewound.submodules);
    }
    Ok(verdict)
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
    both: &'a BothBuilds,
}

impl Comparison<'_> {
    fn add_to(&self, verdict: &mut RevisionVerdict, is_wanted: &dyn Fn(&Path) -> bool) -> Result<(), Diagnostic> {
        let BothBuilds { before, after, .. } = self.both;
        let has_built_any = |built: &Built| built.outputs.iter().any(|output| output.folders.is_some());
        if !has_built_any(before) && !before.errors.is_empty() {
            verdict.failures.push(self.failure_of_revision(&self.top.root));
            return Ok(());
        }
        if !has_built_any(after) && !after.errors.is_empty() {
            verdict.broken.push(self.failure_of_result(&self.top.root));
            return Ok(());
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

        // A supertype in another module decides whether a class is serializable.
        let built_before = before.outputs.iter().flat_map(|output| output.folders.iter().flatten());
        let class_path: Vec<PathBuf> =
            built_before.map(|it| self.both.locate(it)[0].clone()).filter(|it| it.is_dir()).collect();
        let compared = map_in_order(folders.iter(), 0, |(folder, module)| self.compare(folder, module, &class_path))?;
        let compared: Result<Vec<_>, _> = compared.into_iter().collect();
        for ((folder, module), (mut report, set_aside)) in folders.into_iter().zip(compared?) {
            if report.differences.iter().any(Difference::rests_on_unknown_supertype) {
                report = self.compare(&folder, &module, &[class_path.clone(), self.libraries(&module)].concat())?.0;
            }
            // A module that keeps its Lombok may go on using it.
            if after.lomboks.iter().any(|lombok| lombok.module == module && lombok.library.is_none()) {
                report.differences.retain(|difference| !matches!(difference.change, Change::NeedsLombok(_)));
            }
            verdict.reports.push((folder, report));
            verdict.set_aside += set_aside;
        }
        Ok(())
    }

    /// The report comes with the number of files that are set aside.
    fn compare(&self, folder: &Path, module: &Path, class_path: &[PathBuf]) -> Result<(Report, usize), Diagnostic> {
        let mut set_aside = BTreeSet::new();
        let [before, after] = self.both.locate(folder).map(|built| {
            let is_wanted = |file: &Path| {
                let is_excluded = self.sources.selection.flags_exclude(folder, &folder.join(file), false);
                if is_excluded {
                    set_aside.insert(file.to_owned());
                }
                !is_excluded
            };
            if built.is_dir() { load::in_folder(&built, is_wanted) } else { Ok(Contents::default()) }
        });
        let style = &self.sources.configuration.options(module)?;
        Ok((compare_contents(before?, after?, class_path, style), set_aside.len()))
    }

    /// Asks the build, which takes a run of its own. Without an answer the difference stands, and names the type.
    fn libraries(&self, module: &Path) -> Vec<PathBuf> {
        let Sources { workspace, class_paths, .. } = self.sources;
        let of_set = |set: SourceSetRef| {
            let root = SourceRoot { folder: set.roots.iter().find(|root| root.is_dir())?.clone(), set };
            Some(class_paths.of(workspace, &ClassPathOption::Auto, &root, &[], Need::Libraries).ok()?.entries)
        };
        workspace.module_of(module).iter().flat_map(Module::sets).filter_map(of_set).flatten().collect()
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
