//! Removes the differences that are allowed. `docs/verify.md` lists them: keep the two in step.

mod cleanup;
pub mod manifest;
mod numbering;
mod random_names;
mod renames;
mod sneaky_throws;
pub mod spring_metadata;
mod synthetic;

use super::listing::{Classes, Line, Listing};

pub use renames::{Renames, member_key};
pub use sneaky_throws::{DESCRIPTOR as HELPER_DESCRIPTOR, OWN_HELPER};

pub fn both(before: &mut Classes, after: &mut Classes) {
    random_names::number(before, after);
    sneaky_throws::remove_helpers(before, after);
    for classes in [&mut *before, &mut *after] {
        cleanup::test_null_directly(classes);
        unmark_compact_constructors(classes);
        drop_unread_hash(classes);
        synthetic::name_enum_cases(classes);
        synthetic::unname_constructor_tags(classes);
    }
    numbering::renumber(before, after);
    for classes in [&mut *before, &mut *after] {
        synthetic::sort_lambda_deserializers(classes);
    }
}

/// With debug information, javac stores the constant of Lombok's `final int result = 1; return result;`.
fn drop_unread_hash(classes: &mut Classes) {
    for member in classes.values_mut().flat_map(|class| &mut class.members).filter(|member| member.name == "hashCode") {
        let code = &mut member.listing.code;
        if code.iter().map(|line| &line.text).eq(["iconst1", "istore1", "iconst1", "ireturn"]) {
            code.drain(..2);
        }
    }
}

/// A newer javac marks the parameters of a record's compact constructor, unless Lombok made it.
fn unmark_compact_constructors(classes: &mut Classes) {
    let records = classes.values_mut().filter(|class| class.declaration.facts.iter().any(|fact| fact.text == "record"));
    let constructors = records.flat_map(|record| &mut record.members).filter(|member| member.name == "<init>");
    for fact in constructors.flat_map(|constructor| &mut constructor.listing.facts) {
        if let ["parameter", name, "mandated"] = fact.text.split(' ').collect::<Vec<_>>()[..] {
            fact.text = format!("parameter {name}");
        }
    }
}

/// Lombok's annotations, and the module that holds them, may go. They may not appear.
pub fn drop_lombok_annotations(before: &mut Listing, after: &Listing) {
    before.facts.retain(|fact| {
        let is_lombok = fact.text.starts_with("@lombok.") || fact.text.starts_with("requires lombok ");
        !is_lombok || after.facts.iter().any(|kept| kept.text == fact.text)
    });
}

/// `@Delegate` calls its parameters `arg0`, `arg1` and so on when it reads a class file without names. That is what
/// reflection calls a parameter that has no name, so any name may take its place.
pub fn adopt_missing_parameter_names(before: &mut Listing, after: &Listing) {
    let is_parameter = |fact: &Line| fact.text.starts_with("parameter ");
    let originals = before.facts.iter_mut().filter(|fact| is_parameter(fact));
    for (number, (original, result)) in originals.zip(after.facts.iter().filter(|fact| is_parameter(fact))).enumerate()
    {
        // A bridge's parameter has a flag after its name.
        let flags = |fact: &Line| fact.text.splitn(3, ' ').nth(2).map(str::to_owned);
        if original.text.split(' ').nth(1) == Some(&format!("arg{number}")) && flags(original) == flags(result) {
            original.text.clone_from(&result.text);
        }
    }
}
