//! The rules that a style is made of. They run after the handlers, on the same model.
//!
//! Each has a file or a folder of its name, with its [`Definition`] and its code. A rule that can't keep its guarantee
//! for a member or a class leaves that to be written as Lombok writes it.

mod bare_accessors;
mod definition;
mod equals;
mod hash_code;
mod inheritance;
mod keep_to_string;
mod look;
mod names;
mod null_checks;
mod objects_hash;
mod records;
mod sneaky_throws;
mod state;
mod try_with_resources;
mod unused_builders;
mod unused_loggers;
mod unused_methods;

use crate::config::Rule;
use crate::handlers::{self, Outcome};
use crate::java::Environment;
use state::Tidy;

pub use definition::Definition;
#[cfg(test)]
pub use definition::Guarantee;
pub use state::{Decision, LaterPass, Noun, Tidied};

/// They run in this order: first those that leave members out, and last `names`, since the others write Lombok's names.
const RULES: [&Definition; Rule::ALL.len()] = [
    &unused_builders::RULE,
    &records::RULE,
    &keep_to_string::RULE,
    &unused_loggers::RULE,
    &unused_methods::RULE,
    &bare_accessors::RULE,
    &equals::RULE,
    &hash_code::RULE,
    &objects_hash::RULE,
    &null_checks::RULE,
    &sneaky_throws::RULE,
    &try_with_resources::RULE,
    &names::RULE,
];

pub fn definition(rule: Rule) -> &'static Definition {
    RULES.into_iter().find(|definition| definition.rule == rule).expect("each rule is in the list")
}

/// Takes what the handlers have planned, runs the rules that the options ask for, and has the rest written.
pub fn run<'a>(planned: Outcome<'a>, environment: Environment<'a>, later: LaterPass) -> (Outcome<'a>, Tidied) {
    let has_failed = planned.has_failed();
    let Outcome { changes, diagnostics, mut assumptions, ordered, blueprints } = planned;
    let mut tidy = Tidy::new(changes, environment, &blueprints, later);
    if !has_failed {
        for definition in RULES.into_iter().filter(|it| environment.settings.options.tidies(it.rule)) {
            tidy.run(definition.rule, definition.untyped, definition.apply);
        }
        records::rename_calls(&mut tidy);
        look::apply(&mut tidy);
        tidy.mark_classes_for_javac();
    }
    // A draft is rendered whatever has failed.
    handlers::write_bodies(&mut tidy.context, &blueprints);
    assumptions.add(tidy.context.assumptions());
    let (changes, tidied) = (tidy.context.changes, tidy.tidied);
    (Outcome { changes, diagnostics, assumptions, ordered, blueprints }, tidied)
}
