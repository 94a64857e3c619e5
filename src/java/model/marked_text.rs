//! A template engine and javac can only hand over text. In that text two control characters enclose each type name.

use super::code::{Code, TypeName};
use super::literals::push_unicode_escape;

/// `TypeWriter.java` has these two as well.
pub const NAME_START: char = '\u{2}';
pub const NAME_END: char = '\u{1}';

pub fn mark(type_name: &str) -> String {
    format!("{NAME_START}{type_name}{NAME_END}")
}

pub fn to_code(marked: &str) -> Code {
    let mut parts = marked.split(NAME_START);
    let mut code = Code::from(parts.next().unwrap_or(""));
    for part in parts {
        let (name, rest) = part.split_once(NAME_END).unwrap_or((part, ""));
        code += TypeName::new(name);
        code += rest;
    }
    code
}

/// Escapes the control characters in source text. A Unicode escape means the same as its character anywhere in Java.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\0'..='\u{8}' | '\u{e}' | '\u{f}' => push_unicode_escape(&mut escaped, character),
            _ => escaped.push(character),
        }
    }
    escaped
}
