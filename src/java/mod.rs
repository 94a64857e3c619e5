//! Reads a source file into the model. The only user of tree-sitter.
//!
//! The text is split into [`tokens`]; [`imports`] and [`annotations`] are read from those. The
//! parser sees only a [`skeleton`] of the rest, and [`declarations`] turns its tree into classes.
//! Nothing else reads declarations, and no other module sees a token.

mod annotated_type;
mod annotations;
mod check;
mod declarations;
pub mod doclint;
mod environment;
mod escapes;
pub mod fragments;
mod grammar;
mod hierarchy;
mod imports;
mod javadoc;
mod lexer;
mod links;
mod member_places;
mod member_texts;
mod members;
mod mentions;
pub mod model;
mod names;
mod occurrences;
mod options;
mod parse;
mod references;
mod search;
pub mod serializable;
mod shapes;
mod signatures;
mod skeleton;
pub mod snippets;
mod statements;
mod style;
mod suppressions;
mod tokens;
mod tree;
mod types;

use crate::base::text::Span;
use crate::java::model::ImportOrder;

pub use check::{check_result, check_syntax};
pub use environment::Environment;
#[cfg(fuzzing)]
pub use grammar::fits_grammar;
pub use hierarchy::{Ancestry, Hierarchy};
pub use lexer::comments_and_quotes;
pub use member_places::{MemberPlace, below_top_level, member_places};
pub use member_texts::{MemberText, member_texts};
pub use mentions::{Mentions, mentions};
pub use occurrences::{Occurrence, Occurrences, Receiver, Role};
pub use options::ParseOptions;
pub use parse::{parse, parse_all, parse_alone, parse_declarations};
pub use references::is_wildcard_member;
pub use search::{may_mention, names_lombok, possible_type_names};
pub use signatures::{Part, signatures, without_blocks};
pub use suppressions::LOMBOK_WARNING;

/// Gives the declared package. It is empty for the unnamed package, and for a file that is too broken to tell.
pub fn package_of(source: &str) -> String {
    let tokens = lexer::tokenize(source.trim_start_matches('\u{feff}'));
    tokens.ok().and_then(|tokens| imports::read(&tokens).ok()).unwrap_or_default().package
}

/// Where the indent of a line is part of a value.
pub fn text_blocks(source: &str) -> Vec<Span> {
    let Ok(tokens) = lexer::tokenize(source) else { return Vec::new() };
    (0..tokens.len())
        .filter(|&index| tokens.text(index).starts_with("\"\"\""))
        .map(|index| tokens.span(index))
        .collect()
}

/// Gives `None` for a file that doesn't show it.
pub fn import_order(source: &str) -> Option<ImportOrder> {
    let source = source.trim_start_matches('\u{feff}');
    ImportOrder::of(&imports::read(&lexer::tokenize(source).ok()?).ok()?.imports, source)
}

/// Gives the tokens and comments of a fragment, or none if it is broken.
pub fn lexeme_texts(source: &str) -> Vec<&str> {
    lexemes(source).unwrap_or_default().into_iter().map(|span| span.of(source)).collect()
}

/// Gives the places of all tokens and comments, in order, for comparing two texts whatever their layout.
pub fn lexemes(source: &str) -> Option<Vec<Span>> {
    let tokens = lexer::tokenize(source).ok()?;
    let mut spans: Vec<Span> = (0..tokens.len()).map(|index| tokens.span(index)).collect();
    spans.extend(tokens.comments());
    spans.sort_unstable();
    Some(spans)
}
