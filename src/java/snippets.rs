//! Turns Java text of any layout, as a template writes it, into [`Code`]: one statement a line.
//!
//! Only the white space between tokens changes, and the indent within comments and text blocks.

use super::lexer::tokenize;
use super::tokens::{Kind, Tokens};
use crate::base::diagnostic::Diagnostic;
use crate::base::identifiers::is_keyword;
use crate::base::text::{Span, lines};
use crate::java::model::marked_text::{self, NAME_END, NAME_START};
use crate::java::model::{Code, Piece, Wrap};

/// This tells what a pair of brackets, or the whole text, holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Contents {
    Members,
    Statements,
    /// Arguments, an index and an array's elements stay on the line.
    Expression,
}

/// The next token or comment has to start with this.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Break {
    None,
    Line,
    BlankLine,
}

#[derive(Clone, Copy)]
struct Scope {
    contents: Contents,
    /// The statement or member that is being read starts at this token.
    start: usize,
}

struct Layout<'a> {
    tokens: &'a Tokens<'a>,
    code: Code,
    /// The last token or comment ends here.
    end: usize,
    due: Break,
    /// This tells whether the code ends with an opening brace or a label, which the printer looks for at a line's end.
    has_opened: bool,
    /// The annotations that get a line each end before this token.
    annotation_end: usize,
    scope: Scope,
    outer: Vec<Scope>,
}

pub fn lay_out(text: &str, contents: Contents) -> Result<Code, Diagnostic> {
    let tokens = &tokenize(text)?;
    let (scope, outer) = (Scope { contents, start: 0 }, Vec::new());
    let mut layout = Layout {
        tokens,
        code: Code::new(),
        end: 0,
        due: Break::None,
        has_opened: false,
        annotation_end: 0,
        scope,
        outer,
    };
    for index in 0..=tokens.len() {
        if index == layout.scope.start && layout.scope.contents == Contents::Members && layout.has_block(index) {
            layout.due = Break::BlankLine;
        }
        tokens.comments_before(index).iter().for_each(|&comment| layout.comment(comment, index));
        if index < tokens.len() {
            layout.token(index);
        }
    }
    Ok(layout.code)
}

