//! Makes the edits for the changes inside statements, expressions and types.

use super::modifiers::next_staying;
use super::renderer::Renderer;
use crate::base::text::{Braces, Edit, Span, lines};
use crate::java;
use crate::java::model::{Code, Local, LocalPlace, Method, Operation, Statements, code};

impl Renderer<'_> {
    pub fn operations(&mut self) {
        self.redirected_calls();
        for operation in self.changes.operations() {
            self.operation(operation);
        }
    }

    fn operation(&mut self, operation: &Operation) {
        match operation {
            // These are rendered together with their like.
            Operation::WrapRestOfBlock(..) | Operation::RedirectCall(..) => {}
            Operation::MarkCalls => self.marked_calls(),
            Operation::OpenResource(local) => self.open_resource(&self.file[*local]),
            Operation::AddThrows(method, exceptions) => self.add_throws(&self.changes[*method], exceptions),
            Operation::ReplaceInferredType(local, ty) => {
                if let Some(inferred) = self.file[*local].inferred_type {
                    self.replace(inferred.span, ty);
                }
            }
            Operation::SplitDeclaration(local, position, declaration) => {
                let variable = &self.file[*local].later_variables[*position];
                let gap = if variable.comma.end == variable.start { " " } else { "" };
                self.replace(variable.comma, &";".into());
                self.insert(variable.start, &code!("{gap}{declaration} ", gap, declaration));
            }
            Operation::AddStatementAfter(class, statement) => {
                if let Some(site) = &self.changes[*class].site {
                    self.insert(site.body.end, &code!("\n{statement}", statement));
                }
            }
            Operation::QualifyCall { start, receiver } => self.insert(*start, &code!("{receiver}.", receiver)),
            Operation::ReplaceReference(span, code) => self.replace(*span, code),
            Operation::SubstituteAnnotation { written, substitute, moves_into_type } => {
                match written.annotated_type.and_then(|ty| Some((ty.type_use_place?, ty.is_array))) {
                    Some((place, is_array)) if *moves_into_type => {
                        let gap = if is_array { " " } else { "" };
                        self.insert(place, &code!("{gap}{annotation} ", gap, annotation = substitute.code));
                    }
                    _ => self.replace(written.span, &substitute.code),
                }
            }
        }
    }

    fn open_resource(&mut self, local: &Local) {
        let (LocalPlace::Statement(rest), Some(site)) = (local.place, &local.modifiers.site) else { return };
        let start = next_staying(self.changes, &local.modifiers, site, 0);
        self.edits.prepend(start, "try (");
        let brace = if self.file.style.statement_braces == Braces::OwnLine {
            [self.file.style.line_end, lines::indent_at(self.source, start), "{"].concat()
        } else {
            " {".to_owned()
        };
        self.edits.push(Edit::replace(Span::new(rest.span.start - 1, rest.span.start), format!("){brace}")));
    }

    fn add_throws(&mut self, method: &Method, exceptions: &[Code]) {
        let (Some(name), Some(Statements::Written(block))) =
            (method.site, method.body.as_ref().map(|it| &it.statements))
        else {
            return;
        };
        // The header's last token comes before the brace, and before any comment.
        let header = Span::new(name.start, block.span.start);
        let Ok(tokens) = java::tokenize(header.of(self.source).trim_end_matches('{')) else { return };
        let end = name.start + tokens.span(tokens.len() - 1).end;
        let list = self.inline(&Code::join(exceptions, ", "), end);
        let (lead, clause) = if method.throws.is_empty() { ("", format!("throws {list}")) } else { (",", list) };
        let line = Span::new(lines::start(self.source, end), lines::end(self.source, end)).of(self.source);
        let gap = if self.margins.fits(line, &format!("{lead} {clause}")) {
            " ".to_owned()
        } else {
            [self.file.style.line_end, lines::indent_at(self.source, name.start), &self.margins.continuation].concat()
        };
        self.edits.push(Edit::insert(end, format!("{lead}{gap}{clause}")));
    }

    pub fn insert(&mut self, offset: usize, code: &Code) {
        self.replace(Span::at(offset), code);
    }

    pub fn replace(&mut self, span: Span, code: &Code) {
        let text = self.inline(code, span.start);
        self.edits.push(Edit::replace(span, text));
    }
}
