//! Generated Java as a list of pieces, with one statement a line and no indentation.
//!
//! Text stays text, whatever it holds. The other pieces stand for what only the renderer can decide: how to name a
//! type, where to break a line, and what a stretch of the source reads like in the end.

use std::borrow::Cow;
use std::ops::AddAssign;

use super::template::{Hole, Part};
use crate::base::text::Span;

/// Most code is a line or less, and growing in small steps would copy it several times.
const LEAST_CAPACITY: usize = 64;

/// The pieces share one buffer, so that joining code copies bytes and allocates little.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Code {
    buffer: String,
    /// These are the pieces that are not [`Piece::Text`], each with its part of the buffer in place of its own text.
    special: Vec<(Span, Piece<'static>)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    /// The printer indents its lines by their braces and labels.
    Text(&'a str),
    /// This is one line of a comment or a text block, in which no brace or label counts.
    Verbatim(&'a str),
    /// This is a [`TypeName`].
    Type(&'a str),
    /// This is a [`MemberName`].
    Member(&'a str),
    /// This stands for source text as it is written.
    Copied(Span),
    /// This stands for source text with all edits inside it. A span can move only once.
    Moved(Span),
    /// These two enclose an annotation that Java wants before the last part of the name that follows.
    TypeUseStart,
    TypeUseEnd,
    /// A group stays on one line if it fits. If not, its further lines are indented beyond the one that it starts on.
    GroupStart,
    GroupEnd,
    Wrap(Wrap),
    /// This ends a line with an opening brace, in the file's style for types.
    TypeBody,
    /// This ends a line with an opening brace, in the file's style for methods.
    MethodBody,
}

/// A place where a line that is too long may break. It belongs to the nearest group around it, or else to the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    /// A space, or a break where what follows would not fit.
    Fill,
    /// Nothing, or a break where what follows would not fit.
    Soft,
    /// A space, or a break at each of these in a group that doesn't fit.
    Break,
    /// Nothing, or a break at each of these in a group that doesn't fit.
    Chain,
}

impl Wrap {
    /// Gives what stands here on a line that fits.
    pub fn unbroken(self) -> &'static str {
        if matches!(self, Wrap::Fill | Wrap::Break) { " " } else { "" }
    }
}

/// The name of a field or a method in code that uses it. A rule may rename one that has a `$`.
#[derive(Clone, Copy)]
pub struct MemberName<'a>(pub &'a str);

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
/// Each name in the template has to be listed, which the compiler checks. `{FILL}`, `{SOFT}`, `{BREAK}` and
/// `{CHAIN}` are always there, for the places where a line may [`Wrap`], and so are `{GROUP}` and its `{END}`.
macro_rules! code {
    ($template:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        use $crate::java::model::template::{Part, part_count, parts};
        const PARTS: [Part; part_count($template)] = parts($template, &[$(stringify!($name)),*]);
        $crate::java::model::Code::from_template($template, &PARTS, &[$(code!(@value $name $($value)?)),*])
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

    pub fn with_capacity(bytes: usize) -> Code {
        Code { buffer: String::with_capacity(bytes), special: Vec::new() }
    }

    pub fn from_template(template: &str, parts: &[Part], values: &[&dyn ToCode]) -> Code {
        let mut code = Code::with_capacity(2 * template.len() + LEAST_CAPACITY);
        for part in parts {
            code.push_text(&template[part.start.into()..part.end.into()]);
            match part.hole {
                Hole::None => {}
                Hole::Value(position) => values[usize::from(position)].append_to(&mut code),
                Hole::Fill => code += Wrap::Fill,
                Hole::Soft => code += Wrap::Soft,
                Hole::Break => code += Wrap::Break,
                Hole::Chain => code += Wrap::Chain,
                Hole::Group => code += Piece::GroupStart,
                Hole::End => code += Piece::GroupEnd,
            }
        }
        code
    }

    fn push_text(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        if self.buffer.capacity() == 0 {
            self.buffer = String::with_capacity(text.len().max(LEAST_CAPACITY));
        }
        self.buffer.push_str(text);
    }

    pub fn copied(span: Span) -> Code {
        Code::from_iter([Piece::Copied(span)])
    }

    pub fn moved(span: Span) -> Code {
        Code::from_iter([Piece::Moved(span)])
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

    pub fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        let (mut position, mut special) = (0, self.special.iter().peekable());
        std::iter::from_fn(move || {
            let text_end = special.peek().map_or(self.buffer.len(), |(span, _)| span.start);
            if position < text_end {
                return Some(Piece::Text(&self.buffer[std::mem::replace(&mut position, text_end)..text_end]));
            }
            let &(span, piece) = special.next()?;
            position = span.end;
            Some(match piece {
                Piece::Verbatim(_) => Piece::Verbatim(span.of(&self.buffer)),
                Piece::Type(_) => Piece::Type(span.of(&self.buffer)),
                Piece::Member(_) => Piece::Member(span.of(&self.buffer)),
                other => other,
            })
        })
    }

    pub fn is_empty(&self) -> bool {
        self.buffer.is_empty() && self.special.is_empty()
    }

    pub fn has_line_end(&self) -> bool {
        self.buffer.contains('\n')
    }

    pub fn has_source(&self) -> bool {
        self.special.iter().any(|(_, piece)| matches!(piece, Piece::Copied(_) | Piece::Moved(_)))
    }

    pub fn first_moved(&self) -> Option<Span> {
        self.special.iter().find_map(|&(_, piece)| if let Piece::Moved(span) = piece { Some(span) } else { None })
    }

    pub fn copied_spans(&self) -> impl Iterator<Item = Span> {
        self.special.iter().filter_map(|&(_, piece)| if let Piece::Copied(span) = piece { Some(span) } else { None })
    }

    pub fn may_wrap(&self) -> bool {
        self.special.iter().any(|(_, piece)| matches!(piece, Piece::Wrap(_)))
    }

    pub fn names_member(&self, name: &str) -> bool {
        self.pieces().any(|piece| piece == Piece::Member(name))
    }

    pub fn starts_with(&self, prefix: &str) -> bool {
        matches!(self.pieces().next(), Some(Piece::Text(text)) if text.starts_with(prefix))
    }

    pub fn ends_with(&self, suffix: &str) -> bool {
        self.buffer[self.special.last().map_or(0, |(span, _)| span.end)..].ends_with(suffix)
    }

    /// Takes the suffix off, and tells whether it was there.
    pub fn remove_suffix(&mut self, suffix: &str) -> bool {
        let has_suffix = self.ends_with(suffix);
        if has_suffix {
            self.buffer.truncate(self.buffer.len() - suffix.len());
        }
        has_suffix
    }

    pub fn without_prefix(&self, prefix: &str) -> Option<Code> {
        let mut pieces = self.pieces();
        let Piece::Text(first) = pieces.next()? else { return None };
        Some([Piece::Text(first.strip_prefix(prefix)?)].into_iter().chain(pieces).collect())
    }

    /// Parts the code at each `separator` in its text.
    pub fn split(&self, separator: &str) -> Vec<Code> {
        let (mut parts, mut part) = (Vec::new(), Code::new());
        for piece in self.pieces() {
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

    /// Gives each [`MemberName`] that `new_name` knows the new name.
    pub fn renamed<'n>(&self, new_name: impl Fn(&str) -> Option<&'n str>) -> Code {
        let mut code = Code::new();
        for piece in self.pieces() {
            match piece {
                Piece::Member(name) => code += MemberName(new_name(name).unwrap_or(name)),
                other => code += other,
            }
        }
        code
    }

    /// Gives the Java without any layout, with its types qualified.
    pub fn to_text(&self, source: &str) -> String {
        let mut text = String::new();
        self.write_text(source, &mut text);
        text
    }

    pub fn write_text(&self, source: &str, out: &mut String) {
        for piece in self.pieces() {
            match piece {
                Piece::Text(text) | Piece::Verbatim(text) | Piece::Type(text) | Piece::Member(text) => {
                    out.push_str(text)
                }
                Piece::Copied(span) | Piece::Moved(span) => out.push_str(span.of(source)),
                Piece::GroupStart | Piece::GroupEnd | Piece::TypeUseStart | Piece::TypeUseEnd => {}
                Piece::Wrap(wrap) => out.push_str(wrap.unbroken()),
                Piece::TypeBody | Piece::MethodBody => out.push_str(" {"),
            }
        }
    }
}

impl ToCode for str {
    fn append_to(&self, code: &mut Code) {
        code.push_text(self);
    }
}

impl ToCode for String {
    fn append_to(&self, code: &mut Code) {
        code.push_text(self);
    }
}

impl ToCode for Piece<'_> {
    fn append_to(&self, code: &mut Code) {
        let (text, special) = match *self {
            Piece::Text(text) => return code.push_text(text),
            Piece::Verbatim(text) => (text, Piece::Verbatim("")),
            Piece::Type(name) => (name, Piece::Type("")),
            Piece::Member(name) => (name, Piece::Member("")),
            Piece::GroupStart => ("", Piece::GroupStart),
            Piece::GroupEnd => ("", Piece::GroupEnd),
            Piece::Copied(span) => ("", Piece::Copied(span)),
            Piece::Moved(span) => ("", Piece::Moved(span)),
            Piece::TypeUseStart => ("", Piece::TypeUseStart),
            Piece::TypeUseEnd => ("", Piece::TypeUseEnd),
            Piece::Wrap(wrap) => ("", Piece::Wrap(wrap)),
            Piece::TypeBody => ("", Piece::TypeBody),
            Piece::MethodBody => ("", Piece::MethodBody),
        };
        code.special.push((Span::new(code.buffer.len(), code.buffer.len() + text.len()), special));
        code.push_text(text);
    }
}

impl ToCode for Code {
    fn append_to(&self, code: &mut Code) {
        let shift = code.buffer.len();
        code.special.reserve(self.special.len());
        for &(span, piece) in &self.special {
            code.special.push((Span::new(span.start + shift, span.end + shift), piece));
        }
        code.push_text(&self.buffer);
    }
}

impl ToCode for TypeName {
    fn append_to(&self, code: &mut Code) {
        Piece::Type(&self.0).append_to(code);
    }
}

impl ToCode for MemberName<'_> {
    fn append_to(&self, code: &mut Code) {
        // Plain text takes less room, and most names are final.
        if self.0.contains('$') { Piece::Member(self.0).append_to(code) } else { code.push_text(self.0) }
    }
}

impl ToCode for Wrap {
    fn append_to(&self, code: &mut Code) {
        Piece::Wrap(*self).append_to(code);
    }
}

impl<T: ToCode> ToCode for Option<T> {
    fn append_to(&self, code: &mut Code) {
        if let Some(item) = self {
            item.append_to(code);
        }
    }
}

impl<T: ToCode, const N: usize> ToCode for [T; N] {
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
    #[inline]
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
        Code { buffer: text, special: Vec::new() }
    }
}

