//! The places in one file that may call a getter, and the markers by which javac is asked about them.

use std::collections::HashSet;

use crate::base::identifiers::{is_word_part, words};
use crate::base::text::{Edit, Span, splice};
use crate::java::model::facts::{CLASSES_MARKER, RECEIVER_MARKER};
use crate::java::{self, Tokens};

/// A call without a receiver counts only within `own_bodies`, which are those of the file's candidates.
pub fn possible_calls(text: &str, getters: &HashSet<&str>, own_bodies: &[Span]) -> Vec<Span> {
    let Ok(tokens) = java::tokenize(text) else { return Vec::new() };
    let is_call = |&index: &usize| {
        let has_no_arguments = tokens.is(index + 1, b'(') && tokens.is(index + 2, b')');
        let is_own = own_bodies.iter().any(|body| body.contains(tokens.span(index)));
        let is_reference = tokens.previous(index) == ":" && tokens.is(index.wrapping_sub(2), b':');
        is_reference
            || (has_no_arguments && !is_declaration(&tokens, index) && (is_own || has_receiver(&tokens, index)))
    };
    let names =
        (0..tokens.len()).filter(|&index| tokens.is_word(index) && getters.contains(tokens.name(index).as_str()));
    names.filter(is_call).map(|index| tokens.span(index)).collect()
}

fn has_receiver(tokens: &Tokens, name: usize) -> bool {
    let opens_type_arguments = |index: usize| tokens.previous(index) == "." && tokens.after_angles(index) == name;
    tokens.previous(name) == "." || (tokens.previous(name) == ">" && (0..name).any(opens_type_arguments))
}

fn is_declaration(tokens: &Tokens, name: usize) -> bool {
    matches!(tokens.text(name + 3), "{" | "throws") && tokens.previous(name) != "."
}

pub fn with_markers(text: &str, calls: &[Span]) -> String {
    let mut edits =
        Vec::from_iter(calls.iter().map(|call| Edit::insert(call.start, format!("{RECEIVER_MARKER}{}*/", call.start))));
    edits.push(Edit::insert(0, CLASSES_MARKER));
    splice(text, &mut edits).unwrap_or_default()
}

/// Gives the places where a Javadoc link has the getter of a class. A link with no class counts within `own_range`.
pub fn links(text: &str, class: &str, getter: &str, own_range: Option<Span>) -> Vec<Span> {
    let Ok(tokens) = java::tokenize(text) else { return Vec::new() };
    let mut found = Vec::new();
    for comment in tokens.comments().iter().filter(|comment| comment.of(text).starts_with("/**")) {
        for (offset, link) in comment.of(text).match_indices(&format!("#{getter}")) {
            let span = Span::new(comment.start + offset + 1, comment.start + offset + link.len());
            let owner = words(&text[comment.start..span.start - 1]).last().unwrap_or("");
            let is_its = owner == class || (owner.is_empty() && own_range.is_some_and(|range| range.contains(span)));
            found.extend((is_its && !text[span.end..].starts_with(is_word_part)).then_some(span));
        }
    }
    found
}
