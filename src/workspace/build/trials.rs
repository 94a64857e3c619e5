//! Runs a build on what the project was, is or would be, each time in a new copy.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::answers::FreshAnswer;
use super::copy::{BuildCopy, BuiltFiles};
use super::gate_run::{GateOptions, GateRequest, GateRun};
use super::inputs::Inputs;
use super::outcome::{BuildOptions, Built, Request};
use crate::base::diagnostic::Diagnostic;
use crate::base::git;
use crate::base::secrets::without_arguments;
use crate::workspace::{Layout, Module, Workspace, gradle, is_java, maven};

/// Gives the place in a copy for an absolute path of the project, or `None` if the copy has no such place.
pub type CopiedFiles<'a> = &'a dyn Fn(&Path) -> Option<PathBuf>;

/// What one run of a build has said, and what it has made.
pub struct Side {
    pub built: Built,
    pub files: BuiltFiles,
}

/// One build of the project. Its runs take turns, since two can't share a local repository.
pub struct Trial {
    inputs: Inputs,
    copy: BuildCopy,
    /// If there are any, only these modules and what they need are built.
    modules: Vec<PathBuf>,
    options: BuildOptions,
}

impl Workspace {
    /// Gives the module in which the build of a folder starts.
    pub fn build_of(&self, folder: &Path) -> Option<Arc<Module>> {
        self.module_at(&self.build_root(&*self.module_of(folder)?)?)
    }

    /// Asks the build where it would still have Lombok, once `edit` has changed a copy of it. It compiles nothing.
    pub fn resolve_with(
        &self,
        top: &Arc<Module>,
        edit: impl FnOnce(CopiedFiles) -> Result<(), Diagnostic>,
        options: &BuildOptions,
    ) -> Result<Built, Diagnostic> {
        let inputs = Inputs::of(self, top, &options.arguments);
        let copy = BuildCopy::of(&inputs)?;
        edit(&|path| copy.place_for(&inputs, path))?;
        let subject = "the edited build files, to see whether a library brings Lombok";
        build(
            &copy,
            &Request { root: &top.root, modules: &[], changed: &[], compiles: false, looks_for_lombok: true, subject },
            options,
        )
    }
}

impl Trial {
    pub fn new(
        workspace: &Workspace,
        top: &Arc<Module>,
        is_wanted: &dyn Fn(&Path) -> bool,
        options: &BuildOptions,
    ) -> Result<Trial, Diagnostic> {
        let mut inputs = Inputs::of(workspace, top, &options.arguments);
        let mut modules: Vec<PathBuf> = inputs.modules.iter().map(|module| module.root.clone()).collect();
        modules.retain(|module| is_wanted(module));
        if modules.len() == inputs.modules.len() {
            modules.clear();
        }
        let copy = match git::repository_of(&top.root) {
            Some(repository) => {
                leave_out_old_output(workspace, &mut inputs, repository)?;
                BuildCopy::for_revisions(&inputs, repository)?
            }
            None => BuildCopy::of(&inputs)?,
        };
        Ok(Trial { inputs, copy, modules, options: options.clone() })
    }

    pub fn root(&self) -> &Path {
        self.inputs.root()
    }

    /// Gives the files of the project that the build gets.
    pub fn files(&self) -> &BTreeSet<PathBuf> {
        &self.inputs.files
    }

    /// From now on, only these modules and what they need are built.
    pub fn narrow(&mut self, modules: &[PathBuf]) {
        self.modules = modules.to_vec();
    }

    /// The next run gets the files of a commit. This tells in which of the user's files that differs.
    pub fn rewind(&mut self, repository: &Path, commit: &str) -> Result<Vec<PathBuf>, Diagnostic> {
        self.copy.refill(&self.inputs)?;
        self.copy.rewind(repository, commit)
    }

    /// The next run gets what `edit` makes of the project.
    pub fn edit(&mut self, edit: impl FnOnce(CopiedFiles) -> Result<(), Diagnostic>) -> Result<(), Diagnostic> {
        self.copy.refill(&self.inputs)?;
        edit(&|path| self.copy.place_for(&self.inputs, path))
    }

    /// Compiles the main sources and the tests, with no gate.
    pub fn compile(&mut self, changed: &[PathBuf], looks_for_lombok: bool, subject: &str) -> Result<Side, Diagnostic> {
        self.copy.refill(&self.inputs)?;
        let (root, modules) = (self.inputs.root(), &self.modules);
        let request = Request { root, modules, changed, compiles: true, looks_for_lombok, subject };
        let built = build(&self.copy, &request, &self.options)?;
        Ok(Side { built, files: self.copy.take_files()? })
    }

