//! Which source sets lie behind the dependencies of another.
//!
//! Each set takes over the answers of those that it depends on, as a row of bits. A search from each would cost the
//! square of a long chain of modules.

use std::collections::BTreeMap;
use std::sync::Arc;

use fixedbitset::FixedBitSet;

use crate::workspace::{SourceSetRef, Workspace};

/// The sets that have been met so far. Each goes by its position in `sets`.
#[derive(Default)]
pub struct TransitiveDependencies {
    pub sets: Vec<SourceSetRef>,
    positions: BTreeMap<SourceSetRef, usize>,
    /// For each set, these are the positions of those that it depends on directly.
    dependencies: Vec<Vec<usize>>,
    /// For each set, this has itself and all that lie behind it.
    reached: Vec<Arc<FixedBitSet>>,
}

impl TransitiveDependencies {
    pub fn behind(&mut self, set: &SourceSetRef, workspace: &Workspace) -> Arc<FixedBitSet> {
        let start = self.position_of(set);
        let order = self.explore(start, workspace);
        // One round settles all but a circle of dependencies.
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for &position in &order {
                let mut reached = FixedBitSet::clone(&self.reached[position]);
                self.dependencies[position].iter().for_each(|&other| reached.union_with(&self.reached[other]));
                has_grown |= !reached.is_subset(&self.reached[position]);
                self.reached[position] = Arc::new(reached);
            }
        }
        Arc::clone(&self.reached[start])
    }

    /// Gives the sets behind `start` that are new, each after those that it depends on.
    fn explore(&mut self, start: usize, workspace: &Workspace) -> Vec<usize> {
        let mut order = Vec::new();
        let mut pending = vec![(start, false)];
        while let Some((position, is_done)) = pending.pop() {
            if is_done {
                order.push(position);
            } else if !self.reached[position].contains(position) {
                Arc::make_mut(&mut self.reached[position]).grow_and_insert(position);
                let direct = workspace.dependencies_of(&self.sets[position]);
                self.dependencies[position] = direct.iter().map(|set| self.position_of(set)).collect();
                pending.push((position, true));
                pending.extend(self.dependencies[position].iter().map(|&other| (other, false)));
            }
        }
        order
    }

    fn position_of(&mut self, set: &SourceSetRef) -> usize {
        *self.positions.entry(set.clone()).or_insert_with(|| {
            self.sets.push(set.clone());
            self.dependencies.push(Vec::new());
            self.reached.push(Arc::default());
            self.sets.len() - 1
        })
    }
}
