//! Finds each `unlombok.toml` that has to hold the choices.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::project::Project;
use super::toml_text::{self, Choice};
use crate::base::diagnostic::Diagnostic;
use crate::base::git::repository_of;
use crate::migration::{Change, licence_header};
use crate::workspace::Sources;
use crate::workspace::gates::Kind;

/// Only the nearest one counts for a source, so a project may need the choices in several.
pub fn changes(project: &Project, choices: &[Choice]) -> Result<Vec<Change>, Diagnostic> {
    let (sources, mut folders) = (project.sources, BTreeSet::new());
    for file in project.stock.java_files.keys() {
        let existing = &sources.configuration.toml_files.for_folder(&file.with_file_name(""))?.folder;
        folders.insert(if existing.as_os_str().is_empty() {
            folder_for_new_one(file, sources)
        } else {
            existing.clone()
        });
    }
    let header = header(project);
    folders.iter().filter_map(|folder| toml_text::change(folder, choices, &header, sources).transpose()).collect()
}

fn folder_for_new_one(file: &Path, sources: &Sources) -> PathBuf {
    let Sources { selection, workspace, current_dir, .. } = sources;
    let root = selection.roots().iter().find(|root| file.starts_with(root)).map_or(file, PathBuf::as_path);
    let folder = workspace.module_of(root).map_or(root.to_owned(), |module| module.root.clone());
    let is_here =
        folder.starts_with(&**current_dir) && repository_of(&folder).is_some_and(|top| current_dir.starts_with(top));
    if is_here { current_dir.0.clone() } else { folder }
}

/// A gate that wants a licence in every file wants it in the new one too.
fn header(project: &Project) -> String {
    let first = project.stock.java_files.keys().next().filter(|_| project.tool(Kind::Licence).is_some());
    let Some(source) = first.and_then(|file| project.sources.read(file).ok()) else { return String::new() };
    let lines = licence_header(&source.text)
        .trim()
        .lines()
        .map(|line| line.trim().trim_start_matches(['/', '*']).trim_end_matches("*/"));
    lines.map(|line| format!("#{}\n", line.trim_end())).collect()
}
