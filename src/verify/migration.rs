//! Verifies a migration from its sources, one source set at a time.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use walkdir::WalkDir;

use super::compile::{Compiler, Target};
use super::source::{Outcome, Source};
use super::{Report, compare_builds};
use crate::jdk::{self, ClassPathOption, ClassPaths, Failure, Jdk, LombokJars, SourceSet};

pub struct Options<'a> {
    pub class_path: &'a ClassPathOption,
    pub lombok_jar: Option<&'a Path>,
    /// For javac, on both sides.
    pub javac_options: &'a [String],
}

#[derive(Default)]
pub struct Verdict {
    pub report: Report,
    /// Source sets whose original compiles and whose result does not.
    pub broken: Vec<Failure>,
    /// Source sets that could not be verified.
    pub failures: Vec<Failure>,
    /// Versions that the sources were expanded for, each with the other version that compiled them.
    pub version_mismatches: BTreeMap<String, String>,
}

struct Unit<'a> {
    set: &'a SourceSet,
    sources: Vec<&'a Source>,
}

impl Unit<'_> {
    fn is_rewritten(&self) -> bool {
        self.sources.iter().any(|source| matches!(source.outcome, Outcome::Rewritten { .. }))
    }

    fn is_restyled(&self) -> bool {
        self.sources.iter().any(|source| matches!(source.outcome, Outcome::Rewritten { restyled: Some(_), .. }))
    }
}

pub fn verify_sources(sources: &[Source], options: &Options, progress: &ProgressBar) -> Result<Verdict, Failure> {
    let mut units = units(sources);
    let rewritten = units.iter().filter(|unit| unit.is_rewritten()).count();
    if rewritten == 0 {
        return Err(Failure::new(
            "nothing to compare: no file would be rewritten",
            "run verify before apply, on sources that use Lombok; afterwards, compare builds with --before and --after",
        ));
    }
    let compiler = Compiler::new(Jdk::find()?, options.javac_options)?;
    options.lombok_jar.map(jdk::lombok_version_of).transpose()?;
    progress.set_length(rewritten as u64);

    let build_supplies_siblings = matches!(options.class_path, ClassPathOption::Auto);
    if build_supplies_siblings {
        units.retain(Unit::is_rewritten);
        progress.set_message("building a copy of the project for its class paths");
    }
    let sets: Vec<_> = units.iter().map(|unit| unit.set.clone()).collect();
    let mut run = Run {
        class_paths: ClassPaths::resolve(options.class_path, &sets)?,
        siblings: (!build_supplies_siblings).then(Vec::new),
        selected: sources.iter().map(|source| source.path.as_path()).collect(),
        lombok_jars: LombokJars::default(),
        verdict: Verdict::default(),
        compiler,
        options,
    };
    run.verify_all(units, progress);
    Ok(run.verdict)
}

/// Those that are rewritten come first, and `main` sorts before `test`.
fn units(sources: &[Source]) -> Vec<Unit<'_>> {
    let mut by_set: BTreeMap<&SourceSet, Vec<&Source>> = BTreeMap::new();
    for source in sources.iter().filter(|source| is_compiled(&source.path)) {
        by_set.entry(&source.set).or_default().push(source);
    }
    let mut units: Vec<_> = by_set.into_iter().map(|(set, sources)| Unit { set, sources }).collect();
    units.sort_by_key(|unit| !unit.is_rewritten());
    units
}

/// Everything is compiled on the class path, where a module declaration has no place.
fn is_compiled(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "java") && !path.ends_with("module-info.java")
}

struct Run<'a> {
    options: &'a Options<'a>,
    compiler: Compiler<'a>,
    class_paths: ClassPaths,
    lombok_jars: LombokJars,
    selected: HashSet<&'a Path>,
    /// The original classes of the source sets compiled so far, unless the project's build supplies them.
    siblings: Option<Vec<(&'a SourceSet, PathBuf)>>,
    verdict: Verdict,
}

