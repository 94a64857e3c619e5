//! The layout engine: it chooses where a line breaks, from the groups and the places that its code offers.
//!
//! The `pretty` crate works alike. But it indents by a number of spaces, and knows neither tabs nor CRLF.

use crate::base::text::{Style, lines};
use crate::config::Wrapping;
use crate::java::model::Wrap;

const DEFAULT_TAB: usize = 4;
const DEFAULT_CONTINUATION_LEVELS: usize = 2;

pub struct Margins {
    width: usize,
    tab: usize,
    /// A wrapped line goes on with these blanks after the indent of the line on which its group starts.
    continuation: String,
    /// This is for a line that opens a block, whose rest should not line up with the block's statements.
    header_continuation: String,
    line_end: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    GroupStart,
    GroupEnd,
    Wrap(Wrap),
    /// A comment needs a break here, and so its group has to break.
    Forced,
}

/// The marks of a line are in order. Each comes with its offset in the unbroken text.
pub type Marks = Vec<(usize, Mark)>;

struct Group {
    indent: String,
    is_broken: bool,
}

/// How far the text after a mark goes before it can break again.
#[derive(Clone, Copy)]
struct Reach {
    /// For a wrap, the next one of its group. For a group or its last wrap, the first one after the group.
    whole: usize,
    /// The very next wrap, which may lie in an inner group.
    head: usize,
    has_forced: bool,
}

impl Margins {
    /// A setting wins over the file's own habit.
    pub fn new(wrapping: Wrapping, style: &Style) -> Margins {
        let tab = wrapping.tab.unwrap_or(DEFAULT_TAB);
        let usual = || style.indent.repeat(DEFAULT_CONTINUATION_LEVELS);
        let continuation = match wrapping.continuation {
            Some(columns) if style.indent.starts_with('\t') => "\t".repeat(columns.div_ceil(tab)),
            Some(columns) => " ".repeat(columns),
            None => style.continuation.clone().unwrap_or_else(usual),
        };
        let would_line_up = wrapping.continuation.is_none() && continuation == style.indent;
        let header_continuation = if would_line_up { usual() } else { continuation.clone() };
        Margins { width: wrapping.width(), tab, continuation, header_continuation, line_end: style.line_end }
    }

    /// Only the first line of `text` counts.
    pub fn fits(&self, start: &str, text: &str) -> bool {
        let is_surely_short = start.len() * self.tab + text.len() <= self.width && !text.contains('\t');
        is_surely_short || self.columns(start) + self.columns(text) <= self.width
    }

    fn columns(&self, text: &str) -> usize {
        let first_line = &text[..lines::end(text, 0)];
        let tabs = memchr::memchr_iter(b'\t', first_line.as_bytes()).count();
        first_line.chars().count() + tabs * self.tab.saturating_sub(1)
    }

    /// Breaks a line, which starts with its indent. A group may start or end on another line, as around a lambda.
    pub fn lay_out(&self, line: &str, marks: &[(usize, Mark)]) -> String {
        let continuation = if line.ends_with('{') { &self.header_continuation } else { &self.continuation };
        let whole_line = Group { indent: [lines::indent_at(line, 0), continuation].concat(), is_broken: true };
        let (mut text, mut copied, mut groups) = (String::with_capacity(2 * line.len()), 0, Vec::new());
        for (&(offset, mark), reach) in marks.iter().zip(reaches(marks, line.len())) {
            text.push_str(&line[copied.min(offset)..offset]);
            copied = copied.max(offset);
            let current = &text[lines::start(&text, text.len())..];
            let group = groups.last().unwrap_or(&whole_line);
            let is_taken = match mark {
                Mark::GroupStart => {
                    let is_broken = reach.has_forced || !self.fits(current, &line[offset..reach.whole]);
                    groups.push(Group { indent: [lines::indent_at(current, 0), continuation].concat(), is_broken });
                    continue;
                }
                Mark::GroupEnd => {
                    groups.pop();
                    continue;
                }
                Mark::Forced => true,
                Mark::Wrap(Wrap::Break | Wrap::Chain) => group.is_broken,
                Mark::Wrap(Wrap::Fill | Wrap::Soft) => {
                    self.gains_by_break(current, &group.indent, &line[offset..reach.whole], &line[offset..reach.head])
                }
            };
            if is_taken {
                text.extend([self.line_end, &group.indent]);
                copied += if let Mark::Wrap(wrap) = mark { wrap.unbroken().len() } else { 0 };
            }
        }
        text + &line[copied..]
    }

