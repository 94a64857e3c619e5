//! The places in one file that may call a getter, and the markers by which javac is asked about them.

use std::collections::HashSet;

use crate::base::identifiers::{is_word_part, words};
use crate::base::text::{Edit, Span, splice};
use crate::java::model::ParsedFile;
use crate::java::model::facts::{CLASSES_MARKER, RECEIVER_MARKER};
use crate::java::{Occurrence, Occurrences, Receiver, Role};

pub struct Call {
    pub getter: String,
    pub name: Span,
}

/// A call without a receiver counts only within `own_bodies`, which are those of the file's candidates.
pub fn possible_calls(file: &ParsedFile, getters: &HashSet<&str>, own_bodies: &[Span]) -> Vec<Call> {
    let is_call = |it: &&Occurrence| match it.role {
        Role::Referenced => true,
        Role::Called { has_arguments: false } => {
            it.receiver != Receiver::None || own_bodies.iter().any(|body| body.contains(it.span))
        }
        _ => false,
    };
    let occurrences = Occurrences::of(file);
    let calls = occurrences.all().iter().filter(|it| getters.contains(&*it.text)).filter(is_call);
    calls.map(|call| Call { getter: call.text.to_string(), name: call.span }).collect()
}

pub fn with_markers(text: &str, calls: &[Call]) -> String {
    let starts = calls.iter().map(|call| call.name.start);
    let mut edits = Vec::from_iter(starts.map(|start| Edit::insert(start, format!("{RECEIVER_MARKER}{start}*/"))));
    edits.push(Edit::insert(0, CLASSES_MARKER));
    splice(text, &mut edits).unwrap_or_default()
}

/// Gives the places where a Javadoc link has the getter of a class. A link with no class counts within `own_range`.
pub fn links(text: &str, comments: &[Span], class: &str, getter: &str, own_range: Option<Span>) -> Vec<Span> {
    let mut found = Vec::new();
    for comment in comments.iter().filter(|comment| comment.of(text).starts_with("/**")) {
        for (offset, link) in comment.of(text).match_indices(&format!("#{getter}")) {
            let span = Span::new(comment.start + offset + 1, comment.start + offset + link.len());
            let owner = words(&text[comment.start..span.start - 1]).last().unwrap_or("");
            let is_its = owner == class || (owner.is_empty() && own_range.is_some_and(|range| range.contains(span)));
            found.extend((is_its && !text[span.end..].starts_with(is_word_part)).then_some(span));
        }
    }
    found
}
