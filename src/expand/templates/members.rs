//! `members` adds fields, constructors, methods and types to the class, but none that it has already.

use rustc_hash::FxHashSet;

use super::fragments::{self, MemberFragments};
use super::origins::{Generated, Keys, signature};
use crate::base::identifiers;
use crate::base::text::Span;
use crate::java::model::{ClassId, Classes, MemberId, MemberKind, Snippet};

/// It holds the [`identity`] of each member of a class.
pub type Existing = FxHashSet<String>;

pub struct Added {
    pub snippets: Vec<Snippet>,
    pub generated: Vec<Generated>,
}

pub fn existing(classes: &Classes, class: ClassId, source: &str) -> Existing {
    let sites = classes[class].site.iter().flat_map(|site| &site.members);
    let state = sites.filter(|(kind, _)| *kind == MemberKind::State).map(|(_, span)| squeezed(span.of(source)));
    classes.members(class).map(|member| identity(classes, member)).chain(state).collect()
}

/// Two members of one class can't have the same identity.
fn identity(classes: &Classes, member: MemberId) -> String {
    match member {
        MemberId::Class(id) => format!("class {}", classes[id].name),
        MemberId::Field(id) => format!("field {}", classes[id].name),
        MemberId::Method(id) => signature(&classes[id]),
    }
}

/// An initializer block has no name, so it is known by its text, whatever the layout and the imports.
fn squeezed(text: &str) -> String {
    let is_kept = |letter: &char| !letter.is_whitespace() && !letter.is_control();
    let pieces = text.split_inclusive(|letter: char| !letter.is_alphanumeric());
    let is_package = |piece: &&str| piece.ends_with('.') && piece.starts_with(char::is_lowercase);
    pieces.filter(|piece| !is_package(piece)).flat_map(str::chars).filter(is_kept).collect()
}

/// `generator` names the annotation. The error tells what is wrong with the Java in `text`.
pub fn read(
    text: &str,
    (classes, keys): (&Classes, &Keys),
    class: ClassId,
    existing: &mut Existing,
    generator: &str,
) -> Result<Added, String> {
    let MemberFragments { file, members } = fragments::members(text, &classes[class])?;
    let (fragment, source) = (&file.classes, &file.source);
    let fragment_keys = Keys::of(fragment);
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
            && identifiers::words(span.of(source)).any(|word| classes[class].fields.position(word).is_some())
    };
    let mut new = Vec::new();
    for member in members {
        let mut identities: Vec<String> = within(member.1).map(|id| identity(fragment, id)).collect();
        if identities.is_empty() {
            identities.push(squeezed(member.1.of(source)));
        }
        if !identities.iter().any(|identity| existing.contains(identity)) {
            existing.extend(identities);
            new.push(member);
        }
    }
    let follows_fields = new.iter().any(reads_written_field);
    let generated = new.iter().flat_map(|&(_, span, _)| within(span));
    Ok(Added {
        generated: generated
            .map(|member| keys.generated_in(MemberId::Class(class), &fragment_keys, member, generator))
            .collect(),
        snippets: new.into_iter().map(|(kind, _, code)| Snippet { kind, code, follows_fields }).collect(),
    })
}
