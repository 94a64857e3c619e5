//! `unused-builders` drops a builder class, the methods that give or take one, and what only those have used.

use std::collections::HashSet;

use noak::AccessFlags;

use crate::rules::plain_names;
use crate::verify::listing::{self, Class, Classes, Member};

/// Takes such builders out of the original, and counts their members. A use that is left shows as a difference.
pub fn remove_dropped(before: &mut Classes, after: &Classes) -> usize {
    let missing = before.values().filter(|class| !after.contains_key(&class.name));
    let dropped: HashSet<String> =
        missing.filter(|class| is_builder(class, before)).map(|class| class.name.clone()).collect();
    if dropped.is_empty() {
        return 0;
    }
    let mut count: usize = dropped.iter().filter_map(|name| before.remove(name)).map(|class| class.members.len()).sum();
    let names_dropped = |text: &str| listing::names(text).any(|name| dropped.contains(name));
    for class in before.values_mut() {
        let members = class.members.len();
        class.members.retain(|member| !member.is_method() || !names_dropped(&member.descriptor));
        class.relatives.retain(|line| !names_dropped(line));
        count += members - class.members.len();
    }
    // A bridge may be all that calls a default.
    while remove_unused_helpers(before, after) {}
    count
}

/// A builder is a nested class with private fields, which is called one or which a method of the outer class returns.
fn is_builder(class: &Class, all: &Classes) -> bool {
    let Some((outer, name)) = class.name.rsplit_once('$') else { return false };
    let returns_it = |member: &Member| member.descriptor.ends_with(&format!("): {}", class.name));
    let is_returned = all.get(outer).is_some_and(|outer| outer.members.iter().any(returns_it));
    let mut fields = class.members.iter().filter(|member| !member.is_method() && !member.is_synthetic());
    (is_returned || name.contains("Builder")) && fields.all(|field| field.flags.contains(AccessFlags::PRIVATE))
}

/// Tells whether it has found any: defaults that the result lacks, and what javac made up to reach private members.
fn remove_unused_helpers(before: &mut Classes, after: &Classes) -> bool {
    let lines = before.values().flat_map(|class| &class.members).flat_map(|member| &member.listing.code);
    let called: HashSet<String> = lines.filter_map(|line| Some(line.text.split_once(' ')?.1.to_owned())).collect();
    let mut has_found = false;
    for class in before.values_mut() {
        let (name, members) = (&class.name, class.members.len());
        class.members.retain(|member| {
            let is_helper = member.name.starts_with("$default$")
                || member.is_access_bridge()
                || (member.is_synthetic() && member.name == "<init>");
            !is_helper
                || called.contains(&format!("{name}#{}", member.signature()))
                || has_default(after.get(name), member)
        });
        has_found |= class.members.len() < members;
    }
    let tags = before.values().flat_map(|class| &class.members).flat_map(|member| listing::names(&member.descriptor));
    let tags: HashSet<String> = tags.map(str::to_owned).collect();
    let is_idle_tag = |class: &Class| {
        class.members.is_empty()
            && class
                .declaration
                .facts
                .iter()
                .any(|it| it.text.starts_with("modifiers") && it.text.contains("synthetic"))
    };
    let idle = Vec::from_iter(
        before.values().filter(|it| is_idle_tag(it) && !tags.contains(&it.name)).map(|it| it.name.clone()),
    );
    before.retain(|name, _| !idle.contains(name));
    has_found
}

fn has_default(result: Option<&Class>, member: &Member) -> bool {
    let names = plain_names(&member.name, false);
    let is_it = |other: &Member| other.name == member.name || names.iter().any(|name| other.name.starts_with(name));
    member.name.starts_with("$default$")
        && result.is_some_and(|class| class.members.iter().any(|it| it.descriptor == member.descriptor && is_it(it)))
}
