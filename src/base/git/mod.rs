//! Calls the user's `git`. Only [`Repository`] and [`SideTree`] write to the user's repository.

mod command;
mod commits;
mod copies;
mod differences;
mod merging;
mod objects;
mod rebasing;
mod repository;
mod settings;
mod side_tree;
mod stopped_merge;
mod working_tree;

pub use command::forget_repository;
pub use copies::{mark_as_dirty, rewind_copy, share_history};
pub use differences::{Difference, FileEdit};
pub use objects::{Entry, Tree, TreeChanges};
pub use rebasing::Pick;
pub use repository::Repository;
pub use side_tree::{MergedTree, SideTree};
pub use working_tree::{
    StoredFile, Tracked, commit_of, has_sparse_patterns, ignored, repository_of, tracked, untracked,
};
