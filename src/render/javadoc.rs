//! The two changes to comments: javadoc that moved to an accessor, and links to removed imports.

use super::renderer::Renderer;
use crate::base::text::{Edit, Span};
use crate::java::model::Doc;

impl Renderer<'_> {
    pub fn javadoc(&mut self) {
        for link in self.file.dead_links.iter().filter(|link| self.changes.breaks(link)) {
            self.edits.push(Edit::replace(link.span, &link.plain_text));
        }
        // The fields of `int a, b;` share their comment, and get the same accessors.
        let mut previous = None;
        for doc in self.changes.iter().flat_map(|class| class.fields.iter()).filter_map(|field| field.doc.as_ref()) {
            if previous.replace(doc.span) != Some(doc.span) {
                self.remove_moved_lines(doc);
            }
        }
    }

    fn remove_moved_lines(&mut self, doc: &Doc) {
        if self.keeps_lines || !doc.lines.iter().any(|line| line.moved) {
            return;
        }
        let staying: Vec<usize> = (0..doc.lines.len()).filter(|&index| !doc.lines[index].moved).collect();
        let has_text = |index: &&usize| !doc.lines[**index].span.range().is_empty();
        let (Some(&first), Some(&last)) = (staying.iter().find(has_text), staying.iter().rfind(has_text)) else {
            self.edits.take(self.source, doc.span);
            return self.removals.push(doc.span);
        };
        if first > 0 {
            self.delete_with_edits(Span::new(doc.lines[0].span.start, doc.lines[first].span.start));
        }
        for index in (first + 1..doc.lines.len()).filter(|&index| doc.lines[index].moved || index > last) {
            self.delete_with_edits(Span::new(doc.lines[index - 1].span.end, doc.lines[index].span.end));
        }
    }

    fn delete_with_edits(&mut self, span: Span) {
        self.edits.take(self.source, span);
        self.edits.push(Edit::delete(span));
    }
}
