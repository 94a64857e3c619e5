//! Javadoc links that only one of Lombok's imports makes valid.

use super::names::Names;
use super::references::is_wildcard_member;
use super::tokens::Tokens;
use crate::base::text::{Span, lines};
use crate::java::model::DeadLink;

/// Turns `{@link Data}` into `{@code Data}`, and `@see Data` into `@see "Data"`.
pub fn to_lombok(tokens: &Tokens, names: &Names) -> Vec<DeadLink> {
    let source = tokens.source;
    let is_member = |package: &str, word: &str| {
        is_wildcard_member(package, word) || names.is_lombok_annotation(&format!("{package}.{word}"))
    };
    let is_dead = |name: &str| !names.declares(name) && names.lombok_name(name, 0, is_member).is_some();
    let mut links: Vec<DeadLink> = Vec::new();
    for comment in tokens.comments().iter().filter(|comment| comment.of(source).starts_with("/**")) {
        for at in memchr::memchr_iter(b'@', comment.of(source).as_bytes()).map(|at| comment.start + at) {
            if links.last().is_none_or(|previous| previous.span.end <= at) {
                links.extend(defuse(source, Span::new(at, comment.end - 2), is_dead));
            }
        }
    }
    links
}

/// `rest` runs from the tag's `@` to the end of its comment.
fn defuse(source: &str, rest: Span, is_dead: impl Fn(&str) -> bool) -> Option<DeadLink> {
    let tags = [("@link ", "@code"), ("@linkplain ", "@literal"), ("@see ", "")];
    let (tag, replacement) = tags.into_iter().find(|(tag, _)| rest.of(source).starts_with(tag))?;
    let start = lines::skip_blanks(source, rest.start + tag.len());
    let text = source.get(start..rest.end)?;
    let target = text.split(|character: char| character.is_whitespace() || "}(".contains(character)).next()?;
    let name = target.split(['.', '#']).next().filter(|name| is_dead(name))?.to_owned();
    let line = text.split(lines::LINE_ENDS).next()?.trim_end();
    if replacement.is_empty() {
        let plain_text = format!("\"{}\"", line.replace('"', "'"));
        return Some(DeadLink { name, span: Span::new(start, start + line.len()), plain_text });
    }
    let has_label =
        text[target.len()..].starts_with(char::is_whitespace) && !text[target.len()..].trim_start().starts_with('}');
    let end = if has_label { start + target.len() } else { rest.start + tag.len() - 1 };
    Some(DeadLink { name, span: Span::new(rest.start, end), plain_text: replacement.to_owned() })
}
