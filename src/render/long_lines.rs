//! Breaks a written line that a longer type or a new keyword has pushed past the project's width.

use super::renderer::Renderer;
use crate::base::text::{Edit, Span, lines};

impl Renderer<'_> {
    /// A declaration breaks after its `=`. A project that states no width has no linter to mind a long line.
    pub fn break_lengthened_lines(&mut self) {
        if self.environment.wrapping.width.is_none() || self.keeps_lines {
            return;
        }
        let mut edits = Vec::from_iter(self.edits.iter().chain(self.removals.iter().map(|&span| (span, ""))));
        edits.sort_by_key(|&(span, _)| span);
        let same_line =
            |left: &(Span, &str), right: &(Span, &str)| lines::end(self.source, left.0.start) >= right.0.start;
        let blanks = Vec::from_iter(edits.chunk_by(same_line).filter_map(|edits| self.blank_to_break(edits)));
        for blank in blanks {
            let indent = lines::indent_at(self.source, blank.start);
            self.edits
                .push(Edit::replace(blank, [self.file.style.line_end, indent, &self.margins.continuation].concat()));
        }
    }

    /// The edits start on one line.
    fn blank_to_break(&self, edits: &[(Span, &str)]) -> Option<Span> {
        let (source, first) = (self.source, edits.first()?.0);
        let line = Span::new(lines::start(source, first.start), lines::end(source, first.start));
        let added: usize = edits.iter().map(|(_, text)| text.len()).sum();
        let growth = added.saturating_sub(edits.iter().map(|(span, _)| span.range().len()).sum());
        if growth == 0 || edits.iter().any(|(span, text)| !line.contains(*span) || text.contains(lines::LINE_ENDS)) {
            return None;
        }
        if !self.margins.fits("", line.of(source)) || self.margins.fits(&" ".repeat(growth), line.of(source)) {
            return None;
        }
        let (before, _) = source[first.end..line.end].split_once(" = ")?;
        let blank = Span::new(first.end + before.len() + 2, first.end + before.len() + 3);
        let is_code = !source[line.start..blank.start].contains(['"', '\'', '/', '*', '(']);
        (is_code && edits.iter().all(|(span, _)| span.end <= blank.start || span.start >= blank.end)).then_some(blank)
    }
}
