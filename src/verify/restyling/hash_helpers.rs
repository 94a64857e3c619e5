//! `hash-code` hashes what may be null through a private helper. Each call of it counts as Lombok's test and call.

use std::collections::HashSet;

use noak::AccessFlags;

use crate::verify::listing::{Class, Classes, Line, Member};

const DESCRIPTOR: &str = "(java.lang.Object): int";
const FOR_NULL: &str = "bipush 43";
const HASH: &str = "invokevirtual java.lang.Object#hashCode(): int";

pub fn inline(before: &Classes, after: &mut Classes) {
    let mut helpers = HashSet::new();
    for class in after.values_mut() {
        if let Some(original) = before.get(&class.name) {
            helpers.extend(remove_new_helpers(class, original));
        }
    }
    let calls_helper = |line: &Line| {
        line.text.split_once(' ').is_some_and(|(verb, method)| verb.starts_with("invoke") && helpers.contains(method))
    };
    let members = after.values_mut().flat_map(|class| &mut class.members);
    for member in members.filter(|member| member.name == "hashCode") {
        let inlined = |line: Line| match calls_helper(&line) {
            true => Vec::from([FOR_NULL, HASH].map(|text| Line { text: text.to_owned(), ..line.clone() })),
            false => vec![line],
        };
        member.listing.code = std::mem::take(&mut member.listing.code).into_iter().flat_map(inlined).collect();
    }
}

/// Removes the helpers that the original lacks, with their access bridges, and gives the references to both.
fn remove_new_helpers(class: &mut Class, original: &Class) -> Vec<String> {
    let is_new = |member: &Member| original.members.iter().all(|old| old.signature() != member.signature());
    let helpers = Vec::from_iter(class.members.extract_if(.., |member| is_helper(member) && is_new(member)));
    let mut references = Vec::from_iter(helpers.iter().map(|helper| class.reference(helper)));
    let forwards = |member: &mut Member| {
        let code = || member.listing.code.iter().map(|line| line.text.as_str());
        member.is_access_bridge()
            && references.iter().any(|helper| code().eq(["aload0", &format!("invokestatic {helper}"), "ireturn"]))
    };
    let bridges = Vec::from_iter(class.members.extract_if(.., forwards));
    references.extend(bridges.iter().map(|bridge| class.reference(bridge)));
    references
}

fn is_helper(member: &Member) -> bool {
    if member.descriptor != DESCRIPTOR || member.flags - AccessFlags::STATIC != AccessFlags::PRIVATE {
        return false;
    }
    let load = if member.flags.contains(AccessFlags::STATIC) { "aload0" } else { "aload1" };
    let body = [load, "ifnonnull L1", FOR_NULL, "goto L2", "L1:", load, HASH, "L2:", "ireturn"];
    member.listing.render().ends_with(&body.map(str::to_owned)) && member.listing.code.len() == 7
}
