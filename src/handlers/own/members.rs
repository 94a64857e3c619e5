//! `members` adds fields, constructors, methods and types to the class, but none that it has already.

use rustc_hash::FxHashSet;

use super::origins::{Keys, Made, signature};
use crate::java::fragments::{self, MemberFragments};
use crate::model::{ClassId, MemberId, MemberKind, Snippet, Unit, code};
use crate::text::Span;

/// What a class has, in the terms of [`identity`].
pub type Existing = FxHashSet<String>;

pub struct Added {
    pub snippets: Vec<Snippet>,
    pub made: Vec<Made>,
}

pub fn existing(unit: &Unit, class: ClassId, source: &str) -> Existing {
    let sites = unit[class].site.iter().flat_map(|site| &site.members);
    let state = sites.filter(|(kind, _)| *kind == MemberKind::State).map(|(_, span)| squeezed(span.of(source)));
    unit.members(class).map(|member| identity(unit, member)).chain(state).collect()
}

/// What two members of one class can't share.
fn identity(unit: &Unit, member: MemberId) -> String {
    match member {
        MemberId::Class(id) => format!("class {}", unit[id].name),
        MemberId::Field(id) => format!("field {}", unit[id].name),
        MemberId::Method(id) => signature(&unit[id]),
    }
}

/// An initializer block has no name, so it is known by its text, whatever the layout and the imports.
fn squeezed(text: &str) -> String {
    let is_kept = |letter: &char| !letter.is_whitespace() && !letter.is_control();
    let pieces = text.split_inclusive(|letter: char| !letter.is_alphanumeric());
    let is_package = |piece: &&str| piece.ends_with('.') && piece.starts_with(char::is_lowercase);
    pieces.filter(|piece| !is_package(piece)).flat_map(str::chars).filter(is_kept).collect()
}

/// `maker` names the annotation. The error tells what is wrong with the Java in `text`.
pub fn read(
    text: &str,
    (unit, keys): (&Unit, &Keys),
    class: ClassId,
    existing: &mut Existing,
    maker: &str,
) -> Result<Added, String> {
    let MemberFragments { unit: fragment, source, members } = fragments::members(text, &unit[class])?;
    let fragment_keys = Keys::of(&fragment);
    let mut declared: Vec<(usize, MemberId)> =
        fragment.members(ClassId(0)).filter_map(|member| Some((fragment.declaration(member).1?, member))).collect();
    declared.sort_by_key(|&(offset, _)| offset);
    let within = |span: Span| {
        let rest = &declared[declared.partition_point(|&(offset, _)| offset < span.start)..];
        rest.iter().take_while(move |&&(offset, _)| offset < span.end).map(|&(_, member)| member)
    };
    // Written initializers may need the new fields, unless these need the written ones.
    let reads_written_field = |&(kind, span, _): &(MemberKind, Span, _)| {
        kind == MemberKind::State
            && code::words(span.of(&source)).any(|word| unit[class].fields.position(word).is_some())
    };
    let mut new = Vec::new();
    for member in members {
        let mut identities: Vec<String> = within(member.1).map(|id| identity(&fragment, id)).collect();
        if identities.is_empty() {
            identities.push(squeezed(member.1.of(&source)));
        }
        if !identities.iter().any(|identity| existing.contains(identity)) {
            existing.extend(identities);
            new.push(member);
        }
    }
    let follows_fields = new.iter().any(reads_written_field);
    let made = new.iter().flat_map(|&(_, span, _)| within(span));
    Ok(Added {
        made: made.map(|member| keys.made_in(MemberId::Class(class), &fragment_keys, member, maker)).collect(),
        snippets: new.into_iter().map(|(kind, _, code)| Snippet { kind, code, follows_fields }).collect(),
    })
}
