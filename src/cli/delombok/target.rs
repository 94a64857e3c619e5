//! The target folder: what may go there, and copying what isn't Java.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::base::diagnostic::{Diagnostic, Problem};
use crate::cli::messages::{self, shown_path};
use crate::plan::{Change, Plan};
use crate::project::{Content, Mirrored, SourcePath};

/// Refuses a target that is no folder, or in which a file would take the place of a source.
pub fn check(target: &Path, entries: &[Mirrored]) -> Result<(), Diagnostic> {
    if target.is_dir() {
        let files = || entries.iter().filter(|(content, _)| *content != Content::EmptyFolder).map(|(_, file)| file);
        let sources: HashSet<PathBuf> = files().filter_map(|file| file.path.canonicalize().ok()).collect();
        let mut written = files().map(|file| target.join(&file.below_root));
        if let Some(source) = written.find(|path| path.canonicalize().is_ok_and(|path| sources.contains(&path))) {
            let cause = format!("the target is the same as the source: {} would be overwritten", source.display());
            return Err(Diagnostic::new(cause, "choose another folder, or rewrite in place with `unlombok apply`"));
        }
    } else if target.exists() || target.extension().is_some_and(|extension| extension == "java") {
        let cause = format!("the target {} is no folder", target.display());
        return Err(Diagnostic::new(cause, "name a folder, or get one file with `-p FILE > RESULT`"));
    }
    Ok(())
}

/// Of the entries with one place in the target, the last argument's wins, as with delombok.
pub fn drop_shadowed(entries: &mut Vec<Mirrored>) {
    let mut taken = HashSet::new();
    entries.reverse();
    entries.retain(|(content, entry)| {
        let is_free = *content == Content::EmptyFolder || taken.insert(entry.below_root.clone());
        if !is_free {
            let path = shown_path(&entry.path);
            messages::print(&messages::note(&format!("{path} is left out: a later argument has the same file")));
        }
        is_free
    });
    entries.reverse();
}

pub fn copy(content: Content, source: &SourcePath, target: &Path) -> Result<(), Diagnostic> {
    let place = target.join(&source.below_root);
    let failed = |error| {
        Problem::Io.in_file(format!("can't copy this to {}: {error}", place.display()), "check the permissions of both")
    };
    match content {
        Content::EmptyFolder => fs::create_dir_all(&place).map_err(failed),
        _ => {
            let bytes = fs::read(&source.path).map_err(failed)?;
            Plan::from_iter([Change::Export { path: place, bytes }]).apply().map_err(|unfinished| unfinished.diagnostic)
        }
    }
}
