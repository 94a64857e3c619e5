//! Has the project's own formatter go over the code that was generated for the branch.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::checkout::Checkout;
use crate::base::diagnostic::Diagnostic;
use crate::base::git::{Tree, TreeChanges};
use crate::config::Options;
use crate::workspace::Trial;

/// `trees` are the stand-ins, and `generated` the files of the last one that have new code. Tells whether the build has
/// a formatter. A file is formatted in the commit that changes it last, and in all later ones.
pub fn format(
    checkout: &mut Checkout,
    migrated: &str,
    trees: &mut [String],
    generated: &BTreeSet<String>,
) -> Result<bool, Diagnostic> {
    let (repository, Some(tip)) = (checkout.setup.repository, trees.last()) else { return Ok(false) };
    let mut files = repository.entries(tip)?;
    files.retain(|path, _| generated.contains(path));
    let project = project_around(checkout, migrated, [&trees[0], tip], &files)?;
    checkout.switch(&project)?;
    let Some(formatted) = run_formatters(checkout, &files)? else { return Ok(false) };
    for tree in &mut trees[1..] {
        let own = repository.entries(tree)?;
        let is_final = |(path, _): &(&String, _)| own.get(*path) == files.get(*path);
        let changes = formatted.iter().filter(is_final).map(|(path, entry)| (path.clone(), Some(entry.clone())));
        *tree = repository.write_tree(tree, &changes.collect())?;
    }
    Ok(true)
}

/// Gives a tree with these files, and with the build that both sides have together.
fn project_around(
    checkout: &mut Checkout,
    migrated: &str,
    [base, tip]: [&String; 2],
    files: &Tree,
) -> Result<String, Diagnostic> {
    let repository = checkout.setup.repository;
    let (base, tip) = (repository.copy_commit(migrated, base, &[])?, repository.copy_commit(migrated, tip, &[])?);
    let (merged, theirs) = (checkout.merge(&[base], [migrated, &tip], &tip)?, repository.entries(migrated)?);
    let mut changes = TreeChanges::from_iter(merged.conflicted.iter().map(|it| (it.clone(), theirs.get(it).cloned())));
    changes.extend(files.iter().map(|(path, entry)| (path.clone(), Some(entry.clone()))));
    repository.write_tree(&merged.tree, &changes)
}

/// Gives the new entries, or `None` if none of the files has a formatter.
fn run_formatters(checkout: &Checkout, files: &Tree) -> Result<Option<Tree>, Diagnostic> {
    let sources = checkout.sources_to_survey(Options::default())?;
    let (workspace, mut formatted) = (&sources.workspace, Vec::new());
    let paths = Vec::from_iter(files.keys().map(|name| (name.as_str(), checkout.root().join(name))));
    let builds = paths.iter().filter_map(|(_, path)| workspace.build_of(path.parent()?));
    for top in BTreeMap::from_iter(builds.map(|top| (top.root.clone(), top))).values() {
        let has_file = |module: &Path| paths.iter().any(|(_, path)| path.starts_with(module));
        let mut trial = Trial::new(workspace, top, &has_file, sources.class_paths.options())?;
        let (modules, built) = trial.format("the branch's expanded files")?;
        let is_formatted = |path: &PathBuf| modules.iter().any(|module| path.starts_with(module));
        for (name, path) in paths.iter().filter(|(_, path)| is_formatted(path)) {
            fs::copy(built.path_of(path), path).map_err(Diagnostic::no_scratch_space)?;
            formatted.push(*name);
        }
    }
    (!formatted.is_empty()).then(|| checkout.files.add(&formatted)).transpose()
}
