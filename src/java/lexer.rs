//! Splits source text into tokens and comments, and pairs the brackets.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::escapes;
use super::tokens::{Kind, Token, Tokens};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::text::{Span, lines};

/// How deep brackets of any kind may nest.
pub const MAX_NESTING: usize = 500;

const CONFLICT_MARKERS: [&str; 4] = ["<<<<<<<", "=======", ">>>>>>> ", "|||||||"];
const CONTROL_Z: u8 = 0x1a;
static COMMENT_END: LazyLock<Finder> = LazyLock::new(|| Finder::new("*/"));

/// Most bytes of a file are looked up in these, which is quicker than comparing them.
type ByteSet = [bool; 256];

macro_rules! byte_set {
    ($($bytes:pat_param)|+) => {{
        let (mut set, mut byte) = ([false; 256], 0);
        while byte < set.len() {
            set[byte] = matches!(byte as u8, $($bytes)|+);
            byte += 1;
        }
        set
    }};
}

static BLANKS: ByteSet = byte_set!(b' ' | b'\t' | b'\n' | b'\r' | 0x0c);
/// Java ignores most control characters inside a name.
static WORD_PARTS: ByteSet =
    byte_set!(b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'$' | 0x7f.. | 0..=8 | 0x0e..=0x19 | 0x1b);

pub fn tokenize(source: &str) -> Result<Tokens<'_>, Diagnostic> {
    let (text, shifts) = escapes::translate(source);
    let mut lexer =
        Lexer { text: &text, list: Vec::with_capacity(text.len() / 4), comments: Vec::new(), open: Vec::new() };
    let result = lexer.run();
    let (list, comments) = (lexer.list, lexer.comments);
    let tokens = Tokens::new(source, text, shifts, list, comments);
    let Err(error) = result else { return Ok(tokens) };
    if error.problem == Problem::Syntax
        && let Some(conflict) = conflict(source)
    {
        return Err(conflict);
    }
    Err(Diagnostic { span: error.span.map(|span| tokens.in_source(span)), ..error })
}

/// Gives the comments and the quoted literals of a fragment, whose brackets need not pair. A broken one ends the list.
pub fn comments_and_quotes(fragment: &str) -> Vec<Span> {
    let (bytes, mut found, mut start) = (fragment.as_bytes(), Vec::new(), 0);
    while start < bytes.len() {
        let end = match bytes[start..] {
            [b'/', b'/', ..] => Some(lines::end(fragment, start)),
            [b'/', b'*', ..] => COMMENT_END.find(&bytes[start + 2..]).map(|length| start + length + 4),
            [b'"' | b'\'', ..] => quoted_end(bytes, start).ok(),
            _ => {
                start += 1;
                continue;
            }
        };
        let Some(end) = end else { break };
        found.push(Span::new(start, end));
        start = end;
    }
    found
}

pub fn syntax_error(span: Span, cause: impl Into<String>) -> Diagnostic {
    Problem::Syntax.at(span, cause, "mend the file so that javac accepts it, then run again")
}

/// A conflict explains whatever error came first, even one inside a comment or a literal.
fn conflict(source: &str) -> Option<Diagnostic> {
    let mut all = lines::within(source, Span::new(0, source.len()));
    let marker = all.find(|line| line.of(source).starts_with(CONFLICT_MARKERS[0]))?;
    Some(Problem::Syntax.at(marker, "the file has merge conflict markers", "resolve the conflict, then run again"))
}

struct Lexer<'a> {
    text: &'a str,
    list: Vec<Token>,
    comments: Vec<Span>,
    /// These are the indexes of the brackets that are open.
    open: Vec<usize>,
}

