//! `unused-builders` drops a builder class of Lombok's, the methods that give or take one, and what only those have used.

use std::collections::HashSet;

use noak::AccessFlags;

use super::authorship::Marks;
use crate::verify::listing::{self, Class, Classes, Member};

/// Takes such builders out of the original, and counts their members. A use that is left shows as a difference.
pub fn remove_dropped(before: &mut Classes, after: &Classes, marks: &Marks) -> usize {
    let missing = before.values().filter(|class| !after.contains_key(&class.name));
    let dropped: HashSet<String> =
        missing.filter(|class| is_builder(class, marks)).map(|class| class.name.clone()).collect();
    if dropped.is_empty() {
        return 0;
    }
    let mut count: usize = dropped.iter().filter_map(|name| before.remove(name)).map(|class| class.members.len()).sum();
    for class in before.values_mut() {
        let own = |name: &str| dropped.contains(name) && name.starts_with(&class.name);
        let names_own = |text: &str| listing::names(text).any(own);
        let goes = |member: &Member| {
            let has_form =
                || member.name == "<init>" || member.name == "toBuilder" || member.flags.contains(AccessFlags::STATIC);
            member.is_method()
                && names_own(&member.descriptor)
                && (member.is_synthetic() || marks.in_class(&class.name).is_lomboks(&member.listing, has_form))
        };
        count += class.members.extract_if(.., |member| goes(member)).count();
        class.relatives.retain(|line| !listing::names(line).any(|name| dropped.contains(name)));
    }
    // A bridge may be all that calls a default.
    while remove_unused_helpers(before, after) {}
    count
}

/// Lombok's builder is a nested class with private fields. It has a `build`, and prints its own name or has a `self`.
fn is_builder(class: &Class, marks: &Marks) -> bool {
    let has_form = || {
        let mut fields = class.members.iter().filter(|member| !member.is_method() && !member.is_synthetic());
        let start = format!(".{}(", class.name.rsplit('$').next().unwrap_or_default());
        let prints_name =
            |it: &Member| it.name == "toString" && it.listing.code.iter().any(|it| it.text.contains(&start));
        // `buildMethodName` may give it any name.
        let outer = format!(" {}#", class.name.rsplit_once('$').unwrap_or_default().0);
        let calls_outer = |it: &Member| {
            let mut calls = it.listing.code.iter().filter(|line| line.text.starts_with("invoke"));
            it.descriptor.starts_with("()") && calls.any(|line| line.text.contains(&outer))
        };
        fields.all(|field| field.flags.contains(AccessFlags::PRIVATE))
            && class.members.iter().any(|member| member.name == "build" || calls_outer(member))
            && class.members.iter().any(|member| member.name == "self" || prints_name(member))
    };
    class.name.contains('$') && marks.in_class(&class.name).is_lomboks(&class.declaration, has_form)
}

/// Tells whether it has found any: defaults that the result lacks, and what javac made up to reach private members.
fn remove_unused_helpers(before: &mut Classes, after: &Classes) -> bool {
    let lines = before.values().flat_map(|class| &class.members).flat_map(|member| &member.listing.code);
    let called: HashSet<String> = lines.filter_map(|line| Some(line.text.split_once(' ')?.1.to_owned())).collect();
    let mut has_found = false;
    for class in before.values_mut() {
        let is_unused = |member: &Member| {
            let is_made_up = member.is_access_bridge() || (member.is_synthetic() && member.name == "<init>");
            let is_dropped_default = || after.get(&class.name).is_some_and(|it| has_lost_default(class, it, member));
            !called.contains(&class.reference(member)) && (is_made_up || is_dropped_default())
        };
        if let Some(position) = class.members.iter().position(is_unused) {
            class.members.remove(position);
            has_found = true;
        }
    }
    let tags = before.values().flat_map(|class| &class.members).flat_map(|member| listing::names(&member.descriptor));
    let tags: HashSet<String> = tags.map(str::to_owned).collect();
    let is_idle_tag = |class: &Class| class.members.is_empty() && class.compiled.flags.contains(AccessFlags::SYNTHETIC);
    before.retain(|name, class| !is_idle_tag(class) || tags.contains(name));
    has_found
}

/// The result may have a default under another name, so this counts the methods of its type.
fn has_lost_default(original: &Class, result: &Class, member: &Member) -> bool {
    let is_alike = |other: &&Member| (other.flags, &other.descriptor) == (member.flags, &member.descriptor);
    member.name.starts_with("$default$")
        && result.members.iter().all(|other| other.name != member.name)
        && original.members.iter().filter(is_alike).count() > result.members.iter().filter(is_alike).count()
}
