//! Judges the files that the branch has not touched and that can't be expanded here, as for want of a class path.
//!
//! The migrated side's version of such a file stays right unless the branch has changed what it was made from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::checkout::Checkout;
use super::refusal::Refusal;
use super::replay::Expanded;
use super::side::Side;
use crate::base::diagnostic::Diagnostic;
use crate::base::identifiers::words;
use crate::java::{self, MemberPlace};
use crate::workspace::is_lombok_config;

pub fn require_unaffected(checkout: &Checkout, side: &Side, [base, tip]: [&Expanded; 2]) -> Result<(), Refusal> {
    let (touched, last) = (side.paths(), side.tip());
    let mut failed = BTreeMap::from_iter(base.failures.iter().chain(&tip.failures));
    failed.retain(|path, _| !touched.contains(path.as_str()));
    if failed.is_empty() {
        return Ok(());
    }
    let has_other_config = touched.iter().any(|path| is_lombok_config(Path::new(path)) && !path.ends_with(".java"));
    let redeclared = redeclared_names(checkout, side, [base, tip])?;
    failed.retain(|path, file| {
        let fails_in_both = base.failures.contains_key(*path) && tip.failures.contains_key(*path);
        !fails_in_both || has_other_config || words(&file.text).any(|word| redeclared.contains(word))
    });
    Refusal::for_any(&last.original, failed.into_values().cloned().collect())
}

/// Gives the names of the members that other files can see, and that have another declaration at the tip.
fn redeclared_names(
    checkout: &Checkout,
    side: &Side,
    [base, tip]: [&Expanded; 2],
) -> Result<BTreeSet<String>, Diagnostic> {
    let mut names = BTreeSet::new();
    for (path, file) in side.at_tip() {
        let (Some(old), Some(new)) = (base.written(checkout, &file.origin)?, tip.written(checkout, &path)?) else {
            continue;
        };
        let (old, new) = (declarations(old.source.text()), declarations(new.source.text()));
        let is_still_there = |name: &String| new.iter().any(|(other, _)| other == name);
        names.extend(old.difference(&new).map(|(name, _)| name.clone()).filter(is_still_there));
    }
    Ok(names)
}

/// Each method and field has its name, and the tokens from its modifiers up to its body or its value.
fn declarations(text: &str) -> BTreeSet<(String, Vec<String>)> {
    let declaration = |member: MemberPlace| {
        let tokens = java::lexeme_texts(member.after_annotations().of(text));
        let header = Vec::from_iter(tokens.into_iter().take_while(|it| !["{", "="].contains(it)).map(str::to_owned));
        let is_constructor = member.owner.as_ref()?.rsplit('.').next() == Some(&member.name);
        (!is_constructor && !header.iter().any(|token| token == "private")).then_some((member.name, header))
    };
    let members = java::parse_alone(text).map(|file| java::member_places(&file)).unwrap_or_default();
    members.into_iter().filter(|member| member.key.contains('#')).filter_map(declaration).collect()
}