    /// Builds the project as it is, with its gates. The answer has what `--classpath auto` would find.
    pub fn run_first_gates(
        &mut self,
        workspace: &Workspace,
        changed: &[PathBuf],
        gates: &GateOptions,
    ) -> Result<(GateRun, BuiltFiles, FreshAnswer), Diagnostic> {
        self.copy.refill(&self.inputs)?;
        let (root, modules, subject) = (self.inputs.root(), &self.modules, "the project as it is");
        let build = Request { root, modules, changed, compiles: true, looks_for_lombok: false, subject };
        let fingerprint = self.inputs.fingerprint(|file| self.copy.path_of(file));
        let mut run = self.gates(&GateRequest { build, options: gates, formats: false, gives_facts: true })?;
        let outcome = match run.outcome.take() {
            Some(outcome) => outcome,
            None => maven::outcome_of_gates(&workspace.maven, &self.inputs.modules, &self.copy, &run),
        };
        let answer = FreshAnswer::new(&self.inputs, &self.copy, fingerprint, outcome)?;
        Ok((run, self.copy.take_files()?, answer))
    }

    /// With `formats`, the project's formatter runs first.
    pub fn run_gates(
        &mut self,
        changed: &[PathBuf],
        gates: &GateOptions,
        formats: bool,
        subject: &str,
    ) -> Result<(GateRun, BuiltFiles), Diagnostic> {
        self.copy.refill(&self.inputs)?;
        let (root, modules) = (self.inputs.root(), &self.modules);
        let build = Request { root, modules, changed, compiles: true, looks_for_lombok: true, subject };
        let run = self.gates(&GateRequest { build, options: gates, formats, gives_facts: false })?;
        Ok((run, self.copy.take_files()?))
    }

    /// Runs only the project's formatters. Gives the modules that have one.
    pub fn format(&mut self, subject: &str) -> Result<(Vec<PathBuf>, BuiltFiles), Diagnostic> {
        self.copy.refill(&self.inputs)?;
        let (root, modules, copy) = (self.inputs.root(), &self.modules, &mut self.copy);
        let request = &Request { root, modules, changed: &[], compiles: false, looks_for_lombok: false, subject };
        let BuildOptions { arguments, progress, .. } = &self.options;
        let (workspace, top) = read_copy(copy, request, arguments)?;
        let modules = match top.layout {
            Layout::Maven => maven::format(&workspace.maven, &workspace.modules_from(&top), request, copy, *progress),
            _ => gradle::format(arguments, request, copy, *progress),
        };
        let hide_arguments = |it: Diagnostic| Diagnostic { output: without_arguments(&it.output, arguments), ..it };
        Ok((modules.map_err(hide_arguments)?, copy.take_files()?))
    }

    fn gates(&self, request: &GateRequest) -> Result<GateRun, Diagnostic> {
        let BuildOptions { arguments, progress, .. } = &self.options;
        let (workspace, top) = read_copy(&self.copy, &request.build, arguments)?;
        let mut run = match top.layout {
            Layout::Maven => {
                maven::run_gates(&workspace.maven, &workspace.modules_from(&top), request, &self.copy, *progress)?
            }
            _ => gradle::run_gates(arguments, request, &self.copy, *progress)?,
        };
        tidy_up(&mut run.built, arguments);
        Ok(run)
    }
}

/// The user's own builds may have written to another folder than `target`, which Maven would take as up to date.
fn leave_out_old_output(workspace: &Workspace, inputs: &mut Inputs, repository: &Path) -> Result<(), Diagnostic> {
    let of_maven = inputs.modules.iter().filter(|module| module.layout == Layout::Maven);
    let folders = of_maven.flat_map(|module| maven::output_folders(&workspace.maven, module));
    for folder in Vec::from_iter(folders.filter(|it| it.starts_with(repository) && inputs.folders.contains(it))) {
        let old = git::untracked(repository, &folder).map_err(|reason| Diagnostic::cannot_read(&folder, reason))?;
        // A folder of classes may be one of sources too.
        for file in old.iter().filter(|file| !is_java(file)) {
            inputs.files.remove(file);
        }
    }
    Ok(())
}

/// The copy has other build files than the project, so it gets a workspace of its own.
fn read_copy(
    copy: &BuildCopy,
    request: &Request,
    arguments: &[String],
) -> Result<(Workspace, Arc<Module>), Diagnostic> {
    let workspace = Workspace::new(arguments);
    let top = workspace.module_at(&copy.path_of(request.root)).ok_or_else(|| {
        let cause = format!("{} has no build in {}", request.subject, request.root.display());
        Diagnostic::new(cause, "name a revision that has this build")
    })?;
    Ok((workspace, top))
}

fn build(copy: &BuildCopy, request: &Request, options: &BuildOptions) -> Result<Built, Diagnostic> {
    let (workspace, top) = read_copy(copy, request, &options.arguments)?;
    let mut built = match top.layout {
        Layout::Maven => {
            maven::build(&workspace.maven, &workspace.modules_from(&top), request, copy, options.progress)?
        }
        _ => gradle::build(&options.arguments, request, copy, options.progress)?,
    };
    tidy_up(&mut built, &options.arguments);
    Ok(built)
}

fn tidy_up(built: &mut Built, arguments: &[String]) {
    // A module has several class paths, and the one on which Lombok runs says the most.
    built.lomboks.sort_by_key(|it| (it.module.clone(), it.library.clone(), !it.is_active));
    built.lomboks.dedup_by_key(|it| (it.module.clone(), it.library.clone()));
    built.errors = without_arguments(&built.errors, arguments);
    built.log = without_arguments(&built.log, arguments);
}
