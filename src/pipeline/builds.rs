//! Runs the project's builds: once on the original, and then on each draft.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::draft::Draft;
use super::findings::{self, Finding, GatedBuild, Origin};
use super::stock::Stock;
use crate::base::diagnostic::Diagnostic;
use crate::base::write::has_content;
use crate::migration::Change;
use crate::verify::{Comparison, Verdict, is_chosen};
use crate::workspace::gates::Kind;
use crate::workspace::{BuiltFiles, FreshAnswer, GateOptions, GateRun, Side, Sources, Step, Trial};

pub struct Builds {
    pub all: Vec<Build>,
    pub answers: Vec<Arc<FreshAnswer>>,
    /// Maven or Gradle has been started so many times.
    pub starts: usize,
}

pub struct Build {
    trial: Trial,
    options: GateOptions,
    pub before: GatedBuild,
    /// This is the run on the latest draft.
    pub after: Option<GatedBuild>,
    /// A second run on the original shows what differs between any two.
    repeated: Option<BuiltFiles>,
}

impl Builds {
    pub fn of_original(sources: &Sources, stock: &Stock, options: &GateOptions) -> Result<Builds, Diagnostic> {
        let mut builds = Builds { all: Vec::new(), answers: Vec::new(), starts: 0 };
        let with_lombok = Vec::from_iter(stock.java_files.keys().cloned());
        for top in stock.builds(sources)? {
            let is_wanted = |module: &Path| is_chosen(sources, &top.root, module);
            let mut trial = Trial::new(&sources.workspace, &top, &is_wanted, sources.class_paths.options())?;
            let (run, files, answer) = trial.run_first_gates(&sources.workspace, &with_lombok, options)?;
            builds.starts += run.starts;
            let before = gated(run, files);
            require_compiled(&before, &top.root, &with_lombok, sources)?;
            builds.answers.push(Arc::new(answer));
            // What a linter finds in generated code can be told from what it found before.
            let is_telling = |step: &Step| {
                step.gate.is_some_and(|gate| {
                    !matches!(gate.kind, Kind::Revapi | Kind::Licence | Kind::Osgi | Kind::Coverage)
                })
            };
            let failed = before.run.steps.iter().filter(|step| step.failure.is_some() && !is_telling(step));
            let options =
                GateOptions { known_failures: failed.map(|step| step.name.clone()).collect(), ..options.clone() };
            builds.all.push(Build { trial, options, before, after: None, repeated: None });
        }
        Ok(builds)
    }

    /// Has the project's formatter go over the draft, and gives what the gates newly find.
    pub fn run_gates(&mut self, draft: &mut Draft) -> Result<Vec<Finding>, Diagnostic> {
        let mut all = Vec::new();
        for build in &mut self.all {
            let mut after = build.run(draft, true, "the result")?;
            self.starts += after.run.starts;
            if !after.run.formatters.is_empty() && !build.take_formatting(&after, draft) {
                let GateRun { formatters, failed_formatters, .. } = after.run;
                after = build.run(draft, false, "the result, with no other file formatted")?;
                after.run.formatters = formatters;
                after.run.failed_formatters = failed_formatters;
                self.starts += after.run.starts;
            }
            let new = findings::new_findings(&build.before, &after, &|findings| draft.attribute(findings));
            all.extend(if new.is_empty() { findings::broken_tools(&after) } else { new });
            build.after = Some(after);
        }
        Ok(all)
    }

    /// Compares what the latest run has made with the original's classes and resources.
    pub fn prove(&mut self, draft: &Draft) -> Result<(Verdict, Vec<Finding>), Diagnostic> {
        let (mut verdict, mut outputs) = (Verdict::default(), Vec::new());
        let changed = &Vec::from_iter(draft.changes.keys().cloned());
        for Build { trial, options, before, after, repeated } in &mut self.all {
            let Some(after) = &*after else { continue };
            let root = &trial.root().to_owned();
            let comparison = Comparison {
                sources: &draft.sources,
                revision: "the original",
                root,
                before: &before.side,
                after: &after.side,
                changed,
            };
            let (options, starts) = (GateOptions { runs_tests: false, ..options.clone() }, &mut self.starts);
            comparison.add_to(&mut verdict, move |_| {
                if let Some(files) = repeated.take() {
                    return Ok(&*repeated.insert(files));
                }
                let subject = "the project as it is again, to see what differs between any two builds";
                let (run, files) = trial.run_gates(changed, &options, false, subject)?;
                *starts += run.starts;
                Ok(&*repeated.insert(files))
            })?;
            outputs.extend(&after.side.built.outputs);
        }
        let mut findings = findings::of_verdict(&verdict, &outputs, &draft.changes, draft.keeps_lombok);
        draft.attribute(&mut findings);
        Ok((verdict, findings))
    }

