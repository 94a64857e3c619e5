//! How the classes of a style may differ from Lombok's. `docs/verify.md` lists it: keep the two in step.
//!
//! [`Allowances::align`] takes back what a rule does to the members of a class, so that both sides pair up. A method
//! whose code still differs goes to the proof.

mod accessors;
mod annotations;
mod authorship;
mod builders;
mod helpers;
mod loggers;
mod methods;
mod names;
mod objects_hash;
mod record_members;
mod record_methods;
mod records;
mod team_null_check;
mod team_thrower;

use std::collections::BTreeMap;

use super::hierarchy::Hierarchy;
use super::listing::{Classes, Member};
use super::normalize;
use super::proof::{Assumption, Assumptions};
use super::style::Style;
use crate::config::{Options, Rule};
use crate::lombok::readers::KOTLIN_NON_NULL;
use authorship::{Marks, Origin};
use helpers::Helpers;

pub use methods::Refusal;

/// What a style has changed on purpose.
#[derive(Default)]
pub struct Restyled {
    /// Each rule or option, by its name, has the number of members that differ by it.
    pub counts: BTreeMap<&'static str, usize>,
    pub assumptions: Assumptions,
}

impl Restyled {
    pub fn add(&mut self, other: &Restyled) {
        other.counts.iter().for_each(|(name, &members)| self.count(name, members, None));
        self.assumptions.extend(&other.assumptions);
    }

    fn count(&mut self, name: &'static str, members: usize, assumption: Option<Assumption>) {
        if members > 0 {
            *self.counts.entry(name).or_default() += members;
            self.assumptions.extend(assumption);
        }
    }
}

pub struct Allowances<'a> {
    options: &'a Options,
    marks: Marks,
    helpers: Helpers,
    pub restyled: Restyled,
}

impl<'a> Allowances<'a> {
    /// It also normalizes both sides, since that has to come between its steps.
    pub fn align(
        style: &'a Style,
        before: &mut Classes,
        after: &mut Classes,
        hierarchy: &mut Hierarchy,
    ) -> Allowances<'a> {
        let (marks, mut restyled) = (Marks::of(before), Restyled::default());
        let options = &style.options;
        remove_additions(style, before, after, &mut restyled);
        if options.tidies(Rule::UnusedBuilders) {
            restyled.count(Rule::UnusedBuilders.name(), builders::remove_dropped(before, after, &marks), None);
        }
        if options.tidies(Rule::Records) {
            let keeps_to_string = options.tidies(Rule::KeepToString);
            let members =
                records::convert(before, after, hierarchy, &marks, keeps_to_string, &mut restyled.assumptions);
            restyled.count(Rule::Records.name(), members, None);
        }
        if options.tidies(Rule::BareAccessors) {
            annotations::remove_deprecation_by_tag(before, after);
        }
        let unseen = Some(Assumption::NoReflection);
        if options.tidies(Rule::UnusedLoggers) {
            let members = loggers::remove_dropped(before, after, hierarchy, &marks);
            restyled.count(Rule::UnusedLoggers.name(), members, unseen);
            restyled.assumptions.extend((members > 0).then_some(Assumption::LoggerHasNoEffect));
        }
        if options.tidies(Rule::UnusedMethods) {
            restyled.count(Rule::UnusedMethods.name(), accessors::remove_dropped(before, after, &marks), unseen);
        }
        if options.tidies(Rule::Names) {
            restyled.count(Rule::Names.name(), names::restore(before, after, hierarchy), unseen);
        }
        normalize::both(before, after);
        let mut helpers = Helpers::default();
        if options.tidies(Rule::HashCode) {
            helpers = Helpers::take(before, after, hierarchy);
            restyled.assumptions.extend(unseen.filter(|_| !helpers.methods.is_empty()));
        }
        Allowances { options, marks, helpers, restyled }
    }

    /// This has to be asked while the member has Lombok's annotations.
    pub fn origin_of(&self, class: &str, original: &Member) -> Origin {
        self.marks.origin_of(class, original)
    }

    /// Takes a member whose listings differ, and accepts it if the rules are proved to account for all of that.
    pub fn accept(&mut self, class: &str, before: &Member, after: &Member, origin: Origin) -> Result<(), Refusal> {
        let pair = methods::Pair { options: self.options, helpers: &self.helpers, class, before, after, origin };
        let (names, assumptions) = pair.prove()?;
        names.into_iter().for_each(|name| self.restyled.count(name, 1, None));
        self.restyled.assumptions.extend(assumptions);
        Ok(())
    }
}

/// Takes back what the options add: annotations, classes, and calls of the team's method.
fn remove_additions(style: &Style, before: &mut Classes, after: &mut Classes, restyled: &mut Restyled) {
    let Style { options, generated_annotations, sneaky_throws } = style;
    let mut added = Vec::from_iter(generated_annotations.iter().map(|name| ("generated-annotation", name.as_str())));
    added.extend(options.non_null_annotation.as_deref().map(|name| ("non-null-annotation", name)));
    if annotations::has_non_null(before) {
        added.extend(KOTLIN_NON_NULL.map(|(_, name)| ("non-null-annotation", name)));
    }
    for (option, name) in added {
        restyled.count(option, annotations::remove_new(name, before, after), Some(Assumption::AnnotationHasNoEffect));
    }
    if options.restyles() {
        let members = annotations::remove_new_suppressions(before, after);
        restyled.count("suppressions", members, Some(Assumption::AnnotationHasNoEffect));
    }
    for name in generated_annotations {
        restyled.count("create-missing", annotations::remove_new_type(name, before, after).into(), None);
    }
    for method in sneaky_throws {
        let is_proved = team_thrower::rethrows(method, after);
        if is_proved != Some(false) {
            let assumption = is_proved.is_none().then_some(Assumption::MethodRethrows);
            restyled.count("create-missing", team_thrower::remove_new_class(method, before, after).into(), None);
            restyled.count("sneaky-throw", team_thrower::call_lombok_instead(method, before, after), assumption);
        }
    }
}
