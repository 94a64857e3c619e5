//! Which other source sets the code of one can use.

use std::collections::BTreeSet;

use super::Workspace;
use super::module::{Dependency, Layout, ModuleName, Seen, SourceSetRef, Visibility};

/// A source set, at the first place where a search by breadth meets it.
struct Node {
    set: SourceSetRef,
    /// These are the positions of the dependencies that lead to it.
    route: Vec<usize>,
    exclusions: Vec<String>,
}

impl Workspace {
    pub fn seen_from(&self, set: &SourceSetRef) -> Seen {
        self.seen.get(&set.module.root.join(&set.name), || self.search_from(set))
    }

    fn search_from(&self, set: &SourceSetRef) -> Seen {
        let mut met = BTreeSet::from([set.clone()]);
        let mut nodes = vec![Node { set: set.clone(), route: Vec::new(), exclusions: Vec::new() }];
        self.follow(&mut nodes, &mut met, |from, dependency| {
            let is_excluded = from.exclusions.iter().any(|name| dependency.module.is_excluded_by(name));
            let is_near = from.set.module.root == set.module.root;
            !is_excluded && dependency.visibility <= if is_near { Visibility::Private } else { Visibility::Exported }
        });
        // Maven puts what a dependency brings right behind it.
        if set.module.layout == Layout::Maven {
            nodes.sort_by(|left, right| left.route.cmp(&right.route));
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
            for (position, dependency) in from.set.dependencies.iter().enumerate().filter(|(_, it)| takes(from, it)) {
                if let Some(set) = self.target_of(dependency, &from.set).filter(|set| met.insert(set.clone())) {
                    let exclusions = [&from.exclusions[..], &dependency.exclusions].concat();
                    found.push(Node { set, route: [&from.route[..], &[position]].concat(), exclusions });
                }
            }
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