    /// Reads a file as the latest run has seen it, which may have generated it.
    pub fn read_built(&self, path: &Path) -> Option<Vec<u8>> {
        self.all.iter().flat_map(|build| &build.after).find_map(|after| fs::read(after.side.files.path_of(path)).ok())
    }

    /// Gives the build files of the modules that are built.
    pub fn build_files(&self, sources: &Sources) -> BTreeSet<PathBuf> {
        let modules = self.all.iter().flat_map(|build| &build.before.side.built.outputs).map(|output| &output.module);
        let modules = modules.filter_map(|root| sources.workspace.module_of(root));
        modules.flat_map(|module| module.build_files.clone()).collect()
    }
}

impl Build {
    fn run(&mut self, draft: &Draft, formats: bool, subject: &str) -> Result<GatedBuild, Diagnostic> {
        self.trial.edit(|copied| {
            draft
                .changes
                .iter()
                .try_for_each(|(path, change)| copied(path).map_or(Ok(()), |copy| change.write_at(&copy)))
        })?;
        let (run, files) =
            self.trial.run_gates(&Vec::from_iter(draft.changes.keys().cloned()), &self.options, formats, subject)?;
        Ok(gated(run, files))
    }

    /// Keeps what the formatter has done to the draft's files. Tells whether the gates have seen just that.
    fn take_formatting(&self, after: &GatedBuild, draft: &mut Draft) -> bool {
        let (files, mut is_all) = (&after.side.files, true);
        for path in Vec::from_iter(draft.changes.keys().cloned()) {
            let Ok(bytes) = fs::read(files.path_of(&path)) else { continue };
            let change = &draft.changes[&path];
            if *change.bytes() == bytes || matches!(change, Change::Delete { .. }) {
                continue;
            }
            // Maven runs the goal in every module, and not just in those that have the formatter.
            if after.run.formatters.iter().any(|(module, _)| path.starts_with(module)) {
                draft.set_bytes(&path, bytes);
            } else {
                is_all = false;
            }
        }
        let is_as_before = |file: &PathBuf| {
            fs::read(self.before.side.files.path_of(file))
                .ok()
                .is_none_or(|bytes| has_content(&files.path_of(file), &bytes))
        };
        is_all && self.trial.files().iter().filter(|file| !draft.changes.contains_key(*file)).all(is_as_before)
    }
}

fn gated(mut run: GateRun, files: BuiltFiles) -> GatedBuild {
    GatedBuild { side: Side { built: std::mem::take(&mut run.built), files }, run }
}

/// Without the original's classes there is nothing to prove the result against.
fn require_compiled(
    before: &GatedBuild,
    root: &Path,
    with_lombok: &[PathBuf],
    sources: &Sources,
) -> Result<(), Diagnostic> {
    let built = &before.side.built;
    let sets = Vec::from_iter(with_lombok.iter().filter_map(|file| sources.workspace.source_set_of(file.parent()?)));
    let mut failed = built.outputs.iter().filter(|output| output.folders.is_none());
    let needed =
        failed.find(|output| sets.iter().any(|set| set.module.root == output.module && set.name == output.source_set));
    let has_nothing = built.outputs.iter().all(|output| output.folders.is_none()) && !built.errors.is_empty();
    let Some(module) = needed.map(|output| output.module.as_path()).or(has_nothing.then_some(root)) else {
        return Ok(());
    };
    Err(built.lombok_crash().unwrap_or_else(|| {
        let cause = match sources.current_dir.shown_folder(module) {
            _ if module == sources.current_dir.0 => "the project doesn't build as it is".to_owned(),
            shown => format!("{} doesn't build as it is", shown.display()),
        };
        let remedy =
            "make it build, with --build-arg if need be, or name it with --unrelated if it is no part of the program";
        Diagnostic::new(cause, remedy).with_output(&built.errors)
    }))
}

/// A module that has failed with no finding of a gate must still block the result.
pub fn of_broken_modules(verdict: &Verdict) -> Vec<Finding> {
    let finding = |broken: &Diagnostic| Finding {
        origin: Origin::Proof,
        message: format!("a module no longer builds\n{}", broken.output),
        ..Finding::default()
    };
    verdict.broken.iter().take(1).map(finding).collect()
}
