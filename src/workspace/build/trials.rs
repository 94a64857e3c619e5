//! Runs a build on what the project was, is or would be, each time in a copy.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::copy::BuildCopy;
use super::inputs::Inputs;
use super::outcome::{BuildOptions, Built, Request};
use crate::base::diagnostic::Diagnostic;
use crate::base::git;
use crate::base::secrets::without_arguments;
use crate::workspace::{Layout, Module, Workspace, gradle, is_java, maven};

/// Gives the place in a copy for an absolute path of the project, or `None` if the copy has no such place.
pub type CopiedFiles<'a> = &'a dyn Fn(&Path) -> Option<PathBuf>;

/// The files of both builds last as long as this value.
pub struct BothBuilds {
    pub before: Built,
    pub after: Built,
    /// The revision and the working tree differ in these files of the user's.
    pub changed: Vec<PathBuf>,
    copy: BuildCopy,
    inputs: Inputs,
    repository: PathBuf,
    commit: String,
}

impl BothBuilds {
    /// Gives where each build has put what the user's own would put at this path: that of the revision, that of the
    /// working tree, and a second one of the revision if there was one.
    pub fn locate(&self, path: &Path) -> Vec<PathBuf> {
        self.copy.paths_of(path)
    }

    /// Builds these modules of the revision a second time.
    pub fn build_revision_again(&mut self, modules: &[PathBuf], options: &BuildOptions) -> Result<Built, Diagnostic> {
        self.copy.start_over(&self.inputs)?;
        self.copy.rewind(&self.repository, &self.commit)?;
        let subject = "the revision again, to see what differs between any two builds";
        let (root, changed) = (self.inputs.root(), &self.changed);
        build(
            &self.copy,
            &Request { root, modules, changed, compiles: true, looks_for_lombok: false, subject },
            options,
        )
    }
}

impl Workspace {
    /// Gives the module in which the build of a folder starts.
    pub fn build_of(&self, folder: &Path) -> Option<Arc<Module>> {
        self.module_at(&self.build_root(&*self.module_of(folder)?)?)
    }

    /// Builds a revision and then the working tree. They take turns, since two builds can't share a local repository.
    pub fn build_both(
        &self,
        top: &Arc<Module>,
        revision: &str,
        is_wanted: &dyn Fn(&Path) -> bool,
        options: &BuildOptions,
    ) -> Result<BothBuilds, Diagnostic> {
        let repository = git::repository_of(&top.root).ok_or_else(|| {
            let cause = format!("{} is in no Git repository", top.root.display());
            Diagnostic::cannot_build_both(cause)
        })?;
        let commit = git::commit_of(repository, revision)?;
        let mut inputs = Inputs::of(self, top, &options.arguments);
        self.leave_out_old_output(&mut inputs, repository)?;
        let mut modules: Vec<PathBuf> = inputs.modules.iter().map(|module| module.root.clone()).collect();
        modules.retain(|module| is_wanted(module));
        if modules.len() == inputs.modules.len() {
            modules.clear();
        }
        let mut copy = BuildCopy::for_revisions(&inputs, repository)?;
        let changed = copy.rewind(repository, &commit)?;
        let (root, modules) = (&top.root, &modules);
        let request =
            Request { root, modules, changed: &changed, compiles: true, looks_for_lombok: false, subject: revision };
        let before = build(&copy, &request, options)?;
        copy.start_over(&inputs)?;
        let after = build(&copy, &Request { looks_for_lombok: true, subject: "the working tree", ..request }, options)?;
        Ok(BothBuilds { before, after, changed, copy, inputs, repository: repository.to_owned(), commit })
    }

    /// The user's own builds may have written to another folder than `target`, which Maven would take as up to date.
    fn leave_out_old_output(&self, inputs: &mut Inputs, repository: &Path) -> Result<(), Diagnostic> {
        let of_maven = inputs.modules.iter().filter(|module| module.layout == Layout::Maven);
        let folders = of_maven.flat_map(|module| maven::output_folders(&self.maven, module));
        for folder in Vec::from_iter(folders.filter(|it| it.starts_with(repository) && inputs.folders.contains(it))) {
            let old = git::untracked(repository, &folder).map_err(|reason| Diagnostic::cannot_read(&folder, reason))?;
            // A folder of classes may be one of sources too.
            for file in old.iter().filter(|file| !is_java(file)) {
                inputs.files.remove(file);
            }
        }
        Ok(())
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
        let is_copied = |path: &Path| {
            let is_new = !path.exists() && path.ancestors().any(|folder| inputs.folders.contains(folder));
            is_new || inputs.files.contains(path)
        };
        edit(&|path| is_copied(path).then(|| copy.path_of(path)))?;
        let subject = "the edited build files, to see whether a library brings Lombok";
        build(
            &copy,
            &Request { root: &top.root, modules: &[], changed: &[], compiles: false, looks_for_lombok: true, subject },
            options,
        )
    }
}

/// The copy has other build files than the project, so it gets a workspace of its own.
fn build(copy: &BuildCopy, request: &Request, options: &BuildOptions) -> Result<Built, Diagnostic> {
    let workspace = Workspace::new(&options.arguments);
    let top = workspace.module_at(&copy.path_of(request.root)).ok_or_else(|| {
        let cause = format!("{} has no build in {}", request.subject, request.root.display());
        Diagnostic::new(cause, "name a revision that has this build")
    })?;
    let mut built = match top.layout {
        Layout::Maven => {
            maven::build(&workspace.maven, &workspace.modules_from(&top), request, copy, options.progress)?
        }
        _ => gradle::build(&options.arguments, request, copy, options.progress)?,
    };
    // A module has several class paths, and the one on which Lombok runs says the most.
    built.lomboks.sort_by_key(|it| (it.module.clone(), it.library.clone(), !it.is_active));
    built.lomboks.dedup_by_key(|it| (it.module.clone(), it.library.clone()));
    built.errors = without_arguments(&built.errors, &options.arguments);
    built.log = without_arguments(&built.log, &options.arguments);
    Ok(built)
}
