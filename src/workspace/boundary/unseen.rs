//! The files of the commit that the disk doesn't show: those outside a sparse checkout, and those of submodules.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use crate::base::git::{self, Repository, StoredFile, Tracked};
use crate::base::snapshot::MAX_BYTES;
use crate::workspace::Workspace;

pub enum Unseen<'a> {
    /// A sparse checkout leaves this file out.
    Absent(&'a [u8]),
    /// The commit of a submodule has the file like this.
    Pinned(&'a [u8]),
    /// Nothing is known of this file, or of this folder.
    Unknown { cause: &'a str, remedy: &'a str },
}

pub fn each(
    tracked_in: &dyn Fn(&Path) -> Arc<Result<Tracked, String>>,
    workspace: &Workspace,
    top: &Path,
    is_pinned: &dyn Fn(&Path) -> bool,
    visit: &mut dyn FnMut(&Path, Unseen),
) {
    let Some(repository) = git::repository_of(top) else { return };
    let tracked = tracked_in(repository);
    let tracked = match tracked.as_ref() {
        Ok(tracked) => tracked,
        Err(reason) => return visit_unanswered(top, reason, visit),
    };
    let absent = Vec::from_iter(tracked.absent.iter().filter(|file| file.path.starts_with(top)).cloned());
    read(repository, &absent, |bytes| Unseen::Absent(bytes), visit);
    for submodule in tracked.submodules.iter().filter(|submodule| submodule.starts_with(top)) {
        if !submodule.join(".git").exists() {
            if workspace.reads(submodule) || workspace.computes_modules(submodule) {
                let cause = "the build may compile this submodule, which is not checked out";
                visit(submodule, Unseen::Unknown { cause, remedy: "run `git submodule update --init`" });
            }
            continue;
        }
        if is_pinned(submodule) {
            match (Repository { top: submodule.clone() }).tree("HEAD") {
                Ok(tree) => {
                    let files =
                        tree.into_iter().map(|(name, it)| StoredFile { path: submodule.join(name), blob: it.blob });
                    read(submodule, &Vec::from_iter(files), |bytes| Unseen::Pinned(bytes), visit);
                }
                Err(failure) => visit_unanswered(submodule, &failure.cause, visit),
            }
        }
        each(tracked_in, workspace, submodule, is_pinned, visit);
    }
}

fn visit_unanswered(folder: &Path, reason: &str, visit: &mut dyn FnMut(&Path, Unseen)) {
    let cause = &format!("Git can't say which files belong to the commit here ({reason})");
    visit(folder, Unseen::Unknown { cause, remedy: "make `git status` work there" });
}

/// A file past the limit for a source is cut after it, so that whoever reads it as Java can tell.
fn read(repository: &Path, files: &[StoredFile], kind: fn(&[u8]) -> Unseen, visit: &mut dyn FnMut(&Path, Unseen)) {
    if files.is_empty() {
        return;
    }
    let blobs = Vec::from_iter(files.iter().map(|file| file.blob.as_str()));
    let mut visited = 0;
    let outcome = Repository { top: repository.to_owned() }.read_local_blobs(&blobs, |index, content| {
        let mut bytes = Vec::new();
        content.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        visit(&files[index].path, kind(&bytes));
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
