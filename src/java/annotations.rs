//! Finds every annotation among the tokens and reads the arguments of Lombok's.

use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;

use super::annotated_type;
use super::lexer::syntax_error;
use super::names::{Meaning, Names};
use super::skeleton::Marks;
use super::tokens::{Kind, Tokens};
use crate::base::diagnostic::Diagnostic;
use crate::java::model::{Annotation, Argument, Code, Value, ValueKind};
use crate::lombok::Lombok;

/// The file's annotations in order, leaving out those inside another.
pub struct Annotations(Vec<Entry>);

pub struct Entry {
    pub range: Range<usize>,
    pub annotation: Arc<Annotation>,
    is_claimed: Cell<bool>,
}

impl Entry {
    /// Takes the annotation for the declaration that it belongs to.
    pub fn claim(&self) -> Arc<Annotation> {
        self.is_claimed.set(true);
        Arc::clone(&self.annotation)
    }

    pub fn concerns_lombok(&self) -> bool {
        self.annotation.is_expandable || !self.annotation.is_foreign
    }
}

impl Annotations {
    pub fn read(tokens: &Tokens, names: &Names, start: usize) -> Result<Annotations, Diagnostic> {
        let reader = AnnotationReader { tokens, names };
        let mut entries = Vec::new();
        let mut index = start;
        while index < tokens.len() {
            let Some(end) = tokens.annotation_end(index) else {
                index += 1;
                continue;
            };
            // Only the default value of an annotation's element ends like this.
            let is_value = matches!(tokens.previous(index), "default" | "{" | ",");
            if end == tokens.len() || (matches!(tokens.text(end), "}" | ";") && !is_value) {
                return Err(syntax_error(tokens.span_of(index..end), "nothing follows this annotation"));
            }
            let annotation = reader.annotation(index..end, false)?;
            entries.push(Entry { range: index..end, annotation, is_claimed: Cell::new(false) });
            index = end;
        }
        Ok(Annotations(entries))
    }

    /// Gives those that start in `range`.
    pub fn within(&self, range: Range<usize>) -> &[Entry] {
        let rest = &self.0[self.0.partition_point(|entry| entry.range.start < range.start)..];
        &rest[..rest.partition_point(|entry| entry.range.start < range.end)]
    }

    /// Gives the start of the annotations that stand right before the token.
    pub fn start_before(&self, index: usize) -> usize {
        let mut start = index;
        for entry in self.within(0..index).iter().rev() {
            if entry.range.end != start {
                break;
            }
            start = entry.range.start;
        }
        start
    }

    pub fn of_lombok(&self) -> impl Iterator<Item = &Arc<Annotation>> {
        self.0.iter().filter(|entry| entry.concerns_lombok()).map(|entry| &entry.annotation)
    }

    pub fn unclaimed(&self) -> Vec<Arc<Annotation>> {
        let strays = self.0.iter().filter(|entry| entry.annotation.is_expandable && !entry.is_claimed.get());
        strays.map(|entry| Arc::clone(&entry.annotation)).collect()
    }

    /// Marks the token that each of Lombok's annotations stands before.
    pub fn marks(&self, tokens: &Tokens) -> Marks {
        let mut marks = Marks::new(tokens);
        let mut is_pending = false;
        for entry in &self.0 {
            is_pending |= entry.annotation.is_expandable;
            if is_pending && tokens.annotation_end(entry.range.end).is_none() {
                marks.set(entry.range.end);
                is_pending = false;
            }
        }
        marks
    }
}

struct AnnotationReader<'a> {
    tokens: &'a Tokens<'a>,
    names: &'a Names<'a>,
}

