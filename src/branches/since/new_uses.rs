//! Tells the new uses of Lombok in a file from those that it had before.

use std::collections::HashMap;

use crate::base::text::{Span, align};
use crate::config::Settings;
use crate::expand::{FIELD_DEFAULTS, Use};
use crate::java::{self, Occurrences, Role};

/// One version of the file.
struct Version<'a> {
    text: &'a str,
    lexemes: Vec<Span>,
    names: Occurrences<'a>,
}

/// Drops each use that is where it was, or that has followed its declaration to another place or name.
pub fn keep_new(uses: &mut Vec<Use>, text: &str, old_uses: &[Use], old_text: &str) {
    if uses.is_empty() {
        return;
    }
    let [Some(file), Some(old_file)] = [text, old_text].map(|it| java::parse_declarations(it, &Settings::default()))
    else {
        return;
    };
    let [new, old] = [&file, &old_file].map(|file| Version {
        text: &file.source,
        lexemes: java::lexemes(&file.source).unwrap_or_default(),
        names: Occurrences::of(file),
    });
    let places = align(&old.texts(), &new.texts());
    let mut unpaired: HashMap<usize, &Use> = old_uses.iter().map(|found| (old.lexeme_of(found), found)).collect();
    uses.retain(|found| {
        let Some(&Some(place)) = places.get(new.lexeme_of(found)) else { return true };
        // These two are listed only where a file has no other use.
        let may_have_been_unlisted = ["import", FIELD_DEFAULTS].contains(&found.feature.as_str());
        let is_same = unpaired.get(&place).is_some_and(|old| old.feature == found.feature);
        if is_same {
            unpaired.remove(&place);
        }
        !is_same && !may_have_been_unlisted
    });
    let mut moved: Vec<_> = unpaired.into_values().map(|found| (&found.feature, old.subject(found))).collect();
    let growth = |name: &str| new.names.named(name).count().cmp(&old.names.named(name).count());
    let is_renamed = |old: &str, new: &str| growth(old).is_lt() && growth(new).is_gt();
    for follows in [&(|old: &str, new: &str| old == new) as &dyn Fn(&str, &str) -> bool, &is_renamed] {
        uses.retain(|found| {
            let name = new.subject(found);
            let earlier = moved.iter().position(|(feature, old)| **feature == found.feature && follows(old, name));
            earlier.map(|place| moved.swap_remove(place)).is_none()
        });
    }
}

impl Version<'_> {
    fn texts(&self) -> Vec<&str> {
        self.lexemes.iter().map(|lexeme| lexeme.of(self.text)).collect()
    }

    /// Every annotation starts alike, so its simple name stands for it.
    fn lexeme_of(&self, found: &Use) -> usize {
        let is_annotation = found.span.of(self.text).starts_with('@');
        let name = self.names.within(found.span).iter().find(|name| name.role != Role::Qualifies);
        let start = name.filter(|_| is_annotation).map_or(found.span.start, |name| name.span.start);
        self.lexemes.partition_point(|lexeme| lexeme.start < start)
    }

    /// Gives the name of what a use is written on.
    fn subject(&self, found: &Use) -> &str {
        let declares = |role: Role| matches!(role, Role::DeclaresType | Role::DeclaresMethod | Role::DeclaresVariable);
        let mut later = self.names.within(Span::new(found.span.end, self.text.len())).iter();
        later.find(|name| declares(name.role)).map_or("", |name| &name.text)
    }
}
