//! Takes Lombok out of build files: from their texts to edits, and to a list of what has to stay.

mod build_file;
mod deletions;
mod edits;
mod findings;
mod holds;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::locations::POM;
use super::maven::ProcessorCheck;
use super::walk::{Scope, is_java, walk};
use super::{Module, SourceSetRef, Workspace, gradle, maven};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::text::{Edit, Span};
pub use build_file::{BuildFile, Needs, is_build_file};
pub(super) use findings::{Container, Findings, MAPSTRUCT_BINDING, is_lombok, needs_lombok, with_comma};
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
    /// Gives one `Removal` for each of `files`, which are all the files of a build.
    pub fn remove_lombok(&self, files: &[BuildFile], needs: &Needs) -> Vec<Removal> {
        let modules: Vec<_> = files.iter().map(|file| self.module_of(file.path.parent()?)).collect();
        let graph = Graph::new(self, files, &modules);
        let mut findings = self.findings(files, &modules, &graph);
        for (index, (file, found)) in files.iter().zip(&mut findings).enumerate() {
            self.note_parent_with_lombok(file, found);
            self.replace_supplies(index, file, &graph, needs, found);
        }
        let check = ProcessorCheck::new(&self.maven, files);
        // Each round that fails holds one more file, so this ends.
        let (edits, holders) = loop {
            let holders = graph.holders(&findings, needs);
            let is_free: Vec<bool> =
                files.iter().zip(&holders).map(|(file, it)| file.is_selected && it.is_empty()).collect();
            match edits::of_all(files, &graph, &findings, &is_free, &check) {
                Ok(edits) => break (edits, holders),
                Err(refusals) => refusals.into_iter().for_each(|(file, refusal)| findings[file].left.push(refusal)),
            }
        };
        let outcomes = files.iter().zip(findings).zip(edits.into_iter().zip(holders));
        let removals = outcomes.map(|((file, findings), (edits, mut holders))| {
            let stays = if edits.is_empty() { findings.entries.first().copied() } else { None };
            holders.retain(|holder| *holder != file.path);
            Removal { edits, left: findings.left, stays, holders }
        });
        removals.collect()
    }

    /// Gives the places in each of `files` that are Lombok's.
    pub fn lombok_in(&self, files: &[BuildFile]) -> Vec<Vec<Span>> {
        let modules: Vec<_> = files.iter().map(|file| self.module_of(file.path.parent()?)).collect();
        let findings = self.findings(files, &modules, &Graph::new(self, files, &modules));
        files.iter().zip(findings).map(|(file, findings)| findings.places(&file.text)).collect()
    }

    fn findings(&self, files: &[BuildFile], modules: &[Option<Arc<Module>>], graph: &Graph) -> Vec<Findings> {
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
            let has_sources = |written: &str| {
                let folder_in = |module: &&Arc<Module>| self.maven.folder_in(&module.root, written);
                graph
                    .modules_reading(index)
                    .iter()
                    .map(folder_in)
                    .any(|folder| folder.is_none_or(|it| may_hold_java(&it)))
            };
            find(file, readers.get(&*file.path).copied().or(own.as_ref()), &has_sources)
        };
        files.iter().zip(modules).enumerate().map(find_in).collect()
    }

    fn note_parent_with_lombok(&self, file: &BuildFile, findings: &mut Findings) {
        if file.path.ends_with(POM)
            && let Some(span) = findings.parent
            && let Some(parent) = self.maven.parent_with_lombok(&file.path)
        {
            let name = parent.file_stem().unwrap_or_default().to_string_lossy();
            let cause = format!("the parent {name}, which is no part of this project, brings Lombok");
            findings.left.push(Problem::StillInBuild.at(
                span,
                cause,
                "move to a release of it without Lombok, and run again",
            ));
        }
    }

    fn replace_supplies(&self, index: usize, file: &BuildFile, graph: &Graph, needs: &Needs, findings: &mut Findings) {
        if !findings.provides || file.path.extension().is_some_and(|extension| extension == "xml") {
            return;
        }
        let modules = graph.modules_reading(index);
        let is_read_here = |set: &SourceSetRef| modules.iter().any(|module| module.root == set.module.root);
        let sets = needs.spotbugs_sources.iter().filter_map(|source| self.source_set_of(source.parent()?));
        let users = gradle::PluginUsers {
            spotbugs_source_sets: sets.filter(is_read_here).map(|set| set.name.clone()).collect(),
            texts: modules.iter().flat_map(|module| graph.texts_of(module)).collect(),
            variables: modules.first().map(|module| module.variables.clone()).unwrap_or_default(),
        };
        gradle::replace_supplies(&file.path, &file.text, &users, findings);
    }
}

/// Sources that an earlier step of the build generates are not on disk yet.
fn may_hold_java(folder: &Path) -> bool {
    folder.iter().any(|part| part.to_string_lossy().starts_with("generated"))
        || walk(folder, Scope::Types, |_| true).flatten().any(|entry| is_java(entry.path()))
}

fn find(file: &BuildFile, module: Option<&Arc<Module>>, has_sources: &dyn Fn(&str) -> bool) -> Findings {
    let found = match file.path.extension().and_then(|extension| extension.to_str()) {
        Some("xml") => maven::find(&file.text, has_sources),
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
