//! Verifies a migration from its sources, one source set at a time.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use indicatif::ProgressBar;

use super::builds::compare_builds;
use super::compare::Report;
use super::compile::{Compiler, Target};
use super::other_processors::reader_of_annotations;
use super::source::{Outcome, Source};
use super::style::Style;
use crate::base::diagnostic::Diagnostic;
use crate::config::{ClassPathOption, Settings};
use crate::lombok::jar;
use crate::workspace::{LombokJars, Need, Seen, SourceRoot, SourceSetRef, Sources, is_java};

pub struct Options<'a> {
    pub lombok_jar: Option<&'a Path>,
    /// They hold for javac on both sides.
    pub javac_options: &'a [String],
}

#[derive(Default)]
pub struct Verdict {
    pub report: Report,
    /// These source sets have an original that compiles and a result that does not.
    pub broken: Vec<Diagnostic>,
    /// These source sets could not be verified.
    pub failures: Vec<Diagnostic>,
    /// These source sets were compared, but without another processor that reads Lombok's annotations.
    pub incomplete: Vec<Diagnostic>,
    /// Each version that sources were expanded for has the other version that compiled them.
    pub version_mismatches: BTreeMap<String, String>,
}

/// Files that are compiled together: the declared roots of a source set, or one root that no build declares.
struct Unit<'a> {
    /// This is the first of its roots.
    root: SourceRoot,
    /// The run has selected these of its files.
    sources: Vec<&'a Source>,
    seen: Arc<Seen>,
    /// This says whether a unit with a rewrite surely sees it. Any other is compiled only as a last resort.
    is_needed: bool,
}

impl Unit<'_> {
    /// Its settings are those of this folder.
    fn folder(&self) -> &Path {
        self.sources.first().and_then(|source| source.path.parent()).unwrap_or(&self.root.folder)
    }

    fn is_rewritten(&self) -> bool {
        self.sources.iter().any(|source| matches!(source.outcome, Outcome::Rewritten { .. }))
    }

    fn is_restyled(&self) -> bool {
        self.sources.iter().any(|source| matches!(source.outcome, Outcome::Rewritten { restyled: Some(_), .. }))
    }

    /// The build then supplies the classes of all other files.
    fn asks_build(&self) -> bool {
        self.sources.iter().any(|source| source.asks_build)
    }
}

pub fn verify_sources(
    sources: &Sources,
    files: &[Source],
    options: &Options,
    progress: &ProgressBar,
) -> Result<Verdict, Diagnostic> {
    let units = units(sources, files);
    let rewritten = units.iter().filter(|unit| unit.is_rewritten()).count();
    if rewritten == 0 {
        return Err(Diagnostic::new(
            "nothing to compare: no file would be rewritten",
            "run verify before apply, on sources that use Lombok; afterwards, compare builds with --before and --after",
        ));
    }
    let compiler = Compiler::new(options.javac_options)?;
    options.lombok_jar.map(jar::lombok_version_of).transpose()?;
    progress.set_length(rewritten as u64);
    let mut run = Run {
        sources,
        options,
        compiler,
        lombok_jars: LombokJars::default(),
        selected: files.iter().map(|source| source.path.as_path()).collect(),
        compiled: Vec::new(),
        restyled: Vec::new(),
        verdict: Verdict::default(),
    };
    run.verify_all(units, progress);
    for source in files.iter().filter(|it| !is_compiled(&it.path) && matches!(it.outcome, Outcome::Rewritten { .. })) {
        let cause = format!("{} would change, and is not compiled here", source.path.display());
        run.verdict.failures.push(Diagnostic::new(cause, "run apply, and then `unlombok verify --base HEAD`"));
    }
    Ok(run.verdict)
}

/// A unit comes after those that it sees, since it sees all that they do and more.
fn units<'a>(sources: &Sources, files: &'a [Source]) -> Vec<Unit<'a>> {
    let unit = |root: SourceRoot| Unit {
        seen: sources.workspace.seen_from(&root.set),
        root,
        sources: Vec::new(),
        is_needed: false,
    };
    let key = |root: &SourceRoot| (root.set.clone(), (!root.is_declared()).then(|| root.folder.clone()));
    let mut units = BTreeMap::new();
    for source in files.iter().filter(|source| is_compiled(&source.path)) {
        units.entry(key(&source.root)).or_insert_with(|| unit(source.root.clone())).sources.push(source);
    }
    units.retain(|_, unit| unit.is_rewritten() || !unit.asks_build());
    let on_their_own = units.values().filter(|unit| unit.is_rewritten() && !unit.asks_build());
    let mut seen: Vec<(SourceSetRef, bool)> = Vec::new();
    for unit in on_their_own {
        seen.extend(unit.seen.certain.iter().chain([&unit.root.set]).map(|set| (set.clone(), true)));
        seen.extend(unit.seen.possible.iter().map(|set| (set.clone(), false)));
    }
    for (set, is_needed) in seen {
        if let Some(folder) = set.roots.iter().find(|root| root.is_dir()).cloned() {
            let root = SourceRoot { set, folder };
            units.entry(key(&root)).or_insert_with(|| unit(root)).is_needed |= is_needed;
        }
    }
    let mut units: Vec<Unit> = units.into_values().collect();
    units.sort_by_key(|unit| (!unit.is_rewritten() && !unit.is_needed, unit.seen.certain.len()));
    units
}

