//! The state of one rendering. Each of the other files adds the methods for one kind of change.

use super::edits::Edits;
use super::type_names::TypeNames;
use super::wrapping::Margins;
use crate::base::text::{Span, lines};
use crate::java::Environment;
use crate::java::model::{Changes, ParsedFile};

pub struct Renderer<'a> {
    pub source: &'a str,
    pub file: &'a ParsedFile,
    pub changes: &'a Changes<'a>,
    pub environment: Environment<'a>,
    pub margins: Margins,
    /// No edit may hold written code then, since each ends up on one line.
    pub keeps_lines: bool,
    pub type_names: TypeNames<'a>,
    pub edits: Edits,
    /// What goes with the blanks or the line around it. These wait, since neighbours go together.
    pub removals: Vec<Span>,
    /// A generated method stands around each of these.
    pub initializers_in_place: Vec<Span>,
}

impl<'a> Renderer<'a> {
    pub fn new(changes: &'a Changes, environment: Environment<'a>) -> Renderer<'a> {
        let file = changes.file;
        let type_names = TypeNames::new(changes, environment);
        Renderer {
            source: &file.source,
            file,
            changes,
            environment,
            margins: Margins::new(environment.wrapping, &file.style),
            keeps_lines: environment.wrapping.keeps_lines,
            type_names,
            edits: Edits::default(),
            removals: Vec::new(),
            initializers_in_place: Vec::new(),
        }
    }

    /// Gives the end of the line if only comments and blanks follow `offset` on it, else `offset`.
    pub fn after_trailing_comments(&self, offset: usize) -> usize {
        if self.keeps_lines {
            return offset;
        }
        let mut position = lines::skip_blanks(self.source, offset);
        while let [comment] = Span::new(position, position + 1).select(&self.file.comments) {
            position = lines::skip_blanks(self.source, comment.end);
        }
        if lines::next_if_rest_is_blank(self.source, position).is_some() { position } else { offset }
    }

    /// Gives the indent of the line if `offset` starts it, else one level more than `outer`.
    pub fn indent_of(&self, offset: Option<usize>, outer: &str) -> String {
        match offset.filter(|&offset| lines::is_first_on_line(self.source, offset)) {
            Some(offset) => lines::indent_at(self.source, offset).to_owned(),
            None => format!("{outer}{}", self.file.style.indent),
        }
    }
}
