//! `records` gives a class the superclass, the accessors and the three methods of a record. Its callers differ in a name.

use std::collections::HashSet;

use noak::AccessFlags;

use super::generated_methods::{is_lomboks_equals, is_lomboks_hash};
use crate::base::identifiers::decapitalized;
use crate::verify::listing::{self, Class, Classes, END_OF_RECORD, Line, Member};

const RECORD: &str = "java.lang.Record";
const OBJECT: &str = "java.lang.Object";
const OBJECT_METHODS: [&str; 3] =
    ["equals(java.lang.Object): boolean", "hashCode(): int", "toString(): java.lang.String"];

/// Makes both sides read alike where the result is the record of the original. Gives the number of such members.
pub fn convert(before: &mut Classes, after: &mut Classes) -> usize {
    let is_record = |class: &Class| class.compiled.supertypes.first().is_some_and(|it| it == RECORD);
    let is_new_record = |class: &&Class| is_record(class) && before.get(&class.name).is_some_and(|old| !is_record(old));
    let records: HashSet<String> = after.values().filter(is_new_record).map(|class| class.name.clone()).collect();
    // A class of another module is compared there.
    let others: HashSet<String> = after.keys().filter(|name| !records.contains(*name)).cloned().collect();
    let mut count = 0;
    for old in before.values_mut() {
        let Some(new) = after.get_mut(&old.name) else { continue };
        if records.contains(&old.name) {
            count += convert_class(old, new);
        }
        count += rename_calls(old, new, &others);
    }
    count
}

fn convert_class(old: &mut Class, new: &mut Class) -> usize {
    let members = old.members.len();
    let is_component = |member: &&Member| !member.is_method() && !member.flags.contains(AccessFlags::STATIC);
    let components: Vec<(String, String)> =
        new.members.iter().filter(is_component).map(|it| (it.name.clone(), it.descriptor.clone())).collect();
    let is_implicit =
        |member: &Member| member.listing.code.iter().any(|line| line.text.contains("runtime.ObjectMethods#bootstrap"));
    for signature in OBJECT_METHODS {
        let reads_all = |member: &Member| {
            let named: HashSet<String> = member
                .listing
                .code
                .iter()
                .flat_map(|line| listing::names(&line.text))
                .filter_map(|name| Some(name.split_once('#')?.1))
                .map(property)
                .collect();
            components.iter().all(|(name, _)| named.contains(name))
        };
        let is_lomboks = |member: &Member| match member.name.as_str() {
            "equals" => is_lomboks_equals(&member.listing),
            "hashCode" => is_lomboks_hash(&member.listing),
            _ => true,
        };
        if new.members.iter().any(|it| it.signature() == signature && is_implicit(it))
            && old.members.iter().any(|it| it.signature() == signature && is_lomboks(it) && reads_all(it))
        {
            [&mut *old, &mut *new].into_iter().for_each(|class| class.members.retain(|it| it.signature() != signature));
        }
    }
    old.members.retain(|member| member.name != "canEqual");
    for (name, ty) in &components {
        let read = format!("getfield {}#{name}{ty}", old.name);
        let reads_field = |member: &Member| matches!(&member.listing.code[..], [_, only, _] if only.text == read);
        let is_getter =
            |member: &Member| member.name != *name && property(&member.name) == *name && reads_field(member);
        let is_accessor =
            |member: &Member| member.name == *name && member.descriptor.starts_with("()") && reads_field(member);
        let Some((getter, accessor)) =
            old.members.iter().position(is_getter).zip(new.members.iter().position(is_accessor))
        else {
            continue;
        };
        new.members.remove(accessor);
        let prints_field =
            |member: &Member| member.name == "toString" && member.listing.code.iter().any(|it| it.text == read);
        if new.members.iter().any(prints_field) {
            read_field_in_to_string(old, getter, &read);
        }
        if new.members.iter().all(|member| member.signature() != old.members[getter].signature()) {
            old.members.remove(getter);
        }
    }
    let canonical = format!(
        "<init>({}): void",
        Vec::from_iter(components.iter().map(|(_, ty)| ty.trim_start_matches(": "))).join(", ")
    );
    let count = members - old.members.len();
    [old, new].into_iter().for_each(|class| strip(class, &canonical));
    count
}

/// Under `keep-to-string`, the record reads the field where Lombok called the getter at this position.
fn read_field_in_to_string(class: &mut Class, getter: usize, read: &str) {
    let call = format!("invokevirtual {}", class.reference(&class.members[getter]));
    for line in
        class.members.iter_mut().filter(|member| member.name == "toString").flat_map(|member| &mut member.listing.code)
    {
        if line.text == call {
            read.clone_into(&mut line.text);
        }
    }
}

/// Takes off what tells a record from a class. The annotations of a component spread to the constructor's parameter.
fn strip(class: &mut Class, canonical: &str) {
    let facts = &mut class.declaration.facts;
    if let Some(start) = facts.iter().position(|fact| fact.text == "record") {
        let end = (start..facts.len()).find(|&index| facts[index].text == END_OF_RECORD).unwrap_or(start);
        facts.drain(start..=end);
    }
    for fact in facts {
        fact.text = fact.text.replace(RECORD, OBJECT);
        if fact.text.starts_with("modifiers") || fact.text.starts_with("nested in ") {
            fact.text = fact.text.replace(" final", "");
        }
    }
    for constructor in class.members.iter_mut().filter(|member| member.signature() == canonical) {
        let is_spread = |fact: &Line| fact.text.starts_with('@') && fact.text.to_lowercase().contains("parameter");
        constructor
            .listing
            .facts
            .retain(|it| !is_spread(it) && !it.text.starts_with("modifiers") && !it.text.starts_with("parameter "));
        constructor
            .listing
            .code
            .iter_mut()
            .for_each(|line| line.text = line.text.replace(&format!("{RECORD}#"), &format!("{OBJECT}#")));
    }
}

/// Gives the name of the field that a getter reads, and any other name as it is.
fn property(name: &str) -> String {
    let rest = name.strip_prefix("get").or(name.strip_prefix("is")).filter(|rest| rest.starts_with(char::is_uppercase));
    rest.map_or_else(|| name.to_owned(), decapitalized)
}

/// Gives a call of a getter the accessor's name where the result has that call instead. Counts the members that have one.
fn rename_calls(old: &mut Class, new: &Class, other_classes: &HashSet<String>) -> usize {
    let names = |class: &Class| -> HashSet<String> {
        let lines = class.members.iter().flat_map(|member| &member.listing.code);
        lines.flat_map(|line| listing::names(&line.text)).filter(|name| name.contains('#')).map(str::to_owned).collect()
    };
    let (kept, mut count) = (names(new), 0);
    let accessor = |name: &str| {
        let (owner, getter) = name.split_once('#').filter(|(owner, _)| !other_classes.contains(*owner))?;
        Some(format!("{owner}#{}", property(getter))).filter(|accessor| !kept.contains(name) && kept.contains(accessor))
    };
    for member in &mut old.members {
        let mut has_call = false;
        for line in member.listing.code.iter_mut().filter(|line| line.text.starts_with("invoke")) {
            let renamed: String = listing::pieces(&line.text)
                .map(|(piece, is_name)| accessor(piece).filter(|_| is_name).unwrap_or_else(|| piece.to_owned()))
                .collect();
            has_call |= renamed != line.text;
            line.text = renamed;
        }
        count += usize::from(has_call);
    }
    count
}
