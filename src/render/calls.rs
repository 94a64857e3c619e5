//! Turns `receiver.name(arguments)` into `Provider.name(receiver, arguments)`.

use std::collections::BTreeMap;

use super::renderer::Renderer;
use crate::base::text::{Edit, Span, lines};
use crate::java::model::facts::CALL_MARKER;
use crate::java::model::{Code, MemberCall, Operation, code};

impl Renderer<'_> {
    /// The calls of a chain start at one offset, so the outermost has to come first, and before all other edits.
    pub fn redirected_calls(&mut self) {
        let mut providers = BTreeMap::new();
        for operation in self.changes.operations() {
            if let Operation::RedirectCall(call, provider) = operation {
                providers.insert(*call, provider);
            }
        }
        for (call, provider) in providers {
            self.static_call(&self.file.member_calls[call], provider);
        }
    }

    pub fn marked_calls(&mut self) {
        for call in &self.file.member_calls {
            self.edits.push(Edit::insert(call.name.end, format!("{CALL_MARKER}{}*/", call.name.start)));
        }
    }

    fn static_call(&mut self, call: &MemberCall, provider: &Code) {
        let (source, comments) = (self.source, &self.file.comments);
        let (type_arguments, name) = (call.type_arguments.map(Code::copied), Code::copied(call.name));
        self.insert(call.receiver.start, &code!("{provider}.{type_arguments}{name}(", provider, type_arguments, name));
        if call.is_parenthesized {
            let Span { start, end } = call.receiver;
            self.edits.push(Edit::delete(Span::new(start, start + 1)));
            self.edits.push(Edit::delete(Span::new(end - 1, end)));
        }
        // Comments stay, and so does a line break before the dot if arguments follow.
        let gap = Span::new(call.receiver.end, call.dot);
        let arguments_start_apart = source[call.arguments..].starts_with(char::is_whitespace);
        let keeps_gap = !gap.select(comments).is_empty()
            || (call.has_arguments && gap.of(source).contains(lines::LINE_ENDS) && !arguments_start_apart);
        let removed = Span::new(if keeps_gap { gap.end } else { gap.start }, call.arguments);
        if call.has_arguments {
            self.edits.push(Edit::insert(gap.start, if keeps_gap || arguments_start_apart { "," } else { ", " }));
        }
        let mut start = removed.start;
        for &comment in removed.select(comments) {
            if call.type_arguments.is_none_or(|copied| !copied.contains(comment)) {
                self.edits.push(Edit::delete(Span::new(start, comment.start)));
                start = lines::next_if_rest_is_blank(source, comment.end).unwrap_or(comment.end);
            }
        }
        self.edits.push(Edit::delete(Span::new(start, removed.end)));
    }
}
