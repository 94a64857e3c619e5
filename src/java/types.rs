//! Reads types from their tokens.

use std::ops::Range;

use super::annotations::Annotations;
use super::lexer::MAX_NESTING;
use super::tokens::Tokens;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::java::model::{Code, TypeArgument, TypeParameter, TypeParts, TypeRef};

#[derive(Clone, Copy)]
pub struct TypeReader<'a> {
    pub tokens: &'a Tokens<'a>,
    pub annotations: &'a Annotations,
}

impl TypeReader<'_> {
    /// Gives the type in `range`, with the brackets that follow a variable's name, as in `int a[]`.
    pub fn read(&self, range: Range<usize>, brackets: Option<Range<usize>>) -> Result<TypeRef, Diagnostic> {
        let Some(brackets) = brackets else { return self.read_nested(range, 0) };
        // Brackets after the name are the outer dimensions, which come first in a type.
        let mut ty = self.read_nested(range.clone(), 0)?;
        let inner = self.outermost(range.clone()).find(|&index| self.tokens.is(index, b'['));
        let split = inner.map_or(range.end, |bracket| self.annotations.start_before(bracket));
        let first = self.annotations.start_before(brackets.start);
        ty.code = self.code((range.start..split).chain(first..brackets.end).chain(split..range.end));
        ty.dimensions += self.outermost(brackets.clone()).filter(|&index| self.tokens.is(index, b'[')).count();
        ty.annotations = self.annotations.within(first..brackets.start).iter().map(|entry| entry.claim()).collect();
        Ok(ty)
    }

    fn read_nested(&self, range: Range<usize>, depth: usize) -> Result<TypeRef, Diagnostic> {
        let tokens = self.tokens;
        if depth > MAX_NESTING {
            let cause = format!("type arguments nest deeper than the limit of {MAX_NESTING} levels");
            return Err(Problem::Limit.at(tokens.span(range.start), cause, "simplify the type"));
        }
        let mut ty = TypeParts { code: self.code(range.clone()), ..TypeParts::default() };
        let (mut last_name, mut first_bracket, mut arguments) = (range.start, None, None);
        for index in self.outermost(range.clone()) {
            if tokens.is_word(index) {
                ty.name.push_str(if ty.name.is_empty() { "" } else { "." });
                ty.name.push_str(tokens.text(index));
                (last_name, arguments) = (index, None);
            } else if tokens.is(index, b'<') {
                arguments = Some(index);
            } else if tokens.is(index, b'[') || self.starts_ellipsis(index) {
                ty.dimensions += 1;
                first_bracket.get_or_insert(index);
            }
        }
        if let Some(open) = arguments {
            let items = self.list(open..range.end).into_iter();
            ty.arguments = items.map(|item| self.argument(item, depth + 1)).collect::<Result<_, _>>()?;
        }
        // Lombok sees annotations before a declared type's last name only if it has no arguments.
        if let Some(annotated) = first_bracket.or((arguments.is_none() || depth > 0).then_some(last_name)) {
            let start = self.annotations.start_before(annotated).max(range.start);
            ty.annotations = self.annotations.within(start..annotated).iter().map(|entry| entry.claim()).collect();
        }
        Ok(ty.into())
    }

    fn argument(&self, range: Range<usize>, depth: usize) -> Result<TypeArgument, Diagnostic> {
        let first = self.outermost(range.clone()).next().unwrap_or(range.start);
        Ok(match (self.tokens.text(first), self.tokens.text(first + 1)) {
            ("?", "extends") => TypeArgument::Extends(self.read_nested(first + 2..range.end, depth)?),
            ("?", "super") => TypeArgument::Super(self.read_nested(first + 2..range.end, depth)?),
            ("?", _) => TypeArgument::Wildcard,
            _ => TypeArgument::Exact(self.read_nested(range, depth)?),
        })
    }

    /// `range` is the list with its angle brackets. Lombok's copies leave out a parameter's own annotations.
    pub fn parameters(&self, range: Range<usize>) -> Vec<TypeParameter> {
        let read = |item: Range<usize>| {
            let name = self.outermost(item.clone()).next().unwrap_or(item.start);
            let bounds = (name + 2 < item.end).then(|| self.code(name + 2..item.end));
            TypeParameter { name: self.tokens.name(name), bounds }
        };
        self.list(range).into_iter().map(read).collect()
    }

    /// Gives the items of the list in angle brackets that opens `range`.
    fn list(&self, range: Range<usize>) -> Vec<Range<usize>> {
        let mut start = range.start + 1;
        let mut items = Vec::new();
        for index in self.outermost(start..range.end) {
            if matches!(self.tokens.text(index), "," | ">") {
                items.push(std::mem::replace(&mut start, index + 1)..index);
            }
            if self.tokens.is(index, b'>') {
                break;
            }
        }
        items.retain(|item| !item.is_empty());
        items
    }

    /// Gives the tokens outside annotations and angle brackets. An opening angle bracket counts.
    fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let tokens = self.tokens;
        let (mut next, mut depth) = (range.start, 0_usize);
        std::iter::from_fn(move || {
            while next < range.end {
                if let Some(end) = tokens.annotation_end(next) {
                    next = end;
                    continue;
                }
                let (index, is_outermost) = (next, depth == 0);
                next += 1;
                depth =
                    (depth + usize::from(tokens.is(index, b'<'))).saturating_sub(usize::from(tokens.is(index, b'>')));
                if is_outermost {
                    return Some(index);
                }
            }
            None
        })
    }

    fn starts_ellipsis(&self, index: usize) -> bool {
        (index..index + 3).all(|dot| self.tokens.is(dot, b'.'))
    }

    /// Gives the tokens on one line with the usual spacing, without Lombok's annotations, and `...` as `[]`.
    pub fn code(&self, indexes: impl IntoIterator<Item = usize>) -> Code {
        let tokens = self.tokens;
        let mut code = Code::new();
        let mut follows_name = false;
        let mut done = 0..0;
        for index in indexes {
            if done.contains(&index) {
                continue;
            }
            let gap = if follows_name { " " } else { "" };
            if let Some(end) = tokens.annotation_end(index) {
                done = index..end;
                if self.annotations.within(index..end).iter().all(|entry| entry.annotation.is_foreign) {
                    code += gap;
                    code += Code::copied(tokens.span_of(index..end));
                    code += " ";
                    follows_name = false;
                }
            } else if self.starts_ellipsis(index) {
                done = index..index + 3;
                code += "[]";
                follows_name = true;
            } else if tokens.is_word(index) {
                code += gap;
                code += &*tokens.significant_text(index);
                follows_name = true;
            } else {
                let symbol = tokens.text(index);
                code += match symbol {
                    "," => ", ",
                    "&" => " & ",
                    _ => symbol,
                };
                follows_name = !matches!(symbol, "," | "&" | "." | "<");
            }
        }
        code
    }
}
