//! Changes as values, and the order in which they are written.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::write;
use crate::base::diagnostic::Diagnostic;
use crate::base::snapshot::Snapshot;
use crate::base::text::Edit;

pub enum Change {
    /// A new file is written in the encoding of the source that asks for it. It never replaces another.
    Create {
        path: PathBuf,
        text: String,
        source: Arc<Snapshot>,
    },
    /// The edits lead from the snapshot to `text`.
    Edit {
        file: Arc<Snapshot>,
        text: String,
        edits: Vec<Edit>,
    },
    Delete {
        file: Arc<Snapshot>,
    },
    /// A file in an output folder replaces whatever an earlier run left there.
    Export {
        path: PathBuf,
        bytes: Vec<u8>,
    },
}

/// These changes depend on each other, so one that fails holds back those after it.
#[derive(Default)]
pub struct Plan {
    pub changes: Vec<Change>,
}

/// Where a plan stopped.
pub struct Unfinished<'a> {
    pub failed: &'a Change,
    pub diagnostic: Diagnostic,
    pub held_back: Vec<&'a Change>,
}

/// A run that stops between two stages leaves a project that builds, and that the next run understands.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    /// If a new file fails, its source still has the annotation that asks for it.
    NewFiles,
    /// A child's build file may use the names that its parent's defines, so the deepest goes first.
    Edits(Reverse<usize>),
    /// Catalogs and properties say what a name such as `libs.lombok` in any script stands for.
    Definitions(Reverse<usize>),
    Deletions,
}

impl Change {
    pub fn path(&self) -> &Path {
        match self {
            Change::Create { path, .. } | Change::Export { path, .. } => path,
            Change::Edit { file, .. } | Change::Delete { file } => &file.path,
        }
    }

    fn stage(&self) -> Stage {
        let depth = Reverse(self.path().components().count());
        let only_defines = self.path().extension().is_some_and(|it| it == "toml" || it == "properties");
        match self {
            Change::Create { .. } | Change::Export { .. } => Stage::NewFiles,
            Change::Edit { .. } if only_defines => Stage::Definitions(depth),
            Change::Edit { .. } => Stage::Edits(depth),
            Change::Delete { .. } => Stage::Deletions,
        }
    }

    pub(super) fn write(&self) -> Result<(), Diagnostic> {
        match self {
            Change::Create { path, text, source } => write::create_new(path, &source.encode(text)),
            Change::Edit { file, text, .. } => write::replace(&file.path, file.hash, &file.encode(text)),
            Change::Delete { file } => write::delete(&file.path, file.hash),
            Change::Export { path, bytes } => write::overwrite(path, bytes),
        }
    }
}

impl Plan {
    /// Writes the changes stage by stage, and within a stage in the order given.
    pub fn apply(&self) -> Result<(), Unfinished<'_>> {
        let mut ordered: Vec<&Change> = self.changes.iter().collect();
        ordered.sort_by_key(|change| change.stage());
        let mut pending = ordered.into_iter();
        while let Some(change) = pending.next() {
            if let Err(diagnostic) = change.write() {
                return Err(Unfinished { failed: change, diagnostic, held_back: pending.collect() });
            }
        }
        Ok(())
    }
}

impl FromIterator<Change> for Plan {
    fn from_iter<I: IntoIterator<Item = Change>>(changes: I) -> Plan {
        Plan { changes: Vec::from_iter(changes) }
    }
}