/// Everything is compiled on the class path, where a module declaration has no place.
fn is_compiled(path: &Path) -> bool {
    is_java(path) && !path.ends_with("module-info.java")
}

struct Run<'a> {
    sources: &'a Sources,
    options: &'a Options<'a>,
    compiler: Compiler,
    lombok_jars: LombokJars,
    selected: HashSet<&'a Path>,
    /// These are the original classes of the units so far, for those that don't ask the build.
    compiled: Vec<(SourceSetRef, PathBuf)>,
    /// These are their restyled classes, whose accessors a later unit may call.
    restyled: Vec<(SourceSetRef, PathBuf)>,
    verdict: Verdict,
}

impl Run<'_> {
    /// The build files may not show all that a unit needs. One that fails is tried again for as long as others succeed.
    fn verify_all(&mut self, mut pending: Vec<Unit>, progress: &ProgressBar) {
        loop {
            let (mut failed, mut failures) = (Vec::<(Unit, Diagnostic)>::new(), Vec::new());
            let mut has_new_classes = false;
            for unit in pending {
                if !unit.is_rewritten() && !unit.is_needed && failures.is_empty() {
                    continue;
                }
                progress
                    .set_message(format!("compiling {}", self.sources.current_dir.shown(&unit.root.folder).display()));
                match self.verify(&unit) {
                    Ok(()) => {
                        progress.inc(unit.is_rewritten().into());
                        has_new_classes |= !failed.is_empty();
                    }
                    Err(failure) if unit.asks_build() => self.verdict.failures.push(failure),
                    Err(failure) => {
                        // What it needs has failed first, and that is the nearer cause.
                        let failure = match failed.iter().find(|(other, _)| unit.seen.certain.contains(&other.root.set))
                        {
                            Some((needed, its_failure)) => {
                                let (root, needed) = (unit.root.folder.display(), needed.root.folder.display());
                                let cause = format!("{root} needs {needed}, which does not compile");
                                Diagnostic { cause, ..its_failure.clone() }
                            }
                            None => failure,
                        };
                        failures.extend(unit.is_rewritten().then(|| failure.clone()));
                        failed.push((unit, failure));
                    }
                }
            }
            if failures.is_empty() || !has_new_classes {
                return self.verdict.failures.extend(failures);
            }
            pending = failed.into_iter().map(|(unit, _)| unit).collect();
        }
    }

    fn verify(&mut self, unit: &Unit) -> Result<(), Diagnostic> {
        let mut target = self.target(unit)?;
        let compared: Vec<_> = unit.sources.iter().filter(|s| !matches!(s.outcome, Outcome::Left)).copied().collect();
        let whole_unit = self.compile_whole_unit(unit, &target, compared.len());
        if let Some(Ok(classes)) = &whole_unit {
            target.class_path.insert(0, classes.clone());
            self.compiled.push((unit.root.set.clone(), classes.clone()));
        }
        let unit_failure = whole_unit.and_then(Result::err);
        if !unit.is_rewritten() {
            return unit_failure.map_or(Ok(()), Err);
        }
        let (before, after) = self.compiler.both_sides(&target, &compared)?;
        // If the rest of the unit failed too, that is the nearer cause.
        let before = before.map_err(|failure| unit_failure.unwrap_or(failure))?;
        self.compiled.push((unit.root.set.clone(), before.clone()));
        let restyled = unit.is_restyled().then(|| self.compile_restyled(unit, &target, &compared)).transpose();
        match after.and_then(|exact| Ok((exact, restyled?))) {
            Ok((exact, restyled)) => {
                let mut report = compare_builds(&before, &exact, &target.class_path, &Style::default())?;
                if let Some(restyled) = restyled {
                    let style = &Style::of(&self.sources.configuration.variants_of_options(unit.folder())?);
                    report.add_restyling(compare_builds(&before, &restyled, &target.class_path, style)?);
                }
                self.verdict.report.add(report);
                self.verdict.incomplete.extend(self.other_reader(unit, &target));
            }
            Err(failure) => self.verdict.broken.push(failure),
        }
        Ok(())
    }

    fn other_reader(&self, unit: &Unit, target: &Target) -> Option<Diagnostic> {
        let Sources { workspace, class_paths, .. } = self.sources;
        let call = unit.asks_build().then(|| class_paths.compiler_call(workspace, &unit.root.set).ok()?).flatten();
        let search_path = call.as_ref().map_or(&target.class_path, |call| &call.processor_path);
        let reader = reader_of_annotations(&self.settings(unit).processors, search_path)?;
        let cause =
            format!("{reader} reads Lombok's annotations in {}, and only Lombok runs here", unit.root.folder.display());
        Some(Diagnostic::new(cause, "run apply, and then `unlombok verify --base HEAD`, which runs the whole build"))
    }

    fn compile_restyled(&mut self, unit: &Unit, target: &Target, sources: &[&Source]) -> Result<PathBuf, Diagnostic> {
        let (seen, others): (Vec<_>, Vec<_>) =
            self.restyled.iter().cloned().partition(|(set, _)| unit.seen.all().any(|it| it == set));
        // A unit that isn't known to be seen may have a class of the same name as one that is.
        let first =
            if seen.is_empty() && unit.seen.all().next().is_none() && !unit.asks_build() { others } else { seen };
        let class_path =
            first.into_iter().map(|(_, classes)| classes).chain(target.class_path.iter().cloned()).collect();
        let classes = self.compiler.restyled(&Target { class_path, ..target.clone() }, sources)?;
        self.restyled.push((unit.root.set.clone(), classes.clone()));
        Ok(classes)
    }

    /// What is compared may need the files of its unit that are not. A source path would not do for those, as Lombok
    /// expands only the files that javac is given by name. Gives `None` if there are none, or the build supplies them.
    fn compile_whole_unit(
        &mut self,
        unit: &Unit,
        target: &Target,
        compared: usize,
    ) -> Option<Result<PathBuf, Diagnostic>> {
        if unit.asks_build() {
            return None;
        }
        let (root, mut roots) = (&unit.root, self.sources.workspace.files_of(&unit.root.set));
        roots.retain(|it| it.folder == root.folder || (root.is_declared() && root.set.roots.contains(&it.folder)));
        let unselected = roots.into_iter().flat_map(|root| root.files);
        let unselected = unselected.filter(|path| is_compiled(path) && !self.selected.contains(path.as_path()));
        let files: Vec<_> = unit.sources.iter().map(|source| source.path.clone()).chain(unselected).collect();
        let is_due = files.len() > compared || (!unit.is_rewritten() && !files.is_empty());
        is_due.then(|| self.compiler.original(target, files))
    }

    /// Settings that can't be read are among the diagnostics of the files already.
    fn settings(&self, unit: &Unit) -> Arc<Settings> {
        self.sources.configuration.settings(unit.folder()).unwrap_or_default()
    }

    fn target(&mut self, unit: &Unit) -> Result<Target, Diagnostic> {
        let Sources { workspace, class_paths, .. } = self.sources;
        let (folder, settings) = (unit.folder(), self.settings(unit));
        let option = settings.options.class_path.as_ref().unwrap_or(const { &ClassPathOption::Given(Vec::new()) });
        let entries = class_paths.of(workspace, option, &unit.root, &[], Need::Classes)?.entries;
        let (lombok_jars, libraries): (Vec<_>, Vec<_>) = entries.into_iter().partition(|jar| jar::is_lombok_jar(jar));

        let expected = settings.version().to_string();
        let lombok = match self.options.lombok_jar.map(Path::to_owned).or(lombok_jars.into_iter().next()) {
            Some(jar) => jar,
            None => self.lombok_jars.find(workspace, folder, &expected, class_paths.progress())?,
        };
        let lombok_version = jar::lombok_version_of(&lombok)?;
        if lombok_version != expected && unit.is_rewritten() {
            self.verdict.version_mismatches.insert(expected, lombok_version.clone());
        }

        let compiled = if unit.asks_build() { &[] } else { &self.compiled[..] };
        let seen: Vec<&SourceSetRef> = [&unit.root.set].into_iter().chain(unit.seen.all()).collect();
        let of_seen = seen.iter().flat_map(|&wanted| compiled.iter().filter(move |(set, _)| set == wanted));
        let of_others = compiled.iter().filter(|(set, _)| !seen.contains(&set));
        let classes = |(_, classes): &(SourceSetRef, PathBuf)| classes.clone();
        Ok(Target {
            root: unit.root.folder.clone(),
            release: settings.release,
            has_asked_javac: unit.sources.iter().any(|source| source.has_asked_javac),
            encoding: self.sources.configuration.encoding_in(folder),
            lombok,
            lombok_version,
            class_path: of_seen.map(classes).chain(libraries).chain(of_others.map(classes)).collect(),
        })
    }
}
