//! Asks the user's `git`. Nothing here writes to the user's repository.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::diagnostic::Diagnostic;
use crate::process::{self, ScratchFolder};

/// Git sets these for a hook. With them, a command in any other folder would work on the hook's repository.
const REPOSITORY_VARIABLES: [&str; 6] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX"];

const SUBMODULE_MODE: &str = ":160000";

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
    let names = listing(git(repository).args(["ls-files", "-z"]))?;
    let mut files: Vec<PathBuf> =
        names.iter().filter(|it| it.ends_with(".java")).map(|it| repository.join(it)).collect();
    files.sort();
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

/// How a working tree differs from a commit.
pub struct Rewound {
    pub files: usize,
    /// These have changed too, but stay as they are in the working tree.
    pub submodules: Vec<PathBuf>,
}

/// Turns a copy of the working tree into the commit. What Git ignores stays, since the build may need it on both sides.
/// The files come through the repository's own settings for line ends and filters, as those of the working tree did.
pub fn rewind_copy(repository: &Path, commit: &str, copy: &Path) -> Result<Rewound, Diagnostic> {
    let failure = |reason: String| {
        Diagnostic::new(format!("git could not check out {commit}"), "make `git status` work").with_output(reason)
    };
    let scratch = ScratchFolder::new()?;
    let in_commit = |arguments: &[&str]| {
        let mut command = git(repository);
        command.env("GIT_INDEX_FILE", scratch.path().join("index"));
        command.args(["-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"]).args(arguments);
        command
    };
    listing(&mut in_commit(&["read-tree", commit])).map_err(failure)?;
    listing(&mut in_commit(&["update-index", "-q", "--refresh"])).map_err(failure)?;
    let mut new = listing(&mut in_commit(&["ls-files", "-z", "--others", "--exclude-standard"])).map_err(failure)?;
    let staged = ["diff-index", "-z", "--cached", "--name-only", "--diff-filter=A", commit];
    new.extend(listing(git(repository).args(staged)).map_err(failure)?);
    // The copy lacks the files that no build reads.
    let removed = new.iter().filter(|name| fs::remove_file(copy.join(name)).is_ok()).count();

    let (mut changed, mut submodules) = (Vec::new(), Vec::new());
    for entry in listing(&mut in_commit(&["diff-files", "-z", "--raw"])).map_err(failure)?.chunks_exact(2) {
        if entry[0].starts_with(SUBMODULE_MODE) {
            submodules.push(repository.join(&entry[1]));
        } else {
            changed.push(format!("{}\0", entry[1]));
        }
    }
    let list = scratch.path().join("changed");
    fs::write(&list, changed.concat()).map_err(Diagnostic::no_scratch_space)?;
    let mut checkout = in_commit(&["checkout-index", "--force", "-z", "--stdin", "--prefix"]);
    checkout.arg(copy.join("")).stdin(File::open(&list).map_err(Diagnostic::no_scratch_space)?);
    listing(&mut checkout).map_err(failure)?;
    Ok(Rewound { files: removed + changed.len(), submodules })
}

/// Gives the parts of the output between NUL bytes, or the first line of Git's complaint.
fn listing(command: &mut Command) -> Result<Vec<String>, String> {
    let output = command.output().map_err(|error| format!("can't run git: {error}"))?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).lines().next().unwrap_or("git failed").to_owned());
    }
    Ok(String::from_utf8_lossy(&output.stdout).split_terminator('\0').map(str::to_owned).collect())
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
