//! What is known on one path. Both sides share it, since they get the same input and the same answers.

use std::collections::{BTreeMap, BTreeSet};

use super::instruction::Constant;
use super::terms::{Function, Term, Terms, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Condition<'a> {
    /// [`Condition::equal`] orders the two.
    Equal(Value, Value),
    Less(Value, Value),
    InstanceOf(Value, &'a str),
}

#[derive(Clone, PartialEq, Eq)]
pub struct Facts<'a> {
    pub outcomes: BTreeMap<Condition<'a>, bool>,
    /// A use of these classes starts no static initializer.
    pub initialized: BTreeSet<&'a str>,
    /// This says whether any other code may have got hold of `this`.
    pub has_escaped: bool,
    /// This stands for what the fields of `this` hold now.
    pub own_fields: Value,
}

impl<'a> Condition<'a> {
    pub fn equal(left: Value, right: Value) -> Condition<'a> {
        Condition::Equal(left.min(right), left.max(right))
    }

    /// Gives a condition, and the outcome of it that means that the value is 0.
    pub fn is_zero(value: Value, terms: &mut Terms<'a>) -> (Condition<'a>, bool) {
        match terms.get(value) {
            Term::Applied(Function::InstanceOf(class), operands) => (Condition::InstanceOf(operands[0], class), false),
            _ => (Condition::equal(value, terms.int(0)), true),
        }
    }

    pub fn operands(self) -> [Value; 2] {
        match self {
            Condition::Equal(left, right) | Condition::Less(left, right) => [left, right],
            Condition::InstanceOf(value, _) => [value, value],
        }
    }
}

impl<'a> Facts<'a> {
    /// Gives `None` if both outcomes may come.
    pub fn outcome(&self, condition: Condition<'a>, terms: &Terms<'a>) -> Option<bool> {
        let [left, right] = condition.operands();
        match (condition, terms.constant(left), terms.constant(right)) {
            (Condition::Equal(..), ..) if left == right => Some(true),
            (Condition::Equal(..), Some(Constant::Int(_)), Some(Constant::Int(_))) => Some(false),
            (Condition::Equal(..), Some(Constant::Null), _) if terms.kind(right).is_non_null() => Some(false),
            (Condition::Equal(..), _, Some(Constant::Null)) if terms.kind(left).is_non_null() => Some(false),
            (Condition::Less(..), Some(Constant::Int(left)), Some(Constant::Int(right))) => Some(left < right),
            _ => self.outcomes.get(&condition).copied(),
        }
    }

    pub fn is_null(&self, value: Value, terms: &mut Terms<'a>) -> Option<bool> {
        self.outcome(Condition::equal(value, terms.null()), terms)
    }

    /// Keeps what holds on the other path too.
    pub fn intersect(&mut self, other: &Facts<'a>) {
        self.outcomes.retain(|condition, outcome| other.outcomes.get(condition) == Some(outcome));
        self.initialized.retain(|class| other.initialized.contains(class));
        self.has_escaped |= other.has_escaped;
    }
}
