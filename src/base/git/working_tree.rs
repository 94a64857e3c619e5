//! Finds a working tree, and asks what it holds.

use std::path::{Path, PathBuf};

use super::command::{git, listing};
use crate::base::diagnostic::Diagnostic;

/// Gives the top folder of the nearest working tree.
pub fn repository_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// Gives absolute paths, sorted.
pub fn tracked_java_files(repository: &Path) -> Result<Vec<PathBuf>, String> {
    let names = listing(git(repository).args(["ls-files", "-z"]))?;
    let mut files: Vec<PathBuf> =
        names.iter().filter(|it| it.ends_with(".java")).map(|it| repository.join(it)).collect();
    files.sort_unstable();
    Ok(files)
}

/// Gives the absolute paths of the untracked files and folders that Git ignores.
pub fn ignored(repository: &Path) -> Result<Vec<PathBuf>, String> {
    let arguments = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];
    Ok(listing(git(repository).args(arguments))?.iter().map(|name| repository.join(name)).collect())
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
