//! `unused-loggers` drops a private logger of Lombok's that is only ever set, together with the call that makes it.

use std::ops::Range;

use noak::AccessFlags;

use super::authorship::{Authorship, Marks};
use crate::lombok::{LOGGERS, LogDeclaration};
use crate::verify::hierarchy::{Hierarchy, Serializable};
use crate::verify::listing::{self, Class, Classes, Listing, Member};
use crate::verify::proof::{Access, Body, Instruction, MemberRef};

const STATIC_INITIALIZER: &str = "<clinit>";
const NAME_OF_CLASS: &str = "java.lang.Class#getName(): java.lang.String";

/// Takes such loggers out of the original, and counts them.
pub fn remove_dropped(before: &mut Classes, after: &mut Classes, hierarchy: &mut Hierarchy, marks: &Marks) -> usize {
    let mut count = 0;
    for result in after.values_mut() {
        let Some(original) = before.get(&result.name) else { continue };
        let authorship = marks.in_class(&original.name);
        let missing = Vec::from_iter(original.members_missing_in(result).filter(|field| may_be_logger(field)));
        let logger = missing.into_iter().find_map(|field| Some((field, without_logger(original, field, authorship)?)));
        let Some((field, mut without)) = logger else { continue };
        if !field.flags.contains(AccessFlags::STATIC) && !matches!(hierarchy.serializable(original), Serializable::No) {
            continue;
        }
        // The serialized form is compared as javac wrote it, with the initializer.
        let does_something = |member: &Member| member.name != STATIC_INITIALIZER || member.listing.code.len() > 1;
        without.members.retain(does_something);
        let reference = original.reference(field);
        let original = before.insert(result.name.clone(), without);
        if listing::nest_uses(before, &reference) {
            before.extend(original.map(|class| (class.name.clone(), class)));
        } else {
            result.members.retain(does_something);
            count += 1;
        }
    }
    count
}

fn may_be_logger(field: &Member) -> bool {
    !field.is_method() && field.flags - AccessFlags::STATIC == AccessFlags::PRIVATE | AccessFlags::FINAL
}

/// Gives `None` unless the field is Lombok's, and is set as Lombok sets a logger.
fn without_logger(class: &Class, field: &Member, authorship: Authorship) -> Option<Class> {
    let (reference, mut without, mut is_set) = (class.reference(field), class.clone(), false);
    without.members.retain(|member| member.signature() != field.signature());
    for initializer in without.members.iter_mut().filter(|member| member.name.starts_with('<')) {
        let Some((statement, factory)) = assignment(&initializer.listing, &reference) else { continue };
        if !authorship.is_lomboks(&field.listing, || is_known_factory(factory)) {
            return None;
        }
        initializer.listing.code.drain(statement);
        is_set = true;
    }
    is_set.then_some(without)
}

/// Finds the statement that sets the field to what a static method makes of constants.
fn assignment<'a>(listing: &'a Listing, field: &str) -> Option<(Range<usize>, MemberRef<'a>)> {
    let code = Body::of(listing).ok()?.code;
    let store = code.iter().position(|instruction| instruction.member().is_some_and(|it| it.text == field))?;
    let [arguments @ .., Instruction::Member(Access::InvokeStatic, factory)] = &code[..store] else { return None };
    let mut rest = arguments;
    for _ in factory.parameters() {
        rest = match rest {
            [earlier @ .., Instruction::Constant(_)] => earlier,
            [earlier @ .., Instruction::Constant(_), Instruction::Member(_, it)] if it.text == NAME_OF_CLASS => earlier,
            _ => return None,
        };
    }
    let start = match (&code[store], rest) {
        (Instruction::Member(Access::PutStatic, _), _) => rest.len(),
        (Instruction::Member(Access::PutField, _), [earlier @ .., Instruction::Load { slot: 0, .. }]) => earlier.len(),
        _ => return None,
    };
    listing.excerpt(start..store + 1).map(|_| (start..store + 1, *factory))
}

fn is_known_factory(factory: MemberRef) -> bool {
    let mut known = LOGGERS.iter().filter_map(|(_, declaration)| LogDeclaration::parse(declaration));
    known.any(|logger| (logger.factory_type, logger.method) == (factory.owner, factory.name))
}
