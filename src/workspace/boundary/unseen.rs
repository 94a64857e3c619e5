//! The files of the commit that the disk doesn't show: those outside a sparse checkout, and those of submodules.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use crate::base::git::{Repository, StoredFile, Tracked};
use crate::base::snapshot::MAX_BYTES;

pub enum Unseen<'a> {
    /// A sparse checkout leaves this file out.
    Absent(&'a [u8]),
    /// The commit of this submodule has the file like this.
    Pinned { submodule: &'a Path, bytes: &'a [u8] },
    /// This submodule is not checked out.
    EmptySubmodule,
    /// Nothing is known of this file, or of this folder.
    Unknown { cause: &'a str, remedy: &'a str },
}

pub type Visit<'a> = &'a mut dyn FnMut(&Path, Unseen);

/// A search below one folder. Its paths have no link in them.
pub struct UnseenSearch<'a> {
    pub tracked_in: &'a dyn Fn(&Path) -> Arc<Result<Tracked, String>>,
    pub top: &'a Path,
    pub takes_pinned: bool,
}

impl UnseenSearch<'_> {
    pub fn in_repository(&self, repository: &Path, visit: Visit) {
        let tracked = (self.tracked_in)(repository);
        let tracked = match tracked.as_ref() {
            Ok(tracked) => tracked,
            Err(reason) => return visit_unanswered(repository, reason, visit),
        };
        let absent = Vec::from_iter(tracked.absent.iter().filter(|file| file.path.starts_with(self.top)).cloned());
        read(repository, &absent, None, visit);
        for submodule in tracked.submodules.iter().filter(|it| it.starts_with(self.top) || self.top.starts_with(it)) {
            if !submodule.join(".git").exists() {
                visit(submodule, Unseen::EmptySubmodule);
                continue;
            }
            if self.takes_pinned {
                self.read_pinned(submodule, visit);
            }
            self.in_repository(submodule, visit);
        }
    }

    /// `git commit --all` pins the commit that a submodule is at.
    fn read_pinned(&self, submodule: &Path, visit: Visit) {
        let tree = match (Repository { top: submodule.to_owned() }).entries("HEAD") {
            Ok(tree) => tree,
            Err(failure) => return visit_unanswered(submodule, &failure.cause, visit),
        };
        let files = tree.into_iter().filter(|(_, entry)| entry.is_file());
        let files = files.map(|(name, entry)| StoredFile { path: submodule.join(name), blob: entry.blob });
        let files = Vec::from_iter(files.filter(|file| file.path.starts_with(self.top)));
        read(submodule, &files, Some(submodule), visit);
    }
}

fn visit_unanswered(folder: &Path, reason: &str, visit: Visit) {
    let cause = &format!("Git can't say which files belong to the commit here ({reason})");
    visit(folder, Unseen::Unknown { cause, remedy: "make `git status` work there" });
}

/// A file past the limit for a source is cut after it, so that whoever reads it as Java can tell.
fn read(repository: &Path, files: &[StoredFile], submodule: Option<&Path>, visit: Visit) {
    if files.is_empty() {
        return;
    }
    let blobs = Vec::from_iter(files.iter().map(|file| file.blob.as_str()));
    let mut visited = 0;
    let outcome = Repository { top: repository.to_owned() }.read_local_blobs(&blobs, |index, content| {
        let mut bytes = Vec::new();
        content.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        visit(
            &files[index].path,
            submodule.map_or(Unseen::Absent(&bytes), |submodule| Unseen::Pinned { submodule, bytes: &bytes }),
        );
        visited = index + 1;
        Ok(())
    });
    if outcome.is_ok() {
        return;
    }
    let cause = "this file belongs to the commit, but this clone lacks its content";
    for file in &files[visited..] {
        visit(&file.path, Unseen::Unknown { cause, remedy: "run `git sparse-checkout disable`" });
    }
}
