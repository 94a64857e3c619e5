//! `records` gives a class the superclass, the accessors and the three methods of a record. Its callers differ in a name.

use std::collections::{BTreeSet, HashMap, HashSet};

use noak::AccessFlags;

use super::authorship::{Authorship, Marks, field_read_by};
use super::record_members;
use super::record_methods::{self, Component};
use crate::base::identifiers::capitalized;
use crate::verify::hierarchy::{Hierarchy, Serializable};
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
    keeps_to_string: bool,
    assumptions: &mut Assumptions,
) -> usize {
    let mut getters = getters_in_other_modules(before, after, hierarchy);
    let mut count = 0;
    let is_converted = |old: &&Class| !is_record(old) && after.get(&old.name).is_some_and(is_record);
    for name in Vec::from_iter(before.values().filter(is_converted).map(|class| class.name.clone())) {
        // A stream holds a record in another way.
        if !matches!(hierarchy.serializable(&before[&name]), Serializable::No) {
            continue;
        }
        let Some(inherited) = record_members::inherited_names(&before[&name], before, hierarchy) else { continue };
        let Some((old, new)) = before.get_mut(&name).zip(after.get_mut(&name)) else { continue };
        let (members, authorship) = (old.members.len(), marks.in_class(&name));
        let components = components(new);
        getters.extend(replace_getters(old, new, &components, &inherited, authorship));
        let may_go =
            |method: &&Member| record_methods::is_one(method) && !(keeps_to_string && method.name == "toString");
        let replaced = BTreeSet::from_iter(old.members.iter().filter(may_go).filter_map(|method| {
            assumptions.extend(record_methods::gives_way(old, method, new, &components, authorship)?);
            Some(method.signature())
        }));
        [&mut *old, &mut *new]
            .iter_mut()
            .for_each(|class| class.members.retain(|it| !replaced.contains(&it.signature())));
        strip(old, new, &components);
        count += members - old.members.len();
    }
    let calls_accessor = |member: &&Member| {
        let mut calls = member.listing.code.iter().filter(|line| line.text.starts_with("invoke"));
        calls.any(|line| listing::names(&line.text).any(|name| getters.contains_key(name)))
    };
    count += after.values().flat_map(|class| &class.members).filter(calls_accessor).count();
    // A stream holds the name that a serializable method reference has.
    let mut deserializers = Vec::new();
    for class in after.values_mut() {
        deserializers
            .extend(class.members.extract_if(.., |it| it.is_lambda_deserializer()).map(|it| (class.name.clone(), it)));
    }
    Renames(getters).apply(after);
    for (name, deserializer) in deserializers {
        after.entry(name).and_modify(|class| class.members.push(deserializer));
    }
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

fn components(record: &Class) -> Vec<Component> {
    let fields =
        record.members.iter().filter(|member| !member.is_method() && !member.flags.contains(AccessFlags::STATIC));
    let component = |field: &Member| Component {
        name: field.name.clone(),
        ty: field.descriptor.trim_start_matches(": ").to_owned(),
        reference: record.reference(field),
    };
    fields.map(component).collect()
}

/// Takes out each getter with the accessor that replaces it. Gives each `Class#accessor` with its `Class#getter`.
fn replace_getters(
    old: &mut Class,
    new: &mut Class,
    components: &[Component],
    inherited: &HashSet<String>,
    authorship: Authorship,
) -> Vec<(String, String)> {
    let mut renames = Vec::new();
    for Component { name, reference, .. } in components {
        let Some(getter) = getter(old, name).filter(|it| authorship.is_lomboks(&it.listing, || true)) else { continue };
        let namesakes = Vec::from_iter(new.members.iter().filter(|it| it.is_method() && it.name == *name));
        let [accessor] = namesakes[..] else { continue };
        // An interface may need the getter.
        let stays = getter.name != *name && new.members.iter().any(|member| member.signature() == getter.signature());
        let changes_override =
            getter.name != *name && (inherited.contains(name) || (!stays && inherited.contains(&getter.name)));
        if !returns_field(new, accessor, name)
            || changes_override
            || !(stays || record_members::keeps_annotations(getter, accessor, old))
        {
            continue;
        }
        renames.push((format!("{}#{name}", old.name), format!("{}#{}", old.name, getter.name)));
        let calls = [old.reference(getter), new.reference(accessor)].map(|method| format!("invokevirtual {method}"));
        let (getter, accessor) = (getter.signature(), accessor.signature());
        new.members.retain(|member| member.signature() != accessor);
        old.members.retain(|member| stays || member.signature() != getter);
        let methods = old.members.iter_mut().chain(&mut new.members).filter(|it| record_methods::is_one(it));
        for line in methods.flat_map(|method| &mut method.listing.code).filter(|line| calls.contains(&line.text)) {
            line.text = format!("getfield {reference}");
        }
    }
    renames
}

/// Takes off what tells a record from a class. The annotations of a component spread to the constructor's parameter.
fn strip(old: &mut Class, new: &mut Class, components: &[Component]) {
    let facts = &mut new.declaration.facts;
    if let Some(start) = facts.iter().position(|fact| fact.text == "record") {
        let end = (start..facts.len()).find(|&index| facts[index].text == END_OF_RECORD).unwrap_or(start);
        facts.drain(start..=end);
    }
    for fact in facts.iter_mut().filter(|fact| !fact.text.starts_with('@')) {
        fact.text = fact.text.replace(RECORD, OBJECT);
    }
    let canonical = format!("<init>({}): void", Vec::from_iter(components.iter().map(|it| it.ty.as_str())).join(", "));
    let position = |class: &Class| class.members.iter().position(|member| member.signature() == canonical);
    let Some((before, after)) = position(old).zip(position(new)) else { return };
    let keeps_header = record_members::keeps_header(&old.members[before], &new.members[after], old);
    let is_of_header = |fact: &Line| match fact.text.rsplit_once(')').filter(|_| fact.text.starts_with('@')) {
        Some((_, place)) => place.to_lowercase().contains("parameter"),
        None => fact.text.starts_with("modifiers") || fact.text.starts_with("parameter "),
    };
    for constructor in [&mut old.members[before], &mut new.members[after]] {
        constructor.listing.facts.retain(|fact| !keeps_header || !is_of_header(fact));
    }
    let call = |class: &str| format!("invokespecial {class}#<init>(): void");
    let calls = new.members[after].listing.code.iter_mut().filter(|line| line.text == call(RECORD));
    calls.for_each(|line| line.text = call(OBJECT));
}
