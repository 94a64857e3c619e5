//! Decides where a run may write. It asks Git where there is a repository.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::ignores::Ignores;
use super::outside::Outside;
use super::unseen::{Unseen, UnseenSearch, Visit};
use crate::base::git::{self, Tracked};
use crate::base::paths::{self, Cache, normalize};
use crate::workspace::Workspace;

/// All paths that it takes are absolute.
pub struct Boundary {
    /// The paths that the user has given, sorted.
    named: Vec<PathBuf>,
    workspace: Arc<Workspace>,
    real_folders: Cache<PathBuf>,
    trees: Cache<Option<PathBuf>>,
    sparse_trees: Cache<bool>,
    tracked: Cache<Arc<Result<Tracked, String>>>,
    ignored: Cache<Arc<Result<HashSet<PathBuf>, String>>>,
}

impl Boundary {
    pub fn new(mut named: Vec<PathBuf>, workspace: Arc<Workspace>) -> Boundary {
        named.sort_unstable();
        Boundary {
            named,
            workspace,
            real_folders: Cache::default(),
            trees: Cache::default(),
            sparse_trees: Cache::default(),
            tracked: Cache::default(),
            ignored: Cache::default(),
        }
    }

    /// Says why a file, which need not exist, may not be written. What Git ignores is not asked here.
    pub fn outside(&self, path: &Path) -> Option<Outside> {
        let real = self.real_path(path);
        let nearest_named = path.ancestors().find(|ancestor| self.is_named(ancestor));
        let is_inside = match nearest_named {
            Some(named) => self.holds(named, path, &real),
            None => self.named.iter().any(|named| self.holds(named, path, &real)),
        };
        if is_inside {
            return None;
        }
        let has_link = self.named.iter().all(|named| self.leads_through_link(named, path, &real));
        let is_named_link = nearest_named.is_some_and(|named| self.real_path(named) != *named);
        Some(match self.tree_of(&real) {
            _ if has_link || is_named_link => Outside::BehindLink(real),
            Some(tree) if nearest_named.is_some() => Outside::OtherTree(tree),
            _ => Outside::BeyondRepository,
        })
    }

    /// Does the same for a file that the walk of the sources has not chosen, and so may be ignored.
    /// An ignored folder that the user names is the user's to change.
    pub fn outside_or_ignored(&self, path: &Path) -> Option<Outside> {
        let is_named = |ignored: &Path| self.named.iter().any(|named| self.real_path(named).starts_with(ignored));
        self.outside(path).or_else(|| self.ignored_around(path).filter(|it| !is_named(it)).map(Outside::Ignored))
    }

    /// Nothing could bring an ignored file back, so none is deleted, named or not.
    pub fn why_not_deleted(&self, path: &Path) -> Option<Outside> {
        self.outside(path).or_else(|| self.ignored_around(path).map(Outside::Ignored))
    }

    /// Tells whether a link in a repository leads from there to a folder outside it.
    pub fn leaves_repository(&self, folder: &Path) -> bool {
        let real = self.real_folder(folder);
        let trees = folder.ancestors().filter(|it| it.join(".git").exists());
        trees.last().is_some_and(|outermost| !real.starts_with(self.real_folder(outermost)))
    }

    /// Tells whether a folder is a worktree or a clone that neither the commit nor the build around it has a part in.
    pub fn is_separate_tree(&self, folder: &Path) -> bool {
        if !folder.join(".git").exists() {
            return false;
        }
        // A plain folder of clones has nothing else to stand for.
        let Some(around) = folder.parent().and_then(git::repository_of) else { return false };
        let may_be_submodule =
            self.tracked(around).as_ref().as_ref().map_or(true, |it| it.submodules.iter().any(|it| it == folder));
        !may_be_submodule && !self.workspace.reads(folder)
    }

    /// Tells whether Git tracks this Java file, or any Java or a submodule in this folder.
    /// Where Git can't say, this fails with the reason.
    pub fn tracks_java_at(&self, path: &Path) -> Result<bool, String> {
        let Some(repository) = path.parent().and_then(git::repository_of) else { return Ok(false) };
        let tracked = self.tracked(repository);
        let Tracked { java_files, submodules, .. } = tracked.as_ref().as_ref().map_err(String::clone)?;
        let next = java_files.get(java_files.partition_point(|file| file.as_path() < path));
        Ok(next.into_iter().chain(submodules).any(|file| file.starts_with(path)))
    }

    /// Tells whether Git is known to ignore a file.
    pub fn is_ignored(&self, path: &Path) -> bool {
        let ignored = git::repository_of(path).map(|repository| self.ignored(repository));
        ignored.is_some_and(|it| it.as_ref().as_ref().is_ok_and(|it| path.ancestors().any(|path| it.contains(path))))
    }

    /// Visits what belongs to the commit below `top`, and is not on disk.
    pub fn each_absent(&self, top: &Path, visit: Visit) {
        self.each_unseen(top, false, visit);
    }

    /// Also visits the files of each submodule, as the commit pins them.
    pub fn each_absent_or_pinned(&self, top: &Path, visit: Visit) {
        self.each_unseen(top, true, visit);
    }

    /// Tells whether a sparse checkout leaves out a file that isn't on disk. Only a sparse one costs a run of Git.
    pub fn is_sparse(&self, path: &Path) -> bool {
        let is_sparse = |tree: &PathBuf| self.sparse_trees.get(tree, || git::has_sparse_patterns(tree));
        self.tree_of(path).as_ref().is_some_and(is_sparse) && self.is_left_out(path)
    }

