//! Generated Java as text, one statement a line and without indentation.
//!
//! Control characters mark what only the renderer can decide: how to name a type, where to wrap a
//! line, and what a stretch of the source reads like in the end. Users' text enters through
//! [`plain`] or [`string_literal`], so that it can hold no marker.

use std::fmt::{self, Display, Write};

use rustc_hash::FxHashSet;

use crate::text::Span;

pub type Code = String;

/// Closes each of the four markers below.
pub const END: char = '\u{1}';
pub const TYPE_NAME: char = '\u{2}';
pub const COPIED: char = '\u{3}';
pub const MOVED: char = '\u{4}';
pub const TYPE_USE: char = '\u{5}';

/// A space, or a line break where the next piece would not fit.
pub const FILL: char = '\u{6}';
/// A space, or a line break at every one of these when the line is too long.
pub const BREAK: char = '\u{7}';
/// Like [`BREAK`], but nothing when the line fits.
pub const CHAIN: char = '\u{8}';

/// Nothing. It keeps the edge of a comment or a text block from being read as a brace or a label.
pub const GUARD: char = '\0';
/// These end a line in place of ` {`, where the file's style for types or for methods holds.
pub const TYPE_BODY: char = '\u{e}';
pub const METHOD_BODY: char = '\u{f}';

pub const OBJECT: TypeName = TypeName("java.lang.Object");
pub const STRING: TypeName = TypeName("java.lang.String");
pub const THROWABLE: TypeName = TypeName("java.lang.Throwable");
pub const INTEGER: TypeName = TypeName("java.lang.Integer");
pub const OBJECTS: TypeName = TypeName("java.util.Objects");
pub const ARRAYS: TypeName = TypeName("java.util.Arrays");

/// A fully qualified type name. The renderer imports it, or leaves it qualified on a clash.
#[derive(Clone, Copy, Debug)]
pub struct TypeName<'a>(pub &'a str);

impl Display for TypeName<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_char(TYPE_NAME)?;
        out.write_str(self.0)?;
        out.write_char(END)
    }
}

/// The source text of `span`, as written.
pub fn copied(span: Span) -> Code {
    format!("{COPIED}{}-{}{END}", span.start, span.end)
}

/// The source text of `span` with all edits inside it. A span can move only once.
pub fn moved(span: Span) -> Code {
    format!("{MOVED}{}-{}{END}", span.start, span.end)
}

/// Reads back what [`copied`] and [`moved`] wrote between their markers.
pub fn parse_span(text: &str) -> Option<Span> {
    let (start, end) = text.split_once('-')?;
    Some(Span::new(start.parse().ok()?, end.parse().ok()?))
}

/// The text of code that the parser made, such as a written type.
pub fn as_written(code: &str, source: &str) -> String {
    let copy = |piece: &str| match piece.split_once(END) {
        Some((span, rest)) => plain(parse_span(span).unwrap_or_default().of(source)) + rest,
        None => piece.to_owned(),
    };
    code.split(COPIED).map(copy).collect()
}

/// `type_code` under a type-use annotation, which Java wants before the last part of a qualified name.
pub fn with_type_use(annotation: &str, type_code: &str) -> Code {
    format!("{TYPE_USE}{annotation} {END}{type_code}")
}

/// Source text without markers. A Unicode escape means the same as its character anywhere in Java.
pub fn plain(text: &str) -> Code {
    if text.bytes().all(|byte| byte >= b' ') {
        return text.to_owned();
    }
    let mut code = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            GUARD..=CHAIN | TYPE_BODY | METHOD_BODY => push_unicode_escape(&mut code, character),
            _ => code.push(character),
        }
    }
    code
}

pub fn push_unicode_escape(out: &mut String, character: char) {
    for unit in character.encode_utf16(&mut [0; 2]) {
        out.push_str(&format!("\\u{unit:04x}"));
    }
}

pub fn string_literal(text: &str) -> Code {
    let mut code = String::with_capacity(text.len() + 2);
    code.push('"');
    for character in text.chars() {
        match character {
            '"' => code.push_str("\\\""),
            '\\' => code.push_str("\\\\"),
            '\n' => code.push_str("\\n"),
            '\r' => code.push_str("\\r"),
            '\t' => code.push_str("\\t"),
            _ if character.is_control() => push_unicode_escape(&mut code, character),
            _ => code.push(character),
        }
    }
    code.push('"');
    code
}

