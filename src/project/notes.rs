//! What a run has passed over. It changes no exit code, but the user has to hear of it.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

/// All paths are absolute.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Note {
    /// The user named this path, and a pattern excludes it.
    Excluded(PathBuf),
    /// This file mentions Lombok, but lies among the resources.
    Data {
        resources: PathBuf,
        file: PathBuf,
    },
    AbsentModule(PathBuf),
    /// This key of `unlombok.toml` makes the result of `delombok` incomplete.
    NarrowingKey(&'static str),
    /// Files that `.gitignore` matches were skipped, though Git could not say whether it tracks them.
    NoAnswerFromGit(String),
}

#[derive(Default)]
pub struct Notes(Mutex<BTreeSet<Note>>);

impl Notes {
    pub fn add(&self, note: Note) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(note);
    }

    /// An error has said it already.
    pub fn withdraw(&self, note: &Note) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).remove(note);
    }

    pub fn take(&self) -> Vec<Note> {
        Vec::from_iter(std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}
