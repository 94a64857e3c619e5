//! A second working tree of the user's repository, in a temporary folder.
//!
//! It is laid out as `git worktree` lays one out, so it has the user's objects, filters and settings, and an index of
//! its own. But the repository doesn't list it, so a run that is killed leaves nothing for `git worktree prune`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::command::{listing, output, with_input};
use super::objects::{Entry, Tree};
use super::repository::{Repository, failure};
use super::working_tree::repository_of;
use crate::base::diagnostic::Diagnostic;
use crate::base::process::ScratchFolder;

/// All files of a commit are checked out, and no hook hears of it.
const SETTINGS: [&str; 4] =
    ["core.hooksPath=/dev/null", "core.sparseCheckout=false", "core.splitIndex=false", "core.ignoreStat=false"];

pub struct SideTree {
    own: Repository,
    users: Repository,
    submodules: BTreeMap<String, SideTree>,
    _git_folder: ScratchFolder,
}

pub struct MergedTree {
    /// A file with a conflict has its markers here.
    pub tree: String,
    pub conflicted: Vec<String>,
    /// This is the input with which `git update-index -z --index-info` marks the conflicts.
    pub(super) stages: Vec<u8>,
}

impl SideTree {
    /// `root` is an empty folder.
    pub fn new(users: &Repository, root: &Path) -> Result<SideTree, Diagnostic> {
        // Inside the user's Git folder, `includeIf "gitdir:…"` matches as it does for the user.
        let common = users.top.join(users.ask(&["rev-parse", "--git-common-dir"])?);
        let git_folder = ScratchFolder::inside(&common)?;
        let files = [
            (git_folder.path().join("commondir"), "..\n".to_owned()),
            (git_folder.path().join("HEAD"), "ref: refs/heads/unlombok-unborn\n".to_owned()),
            (root.join(".git"), format!("gitdir: {}\n", git_folder.path().display())),
        ];
        files.iter().try_for_each(|(path, text)| fs::write(path, text)).map_err(Diagnostic::no_scratch_space)?;
        fs::create_dir(git_folder.path().join("reftable")).map_err(Diagnostic::no_scratch_space)?;
        copy_worktree_config(users, git_folder.path())?;
        let tree = SideTree {
            own: Repository { top: root.to_owned() },
            users: Repository { top: users.top.clone() },
            submodules: BTreeMap::new(),
            _git_folder: git_folder,
        };
        tree.run(&["update-ref", "--no-deref", "HEAD", &users.commit("HEAD")?])?;
        Ok(tree)
    }

    pub fn root(&self) -> &Path {
        &self.own.top
    }

    fn git(&self, arguments: &[&str]) -> Command {
        let mut command = self.own.git(&[]);
        command.args(SETTINGS.iter().flat_map(|setting| ["-c", setting])).args(arguments);
        command
    }

    fn run(&self, arguments: &[&str]) -> Result<String, Diagnostic> {
        Ok(self.own.lines(&mut self.git(arguments))?.concat())
    }

    /// Checks out a tree or a commit, and each of its submodules that the user has checked out.
    pub fn switch(&mut self, tree: &str) -> Result<(), Diagnostic> {
        let mut pinned = Tree::new();
        if self.users.top.join(".gitmodules").exists() {
            pinned = self.users.entries(tree)?;
            pinned.retain(|path, entry| entry.is_submodule() && self.users.submodule(path).is_some());
        }
        for (_, gone) in self.submodules.extract_if(.., |path, _| !pinned.contains_key(path)) {
            fs::remove_dir_all(gone.root()).map_err(Diagnostic::no_scratch_space)?;
        }
        self.run(&["read-tree", "--reset", "-u", "--no-recurse-submodules", tree])?;
        pinned.iter().try_for_each(|(path, entry)| self.switch_submodule(path, &entry.blob))
    }

    fn switch_submodule(&mut self, path: &str, commit: &str) -> Result<(), Diagnostic> {
        let Some(users) = self.users.submodule(path) else { return Ok(()) };
        users.require_pinned(commit)?;
        let mut tree = match self.submodules.remove(path) {
            Some(tree) => tree,
            None => SideTree::new(&users, &self.root().join(path))?,
        };
        tree.switch(commit)?;
        tree.run(&["update-ref", "--no-deref", "HEAD", commit])?;
        self.submodules.insert(path.to_owned(), tree);
        Ok(())
    }

