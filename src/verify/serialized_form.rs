//! Compares what a stream of serialized objects says of a class: its name, its `serialVersionUID`, and the names of
//! its serializable lambdas. These hold the very numbers that the rest of the comparison ignores.

use std::collections::{BTreeSet, HashMap};

use noak::AccessFlags;

use super::hierarchy::{Hierarchy, Serializable};
use super::listing::{self, Class, Member};

const ID_FIELD: &str = "serialVersionUID";

/// Takes a pair of normalized classes, and gives the lines of a diff, or none if old streams can still be read.
pub fn differences(before: &Class, after: &Class, hierarchy: &mut Hierarchy) -> Vec<String> {
    let mut lines = Vec::new();
    let (old_name, new_name) = (&before.compiled.name, &after.compiled.name);
    let (old_id, new_id) = (id(before), id(after));
    let is_renamed = old_name != new_name;
    let serializable = if (is_renamed || old_id != new_id) && !before.compiled.flags.contains(AccessFlags::INTERFACE) {
        hierarchy.serializable(before)
    } else {
        Serializable::No
    };
    let may_be_written = !matches!(serializable, Serializable::No);

    // A lambda is written with the name of the class that it stands in.
    if is_renamed && (may_be_written || before.members.iter().any(Member::is_lambda_deserializer)) {
        lines.extend([format!("- class {old_name}"), format!("+ class {new_name}")]);
    }
    if may_be_written && old_id != new_id {
        lines.extend([format!("- {ID_FIELD} {old_id}"), format!("+ {ID_FIELD} {new_id}")]);
        if declared_id(after).is_none() {
            lines.extend(changed_bridges(before, after));
        }
    }
    lines.extend(renamed_lambdas(before, after));
    if let Serializable::Unknown(supertype) = serializable {
        lines.push(format!("  This matters if {supertype} is Serializable; its class file is not at hand."));
    }
    lines
}

/// A result may pin the ID that the original had by default.
pub fn remove_declaration_of_old_id(before: &Class, after: &mut Class) {
    if before.members.iter().all(|member| member.name != ID_FIELD) && id(before) == id(after) {
        after.members.retain(|member| !is_id_field(member));
    }
}

fn id(class: &Class) -> String {
    match declared_id(class) {
        Some(field) => {
            let constant = field.listing.facts.iter().find_map(|fact| fact.text.strip_prefix("constant "));
            // An ID that is no constant is compared as the instructions that compute it.
            constant.map_or("that is computed".to_owned(), |value| format!("{}L", value.trim_end_matches('L')))
        }
        None if class.compiled.supertypes.iter().any(|supertype| supertype == "java.lang.Record") => "0L".to_owned(),
        None => format!("{}L", class.compiled.default_id),
    }
}

fn declared_id(class: &Class) -> Option<&Member> {
    class.members.iter().find(|member| is_id_field(member))
}

/// Serialization overlooks a field that is not static and final, or that it can't widen to a `long`.
fn is_id_field(member: &Member) -> bool {
    member.name == ID_FIELD
        && member.flags.contains(AccessFlags::STATIC | AccessFlags::FINAL)
        && [": long", ": int", ": short", ": char", ": byte"].contains(&member.descriptor.as_str())
}

/// Any other cause of a new ID is reported as a difference of its own.
fn changed_bridges(before: &Class, after: &Class) -> Vec<String> {
    let [old, new] = [before, after].map(|class| class.compiled.access_bridges.iter().collect::<BTreeSet<_>>());
    let gone = old.difference(&new).map(|bridge| format!("- {bridge}"));
    gone.chain(new.difference(&old).map(|bridge| format!("+ {bridge}"))).collect()
}

fn renamed_lambdas(before: &Class, after: &Class) -> Vec<String> {
    let deserializers = before.members.iter().filter(|member| member.is_lambda_deserializer());
    let instructions = deserializers.flat_map(|deserializer| &deserializer.listing.code);
    let serializable: BTreeSet<&str> = instructions.flat_map(|line| listing::names(&line.text)).collect();
    if serializable.is_empty() {
        return Vec::new();
    }
    let counterparts: HashMap<String, &Member> = after.members.iter().map(|new| (new.signature(), new)).collect();
    let mut lines = Vec::new();
    for old in &before.members {
        if serializable.contains(format!("{}#{}", before.name, old.name).as_str())
            && let Some(new) = counterparts.get(&old.signature())
            && old.compiled_signature != new.compiled_signature
        {
            lines.extend([format!("- {}", old.compiled_signature), format!("+ {}", new.compiled_signature)]);
        }
    }
    lines
}