/// The value of an annotation's `String[]` element, with braces only around several.
pub fn string_values<T: AsRef<str>>(texts: &[T]) -> Option<Code> {
    let literals: Vec<Code> = texts.iter().map(|text| string_literal(text.as_ref())).collect();
    match literals.as_slice() {
        [] => None,
        [only] => Some(only.clone()),
        several => Some(format!("{{{}}}", several.join(", "))),
    }
}

/// Arguments or parameters, with commas after which a long line may wrap.
pub fn comma_list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> Code {
    let mut code = Code::new();
    for item in items {
        if !code.is_empty() {
            code.extend([',', FILL]);
        }
        code.push_str(item.as_ref());
    }
    code
}

/// `<A, B>`, or nothing for no items.
pub fn angle_list<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> Code {
    let mut code = Code::new();
    for item in items {
        code.push_str(if code.is_empty() { "<" } else { ", " });
        code.push_str(item.as_ref());
    }
    if !code.is_empty() {
        code.push('>');
    }
    code
}

pub fn is_keyword(word: &str) -> bool {
    matches!(word, "abstract" | "assert" | "boolean" | "break" | "byte" | "case" | "catch" | "char" | "class" | "const")
        || matches!(word, "continue" | "default" | "do" | "double" | "else" | "enum" | "extends" | "false" | "final")
        || matches!(word, "finally" | "float" | "for" | "goto" | "if" | "implements" | "import" | "instanceof")
        || matches!(word, "int" | "interface" | "long" | "native" | "new" | "null" | "package" | "private")
        || matches!(word, "protected" | "public" | "return" | "short" | "static" | "strictfp" | "super" | "switch")
        || matches!(word, "synchronized" | "this" | "throw" | "throws" | "transient" | "true" | "try" | "void")
        || matches!(word, "volatile" | "while")
}

pub fn is_word_part(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// All that may be a name in `text`, with what stands in its comments and literals.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !is_word_part(character))
}

pub fn is_identifier(word: &str) -> bool {
    word.starts_with(|first: char| !first.is_numeric()) && word.chars().all(is_word_part) && !is_keyword(word)
}

pub fn is_qualified_name(name: &str) -> bool {
    name.split('.').all(is_identifier)
}

/// Parts a qualified name before its first capital: `java.util` and `Map.Entry`.
pub fn split_package(name: &str) -> (&str, &str) {
    if name.starts_with(char::is_uppercase) {
        return ("", name);
    }
    let mut dots = name.match_indices('.').map(|(dot, _)| dot);
    let dot = dots.find(|dot| name[dot + 1..].starts_with(char::is_uppercase)).or(name.rfind('.'));
    dot.map_or(("", name), |dot| (&name[..dot], &name[dot + 1..]))
}

/// `wanted`, or the first of `wanted2`, `wanted3` and so on that is not taken.
pub fn fresh_name(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = wanted.to_owned();
    let mut number = 2;
    while is_taken(&name) {
        name = format!("{wanted}{number}");
        number += 1;
    }
    name
}

/// Hands out names for the local variables of one method.
pub struct Locals(FxHashSet<String>);

impl Locals {
    pub fn besides(taken: &[&str]) -> Locals {
        Locals(taken.iter().map(|&name| name.to_owned()).collect())
    }

    pub fn name(&mut self, wanted: &str) -> String {
        let without_dollar = Some(wanted.trim_start_matches('$')).filter(|name| is_identifier(name));
        let name = fresh_name(without_dollar.unwrap_or("value"), |name| self.0.contains(name));
        self.0.insert(name.clone());
        name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_literal_keeps_users_text_as_text() {
        assert_eq!(string_literal("a\"b\\u0022\n\u{2}é"), r#""a\"b\\u0022\n\u0002é""#);
    }

    #[test]
    fn plain_text_holds_no_marker() {
        assert_eq!(plain("a\u{2}\tb"), "a\\u0002\tb");
    }
}
