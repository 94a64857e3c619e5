//! The class path of each source set, and how javac is called for it. With `--classpath auto`, one run of the build
//! answers for all its modules.

mod answers;
mod cache;
mod compiler_call;
mod copy;
mod gate_run;
mod inputs;
mod launch;
mod links;
mod outcome;
mod trials;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::module::{MAIN, TEST, TEST_FIXTURES};
use super::{Layout, Module, SourceRoot, SourceSetRef, Workspace, gradle, maven};
use crate::base::diagnostic::Diagnostic;
use crate::base::paths::Cache;
use crate::base::process::Progress;
use crate::config::ClassPathOption;
use crate::lombok::jar::explain_lombok_crash;
use cache::Answer;
use inputs::{Fingerprint, Inputs};

pub use answers::{EarlierAnswers, FreshAnswer};
pub use compiler_call::CompilerCall;
pub(super) use copy::BuildCopy;
pub use copy::BuiltFiles;
pub(super) use gate_run::GateRequest;
pub use gate_run::{GateOptions, GateRun, Step};
pub(super) use launch::{Launch, Tool};
pub use outcome::{BuildOptions, BuildOutput, Built, LombokOnPath};
pub(super) use outcome::{BuiltSourceSet, Outcome, Request};
pub use trials::{CopiedFiles, Side, Trial};

/// What the asker can work with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// It reads the project's own types from the sources, so an answer from before an edit of those will do.
    Libraries,
    /// It needs the built classes too, with what other processors and generators made.
    Classes,
}

pub struct ClassPath {
    pub entries: Vec<PathBuf>,
    /// This is set where built classes were left out because the sources have changed since.
    pub lacks_classes: bool,
    /// The build has said that these source sets are on it, in this order.
    pub source_sets: Vec<SourceSetRef>,
}

/// The folders of built classes last as long as this value.
pub struct ClassPaths {
    options: BuildOptions,
    /// If there are any, the command has run the builds itself, and no other is started.
    given: Vec<Arc<FreshAnswer>>,
    pub(super) earlier: OnceLock<EarlierAnswers>,
    builds: Cache<Arc<Build>>,
}

struct Build {
    inputs: Inputs,
    /// The fingerprint is that of the project now.
    cached: Option<(Answer, Fingerprint)>,
    fresh: OnceLock<Result<Arc<FreshAnswer>, Diagnostic>>,
}

impl ClassPaths {
    pub fn new(options: BuildOptions, given: Vec<Arc<FreshAnswer>>) -> ClassPaths {
        ClassPaths { options, given, earlier: OnceLock::new(), builds: Cache::default() }
    }

    /// Tells whether the command builds the project itself, and so its result too.
    pub fn are_given(&self) -> bool {
        !self.given.is_empty()
    }

    pub fn options(&self) -> &BuildOptions {
        &self.options
    }

    pub fn progress(&self) -> &'static dyn Progress {
        self.options.progress
    }

    /// With `auto`, the libraries of the source sets in `seen` follow the root's own.
    pub fn of(
        &self,
        workspace: &Workspace,
        option: &ClassPathOption,
        root: &SourceRoot,
        seen: &[SourceSetRef],
        need: Need,
    ) -> Result<ClassPath, Diagnostic> {
        if !matches!(option, ClassPathOption::Auto) {
            return Ok(ClassPath {
                entries: with_wildcards_expanded(option.entries())?,
                lacks_classes: false,
                source_sets: Vec::new(),
            });
        }
        let build = self.build_of(workspace, &root.set.module).ok_or_else(|| {
            let cause = format!("{} belongs to no Maven or Gradle build", root.folder.display());
            Diagnostic::new(cause, "leave it out, or run on it alone, with --classpath and a list of jars")
        })?;
        if let Some((answer, now)) = &build.cached
            && let has_classes = answer.fingerprint() == now
            && (has_classes || need == Need::Libraries)
            && let Some(class_path) = class_path_in(workspace, answer, root, seen, has_classes)
        {
            return Ok(class_path);
        }
        let fresh = self.fresh_answer(workspace, &build)?;
        class_path_in(workspace, &fresh.answer, root, seen, true)
            .ok_or_else(|| why_unanswered(fresh, build.inputs.layout, root))
    }

    /// Asks the build. It gives `None` for a build that can't be asked, and for a source set that it doesn't compile.
    pub fn compiler_call(&self, workspace: &Workspace, set: &SourceSetRef) -> Result<Option<CompilerCall>, Diagnostic> {
        let Some(build) = self.build_of(workspace, &set.module) else { return Ok(None) };
        let is_own = |module: &Path, name: &str| module == set.module.root && name == set.name;
        let answer_in = |answer: &Answer| {
            let call = answer.compiler_calls().iter().find(|it| is_own(&it.module, &it.source_set));
            let is_built = answer.source_sets().iter().any(|it| is_own(&it.module, &it.name));
            (call.is_some() || is_built).then(|| call.cloned())
        };
        if let Some(call) = build.cached.as_ref().and_then(|(answer, _)| answer_in(answer)) {
            return Ok(call);
        }
        let fresh = self.fresh_answer(workspace, &build)?;
        match answer_in(&fresh.answer) {
            None if !fresh.errors.is_empty() => {
                let root = SourceRoot { set: set.clone(), folder: build.inputs.root().to_owned() };
                Err(why_unanswered(fresh, build.inputs.layout, &root))
            }
            call => Ok(call.flatten()),
        }
    }

    fn build_of(&self, workspace: &Workspace, module: &Module) -> Option<Arc<Build>> {
        let top = workspace.composite_of(workspace.module_at(&workspace.build_root(module)?)?);
        let given = self.given.iter().find(|answer| answer.root == top.root);
        if self.are_given() && given.is_none() {
            return None;
        }
        Some(self.builds.get(&top.root, || {
            let inputs = Inputs::of(workspace, &top, &self.options.arguments);
            let earlier = self.earlier.get();
            let needs_fingerprint = given.is_none() && (self.options.uses_cache || earlier.is_some());
            let now = needs_fingerprint.then(|| inputs.fingerprint(Path::to_owned));
            if let Some(known) = given.cloned().or_else(|| earlier?.find(now.as_ref()?)) {
                return Arc::new(Build { inputs, cached: None, fresh: OnceLock::from(Ok(known)) });
            }
            let cached = now.and_then(|now| Some((Answer::cached(&now)?, now)));
            Arc::new(Build { inputs, cached, fresh: OnceLock::new() })
        }))
    }

    fn fresh_answer<'a>(&self, workspace: &Workspace, build: &'a Build) -> Result<&'a FreshAnswer, Diagnostic> {
        let run = || {
            let answer = Arc::new(self.run(workspace, &build.inputs)?);
            self.earlier.get().inspect(|earlier| earlier.add(&answer));
            Ok(answer)
        };
        build.fresh.get_or_init(run).as_deref().map_err(Diagnostic::clone)
    }

    fn run(&self, workspace: &Workspace, inputs: &Inputs) -> Result<FreshAnswer, Diagnostic> {
        let copy = BuildCopy::of(inputs)?;
        // The copy is what gets built, whatever happens to the project in the meantime.
        let fingerprint = inputs.fingerprint(|file| copy.path_of(file));
        let outcome = match inputs.layout {
            Layout::Maven => maven::ask(&workspace.maven, &inputs.modules, &copy, self.options.progress)?,
            _ => gradle::ask(&self.options.arguments, inputs.root(), &copy, self.options.progress)?,
        };
        FreshAnswer::new(inputs, &copy, fingerprint, outcome)
    }
}

