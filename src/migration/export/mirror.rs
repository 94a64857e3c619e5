//! What `delombok` takes from its arguments, and what may go to its target.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::base::diagnostic::Diagnostic;
use crate::base::paths;
use crate::workspace::{Content, Found, Mirrored, Note, Sources};

#[derive(Default)]
pub struct Mirror {
    /// The Java files, after all that could not be listed.
    pub java_files: Vec<Found>,
    pub resources: Vec<Mirrored>,
}

impl Mirror {
    /// The paths are in the order of the command line.
    pub fn of(
        sources: &Sources,
        paths: &[PathBuf],
        target: Option<&Path>,
        copies_resources: bool,
    ) -> Result<Mirror, Diagnostic> {
        let mut mirror = Mirror::default();
        let mut entries = Vec::new();
        for found in paths.iter().flat_map(|path| sources.selection.mirror(&sources.current_dir.absolute(path))) {
            match found {
                Ok((content, _)) if content != Content::Java && !copies_resources => {}
                Ok(entry) => entries.push(entry),
                Err(skipped) => mirror.java_files.push(Err(skipped)),
            }
        }
        if let Some(target) = target {
            check_target(target, &entries)?;
            drop_shadowed(&mut entries, sources);
        }
        for (content, source) in entries {
            match content {
                Content::Java => mirror.java_files.push(Ok(source)),
                _ => mirror.resources.push((content, source)),
            }
        }
        Ok(mirror)
    }
}

/// Refuses a target that is no folder, or in which a file would take the place of a source.
fn check_target(target: &Path, entries: &[Mirrored]) -> Result<(), Diagnostic> {
    if target.is_dir() {
        let files = || entries.iter().filter(|(content, _)| *content != Content::EmptyFolder).map(|(_, file)| file);
        let sources: HashSet<PathBuf> = files().filter_map(|file| paths::real(&file.path).ok()).collect();
        let mut written = files().map(|file| target.join(&file.below_root));
        if let Some(source) = written.find(|path| paths::real(path).is_ok_and(|path| sources.contains(&path))) {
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
fn drop_shadowed(entries: &mut Vec<Mirrored>, sources: &Sources) {
    let mut taken = HashSet::new();
    entries.reverse();
    entries.retain(|(content, entry)| {
        let is_free = *content == Content::EmptyFolder || taken.insert(entry.below_root.clone());
        if !is_free {
            sources.notes.add(Note::Shadowed(sources.current_dir.absolute(&entry.path)));
        }
        is_free
    });
    entries.reverse();
}
