//! Reads a source file into the model. The only user of tree-sitter.
//!
//! The text is split into [`tokens`]; [`imports`] and [`annotations`] are read from those. The
//! parser sees only a [`skeleton`] of the rest, and [`declarations`] turns its tree into classes.

mod annotated_type;
mod annotations;
mod check;
mod class_bodies;
mod declarations;
mod environment;
mod escapes;
pub mod fragments;
mod grammar;
mod hierarchy;
mod imports;
mod javadoc;
mod lexer;
mod links;
mod member_texts;
mod members;
mod mentions;
pub mod model;
mod names;
mod options;
mod parse;
mod parts;
mod references;
pub mod serializable;
mod shapes;
mod signatures;
mod skeleton;
mod statements;
mod style;
mod summary;
mod tokens;
mod tree;
mod types;

use crate::base::text::Span;
use crate::java::model::ImportOrder;

pub use check::{check_result, check_syntax};
pub use class_bodies::{ClassBody, class_bodies};
pub use environment::Environment;
#[cfg(fuzzing)]
pub use grammar::fits_grammar;
pub use hierarchy::Hierarchy;
pub use lexer::{comments_and_quotes, tokenize};
pub use member_texts::{MemberText, member_texts};
pub use mentions::{Mentions, mentions};
pub use options::ParseOptions;
pub use parse::{parse, parse_all, parse_alone};
pub use parts::{Part, extended_interfaces, parts};
pub use references::is_wildcard_member;
pub use signatures::{signatures, without_blocks};
pub use summary::{possible_type_names, summarize};
pub use tokens::{Kind, Tokens};

/// This quick test never misses a file with one of these words in its code.
pub fn may_mention<'a>(source: &str, words: impl IntoIterator<Item = &'a str>) -> bool {
    let text = escapes::translate(source).0;
    words.into_iter().any(|word| memchr::memmem::find(text.as_bytes(), word.as_bytes()).is_some())
}

/// Tells whether `lombok` is a name in the code. A file that can't be split into tokens counts if it has the word.
pub fn names_lombok(source: &str) -> bool {
    let has_name = |tokens: Tokens| (0..tokens.len()).any(|index| tokens.text(index) == "lombok");
    may_mention(source, ["lombok"]) && lexer::tokenize(source.trim_start_matches('\u{feff}')).map_or(true, has_name)
}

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

/// What a file offers to others.
#[derive(Default)]
pub struct Contents {
    pub package: String,
    /// These are the top-level ones.
    pub types: Vec<String>,
}

pub fn contents_of(tokens: &Tokens) -> Contents {
    let header = imports::read(tokens).unwrap_or_default();
    let keywords = tokens.top_level(header.end..tokens.len()).filter(|&index| tokens.declares_type(index));
    let types = keywords.filter(|&index| tokens.is_word(index + 1)).map(|index| tokens.name(index + 1)).collect();
    Contents { package: header.package, types }
}
