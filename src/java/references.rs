//! Finds the names in code that mean something of Lombok's, and collects all the others.

use rustc_hash::FxHashSet;

use super::annotations::Annotations;
use super::declarations::Found;
use super::names::Names;
use super::occurrences::may_declare_variable;
use super::tokens::Tokens;
use crate::java::model::{Identifiers, Reference};

/// This is what a wildcard import of each package or class brings in, annotations aside.
const WILDCARD_MEMBERS: [(&str, &[&str]); 5] = [
    ("lombok", &["AccessLevel", "Lombok"]),
    ("lombok.AccessLevel", &["PUBLIC", "MODULE", "PROTECTED", "PACKAGE", "PRIVATE", "NONE"]),
    ("lombok.Lombok", &["sneakyThrow", "checkNotNull", "preventNullAnalysis"]),
    ("lombok.EqualsAndHashCode", &["CacheStrategy"]),
    ("lombok.EqualsAndHashCode.CacheStrategy", &["NEVER", "LAZY"]),
];

/// Few files have a new name more often than this.
const TOKENS_PER_NAME: usize = 6;

const SUBPACKAGES: [&str; 7] = ["experimental", "extern", "core", "javac", "eclipse", "launch", "delombok"];

pub fn read(
    tokens: &Tokens,
    names: &Names,
    annotations: &Annotations,
    found: &Found,
    start: usize,
) -> (Vec<Reference>, Identifiers) {
    let inferred_types = found.locals.iter().filter_map(|local| Some(local.inferred_type?.span.start)).collect();
    let finder = Finder { tokens, names, found, inferred_types };
    let mut skipped = annotations.within(start..tokens.len()).iter().filter(|entry| entry.concerns_lombok());
    let mut next_skipped = skipped.next();
    let (mut references, mut identifiers) = (Vec::new(), Identifiers::with_capacity(tokens.len() / TOKENS_PER_NAME));
    let mut index = start;
    while index < tokens.len() {
        let mut next = index + 1;
        if let Some(entry) = next_skipped.filter(|entry| entry.range.start == index) {
            next_skipped = skipped.next();
            // Parts of its arguments are copied into generated code, where an import must not capture them.
            let arguments = tokens.name_end(index + 1)..entry.range.end;
            arguments
                .filter(|&index| tokens.previous(index) != ".")
                .for_each(|index| identifiers.insert(tokens.text(index)));
            next = entry.range.end;
        } else if tokens.is_word(index) && !tokens.is(index.wrapping_sub(1), b'.') {
            match finder.reference_at(index) {
                Some((name, end)) => {
                    references.push(Reference {
                        name,
                        span: tokens.span_of(index..end),
                        is_call: tokens.is(end, b'('),
                    });
                    next = end;
                }
                None => identifiers.insert(tokens.text(index)),
            }
        }
        index = next;
    }
    (references, identifiers)
}

/// Gives the capitalised names of the file's types and variables, even of those in blocks that the parser skips.
pub fn declared_names(tokens: &Tokens, annotations: &Annotations) -> Identifiers {
    let mut names = Identifiers::default();
    for index in 1..tokens.len() {
        if !tokens.is_word(index) || !tokens.text(index).starts_with(char::is_uppercase) {
            continue;
        }
        let is_variable = may_declare_variable(tokens, index) && annotations.start_before(index) == index;
        if is_variable || tokens.declares_type(index - 1) {
            names.insert(tokens.text(index));
        }
    }
    names
}

struct Finder<'a> {
    tokens: &'a Tokens<'a>,
    names: &'a Names<'a>,
    found: &'a Found,
    /// This is where the `val` and `var` of local variables start.
    inferred_types: FxHashSet<usize>,
}

impl Finder<'_> {
    /// Gives the qualified name and the end of the reference that starts with this word.
    fn reference_at(&self, index: usize) -> Option<(String, usize)> {
        let tokens = self.tokens;
        let word = tokens.text(index);
        if let Some(end) = self.names.inferred_type(index) {
            let is_misplaced =
                tokens.previous(end) == "val" && !self.inferred_types.contains(&tokens.span(index).start);
            return is_misplaced.then(|| ("lombok.val".to_owned(), end));
        }
        let first = match word {
            "lombok" => self.starts_qualified_name(index).then(|| word.to_owned())?,
            "val" | "var" => return None,
            _ => self.imported(index)?,
        };
        let mut end = tokens.name_end(index);
        let mut name = first + &tokens.joined(index + 1..end);
        if tokens.is(end, b':') && tokens.is(end + 1, b':') {
            name = format!("{name}.{}", tokens.text(end + 2));
            end += 3;
        }
        Some((name, end))
    }

    fn starts_qualified_name(&self, index: usize) -> bool {
        let member = self.tokens.text(index + 2);
        self.tokens.is(index + 1, b'.')
            && (SUBPACKAGES.contains(&member)
                || is_wildcard_member("lombok", member)
                || self.names.is_lombok_annotation(&format!("lombok.{member}")))
    }

    fn imported(&self, index: usize) -> Option<String> {
        let tokens = self.tokens;
        let word = tokens.text(index);
        // An annotation's name elsewhere is an enum constant, say, or a class that a builder is going to be.
        let names_a_type =
            || tokens.previous(index) == "@" || (tokens.is(index + 1, b'.') && tokens.text(index + 2) == "class");
        let is_member = |package: &str, word: &str| {
            is_wildcard_member(package, word)
                || (names_a_type() && self.names.is_lombok_annotation(&format!("{package}.{word}")))
        };
        let name = self.names.lombok_name(word, index, is_member)?;
        let is_declared = self
            .found
            .classes
            .iter()
            .any(|class| class.fields.position(word).is_some() || class.methods.position(word).is_some());
        let is_other = is_declared
            || tokens.previous(index) == "case"
            || (self.names.is_lombok_annotation(&name) && !names_a_type());
        (!is_other).then_some(name)
    }
}

pub fn is_wildcard_member(package: &str, word: &str) -> bool {
    WILDCARD_MEMBERS.iter().any(|(owner, members)| *owner == package && members.contains(&word))
}
