//! Learns a file's layout from its own code.

use super::declarations::Found;
use super::tokens::{Kind, Tokens};
use crate::base::text::{Braces, Span, Style, lines};
use crate::java::model::ClassSite;

const DEFAULT_INDENT: &str = "    ";
/// This many examples of a construct decide its style.
const SAMPLE_SIZE: usize = 15;
const CONTINUATION_LEVELS: [usize; 2] = [1, 2];

pub fn detect(tokens: &Tokens, found: &Found) -> Style {
    let source = tokens.source;
    let sites = || found.classes.iter().filter(|class| !class.name.is_empty()).filter_map(|class| class.site.as_ref());
    let braces = |starts_line: Option<bool>, otherwise: Braces| match starts_line {
        Some(true) => Braces::OwnLine,
        Some(false) => Braces::SameLine,
        None => otherwise,
    };
    let start_lines = |indexes: &mut dyn Iterator<Item = usize>| {
        mostly(indexes.map(|index| lines::is_first_on_line(source, tokens.span(index).start)))
    };
    // `{}` and `{ return x; }` say nothing about where the brace of a longer block goes.
    let spans_lines = |&brace: &usize| lines::is_first_on_line(source, tokens.span(tokens.partner(brace)).start);
    let after_closing = |symbol: u8| (1..tokens.len()).filter(move |&index| tokens.is(index - 1, symbol));
    let follows_condition = |&brace: &usize| {
        tokens.is(brace, b'{') && matches!(tokens.previous(tokens.partner(brace - 1)), "if" | "for" | "while" | "catch")
    };
    let continues_statement = |&index: &usize| matches!(tokens.text(index), "else" | "catch" | "finally");

    let type_braces =
        braces(mostly(sites().map(|site| lines::is_first_on_line(source, site.body.start))), Braces::SameLine);
    let method_braces = braces(start_lines(&mut found.method_braces.iter().copied().filter(spans_lines)), type_braces);
    let statement_braces =
        braces(start_lines(&mut after_closing(b')').filter(follows_condition).filter(spans_lines)), method_braces);
    let else_starts_line = start_lines(&mut after_closing(b'}').filter(continues_statement));
    let indent =
        sites().find_map(|site| member_indent(source, site)).or_else(|| first_indent(tokens)).unwrap_or(DEFAULT_INDENT);
    Style {
        indent: indent.to_owned(),
        continuation: continuation(tokens, indent),
        line_end: Style::line_end_of(source),
        type_braces,
        method_braces,
        statement_braces,
        cuddles_else: !else_starts_line.unwrap_or(statement_braces == Braces::OwnLine),
        is_ascii: source.is_ascii(),
    }
}

fn mostly(votes: impl Iterator<Item = bool>) -> Option<bool> {
    let (count, ayes) =
        votes.take(SAMPLE_SIZE).fold((0, 0), |(count, ayes), vote| (count + 1, ayes + usize::from(vote)));
    (count > 0).then_some(ayes * 2 > count)
}

/// Gives the step by which most wrapped statements go on. One that lines up with something above says nothing.
fn continuation(tokens: &Tokens, level: &str) -> Option<String> {
    let wrapped = (1..tokens.len()).filter(|&index| continues_expression(tokens, index));
    let steps = wrapped.filter_map(|index| step_from_first_line(tokens, index));
    let levels = steps.filter_map(|step| CONTINUATION_LEVELS.into_iter().find(|&count| step == level.repeat(count)));
    let votes = Vec::from_iter(levels.take(SAMPLE_SIZE));
    // Of two that are as common, the deeper one wins.
    let most = votes.iter().max_by_key(|&vote| (votes.iter().filter(|other| *other == vote).count(), *vote))?;
    Some(level.repeat(*most))
}

/// Tells whether the token starts a line, before or after an operator or an opening parenthesis.
fn continues_expression(tokens: &Tokens, index: usize) -> bool {
    let is_joint = match (tokens.kind(index - 1), tokens.kind(index)) {
        (_, Some(Kind::Symbol(b'{' | b'}' | b')'))) => false,
        (Some(Kind::Symbol(b';' | b'{' | b'}')), _) => false,
        (Some(Kind::Symbol(b'=' | b'(' | b'+' | b'&' | b'|' | b',')), _) => true,
        (_, next) => matches!(next, Some(Kind::Symbol(b'.' | b'+' | b'&' | b'|' | b'?'))),
    };
    is_joint && tokens.starts_line(index)
}

/// Gives how much deeper the token stands than the line above, if a statement or a declaration starts that line.
fn step_from_first_line<'a>(tokens: &Tokens<'a>, index: usize) -> Option<&'a str> {
    let (source, above) = (tokens.source, tokens.span(index - 1).start);
    let first = tokens.within(Span::new(lines::start(source, above), above + 1)).start;
    let follows_operator = first > 0 && continues_expression(tokens, first);
    // The elements of an array are indented as a block is.
    let opens_block = (first..index).any(|open| tokens.is(open, b'{') && tokens.partner(open) > index);
    let step = lines::indent_at(source, tokens.span(index).start).strip_prefix(lines::indent_at(source, above))?;
    (!follows_operator && !opens_block).then_some(step)
}

/// How much deeper than the class its first indented member stands.
fn member_indent<'a>(source: &'a str, site: &ClassSite) -> Option<&'a str> {
    let starts = site
        .constants
        .and_then(|constants| constants.first)
        .into_iter()
        .chain(site.members.iter().map(|(_, span)| span.start));
    let mut indents =
        starts.filter(|&start| lines::is_first_on_line(source, start)).map(|start| lines::indent_at(source, start));
    indents.find_map(|indent| {
        indent.strip_prefix(lines::indent_at(source, site.header)).filter(|deeper| !deeper.is_empty())
    })
}

/// Gives the indent of the first line that starts inside a block.
fn first_indent<'a>(tokens: &Tokens<'a>) -> Option<&'a str> {
    let starts = (1..tokens.len()).filter(|&index| tokens.is(index - 1, b'{')).map(|index| tokens.span(index).start);
    let mut line_starts = starts.filter(|&start| lines::is_first_on_line(tokens.source, start));
    line_starts.find_map(|start| Some(lines::indent_at(tokens.source, start)).filter(|indent| !indent.is_empty()))
}
