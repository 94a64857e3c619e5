//! Puts a prologue before written statements and wrappers around them.

use super::printer::indented;
use super::renderer::Renderer;
use crate::base::text::{Edit, Span, lines};
use crate::java::model::{Block, Code, Wrapper};

impl Renderer<'_> {
    pub fn block(&mut self, block: Block, prologue: Option<&Code>, replacement: Option<&Code>, wrappers: &[Wrapper]) {
        if self.keeps_lines {
            return self.block_on_its_lines(block, prologue, replacement, wrappers);
        }
        let (source, line_end) = (self.source, self.file.style.line_end);
        let ends_on_own_line = block.ends_at_brace && lines::is_first_on_line(source, block.span.end);
        let outer_indent = lines::indent_at(source, if ends_on_own_line { block.span.end } else { block.owner });
        let indent = self.indent_of(block.first_statement, outer_indent);

        let start = self.after_trailing_comments(block.span.start);
        let end = if block.ends_at_brace { block.span.end } else { self.after_trailing_comments(block.span.end) };
        let span = Span::new(start, end.max(start));
        let written = self.edits.take(source, span);
        let (statements, tail) = written.split_at(written.trim_ascii_end().len());
        let statements = if statements.starts_with(lines::LINE_ENDS) || statements.is_empty() {
            statements.to_owned()
        } else {
            format!("{line_end}{indent}{}", statements.trim_ascii_start())
        };

        let mut printer = self.printer(&indent);
        // A blank line that parts a declaration from what follows it stays above the new block.
        let follows_statement = block.first_statement.is_some_and(|first| first < block.span.start);
        let blank_lines = statements[..statements.len() - statements.trim_ascii_start().len()].rfind(line_end);
        let gap_end = if follows_statement && prologue.is_none() { blank_lines.unwrap_or(0) } else { 0 };
        let (gap, statements) = statements.split_at(gap_end);
        printer.text.push_str(gap);
        for Wrapper { open, .. } in wrappers.iter().rev() {
            if open.is_empty() { printer.enter_block() } else { printer.statements(open) }
        }
        if let Some(prologue) = prologue {
            printer.statements(prologue);
        }
        let statements = indented(statements, &printer.indent()[indent.len()..]);
        match replacement {
            Some(code) => printer.statements(code),
            None => printer.text.push_str(&statements),
        }
        wrappers.iter().for_each(|wrapper| printer.statements(&wrapper.close));
        let mut text = printer.text;
        if block.ends_at_brace && !tail.contains(lines::LINE_ENDS) {
            text.extend([line_end, outer_indent]);
        } else {
            text.push_str(tail);
        }
        self.edits.push(Edit::replace(span, text));
    }
}