impl AnnotationReader<'_> {
    fn annotation(&self, range: Range<usize>, is_argument: bool) -> Result<Arc<Annotation>, Diagnostic> {
        let name_end = self.tokens.name_end(range.start + 1);
        let meaning = self.names.annotation(range.start + 1..name_end);
        // `onMethod = @__(...)` wraps annotations in one that doesn't exist.
        let is_wrapper =
            is_argument && self.tokens.joined(range.start + 1..name_end).chars().all(|c| "_$xX".contains(c));
        let arguments = if (meaning.is_expandable || is_wrapper) && name_end < range.end {
            self.list(name_end).into_iter().map(|argument| self.argument(argument)).collect::<Result<_, _>>()?
        } else {
            Vec::new()
        };
        let names = if is_wrapper { vec![Annotation::WRAPPER.to_owned()] } else { meaning.names };
        let Meaning { lombok, is_expandable, is_foreign, .. } = meaning;
        let annotated_type =
            if lombok == Some(Lombok::NonNull) { annotated_type::read(self.tokens, range.clone()) } else { None };
        let span = self.tokens.span_of(range);
        let code = Code::copied(span);
        Ok(Arc::new(Annotation { names, lombok, arguments, code, span, is_expandable, is_foreign, annotated_type }))
    }

    /// Gives the items between the bracket at `open` and its partner. A last comma is allowed.
    fn list(&self, open: usize) -> Vec<Range<usize>> {
        let close = self.tokens.partner(open);
        let commas = self.tokens.top_level(open + 1..close).filter(|&index| self.tokens.is(index, b','));
        let mut start = open + 1;
        let mut items: Vec<_> = commas.chain([close]).map(|end| std::mem::replace(&mut start, end + 1)..end).collect();
        items.pop_if(|last| last.start == last.end);
        items
    }

    fn argument(&self, range: Range<usize>) -> Result<Argument, Diagnostic> {
        let tokens = self.tokens;
        let is_named =
            tokens.is_word(range.start) && tokens.is(range.start + 1, b'=') && !tokens.is(range.start + 2, b'=');
        let (name, value_start) =
            if is_named { (tokens.name(range.start), range.start + 2) } else { ("value".to_owned(), range.start) };
        Ok(Argument { name, span: tokens.span_of(range.clone()), value: self.value(value_start..range.end)? })
    }

    fn value(&self, range: Range<usize>) -> Result<Value, Diagnostic> {
        let tokens = self.tokens;
        let span = tokens.span_of(range.clone());
        let (first, last) = (range.start, range.end - 1);
        let kind = if range.is_empty() {
            return Err(syntax_error(span, "expected a value before this"));
        } else if tokens.annotation_end(first) == Some(range.end) {
            ValueKind::Annotation(self.annotation(range, true)?)
        } else if tokens.is(first, b'{') && tokens.partner(first) == last {
            let elements = self.list(first).into_iter().filter(|element| !element.is_empty());
            ValueKind::Array(elements.map(|element| self.value(element)).collect::<Result<_, _>>()?)
        } else if self.is_class_literal(range.clone()) {
            ValueKind::Class(tokens.span_of(first..last - 1))
        } else if tokens.name_end(first) == range.end {
            tokens.text(last).parse().map_or_else(|_| ValueKind::Name(tokens.name(last)), ValueKind::Boolean)
        } else if let Some(text) = tokens.string_value(range.clone()) {
            ValueKind::String(text)
        } else {
            self.integer(range).map_or(ValueKind::Expression, ValueKind::Integer)
        };
        Ok(Value { kind, span })
    }

    fn is_class_literal(&self, mut range: Range<usize>) -> bool {
        let is_part = |index: usize| self.tokens.is_word(index) || matches!(self.tokens.text(index), "." | "[" | "]");
        range.len() > 2 && self.tokens.text(range.end - 1) == "class" && range.all(is_part)
    }

    fn integer(&self, range: Range<usize>) -> Option<i32> {
        let is_negative = self.tokens.is(range.start, b'-');
        let literal = range.start + usize::from(is_negative);
        if literal + 1 != range.end || self.tokens.kind(literal) != Some(Kind::Literal) {
            return None;
        }
        let digits = self.tokens.text(literal).replace('_', "").to_lowercase();
        let (digits, radix) = match digits.as_bytes() {
            [b'0', b'x', ..] => (&digits[2..], 16),
            [b'0', b'b', ..] => (&digits[2..], 2),
            [b'0', ..] => (&digits[..], 8),
            _ => (&digits[..], 10),
        };
        let value = u32::from_str_radix(digits, radix).ok()?.cast_signed();
        Some(if is_negative { value.wrapping_neg() } else { value })
    }
}
