//! Asks the user's `git`. Nothing here writes to the user's repository.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::diagnostic::Diagnostic;
use crate::process;

/// Git sets these for a hook. With them, a command in any other folder would work on the hook's repository.
const REPOSITORY_VARIABLES: [&str; 6] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX"];

/// Gives the top folder of the nearest working tree.
pub fn repository_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// Makes a command, and any `git` that it starts, find its repository from its folder.
pub fn forget_repository(command: &mut Command) -> &mut Command {
    REPOSITORY_VARIABLES.iter().fold(command, Command::env_remove)
}

/// Gives absolute paths, sorted.
pub fn tracked_java_files(repository: &Path) -> Result<Vec<PathBuf>, String> {
    let listing =
        git(repository).args(["ls-files", "-z"]).output().map_err(|error| format!("can't run git: {error}"))?;
    if !listing.status.success() {
        return Err(String::from_utf8_lossy(&listing.stderr).lines().next().unwrap_or("git failed").to_owned());
    }
    let names = listing.stdout.split(|&byte| byte == 0).filter(|name| name.ends_with(b".java"));
    let mut files: Vec<PathBuf> = names.map(|name| repository.join(&*String::from_utf8_lossy(name))).collect();
    files.sort();
    Ok(files)
}

/// Gives a copy of a working tree the original's commit, branches and tags. The objects are borrowed, and only read.
pub fn share_history(repository: &Path, copy: &Path) -> Result<(), Diagnostic> {
    let run = |command: &mut Command| {
        let finished = process::run(command)?;
        if finished.succeeded {
            return Ok(finished.output);
        }
        let cause = format!("git could not copy the history of {}", repository.display());
        Err(Diagnostic::new(cause, "make `git status` work there").with_output(finished.output))
    };
    run(git(copy).args(["clone", "--quiet", "--mirror", "--shared", "--template=", "--"]).arg(repository).arg(".git"))?;
    let configure = |arguments: &[&str]| run(git(copy).args(["config", "--file", ".git/config"]).args(arguments));
    configure(&["core.bare", "false"])?;
    // A push to a mirror's origin would overwrite the user's branches.
    configure(&["--remove-section", "remote.origin"])?;
    if let Ok(url) = run(git(repository).args(["config", "--get", "remote.origin.url"])) {
        configure(&["remote.origin.url", url.trim()])?;
    }
    // Without an index every file would count as changed. A repository with no commit has nothing to put in one.
    let _ = run(git(copy).args(["read-tree", "HEAD"]));
    Ok(())
}

fn git(folder: &Path) -> Command {
    let mut git = Command::new("git");
    // A repository's own config can name a program to run as its file monitor.
    forget_repository(&mut git).current_dir(folder).args(["-c", "core.fsmonitor="]);
    git
}
