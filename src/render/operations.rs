//! Makes the edits for the changes inside statements, expressions and types.

use std::collections::BTreeMap;

use super::modifiers::next_staying;
use super::renderer::Renderer;
use crate::base::text::{Braces, Edit, Span, lines};
use crate::java::model::code::COMMA;
use crate::java::model::{Code, Local, LocalPlace, Method, Operation, code};

impl Renderer<'_> {
    pub fn operations(&mut self) {
        self.redirected_calls();
        self.inferred_types();
        for operation in self.changes.operations() {
            self.operation(operation);
        }
    }

    fn operation(&mut self, operation: &Operation) {
        match operation {
            // These are rendered together with their like.
            Operation::WrapRestOfBlock(..)
            | Operation::RedirectCall(..)
            | Operation::ReplaceInferredType(..)
            | Operation::RemoveAnnotation(_) => {}
            Operation::MarkCalls => self.marked_calls(),
            Operation::OpenResource(local) => self.open_resource(&self.file[*local]),
            Operation::AddThrows(method, exceptions) => self.add_throws(&self.changes[*method], exceptions),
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

    fn inferred_types(&mut self) {
        let mut types = BTreeMap::new();
        for operation in self.changes.operations() {
            if let Operation::ReplaceInferredType(local, ty) = operation
                && let Some(inferred) = self.file[*local].inferred_type
            {
                types.insert(inferred.span, ty);
            }
        }
        types.into_iter().for_each(|(span, ty)| self.replace(span, ty));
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
        let Some(site) = method.body_site() else { return };
        let list = Code::join(exceptions, COMMA);
        let clause =
            if method.throws.is_empty() { code!("{FILL}throws {list}", list) } else { code!(",{FILL}{list}", list) };
        self.insert(site.header_end, &clause);
    }

    pub fn insert(&mut self, offset: usize, code: &Code) {
        self.replace(Span::at(offset), code);
    }

    pub fn replace(&mut self, span: Span, code: &Code) {
        let may_wrap = code.may_wrap() && !code.has_line_end() && !self.keeps_lines;
        let text = if may_wrap { self.fitted(code, span) } else { self.inline(code, span.start) };
        self.edits.push(Edit::replace(span, text));
    }
}
