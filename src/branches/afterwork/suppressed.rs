//! The suppressions that the migrated side has put on generated members.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::text::{Span, lines};
use crate::handlers::SUPPRESS_WARNINGS;
use crate::java::model::Annotation;
use crate::java::{self, MemberPlace, below_top_level};
use crate::lombok::readers::SUPPRESS_FINDBUGS;
use crate::pipeline::Migrated;
use crate::pipeline::suppressions::{self, Suppression};

/// Each generated member of the base has its own, or none.
pub struct Suppressed(BTreeMap<String, BTreeSet<Suppression>>);

pub fn is_suppression(annotation: &Annotation) -> bool {
    annotation.is_named(SUPPRESS_WARNINGS) || annotation.is_named(SUPPRESS_FINDBUGS)
}

/// Gives the names in a member's `@SuppressWarnings`.
pub fn warnings_of(member: &MemberPlace, text: &str) -> Vec<String> {
    names_in(SUPPRESS_WARNINGS, member, text)
}

impl Suppressed {
    pub fn between(expanded: &Migrated, migrated: &Migrated) -> Suppressed {
        let theirs = BTreeMap::from_iter(migrated.members.iter().map(|member| (&member.key, member)));
        let added = |member: &MemberPlace| {
            let there = theirs.get(&member.key).map(|there| on(there, &migrated.file.source)).unwrap_or_default();
            (below_top_level(&member.key).to_owned(), &there - &on(member, &expanded.file.source))
        };
        Suppressed(expanded.generated().map(added).collect())
    }

    pub fn apply(&self, file: &Migrated) -> String {
        let wanted = file.generated().map(|member| (member.key.clone(), self.wanted_for(below_top_level(&member.key))));
        suppressions::add(file, &wanted.collect())
    }

    /// A new member gets what all of its kind have in its class. A constructor with one more parameter is such a member,
    /// and so is a further setter.
    fn wanted_for(&self, key: &str) -> BTreeSet<Suppression> {
        if let Some(own) = self.0.get(key) {
            return own.clone();
        }
        let shared_by = |kind_of: fn(&str) -> &str| {
            let alike = self.0.iter().filter(|(other, _)| kind_of(other) == kind_of(key));
            alike.map(|(_, own)| own.clone()).reduce(|all, own| &all & &own)
        };
        shared_by(without_parameters).unwrap_or_else(|| {
            let mut of_siblings = shared_by(up_to_verb).unwrap_or_default();
            // SpotBugs reports a suppression that has nothing to suppress.
            of_siblings.retain(|suppression| !matches!(suppression, Suppression::Bug(_)));
            of_siblings
        })
    }
}

fn without_parameters(key: &str) -> &str {
    key.split('(').next().unwrap_or(key)
}

/// `#setName(String)` becomes `#set`.
fn up_to_verb(key: &str) -> &str {
    let Some(name) = key.find('#').map(|hash| hash + 1) else { return key };
    let length = key[name..].find(|letter: char| !letter.is_lowercase()).filter(|length| *length > 0);
    length.map_or(key, |length| &key[..name + length])
}

fn on(member: &MemberPlace, text: &str) -> BTreeSet<Suppression> {
    let mut all = BTreeSet::from_iter(warnings_of(member, text).into_iter().map(Suppression::Warning));
    all.extend(names_in(SUPPRESS_FINDBUGS, member, text).into_iter().map(Suppression::Bug));
    let comment = |line: &str| Some(line.trim().strip_prefix("//")?.trim().to_owned());
    let mut above = Vec::from_iter(text[..lines::start(text, member.doc_start)].lines().rev().map_while(comment));
    above.reverse();
    let below = text[member.span.end..].lines().skip(1).map_while(comment);
    all.extend(above.into_iter().zip(below).map(|(off, on)| Suppression::Comments { off, on }));
    all
}

/// A name with an escape is left to Git, and so is an annotation that gives a reason too.
fn names_in(annotation: &str, member: &MemberPlace, text: &str) -> Vec<String> {
    let spans = member.annotations.iter().filter(|it| it.is_named(annotation)).map(|it| it.span);
    let tokens = Vec::from_iter(spans.flat_map(|span: Span| java::lexeme_texts(span.of(text))));
    if tokens.iter().any(|token| *token == "=" || token.contains('\\')) {
        return Vec::new();
    }
    tokens.iter().filter_map(|token| token.strip_prefix('"')?.strip_suffix('"')).map(str::to_owned).collect()
}
