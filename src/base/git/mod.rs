//! Calls the user's `git`. Only [`Repository`] writes to the user's repository.

mod command;
mod commits;
mod copies;
mod objects;
mod operations;
mod repository;
mod working_tree;

pub use command::forget_repository;
pub use copies::{mark_as_dirty, rewind_copy, share_history};
pub use objects::{Entry, Tree};
pub use operations::Merge;
pub use repository::{Difference, Repository};
pub use working_tree::{
    StoredFile, Tracked, commit_of, has_sparse_patterns, ignored, repository_of, tracked, untracked,
};
