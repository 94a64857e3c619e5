//! `names` renames private members of Lombok's. Each gets Lombok's name back here, wherever it is used.
//!
//! Two members are paired if they are used in the same place, or else by their order. A wrong pairing can show a
//! difference that is none, but it cannot hide one, since all their uses are compared afterwards.

use std::collections::HashMap;

use noak::AccessFlags;

use crate::verify::hierarchy::{Hierarchy, Serializable};
use crate::verify::listing::{Class, Classes, Line, Member};
use crate::verify::normalize::{Renames, member_key};

/// Gives the number of renamed members.
pub fn restore(before: &Classes, after: &mut Classes, hierarchy: &mut Hierarchy) -> usize {
    let (mut renames, mut count) = (HashMap::new(), 0);
    for (original, result) in before.values().filter_map(|class| Some((class, after.get(&class.name)?))) {
        for (old, new) in renamed(original, result) {
            let is_in_stream = !old.is_method() && !old.flags.intersects(AccessFlags::STATIC | AccessFlags::TRANSIENT);
            if is_in_stream && !matches!(hierarchy.serializable(original), Serializable::No) {
                continue;
            }
            count += 1;
            let mut rename = |from: &str, to: &str| {
                renames.insert(format!("{}#{from}", result.name), format!("{}#{to}", result.name))
            };
            rename(&member_key(&new.name, new.is_method()), &old.name);
            // A lambda is named after the method that it stands in.
            let prefix = format!("lambda${}$", new.name);
            for lambda in result.members.iter().filter(|member| member.is_synthetic() && new.is_method()) {
                if let Some(number) = lambda.name.strip_prefix(&prefix) {
                    rename(&member_key(&lambda.name, true), &format!("lambda${}${number}", old.name));
                }
            }
        }
    }
    Renames(renames).apply_in_nests(after);
    count
}

/// Java keeps the `$` for generated code. `$lock` and `$hashCodeCache` are not among these: libraries that go through
/// the fields of an object pass over them by their names.
fn has_lomboks_name(member: &Member) -> bool {
    match member.name.rsplit_once('$') {
        Some(("", name)) => ["LOCK", "fillValuesFromInstanceIntoBuilder"].contains(&name),
        Some((_, part)) => member.name.starts_with("$default$") || ["set", "key", "value"].contains(&part),
        None => false,
    }
}

fn renamed<'a>(original: &'a Class, result: &'a Class) -> Vec<(&'a Member, &'a Member)> {
    if !original.members.iter().any(has_lomboks_name) {
        return Vec::new();
    }
    let is_hidden = |member: &&Member| member.flags.contains(AccessFlags::PRIVATE) && !member.is_synthetic();
    let mut new = Vec::from_iter(result.members_missing_in(original).filter(is_hidden));
    let mut old =
        Vec::from_iter(original.members_missing_in(result).filter(is_hidden).filter(|it| has_lomboks_name(it)));
    let (counterparts, mut pairs) = (counterparts_in_code(original, result), Vec::new());
    for goes_by_use in [true, false] {
        old.retain(|&old| {
            let counterpart = counterparts.get(original.reference(old).as_str());
            let fits = |new: &&Member| {
                (new.flags, &new.descriptor) == (old.flags, &old.descriptor)
                    && (!goes_by_use || counterpart.is_some_and(|it| *it == result.reference(new)))
            };
            let position = new.iter().position(fits);
            pairs.extend(position.map(|position| (old, new.remove(position))));
            position.is_none()
        });
    }
    pairs
}

/// Gives for each operand of the original that of the result, from the methods that differ only in operands.
fn counterparts_in_code<'a>(original: &'a Class, result: &'a Class) -> HashMap<&'a str, &'a str> {
    let parts = |line: &'a Line| line.text.split_once(' ').unwrap_or((&line.text, ""));
    let methods: HashMap<String, &Member> = result.members.iter().map(|member| (member.signature(), member)).collect();
    let mut counterparts = HashMap::new();
    for (old, new) in original.members.iter().filter_map(|old| Some((old, methods.get(&old.signature())?))) {
        let [old, new] = [old, new].map(|method| method.listing.code.iter().map(parts));
        if old.clone().map(|(mnemonic, _)| mnemonic).eq(new.clone().map(|(mnemonic, _)| mnemonic)) {
            counterparts.extend(old.zip(new).map(|((_, old), (_, new))| (old, new)));
        }
    }
    counterparts
}
