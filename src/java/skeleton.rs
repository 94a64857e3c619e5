//! The text that the parser sees: the shape of the declarations and little else.
//!
//! Every name is `a`, every literal `'a'`, annotations and patterns are gone, and so are the contents of
//! blocks that hold nothing of Lombok's. That is quick to parse, and it leaves out all the valid Java
//! that the grammar gets wrong.

use std::ops::Range;

use super::tokens::{Kind, Tokens};
use crate::base::identifiers::is_keyword;

/// The tokens where something of Lombok's stands.
pub struct Marks(Vec<bool>);

/// For each token, the number of marks before it.
pub struct MarkCounts(Vec<u32>);

impl Marks {
    pub fn new(tokens: &Tokens) -> Marks {
        Marks(vec![false; tokens.len() + 1])
    }

    pub fn set(&mut self, index: usize) {
        self.0[index] = true;
    }

    pub fn set_all_braces(&mut self, tokens: &Tokens) {
        (0..tokens.len()).filter(|&index| tokens.is(index, b'{')).for_each(|index| self.set(index));
    }

    pub fn counted(self) -> MarkCounts {
        let mut count = 0;
        let count_before = |is_set: bool| {
            count += u32::from(is_set);
            count - u32::from(is_set)
        };
        MarkCounts(self.0.into_iter().map(count_before).collect())
    }
}

impl MarkCounts {
    pub fn any(&self, range: Range<usize>) -> bool {
        self.0[range.end] > self.0[range.start]
    }
}

pub struct Skeleton {
    pub text: String,
    /// For each byte of the text, this has the token that it stands for.
    token_at: Vec<u32>,
    /// These are in order, and none lies within another.
    pub members: Vec<Member>,
}

/// A member of a type that reads the same in any other type of its kind.
pub struct Member {
    pub bytes: Range<usize>,
    pub is_in_interface: bool,
}

/// The inside of a pair of brackets, or the file.
#[derive(Clone, Copy, Default)]
struct Scope {
    /// This says whether declarations stand here, as opposed to statements or expressions.
    holds_members: bool,
    /// The components' annotations bear on a record's compact constructor.
    keeps_every_body: bool,
    /// This is the keyword of the type whose body this is.
    owner: Option<usize>,
    member_start: usize,
    /// This is where the member starts in the skeleton's text.
    member_offset: usize,
    /// A closing brace ends no member here.
    is_in_initializer: bool,
    /// This is the keyword of the type declaration that is being read.
    type_keyword: Option<usize>,
}

impl Skeleton {
    pub fn build(tokens: &Tokens, marks: &MarkCounts, start: usize) -> Skeleton {
        let scope = Scope { holds_members: true, member_start: start, ..Scope::default() };
        let (text, token_at) = (String::with_capacity(2 * tokens.len()), Vec::with_capacity(2 * tokens.len()));
        let skeleton = Skeleton { text, token_at, members: Vec::new() };
        let mut builder = Builder { tokens, marks, skeleton, scope, outer: Vec::new() };
        let mut index = start;
        while let Some(kind) = tokens.kind(index) {
            index = match kind {
                Kind::Word => builder.word(index),
                Kind::Literal => builder.emit("'a'", index),
                Kind::Symbol(symbol) => builder.symbol(symbol, index),
            };
        }
        builder.skeleton
    }

    /// Gives the tokens that a range of the text stands for.
    pub fn tokens(&self, bytes: Range<usize>) -> Range<usize> {
        let token = |byte: usize| self.token_at.get(byte).or(self.token_at.last()).map_or(0, |&index| index as usize);
        token(bytes.start)..token(bytes.end.max(bytes.start + 1) - 1) + 1
    }
}

struct Builder<'a> {
    tokens: &'a Tokens<'a>,
    marks: &'a MarkCounts,
    skeleton: Skeleton,
    scope: Scope,
    outer: Vec<Scope>,
}

