//! Generated Java as a list of pieces, with one statement a line and no indentation.
//!
//! Text stays text, whatever it holds. The other pieces stand for what only the renderer can decide: how to name a
//! type, where to wrap a line, and what a stretch of the source reads like in the end.

use std::borrow::Cow;
use std::ops::AddAssign;

use crate::text::Span;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Code(Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    /// The printer indents its lines by their braces and labels.
    Text(String),
    /// This is one line of a comment or a text block, in which no brace or label counts.
    Verbatim(String),
    Type(TypeName),
    /// This stands for source text as it is written.
    Copied(Span),
    /// This stands for source text with all edits inside it. A span can move only once.
    Moved(Span),
    /// Java wants this annotation before the last part of the name that follows.
    TypeUse(Code),
    Wrap(Wrap),
    /// This ends a line with an opening brace, in the file's style for types.
    TypeBody,
    /// This ends a line with an opening brace, in the file's style for methods.
    MethodBody,
}

/// A place where a line that is too long may break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    /// This is a space, or a break where the next piece would not fit.
    Fill,
    /// This is a space, or a break at every one of these.
    Break,
    /// This is nothing, or a break at every one of these.
    Chain,
}

/// A fully qualified type name. The renderer imports it, or leaves it qualified where the simple name could be hidden.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypeName(pub Cow<'static, str>);

pub const OBJECT: TypeName = TypeName::of("java.lang.Object");
pub const STRING: TypeName = TypeName::of("java.lang.String");
pub const THROWABLE: TypeName = TypeName::of("java.lang.Throwable");
pub const INTEGER: TypeName = TypeName::of("java.lang.Integer");
pub const FLOAT: TypeName = TypeName::of("java.lang.Float");
pub const DOUBLE: TypeName = TypeName::of("java.lang.Double");
pub const OBJECTS: TypeName = TypeName::of("java.util.Objects");
pub const ARRAYS: TypeName = TypeName::of("java.util.Arrays");
pub const COLLECTIONS: TypeName = TypeName::of("java.util.Collections");

impl TypeName {
    pub const fn of(name: &'static str) -> TypeName {
        TypeName(Cow::Borrowed(name))
    }

    pub fn new(name: impl Into<String>) -> TypeName {
        TypeName(Cow::Owned(name.into()))
    }
}

/// Builds [`Code`] as `format!` builds a string: `code!("return {value};", value = read.plain())`.
///
/// Each name in the template has to be listed, which the compiler checks. `{FILL}`, `{BREAK}` and `{CHAIN}` are
/// always there, for the places where a line may [`Wrap`].
macro_rules! code {
    ($template:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        if false {
            let _ = format_args!(concat!($template, "{FILL}{BREAK}{CHAIN}"), FILL = 0, BREAK = 0, CHAIN = 0 $(, $name = 0)*);
        }
        $crate::model::Code::from_template($template, &[$((stringify!($name), code!(@value $name $($value)?))),*])
    }};
    (@value $name:ident) => { &$name };
    (@value $name:ident $value:expr) => { &$value };
}
pub(crate) use code;

/// What can stand in code.
pub trait ToCode {
    fn append_to(&self, code: &mut Code);
}

impl Code {
    pub fn new() -> Code {
        Code::default()
    }

    pub fn from_template(template: &str, values: &[(&str, &dyn ToCode)]) -> Code {
        let mut code = Code::new();
        let mut rest = template;
        while let Some(brace) = rest.bytes().position(|byte| matches!(byte, b'{' | b'}')) {
            if rest.as_bytes().get(brace + 1) == Some(&rest.as_bytes()[brace]) {
                code += &rest[..=brace];
                rest = &rest[brace + 2..];
                continue;
            }
            code += &rest[..brace];
            let name;
            (name, rest) = rest[brace + 1..].split_once('}').unwrap_or_default();
            match name {
                "FILL" => code += Wrap::Fill,
                "BREAK" => code += Wrap::Break,
                "CHAIN" => code += Wrap::Chain,
                _ => code += values.iter().find(|(known, _)| *known == name).map(|&(_, value)| value),
            }
        }
        code += rest;
        code
    }

    pub fn copied(span: Span) -> Code {
        Code(vec![Piece::Copied(span)])
    }

    pub fn moved(span: Span) -> Code {
        Code(vec![Piece::Moved(span)])
    }

