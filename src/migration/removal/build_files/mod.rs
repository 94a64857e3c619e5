//! Takes Lombok out of build files: from their texts to edits, and to a list of what has to stay.

mod deletions;
mod edits;
mod emptied;
mod holds;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::diagnostic::Diagnostic;
use crate::base::text::{Edit, Span};
use crate::workspace::{self, BuildFile, FileKind, Findings, Module, PluginUsers, SourceSetRef, Workspace};
use edits::Edits;
use holds::Graph;

pub use holds::Needs;

/// What becomes of one build file. It changes in full or not at all.
#[derive(Default)]
pub struct Removal {
    pub edits: Vec<Edit>,
    /// The edits leave nothing, and nothing applies the file any more, so it goes.
    pub is_deleted: bool,
    /// It brings Lombok or sets it up, whether or not that stays.
    pub declares_lombok: bool,
    /// What takes a person to remove.
    pub left: Vec<Diagnostic>,
    /// The first of Lombok's entries, if they stay.
    pub stays: Option<Span>,
    /// The other files that they stay for.
    pub holders: Vec<PathBuf>,
}

impl Removal {
    pub fn keeps_lombok(&self) -> bool {
        self.stays.is_some() || !self.left.is_empty()
    }
}

/// Gives one `Removal` for each of `files`, which are all the files of a build.
pub fn remove_lombok(workspace: &Workspace, files: &[BuildFile], needs: &Needs) -> Vec<Removal> {
    let modules: Vec<_> = files.iter().map(|file| workspace.module_of(file.path.parent()?)).collect();
    let graph = Graph::new(workspace, files, &modules);
    let mut findings = findings_of(workspace, files, &modules, &graph);
    for (index, (file, found)) in files.iter().zip(&mut findings).enumerate() {
        workspace.note_parent_with_lombok(file, found);
        replace_supplies(workspace, index, file, &graph, needs, found);
    }
    let check = workspace.processor_check(files);
    // Each round that fails holds one more file, so this ends.
    let (Edits { of_files: edits, deleted }, holders) = loop {
        let holders = graph.holders(&findings, needs);
        let is_free: Vec<bool> =
            files.iter().zip(&holders).map(|(file, it)| file.is_selected && it.is_empty()).collect();
        match edits::of_all(files, &graph, &findings, &is_free, &check, needs) {
            Ok(edits) => break (edits, holders),
            Err(refusals) => refusals.into_iter().for_each(|(file, refusal)| findings[file].left.push(refusal)),
        }
    };
    let outcomes = files.iter().zip(findings).zip(edits.into_iter().zip(holders));
    let removals = outcomes.map(|((file, findings), (edits, mut holders))| {
        let stays = if edits.is_empty() { findings.entries.first().copied() } else { None };
        holders.retain(|holder| *holder != file.path);
        let only_serves = matches!(FileKind::by_name(&file.path), Some(FileKind::GradleLock | FileKind::ProGuard));
        let declares_lombok = findings.has_lombok() && !only_serves;
        Removal {
            edits,
            is_deleted: deleted.contains(&file.path),
            declares_lombok,
            left: findings.left,
            stays,
            holders,
        }
    });
    removals.collect()
}

/// Gives the places in each of `files` that are Lombok's.
pub fn lombok_in(workspace: &Workspace, files: &[BuildFile]) -> Vec<Vec<Span>> {
    let modules: Vec<_> = files.iter().map(|file| workspace.module_of(file.path.parent()?)).collect();
    let findings = findings_of(workspace, files, &modules, &Graph::new(workspace, files, &modules));
    files.iter().zip(findings).map(|(file, findings)| findings.places(&file.text)).collect()
}

fn findings_of(
    workspace: &Workspace,
    files: &[BuildFile],
    modules: &[Option<Arc<Module>>],
    graph: &Graph,
) -> Vec<Findings> {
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
    let find_in = |(index, (file, own)): (usize, (&BuildFile, &Option<Arc<Module>>))| {
        let module = readers.get(&*file.path).copied().or(own.as_ref());
        workspace.entries_in(file, module, || graph.modules_reading(index))
    };
    files.iter().zip(modules).enumerate().map(find_in).collect()
}

fn replace_supplies(
    workspace: &Workspace,
    index: usize,
    file: &BuildFile,
    graph: &Graph,
    needs: &Needs,
    findings: &mut Findings,
) {
    if !findings.provides || FileKind::by_name(&file.path) != Some(FileKind::GradleScript) {
        return;
    }
    let modules = graph.modules_reading(index);
    let is_read_here = |set: &SourceSetRef| modules.iter().any(|module| module.root == set.module.root);
    let sets = needs.spotbugs_sources.iter().filter_map(|source| workspace.source_set_of(source.parent()?));
    let root = modules.first().and_then(|module| workspace.build_of(&module.root));
    let users = PluginUsers {
        spotbugs_source_sets: sets.filter(is_read_here).map(|set| set.name.clone()).collect(),
        modules: modules.iter().map(|module| &***module).collect(),
        root: root.as_deref(),
    };
    workspace::replace_supplies(&file.path, &file.text, &users, findings);
}
