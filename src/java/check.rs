//! Checks the syntax of a result.
//!
//! Generated statements read alike in a skeleton, so each is parsed alone, once for each shape. A row of valid
//! statements is a valid block. Where a piece fails, or was cut in the wrong place, a parse of the whole decides.

use rustc_hash::FxHashSet;

use super::lexer;
use super::shapes::{is_valid, member_alone};
use super::skeleton::{Marks, Skeleton};
use super::tree::SyntaxTree;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::{Edit, Span};

const TYPE_KEYWORDS: [&str; 4] = ["class", "enum", "interface", "record"];
/// After the `;` or `}` of its first part, a statement may go on with one of these.
const CONTINUATIONS: [&str; 5] = ["else", "catch", "finally", "while", "instanceof"];

/// Parses a whole file, every block included.
pub fn check_syntax(source: &str) -> Result<(), Diagnostic> {
    check_around(source, [Span::new(0, source.len())].into_iter())
}

/// Parses the declarations of a result, and each block that an edit has touched. The edits are in order.
pub fn check_result(result: &str, edits: &[Edit]) -> Result<(), Diagnostic> {
    let (mut added, mut removed) = (0, 0);
    let written = edits.iter().map(|edit| {
        let start = edit.span.start + added - removed;
        added += edit.text.len();
        removed += edit.span.range().len();
        Span::new(start, start + edit.text.len())
    });
    check_around(result, written)
}

fn check_around(source: &str, spans: impl Iterator<Item = Span>) -> Result<(), Diagnostic> {
    let tokens = lexer::tokenize(source)?;
    let header = super::imports::read(&tokens)?;
    if header.module.is_some() {
        return Ok(());
    }
    let mut marks = Marks::new(&tokens);
    for span in spans {
        let within = tokens.within(span);
        // What was deleted stood between two tokens.
        let touched = if within.is_empty() { within.start.saturating_sub(1)..within.start + 1 } else { within };
        touched.for_each(|index| marks.set(index));
    }
    let marks = marks.counted();
    if has_only_valid_pieces(&Skeleton::build(&tokens, &marks, header.end))? {
        return Ok(());
    }
    SyntaxTree::parse(&tokens, &marks, header.end).map(drop)
}

fn has_only_valid_pieces(skeleton: &Skeleton) -> Result<bool, Diagnostic> {
    let mut frame = String::new();
    let mut copied = 0;
    // The members and the statements of a file have few shapes.
    let (mut met_members, mut met_statements) = (FxHashSet::default(), FxHashSet::default());
    for member in &skeleton.members {
        frame.push_str(&skeleton.text[copied..member.bytes.start]);
        copied = member.bytes.end;
        let text = &skeleton.text[member.bytes.clone()];
        if !met_members.insert((text, member.is_in_interface)) {
            continue;
        }
        let (header, body) = method_parts(text).unwrap_or((text, ""));
        let empty_body = if header.len() < text.len() { "{}" } else { "" };
        if !is_valid(&member_alone(&[header, empty_body], member.is_in_interface))? {
            return Ok(false);
        }
        for statement in statements(body) {
            if met_statements.insert(statement) && !is_valid(&member_alone(&["{", statement, "}"], false))? {
                return Ok(false);
            }
        }
    }
    is_valid(&(frame + &skeleton.text[copied..]))
}

/// Gives the header of a method or a constructor, and the inside of its body.
fn method_parts(member: &str) -> Option<(&str, &str)> {
    let (header, body) = member.strip_suffix('}')?.split_once('{')?;
    let is_type = header.split(|letter: char| !letter.is_ascii_alphabetic()).any(|word| TYPE_KEYWORDS.contains(&word));
    (header.contains('(') && !header.contains('=') && !is_type).then_some((header, body))
}

/// A skeleton has no bracket within a literal or a comment.
fn statements(mut body: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut depth = 0;
        let ends_statement = |&(index, byte): &(usize, u8)| {
            match byte {
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' => depth -= 1,
                _ => {}
            }
            let rest = &body[index + 1..];
            let may_end = byte == b';' || (byte == b'}' && rest.starts_with(|it: char| it.is_ascii_alphabetic()));
            depth == 0 && may_end && !CONTINUATIONS.iter().any(|word| rest.starts_with(word))
        };
        let end = body.bytes().enumerate().find(ends_statement).map_or(body.len(), |(index, _)| index + 1);
        let statement;
        (statement, body) = body.split_at(end);
        (!statement.is_empty()).then_some(statement)
    })
}

#[cfg(test)]
mod tests {
    use super::super::{grammar, imports, shapes};
    use super::*;
    use crate::base::text::splice;

    fn parses_as_a_whole(source: &str) -> Option<bool> {
        let tokens = lexer::tokenize(source).ok()?;
        let header = imports::read(&tokens).ok().filter(|header| header.module.is_none())?;
        let mut marks = Marks::new(&tokens);
        marks.set_all_braces(&tokens);
        Some(grammar::parse(&Skeleton::build(&tokens, &marks.counted(), header.end).text).unwrap().is_ok())
    }

    #[test]
    fn an_edit_that_breaks_a_source_is_found_as_by_a_parse_of_the_whole() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut broken = 0;
        for source in shapes::tests::fixture_sources().into_iter().filter(|it| parses_as_a_whole(it) == Some(true)) {
            let tokens = lexer::tokenize(&source).unwrap();
            for _ in 0..4 {
                let text = ["", "", " ; ", " else ", " a ", " {} "][random.usize(..6)];
                let mut edits = [Edit::replace(tokens.span(random.usize(..=tokens.len())), text)];
                let result = splice(&source, &mut edits).unwrap();
                let Some(is_valid) = parses_as_a_whole(&result) else { continue };
                assert_eq!(check_result(&result, &edits).is_ok(), is_valid, "{edits:?}\n{result}");
                broken += usize::from(!is_valid);
            }
        }
        assert!(broken > 200, "{broken}");
    }
}
