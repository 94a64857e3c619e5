//! Which other source sets the code of one can use.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use super::Workspace;
use super::libraries::{Library, LibraryName, LibraryUse};
use super::module::{Dependency, Layout, ModuleName, Seen, SourceSetRef, Visibility};

/// A source set, at the first place where a search by breadth meets it.
struct Node {
    set: SourceSetRef,
    /// The positions of the nodes that the search met through this one.
    children: Range<usize>,
    exclusions: Vec<String>,
}

impl Workspace {
    pub fn seen_from(&self, set: &SourceSetRef) -> Arc<Seen> {
        self.seen.get(&set.cache_key(), || Arc::new(self.search_from(set)))
    }

    /// Gives the source sets that one depends on directly, surely or not. All that it sees lies behind these.
    pub fn dependencies_of(&self, set: &SourceSetRef) -> Vec<SourceSetRef> {
        set.dependencies.iter().filter_map(|dependency| self.target_of(dependency, set)).collect()
    }

    /// Gives the folders of the project that may hold the sources of an annotation processor for this source set.
    pub(super) fn folders_of_processors(&self, set: &SourceSetRef) -> Vec<PathBuf> {
        let is_maven = set.module.layout == Layout::Maven;
        let folder_of = |library: &Library| match &library.name {
            LibraryName::Other => Some(self.outermost(&set.module)),
            LibraryName::Artifact(wanted) if is_maven => self.maven.sibling(&set.module.build_files, wanted),
            _ => None,
        };
        let on_processor_path = set.libraries.iter().filter(|library| library.usage == LibraryUse::Processor);
        let mut folders = Vec::from_iter(on_processor_path.filter_map(folder_of));
        // Gradle runs no processor of the class path.
        if is_maven {
            let seen = self.seen_from(set);
            for root in seen.all().filter(|it| offers_processor(it)).flat_map(|it| &it.roots) {
                // It may be written in another language, as in `src/main/kotlin`.
                folders.push(if root.ends_with("java") { root.with_file_name("") } else { root.clone() });
            }
        }
        folders
    }

    fn search_from(&self, set: &SourceSetRef) -> Seen {
        let mut met = BTreeSet::from([set.clone()]);
        let mut nodes = vec![Node { set: set.clone(), children: 0..0, exclusions: Vec::new() }];
        self.follow(&mut nodes, &mut met, |from, dependency| {
            let is_excluded = from.exclusions.iter().any(|name| dependency.module.is_excluded_by(name));
            let is_near = from.set.module.root == set.module.root;
            !is_excluded && dependency.visibility <= if is_near { Visibility::Private } else { Visibility::Exported }
        });
        // Maven puts what a dependency brings right behind it.
        if set.module.layout == Layout::Maven {
            nodes = depth_first(nodes);
        }
        let certain = nodes.len();
        self.follow(&mut nodes, &mut met, |_, _| true);
        let mut sets = nodes.into_iter().map(|node| node.set).skip(1);
        Seen { certain: sets.by_ref().take(certain - 1).collect(), possible: sets.collect() }
    }

    fn follow(
        &self,
        nodes: &mut Vec<Node>,
        met: &mut BTreeSet<SourceSetRef>,
        takes: impl Fn(&Node, &Dependency) -> bool,
    ) {
        let mut next = 0;
        while let Some(from) = nodes.get(next) {
            let mut found = Vec::new();
            for dependency in from.set.dependencies.iter().filter(|it| takes(from, it)) {
                if let Some(set) = self.target_of(dependency, &from.set).filter(|set| met.insert(set.clone())) {
                    let exclusions = [&from.exclusions[..], &dependency.exclusions].concat();
                    found.push(Node { set, children: 0..0, exclusions });
                }
            }
            nodes[next].children = nodes.len()..nodes.len() + found.len();
            nodes.extend(found);
            next += 1;
        }
    }

    /// A library has no source set. Nor has a module that is not on disk, or that is wanted in another version.
    fn target_of(&self, dependency: &Dependency, from: &SourceSetRef) -> Option<SourceSetRef> {
        let module = match &dependency.module {
            ModuleName::Same => return from.module.set(&dependency.source_set),
            ModuleName::Gradle(path) => self.module_at(&self.gradle.sibling(&from.module.root, path)?)?,
            ModuleName::Maven(wanted) => {
                let module = self.module_at(&self.maven.sibling(&from.module.build_files, wanted)?)?;
                let versions = module.version.as_ref().zip(wanted.version.as_ref());
                if versions.is_some_and(|(own, wanted)| own != wanted && !wanted.contains(',')) {
                    return None;
                }
                module
            }
        };
        module.set(&dependency.source_set)
    }
}

fn offers_processor(set: &SourceSetRef) -> bool {
    let service = "src/main/resources/META-INF/services/javax.annotation.processing.Processor";
    set.libraries.iter().any(|library| library.is("com.google.auto.service:*"))
        || set.module.root.join(service).is_file()
}

fn depth_first(nodes: Vec<Node>) -> Vec<Node> {
    let mut unplaced: Vec<Option<Node>> = nodes.into_iter().map(Some).collect();
    let mut ordered = Vec::new();
    let mut pending = vec![0];
    while let Some(node) = pending.pop().and_then(|position| unplaced[position].take()) {
        pending.extend(node.children.clone().rev());
        ordered.push(node);
    }
    ordered
}
