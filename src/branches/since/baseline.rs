//! The files that have changed since the merge base, as they were there.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::base::diagnostic::Diagnostic;
use crate::base::git::{Difference, Repository};
use crate::workspace::{is_build_file, is_java};

/// Each changed source or build file goes by its absolute path. A new one was empty.
pub struct Baseline(Option<HashMap<PathBuf, Vec<u8>>>);

impl Baseline {
    /// `place` is an absolute path in the repository.
    pub fn since(revision: &str, place: &Path) -> Result<Baseline, Diagnostic> {
        let repository = Repository::around(place)?;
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

    /// Gives `None` for a file that has not changed.
    pub fn old_content(&self, file: &Path) -> Option<&[u8]> {
        match &self.0 {
            Some(files) => files.get(file).map(Vec::as_slice),
            None => Some(&[]),
        }
    }
}
