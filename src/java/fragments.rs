//! Reads what a template wrote: members, statements or a file.
//!
//! The text has `\n` for line ends, and no marker but those around type names. An error quotes the line at fault.

use std::convert::Infallible;

use rustc_hash::FxHashSet;

use super::layout::{Contents, lay_out};
use super::lexer::{syntax_error, tokenize};
use super::tokens::Tokens;
use super::tree::{self, SyntaxTree};
use super::{Environment, imports};
use crate::diagnostic::Diagnostic;
use crate::model::code::{END, TYPE_NAME};
use crate::model::{Class, ClassKind, Code, MemberKind, Unit};
use crate::text::{Span, lines};

/// Members, read as if a class had just these.
pub struct MemberFragments {
    /// Its first class has them.
    pub unit: Unit,
    pub source: String,
    /// Each with its place in the unit, and with its comments.
    pub members: Vec<(MemberKind, Span, Code)>,
}

pub struct FileFragment {
    pub unit: Unit,
    /// The comments above the package and the imports.
    pub preamble: Code,
    pub types: Code,
}

pub fn members(text: &str, owner: &Class) -> Result<MemberFragments, String> {
    let keyword = if owner.kind == ClassKind::Annotation { "@interface" } else { "class" };
    let header = format!("{keyword} {} {{\n", if owner.name.is_empty() { "Anonymous" } else { &owner.name });
    let whole = enclosed(&header, text, "\n}")?;
    let unit = parse(&whole)?;
    let sites = unit.classes.first().and_then(|class| class.site.as_ref()).map_or(&[][..], |site| &site.members);
    let mut members = Vec::new();
    let mut start = header.len();
    for (index, &(kind, span)) in sites.iter().enumerate() {
        let end = sites.get(index + 1).map_or(header.len() + text.len(), |(_, next)| {
            let gap = Span::new(span.end, next.start);
            let trailing = Span::new(span.end, lines::end(&whole, span.end)).select(gap.select(&unit.comments));
            trailing.last().filter(|_| gap.of(&whole).contains('\n')).map_or(span.end, |comment| comment.end)
        });
        members.push((kind, span, laid_out(&whole[start..end], Contents::Members)?));
        start = end;
    }
    Ok(MemberFragments { unit, source: whole, members })
}

pub fn statements(text: &str) -> Result<Code, String> {
    laid_out(text, Contents::Statements)
}

/// Checks statements, and gives the names of the variables that they declare, outside any class.
pub fn declared_variables(text: &str) -> Result<Vec<Span>, String> {
    const HEADER: &str = "class A { A() {\n";
    let whole = unmarked(&enclosed(HEADER, text, "\n} }")?);
    let tokens = tokenize(&whole).map_err(|error| explain(&error, &whole))?;
    let tree = checked_tree(&tokens).map_err(|error| explain(&error, &whole))?;
    let mut names = Vec::new();
    let Ok(()) = tree::walk::<Infallible>(tree.root(), |node, ancestors| {
        let name = match node.kind() {
            "variable_declarator" | "catch_formal_parameter" | "formal_parameter" | "resource" => "name",
            "enhanced_for_statement" | "instanceof_expression" => "name",
            "lambda_expression" => "parameters",
            kind => return Ok(kind != "class_body" || ancestors.len() <= 2),
        };
        let named = tree::part(node, name).filter(|named| named.kind() != "formal_parameters");
        let words = named.into_iter().flat_map(|named| tree.tokens(named)).filter(|&index| tokens.is_word(index));
        names.extend(words.map(|index| tokens.span(index)));
        Ok(true)
    });
    Ok(names.into_iter().map(|name| Span::new(name.start - HEADER.len(), name.end - HEADER.len())).collect())
}

/// The words of valid text that may name a variable, as opposed to a method or another object's field.
pub fn variable_names(text: &str) -> Vec<Span> {
    let Ok(tokens) = tokenize(text) else { return Vec::new() };
    let is_variable =
        |&index: &usize| tokens.is_word(index) && tokens.previous(index) != "." && !tokens.is(index + 1, b'(');
    (0..tokens.len()).filter(is_variable).map(|index| tokens.span(index)).collect()
}

pub fn file(text: &str) -> Result<FileFragment, String> {
    let unit = parse(text)?;
    let blanked = unmarked(text);
    let header_end = tokenize(&blanked).and_then(|tokens| {
        let end = imports::read(&tokens)?.end;
        Ok(end.checked_sub(1).map_or(0, |last| tokens.span(last).end))
    });
    let start = header_end.map_err(|error| explain(&error, text))?;
    let comments: Vec<&str> = Span::new(0, start).select(&unit.comments).iter().map(|span| span.of(text)).collect();
    let preamble = laid_out(&comments.join("\n"), Contents::Members)?;
    Ok(FileFragment { preamble, types: laid_out(&text[start..], Contents::Members)?, unit })
}

/// Puts text inside a declaration, which it can't close, since its brackets have to pair up by themselves.
fn enclosed(before: &str, text: &str, after: &str) -> Result<String, String> {
    tokenize(text).map_err(|error| explain(&error, text))?;
    Ok([before, text, after].concat())
}

/// Where no keyword fits, the grammar takes one for a name, as in `return return;`. That is an error here.
fn checked_tree(tokens: &Tokens) -> Result<SyntaxTree, Diagnostic> {
    let tree = SyntaxTree::parse_every_block(tokens, imports::read(tokens)?.end)?;
    tree::walk(tree.root(), |node, _| {
        let index = tree.tokens(node).start;
        // The skeleton has a letter for each real name.
        match matches!(node.kind(), "identifier" | "type_identifier") && node.byte_range().len() > 1 {
            true if !matches!(tokens.text(index), "this" | "super") => {
                Err(syntax_error(tokens.span(index), "a keyword can't stand here"))
            }
            _ => Ok(true),
        }
    })?;
    Ok(tree)
}

/// With every offset as it was.
fn unmarked(text: &str) -> String {
    text.replace([TYPE_NAME, END], " ")
}

fn parse(text: &str) -> Result<Unit, String> {
    let environment = Environment {
        lombok_annotation: &|_| None,
        own_annotations: None,
        siblings: &FxHashSet::default(),
        var_is_keyword: true,
        reads_every_class: true,
    };
    let blanked = unmarked(text);
    let checked = tokenize(&blanked).and_then(|tokens| checked_tree(&tokens));
    checked.and_then(|_| super::parse_all(&blanked, &environment)).map_err(|error| explain(&error, text))
}

fn laid_out(text: &str, contents: Contents) -> Result<Code, String> {
    lay_out(text, contents).map_err(|error| explain(&error, text))
}

fn explain(error: &Diagnostic, text: &str) -> String {
    match error.span {
        Some(span) => format!("{}: {}", error.cause, lines::excerpt(text, span.start).replace([TYPE_NAME, END], "")),
        None => error.cause.clone(),
    }
}
