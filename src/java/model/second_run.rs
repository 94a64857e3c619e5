//! What a second run would find in the result of a first, without rendering and parsing that result.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Annotation, Changes, ClassId, Classes, Kept, Method, Operation, Statements};
use crate::base::text::Span;

/// The expanded annotations are gone, and what they generated counts as written.
/// The result serves to compare programs, and can't be rendered.
pub fn second_run<'a>(first: &Changes<'a>, kept: Kept) -> Changes<'a> {
    let mut substitutes = FxHashMap::default();
    for operation in first.operations() {
        if let Operation::SubstituteAnnotation { written, substitute, .. } = operation {
            substitutes.insert(written.span, substitute);
        }
    }
    let settler = Settler { first, substitutes };
    let mut classes = Classes::clone(first);
    for class in first.ids() {
        settler.annotations(&mut classes[class].modifiers.annotations);
        classes[class].site.get_or_insert_default();
        settler.fields(&mut classes, class);
        for (index, method) in first[class].methods.iter().enumerate() {
            if settler.changes_method(method) {
                settler.method(&mut classes[class].methods[index]);
            }
        }
    }
    Changes::with_classes(first.file, kept, classes)
}

struct Settler<'a> {
    first: &'a Changes<'a>,
    substitutes: FxHashMap<Span, &'a Arc<Annotation>>,
}

impl Settler<'_> {
    fn loses_any(&self, annotations: &[Arc<Annotation>]) -> bool {
        annotations.iter().any(|annotation| !self.first.stays(annotation))
    }

    fn annotations(&self, annotations: &mut Vec<Arc<Annotation>>) {
        for annotation in std::mem::take(annotations) {
            match self.substitutes.get(&annotation.span) {
                Some(&substitute) => annotations.push(Arc::clone(substitute)),
                None if self.first.stays(&annotation) => annotations.push(annotation),
                None => {}
            }
        }
    }

    fn fields(&self, classes: &mut Classes, class: ClassId) {
        for (index, field) in self.first[class].fields.iter().enumerate() {
            if field.doc.as_ref().is_some_and(|doc| doc.loses_deprecation(&self.first.file.source)) {
                classes[class].fields[index].doc = None;
            }
            if field.site.is_none()
                || self.loses_any(&field.modifiers.annotations)
                || self.loses_any(&field.ty.annotations)
            {
                let field = &mut classes[class].fields[index];
                self.annotations(&mut field.modifiers.annotations);
                self.annotations(&mut field.ty.annotations);
                field.site.get_or_insert_default();
            }
        }
    }

    fn changes_method(&self, method: &Method) -> bool {
        let mut parameters = method.parameters.iter();
        method.site.is_none()
            || method.body.as_ref().is_some_and(|body| body.is_changed())
            || self.loses_any(&method.modifiers.annotations)
            || parameters.any(|it| self.loses_any(&it.modifiers.annotations) || self.loses_any(&it.ty.annotations))
    }

    fn method(&self, method: &mut Method) {
        let was_generated = method.site.is_none();
        method.site.get_or_insert_default();
        self.annotations(&mut method.modifiers.annotations);
        for parameter in &mut method.parameters {
            self.annotations(&mut parameter.modifiers.annotations);
            self.annotations(&mut parameter.ty.annotations);
            // A generated type is spelled without Lombok's annotations, even the kept ones.
            parameter.ty.annotations.retain(|annotation| annotation.is_foreign || !was_generated);
        }
        let Some(body) = method.body.as_mut().filter(|body| body.is_changed()) else { return };
        // Lombok looks for a null check inside `try` and `synchronized`, but not after other statements.
        if body.wrappers.iter().any(|it| !it.open.starts_with("try") && !it.open.starts_with("synchronized")) {
            body.null_checked.clear();
        }
        body.statements = Statements::Generated(body.to_code());
        (body.prologue, body.wrappers, body.replacement) = Default::default();
    }
}
