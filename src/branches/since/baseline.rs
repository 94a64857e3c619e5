//! The files that have changed since the merge base, as they were there.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::drift::{Drift, drifts};
use super::new_uses::keep_new;
use crate::base::diagnostic::{Diagnostic, Problem, Severity};
use crate::base::git::{Difference, Entry, Repository};
use crate::migration::{Expander, SourceFile};
use crate::workspace::{Found, Sources, is_build_file, is_java};

/// Each changed source or build file goes by its absolute path. A new one was empty.
pub struct Baseline(Option<HashMap<PathBuf, Vec<u8>>>);

impl Baseline {
    pub fn since(revision: &str, sources: &Sources) -> Result<Baseline, Diagnostic> {
        let repository = Repository::around(sources.selection.roots().first().unwrap_or(&sources.current_dir.0))?;
        // A hook runs before the first commit too, when all is new.
        if revision == "HEAD" && repository.commit(revision).is_err() {
            return Ok(Baseline(None));
        }
        let mut files = HashMap::new();
        add_changes(&mut files, &repository, &repository.merge_bases(revision)?[0], sources)?;
        Ok(Baseline(Some(files)))
    }

    /// Gives those of the selected files that have changed.
    pub fn changed_files(&self, sources: &Sources) -> Vec<Found> {
        let has_changed = |path: &Path| self.old_content(&sources.current_dir.absolute(path)).is_some();
        let is_taken = |found: &Found| match found {
            Ok(source) => has_changed(&source.path),
            // What lies behind a link is no news of this repository.
            Err((_, reason)) => reason.problem != Problem::Outside,
        };
        sources.selection.files().filter(is_taken).collect()
    }

    /// Drops what the file had at the merge base already, and gives its drifts.
    pub fn keep_only_news(&self, file: &mut SourceFile, expander: &Expander) -> Vec<Drift> {
        let content = self.old_content(&expander.sources.current_dir.absolute(&file.path)).unwrap_or_default();
        let old = expander.expand_input(&file.path, content);
        let text = file.text().to_owned();
        keep_new(&mut file.expansion.uses, &text, &old.expansion.uses, old.text());
        let was_there = |found: &Diagnostic| old.expansion.diagnostics.iter().any(|it| it.cause == found.cause);
        file.expansion.diagnostics.retain(|found| found.problem.severity() == Severity::Failure || !was_there(found));
        drifts(&text, old.text())
    }

    /// Tells whether a build file has changed, and didn't name Lombok before.
    pub fn may_have_gained_lombok(&self, build_file: &Path) -> bool {
        self.old_content(build_file).is_some_and(|old| !String::from_utf8_lossy(old).contains("lombok"))
    }

    /// Gives `None` for a file that has not changed.
    fn old_content(&self, file: &Path) -> Option<&[u8]> {
        match &self.0 {
            Some(files) => files.get(file).map(Vec::as_slice),
            None => Some(&[]),
        }
    }
}

/// A submodule that has changed is held against the commit that `base` pins.
fn add_changes(
    files: &mut HashMap<PathBuf, Vec<u8>>,
    repository: &Repository,
    base: &str,
    sources: &Sources,
) -> Result<(), Diagnostic> {
    let counts = |path: &Path| is_java(path) || is_build_file(path);
    let mut changed = Vec::new();
    let differences = repository.changes_since(base, counts)?;
    let removed = differences.iter().filter(|it| it.new.is_none()).filter_map(|it| Some(it.old.as_ref()?.1.clone()));
    let removed_submodules = Vec::from_iter(removed.filter(Entry::is_submodule));
    for Difference { old, new } in differences {
        let Some((name, entry)) = new else { continue };
        let (path, old) = (repository.top.join(&name), old.map(|(_, entry)| entry));
        if entry.is_submodule() && is_of_concern(&path, sources) {
            let Some(submodule) = repository.submodule(&name) else {
                require_uncompiled(&path, sources)?;
                continue;
            };
            // Git sees no rename of a submodule that has moved to another commit too.
            let renamed = || removed_submodules.iter().find(|it| submodule.commit(&it.blob).is_ok()).cloned();
            let pinned = match old.filter(Entry::is_submodule).or_else(renamed) {
                Some(Entry { blob: commit, .. }) => submodule.require_pinned(&commit).map(|()| commit)?,
                None => submodule.empty_tree()?,
            };
            add_changes(files, &submodule, &pinned, sources)?;
        } else if counts(&path) && path.is_file() {
            changed.extend(old.filter(|old| !old.is_submodule()).map(|old| (path.clone(), old.blob)));
            files.insert(path, Vec::new());
        }
    }
    let contents = repository.contents(&Vec::from_iter(changed.iter().map(|(_, blob)| blob.as_str())))?;
    files.extend(changed.into_iter().map(|(path, _)| path).zip(contents));
    Ok(())
}

fn is_of_concern(submodule: &Path, sources: &Sources) -> bool {
    sources.selection.covers(&submodule.join("Any.java"))
        || sources.selection.roots().iter().any(|root| root.starts_with(submodule))
}

fn require_uncompiled(submodule: &Path, sources: &Sources) -> Result<(), Diagnostic> {
    if !sources.workspace.may_compile(submodule) {
        return Ok(());
    }
    Err(Diagnostic::new(
        format!("the submodule {} has moved, and is not checked out", sources.current_dir.shown(submodule).display()),
        "run `git submodule update --init`, or leave it out with --exclude",
    ))
}