// Each method writes what stands for the token at `index` and gives the next index to look at.
impl Builder<'_> {
    #[inline(always)]
    fn emit(&mut self, text: &str, index: usize) -> usize {
        let is_letter = |byte: &u8| byte.is_ascii_alphabetic();
        let skeleton = &mut self.skeleton;
        if skeleton.text.as_bytes().last().is_some_and(is_letter) && text.as_bytes().first().is_some_and(is_letter) {
            skeleton.text.push(' ');
            skeleton.token_at.push(index as u32);
        }
        // All of it is ASCII, and most is one letter.
        for byte in text.bytes() {
            skeleton.text.push(char::from(byte));
            skeleton.token_at.push(index as u32);
        }
        index + 1
    }

    fn word(&mut self, index: usize) -> usize {
        let tokens = self.tokens;
        // Most words are names, and no keyword has any other letter.
        if !tokens.bytes(index).iter().all(u8::is_ascii_lowercase) {
            return self.emit("a", index);
        }
        let word = tokens.text(index);
        if tokens.declares_type(index) {
            self.scope.type_keyword = Some(index);
            return self.emit(word, index);
        }
        match word {
            "case" => self.case_label(index),
            "instanceof" => self.pattern(index),
            "default" if self.scope.owner.is_some_and(|keyword| tokens.is(keyword, b'@')) => {
                self.until(index, |end| tokens.is(end, b';'))
            }
            // As plain calls, these may follow other statements.
            "this" | "super" if tokens.is(index + 1, b'(') && tokens.previous(index) != ">" => self.emit("a", index),
            "non" if tokens.text(index + 1) == "-" && self.is_sealed_modifier(index + 2) => {
                self.emit("sealed", index);
                index + 3
            }
            "sealed" if self.is_sealed_modifier(index) => self.emit(word, index),
            "permits"
                if self.scope.type_keyword.is_some_and(|keyword| keyword + 1 < index) && tokens.is_word(index + 1) =>
            {
                self.emit(word, index)
            }
            "yield" if self.is_yield_statement(index) => self.emit("return", index),
            _ => self.emit(if is_keyword(word) { word } else { "a" }, index),
        }
    }

    fn symbol(&mut self, symbol: u8, index: usize) -> usize {
        let tokens = self.tokens;
        match symbol {
            b'@' if tokens.text(index + 1) == "interface" => {
                self.scope.type_keyword = Some(index);
                return self.emit("interface", index) + 1;
            }
            b'@' => return tokens.annotation_end(index).unwrap_or_else(|| self.emit("@", index)),
            b'.' if tokens.is(index + 1, b'.') && tokens.is(index + 2, b'.') => {
                self.emit("[", index);
                return self.emit("]", index + 2);
            }
            b'{' if self.scope.holds_members => return self.member_body(index),
            b'{' | b'(' | b'[' => self.enter(Scope::default()),
            b'}' | b')' | b']' => self.scope = self.outer.pop().unwrap_or_default(),
            b'=' => self.scope.is_in_initializer = true,
            _ => {}
        }
        self.emit(tokens.text(index), index);
        if matches!(symbol, b';' | b'}') {
            self.end_member(index);
        }
        // `a - -b` must not become `a--b`, nor `a / *` a comment.
        let is_operator =
            |index: usize| matches!(tokens.kind(index), Some(Kind::Symbol(next)) if b"+-*/&|<>=:".contains(&next));
        if is_operator(index) && is_operator(index + 1) && !tokens.touches_next(index) {
            self.emit(" ", index);
        }
        index + 1
    }

    fn enter(&mut self, scope: Scope) {
        self.outer.push(std::mem::replace(&mut self.scope, scope));
    }

    fn end_member(&mut self, last: usize) {
        (self.scope.member_start, self.scope.type_keyword) = (last + 1, None);
        let Some(owner) = self.scope.owner else { return };
        if self.scope.is_in_initializer && !self.tokens.is(last, b';') {
            return;
        }
        let Skeleton { text, members, .. } = &mut self.skeleton;
        let bytes = self.scope.member_offset..text.len();
        (self.scope.member_offset, self.scope.is_in_initializer) = (text.len(), false);
        let keyword = self.tokens.text(owner);
        // An enum's constants could be taken for constructors.
        if keyword != "enum" && members.last().is_none_or(|inner| inner.bytes.end <= bytes.start) {
            members.push(Member { bytes, is_in_interface: matches!(keyword, "interface" | "@") });
        }
    }

    fn member_body(&mut self, open: usize) -> usize {
        let close = self.tokens.partner(open);
        self.emit("{", open);
        if let Some(keyword) = self.scope.type_keyword {
            self.enter(Scope {
                holds_members: true,
                keeps_every_body: self.tokens.text(keyword) == "record" && self.marks.any(keyword + 1..open),
                owner: Some(keyword),
                member_start: open + 1,
                member_offset: self.skeleton.text.len(),
                is_in_initializer: false,
                type_keyword: None,
            });
        } else if self.scope.keeps_every_body || self.marks.any(self.scope.member_start..close) {
            self.enter(Scope::default());
        } else {
            self.emit("}", close);
            self.end_member(close);
            return close + 1;
        }
        open + 1
    }

    /// Skips to the first token of this scope for which `is_end` holds.
    fn until(&self, start: usize, mut is_end: impl FnMut(usize) -> bool) -> usize {
        let tokens = self.tokens;
        let mut rest = tokens.top_level(start..tokens.len());
        rest.find(|&index| matches!(tokens.text(index), "}" | ")" | "]" | ";") || is_end(index)).unwrap_or(tokens.len())
    }

    fn case_label(&mut self, keyword: usize) -> usize {
        let tokens = self.tokens;
        self.emit("case a", keyword);
        let mut open_conditionals = 0;
        self.until(keyword + 1, |index| match tokens.text(index) {
            "-" => tokens.is(index + 1, b'>'),
            "?" if !matches!(tokens.previous(index), "<" | ",") => {
                open_conditionals += 1;
                false
            }
            ":" => {
                open_conditionals -= 1;
                open_conditionals < 0
            }
            _ => false,
        })
    }

    fn pattern(&mut self, keyword: usize) -> usize {
        let tokens = self.tokens;
        self.emit("instanceof", keyword);
        let start = keyword + 1 + usize::from(tokens.text(keyword + 1) == "final");
        let mut end = tokens.name_end(start);
        if tokens.is(end, b'<') {
            let mut depth = 0;
            end = 1 + self.until(end, |index| {
                depth += i32::from(tokens.is(index, b'<')) - i32::from(tokens.is(index, b'>'));
                depth == 0
            });
        }
        if tokens.is(end, b'(') { self.emit("a", tokens.partner(end)) } else { start }
    }

    fn is_sealed_modifier(&self, index: usize) -> bool {
        let next = self.tokens.text(index + 1);
        self.tokens.text(index) == "sealed" && (next == "@" || (is_keyword(next) && next != "instanceof"))
    }

    fn is_yield_statement(&self, index: usize) -> bool {
        let tokens = self.tokens;
        let assigns = |operator: usize| tokens.is(operator, b'=') || tokens.is(operator, b';');
        let is_variable = match tokens.kind(index + 1) {
            Some(Kind::Symbol(b'+' | b'-')) => {
                assigns(index + 2) || (tokens.text(index + 1) == tokens.text(index + 2) && assigns(index + 3))
            }
            Some(Kind::Symbol(symbol)) => !matches!(symbol, b'(' | b'!' | b'~'),
            _ => tokens.text(index + 1) == "instanceof",
        };
        !self.scope.holds_members
            && !is_variable
            && matches!(tokens.previous(index), ";" | "{" | "}" | ":" | ")" | "else")
    }
}
