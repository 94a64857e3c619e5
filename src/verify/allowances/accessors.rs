//! `unused-methods` drops a private accessor of Lombok's that nothing calls.

use noak::AccessFlags;

use super::authorship::Marks;
use crate::verify::listing::{self, Class, Classes, Member};
use crate::verify::proof::{Body, Instruction};

/// Takes such methods out of the original, and counts them.
pub fn remove_dropped(before: &mut Classes, after: &Classes, marks: &Marks) -> usize {
    let mut dropped = Vec::new();
    for (class, result) in before.values().filter_map(|class| Some((class, after.get(&class.name)?))) {
        let private = class.members_missing_in(result).filter(|member| member.flags.contains(AccessFlags::PRIVATE));
        for method in private.filter(|member| member.is_method() && !member.is_synthetic()) {
            // Lombok's other private members are constructors, or have a `$`.
            if !method.name.contains(['$', '<'])
                && marks.in_class(&class.name).is_lomboks(&method.listing, || has_form_of_accessor(method, class))
                && !listing::nest_uses(before, &class.reference(method))
            {
                dropped.push((class.name.clone(), method.signature()));
            }
        }
    }
    for (name, signature) in &dropped {
        before.entry(name.clone()).and_modify(|class| class.members.retain(|member| member.signature() != *signature));
    }
    dropped.len()
}

/// It is named after a field that it uses, and has no annotation that a framework could act on.
fn has_form_of_accessor(method: &Member, class: &Class) -> bool {
    let Ok(body) = Body::of(&method.listing) else { return false };
    let name = method.name.to_lowercase();
    let stems = ["get", "is", "set", "with", ""].map(|verb| name.strip_prefix(verb));
    let stems = stems.into_iter().flatten().flat_map(|stem| [stem, stem.strip_suffix("by").unwrap_or(stem)]);
    // javac puts the value of a constant in the place of its field.
    let is_inlined = matches!(body.code[..], [.., Instruction::Constant(_), Instruction::Return(_)]);
    let is_constant = |field: &&Member| field.listing.facts.iter().any(|fact| fact.text.starts_with("constant "));
    let constants = class.members.iter().filter(|field| is_inlined && is_constant(field)).map(|it| it.name.as_str());
    let read = body.members().filter(|(_, it)| it.owner == class.name && !it.is_method()).map(|(_, field)| field.name);
    let fields = Vec::from_iter(read.chain(constants).map(str::to_lowercase));
    // A field may have a prefix that its accessors lack.
    let is_used = |stem: &str| fields.iter().any(|field| field.ends_with(stem));
    let is_readable = |text: &str| text.ends_with(") visible") && !text.starts_with("@java.lang.Deprecated");
    stems.filter(|stem| !stem.is_empty()).any(is_used) && !method.listing.facts.iter().any(|it| is_readable(&it.text))
}
