use std::collections::BTreeMap;

use crate::base::text::{Edit, Span};

/// The edits so far, by position and then in the order of their making.
#[derive(Default)]
pub struct Edits {
    texts: BTreeMap<(Span, usize), String>,
    count: usize,
}

impl Edits {
    pub fn push(&mut self, edit: Edit) {
        self.count += 1;
        self.texts.insert((edit.span, self.count), edit.text);
    }

    /// Inserts `text` ahead of all that is inserted at the same position.
    pub fn prepend(&mut self, position: usize, text: &str) {
        self.texts.entry((Span::at(position), 0)).or_default().insert_str(0, text);
    }

    /// Inserts `text` ahead of all that is pushed at the same position, and after earlier text of this kind.
    pub fn insert_ahead(&mut self, position: usize, text: &str) {
        self.texts.entry((Span::at(position), 0)).or_default().push_str(text);
    }

    /// Gives the text of `span` with the edits inside it and at its edges applied. They leave the list,
    /// so the caller has to replace the span. An edit that overlaps stays, and is reported later.
    pub fn take(&mut self, source: &str, span: Span) -> String {
        let text = self.peek(source, span);
        for key in self.keys_within(span) {
            self.texts.remove(&key);
        }
        text
    }

    /// Gives the same text, and leaves the edits in the list.
    pub fn peek(&self, source: &str, span: Span) -> String {
        let (mut text, mut copied) = (String::new(), span.start);
        for key in self.keys_within(span) {
            text.extend([&source[copied..key.0.start], &self.texts[&key]]);
            copied = key.0.end;
        }
        text + &source[copied..span.end]
    }

    fn keys_within(&self, span: Span) -> Vec<(Span, usize)> {
        let candidates = self.texts.range((Span::at(span.start), 0)..=(Span::at(span.end), usize::MAX));
        let (mut keys, mut free) = (Vec::new(), span);
        for (&key, _) in candidates {
            if free.contains(key.0) {
                keys.push(key);
                free.start = key.0.end;
            }
        }
        keys
    }

    pub fn into_vec(self) -> Vec<Edit> {
        self.texts.into_iter().map(|((span, _), text)| Edit { span, text }).collect()
    }
}
