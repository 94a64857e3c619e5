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
        let mut text = String::new();
        let mut copied = span.start;
        let candidates = (Span::at(span.start), 0)..=(Span::at(span.end), usize::MAX);
        let keys: Vec<_> = self.texts.range(candidates).map(|(key, _)| *key).collect();
        for key in keys {
            if Span::new(copied, span.end).contains(key.0) {
                text.push_str(&source[copied..key.0.start]);
                text.extend(self.texts.remove(&key));
                copied = key.0.end;
            }
        }
        text + &source[copied..span.end]
    }

    pub fn iter(&self) -> impl Iterator<Item = (Span, &str)> {
        self.texts.iter().map(|((span, _), text)| (*span, text.as_str()))
    }

    pub fn into_vec(self) -> Vec<Edit> {
        self.texts.into_iter().map(|((span, _), text)| Edit { span, text }).collect()
    }
}
