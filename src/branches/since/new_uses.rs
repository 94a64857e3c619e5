//! Tells the new uses of Lombok in a file from those that it had before.

use std::collections::HashMap;

use crate::base::text::align;
use crate::expand::{FIELD_DEFAULTS, Use};
use crate::java::{self, Tokens};

/// Drops each use that is where it was, or that has followed its declaration to another place or name.
pub fn keep_new(uses: &mut Vec<Use>, text: &str, old_uses: &[Use], old_text: &str) {
    let (Ok(tokens), Ok(old_tokens)) = (java::tokenize(text), java::tokenize(old_text)) else { return };
    if uses.is_empty() {
        return;
    }
    let places = align(&texts(&old_tokens), &texts(&tokens));
    let mut unpaired: HashMap<usize, &Use> = old_uses.iter().map(|old| (first_token(&old_tokens, old), old)).collect();
    uses.retain(|found| {
        let Some(&Some(place)) = places.get(first_token(&tokens, found)) else { return true };
        // These two are listed only where a file has no other use.
        let may_have_been_unlisted = ["import", FIELD_DEFAULTS].contains(&found.feature.as_str());
        let is_same = unpaired.get(&place).is_some_and(|old| old.feature == found.feature);
        if is_same {
            unpaired.remove(&place);
        }
        !is_same && !may_have_been_unlisted
    });
    let mut moved: Vec<_> = unpaired.into_values().map(|old| (&old.feature, subject(&old_tokens, old))).collect();
    let count = |tokens: &Tokens, name: &str| (0..tokens.len()).filter(|&index| tokens.text(index) == name).count();
    let growth = |name: &str| count(&tokens, name).cmp(&count(&old_tokens, name));
    let is_renamed = |old: &str, new: &str| growth(old).is_lt() && growth(new).is_gt();
    for follows in [&(|old: &str, new: &str| old == new) as &dyn Fn(&str, &str) -> bool, &is_renamed] {
        uses.retain(|found| {
            let name = subject(&tokens, found);
            let earlier = moved.iter().position(|(feature, old)| **feature == found.feature && follows(old, &name));
            earlier.map(|place| moved.swap_remove(place)).is_none()
        });
    }
}

fn texts<'a>(tokens: &'a Tokens) -> Vec<&'a str> {
    (0..tokens.len()).map(|index| tokens.text(index)).collect()
}

/// Every annotation starts with the same token, so its name stands for it.
fn first_token(tokens: &Tokens, found: &Use) -> usize {
    let first = tokens.within(found.span).start;
    if tokens.is(first, b'@') { tokens.name_end(first + 1) - 1 } else { first }
}

/// Gives the name of what a use is written on.
fn subject(tokens: &Tokens, found: &Use) -> String {
    let mut index = tokens.after_annotations(tokens.within(found.span).end);
    while index < tokens.len() && !["(", ")", "{", ";", "=", ":", "extends", "implements"].contains(&tokens.text(index))
    {
        index = tokens.after_annotations(index + 1);
    }
    tokens.previous(index).to_owned()
}
