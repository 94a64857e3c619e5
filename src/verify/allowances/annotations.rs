//! The options that add an annotation, and the rule that leaves out a comment, change nothing else.

use std::collections::HashMap;

use crate::lombok::readers::SUPPRESS_FINDBUGS;
use crate::verify::listing::{self, Class, Classes, Line, Listing};

/// Takes the annotation off wherever the original lacks it, and gives the number of classes and members that had it so.
pub fn remove_new(annotation: &str, before: &Classes, after: &mut Classes) -> usize {
    remove_where(|fact| is_annotation(fact, annotation), before, after)
}

/// Does the same with what `migrate` adds for SpotBugs. Lombok's own suppression names no bug.
pub fn remove_new_suppressions(before: &Classes, after: &mut Classes) -> usize {
    remove_where(|fact| is_annotation(fact, SUPPRESS_FINDBUGS) && !fact.text.contains("justification"), before, after)
}

fn is_annotation(fact: &Line, annotation: &str) -> bool {
    fact.text.starts_with('@') && listing::names(&fact.text).next().is_some_and(|it| it.replace('$', ".") == annotation)
}

fn remove_where(is_it: impl Fn(&Line) -> bool + Copy, before: &Classes, after: &mut Classes) -> usize {
    let remove = |listing: &mut Listing, original: Option<&Listing>| {
        let count = listing.facts.len();
        let was_there = |fact: &Line| original.is_some_and(|it| it.facts.iter().any(|old| old.text == fact.text));
        listing.facts.retain(|fact| !is_it(fact) || was_there(fact));
        usize::from(listing.facts.len() < count)
    };
    let mut count = 0;
    let has_it = |class: &Class| {
        let listings = class.members.iter().map(|member| &member.listing).chain([&class.declaration]);
        listings.flat_map(|listing| &listing.facts).any(is_it)
    };
    for class in after.values_mut().filter(|class| has_it(class)) {
        let original = before.get(&class.name);
        count += remove(&mut class.declaration, original.map(|it| &it.declaration));
        let members = original.into_iter().flat_map(|it| &it.members);
        let members: HashMap<String, &Listing> = members.map(|member| (member.signature(), &member.listing)).collect();
        for member in &mut class.members {
            let original = members.get(&member.signature()).copied();
            count += remove(&mut member.listing, original);
        }
    }
    count
}

/// Where Kotlin calls Java, another annotation takes the place of this one without any option.
pub fn has_non_null(classes: &Classes) -> bool {
    let members = classes.values().flat_map(|class| &class.members);
    members.flat_map(|member| &member.listing.facts).any(|fact| fact.text.starts_with("@lombok.NonNull"))
}

/// A `@deprecated` tag shows in a class file. Beside the annotation it says nothing more.
pub fn remove_deprecation_by_tag(before: &mut Classes, after: &mut Classes) {
    for member in before.values_mut().chain(after.values_mut()).flat_map(|class| &mut class.members) {
        if member.listing.facts.iter().any(|fact| fact.text.starts_with("@java.lang.Deprecated")) {
            member.listing.facts.retain(|fact| !fact.text.eq_ignore_ascii_case("deprecated"));
        }
    }
}

/// Takes the annotation's own class out of the result if it is new, and tells whether it has.
pub fn remove_new_type(name: &str, before: &Classes, after: &mut Classes) -> bool {
    let is_bare_annotation = |class: &Class| {
        class.members.is_empty() && class.compiled.supertypes.iter().any(|it| it == "java.lang.annotation.Annotation")
    };
    !before.contains_key(name) && after.get(name).is_some_and(is_bare_annotation) && after.remove(name).is_some()
}
