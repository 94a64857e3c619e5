//! The files that have changed since the merge base, as they were there.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::drift::{Drift, drifts};
use super::new_uses::keep_new;
use crate::base::diagnostic::{Diagnostic, Problem, Severity};
use crate::base::git::{Difference, Repository};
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
        let counts = |path: &Path| is_java(path) || is_build_file(path);
        let (mut files, mut changed) = (HashMap::new(), Vec::new());
        for Difference { old, new_path } in repository.changes_since(&repository.merge_bases(revision)?[0], counts)? {
            let Some(path) = new_path.map(|path| repository.top.join(path)).filter(|it| counts(it) && it.is_file())
            else {
                continue;
            };
            changed.extend(old.map(|(_, blob)| (path.clone(), blob)));
            files.insert(path, Vec::new());
        }
        let contents = repository.contents(&Vec::from_iter(changed.iter().map(|(_, blob)| blob.as_str())))?;
        files.extend(changed.into_iter().map(|(path, _)| path).zip(contents));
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