impl Layout<'_> {
    fn line_ends(&self, start: usize, end: usize) -> usize {
        self.tokens.source[start..end].matches('\n').count()
    }

    /// Starts the line that is due, or else goes on after `gap`.
    fn push(&mut self, span: Span, gap: Code, next: usize) {
        let text = span.of(self.tokens.source);
        let is_at_edge = self.has_opened || (text == "}" && self.tokens.is(next, b'}'));
        let wants_blank_line = self.due == Break::BlankLine || self.line_ends(self.end, span.start) > 1;
        match self.due {
            _ if self.code.is_empty() => {}
            Break::None => self.code += gap,
            _ if wants_blank_line && !is_at_edge => self.code += "\n\n",
            _ => self.code += "\n",
        }
        push_lines(&mut self.code, text);
        (self.end, self.due, self.has_opened) = (span.end, Break::None, false);
    }

    /// `next` is the token after it.
    fn comment(&mut self, span: Span, next: usize) {
        let following = self.tokens.span(next).start;
        let ends_line = self.line_ends(span.end, following) > 0 || next == self.tokens.len();
        let follows_code = !self.code.is_empty() && self.line_ends(self.end, span.start) == 0;
        let is_trailing = ends_line && follows_code && !self.has_opened;
        let is_doc = span.of(self.tokens.source).starts_with("/**");
        let after = if is_trailing { std::mem::replace(&mut self.due, Break::None) } else { Break::None };
        let gap = if self.end < span.start { " " } else { "" };
        self.push(span, gap.into(), next);
        self.due = after.max(if ends_line || is_doc { Break::Line } else { Break::None });
    }

    fn token(&mut self, index: usize) {
        let (tokens, span) = (self.tokens, self.tokens.span(index));
        let is_in_block = self.scope.contents != Contents::Expression;
        match tokens.text(index) {
            "{" if !self.opens_array(index) => return self.open_block(index),
            "}" if is_in_block => return self.close_block(index),
            // The rest of a marked type name has gone in with its first word.
            _ if span.start < self.end => {}
            _ => self.push(self.with_marked_name(index), self.gap(index), index),
        }
        if self.opens_list(index) {
            self.code += [Piece::GroupStart, Piece::Wrap(Wrap::Soft)];
        }
        match tokens.text(index) {
            "{" | "(" | "[" => self.enter(Contents::Expression, index),
            "}" | ")" | "]" => self.leave(),
            ";" if is_in_block => self.end_statement(index, Break::Line),
            // This follows an enum constant with a body.
            "," if self.scope.contents == Contents::Members && tokens.previous(index) == "}" => {
                self.end_statement(index, Break::Line)
            }
            ":" if self.ends_case_label(index) => {
                self.end_statement(index, Break::Line);
                self.has_opened = true;
            }
            "@" if self.scope.contents == Contents::Members
                && [self.scope.start, self.annotation_end].contains(&index) =>
            {
                self.annotation_end = tokens.annotation_end(index).unwrap_or(0);
            }
            _ => {}
        }
        if index + 1 == self.annotation_end {
            self.due = Break::Line;
        }
    }

    /// Gives the token's span, or that of the whole type name if it starts a marked one.
    fn with_marked_name(&self, index: usize) -> Span {
        let is_open = |text: &str| text.rfind(NAME_START) > text.rfind(NAME_END);
        let mut last = index;
        while last + 1 < self.tokens.len() && is_open(self.tokens.span_of(index..last + 1).of(self.tokens.source)) {
            last += 1;
        }
        self.tokens.span_of(index..last + 1)
    }

    /// Gives what parts the token from the one before it on a line.
    fn gap(&self, index: usize) -> Code {
        let (tokens, start) = (self.tokens, self.tokens.span(index).start);
        let (previous, text) = (tokens.previous(index), tokens.text(index));
        let was_broken = self.line_ends(self.end, start) > 0;
        match (previous, text) {
            (_, ")") if self.opens_list(tokens.partner(index)) => Code::from_iter([Piece::GroupEnd]),
            ("}", _) if tokens.is_word(index) => " ".into(),
            _ if self.end == start => Code::new(),
            ("(", _) | (_, ")" | "," | ";") => Code::new(),
            (_, ".") if was_broken => Code::from_iter([Wrap::Chain]),
            ("," | "=", _) | (_, "+" | "&" | "|" | "?") if text != "{" => Code::from_iter([Wrap::Fill]),
            _ => " ".into(),
        }
    }

    /// Tells whether arguments or parameters follow this token.
    fn opens_list(&self, index: usize) -> bool {
        let tokens = self.tokens;
        let follows_name = tokens.is_word(index.wrapping_sub(1)) && !is_keyword(tokens.previous(index));
        tokens.is(index, b'(') && !tokens.is(index + 1, b')') && (follows_name || tokens.previous(index) == ">")
    }

    fn enter(&mut self, contents: Contents, bracket: usize) {
        self.outer.push(std::mem::replace(&mut self.scope, Scope { contents, start: bracket + 1 }));
    }

    fn leave(&mut self) {
        self.scope = self.outer.pop().unwrap_or(self.scope);
    }

    fn end_statement(&mut self, last: usize, due: Break) {
        (self.scope.start, self.due) = (last + 1, due);
    }

    fn opens_array(&self, brace: usize) -> bool {
        match self.tokens.previous(brace) {
            "]" | "=" | "(" | "," | "default" => true,
            "{" => self.scope.contents == Contents::Expression,
            _ => false,
        }
    }

    /// Tells whether the member that starts here is a method, a type or an initializer.
    fn has_block(&self, start: usize) -> bool {
        let mut texts = self.tokens.top_level(start..self.tokens.len()).map(|index| self.tokens.text(index));
        texts.find(|text| matches!(*text, "{" | "=" | ";" | "}")) == Some("{")
    }

    fn open_block(&mut self, brace: usize) {
        let (tokens, scope) = (self.tokens, self.scope);
        let is_declaration = scope.contents != Contents::Expression;
        let is_type = is_declaration && tokens.top_level(scope.start..brace).any(|index| tokens.declares_type(index));
        let starts_line = self.due != Break::None || self.code.is_empty();
        self.push(tokens.span(brace), " ".into(), brace);
        if !starts_line && (is_type || (scope.contents == Contents::Members && self.has_block(scope.start))) {
            self.code.remove_suffix(" {");
            self.code += if is_type { Piece::TypeBody } else { Piece::MethodBody };
        }
        let holds_members = is_type || self.follows_new(brace);
        self.enter(if holds_members { Contents::Members } else { Contents::Statements }, brace);
        (self.due, self.has_opened) = (Break::Line, true);
    }

    /// Tells whether the brace opens an anonymous class.
    fn follows_new(&self, brace: usize) -> bool {
        let tokens = self.tokens;
        let is_of_type = |&index: &usize| tokens.is_word(index) || ".<>,?".contains(tokens.text(index));
        let arguments = if tokens.previous(brace) == ")" { tokens.partner(brace - 1) } else { 0 };
        (self.scope.start..arguments).rev().take_while(is_of_type).any(|index| tokens.text(index) == "new")
    }

    fn close_block(&mut self, brace: usize) {
        let tokens = self.tokens;
        self.due = Break::Line;
        self.push(tokens.span(brace), Code::new(), brace);
        self.leave();
        let goes_on = match tokens.text(brace + 1) {
            "else" | "catch" | "finally" | ";" | "," | "." | "?" | ":" => true,
            "while" => tokens.previous(tokens.partner(brace)) == "do",
            _ => self.scope.contents == Contents::Expression,
        };
        if !goes_on {
            self.end_statement(
                brace,
                if self.scope.contents == Contents::Members { Break::BlankLine } else { Break::Line },
            );
        }
    }

    fn ends_case_label(&self, colon: usize) -> bool {
        let tokens = self.tokens;
        let rules_out = |index: usize| match tokens.kind(index) {
            Some(Kind::Symbol(b'?' | b':')) => true,
            _ => tokens.is(index, b'-') && tokens.is(index + 1, b'>'),
        };
        self.scope.contents == Contents::Statements
            && matches!(tokens.text(self.scope.start), "case" | "default")
            && !tokens.top_level(self.scope.start..colon).any(rules_out)
            && !tokens.is(colon + 1, b':')
    }
}

/// Appends a token or a comment. The further lines lose the indent that they share, which a text block's value ignores.
fn push_lines(code: &mut Code, text: &str) {
    if !text.contains('\n') && !text.starts_with("//") && !text.starts_with("/*") {
        *code += marked_text::to_code(text);
        return;
    }
    let mut all = text.split('\n');
    push_verbatim(code, all.next().unwrap_or(""));
    let indents = all.clone().filter(|line| !line.trim_matches(lines::BLANKS).is_empty());
    let shared = indents.map(|line| lines::skip_blanks(line, 0)).min().unwrap_or(0);
    for line in all {
        let line = line.get(shared..).filter(|rest| !rest.trim_matches(lines::BLANKS).is_empty()).unwrap_or("");
        *code += "\n";
        if text.starts_with("/*") && line.starts_with('*') {
            push_verbatim(code, " ");
        }
        push_verbatim(code, line);
    }
}

fn push_verbatim(code: &mut Code, line: &str) {
    for piece in marked_text::to_code(line).pieces() {
        match piece {
            Piece::Text(text) => *code += Piece::Verbatim(text),
            other => *code += other,
        }
    }
}
