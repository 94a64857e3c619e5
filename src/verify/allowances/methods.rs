//! Has the proof compare a method whose code a rule may have changed.
//!
//! What shows in the two bodies says which rules those are. It decides only what the proof may assume, and under which
//! names the method is counted.

use std::collections::BTreeSet;

use noak::AccessFlags;

use super::authorship::Origin;
use super::helpers::Helpers;
use super::{objects_hash, team_null_check};
use crate::config::{Options, Rule};
use crate::verify::listing::{Line, Listing, Member};
use crate::verify::proof::{
    self, ADD_SUPPRESSED, Access, Assumption, Assumptions, Body, Instruction, MemberRef, Premises, REQUIRE_NON_NULL,
};

const LOMBOKS_PRIME: Instruction = Instruction::Constant(proof::Constant::Int(59));
const TEST_ANNOTATIONS: [&str; 2] = ["@org.junit.", "@org.testng."];
/// Reflection can't see an annotation in these places. It goes or moves with its variable or its handler.
const PLACES_IN_CODE: [&str; 3] =
    [" on type LocalVariable", " on type ResourceVariable", " on type ExceptionParameter"];

pub enum Refusal {
    /// No rule that is on makes such a change.
    Unexplained,
    /// This says where the proof has failed.
    NotProved(String),
}

pub struct Pair<'a> {
    pub options: &'a Options,
    pub helpers: &'a Helpers,
    pub class: &'a str,
    pub before: &'a Member,
    pub after: &'a Member,
    pub origin: Origin,
}

impl Pair<'_> {
    /// Gives the names of the rules and options that account for the difference.
    pub fn prove(&self) -> Result<(Vec<&'static str>, Assumptions), Refusal> {
        let (mut before, mut after, mut names) = (self.before.listing.clone(), self.after.listing.clone(), Vec::new());
        if let Some(own) = &self.options.null_check
            && team_null_check::replace_pairs(
                own,
                &mut before,
                &mut after,
                self.origin.may_be_lomboks || self.origin.has_non_null,
            )
        {
            names.push("null-check");
        }
        let (Ok(original), Ok(result)) = (Body::of(&before), Body::of(&after)) else {
            return Err(Refusal::Unexplained);
        };
        let rules = self.rules_that_show(&original, &result);
        names.extend(rules.iter().map(|rule| rule.name()));
        let may_declare = rules.contains(&Rule::SneakyThrows);
        if names.is_empty()
            || !rules.iter().all(|&rule| self.options.tidies(rule))
            || !self.is_declared_alike(may_declare)
        {
            return Err(Refusal::Unexplained);
        }

        let reference = format!("{}#{}", self.class, self.before.signature());
        let premises = Premises {
            method: MemberRef::parse(&reference).ok_or(Refusal::Unexplained)?,
            is_static: self.before.flags.contains(AccessFlags::STATIC),
            helpers: &self.helpers.methods,
            inert_classes: &self.helpers.inert_classes,
            may_assume: rules.iter().filter_map(|&rule| assumption_of(rule)).collect(),
            may_suppress: rules.contains(&Rule::TryWithResources),
        };
        let mut forms = vec![after.clone()];
        if rules.contains(&Rule::ObjectsHash) {
            forms.extend(objects_hash::in_lomboks_arithmetic(&after));
        }
        let mut reason = String::new();
        for form in &forms {
            match Body::of(form).and_then(|result| proof::prove(original.clone(), result, &premises)) {
                Ok(proof) => return Ok((names, proof.assumptions)),
                Err(failure) => reason = failure,
            }
        }
        Err(Refusal::NotProved(reason))
    }

    fn rules_that_show(&self, original: &Body, result: &Body) -> Vec<Rule> {
        let gains = |reference: &str| result.uses_of(reference) > original.uses_of(reference);
        let is_hash_of_objects = self.options.tidies(Rule::ObjectsHash)
            && !(self.options.tidies(Rule::HashCode) && result.code.contains(&LOMBOKS_PRIME));
        let mut rules = Vec::from_iter(match self.before.signature().as_str() {
            _ if !self.origin.may_be_lomboks => None,
            "equals(java.lang.Object): boolean" => Some(Rule::Equals),
            "hashCode(): int" if is_hash_of_objects => Some(Rule::ObjectsHash),
            "hashCode(): int" => Some(Rule::HashCode),
            _ => self.chooses_defaults(original).then_some(Rule::Names),
        });
        rules.extend(gains(REQUIRE_NON_NULL).then_some(Rule::NullChecks));
        rules.extend((rethrowing_handlers(original) > rethrowing_handlers(result)).then_some(Rule::SneakyThrows));
        rules.extend(gains(ADD_SUPPRESSED).then_some(Rule::TryWithResources));
        rules
    }

    /// A builder's `build` reads the flag of each default.
    fn chooses_defaults(&self, original: &Body) -> bool {
        let is_flag = |field: MemberRef| field.owner == self.class && field.name.ends_with("$set");
        original.members().any(|(access, member)| access == Access::GetField && is_flag(member))
    }

    /// A test may declare the exceptions that it no longer wraps.
    fn is_declared_alike(&self, may_declare: bool) -> bool {
        let (before, mut after) = (declaration(&self.before.listing), declaration(&self.after.listing));
        if may_declare && after.iter().any(|fact| TEST_ANNOTATIONS.iter().any(|package| fact.starts_with(package))) {
            after.retain(|fact| !fact.starts_with("throws ") || before.contains(fact));
        }
        before == after
    }
}

fn declaration(listing: &Listing) -> Vec<&str> {
    let is_of_code = |fact: &Line| !fact.targets.is_empty() || PLACES_IN_CODE.iter().any(|it| fact.text.contains(it));
    listing.facts.iter().filter(|fact| !is_of_code(fact)).map(|fact| fact.text.as_str()).collect()
}

fn rethrowing_handlers(body: &Body) -> usize {
    let rethrows = |start: usize| {
        use Instruction::{Load, Store, Throw};
        matches!(body.code.get(start..), Some([Store { slot, .. }, Load { slot: same, .. }, Throw, ..]) if slot == same)
    };
    let starts = body.handlers.iter().map(|handler| handler.target).filter(|&start| rethrows(start));
    BTreeSet::from_iter(starts).len()
}

fn assumption_of(rule: Rule) -> Option<Assumption> {
    match rule {
        Rule::Equals => Some(Assumption::ValueEqualsItself),
        Rule::NullChecks => Some(Assumption::FailedObjectIsUnused),
        Rule::Names => Some(Assumption::DefaultsLeaveBuilder),
        _ => None,
    }
}
