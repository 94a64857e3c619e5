//! Takes Lombok out of build files: from their texts to edits, and to a list of what has to stay.

mod build_file;
mod deletions;
mod findings;
mod holds;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Module, Workspace, gradle, maven};
use crate::diagnostic::{Diagnostic, Problem};
use crate::text::{Edit, Span};
pub use build_file::{BuildFile, is_build_file};
pub(super) use findings::{Container, Findings, is_lombok, needs_lombok, with_comma};
use holds::Graph;

/// What becomes of one build file. It changes in full or not at all.
#[derive(Default)]
pub struct Removal {
    pub edits: Vec<Edit>,
    /// What takes a person to remove.
    pub left: Vec<Diagnostic>,
    /// The first of Lombok's entries, if they stay.
    pub stays: Option<Span>,
    /// The other files that they stay for.
    pub holders: Vec<PathBuf>,
}

impl Workspace {
    /// One `Removal` for each of `files`, which are all the files of a build. `users` are the sources that
    /// still use Lombok.
    pub fn remove_lombok(&self, files: &[BuildFile], users: &[PathBuf]) -> Vec<Removal> {
        let modules: Vec<_> = files.iter().map(|file| self.module_of(file.path.parent()?)).collect();
        // A convention plugin looks names up in the catalog of the build that applies it, and not of its own.
        let mut readers: HashMap<&Path, &Arc<Module>> = HashMap::new();
        for module in modules.iter().flatten() {
            let is_plugin = |file: &&PathBuf| {
                module
                    .included_builds
                    .iter()
                    .any(|build| file.strip_prefix(build).is_ok_and(|below| below.iter().any(|it| it == "src")))
            };
            let plugins = module.build_files.iter().filter(is_plugin);
            readers.extend(plugins.map(|file| (file.as_path(), module)));
        }
        let find_in = |(file, own): (&BuildFile, &Option<Arc<Module>>)| {
            find(file, readers.get(&*file.path).copied().or(own.as_ref()))
        };
        let findings: Vec<_> = files.iter().zip(&modules).map(find_in).collect();
        let graph = Graph::new(self, files, &modules);
        let holders = graph.holders(&findings, users);
        let is_free = |index: usize| files[index].is_selected && holders[index].is_empty();

        let mut cuts: Vec<Vec<Span>> = (0..files.len())
            .map(|index| if is_free(index) { findings[index].entries.clone() } else { Vec::new() })
            .collect();
        // A catalog's version goes only after the library that refers to it.
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for index in (0..files.len()).filter(|&index| is_free(index)) {
                let unused = unused_definitions(index, &graph, &findings, &cuts);
                has_changed |= !unused.is_empty();
                cuts[index].extend(unused);
            }
        }

        let outcomes = files.iter().zip(findings).zip(cuts.into_iter().zip(holders));
        let removals = outcomes.map(|((file, findings), (cuts, mut holders))| {
            let stays = findings.entries.first().copied().filter(|_| cuts.is_empty());
            holders.retain(|holder| *holder != file.path);
            Removal { edits: deletions::deletions(&file.text, &findings, cuts), left: findings.left, stays, holders }
        });
        removals.collect()
    }
}

fn find(file: &BuildFile, module: Option<&Arc<Module>>) -> Findings {
    let found = match file.path.extension().and_then(|extension| extension.to_str()) {
        Some("xml") => maven::find(&file.text),
        Some("toml") => gradle::find_in_catalog(&file.text),
        Some("properties") => Some(gradle::find_in_properties(&file.text)),
        _ => gradle::find_in_script(&file.path, &file.text, module.map(|it| it.variables.clone()).unwrap_or_default()),
    };
    found.unwrap_or_else(|| {
        let mention = file.text.to_ascii_lowercase().find("lombok").map(|at| Span::new(at, at + "lombok".len()));
        let cause = "this file names Lombok, but it is not well-formed or is nested too deeply to be edited";
        let left = mention.map(|span| Problem::StillInBuild.at(span, cause, "remove Lombok from it by hand"));
        Findings { left: left.into_iter().collect(), ..Findings::default() }
    })
}

/// The definitions of one file that are Lombok's and that nothing which stays refers to.
fn unused_definitions(index: usize, graph: &Graph, findings: &[Findings], cuts: &[Vec<Span>]) -> Vec<Span> {
    let is_cut = |file: usize, span: Span| cuts[file].iter().any(|cut| cut.contains(span));
    let remaining: Vec<_> = findings[index].definitions.iter().filter(|it| !is_cut(index, it.span)).collect();
    if remaining.is_empty() {
        return Vec::new();
    }
    let names: HashSet<&str> = remaining.iter().map(|definition| definition.name.as_str()).collect();
    let (mut used, mut orphaned) = (HashSet::new(), HashSet::new());
    for file in graph.read_together_with(index) {
        for (name, span) in findings[file].references.iter().filter(|(name, _)| names.contains(name.as_str())) {
            // `val lombokVersion: String by project` passes a value on, and doesn't use it.
            let defines_it = findings[file].definitions.iter().any(|it| it.name == *name && it.span.contains(*span));
            if is_cut(file, *span) {
                orphaned.insert(name);
            } else if !defines_it {
                used.insert(name);
            }
        }
    }
    let unused =
        remaining.iter().filter(|it| !used.contains(&it.name) && (it.is_lomboks || orphaned.contains(&it.name)));
    unused.map(|definition| definition.span).collect()
}
