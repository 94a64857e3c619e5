//! A file's tokens, addressed by index. An index out of range is no token and matches nothing.

use std::borrow::Cow;
use std::ops::Range;

use super::escapes::{self, Shifts};
use crate::base::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// This is a name or a keyword.
    Word,
    Literal,
    /// This is one character of punctuation or of an operator.
    Symbol(u8),
}

/// Offsets fit in 32 bits because files are limited in size.
#[derive(Clone, Copy)]
pub struct Token {
    kind: Kind,
    start: u32,
    end: u32,
    partner: u32,
}

impl Token {
    pub fn new(kind: Kind, span: Span) -> Token {
        Token { kind, start: span.start as u32, end: span.end as u32, partner: 0 }
    }

    /// Gives its place in the text with Unicode escapes translated.
    pub fn span(self) -> Span {
        Span::new(self.start as usize, self.end as usize)
    }

    pub fn pair_with(&mut self, index: usize) {
        self.partner = index as u32;
    }
}

pub struct Tokens<'a> {
    pub source: &'a str,
    text: Cow<'a, str>,
    shifts: Shifts,
    list: Vec<Token>,
    comments: Vec<Span>,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a str, text: Cow<'a, str>, shifts: Shifts, list: Vec<Token>, comments: Vec<Span>) -> Self {
        let mut tokens = Tokens { source, text, shifts, list, comments: Vec::new() };
        tokens.comments = comments.into_iter().map(|comment| tokens.in_source(comment)).collect();
        tokens
    }

    pub fn comments(&self) -> &[Span] {
        &self.comments
    }

    pub fn into_comments(self) -> Vec<Span> {
        self.comments
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    #[inline]
    pub fn kind(&self, index: usize) -> Option<Kind> {
        self.list.get(index).map(|token| token.kind)
    }

    #[inline]
    pub fn text(&self, index: usize) -> &str {
        self.list.get(index).map_or("", |token| token.span().of(&self.text))
    }

    /// Passes over all tokens compare these, which is quicker than cutting out a text.
    #[inline]
    pub fn bytes(&self, index: usize) -> &[u8] {
        self.list.get(index).map_or(&[], |token| &self.text.as_bytes()[token.span().range()])
    }

    /// Gives the text of the token before `index`.
    #[inline]
    pub fn previous(&self, index: usize) -> &str {
        self.text(index.wrapping_sub(1))
    }

    #[inline]
    pub fn is(&self, index: usize, symbol: u8) -> bool {
        self.kind(index) == Some(Kind::Symbol(symbol))
    }

    #[inline]
    pub fn is_word(&self, index: usize) -> bool {
        self.kind(index) == Some(Kind::Word)
    }

    /// Gives a word as the compiler names it, without the characters that Java ignores.
    pub fn name(&self, index: usize) -> String {
        self.significant_text(index).into_owned()
    }

    /// Does the same, and copies nothing for a word that has no such characters.
    pub fn significant_text(&self, index: usize) -> Cow<'_, str> {
        let is_ignored =
            |letter: char| letter.is_control() || matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{feff}');
        let text = self.text(index);
        if text.bytes().all(|byte| byte.is_ascii_graphic()) { text.into() } else { text.replace(is_ignored, "").into() }
    }

    /// Does the same for a name that has to outlive the tokens.
    pub fn name_in_source(&self, index: usize) -> Cow<'a, str> {
        let written = self.span(index).of(self.source);
        if self.significant_text(index) == written { written.into() } else { self.name(index).into() }
    }

    /// Gives the tokens' texts with nothing between them.
    pub fn joined(&self, range: Range<usize>) -> String {
        let mut joined = String::with_capacity(range.clone().map(|index| self.bytes(index).len()).sum());
        for index in range {
            joined.push_str(self.text(index));
        }
        joined
    }

    /// Gives the index after `a.b.c` that starts at `index`.
    pub fn name_end(&self, index: usize) -> usize {
        let mut end = index + usize::from(self.is_word(index));
        while end > index && self.is(end, b'.') && self.is_word(end + 1) {
            end += 2;
        }
        end
    }

    /// Gives the other bracket of a pair.
    pub fn partner(&self, index: usize) -> usize {
        self.list[index].partner as usize
    }

    /// Gives the index after this token, or after the whole group that it opens.
    #[inline]
    pub fn skip(&self, index: usize) -> usize {
        match self.kind(index) {
            Some(Kind::Symbol(b'(' | b'[' | b'{')) => self.partner(index) + 1,
            _ => index + 1,
        }
    }

    /// Gives the indexes in `range` that are outside any group opened in it. Opening brackets count.
    pub fn top_level(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(range.start), |&index| Some(self.skip(index)))
            .take_while(move |&index| index < range.end)
    }

    /// Gives the index after the annotation that starts at `index`, if one does.
    #[inline]
    pub fn annotation_end(&self, index: usize) -> Option<usize> {
        if self.is(index, b'@') { self.end_after_at_sign(index + 1) } else { None }
    }

    fn end_after_at_sign(&self, name: usize) -> Option<usize> {
        if !self.is_word(name) || self.text(name) == "interface" {
            return None;
        }
        let name_end = self.name_end(name);
        Some(if self.is(name_end, b'(') { self.skip(name_end) } else { name_end })
    }

    pub fn after_annotations(&self, mut index: usize) -> usize {
        while let Some(end) = self.annotation_end(index) {
            index = end;
        }
        index
    }

    /// Gives the index after the type arguments or parameters that start at `index`, or else `index`.
    pub fn after_angles(&self, index: usize) -> usize {
        if !self.is(index, b'<') {
            return index;
        }
        let mut depth = 0;
        let close = self.top_level(index..self.len()).find(|&next| {
            depth += i32::from(self.is(next, b'<')) - i32::from(self.is(next, b'>'));
            depth == 0 || matches!(self.text(next), ";" | "{" | "}" | ")")
        });
        close.map_or(self.len(), |close| close + 1)
    }

    /// Tells whether a line ends between this token and the one before it.
    #[inline]
    pub fn starts_line(&self, index: usize) -> bool {
        let gap = self.list[index - 1].end as usize..self.list[index].start as usize;
        self.text.as_bytes()[gap].iter().any(|byte| matches!(byte, b'\n' | b'\r'))
    }

    pub fn touches_next(&self, index: usize) -> bool {
        self.list.get(index + 1).is_some_and(|next| next.start == self.list[index].end)
    }

    /// Tells whether the token is the keyword of a class, interface, enum or record declaration.
    #[inline]
    pub fn declares_type(&self, index: usize) -> bool {
        match self.bytes(index) {
            b"class" | b"interface" | b"enum" => !self.is(index.wrapping_sub(1), b'.'),
            b"record" => self.starts_record_header(index + 1),
            _ => false,
        }
    }

    fn starts_record_header(&self, name: usize) -> bool {
        self.is_word(name) && self.text(name) != "instanceof" && matches!(self.text(name + 1), "(" | "<")
    }

    /// Gives the value of a string literal, or of a sum of them, which javac joins before Lombok sees it.
    pub fn string_value(&self, range: Range<usize>) -> Option<String> {
        if range.len().is_multiple_of(2) || !range.clone().skip(1).step_by(2).all(|index| self.is(index, b'+')) {
            return None;
        }
        range.step_by(2).map(|index| escapes::string_value(self.text(index))).collect()
    }

    /// Gives the token's place in the source.
    #[inline]
    pub fn span(&self, index: usize) -> Span {
        self.list.get(index).map_or(Span::at(self.source.len()), |token| self.in_source(token.span()))
    }

    /// Gives the tokens that start within a span of the source.
    pub fn within(&self, span: Span) -> Range<usize> {
        let first_from = |offset: usize| self.list.partition_point(|token| self.in_source(token.span()).start < offset);
        first_from(span.start)..first_from(span.end)
    }

    pub fn span_of(&self, range: Range<usize>) -> Span {
        Span::new(self.span(range.start).start, self.span(range.end.max(range.start + 1) - 1).end)
    }

    #[inline]
    pub fn in_source(&self, span: Span) -> Span {
        if self.shifts.is_empty() { span } else { self.shifted(span) }
    }

    fn shifted(&self, span: Span) -> Span {
        let shifted = |offset: usize| match self.shifts.partition_point(|&(translated, _)| translated <= offset) {
            0 => offset,
            count => offset - self.shifts[count - 1].0 + self.shifts[count - 1].1,
        };
        Span::new(shifted(span.start), shifted(span.end))
    }

    /// Gives the comments between this token and the one before it.
    pub fn comments_before(&self, index: usize) -> &[Span] {
        self.comments_before_each(index..index + 1)
    }

    /// The range is not empty.
    pub fn comments_before_each(&self, range: Range<usize>) -> &[Span] {
        let start = range.start.checked_sub(1).map_or(0, |previous| self.span(previous).end);
        Span::new(start, self.span(range.end - 1).start).select(&self.comments)
    }
}
