//! Questions about the syntax of a piece of Java that is to go into a file.

use std::convert::Infallible;

use super::imports;
use super::lexer::{syntax_error, tokenize};
use super::tokens::Tokens;
use super::tree::{self, SyntaxTree};
use crate::base::diagnostic::Diagnostic;
use crate::base::text::Span;

/// Parses every block, and more strictly than a file's own code needs.
pub fn check(text: &str) -> Result<(), Diagnostic> {
    checked_tree(&tokenize(text)?).map(drop)
}

/// Checks that the brackets pair up, and that each comment and literal ends.
pub fn check_closed(text: &str) -> Result<(), Diagnostic> {
    tokenize(text).map(drop)
}

/// Reads a literal, or a sum of literals, as javac does.
pub fn string_value(text: &str) -> Option<String> {
    tokenize(text).ok().and_then(|tokens| tokens.string_value(0..tokens.len()))
}

/// Gives the offset after the package and the imports.
pub fn header_end(text: &str) -> Result<usize, Diagnostic> {
    let tokens = tokenize(text)?;
    Ok(imports::read(&tokens)?.end.checked_sub(1).map_or(0, |last| tokens.span(last).end))
}

/// Checks a class, and gives the names of the variables that it declares, outside any class inside it.
pub fn declared_variables(class: &str) -> Result<Vec<Span>, Diagnostic> {
    let tokens = tokenize(class)?;
    let tree = checked_tree(&tokens)?;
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
    Ok(names)
}

/// Gives the words of valid text that may name a variable, as opposed to a method or another object's field.
pub fn variable_names(text: &str) -> Vec<Span> {
    let Ok(tokens) = tokenize(text) else { return Vec::new() };
    let is_variable =
        |&index: &usize| tokens.is_word(index) && tokens.previous(index) != "." && !tokens.is(index + 1, b'(');
    (0..tokens.len()).filter(is_variable).map(|index| tokens.span(index)).collect()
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
