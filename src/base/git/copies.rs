//! Gives a copy of a working tree the files of a commit, or the original's history.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use walkdir::WalkDir;

use super::command::{git, listing, with_own_index};
use super::working_tree::{SUBMODULE_MODE, repository_of};
use crate::base::diagnostic::Diagnostic;
use crate::base::process::{self, ScratchFolder};

/// Turns a copy of the working tree into the commit. What Git ignores stays, since the build may need it on both sides.
/// The files come through the repository's own settings for line ends and filters, as those of the working tree did.
/// Gives the files in which the two differ, those of submodules too.
pub fn rewind_copy(repository: &Path, commit: &str, copy: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let failure = |reason: String| {
        let cause = format!("git could not check out {commit} of {}", repository.display());
        Diagnostic::new(cause, "fetch that commit, and make `git status` work there").with_output(reason)
    };
    let scratch = ScratchFolder::new()?;
    let in_commit = |arguments: &[&str]| {
        let mut command = git(repository);
        with_own_index(&mut command, scratch.path()).args(arguments);
        command
    };
    listing(&mut in_commit(&["read-tree", commit])).map_err(failure)?;
    listing(&mut in_commit(&["update-index", "-q", "--refresh"])).map_err(failure)?;
    let mut new = listing(&mut in_commit(&["ls-files", "-z", "--others", "--exclude-standard"])).map_err(failure)?;
    let staged = ["diff-index", "-z", "--cached", "--name-only", "--diff-filter=A", commit];
    new.extend(listing(git(repository).args(staged)).map_err(failure)?);
    let mut differing = Vec::new();
    for name in new.iter().map(|name| name.trim_end_matches('/')) {
        differing.extend(remove_new(&repository.join(name), &copy.join(name)).map_err(Diagnostic::no_scratch_space)?);
    }

    let mut changed = String::new();
    let differences = listing(&mut in_commit(&["diff-files", "-z", "--raw", "--ignore-submodules=none"]));
    for entry in differences.map_err(failure)?.chunks_exact(2) {
        let (details, name) = (Vec::from_iter(entry[0].trim_start_matches(':').split(' ')), &entry[1]);
        if let [SUBMODULE_MODE, _, its_commit, ..] = details[..] {
            differing.extend(rewind_submodule(&repository.join(name), its_commit, &copy.join(name))?);
        } else {
            differing.push(repository.join(name));
            changed.extend([name, "\0"]);
        }
    }
    let list = scratch.path().join("changed");
    fs::write(&list, changed).map_err(Diagnostic::no_scratch_space)?;
    let mut checkout = in_commit(&["checkout-index", "--force", "-z", "--stdin", "--prefix"]);
    checkout.arg(copy.join("")).stdin(File::open(&list).map_err(Diagnostic::no_scratch_space)?);
    listing(&mut checkout).map_err(failure)?;
    differing.sort_unstable();
    differing.dedup();
    Ok(differing)
}

/// Takes out of the copy what the commit lacks: a file, a link, or a repository of its own. Gives the user's files.
fn remove_new(original: &Path, copied: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = vec![original.to_owned()];
    match copied.symlink_metadata() {
        // The copy lacks the files that no build reads.
        Err(_) => {}
        Ok(found) if found.is_dir() => {
            let entries = WalkDir::new(copied).into_iter().flatten().filter(|entry| entry.file_type().is_file());
            files.extend(entries.filter_map(|entry| Some(original.join(entry.path().strip_prefix(copied).ok()?))));
            fs::remove_dir_all(copied)?;
        }
        Ok(_) => fs::remove_file(copied)?,
    }
    Ok(files)
}

fn rewind_submodule(submodule: &Path, commit: &str, copy: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    if repository_of(submodule) != Some(submodule) {
        let cause = format!("the revision has the submodule {}, which is not checked out", submodule.display());
        return Err(Diagnostic::new(cause, "name a revision that has the same submodules as the working tree"));
    }
    rewind_copy(submodule, commit, copy)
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

/// Takes one file out of a copy's index. A build that records whether Git has changes then says so in any copy.
pub fn mark_as_dirty(copy: &Path) -> Result<(), String> {
    match listing(git(copy).args(["ls-files", "-z"]))?.first() {
        Some(name) => listing(git(copy).args(["update-index", "--force-remove", "--", name])).map(drop),
        None => Ok(()),
    }
}
