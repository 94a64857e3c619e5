//! Leads from a place in a later round's text back to the file as it is written.

use super::site::Written;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::{Edit, Span, lines};

#[derive(Default)]
pub struct History(Vec<Step>);

/// A step is a round that changed the text.
struct Step {
    before: String,
    edits: Vec<Edit>,
    /// The text of each edit starts at these offsets afterwards.
    starts: Vec<usize>,
    written: Vec<Written>,
}

impl History {
    pub fn push(&mut self, before: String, edits: Vec<Edit>, written: Vec<Written>) {
        let (mut added, mut removed) = (0, 0);
        let start = |edit: &Edit| {
            let start = edit.span.start + added - removed;
            (added, removed) = (added + edit.text.len(), removed + edit.span.range().len());
            start
        };
        let starts = edits.iter().map(start).collect();
        self.0.push(Step { before, edits, starts, written });
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Maps a `span` of the latest `text`. Generated code leads to its annotation, and gives the template too.
    pub fn source_of<'a>(&'a self, mut span: Span, mut text: &'a str) -> (Span, Option<&'a str>) {
        let mut template = None;
        for step in self.0.iter().rev() {
            span = step.undo(span, text).unwrap_or_else(|place| {
                let writer = step.writer(place, span.of(text));
                template = template.or(writer.map(|writer| writer.template.as_str()));
                writer.map_or(Span::at(place), |writer| writer.site)
            });
            text = &step.before;
        }
        (span, template)
    }

    pub fn traced(&self, mut diagnostic: Diagnostic, text: &str) -> Diagnostic {
        if let Some(span) = diagnostic.span {
            let (source, template) = self.source_of(span, text);
            let line = lines::excerpt(text, span.start);
            diagnostic.cause.extend(template.map(|template| format!(" (the template `{template}` wrote: {line})")));
            diagnostic.span = Some(source);
        }
        diagnostic
    }
}

impl Step {
    /// The error is where the edit that generated this stands.
    fn undo(&self, span: Span, after: &str) -> Result<Span, usize> {
        let at = |start: usize| {
            let end = self.before.floor_char_boundary(start + span.range().len());
            Ok(Span::new(start, end))
        };
        let Some(index) = self.starts.partition_point(|&start| start <= span.start).checked_sub(1) else {
            return at(span.start);
        };
        let edit = &self.edits[index];
        if let Some(distance) = span.start.checked_sub(self.starts[index] + edit.text.len()) {
            return at(edit.span.end + distance);
        }
        // A wrapped body is one edit, in which only the indent of each line has changed.
        let rest_of_line = after[span.start..lines::end(after, span.start)].trim_end();
        let earlier = after[self.starts[index]..span.start].matches(rest_of_line).count();
        let found = edit.span.of(&self.before).match_indices(rest_of_line).take(earlier + 1).last();
        found.map_or(Err(edit.span.start), |(offset, _)| at(edit.span.start + offset))
    }

    /// Gives the nearest template before `place` that wrote the last word of `marked`.
    fn writer(&self, place: usize, marked: &str) -> Option<&Written> {
        let word = marked.rsplit(|letter: char| !letter.is_alphanumeric()).find(|word| !word.is_empty()).unwrap_or("");
        let candidates = self.written.iter().filter(|written| written.text.contains(word));
        candidates.min_by_key(|written| (written.site.start > place, written.site.start.abs_diff(place)))
    }
}
