//! `names` renames private members. Each gets Lombok's name back here, wherever it is used.

use std::collections::{HashMap, HashSet};

use noak::AccessFlags;

use crate::rules::plain_names;
use crate::verify::hierarchy::{Hierarchy, Serializable};
use crate::verify::listing::{Class, Classes, Member};
use crate::verify::normalize::{Renames, member_key};

/// Gives the number of renamed members.
pub fn restore(before: &Classes, after: &mut Classes, hierarchy: &mut Hierarchy) -> usize {
    let (mut renames, mut count) = (HashMap::new(), 0);
    for (original, result) in before.values().filter_map(|class| Some((class, after.get(&class.name)?))) {
        for (old, new) in renamed(original, result) {
            let is_in_stream = !old.is_method() && !old.flags.intersects(AccessFlags::STATIC | AccessFlags::TRANSIENT);
            if is_in_stream && matches!(hierarchy.serializable(original), Serializable::Yes) {
                continue;
            }
            count += 1;
            let mut rename = |from: &str, to: &str| {
                renames.insert(format!("{}#{from}", result.name), format!("{}#{to}", result.name))
            };
            rename(&member_key(&new.name, new.is_method()), &old.name);
            // A lambda is named after the method that it stands in.
            let prefix = format!("lambda${}$", new.name);
            for lambda in
                result.members.iter().filter(|member| member.is_synthetic() && member.name.starts_with(&prefix))
            {
                rename(
                    &member_key(&lambda.name, true),
                    &format!("lambda${}${}", old.name, &lambda.name[prefix.len()..]),
                );
            }
        }
    }
    Renames(renames).apply(after);
    count
}

fn renamed<'a>(original: &'a Class, result: &'a Class) -> Vec<(&'a Member, &'a Member)> {
    if !original.members.iter().any(|member| member.name.contains('$')) {
        return Vec::new();
    }
    let private_ones_missing_in = |class: &'a Class, other: &Class| -> Vec<&'a Member> {
        let others: HashSet<String> = other.members.iter().map(Member::signature).collect();
        let private = class.members.iter().filter(|it| it.flags.contains(AccessFlags::PRIVATE) && !it.is_synthetic());
        private.filter(|member| !others.contains(&member.signature())).collect()
    };
    let (gone, mut new) = (private_ones_missing_in(original, result), private_ones_missing_in(result, original));
    let mut pairs = Vec::new();
    for &old in &gone {
        let key = old.name.strip_suffix("$value").map(|property| format!("{property}$key"));
        let names = plain_names(&old.name, gone.iter().any(|other| Some(&other.name) == key.as_ref()));
        let is_named = |name: &str, wanted: &String| {
            name.strip_prefix(wanted).is_some_and(|number| number.bytes().all(|it| it.is_ascii_digit()))
        };
        let fits = |member: &Member| {
            (member.flags, &member.descriptor) == (old.flags, &old.descriptor)
                && names.iter().any(|it| is_named(&member.name, it))
        };
        if let Some(position) = (0..new.len()).filter(|&it| fits(new[it])).min_by_key(|&it| new[it].name.len()) {
            pairs.push((old, new.remove(position)));
        }
    }
    pairs
}
