//! Questions about the line around an offset. A line ends with LF, CRLF or a lone CR, as in Java.

use super::Span;

pub const BLANKS: [char; 3] = [' ', '\t', '\u{c}'];
pub const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub fn start(text: &str, offset: usize) -> usize {
    memchr::memrchr2(b'\n', b'\r', &text.as_bytes()[..offset]).map_or(0, |found| found + 1)
}

/// Gives the offset of the line's terminator, or the end of the text.
pub fn end(text: &str, offset: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text.as_bytes()[offset..]).map_or(text.len(), |found| offset + found)
}

/// Gives where the next line starts, if only blanks stand between `offset` and the end of its line.
pub fn next_if_rest_is_blank(text: &str, offset: usize) -> Option<usize> {
    let end = skip_blanks(text, offset);
    match &text.as_bytes()[end..] {
        [b'\r', b'\n', ..] => Some(end + 2),
        [b'\r' | b'\n', ..] => Some(end + 1),
        [] => Some(end),
        _ => None,
    }
}

pub fn skip_blanks(text: &str, offset: usize) -> usize {
    text.len() - text[offset..].trim_start_matches(BLANKS).len()
}

pub fn skip_blanks_back(text: &str, offset: usize) -> usize {
    text[..offset].trim_end_matches(BLANKS).len()
}

pub fn is_first_on_line(text: &str, offset: usize) -> bool {
    let before = &text[..skip_blanks_back(text, offset)];
    before.is_empty() || before.ends_with(LINE_ENDS)
}

/// Tells whether the line above the one that starts at `line_start` is blank, or there is none.
pub fn follows_blank_line(text: &str, line_start: usize) -> bool {
    let before = &text[..line_start];
    let above = before.strip_suffix("\r\n").or(before.strip_suffix(LINE_ENDS)).unwrap_or(before);
    is_first_on_line(text, above.len())
}

pub fn indent_at(text: &str, offset: usize) -> &str {
    let start = start(text, offset);
    &text[start..skip_blanks(text, start)]
}

/// Gives the line around `offset`, or the part of a long one that is nearest, for a message.
pub fn excerpt(text: &str, offset: usize) -> &str {
    const REACH: usize = 60;
    let from = start(text, offset).max(text.floor_char_boundary(offset.saturating_sub(REACH)));
    text[from..end(text, offset).min(text.floor_char_boundary(offset + REACH))].trim()
}

/// Gives the lines within `span`, without their terminators.
pub fn within(text: &str, span: Span) -> impl Iterator<Item = Span> {
    let mut next = Some(span.start);
    std::iter::from_fn(move || {
        let start = next?;
        let end = end(&text[..span.end], start);
        next = next_if_rest_is_blank(text, end).filter(|_| end < span.end);
        Some(Span::new(start, end))
    })
}

/// Turns ascending offsets into lines and columns, both from 1, in one pass over the text.
#[derive(Clone)]
pub struct Positions<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
    column: usize,
}

impl<'a> Positions<'a> {
    pub fn new(text: &'a str) -> Positions<'a> {
        Positions { text, offset: 0, line: 1, column: 1 }
    }

    pub fn at(&mut self, offset: usize) -> (usize, usize) {
        if offset < self.offset {
            *self = Positions::new(self.text);
        }
        for (index, line) in within(self.text, Span::new(self.offset, offset)).enumerate() {
            if index > 0 {
                (self.line, self.column) = (self.line + 1, 1);
            }
            // An editor gives the byte order mark no column.
            let is_marked = line.start == 0 && line.of(self.text).starts_with('\u{feff}');
            self.column += line.of(self.text).chars().count() - usize::from(is_marked);
        }
        self.offset = offset;
        (self.line, self.column)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_end_counts_once() {
        let text = "a\r\nb\rc\né d";
        let mut positions = Positions::new(text);
        let found = ['b', 'c', 'd', 'a'].map(|letter| positions.at(text.find(letter).unwrap()));
        assert_eq!(found, [(2, 1), (3, 1), (4, 3), (1, 1)]);
    }

    #[test]
    fn a_crlf_is_not_a_blank_line() {
        assert!(!follows_blank_line("a\r\nb", 3));
        assert!(follows_blank_line("a\r\n \r\nb", 6));
    }
}
