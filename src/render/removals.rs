//! Takes things out of the source together with the blanks or the lines that they leave.

use rustc_hash::FxHashSet;

use super::renderer::Renderer;
use crate::base::identifiers::is_word_part;
use crate::base::text::{Edit, Span, lines};
use crate::java::model::Operation;

impl Renderer<'_> {
    pub fn expanded_annotations(&mut self) {
        let mut replaced = FxHashSet::default();
        for operation in self.changes.operations() {
            match operation {
                Operation::SubstituteAnnotation { written, moves_into_type: false, .. } => {
                    replaced.insert(written.span);
                }
                Operation::RemoveAnnotation(span) => self.remove_but_comments(*span),
                _ => {}
            }
        }
        for annotation in &self.file.annotations {
            if !self.changes.stays(annotation) && !replaced.contains(&annotation.span) {
                self.remove_but_comments(annotation.span);
            }
        }
    }

    pub fn remove_but_comments(&mut self, span: Span) {
        let mut comments = self.comments_within(span);
        if comments.is_empty() {
            return self.removals.push(span);
        }
        if self.keeps_lines {
            let mut start = span.start;
            for comment in span.select(&self.file.comments) {
                self.edits.push(Edit::delete(Span::new(start, comment.start)));
                start = comment.end;
            }
            return self.edits.push(Edit::delete(Span::new(start, span.end)));
        }
        if lines::next_if_rest_is_blank(self.source, span.end).is_some() {
            comments.truncate(comments.trim_ascii_end().len());
        }
        self.edits.push(Edit::replace(span, comments));
    }

    /// Gives the comments in `span`, in a form that code can follow.
    pub fn comments_within(&self, span: Span) -> String {
        let mut text = String::new();
        for comment in span.select(&self.file.comments).iter().map(|comment| comment.of(self.source)) {
            text.push_str(if text.ends_with("*/") { " " } else { "" });
            text.push_str(comment);
            if comment.starts_with("//") {
                text.extend([self.file.style.line_end, lines::indent_at(self.source, span.start)]);
            }
        }
        text
    }

    /// Turns the removals from `offset` on into edits.
    pub fn flush_removals(&mut self, offset: usize) {
        let spans = self.removals.extract_if(.., |span| span.start >= offset).collect();
        // The first member of a compact source file may follow an import, whose removal takes the blanks between.
        let limit = if lines::is_first_on_line(self.source, offset) { 0 } else { offset };
        for mut edit in removal_edits(self.source, spans) {
            edit.span.start = edit.span.start.max(limit);
            self.edits.push(edit);
        }
    }
}

pub fn removal_edits(source: &str, mut spans: Vec<Span>) -> Vec<Edit> {
    spans.sort_unstable();
    spans.dedup_by(|next, previous| {
        let are_neighbours = lines::skip_blanks(source, previous.end) >= next.start;
        previous.end = if are_neighbours { next.end } else { previous.end };
        are_neighbours
    });
    let mut edits = Vec::new();
    let mut whole_lines: Vec<Span> = Vec::new();
    for span in spans {
        match lines::next_if_rest_is_blank(source, span.end) {
            Some(next_line) if lines::is_first_on_line(source, span.start) => {
                whole_lines.push(Span::new(lines::start(source, span.start), next_line))
            }
            _ => edits.push(removal_within_line(source, span)),
        }
    }
    let mut runs: Vec<Span> = Vec::new();
    for (index, &line) in whole_lines.iter().enumerate() {
        let mut run = runs.pop_if(|run| run.end == line.start).map_or(line, |run| Span::new(run.start, line.end));
        let is_followed = whole_lines.get(index + 1).is_some_and(|next| next.start == run.end);
        if !is_followed && lines::follows_blank_line(source, run.start) {
            // The blank line above is enough.
            while let Some(next_line) =
                lines::next_if_rest_is_blank(source, run.end).filter(|&next_line| next_line > run.end)
            {
                run.end = next_line;
            }
        }
        runs.push(run);
    }
    edits.extend(runs.into_iter().map(Edit::delete));
    edits
}

fn removal_within_line(source: &str, span: Span) -> Edit {
    let (before, after) = (lines::skip_blanks_back(source, span.start), lines::skip_blanks(source, span.end));
    if lines::next_if_rest_is_blank(source, span.end).is_some() {
        return Edit::delete(Span::new(before, after));
    }
    if source[after..].starts_with(['[', '.']) && !lines::is_first_on_line(source, span.start) {
        return Edit::delete(Span::new(before, after));
    }
    // As in `final@NonNull int` and `a();@Cleanup R r`, what stands around it still has to be kept apart.
    let is_glued = before == span.start
        && source[..before].ends_with(|last: char| !"(<.{".contains(last) && !last.is_whitespace());
    let had_gap = after > span.end || source[..before].ends_with(is_word_part);
    Edit::replace(Span::new(span.start, after), if is_glued && had_gap { " " } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Removes every `@X` from the text.
    fn removed(text: &str) -> String {
        let spans = text.match_indices("@X").map(|(start, _)| Span::new(start, start + 2)).collect();
        crate::base::text::splice(text, &mut removal_edits(text, spans)).unwrap()
    }

    #[test]
    fn a_line_goes_when_nothing_else_stands_on_it() {
        assert_eq!(removed("a\r\n  @X @X \r\n  b"), "a\r\n  b");
        assert_eq!(removed("a\n  @X // why\n  b"), "a\n  // why\n  b");
    }

    #[test]
    fn no_doubled_blank_line_is_left() {
        assert_eq!(removed("a\n\n@X\n@X\n\n@X\n\nb"), "a\n\nb");
        assert_eq!(removed("@X\n\nb"), "b");
        assert_eq!(removed("a\n@X\n\nb"), "a\n\nb");
    }

    #[test]
    fn neighbours_stay_apart() {
        assert_eq!(removed("final@X int a, f(@X int b, int @X [] c) @A @X\n"), "final int a, f(int b, int[] c) @A\n");
    }
}
