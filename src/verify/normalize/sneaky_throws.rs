//! `@SneakyThrows` becomes `throw sneakyThrow(t)` with a private helper. Lombok calls its own helper, and then cuts
//! the call out of the class file wherever `athrow` follows it.

use std::collections::HashSet;

use noak::AccessFlags;

use crate::verify::listing::{self, Class, Classes, Member};

pub const DESCRIPTOR: &str = "(java.lang.Throwable): java.lang.RuntimeException";

/// This stands for the method that `--sneaky-throw` names. No class can have such a name.
pub const OWN_HELPER: &str = "--sneaky-throw";

const HELPER_FACTS: [&str; 2] = [
    "throws java.lang.Throwable",
    "signature <T extends java.lang.Throwable>(java.lang.Throwable): java.lang.RuntimeException throws T",
];
const NULL_CHECK: [&str; 8] = [
    "aload0",
    "ifnonnull L1",
    "new java.lang.NullPointerException",
    "dup",
    "ldc \"t\"",
    "invokespecial java.lang.NullPointerException#<init>(java.lang.String): void",
    "athrow",
    "L1:",
];
const THROW: [&str; 2] = ["aload0", "athrow"];
const EMPTY_CONSTRUCTOR: [&str; 4] =
    ["modifiers private", "aload0", "invokespecial java.lang.Object#<init>(): void", "return"];

pub fn remove_helpers(before: &mut Classes, after: &mut Classes) {
    let mut helpers = HashSet::new();
    let mut holders = HashSet::new();
    for class in after.values_mut() {
        let original = before.get(&class.name);
        let removed = remove_new_helpers(class, original);
        if original.is_none() && !removed.is_empty() && is_empty_holder(class) {
            holders.insert(class.name.clone());
        }
        helpers.extend(removed);
    }
    after.retain(|name, _| !holders.contains(name.as_str()));
    for class in after.values_mut() {
        class.relatives.retain(|line| !listing::names(line).any(|name| holders.contains(name)));
    }
    helpers.insert(format!("{OWN_HELPER}{DESCRIPTOR}"));
    remove_calls(after, &helpers);
    remove_calls(
        before,
        &["lombok.Lombok#sneakyThrow", OWN_HELPER].map(|helper| format!("{helper}{DESCRIPTOR}")).into(),
    );
}

/// Removes the helpers that the original lacks, with their access bridges, and returns the references to both.
fn remove_new_helpers(class: &mut Class, original: Option<&Class>) -> Vec<String> {
    let is_new = |member: &Member| {
        original.is_none_or(|class| class.members.iter().all(|old| old.signature() != member.signature()))
    };
    // A helper that has a class to itself may be open to the package, so that no access bridge leads to it.
    let may_be_open = original.is_none() && has_holder_name(class);
    let is_excused = |member: &mut Member| {
        let is_hidden = member.flags == AccessFlags::PRIVATE | AccessFlags::STATIC;
        (is_hidden || may_be_open && member.flags == AccessFlags::STATIC) && is_helper(member) && is_new(member)
    };
    let helpers: Vec<_> = class.members.extract_if(.., is_excused).collect();
    let mut references: Vec<_> = helpers.iter().map(|helper| class.reference(helper)).collect();
    let forwards = |member: &mut Member| {
        let code = || member.listing.code.iter().map(|line| line.text.as_str());
        member.is_access_bridge()
            && references.iter().any(|helper| code().eq(["aload0", &format!("invokestatic {helper}"), "areturn"]))
    };
    let bridges: Vec<_> = class.members.extract_if(.., forwards).collect();
    references.extend(bridges.iter().map(|bridge| class.reference(bridge)));
    references
}

fn is_helper(member: &Member) -> bool {
    if !is_numbered_variant(&member.name, "sneakyThrow") || member.descriptor != DESCRIPTOR {
        return false;
    }
    let mut text = member.listing.render();
    // Only `javac -parameters` records the parameter, and the caller tests the modifiers.
    text.retain(|line| line != "parameter t" && !line.starts_with("modifiers "));
    text == [&HELPER_FACTS[..], &THROW].concat() || text == [&HELPER_FACTS[..], &NULL_CHECK, &THROW].concat()
}

/// The helper has a class to itself in an interface of Java 8, and where a bridge to it would change a serialized form.
fn is_empty_holder(class: &Class) -> bool {
    let [constructor] = class.members.as_slice() else { return false };
    has_holder_name(class)
        && constructor.signature() == "<init>(): void"
        && constructor.listing.render() == EMPTY_CONSTRUCTOR
}

fn has_holder_name(class: &Class) -> bool {
    class.name.rsplit_once('$').is_some_and(|(_, name)| is_numbered_variant(name, "SneakyThrower"))
}

fn is_numbered_variant(name: &str, stem: &str) -> bool {
    name.trim_end_matches(|c: char| c.is_ascii_digit()) == stem
}

/// Removes each call that is thrown at once, as Lombok does, and gives other calls and method references one name.
fn remove_calls(classes: &mut Classes, helpers: &HashSet<String>) {
    for member in classes.values_mut().flat_map(|class| &mut class.members) {
        let code = &mut member.listing.code;
        for index in (0..code.len()).rev() {
            let text = &code[index].text;
            if !text.contains(DESCRIPTOR) {
                continue;
            }
            let Some(helper) = helpers.iter().find(|helper| text.contains(&format!(" {helper}"))) else { continue };
            if text.starts_with("invokestatic") && code.get(index + 1).is_some_and(|next| next.text == "athrow") {
                code.remove(index);
            } else {
                code[index].text = text.replace(helper, &format!("Lombok#sneakyThrow{DESCRIPTOR}"));
            }
        }
    }
}
