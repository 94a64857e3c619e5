//! A plan as a unified diff that `git apply` and `patch -p1` accept.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::{Component, Path};

use super::change::Change;
use super::whole::Plan;
use crate::base::diagnostic::Diagnostic;
use crate::base::git;
use crate::base::parallel::try_in_order;
use crate::base::snapshot::Snapshot;
use crate::base::text::{Edit, Span, diff};

/// `patch` knows an empty file by git's hash of it.
const EMPTY_BLOB_REMOVED: &[u8] = b"index e69de29..0000000\n";

pub struct FileDiff<'a> {
    pub file: &'a Snapshot,
    pub header: Vec<u8>,
    pub hunks: String,
}

/// `show` turns the diff of a file into bytes, and runs on all threads. `print` gets those in order, and can stop it.
pub fn print(
    plan: &Plan,
    jobs: usize,
    show: impl Fn(FileDiff) -> Vec<u8> + Sync,
    mut print: impl FnMut(&[u8]) -> ControlFlow<()> + Send,
) -> Result<(), Diagnostic> {
    let mut created = HashSet::new();
    let changes = plan.rewritten().flat_map(|source| {
        let new_files = Vec::from_iter(source.new_files().filter(|new| created.insert(&new.path)));
        source.content.iter().chain(new_files)
    });
    let shown = |change: &Change| match change {
        // A template may ask for a new file, and leave its source as it is.
        Change::Edit { edits, .. } if edits.is_empty() => Vec::new(),
        _ => show(FileDiff::of(change)),
    };
    try_in_order(changes, jobs, |stored| Ok(shown(&stored.load(&plan.spool)?)), |bytes| print(&bytes))?;
    let mut others = Vec::from_iter(plan.build_files.iter().chain(&plan.configs));
    // Git would take the header of any other change for the rest of one that has no hunk.
    others.sort_by_key(|change| matches!(change, Change::Delete { file } if file.text.is_empty()));
    let _ = others.into_iter().try_for_each(|change| print(&shown(change)));
    Ok(())
}

impl FileDiff<'_> {
    fn of(change: &Change) -> FileDiff<'_> {
        let (header, hunks) = match change {
            Change::Edit { file, text, edits } => {
                let (old, new) = (header_name("a", &file.path), header_name("b", &file.path));
                ([&b"--- "[..], &old, b"\n+++ ", &new, b"\n"].concat(), diff::hunks(&file.text, text, edits))
            }
            Change::Create { file } => {
                let header = [&b"--- /dev/null\n+++ "[..], &header_name("b", &file.path), b"\n"].concat();
                (header, diff::hunks("", &file.text, &[Edit::insert(0, &file.text)]))
            }
            Change::Delete { file } => {
                (deletion_header(file), diff::hunks(&file.text, "", &[Edit::delete(Span::new(0, file.text.len()))]))
            }
        };
        FileDiff { file: change.file(), header, hunks }
    }
}

fn deletion_header(file: &Snapshot) -> Vec<u8> {
    if !file.text.is_empty() {
        return [&b"--- "[..], &header_name("a", &file.path), b"\n+++ /dev/null\n"].concat();
    }
    // Only Git's own header can delete an empty file. Its paths start at the top of the repository.
    let absolute = std::path::absolute(&file.path).unwrap_or_default();
    let from_top = git::repository_of(&absolute).and_then(|top| absolute.strip_prefix(top).ok()).unwrap_or(&file.path);
    // A name with a space needs quotes there.
    let quoted = |name: &[u8]| name.strip_suffix(b"\t").map_or(name.to_vec(), |name| [b"\"", name, b"\""].concat());
    let names = ["a", "b"].map(|side| quoted(&header_name(side, from_top))).join(&b' ');
    [&b"diff --git "[..], &names, b"\ndeleted file mode 100644\n", EMPTY_BLOB_REMOVED].concat()
}

/// The path as `git apply` and `patch` read it.
fn header_name(side: &str, path: &Path) -> Vec<u8> {
    let mut name = side.as_bytes().to_vec();
    for component in
        path.components().filter(|component| matches!(component, Component::Normal(_) | Component::ParentDir))
    {
        name.push(b'/');
        name.extend(component.as_os_str().as_encoded_bytes());
    }
    let is_special = |byte: &u8| byte.is_ascii_control() || b"\"\\".contains(byte);
    if name.iter().any(is_special) {
        let escaped = name
            .iter()
            .flat_map(|byte| if is_special(byte) { format!("\\{byte:03o}").into_bytes() } else { vec![*byte] });
        return [b'"'].into_iter().chain(escaped).chain([b'"']).collect();
    }
    name.extend(name.contains(&b' ').then_some(b'\t'));
    name
}
