//! Gives a copy of a working tree the files of a commit, or the original's history.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::command::{git, listing};
use super::working_tree::SUBMODULE_MODE;
use crate::base::diagnostic::Diagnostic;
use crate::base::process::{self, ScratchFolder};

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
        if entry[0].trim_start_matches(':').starts_with(SUBMODULE_MODE) {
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
