//! Tells what Lombok has made from what a person has written.
//!
//! From 1.18.34 on, Lombok marks all that it makes with `@lombok.Generated`, unless it is told not to. Where
//! those marks are missing, a member counts as Lombok's if it has Lombok's very form.

use std::collections::HashSet;

use crate::base::identifiers::split_package;
use crate::verify::listing::{Classes, Listing, Member};
use crate::verify::proof::{Access, Body, Instruction, MemberRef};

const MARK: &str = "@lombok.Generated()";

/// Says where Lombok has left its marks. Each package may have a `lombok.config` of its own.
pub struct Marks {
    are_anywhere: bool,
    /// These have Lombok's code, and no mark.
    unmarked_packages: HashSet<String>,
}

/// Holds for one class.
#[derive(Clone, Copy)]
pub struct Authorship {
    has_marks: bool,
}

/// What Lombok has to do with one method.
#[derive(Clone, Copy)]
pub struct Origin {
    /// This is false if it is known to be a person's.
    pub may_be_lomboks: bool,
    pub has_non_null: bool,
}

impl Marks {
    pub fn of(original: &Classes) -> Marks {
        let (mut marked, mut with_lomboks_code) = (HashSet::new(), HashSet::new());
        for class in original.values() {
            let package = split_package(&class.name).0;
            // People put the mark on methods too, to keep them out of a coverage report.
            let is_telling = |it: &Member| !it.is_method() || looks_generated(it) || field_read_by(it).is_some();
            marked.extend(class.members.iter().any(|it| is_marked(&it.listing) && is_telling(it)).then_some(package));
            with_lomboks_code.extend(class.members.iter().any(looks_generated).then_some(package));
        }
        let unmarked_packages = with_lomboks_code.difference(&marked).map(|package| package.to_string()).collect();
        Marks { are_anywhere: !marked.is_empty(), unmarked_packages }
    }

    pub fn origin_of(&self, class: &str, method: &Member) -> Origin {
        Origin {
            may_be_lomboks: self.in_class(class).is_lomboks(&method.listing, || true),
            has_non_null: method.listing.facts.iter().any(|fact| fact.text.starts_with("@lombok.NonNull(")),
        }
    }

    pub fn in_class(&self, name: &str) -> Authorship {
        Authorship { has_marks: self.are_anywhere && !self.unmarked_packages.contains(split_package(name).0) }
    }
}

fn looks_generated(member: &Member) -> bool {
    let has_lomboks_prime = || member.listing.code.iter().any(|line| line.text == "bipush 59");
    member.name == "canEqual" || (member.name == "hashCode" && has_lomboks_prime())
}

impl Authorship {
    pub fn is_lomboks(self, listing: &Listing, has_its_form: impl FnOnce() -> bool) -> bool {
        is_marked(listing) || (!self.has_marks && has_its_form())
    }
}

fn is_marked(listing: &Listing) -> bool {
    listing.facts.iter().any(|fact| fact.text.starts_with(MARK))
}

/// Gives the field of `this` if all that the method does is to return it.
pub fn field_read_by(method: &Member) -> Option<MemberRef<'_>> {
    if method.listing.code.len() != 3 || !method.descriptor.starts_with("()") {
        return None;
    }
    match Body::of(&method.listing).ok()?.code[..] {
        [Instruction::Load { slot: 0, .. }, Instruction::Member(Access::GetField, field), Instruction::Return(_)] => {
            Some(field)
        }
        _ => None,
    }
}
