//! Reads the type that an annotation stands before, wherever that is.

use std::ops::Range;

use super::tokens::Tokens;
use crate::java::model::{AnnotatedType, Flags};

const WITHIN_TYPE: AnnotatedType = AnnotatedType {
    is_declaration: false,
    is_primitive: false,
    is_inferred: false,
    is_array: false,
    type_use_place: None,
};

/// Gives `None` before a class, a constructor or a `void` method.
pub fn read(tokens: &Tokens, annotation: Range<usize>) -> Option<AnnotatedType> {
    let mut first = tokens.after_annotations(annotation.end);
    while Flags::of_keyword(tokens.text(first)).is_some() || tokens.is(first, b'<') {
        first = tokens.after_annotations(if tokens.is(first, b'<') { tokens.after_angles(first) } else { first + 1 });
    }
    if tokens.previous(annotation.start) == "." || matches!(tokens.text(first), "[" | "." | "?") {
        return Some(WITHIN_TYPE);
    }
    if !tokens.is_word(first) || tokens.declares_type(first) || matches!(tokens.text(first), "void" | "sealed" | "non")
    {
        return None;
    }
    let mut last_name = first;
    let mut next = tokens.after_angles(first + 1);
    while tokens.is(next, b'.') && !tokens.is(next + 1, b'.') {
        last_name = tokens.after_annotations(next + 1);
        next = tokens.after_angles(last_name + 1);
    }
    if tokens.is(next, b'(') && tokens.previous(annotation.start) != "new" {
        return None;
    }
    let is_dimension = |index: usize| matches!(tokens.text(index), "[" | ".");
    next = tokens.after_annotations(next);
    let inner_bracket = Some(next).filter(|&index| is_dimension(index));
    while is_dimension(next) {
        next = tokens.after_annotations(tokens.skip(next));
    }
    let is_declaration = tokens.is_word(next) && !matches!(tokens.text(next), "extends" | "implements" | "permits");
    // Brackets after a variable's name are the outer dimensions.
    let outer_bracket = Some(tokens.after_annotations(next + 1)).filter(|&index| tokens.is(index, b'['));
    let bracket = if is_declaration { outer_bracket.or(inner_bracket) } else { None };
    let is_keyword =
        matches!(tokens.text(first), "boolean" | "byte" | "short" | "char" | "int" | "long" | "float" | "double");
    let place = bracket.or((last_name > first).then_some(last_name));
    Some(AnnotatedType {
        is_declaration,
        is_primitive: is_keyword && bracket.is_none() && inner_bracket.is_none(),
        is_inferred: matches!(tokens.text(last_name), "var" | "val"),
        is_array: bracket.is_some(),
        type_use_place: place.map(|index| tokens.span(index).start),
    })
}
