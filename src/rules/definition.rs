//! All that there is to say about a rule. `docs/rules.md` is made of this.

use super::state::{Noun, Tidy};
use crate::config::Rule;

/// The texts are Markdown.
pub struct Definition {
    pub rule: Rule,
    pub guarantee: Guarantee,
    #[cfg_attr(not(test), expect(dead_code, reason = "a test writes the page"))]
    pub doc: Doc,
    /// What stays as it is for want of types, as a note counts it.
    pub untyped: Option<Noun>,
    /// A rule that gives a verdict on each candidate has the words for what it did, and to what.
    pub explains: Option<(&'static str, Noun)>,
    pub(super) apply: fn(&mut Tidy),
}

#[derive(Clone, Copy)]
#[cfg_attr(not(test), expect(dead_code, reason = "a test writes the page"))]
pub enum Guarantee {
    /// The program keeps its API, results, exceptions and serialized form. `clean` has all such rules.
    SameBehaviour(&'static str),
    /// What can be seen to change. The user has to name such a rule, or a style that says so.
    Changes(&'static str),
}

#[cfg_attr(not(test), expect(dead_code, reason = "a test writes the page"))]
pub struct Doc {
    /// What the rule writes, in a few words.
    pub result: &'static str,
    /// The lines of a diff.
    pub example: &'static str,
    pub details: &'static str,
    /// Where it holds back.
    pub holds_back: &'static [&'static str],
}

impl Guarantee {
    pub fn keeps_behaviour(self) -> bool {
        matches!(self, Guarantee::SameBehaviour(_))
    }
}
