//! `unused-methods` drops a private accessor that nothing calls.

use noak::AccessFlags;

use crate::verify::listing::{Class, Classes, Member};

/// Takes such methods out of the original, and counts them. A call that is left shows as a difference.
pub fn remove_dropped(before: &mut Classes, after: &Classes) -> usize {
    let mut count = 0;
    for class in before.values_mut() {
        let Some(result) = after.get(&class.name) else { continue };
        let is_dropped = |member: &&Member| {
            member.is_method()
                && member.flags.contains(AccessFlags::PRIVATE)
                && !member.is_synthetic()
                && is_named_for_field(member, class)
                && result.members.iter().all(|other| other.signature() != member.signature())
        };
        let dropped = Vec::from_iter(class.members.iter().filter(is_dropped).map(Member::signature));
        let is_called = |signature: &String| {
            let reference = format!(" {}#{signature}", class.name);
            class.members.iter().flat_map(|member| &member.listing.code).any(|line| line.text.contains(&reference))
        };
        let dropped = Vec::from_iter(dropped.into_iter().filter(|signature| !is_called(signature)));
        class.members.retain(|member| !dropped.contains(&member.signature()));
        count += dropped.len();
    }
    count
}

/// A field may have a prefix that its accessors lack.
fn is_named_for_field(method: &Member, class: &Class) -> bool {
    let name = method.name.to_lowercase();
    let stems = ["get", "is", "set", "with", ""].map(|verb| name.strip_prefix(verb));
    let stems = stems.into_iter().flatten().flat_map(|stem| [stem, stem.strip_suffix("by").unwrap_or(stem)]);
    let fields = || class.members.iter().filter(|member| !member.is_method());
    !name.contains('$')
        && stems
            .filter(|stem| !stem.is_empty())
            .any(|stem| fields().any(|field| field.name.to_lowercase().ends_with(stem)))
}
