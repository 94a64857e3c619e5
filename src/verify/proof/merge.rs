//! Joins the paths that come to one place, so that the work grows with the code and not with its paths.
//!
//! Where two paths have different values, the joined one has a new unknown. The same two values get the same unknown
//! wherever they stand, and so what is equal on both sides stays equal. A loop is done once a further round of it
//! leaves the joined path as it is.

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::Facts;
use super::machine::{Machine, World};
use super::terms::{Function, Term, Terms, Value};

/// One side may be a few operations ahead of the other in a computation.
const MAX_SHARED_DEPTH: usize = 8;

/// Both sides after the same actions.
#[derive(Clone)]
pub struct Path<'a> {
    /// The original comes first.
    pub sides: [Machine<'a>; 2],
    pub facts: Facts<'a>,
}

/// Each side has its position in each frame, and the handler that it is about to try. An earlier place sorts first.
pub type Place = [(Vec<usize>, Option<usize>); 2];

impl<'a> Path<'a> {
    pub fn place(&self) -> Place {
        self.sides.each_ref().map(|side| {
            (side.frames.iter().map(|frame| frame.position).collect(), side.unwinding.map(|(_, handler)| handler))
        })
    }

    fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        let of_sides = self.sides.iter_mut().flat_map(|side| {
            let exception = side.unwinding.as_mut().map(|(exception, _)| exception);
            side.frames.iter_mut().flat_map(|frame| frame.values_mut()).chain(exception)
        });
        of_sides.chain([&mut self.facts.own_fields])
    }

    /// Drops the variables that are read no more, and the facts about values that no side has any longer.
    pub fn forget_the_past(&mut self, terms: &Terms<'a>) {
        for frame in self.sides.iter_mut().flat_map(|side| &mut side.frames) {
            frame.locals.retain(|&slot, _| frame.body.may_read(slot, frame.position));
        }
        let held: FxHashSet<Value> = self.values_mut().map(|value| *value).collect();
        let can_come_up = |value: Value| match terms.get(value) {
            Term::Constant(_) => true,
            Term::Applied(Function::OwnField(_), state) => held.contains(&state[0]),
            _ => held.contains(&value),
        };
        self.facts.outcomes.retain(|condition, _| condition.operands().into_iter().all(can_come_up));
    }

    /// Makes this path stand for the other too, and tells whether it did not do so already.
    /// Gives `None` if their stacks differ in size.
    pub fn absorb(&mut self, mut other: Path<'a>, world: &mut World<'a>, is_followed: bool) -> Option<bool> {
        let (old_facts, mut has_lost_variable) = (self.facts.clone(), false);
        self.facts.intersect(&other.facts);
        let mut has_lost_fact = self.facts != old_facts;
        for (own, other) in self.sides.iter_mut().zip(&mut other.sides) {
            for (own, other) in own.frames.iter_mut().zip(&mut other.frames) {
                if own.stack.len() != other.stack.len() {
                    return None;
                }
                let count = own.locals.len();
                own.locals.retain(|slot, _| other.locals.contains_key(slot));
                other.locals.retain(|slot, _| own.locals.contains_key(slot));
                has_lost_variable |= own.locals.len() < count;
            }
        }
        let mut generalizer =
            Generalizer { terms: &mut world.terms, joined: FxHashMap::default(), unknowns: Vec::new() };
        for (own, other) in self.values_mut().zip(other.values_mut()) {
            *own = generalizer.join(*own, *other, MAX_SHARED_DEPTH);
        }
        let Generalizer { terms, joined, unknowns } = generalizer;
        // Where an unknown may be `this`, nothing shows any more what gets hold of that.
        if joined.keys().any(|&(own, other)| [Some(own), Some(other)].contains(&world.this)) {
            has_lost_fact |= !std::mem::replace(&mut self.facts.has_escaped, true);
        }
        Some(!is_followed || has_lost_fact || has_lost_variable || !self.only_renames(&unknowns, terms))
    }

    /// Tells whether each new unknown has merely taken all the places of an old one, of which nothing more was known.
    fn only_renames(&mut self, replacements: &[(Value, Value)], terms: &Terms<'a>) -> bool {
        let mut replaced = FxHashSet::default();
        for &(old, new) in replacements {
            let is_alike = matches!(terms.get(old), Term::Unknown(_, kind) if *kind == terms.kind(new));
            if !is_alike || !replaced.insert(old) {
                return false;
            }
        }
        let mut pending = Vec::from_iter(self.facts.outcomes.keys().flat_map(|condition| condition.operands()));
        pending.extend(self.values_mut().map(|value| *value));
        let mut seen = FxHashSet::default();
        while let Some(value) = pending.pop() {
            if seen.insert(value)
                && let Term::Applied(_, operands) = terms.get(value)
            {
                pending.extend(operands);
            }
        }
        seen.is_disjoint(&replaced)
    }
}

struct Generalizer<'t, 'a> {
    terms: &'t mut Terms<'a>,
    joined: FxHashMap<(Value, Value), Value>,
    /// Each value of the first path comes with the unknown that has taken its place.
    unknowns: Vec<(Value, Value)>,
}

impl Generalizer<'_, '_> {
    /// Gives a term of which both are instances.
    fn join(&mut self, own: Value, other: Value, depth: usize) -> Value {
        if own == other {
            return own;
        }
        if let Some(&joined) = self.joined.get(&(own, other)) {
            return joined;
        }
        let joined = match (self.terms.get(own).clone(), self.terms.get(other).clone()) {
            (Term::Applied(function, left), Term::Applied(same, right)) if function == same && depth > 0 => {
                let operands = left.into_iter().zip(right).map(|(left, right)| self.join(left, right, depth - 1));
                let operands = operands.collect();
                self.terms.apply(function, operands)
            }
            _ => {
                let unknown = self.terms.unknown(self.terms.kind(own).or(self.terms.kind(other)));
                self.unknowns.push((own, unknown));
                unknown
            }
        };
        self.joined.insert((own, other), joined);
        joined
    }
}
