//! Which other source sets the code of one can use.

use std::collections::BTreeSet;

use super::Workspace;
use super::module::{Dependency, ModuleName, SourceSetRef};

impl Workspace {
    /// Gives what `set` sees, transitively, and the nearest first: where two have the same class, the first counts.
    ///
    /// What the others keep to themselves comes last. Code that compiles doesn't name it, but their own members may
    /// rest on it, as with `@Delegate`.
    pub fn seen_from(&self, set: &SourceSetRef) -> Vec<SourceSetRef> {
        let (mut seen, mut met) = (vec![set.clone()], BTreeSet::from([set.clone()]));
        for takes_private in [false, true] {
            let mut next = 0;
            while let Some(from) = seen.get(next).cloned() {
                let is_near = from.module.root == set.module.root;
                let followed = from.dependencies.iter().filter(|it| is_near || it.is_exported || takes_private);
                let targets = followed.filter_map(|dependency| self.target_of(dependency, &from));
                seen.extend(targets.filter(|target| met.insert(target.clone())));
                next += 1;
            }
        }
        seen.split_off(1)
    }

    /// A library, and a module that is not on disk, have no source set.
    fn target_of(&self, dependency: &Dependency, from: &SourceSetRef) -> Option<SourceSetRef> {
        let folder = match &dependency.module {
            ModuleName::Same => return from.module.set(&dependency.source_set),
            ModuleName::Maven(coordinates) => self.maven.sibling(&from.module.build_files, coordinates)?,
            ModuleName::Gradle(path) => self.gradle.sibling(&from.module.root, path)?,
        };
        self.module_at(&folder)?.set(&dependency.source_set)
    }
}