    /// Gives a blob as it would be on disk at this path.
    pub fn content(&self, path: &str, blob: &str) -> Result<Vec<u8>, Diagnostic> {
        self.own.content_on_disk(path, blob)
    }

    /// Does what `git add` does with these files, and gives their entries.
    pub fn add(&self, paths: &[&str]) -> Result<Tree, Diagnostic> {
        self.update_index(paths.join("\0").as_bytes())?;
        let mut entries = Tree::new();
        for line in listing(&mut self.git(&["ls-files", "-z", "--stage"])).map_err(failure)? {
            let Some((details, path)) = line.split_once('\t') else { continue };
            let [mode, blob, _] = details.split(' ').collect::<Vec<_>>()[..] else { continue };
            entries.insert(path.to_owned(), Entry { mode: mode.to_owned(), blob: blob.to_owned() });
        }
        Ok(paths.iter().filter_map(|path| entries.remove_entry(*path)).collect())
    }

    /// Gives the entry that a new file would get.
    pub fn entry_for(&self, path: &str, bytes: &[u8]) -> Result<Entry, Diagnostic> {
        self.own.write_blob(path, bytes).map(Entry::of_file)
    }

    /// Merges two commits with the user's merge drivers and settings. The markers call the second one `label`.
    pub fn merge(
        &mut self,
        bases: &[String],
        [ours, theirs]: [&str; 2],
        label: &str,
    ) -> Result<MergedTree, Diagnostic> {
        self.switch(ours)?;
        let mut merge = self.git(&["merge-recursive"]);
        merge.args(bases).args(["--", ours, theirs]);
        let merged = output(merge.env(format!("GITHEAD_{ours}"), "HEAD").env(format!("GITHEAD_{theirs}"), label));
        let stages = output(&mut self.git(&["ls-files", "-z", "--unmerged"])).map_err(failure)?;
        if let Some(reason) = merged.err().filter(|_| stages.is_empty()) {
            return Err(Diagnostic::new(format!("git can't merge: {reason}"), "merge with an earlier commit first"));
        }
        // The name of a file need not be text.
        let lines = stages.split(|&byte| byte == 0);
        let mut paths = Vec::from_iter(lines.filter_map(|line| line.splitn(2, |&byte| byte == b'\t').nth(1)));
        paths.dedup();
        self.update_index(&paths.join(&0))?;
        let removal = format!("0 {}\t", "0".repeat(ours.len()));
        let removals = paths.iter().flat_map(|path| [removal.as_bytes(), path, b"\0"].concat());
        Ok(MergedTree {
            tree: self.run(&["write-tree"])?,
            conflicted: paths.iter().map(|path| String::from_utf8_lossy(path).into_owned()).collect(),
            stages: removals.chain(stages.iter().copied()).collect(),
        })
    }

    /// NUL bytes part the paths.
    fn update_index(&self, paths: &[u8]) -> Result<(), Diagnostic> {
        let mut update = self.git(&["update-index", "--add", "--remove", "-z", "--stdin"]);
        with_input(&mut update, paths).and_then(output).map(drop).map_err(failure)
    }
}

/// These are the settings of `git config --worktree`. One of them may say where the user's files are.
fn copy_worktree_config(users: &Repository, git_folder: &Path) -> Result<(), Diagnostic> {
    let (original, copy) = (users.own_file("config.worktree")?, git_folder.join("config.worktree"));
    if original.exists() {
        fs::copy(original, &copy).map_err(Diagnostic::no_scratch_space)?;
        // This fails if the key is not there.
        let _ = output(users.git(&["config", "--file"]).arg(copy).args(["--unset-all", "core.worktree"]));
    }
    Ok(())
}

impl Repository {
    /// Gives `None` for one that is not checked out.
    pub fn submodule(&self, path: &str) -> Option<Repository> {
        let top: PathBuf = self.top.join(path);
        (repository_of(&top) == Some(&top)).then_some(Repository { top })
    }

    /// This is a submodule, and another repository pins the commit.
    pub fn require_pinned(&self, commit: &str) -> Result<(), Diagnostic> {
        self.commit(commit).map(drop).map_err(|_| {
            let cause = format!("the submodule {} lacks the commit {commit:.10}", self.top.display());
            Diagnostic::new(cause, format!("run `git fetch origin {commit}` in it"))
        })
    }
}
