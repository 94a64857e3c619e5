//! A file's declarations without their layout and order, to tell whether two texts are the same program.

use std::collections::BTreeMap;
use std::ops::Range;

use super::tokens::Tokens;
use super::{Environment, annotations, lexer};
use crate::diagnostic::Diagnostic;
use crate::model::MemberKind;
use crate::text::Span;

/// For each member, named as in `Outer.Inner.size()`, the tokens of its overloads in sorted order.
pub type Fingerprint = BTreeMap<String, Vec<String>>;

pub fn fingerprint(source: &str, environment: &Environment) -> Result<Fingerprint, Diagnostic> {
    let tokens = lexer::tokenize(source)?;
    let mut members = Fingerprint::new();
    let Some(unit) = super::parse(source, &Environment { reads_every_class: true, ..*environment })? else {
        return Ok(members);
    };
    let text = |range: Range<usize>| range.flat_map(|index| [tokens.text(index), " "]).collect::<String>();
    for id in unit.class_ids().filter(|&id| !unit.is_local(id)) {
        let (Some(site), Some(modifiers)) = (&unit[id].site, &unit[id].modifiers.site) else { continue };
        let mut path: Vec<&str> = unit.outwards(id).map(|outer| unit[outer].name.as_str()).collect();
        path.reverse();
        let class = path.join(".");
        let header_end = site.constants.map_or(site.body.start, |constants| constants.end);
        let header = text(tokens.within(Span::new(modifiers.span.start, header_end)));
        // Initializers run in their order, which counts as part of the class.
        let mut own = vec![header.trim_end_matches([' ', ';']).to_owned(), String::new(), String::new()];
        for &(kind, span) in site.members.iter().filter(|(kind, _)| *kind != MemberKind::Class) {
            let range = tokens.within(span);
            let (name, end) = member_name(&tokens, range.clone());
            if kind == MemberKind::State && !tokens.is(end, b';') {
                let is_static = (range.start..end).any(|index| tokens.text(index) == "static");
                own[1 + usize::from(is_static)].extend([name, " "]);
            }
            let overloads = members
                .entry(format!("{class}.{name}{}", if kind == MemberKind::State { "" } else { "()" }))
                .or_default();
            overloads.push(text(range));
            overloads.sort();
        }
        members.insert(class, own);
    }
    Ok(members)
}

/// The last word before the member's parameters, value or body, and the index of the token after it.
fn member_name<'a>(tokens: &'a Tokens, member: Range<usize>) -> (&'a str, usize) {
    let mut index = member.start;
    while index < member.end && !matches!(tokens.text(index), "(" | "=" | ";" | "{") {
        index = annotations::end_of(tokens, index).unwrap_or(index + 1);
    }
    ((member.start..index).rfind(|&word| tokens.is_word(word)).map_or("", |word| tokens.text(word)), index)
}
