//! Runs the rules that the options ask for.

use super::state::{Followers, Tidied, Tidy};
use super::{
    bare_accessors, default_constructors, equals, hash_code, names, null_checks, objects_hash, records, sneaky_throws,
    try_with_resources, unused_builders, unused_loggers,
};
use crate::config::Rule;
use crate::handlers::Outcome;
use crate::java::Environment;

type Apply = fn(&mut Tidy);

/// Those that leave members out come first, and `names` comes last, since the others write Lombok's names.
const RULES: [(Rule, Apply); 11] = [
    (Rule::UnusedBuilders, unused_builders::apply),
    (Rule::Records, records::apply),
    (Rule::BareAccessors, bare_accessors::apply),
    (Rule::Equals, equals::apply),
    (Rule::HashCode, hash_code::apply),
    (Rule::ObjectsHash, objects_hash::apply),
    (Rule::NullChecks, null_checks::apply),
    (Rule::SneakyThrows, sneaky_throws::apply),
    (Rule::TryWithResources, try_with_resources::apply),
    (Rule::UnusedLoggers, unused_loggers::apply),
    (Rule::Names, names::apply),
];

pub fn run<'a>(outcome: Outcome<'a>, environment: Environment<'a>, followers: Followers) -> (Outcome<'a>, Tidied) {
    if outcome.has_failed() {
        return (outcome, Tidied::default());
    }
    let Outcome { changes, diagnostics, mut assumptions, ordered, blueprints } = outcome;
    let mut tidy = Tidy::new(changes, environment, &blueprints, followers);
    for (rule, apply) in RULES {
        if environment.settings.options.tidies(rule) {
            apply(&mut tidy);
        }
    }
    records::rename_calls(&mut tidy);
    default_constructors::apply(&mut tidy);
    assumptions.add(tidy.context.assumptions());
    let (changes, tidied) = (tidy.context.changes, tidy.tidied);
    (Outcome { changes, diagnostics, assumptions, ordered, blueprints }, tidied)
}
