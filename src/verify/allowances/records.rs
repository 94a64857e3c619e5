//! `records` gives a class the superclass, the accessors and the three methods of a record. Its callers differ in a name.

use std::collections::{BTreeSet, HashMap, HashSet};

use noak::AccessFlags;

use super::authorship::{Authorship, Marks, field_read_by};
use super::record_methods::{self, Component};
use crate::base::identifiers::capitalized;
use crate::verify::hierarchy::Hierarchy;
use crate::verify::listing::{self, Class, Classes, END_OF_RECORD, Line, Member};
use crate::verify::normalize::Renames;
use crate::verify::proof::Assumptions;

const RECORD: &str = "java.lang.Record";
const OBJECT: &str = "java.lang.Object";

/// Makes both sides read alike where the result is the record of the original. Gives the number of such members.
pub fn convert(
    before: &mut Classes,
    after: &mut Classes,
    hierarchy: &mut Hierarchy,
    marks: &Marks,
    assumptions: &mut Assumptions,
) -> usize {
    let mut getters = getters_in_other_modules(before, after, hierarchy);
    let mut count = 0;
    for old in before.values_mut().filter(|class| !is_record(class)) {
        let Some(new) = after.get_mut(&old.name).filter(|class| is_record(class)) else { continue };
        let members = old.members.len();
        getters.extend(convert_class(old, new, marks.in_class(&old.name), assumptions));
        count += members - old.members.len();
    }
    let calls_accessor = |member: &&Member| {
        let mut calls = member.listing.code.iter().filter(|line| line.text.starts_with("invoke"));
        calls.any(|line| listing::names(&line.text).any(|name| getters.contains_key(name)))
    };
    count += after.values().flat_map(|class| &class.members).filter(calls_accessor).count();
    Renames(getters).apply(after);
    count
}

fn is_record(class: &Class) -> bool {
    class.compiled.supertypes.first().is_some_and(|superclass| superclass == RECORD)
}

/// Gives the method that Lombok would call this field's getter, if it does no more than to return the field.
fn getter<'a>(class: &'a Class, field: &str) -> Option<&'a Member> {
    let names = [format!("get{}", capitalized(field)), format!("is{}", capitalized(field)), field.to_owned()];
    class.members.iter().find(|member| names.contains(&member.name) && returns_field(class, member, field))
}

fn returns_field(class: &Class, method: &Member, field: &str) -> bool {
    method.flags - AccessFlags::FINAL == AccessFlags::PUBLIC
        && field_read_by(method).is_some_and(|read| (read.owner, read.name) == (&class.name, field))
}

/// Each `Class#accessor` has its `Class#getter`. The original class has no method of that name, so the result has made
/// one, and the comparison of its own module shows whether that is a record's accessor.
fn getters_in_other_modules(before: &Classes, after: &Classes, hierarchy: &mut Hierarchy) -> HashMap<String, String> {
    let named = |classes: &'_ Classes| -> HashSet<String> {
        let lines = classes.values().flat_map(|class| &class.members).flat_map(|member| &member.listing.code);
        let calls = lines.filter(|line| line.text.starts_with("invoke"));
        calls.flat_map(|line| listing::names(&line.text)).filter(|it| it.contains('#')).map(str::to_owned).collect()
    };
    let getter_for = |accessor: &String| {
        let (owner, field) = accessor
            .split_once('#')
            .filter(|(owner, _)| !owner.starts_with("java.") && !before.contains_key(*owner))?;
        let class = hierarchy.on_class_path(owner).filter(|class| class.compiled.flags.contains(AccessFlags::FINAL))?;
        let is_new = class.members.iter().all(|member| !member.is_method() || member.name != field);
        let getter = getter(class, field)
            .filter(|_| is_new && class.compiled.supertypes.first().is_some_and(|it| it == OBJECT))?;
        Some((accessor.clone(), format!("{owner}#{}", getter.name)))
    };
    named(after).difference(&named(before)).filter_map(getter_for).collect()
}

/// Gives each `Class#accessor` with its `Class#getter`.
fn convert_class(
    old: &mut Class,
    new: &mut Class,
    authorship: Authorship,
    assumptions: &mut Assumptions,
) -> Vec<(String, String)> {
    let fields = new.members.iter().filter(|member| !member.is_method() && !member.flags.contains(AccessFlags::STATIC));
    let components = Vec::from_iter(fields.map(|field| Component {
        name: field.name.clone(),
        ty: field.descriptor.trim_start_matches(": ").to_owned(),
        reference: new.reference(field),
    }));
    let mut renames = Vec::new();
    for Component { name, reference, .. } in &components {
        let Some(getter) = getter(old, name).filter(|it| authorship.is_lomboks(&it.listing, || true)) else { continue };
        let Some(accessor) = new.members.iter().find(|it| it.name == *name && returns_field(new, it, name)) else {
            continue;
        };
        renames.push((format!("{}#{name}", old.name), format!("{}#{}", old.name, getter.name)));
        let calls = [old.reference(getter), new.reference(accessor)].map(|method| format!("invokevirtual {method}"));
        let (getter, accessor) = (getter.signature(), accessor.signature());
        new.members.retain(|member| member.signature() != accessor);
        // An interface may need the getter.
        if new.members.iter().all(|member| member.signature() != getter) {
            old.members.retain(|member| member.signature() != getter);
        }
        let methods = old.members.iter_mut().chain(&mut new.members).filter(|it| record_methods::is_one(it));
        for line in methods.flat_map(|method| &mut method.listing.code).filter(|line| calls.contains(&line.text)) {
            line.text = format!("getfield {reference}");
        }
    }
    let replaced = old.members.iter().filter(|method| record_methods::is_one(method)).filter_map(|method| {
        assumptions.extend(record_methods::gives_way(old, method, new, &components, authorship)?);
        Some(method.signature())
    });
    let replaced = BTreeSet::from_iter(replaced);
    let canonical = format!("<init>({}): void", Vec::from_iter(components.iter().map(|it| it.ty.as_str())).join(", "));
    for class in [old, new] {
        class.members.retain(|member| !replaced.contains(&member.signature()));
        strip(class, &canonical);
    }
    renames
}

/// Takes off what tells a record from a class. The annotations of a component spread to the constructor's parameter.
fn strip(class: &mut Class, canonical: &str) {
    let facts = &mut class.declaration.facts;
    if let Some(start) = facts.iter().position(|fact| fact.text == "record") {
        let end = (start..facts.len()).find(|&index| facts[index].text == END_OF_RECORD).unwrap_or(start);
        facts.drain(start..=end);
    }
    for fact in facts.iter_mut().filter(|fact| !fact.text.starts_with('@')) {
        fact.text = fact.text.replace(RECORD, OBJECT);
    }
    for constructor in class.members.iter_mut().filter(|member| member.signature() == canonical) {
        let is_spread = |fact: &Line| {
            let place = fact.text.rsplit_once(')').filter(|_| fact.text.starts_with('@'));
            place.is_some_and(|(_, place)| place.to_lowercase().contains("parameter"))
        };
        let is_of_header = |fact: &Line| fact.text.starts_with("modifiers") || fact.text.starts_with("parameter ");
        constructor.listing.facts.retain(|fact| !is_spread(fact) && !is_of_header(fact));
        let call = |class: &str| format!("invokespecial {class}#<init>(): void");
        let calls = constructor.listing.code.iter_mut().filter(|line| line.text == call(RECORD));
        calls.for_each(|line| line.text = call(OBJECT));
    }
}