    pub fn join<T: ToCode>(items: impl IntoIterator<Item = T>, separator: impl ToCode) -> Code {
        let mut code = Code::new();
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                code += &separator;
            }
            code += item;
        }
        code
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Tells whether the code has the character outside copied source.
    pub fn has_char(&self, character: char) -> bool {
        self.0.iter().any(|piece| matches!(piece, Piece::Text(text) if text.contains(character)))
    }

    pub fn has_source(&self) -> bool {
        self.0.iter().any(|piece| matches!(piece, Piece::Copied(_) | Piece::Moved(_)))
    }

    pub fn starts_with(&self, prefix: &str) -> bool {
        matches!(self.0.first(), Some(Piece::Text(text)) if text.starts_with(prefix))
    }

    pub fn ends_with(&self, suffix: &str) -> bool {
        matches!(self.0.last(), Some(Piece::Text(text)) if text.ends_with(suffix))
    }

    /// Takes the suffix off, and tells whether it was there.
    pub fn remove_suffix(&mut self, suffix: &str) -> bool {
        let Some(Piece::Text(text)) = self.0.last_mut() else { return false };
        let Some(rest) = text.strip_suffix(suffix) else { return false };
        text.truncate(rest.len());
        if text.is_empty() {
            self.0.pop();
        }
        true
    }

    /// Takes the prefix off, and tells whether it was there.
    pub fn remove_prefix(&mut self, prefix: &str) -> bool {
        let Some(Piece::Text(text)) = self.0.first_mut() else { return false };
        let Some(rest) = text.strip_prefix(prefix) else { return false };
        *text = rest.to_owned();
        if text.is_empty() {
            self.0.remove(0);
        }
        true
    }

    /// Parts the code at each `separator` in its text.
    pub fn split(&self, separator: &str) -> Vec<Code> {
        let (mut parts, mut part) = (Vec::new(), Code::new());
        for piece in &self.0 {
            let Piece::Text(text) = piece else {
                part += piece;
                continue;
            };
            for (index, stretch) in text.split(separator).enumerate() {
                if index > 0 {
                    parts.push(std::mem::take(&mut part));
                }
                part += stretch;
            }
        }
        parts.push(part);
        parts
    }

    /// Gives the Java without any layout, with its types qualified.
    pub fn to_text(&self, source: &str) -> String {
        let mut text = String::new();
        self.write_text(source, &mut text);
        text
    }

    pub fn write_text(&self, source: &str, out: &mut String) {
        for piece in &self.0 {
            match piece {
                Piece::Text(text) | Piece::Verbatim(text) => out.push_str(text),
                Piece::Type(name) => out.push_str(&name.0),
                Piece::Copied(span) | Piece::Moved(span) => out.push_str(span.of(source)),
                Piece::TypeUse(annotation) => {
                    annotation.write_text(source, out);
                    out.push(' ');
                }
                Piece::Wrap(Wrap::Chain) => {}
                Piece::Wrap(_) => out.push(' '),
                Piece::TypeBody | Piece::MethodBody => out.push_str(" {"),
            }
        }
    }
}

impl ToCode for str {
    fn append_to(&self, code: &mut Code) {
        match code.0.last_mut() {
            _ if self.is_empty() => {}
            Some(Piece::Text(text)) => text.push_str(self),
            _ => code.0.push(Piece::Text(self.to_owned())),
        }
    }
}

impl ToCode for String {
    fn append_to(&self, code: &mut Code) {
        self.as_str().append_to(code);
    }
}

impl ToCode for Piece {
    fn append_to(&self, code: &mut Code) {
        match self {
            Piece::Text(text) => text.append_to(code),
            _ => code.0.push(self.clone()),
        }
    }
}

impl ToCode for Code {
    fn append_to(&self, code: &mut Code) {
        code.extend(&self.0);
    }
}

impl ToCode for TypeName {
    fn append_to(&self, code: &mut Code) {
        code.0.push(Piece::Type(self.clone()));
    }
}

impl ToCode for Wrap {
    fn append_to(&self, code: &mut Code) {
        code.0.push(Piece::Wrap(*self));
    }
}

impl<T: ToCode> ToCode for Option<T> {
    fn append_to(&self, code: &mut Code) {
        code.extend(self);
    }
}

impl<T: ToCode + ?Sized> ToCode for &T {
    fn append_to(&self, code: &mut Code) {
        (**self).append_to(code);
    }
}

impl<T: ToCode> AddAssign<T> for Code {
    fn add_assign(&mut self, more: T) {
        more.append_to(self);
    }
}

impl<T: ToCode> Extend<T> for Code {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        for item in items {
            item.append_to(self);
        }
    }
}

impl<T: ToCode> FromIterator<T> for Code {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Code {
        let mut code = Code::new();
        code.extend(items);
        code
    }
}

impl From<String> for Code {
    fn from(text: String) -> Code {
        if text.is_empty() { Code::new() } else { Code(vec![Piece::Text(text)]) }
    }
}

impl From<&str> for Code {
    fn from(text: &str) -> Code {
        text.to_owned().into()
    }
}

impl From<TypeName> for Code {
    fn from(name: TypeName) -> Code {
        Code(vec![Piece::Type(name)])
    }
}

/// Lists arguments or parameters, with commas after which a long line may wrap.
pub fn comma_list<T: ToCode>(items: impl IntoIterator<Item = T>) -> Code {
    Code::join(items, code!(",{FILL}"))
}

/// Gives `<A, B>`, or nothing for no items.
pub fn angle_list<T: ToCode>(items: impl IntoIterator<Item = T>) -> Code {
    let items = Code::join(items, ", ");
    if items.is_empty() { items } else { code!("<{items}>", items) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_never_read_as_a_template() {
        let name = "{FILL}\u{2}";
        let pieces = [Piece::Text("{ {FILL}\u{2}".to_owned()), Piece::Wrap(Wrap::Fill), Piece::Type(OBJECT)];
        assert_eq!(code!("{{ {name}{FILL}{OBJECT}", name, OBJECT).pieces(), pieces);
    }
}
