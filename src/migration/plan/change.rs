//! What happens to one file.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::spool::{Extent, Spool};
use crate::base::diagnostic::Diagnostic;
use crate::base::snapshot::Snapshot;
use crate::base::text::{Edit, Encoding, Span, diff, splice};
use crate::base::write;

#[derive(Clone)]
pub enum Change {
    /// The snapshot is that of the new file. It never replaces another.
    Create {
        file: Snapshot,
    },
    /// The edits lead from the snapshot to `text`.
    Edit {
        file: Snapshot,
        text: String,
        edits: Vec<Edit>,
    },
    Delete {
        file: Snapshot,
    },
}

/// A new or edited source, whose content lies in the spool.
#[derive(Clone)]
pub struct StoredChange {
    pub path: Arc<Path>,
    is_new: bool,
    encoding: Encoding,
    content: Extent,
}

impl Change {
    pub fn edit(file: Snapshot, mut edits: Vec<Edit>) -> Result<Change, Diagnostic> {
        let text = splice(&file.text, &mut edits)
            .map_err(|span| Diagnostic::internal(Some(span), "two changes overlap here"))?;
        Ok(Change::Edit { file, text, edits })
    }

    /// Gives the change that leads to this text instead.
    pub fn with_text(self, text: String) -> Change {
        match self {
            Change::Create { file } => Change::Create {
                file: Snapshot::of_bytes(&file.path, file.encode(&text).into(), file.encoding.clone()),
            },
            Change::Edit { file, .. } | Change::Delete { file } => {
                Change::Edit { edits: vec![Edit::replace(Span::new(0, file.text.len()), &text)], file, text }
            }
        }
    }

    /// Gives how many lines it adds, and how many it removes.
    pub fn lines(&self) -> (usize, usize) {
        match self {
            Change::Create { file } => (file.text.lines().count(), 0),
            Change::Delete { file } => (0, file.text.lines().count()),
            Change::Edit { file, text, edits } => {
                let hunks = diff::hunks(&file.text, text, edits);
                let count = |sign: char| hunks.lines().filter(|line| line.starts_with(sign)).count();
                (count('+'), count('-'))
            }
        }
    }

    pub fn file(&self) -> &Snapshot {
        let (Change::Create { file } | Change::Edit { file, .. } | Change::Delete { file }) = self;
        file
    }

    pub fn path(&self) -> &Path {
        &self.file().path
    }

    /// Gives the text that the file has afterwards.
    pub fn text(&self) -> &str {
        match self {
            Change::Create { file } => &file.text,
            Change::Edit { text, .. } => text,
            Change::Delete { .. } => "",
        }
    }

    /// Gives the bytes that the file has afterwards.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        match self {
            Change::Edit { file, text, edits } if !edits.is_empty() => file.encode(text),
            Change::Create { file } | Change::Edit { file, .. } => file.bytes().into(),
            Change::Delete { .. } => Cow::default(),
        }
    }

    /// Makes the change to the file at `path`, which is its own or a copy. A file that has other content by now stays.
    pub fn write_at(&self, path: &Path) -> Result<(), Diagnostic> {
        match self {
            Change::Create { file } => write::create_new(path, file.bytes()),
            Change::Edit { file, .. } => write::replace(path, file.hash, &self.bytes()),
            Change::Delete { file } => write::delete(path, file.hash),
        }
    }

    pub fn write(&self) -> Result<(), Diagnostic> {
        self.write_at(self.path())
    }
}

impl StoredChange {
    /// A new file is written in the encoding of the source that asks for it.
    pub fn create(spool: &Spool, path: PathBuf, text: &str, source: &Snapshot) -> Result<StoredChange, Diagnostic> {
        let content = spool.put::<[Edit]>(&[], &source.encode(text))?;
        Ok(StoredChange { path: path.into(), is_new: true, encoding: source.encoding.clone(), content })
    }

    pub fn edit(spool: &Spool, file: &Snapshot, edits: &[Edit]) -> Result<StoredChange, Diagnostic> {
        let content = spool.put(edits, file.bytes())?;
        Ok(StoredChange { path: file.path.as_path().into(), is_new: false, encoding: file.encoding.clone(), content })
    }

    pub fn load(&self, spool: &Spool) -> Result<Change, Diagnostic> {
        let (edits, bytes) = spool.get(self.content)?;
        let file = Snapshot::of_bytes(&self.path, bytes, self.encoding.clone());
        if self.is_new { Ok(Change::Create { file }) } else { Change::edit(file, edits) }
    }
}