impl From<&str> for Code {
    fn from(text: &str) -> Code {
        text.to_owned().into()
    }
}

impl From<TypeName> for Code {
    fn from(name: TypeName) -> Code {
        Code::from_iter([name])
    }
}

/// A long line may wrap after it.
pub const COMMA: [Piece; 2] = [Piece::Text(","), Piece::Wrap(Wrap::Fill)];

/// Lists what stands between a pair of brackets. A long line may wrap before each item.
pub fn comma_list<T: ToCode>(items: impl IntoIterator<Item = T>) -> Code {
    let items = Code::join(items, COMMA);
    if items.is_empty() { items } else { code!("{GROUP}{SOFT}{items}{END}", items) }
}

/// Gives `<A, B>`, or nothing for no items.
pub fn angle_list<T: ToCode>(items: impl IntoIterator<Item = T>) -> Code {
    let mut code = Code::new();
    for item in items {
        code += if code.is_empty() { "<" } else { ", " };
        code += item;
    }
    if !code.is_empty() {
        code += ">";
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_name_of_a_member_is_renamed() {
        let code = code!("a$b + x.{member}", member = MemberName("a$b"));
        assert_eq!(code.renamed(|name| (name == "a$b").then_some("c")).to_text(""), "a$b + x.c");
    }

    #[test]
    fn a_value_is_never_read_as_a_template() {
        let name = "{FILL}\u{2}";
        let pieces = [Piece::Text("{ {FILL}\u{2}"), Piece::Wrap(Wrap::Fill), Piece::Type("java.lang.Object")];
        assert_eq!(Vec::from_iter(code!("{{ {name}{FILL}{OBJECT}", name, OBJECT).pieces()), pieces);
    }
}