impl Lexer<'_> {
    fn run(&mut self) -> Result<(), Diagnostic> {
        let bytes = self.text.as_bytes();
        let mut start = run_end(bytes, 0, &BLANKS);
        while let Some(&byte) = bytes.get(start) {
            let next = bytes.get(start + 1).copied().unwrap_or(0);
            let end = match byte {
                CONTROL_Z => break,
                b'/' if next == b'/' => self.comment(start, lines::end(self.text, start)),
                b'/' if next == b'*' => match COMMENT_END.find(&bytes[start + 2..]) {
                    Some(length) => self.comment(start, start + length + 4),
                    None => return Err(failure(start, 2, "this comment is never closed")),
                },
                b'"' | b'\'' => self.push(Kind::Literal, start, quoted_end(bytes, start)?),
                b'0'..=b'9' => self.push(Kind::Literal, start, number_end(bytes, start)),
                b'.' if next.is_ascii_digit() => self.push(Kind::Literal, start, number_end(bytes, start)),
                _ if WORD_PARTS[usize::from(byte)] => self.push(Kind::Word, start, run_end(bytes, start, &WORD_PARTS)),
                _ => self.symbol(byte, start)?,
            };
            start = run_end(bytes, end, &BLANKS);
        }
        match self.open.last().map(|&index| self.list[index].span().start) {
            Some(start) => Err(failure(start, 1, format!("this `{}` is never closed", char::from(bytes[start])))),
            None => Ok(()),
        }
    }

    fn comment(&mut self, start: usize, end: usize) -> usize {
        self.comments.push(Span::new(start, end));
        end
    }

    fn push(&mut self, kind: Kind, start: usize, end: usize) -> usize {
        self.list.push(Token::new(kind, Span::new(start, end)));
        end
    }

    fn symbol(&mut self, byte: u8, start: usize) -> Result<usize, Diagnostic> {
        let index = self.list.len();
        self.push(Kind::Symbol(byte), start, start + 1);
        match byte {
            b'(' | b'[' | b'{' if self.open.len() == MAX_NESTING => {
                let cause = format!("brackets nest deeper than the limit of {MAX_NESTING} levels");
                return Err(Problem::Limit.at(Span::new(start, start + 1), cause, "flatten the code"));
            }
            b'(' | b'[' | b'{' => self.open.push(index),
            b')' | b']' | b'}' => self.close(byte, index)?,
            b'<' | b'=' | b'>' | b'|' if self.is_conflict_marker(start) => {
                return Err(failure(start, 7, "this line is a merge conflict marker"));
            }
            b'#' | b'`' | b'\\' => return Err(failure(start, 1, "this character has no meaning in Java")),
            _ => {}
        }
        Ok(start + 1)
    }

    fn close(&mut self, byte: u8, index: usize) -> Result<(), Diagnostic> {
        let start = self.list[index].span().start;
        let Some(opener) = self.open.pop() else {
            return Err(failure(start, 1, format!("this `{}` closes nothing", char::from(byte))));
        };
        let opener_start = self.list[opener].span().start;
        let opening = self.text.as_bytes()[opener_start];
        if !matches!((opening, byte), (b'(', b')') | (b'[', b']') | (b'{', b'}')) {
            let culprit = if opening == b'{' { start } else { opener_start };
            let cause = format!("a `{}` is closed by `{}`", char::from(opening), char::from(byte));
            return Err(failure(culprit, 1, cause));
        }
        self.list[opener].pair_with(index);
        self.list[index].pair_with(opener);
        Ok(())
    }

    fn is_conflict_marker(&self, start: usize) -> bool {
        (start == 0 || matches!(self.text.as_bytes()[start - 1], b'\n' | b'\r'))
            && CONFLICT_MARKERS.iter().any(|marker| self.text[start..].starts_with(marker))
    }
}

fn failure(start: usize, length: usize, cause: impl Into<String>) -> Diagnostic {
    syntax_error(Span::new(start, start + length), cause)
}

/// Gives the first offset from `start` on whose byte is not in the set.
#[inline(always)]
fn run_end(bytes: &[u8], start: usize, set: &ByteSet) -> usize {
    let (chunks, rest) = bytes[start..].as_chunks::<4>();
    let is_outside = |&byte: &u8| !set[usize::from(byte)];
    // The compiler unrolls the search in a chunk, which halves the instructions for a byte.
    for (index, chunk) in chunks.iter().enumerate() {
        if let Some(offset) = chunk.iter().position(is_outside) {
            return start + index * chunk.len() + offset;
        }
    }
    bytes.len() - rest.len() + rest.iter().position(is_outside).unwrap_or(rest.len())
}

/// The sign of an exponent comes out as an operator, which changes no declaration.
fn number_end(bytes: &[u8], start: usize) -> usize {
    let length = bytes[start..].iter().position(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_' && byte != b'.');
    length.map_or(bytes.len(), |length| start + length)
}

fn quoted_end(bytes: &[u8], start: usize) -> Result<usize, Diagnostic> {
    let is_block = bytes[start..].starts_with(b"\"\"\"");
    let quote = &bytes[start..start + if is_block { 3 } else { 1 }];
    let mut position = start + quote.len();
    loop {
        match bytes.get(position) {
            Some(b'\\') => position += 2,
            Some(&byte) if byte == quote[0] && bytes[position..].starts_with(quote) => {
                return Ok(position + quote.len());
            }
            Some(&byte) if is_block || !matches!(byte, b'\n' | b'\r') => position += 1,
            _ => return Err(failure(start, quote.len(), "this literal is never closed")),
        }
    }
}
