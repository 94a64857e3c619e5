//! Reads the javadoc comment of a declaration.

use std::ops::Range;

use super::tokens::Tokens;
use crate::base::text::{Span, lines};
use crate::java::model::{Doc, DocLine};

/// `modifiers` runs from the declaration's first token to the one after its modifiers, inclusive.
pub fn read(tokens: &Tokens, modifiers: Range<usize>) -> Option<Doc> {
    let source = tokens.source;
    let comment_before = |index: usize| before(tokens, index);
    // javac takes the text from before the first modifier, but `@deprecated` from before any.
    let has_tag = |comment: Span| {
        comment.of(source).contains("@deprecated")
            && text_lines(source, comment).iter().any(|line| is_deprecation(line.span.of(source)))
    };
    let deprecates = tokens.comments_before_each(modifiers.clone()).iter().copied().any(has_tag)
        && modifiers.clone().filter_map(comment_before).any(has_tag);
    match comment_before(modifiers.start) {
        Some(span) => Some(Doc { span, lines: text_lines(source, span), deprecates }),
        None => deprecates.then(|| Doc { span: Span::default(), lines: Vec::new(), deprecates }),
    }
}

/// Gives the javadoc comment that stands before a token.
pub fn before(tokens: &Tokens, index: usize) -> Option<Span> {
    let is_javadoc = |comment: &str| comment.starts_with("/**") && comment.len() > 4;
    tokens.comments_before(index).iter().copied().rfind(|comment| is_javadoc(comment.of(tokens.source)))
}

fn is_deprecation(line: &str) -> bool {
    line.trim_start()
        .strip_prefix("@deprecated")
        .is_some_and(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace))
}

fn text_lines(source: &str, comment: Span) -> Vec<DocLine> {
    let inside = comment.of(source).strip_suffix("*/").unwrap_or("").trim_end_matches('*');
    let inside = Span::new(comment.start + 2, comment.start + inside.len().max(2));
    let text_of = |line: Span| {
        let text = line.of(source).trim_start_matches(lines::BLANKS).trim_start_matches('*');
        let text = text.strip_prefix(' ').filter(|rest| !rest.trim().is_empty()).unwrap_or(text);
        let start = line.end - text.len();
        DocLine { span: Span::new(start, start + without_trailing_space(text).len()), moved: false }
    };
    let is_blank = |line: &DocLine| line.span.start == line.span.end;
    let mut found: Vec<DocLine> = lines::within(source, inside).map(text_of).skip_while(is_blank).collect();
    while found.pop_if(|line| is_blank(line)).is_some() {}
    found
}

/// Some builds declare Latin-1 for files that are in UTF-8. The last byte of `à` then reads as a no-break space.
fn without_trailing_space(line: &str) -> &str {
    let trimmed = line.trim_end();
    let may_be_half_a_letter = trimmed.ends_with(|last: char| ('\u{80}'..'\u{2200}').contains(&last));
    let is_cut = may_be_half_a_letter && line[trimmed.len()..].starts_with('\u{a0}');
    if is_cut { line.trim_ascii_end() } else { trimmed }
}
