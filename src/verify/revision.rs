//! `verify --base`: has the project's own build make a revision and the working tree.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::outputs::{Comparison, Verdict, is_chosen};
use crate::base::diagnostic::Diagnostic;
use crate::base::git;
use crate::workspace::{Module, Scope, Sources, Trial, is_build_file, walk};

pub fn verify_revision(sources: &Sources, revision: &str) -> Result<Verdict, Diagnostic> {
    let mut verdict = Verdict::default();
    for top in builds(sources)? {
        let root = &top.root;
        let repository = git::repository_of(root)
            .ok_or_else(|| Diagnostic::cannot_build_both(format!("{} is in no Git repository", root.display())))?;
        require_tracked(sources.selection.roots(), repository)?;
        let commit = git::commit_of(repository, revision)?;
        let is_wanted = |module: &Path| is_chosen(sources, root, module);
        let mut trial = Trial::new(&sources.workspace, &top, &is_wanted, sources.class_paths.options())?;
        let changed = &trial.rewind(repository, &commit)?;
        let before = &trial.compile(changed, false, revision)?;
        let after = &trial.compile(changed, true, "the working tree")?;
        Comparison { sources, revision, root, before, after, changed }.add_to(&mut verdict, |modules| {
            trial.narrow(modules);
            trial.rewind(repository, &commit)?;
            let subject = "the revision again, to see what differs between any two builds";
            Ok(trial.compile(changed, false, subject)?.files)
        })?;
    }
    Ok(verdict)
}

/// What Git ignores is the same on both sides, though it may be a repository of its own that has changed.
fn require_tracked(paths: &[PathBuf], repository: &Path) -> Result<(), Diagnostic> {
    let inner = Vec::from_iter(paths.iter().filter(|path| path.starts_with(repository) && *path != repository));
    if inner.is_empty() {
        return Ok(());
    }
    let ignored = git::ignored(repository).map_err(|reason| Diagnostic::cannot_read(repository, reason))?;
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

/// Gives the build around each path, or else the outermost ones below it.
pub fn builds(sources: &Sources) -> Result<Vec<Arc<Module>>, Diagnostic> {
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
