//! Takes over what a formatter did after the migration, so that Git doesn't see it as a change of that side.

use crate::base::text::{Span, align, lines};
use crate::java;

/// The tokens and comments of a text, in order.
struct Parts<'a> {
    text: &'a str,
    spans: Vec<Span>,
}

/// What a formatter has made of each part of a base, and of the blanks before it.
pub struct Formatting<'a> {
    base: Parts<'a>,
    formatted: Parts<'a>,
    /// Each part of the base has its place among the formatted ones, unless it was edited.
    places: Vec<Option<usize>>,
}

impl<'a> Parts<'a> {
    fn of(text: &'a str) -> Option<Parts<'a>> {
        Some(Parts { text, spans: java::lexemes(text)? })
    }

    fn part(&self, index: usize) -> &'a str {
        self.spans[index].of(self.text)
    }

    fn blanks_before(&self, index: usize) -> &'a str {
        &self.text[index.checked_sub(1).map_or(0, |previous| self.spans[previous].end)..self.spans[index].start]
    }

    /// A formatter reflows the words of a comment.
    fn keys(&self) -> Vec<String> {
        let key = |part: &str| {
            let is_comment = part.starts_with("/*") || part.starts_with("//");
            if is_comment {
                part.replace(|it: char| it.is_whitespace() || it == '*', "") + &part[..2]
            } else {
                part.to_owned()
            }
        };
        (0..self.spans.len()).map(|index| key(self.part(index))).collect()
    }

    fn line_starts(&self) -> Vec<usize> {
        lines::within(self.text, Span::new(0, self.text.len())).map(|line| line.start).collect()
    }

    /// Gives for each part the place of the same one in `base`, if its line is there too.
    fn places_in(&self, base: &Parts) -> Vec<Option<usize>> {
        let [base_lines, own_lines] = [base.text, self.text]
            .map(|text| Vec::from_iter(lines::within(text, Span::new(0, text.len())).map(|line| line.of(text))));
        let (same_lines, starts, base_starts) =
            (align(&base_lines, &own_lines), self.line_starts(), base.line_starts());
        let place = |index: usize| {
            let start = self.spans[index].start;
            let line = starts.partition_point(|&it| it <= start) - 1;
            let offset = base_starts[same_lines[line]?] + start - starts[line];
            let place = base.spans.binary_search_by_key(&offset, |span| span.start).ok()?;
            (base.part(place) == self.part(index)).then_some(place)
        };
        (0..self.spans.len()).map(place).collect()
    }
}

impl<'a> Formatting<'a> {
    pub fn between(base: &'a str, formatted: &'a str) -> Option<Formatting<'a>> {
        let (base, formatted) = (Parts::of(base)?, Parts::of(formatted)?);
        let keys = [formatted.keys(), base.keys()];
        let [old, new] = keys.each_ref().map(|keys| Vec::from_iter(keys.iter().map(String::as_str)));
        let places = align(&old, &new);
        Some(Formatting { base, formatted, places })
    }

    /// Formats the lines that a text shares with the base. Its tokens stay the same.
    pub fn apply(&self, text: &str) -> Option<String> {
        let (parts, mut result) = (Parts::of(text)?, String::new());
        let mut previous: Option<(usize, usize)> = None;
        for (index, place) in parts.places_in(&self.base).into_iter().enumerate() {
            let (mut blanks, mut part) = (parts.blanks_before(index), parts.part(index));
            let places = place.and_then(|in_base| Some((in_base, self.places[in_base]?)));
            if let Some((in_base, in_formatted)) = places {
                let new_blanks = self.formatted.blanks_before(in_formatted);
                // Where something else goes before, as a comment may, only a line break is safe.
                let follows_alike = previous.is_some_and(|it| (it.0 + 1, it.1 + 1) == (in_base, in_formatted));
                if follows_alike && blanks == self.base.blanks_before(in_base) {
                    blanks = new_blanks;
                } else if let Some(((kept, _), (_, indent))) =
                    blanks.rsplit_once('\n').zip(new_blanks.rsplit_once('\n'))
                {
                    result.extend([kept, "\n"]);
                    blanks = indent;
                }
                part = self.formatted.part(in_formatted);
            }
            result.extend([blanks, part]);
            previous = places;
        }
        Some(result + &text[parts.spans.last().map_or(0, |last| last.end)..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BASE: &str =
        "class A {\n    /** The size. */\n    int f(int a,\n            int b) {\n        return a;\n    }\n}\n";
    const FORMATTED: &str = "class A {\n  /**\n   * The size.\n   */\n  int f(int a, int b) { return a; }\n}\n";

    #[test]
    fn the_base_becomes_the_formatted_text() {
        assert_eq!(Formatting::between(BASE, FORMATTED).unwrap().apply(BASE).unwrap(), FORMATTED);
    }

    #[test]
    fn a_new_comment_swallows_no_code() {
        let edited =
            BASE.replace("int a,", "int a, // first").replace("        return", "        // why\n        return");
        let result = Formatting::between(BASE, FORMATTED).unwrap().apply(&edited).unwrap();
        assert_eq!(Parts::of(&result).unwrap().keys(), Parts::of(&edited).unwrap().keys(), "{result}");
    }
}