fn class_path_in(
    workspace: &Workspace,
    answer: &Answer,
    root: &SourceRoot,
    seen: &[SourceSetRef],
    has_classes: bool,
) -> Option<ClassPath> {
    let sets = answer.source_sets();
    let by_name =
        |set: &SourceSetRef| sets.iter().find(|built| built.module == set.module.root && built.name == set.name);
    let by_root =
        sets.iter().filter(|built| built.roots.contains(&root.folder)).min_by_key(|it| it.name != root.set.name);
    let own = by_root.or_else(|| by_name(&root.set))?;
    let mut entries: Vec<PathBuf> = Vec::new();
    let mut met = std::collections::HashSet::new();
    let others =
        seen.iter().filter_map(by_name).flat_map(|built| &built.class_path).filter(|it| answer.origin_of(it).is_none());
    for entry in own.class_path.iter().filter(|entry| has_classes || answer.origin_of(entry).is_none()).chain(others) {
        if met.insert(entry) {
            entries.push(entry.clone());
        }
    }
    let built = own.class_path.iter().filter_map(|entry| answer.origin_of(entry));
    let source_sets = built.filter_map(|origin| source_set_behind(workspace, origin)).collect();
    Some(ClassPath { entries, lacks_classes: !has_classes, source_sets })
}

/// Gives the source set that a folder of classes or a jar is made of. It goes by the names that Maven and Gradle give.
fn source_set_behind(workspace: &Workspace, built: &Path) -> Option<SourceSetRef> {
    let (module, name) = (workspace.module_of(built.parent()?)?, built.file_name()?.to_str()?);
    let source_set = match name.strip_suffix(".jar") {
        Some(jar) if jar.ends_with("-test-fixtures") => TEST_FIXTURES,
        Some(jar) if jar.ends_with("-tests") || jar.ends_with("-test") => TEST,
        // A shaded jar has other classes than the sources show.
        Some(jar) if ["-all", "-shaded", "-shadow"].iter().any(|suffix| jar.ends_with(suffix)) => return None,
        Some(_) => MAIN,
        None if name == "classes" => MAIN,
        None if name == "test-classes" => TEST,
        None => name,
    };
    module.set(source_set)
}

fn why_unanswered(fresh: &FreshAnswer, layout: Layout, root: &SourceRoot) -> Diagnostic {
    let (tool, command) =
        if layout == Layout::Maven { ("Maven", "mvn test-compile") } else { ("Gradle", "gradle testClasses") };
    if fresh.errors.is_empty() {
        let cause = format!("{} belongs to no source set that {tool} builds", root.folder.display());
        return Diagnostic::new(
            cause,
            "choose its profile with --build-arg, leave it out, or pass --classpath a list of jars",
        );
    }
    explain_lombok_crash(&fresh.errors, root.set.lombok_version.known().map(String::as_str))
        .or_else(|| explain_lombok_crash(&fresh.output, root.set.lombok_version.known().map(String::as_str)))
        .unwrap_or_else(|| {
            let remedy = format!("make `{command}` pass, or pass --classpath a list of jars");
            Diagnostic::new(format!("{tool} could not build {}", root.folder.display()), remedy)
                .with_output(&fresh.errors)
        })
}

/// `lib/*` means the jars in `lib`, but javac expands it only on its command line.
pub fn with_wildcards_expanded(entries: &[PathBuf]) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut expanded = Vec::new();
    for entry in entries {
        if !entry.ends_with("*") {
            expanded.push(entry.clone());
            continue;
        }
        let folder = Path::new(".").join(entry.with_file_name(""));
        let files = fs::read_dir(&folder).map_err(|error| Diagnostic::cannot_read(&folder, error))?;
        let mut jars: Vec<PathBuf> = files.flatten().map(|file| file.path()).collect();
        jars.retain(|file| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("jar")));
        jars.sort_unstable();
        expanded.extend(jars);
    }
    Ok(expanded)
}
