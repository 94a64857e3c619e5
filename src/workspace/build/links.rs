//! Keeps a repository's own symbolic links in a copy of it, so that a file has one content under all of its paths.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::base::diagnostic::Diagnostic;
use crate::base::links::{self, symlink};
use crate::base::paths::{self, normalize, relative};

pub struct Links {
    repository: PathBuf,
    real_repository: PathBuf,
}

impl Links {
    pub fn of(repository: &Path) -> io::Result<Links> {
        Ok(Links { repository: repository.to_owned(), real_repository: paths::real(repository)? })
    }

    /// Gives the path by which Git knows what lies at this one. What lies outside the repository keeps its path.
    pub fn resolve(&self, path: &Path) -> PathBuf {
        let real = paths::real(path).ok();
        let below = real.as_deref().and_then(|real| real.strip_prefix(&self.real_repository).ok());
        match (below, path.parent().zip(path.file_name())) {
            (Some(below), _) => self.repository.join(below),
            (None, Some((folder, name))) if path.starts_with(&self.repository) => self.resolve(folder).join(name),
            (None, _) => path.to_owned(),
        }
    }

    /// If this is a link into the repository, makes its like in the copy. `in_copy` gives the place of a path there.
    pub fn copy(&self, path: &Path, in_copy: &dyn Fn(&Path) -> PathBuf) -> io::Result<()> {
        let Some((folder, name)) = path.parent().zip(path.file_name()).filter(|_| path.is_symlink()) else {
            return Ok(());
        };
        let (link, target) = (in_copy(&self.resolve(folder).join(name)), in_copy(&self.resolve(path)));
        if link == target || link.is_symlink() { Ok(()) } else { make_link(&link, &target) }
    }

    /// Git has written this link as a commit has it. It may lead out of the copy, or to a file that the copy lacks.
    pub fn mend(&self, path: &Path, in_copy: &dyn Fn(&Path) -> PathBuf) -> Result<(), Diagnostic> {
        let link = in_copy(path);
        let Ok(text) = link.read_link() else { return Ok(()) };
        let target = normalize(&path.with_file_name("").join(text));
        let is_inside = target.starts_with(&self.repository);
        links::remove(&link).map_err(Diagnostic::no_scratch_space)?;
        let mended = if target.is_file() && !(is_inside && in_copy(&target).exists()) {
            fs::copy(&target, &link).map(drop)
        } else if is_inside {
            make_link(&link, &in_copy(&target))
        } else {
            // The build could write through it.
            let cause = format!("at the revision, {} is a link that leads out of the repository", path.display());
            return Err(Diagnostic::cannot_build_both(cause));
        };
        mended.map_err(Diagnostic::no_scratch_space)
    }
}

/// It is relative, so that the copy can be moved.
fn make_link(link: &Path, target: &Path) -> io::Result<()> {
    symlink(&relative(target, &link.with_file_name("")), link)
}
