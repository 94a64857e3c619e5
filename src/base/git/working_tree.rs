//! Finds a working tree, and asks what it holds.

use std::path::{Path, PathBuf};

use super::command::{git, listing};
use crate::base::diagnostic::Diagnostic;

pub(super) const SUBMODULE_MODE: &str = "160000";
/// The mode of a regular file starts like this.
pub(super) const FILE_MODES: &str = "100";
const SKIPS_WORKING_TREE: &str = "S";

/// Gives the top folder of the nearest working tree.
pub fn repository_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// This quick test passes every sparse checkout. A worktree or a submodule has a file that names Git's folder.
pub fn has_sparse_patterns(repository: &Path) -> bool {
    let own = repository.join(".git");
    let named =
        std::fs::read_to_string(&own).ok().and_then(|it| Some(repository.join(it.strip_prefix("gitdir:")?.trim())));
    named.unwrap_or(own).join("info/sparse-checkout").exists()
}

/// What Git's index says about a working tree. All paths are absolute.
#[derive(Default)]
pub struct Tracked {
    /// Sorted.
    pub java_files: Vec<PathBuf>,
    pub submodules: Vec<PathBuf>,
    /// A sparse checkout leaves these files out. Sorted.
    pub absent: Vec<StoredFile>,
}

#[derive(Clone)]
pub struct StoredFile {
    pub path: PathBuf,
    pub blob: String,
}

pub fn tracked(repository: &Path) -> Result<Tracked, String> {
    let mut tracked = Tracked::default();
    for entry in listing(git(repository).args(["ls-files", "-z", "--stage", "-t"]))? {
        let Some((details, name)) = entry.split_once('\t') else { continue };
        let [status, mode, blob, _] = details.split(' ').collect::<Vec<_>>()[..] else { continue };
        let path = repository.join(name);
        if mode == SUBMODULE_MODE {
            tracked.submodules.push(path);
        } else if status == SKIPS_WORKING_TREE && path.symlink_metadata().is_err() {
            tracked.absent.extend(mode.starts_with(FILE_MODES).then(|| StoredFile { path, blob: blob.to_owned() }));
        } else if name.ends_with(".java") {
            tracked.java_files.push(path);
        }
    }
    tracked.java_files.sort_unstable();
    tracked.absent.sort_unstable_by(|left, right| left.path.cmp(&right.path));
    Ok(tracked)
}

/// Gives the absolute paths of the untracked files and folders that Git ignores.
pub fn ignored(repository: &Path) -> Result<Vec<PathBuf>, String> {
    let arguments = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
    Ok(listing(git(repository).args(arguments))?.iter().map(|name| repository.join(name)).collect())
}

/// Gives the absolute paths of the untracked files below a folder, ignored or not.
pub fn untracked(repository: &Path, folder: &Path) -> Result<Vec<PathBuf>, String> {
    let names = listing(git(repository).args(["--literal-pathspecs", "ls-files", "-z", "--others", "--"]).arg(folder))?;
    Ok(names.iter().map(|name| repository.join(name)).collect())
}

/// Gives the hash of the commit that a revision names.
pub fn commit_of(repository: &Path, revision: &str) -> Result<String, Diagnostic> {
    let mut command = git(repository);
    command.args(["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{commit}}")]);
    listing(&mut command).map(|lines| lines.concat().trim().to_owned()).map_err(|reason| {
        let remedy = "name a commit, branch or tag; a shallow clone has to fetch it first, with `git fetch origin REV`";
        Diagnostic::new(format!("Git finds no commit `{revision}` in {}", repository.display()), remedy)
            .with_output(reason)
    })
}
