//! Makes the edits for the changes inside statements, expressions and types.

use super::renderer::Renderer;
use crate::model::{Code, Operation, code};
use crate::text::{Edit, Span};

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

    pub fn insert(&mut self, offset: usize, code: &Code) {
        self.replace(Span::at(offset), code);
    }

    pub fn replace(&mut self, span: Span, code: &Code) {
        let text = self.inline(code, span.start);
        self.edits.push(Edit::replace(span, text));
    }
}
