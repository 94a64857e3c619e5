//! What the accessors and the canonical constructor of a record have to keep of the class that it was.

use std::collections::HashSet;

use noak::AccessFlags;

use crate::verify::hierarchy::Hierarchy;
use crate::verify::listing::{Class, Classes, Member};

/// The JDK's class files are not at hand. These are the default methods without parameters of its common interfaces.
const DEFAULTS_OF_JDK: [&str; 13] = [
    "chars",
    "codePoints",
    "destroy",
    "getFirst",
    "getLast",
    "isDestroyed",
    "isEmpty",
    "negate",
    "parallelStream",
    "remove",
    "reversed",
    "spliterator",
    "stream",
];

/// Gives the names of the methods without parameters that the class may inherit, and that a getter or an accessor would
/// override. Gives `None` if an interface is not at hand.
pub fn inherited_names(class: &Class, original: &Classes, hierarchy: &mut Hierarchy) -> Option<HashSet<String>> {
    let is_inherited = |it: &&Member| it.descriptor.starts_with("()") && !it.flags.contains(AccessFlags::STATIC);
    let mut names = HashSet::new();
    hierarchy.visit_supertypes(class, original, |name, supertype| match supertype {
        Some(supertype) => names.extend(supertype.members.iter().filter(is_inherited).map(|it| it.name.clone())),
        None if name == "java.lang.Object" => {}
        None => names.extend(DEFAULTS_OF_JDK.iter().map(|it| it.to_string())),
    })?;
    Some(names)
}

/// Tells whether the new member has each annotation that reflection saw on the old one, and others only from the fields.
pub fn keeps_annotations(old: &Member, new: &Member, class: &Class) -> bool {
    let (before, after) = (visible_annotations(old), visible_annotations(new));
    let fields = class.members.iter().filter(|member| !member.is_method());
    let spreading: HashSet<&str> = fields.flat_map(visible_annotations).map(|(annotation, _)| annotation).collect();
    before.is_subset(&after) && after.difference(&before).all(|(annotation, _)| spreading.contains(annotation))
}

/// Each comes with its place.
fn visible_annotations(member: &Member) -> HashSet<(&str, &str)> {
    let annotations = member.listing.facts.iter().filter(|fact| fact.text.starts_with('@'));
    annotations
        .filter_map(|fact| fact.text.rsplit_once(')'))
        .filter(|(_, place)| place.starts_with(" visible"))
        .collect()
}

/// A record always has the names of its constructor's parameters, and a class only if javac was asked for them.
pub fn keeps_header(old: &Member, new: &Member, class: &Class) -> bool {
    let names = |member: &'_ Member| -> Vec<String> {
        let parameters = member.listing.facts.iter().filter_map(|fact| fact.text.strip_prefix("parameter "));
        parameters.map(str::to_owned).collect()
    };
    let was_open = class.compiled.flags.contains(AccessFlags::PUBLIC) && old.flags.contains(AccessFlags::PUBLIC);
    let is_named_alike = |(old, new): (&String, String)| new.split(' ').next() == Some(old);
    (!was_open || new.flags.contains(AccessFlags::PUBLIC))
        && names(old).iter().zip(names(new)).all(is_named_alike)
        && keeps_annotations(old, new, class)
}
