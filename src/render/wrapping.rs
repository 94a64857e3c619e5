//! Breaks a generated line that is too long.

use crate::base::text::{Style, lines};
use crate::config::Wrapping;
use crate::java::model::Wrap;

const DEFAULT_TAB: usize = 4;
const DEFAULT_CONTINUATION_LEVELS: usize = 2;
/// A line breaks before these.
const OPERATORS: [&str; 9] = ["extends ", "throws ", "+ ", "? ", ": ", "&& ", "== ", "!= ", "instanceof "];
const KEYWORDS_BEFORE_NO_BREAK: [&str; 8] = ["return", "throw", "new", "if", "for", "extends", "class", "static"];

pub struct Margins {
    width: usize,
    tab: usize,
    /// A wrapped line goes on with these blanks after its own indent.
    pub continuation: String,
}

impl Margins {
    pub fn new(wrapping: Wrapping, style: &Style) -> Margins {
        let tab = wrapping.tab.unwrap_or(DEFAULT_TAB);
        let continuation = match wrapping.continuation {
            Some(columns) if style.indent.starts_with('\t') => "\t".repeat(columns.div_ceil(tab)),
            Some(columns) => " ".repeat(columns),
            None => style.indent.repeat(DEFAULT_CONTINUATION_LEVELS),
        };
        Margins { width: wrapping.width(), tab, continuation }
    }

    /// Only the first line of `text` counts.
    pub fn fits(&self, indent: &str, text: &str) -> bool {
        let is_surely_short = indent.len() * self.tab + text.len() <= self.width;
        is_surely_short || self.columns(indent) + self.columns(text) <= self.width
    }

    fn columns(&self, text: &str) -> usize {
        let first_line = &text[..lines::end(text, 0)];
        let tabs = memchr::memchr_iter(b'\t', first_line.as_bytes()).count();
        first_line.chars().count() + tabs * self.tab.saturating_sub(1)
    }

    /// Gives the lines with their indents. `breaks` are the places that the line offers, and `has_source` says that it
    /// holds written code, which is broken nowhere else.
    pub fn wrap(&self, indent: &str, line: &str, breaks: &[(usize, Wrap)], has_source: bool) -> Vec<String> {
        let continuation = [indent, &self.continuation].concat();
        let mut wrapped = Vec::new();
        let mut current = [indent, &line[..breaks.first().map_or(line.len(), |&(first, _)| first)]].concat();
        let ends = breaks.iter().skip(1).map(|&(position, _)| position).chain([line.len()]);
        for (&(position, wrap), end) in breaks.iter().zip(ends) {
            let piece = &line[position..end];
            if wrap != Wrap::Fill || !self.fits(&current, piece) {
                wrapped.push(std::mem::replace(&mut current, [&continuation, piece.trim_start()].concat()));
            } else {
                current.push_str(piece);
            }
        }
        wrapped.push(current);
        if has_source {
            wrapped
        } else {
            wrapped.into_iter().flat_map(|line| self.force(line, &continuation)).collect()
        }
    }

    /// Breaks between any two tokens where a person might, until the parts fit or no such place is left.
    fn force(&self, mut line: String, continuation: &str) -> Vec<String> {
        let mut parts = Vec::new();
        while !self.fits("", &line) {
            let is_useful =
                |&(position, _): &(usize, Cost)| self.columns(&line[..position]) > self.columns(continuation);
            let places: Vec<(usize, Cost)> = break_places(&line).into_iter().filter(is_useful).collect();
            let fitting = places.iter().rev().filter(|(position, _)| self.fits("", line[..*position].trim_end()));
            let leaves_too_much = |position: usize| !self.fits(continuation, &line[position..]);
            let best = fitting.min_by_key(|&&(position, cost)| (leaves_too_much(position), cost)).or(places.first());
            let Some(&(position, _)) = best else { break };
            parts.push(line[..position].trim_end().to_owned());
            line = [continuation, &line[position..]].concat();
        }
        parts.push(line);
        parts
    }
}

/// A break is the worse the more type arguments it tears apart, then the less usual it is, and then the deeper it lies.
type Cost = (usize, bool, usize);

/// Gives the offsets at which a new line could start. A comment or a text block ends the search.
fn break_places(line: &str) -> Vec<(usize, Cost)> {
    let bytes = line.as_bytes();
    let (mut places, mut angles, mut parentheses) = (Vec::new(), 0_usize, 0_usize);
    let mut position = line.len() - line.trim_start().len();
    if line[position..].starts_with('*') {
        return places;
    }
    while let Some(&byte) = bytes.get(position) {
        let (previous, rest) = (bytes[position.saturating_sub(1)], &bytes[position + 1..]);
        match byte {
            b'/' if matches!(rest.first(), Some(b'/' | b'*')) => break,
            b'"' if rest.starts_with(b"\"\"") => break,
            b'"' | b'\'' => position = end_of_literal(bytes, position),
            b'<' if rest.first() != Some(&b' ') && rest.first() != Some(&b'<') => angles += 1,
            b'>' if previous != b' ' && previous != b'-' => angles = angles.saturating_sub(1),
            b'(' => {
                parentheses += 1;
                if previous != b' ' && previous != b'(' && rest.first().is_some_and(|&next| next != b')') {
                    places.push((position + 1, (angles, false, parentheses)));
                }
            }
            b')' => parentheses = parentheses.saturating_sub(1),
            b' ' if !matches!(rest.first(), None | Some(b'{' | b' ')) && !rest.starts_with(b"= ") => {
                let follows_assignment = line[..position].ends_with(" =");
                let is_before_operator =
                    angles == 0 && OPERATORS.iter().any(|operator| rest.starts_with(operator.as_bytes()));
                let ends_name = previous.is_ascii_alphanumeric() || matches!(previous, b'>' | b']' | 0x80..);
                let is_usual = previous == b',' || follows_assignment || is_before_operator;
                let word = line[..position].rsplit([' ', '(']).next().unwrap_or("");
                if is_usual || (ends_name && !KEYWORDS_BEFORE_NO_BREAK.contains(&word)) {
                    places.push((position + 1, (angles, !is_usual, parentheses)));
                }
            }
            _ => {}
        }
        position += 1;
    }
    places
}

fn end_of_literal(bytes: &[u8], start: usize) -> usize {
    let mut position = start + 1;
    while bytes.get(position).is_some_and(|&byte| byte != bytes[start]) {
        position += if bytes[position] == b'\\' { 2 } else { 1 };
    }
    position
}

#[cfg(test)]
mod tests {
    use super::*;

    fn forced(line: &str) -> String {
        Margins { width: 40, tab: 4, continuation: "  ".to_owned() }.wrap("", line, &[], false).join("|")
    }

    #[test]
    fn a_line_without_breaks_of_its_own_breaks_where_a_person_would() {
        assert_eq!(
            forced("void setNames(Map<String, Object> theNames) {"),
            "void setNames(|  Map<String, Object> theNames) {"
        );
        assert_eq!(
            forced("this.aVeryLongFieldName = aVeryLongFieldName;"),
            "this.aVeryLongFieldName =|  aVeryLongFieldName;"
        );
        assert_eq!(
            forced("class Builder<C extends Car, B extends Builder<C, B>>"),
            "class Builder<C extends Car,|  B extends Builder<C, B>>"
        );
    }

    #[test]
    fn literals_and_comments_stay_whole() {
        for line in [
            r#""a literal, with (blanks) and an escaped \" in it";"#,
            "// a comment, with (blanks) in it, that is long",
        ] {
            assert_eq!(forced(line), line);
        }
    }
}
