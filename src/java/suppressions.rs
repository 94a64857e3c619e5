//! Finds the `@SuppressWarnings` that silence an IDE's advice on Lombok, such as `"LombokGetterMayBeUsed"`.

use super::annotations::{Annotations, Entry};
use super::tokens::Tokens;
use crate::base::text::Span;
use crate::java::model::Suppression;

/// IntelliJ's inspections have names of this kind. The quote is part of it.
pub const LOMBOK_WARNING: &str = "\"Lombok";

pub fn is_of_lombok(token: &str) -> bool {
    let rest = token.strip_prefix(LOMBOK_WARNING).and_then(|rest| rest.strip_suffix('"'));
    rest.is_some_and(|rest| rest.bytes().all(|letter| letter.is_ascii_alphabetic()))
}

pub fn of_lombok(tokens: &Tokens, annotations: &Annotations) -> Vec<Suppression> {
    let all = annotations.within(0..tokens.len()).iter();
    let suppressing = all.filter(|entry| entry.annotation.is_named("java.lang.SuppressWarnings"));
    suppressing.filter_map(|entry| read(tokens, entry)).collect()
}

/// A list with a comment in it, or with anything but literals, stays as it is.
fn read(tokens: &Tokens, Entry { range, annotation, .. }: &Entry) -> Option<Suppression> {
    let arguments = tokens.name_end(range.start + 1)..range.end;
    let is_punctuation = |index: usize| matches!(tokens.text(index), "(" | ")" | "{" | "}" | "," | "value" | "=");
    let names = Vec::from_iter(arguments.filter(|&index| !is_punctuation(index)));
    let has_inner_parentheses = range.clone().filter(|&index| tokens.is(index, b'(')).count() > 1;
    let is_plain = names.iter().all(|&name| tokens.text(name).starts_with('"')) && !has_inner_parentheses;
    // The default of an annotation's element silences nothing.
    let is_value = matches!(tokens.text(range.end), ";" | "," | "}");
    let goes = |name: &usize| is_of_lombok(tokens.text(*name));
    if !is_plain || is_value || !names.iter().any(goes) {
        return None;
    }
    let Some(last_kept) = names.iter().rposition(|name| !goes(name)) else {
        return Some(Suppression::Whole(annotation.span));
    };
    if !annotation.span.select(tokens.comments()).is_empty() {
        return None;
    }
    let with_comma = |position: usize| match position < last_kept {
        true => Span::new(tokens.span(names[position]).start, tokens.span(names[position + 1]).start),
        false => Span::new(tokens.span(names[position - 1]).end, tokens.span(names[position]).end),
    };
    Some(Suppression::Names((0..names.len()).filter(|&position| goes(&names[position])).map(with_comma).collect()))
}
