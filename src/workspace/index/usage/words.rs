//! What one file names, as far as that shows without types.

use std::path::{Path, PathBuf};

use crate::base::identifiers::{is_word_part, words};
use crate::java::model::Identifiers;
use crate::java::{self, Kind, Tokens};
use crate::workspace::is_java;

/// This stands for what is left of a dot, where that is no type's name.
pub const ANY_OBJECT: &str = "?";

/// This stands for all that is left of a dot.
pub const ANYTHING: &str = "*";
const MAX_TYPE_TOKENS: usize = 64;

#[derive(Default)]
pub struct FileWords {
    pub path: PathBuf,
    /// Other files, and Java with a broken token, show only their words.
    pub is_understood: bool,
    pub package: String,
    /// Other files reach what it has through these names.
    pub types: Vec<String>,
    /// In Java these are the words of code and literals, and in any other file all.
    pub words: Identifiers,
    /// These stand in literals, by themselves or as part of a binary name.
    pub quoted: Identifiers,
    /// Each of these is all of a literal, as in reflection.
    pub literals: Identifiers,
    /// A literal has a call of each of these, as an expression language writes it.
    pub quoted_calls: Identifiers,
    pub commented: Identifiers,
    /// Each reads `Owner.member`, for a qualified name, a method reference or a Javadoc link. A plain call has no owner.
    pub members: Identifiers,
    /// Each type that it declares, at any depth, has its superclass.
    pub superclasses: Vec<(String, String)>,
}

impl FileWords {
    pub fn of(path: &Path, text: &str) -> FileWords {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let mut file = FileWords { path: path.to_owned(), types: vec![stem], ..FileWords::default() };
        match java::tokenize(text.trim_start_matches('\u{feff}')) {
            Ok(tokens) if is_java(path) => file.read(&tokens),
            _ => file.read_text(text),
        }
        file
    }

    pub fn has_member(&self, owner: &str, member: &str) -> bool {
        self.members.contains(&[owner, ".", member].concat())
    }

    /// A template reads a property as `order.total`, or as `{{total}}`.
    fn read_text(&mut self, text: &str) {
        with_parts(text).for_each(|word| self.words.insert(word));
        for (start, _) in text.match_indices(['.', '{']) {
            let rest = text[start + 1..].trim_start_matches(['#', '^', ' ']);
            self.add_member(ANYTHING, rest.split(|it: char| !is_word_part(it)).next().unwrap_or(""));
        }
    }

    fn read(&mut self, tokens: &Tokens) {
        self.is_understood = true;
        for index in 0..tokens.len() {
            let text = tokens.text(index);
            match tokens.kind(index) {
                Some(Kind::Literal) => {
                    self.literals.insert(text.trim_matches('"'));
                    for (end, _) in text.match_indices("()") {
                        self.quoted_calls.insert(text[..end].rsplit(|it: char| !is_word_part(it)).next().unwrap_or(""));
                    }
                    for word in with_parts(text) {
                        self.words.insert(word);
                        self.quoted.insert(word);
                    }
                }
                Some(Kind::Word) => self.read_word(tokens, index),
                _ if text == "*" && tokens.previous(index) == "." => {
                    self.add_member(tokens.text(index.wrapping_sub(2)), text)
                }
                _ => {}
            }
        }
        for comment in tokens.comments().iter().map(|comment| comment.of(tokens.source)) {
            words(comment).for_each(|word| self.commented.insert(word));
            for (hash, _) in comment.match_indices('#') {
                let (owner, member) = (words(&comment[..hash]).last(), words(&comment[hash + 1..]).next());
                self.add_member(owner.unwrap_or(""), member.unwrap_or(""));
            }
        }
        let contents = java::contents_of(tokens);
        self.package = contents.package;
        self.types.extend(contents.types);
    }

    fn read_word(&mut self, tokens: &Tokens, index: usize) {
        let name = tokens.name(index);
        self.words.insert(&name);
        if tokens.declares_type(index) {
            let next = tokens.after_angles(index + 2);
            let superclass = tokens.name_end(tokens.after_annotations(next + 1)) - 1;
            self.superclasses
                .extend((tokens.text(next) == "extends").then(|| (tokens.name(index + 1), tokens.name(superclass))));
        }
        // Type arguments may stand between the dot and the name.
        let mut start = index;
        if tokens.previous(index) == ">" && tokens.is(index + 1, b'(') {
            let opening = (index.saturating_sub(MAX_TYPE_TOKENS)..index)
                .rfind(|&it| tokens.is(it, b'<') && tokens.previous(it) == ".");
            start = opening.filter(|&it| tokens.after_angles(it) == index).unwrap_or(index);
        }
        let owner = match tokens.previous(start) {
            "." => tokens.text(start.wrapping_sub(2)),
            ":" if tokens.is(start.wrapping_sub(2), b':') => tokens.text(start.wrapping_sub(3)),
            _ if tokens.is(index + 1, b'(') => return self.add_member("", &name),
            _ => return,
        };
        self.add_member(if owner.starts_with(char::is_uppercase) { owner } else { ANY_OBJECT }, &name);
        self.add_member(ANYTHING, &name);
    }

    fn add_member(&mut self, owner: &str, member: &str) {
        self.members.insert(&[owner, ".", member].concat());
    }
}

fn with_parts(text: &str) -> impl Iterator<Item = &str> {
    words(text).flat_map(|word| word.split('$').chain([word]))
}