    /// What has to break anyway may as well start on this line.
    fn gains_by_break(&self, current: &str, indent: &str, whole: &str, head: &str) -> bool {
        !self.fits(current, whole)
            && self.columns(current) > self.columns(indent)
            && (self.fits(indent, whole.trim_start()) || !self.fits(current, head))
    }
}

fn reaches(marks: &[(usize, Mark)], line_length: usize) -> Vec<Reach> {
    let open_ended = Reach { whole: line_length, head: line_length, has_forced: false };
    let mut reaches = vec![open_ended; marks.len()];
    // From the right: the next wrap of all, and the next of the current group.
    let (mut head, mut whole) = (line_length, line_length);
    // Each group that has ended has its own reach, and that of the wraps before it in the group around.
    let mut open: Vec<(Reach, usize)> = Vec::new();
    for (position, &(offset, mark)) in marks.iter().enumerate().rev() {
        match mark {
            Mark::GroupEnd => open.push((Reach { whole: head, ..open_ended }, std::mem::replace(&mut whole, head))),
            Mark::GroupStart => (reaches[position], whole) = open.pop().unwrap_or((open_ended, line_length)),
            Mark::Wrap(_) | Mark::Forced => {
                reaches[position] = Reach { whole, head, has_forced: false };
                (head, whole) = (offset, offset);
                open.last_mut().into_iter().for_each(|(group, _)| group.has_forced |= mark == Mark::Forced);
            }
        }
    }
    reaches
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `[` and `]` enclose a group. `_` fills, `^` is soft, and `|` breaks with its like.
    fn laid_out(marked: &str) -> String {
        let (mut line, mut marks) = (String::new(), Marks::new());
        for sign in marked.chars() {
            let mark = match sign {
                '[' => Mark::GroupStart,
                ']' => Mark::GroupEnd,
                '_' => Mark::Wrap(Wrap::Fill),
                '^' => Mark::Wrap(Wrap::Soft),
                '|' => Mark::Wrap(Wrap::Break),
                _ => {
                    line.push(sign);
                    continue;
                }
            };
            marks.push((line.len(), mark));
            line += if let Mark::Wrap(wrap) = mark { wrap.unbroken() } else { "" };
        }
        let [continuation, header_continuation] = ["  "; 2].map(str::to_owned);
        Margins { width: 24, tab: 4, continuation, header_continuation, line_end: "\n" }.lay_out(&line, &marks)
    }

    #[test]
    fn an_outer_break_is_taken_before_an_inner_one() {
        assert_eq!(laid_out("total =_sum([^first,_second]);"), "total =\n  sum(first, second);");
        assert_eq!(laid_out("return a|&& f([^b,_c])|&& g([^d,_e]);"), "return a\n  && f(b, c)\n  && g(d, e);");
    }

    #[test]
    fn what_has_to_break_anyway_starts_on_its_line() {
        assert_eq!(laid_out("all =_sum([^first,_second,_third]);"), "all = sum(first, second,\n  third);");
    }

    #[test]
    fn a_group_is_indented_from_the_line_that_it_starts_on() {
        assert_eq!(
            laid_out("return a|&& same([^firstValue,_otherValue]);"),
            "return a\n  && same(firstValue,\n    otherValue);"
        );
    }

    #[test]
    fn a_group_may_go_on_past_the_line() {
        assert_eq!(laid_out("run([^firstArgument,_second,_() -> {"), "run(firstArgument,\n  second, () -> {");
        assert_eq!(laid_out("},_aVeryLongArgument,_last]);"), "}, aVeryLongArgument,\n  last);");
    }
}