    /// Does the same, and also tells whether the file lies in a submodule that is not checked out.
    pub fn is_left_out(&self, path: &Path) -> bool {
        let real = self.real_path(path);
        let Some(tracked) = self.tree_of(&real).map(|tree| self.tracked(&tree)) else { return false };
        tracked.as_ref().as_ref().is_ok_and(|tracked| {
            tracked.absent.binary_search_by(|file| file.path.cmp(&real)).is_ok()
                || tracked.submodules.iter().any(|submodule| real.starts_with(submodule))
        })
    }

    fn each_unseen(&self, top: &Path, takes_pinned: bool, visit: Visit) {
        let real_top = &self.real_folder(top);
        // `top` may lie in a submodule of the repository that the user works in.
        let homes = self.named.iter().filter_map(|named| self.tree_around(&self.real_path(named)));
        let around = homes.filter(|home| real_top.starts_with(home)).min();
        let Some(repository) = around.or_else(|| self.tree_around(real_top)) else { return };
        let as_named = |real: &Path| real.strip_prefix(real_top).map_or(real.to_owned(), |it| normalize(&top.join(it)));
        let search = UnseenSearch { tracked_in: &|repository| self.tracked(repository), top: real_top, takes_pinned };
        search.in_repository(&repository, &mut |path, unseen| match unseen {
            Unseen::Pinned { submodule, bytes } => {
                visit(&as_named(path), Unseen::Pinned { submodule: &as_named(submodule), bytes });
            }
            other => visit(&as_named(path), other),
        });
    }

    /// Resolves all links, as far as the path exists.
    pub fn real_path(&self, path: &Path) -> PathBuf {
        match (path.parent(), path.file_name()) {
            (Some(folder), Some(name)) if !path.is_symlink() => self.real_folder(folder).join(name),
            _ => self.real_folder(path),
        }
    }

    /// Does the same, and remembers the answer.
    pub fn real_folder(&self, folder: &Path) -> PathBuf {
        self.real_folders.get(folder, || {
            let in_real_parent =
                folder.parent().zip(folder.file_name()).map(|(up, name)| self.real_folder(up).join(name));
            match in_real_parent {
                // Windows and macOS also have other spellings for a name.
                Some(real) if cfg!(target_os = "linux") && !folder.is_symlink() => real,
                fallback => paths::real(folder).ok().or(fallback).unwrap_or_else(|| folder.to_owned()),
            }
        })
    }

    fn is_named(&self, path: &Path) -> bool {
        self.named.binary_search_by(|named| named.as_path().cmp(path)).is_ok()
    }

    /// Tells whether naming `named` makes the file at `path` the user's to change.
    fn holds(&self, named: &Path, path: &Path, real: &Path) -> bool {
        if real.iter().any(|part| part == ".git") {
            return false;
        }
        let real_named = self.real_path(named);
        // The repository is the one that the user sees the path in, wherever a link on the way leads.
        let home = self.tree_around(named).or_else(|| self.tree_around(&real_named));
        let tree = self.tree_of(real);
        if home.is_some() {
            return tree == home;
        }
        let is_nested = tree.is_some_and(|tree| self.tree_of(&tree).is_some());
        // A shell's pattern names links to files too, so such a link has to stay below its own folder.
        let limit = if named.is_symlink() && named.is_file() {
            self.real_folder(&named.with_file_name(""))
        } else {
            real_named
        };
        !is_nested && (real.starts_with(&limit) || !self.leads_through_link(named, path, real))
    }

    /// Tells whether a link lies on the way from `named` to `path`.
    fn leads_through_link(&self, named: &Path, path: &Path, real: &Path) -> bool {
        let shared = named
            .ancestors()
            .filter(|it| !it.is_file())
            .find_map(|folder| Some((folder, path.strip_prefix(folder).ok()?)));
        shared.is_none_or(|(folder, below)| self.real_folder(folder).join(below) != real)
    }

    /// Gives the working tree that a file or folder lies in, which is never the folder itself.
    fn tree_of(&self, path: &Path) -> Option<PathBuf> {
        self.tree_around(path.parent()?)
    }

    /// Gives the real top of the nearest working tree at or above a path.
    fn tree_around(&self, path: &Path) -> Option<PathBuf> {
        self.trees
            .get(path, || if path.join(".git").exists() { Some(self.real_folder(path)) } else { self.tree_of(path) })
    }

    /// Gives the ignored file or folder that hides a file. Where Git can't be asked, the patterns decide.
    fn ignored_around(&self, path: &Path) -> Option<PathBuf> {
        let path = self.real_folder(path.parent()?).join(path.file_name()?);
        let repository = git::repository_of(&path);
        if let Some(Ok(ignored)) = repository.map(|repository| self.ignored(repository)).as_deref() {
            return path.ancestors().find(|ancestor| ignored.contains(*ancestor)).map(Path::to_owned);
        }
        let named = self.named.iter().map(|named| self.real_path(named)).find(|named| path.starts_with(named));
        Ignores::below(repository.or(named.as_deref())?).matches(&path, false).then_some(path)
    }

    fn tracked(&self, repository: &Path) -> Arc<Result<Tracked, String>> {
        self.tracked.get(repository, || Arc::new(git::tracked(repository)))
    }

    fn ignored(&self, repository: &Path) -> Arc<Result<HashSet<PathBuf>, String>> {
        self.ignored.get(repository, || Arc::new(git::ignored(repository).map(HashSet::from_iter)))
    }
}