impl<'a> Run<'a> {
    /// Without the build's help, which source set needs which is unknown. One that fails to compile is tried again
    /// for as long as others succeed.
    fn verify_all(&mut self, mut pending: Vec<Unit<'a>>, progress: &ProgressBar) {
        loop {
            let (mut failed, mut failures) = (Vec::new(), Vec::new());
            let attempts = pending.len();
            for unit in pending {
                if !unit.is_rewritten() && failures.is_empty() {
                    continue;
                }
                progress.set_message(format!("compiling {}", unit.set.root.display()));
                match self.verify(&unit) {
                    Ok(()) => progress.inc(unit.is_rewritten().into()),
                    Err(failure) => {
                        failures.extend(unit.is_rewritten().then_some(failure));
                        failed.push(unit);
                    }
                }
            }
            if failures.is_empty() || failed.len() == attempts || self.siblings.is_none() {
                self.verdict.failures = failures;
                return;
            }
            pending = failed;
        }
    }

    fn verify(&mut self, unit: &Unit<'a>) -> Result<(), Failure> {
        let mut target = self.target(unit)?;
        let compared: Vec<_> = unit.sources.iter().filter(|s| !matches!(s.outcome, Outcome::Left)).copied().collect();
        let whole_root = self.compile_whole_root(unit, &target, compared.len());
        if let Some(Ok(classes)) = &whole_root {
            target.class_path.insert(0, classes.clone());
            self.offer_to_siblings(unit, classes);
        }
        let root_failure = whole_root.and_then(Result::err);
        if !unit.is_rewritten() {
            return root_failure.map_or(Ok(()), Err);
        }
        let (before, after) = self.compiler.both_sides(&target, &compared);
        // If the rest of the root failed too, that is the nearer cause.
        let before = before.map_err(|failure| root_failure.unwrap_or(failure))?;
        self.offer_to_siblings(unit, &before);
        let restyled = unit.is_restyled().then(|| self.compiler.result(&target, &compared, true)).transpose();
        match after.and_then(|exact| Ok((exact, restyled?))) {
            Ok((exact, restyled)) => {
                self.verdict.report.add(compare_builds(&before, &exact)?);
                if let Some(restyled) = restyled {
                    self.verdict.report.add_restyling(compare_builds(&exact, &restyled)?);
                }
            }
            Err(failure) => self.verdict.broken.push(failure),
        }
        Ok(())
    }

    /// What is compared may need the files of its root that are not. A source path would not do for those, as Lombok
    /// expands only the files that javac is given by name. `None` if they are not needed or the build supplies them.
    fn compile_whole_root(&self, unit: &Unit, target: &Target, compared: usize) -> Option<Result<PathBuf, Failure>> {
        self.siblings.as_ref()?;
        let found = WalkDir::new(&unit.set.root).into_iter().flatten().map(walkdir::DirEntry::into_path);
        let unselected = found.filter(|path| is_compiled(path) && !self.selected.contains(path.as_path()));
        let files: Vec<_> = unit.sources.iter().map(|source| source.path.clone()).chain(unselected).collect();
        (files.len() > compared || !unit.is_rewritten()).then(|| self.compiler.original(target, &files))
    }

    fn offer_to_siblings(&mut self, unit: &Unit<'a>, classes: &Path) {
        if let Some(siblings) = &mut self.siblings {
            siblings.push((unit.set, classes.to_owned()));
        }
    }

    fn target(&mut self, unit: &Unit<'a>) -> Result<Target<'a>, Failure> {
        let entries = self.class_paths.of(unit.set)?;
        let (lombok_jars, libraries): (Vec<_>, Vec<_>) = entries.into_iter().partition(|jar| jdk::is_lombok_jar(jar));
        let Source { lombok_version: expected, release, encoding, .. } = unit.sources[0];
        let lombok = match self.options.lombok_jar.map(Path::to_owned).or(lombok_jars.into_iter().next()) {
            Some(jar) => jar,
            None => self.lombok_jars.find(expected)?,
        };
        let actual = jdk::lombok_version_of(&lombok)?;
        if actual != *expected && unit.is_rewritten() {
            self.verdict.version_mismatches.insert(expected.clone(), actual);
        }

        let siblings = |of_same_module: bool| {
            let all = self.siblings.iter().flatten();
            all.filter(move |(set, _)| (set.module == unit.set.module) == of_same_module).map(|(_, path)| path.clone())
        };
        let class_path = siblings(true).chain(libraries).chain(siblings(false)).collect();
        let has_asked_javac = unit.sources.iter().any(|source| source.has_asked_javac);
        Ok(Target { root: &unit.set.root, release: *release, has_asked_javac, encoding, lombok, class_path })
    }
}
