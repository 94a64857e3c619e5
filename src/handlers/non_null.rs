//! `@NonNull` on a parameter or a record component checks it before the body runs.
//!
//! ```text
//! void add(@NonNull Item item) {      void add(Item item) {
//!     items.add(item);                    if (item == null) {
//! }                                           throw new NullPointerException("item is marked non-null but is null");
//!                                         }
//!                                         items.add(item);
//!                                     }
//! ```
//!
//! On a field it does nothing itself: the handlers that make setters and constructors look for it.

use super::shared::arguments::Handled;
use super::shared::context::Context;
use super::shared::existing_members::counts;
use super::shared::null_checks;
use crate::java::model::{
    Annotation, ClassId, Field, FieldId, FieldKind, Flags, Method, MethodId, MethodKind, Parameter,
};
use crate::lombok::Quirk;

pub fn on_parameter(context: &mut Context, (id, index): (MethodId, usize), annotation: &Annotation) -> Handled {
    let Parameter { name, ty, .. } = context[id].parameters[index].clone();
    if !ty.annotations.iter().any(|own| own.span == annotation.span) || context.has(Quirk::ChecksParameterTypes) {
        null_checks::check_variable(context, id, &name, &ty);
    }
    Ok(())
}

pub fn on_field(context: &mut Context, id: FieldId, annotation: &Annotation) -> Handled {
    let field = &context[id];
    if field.kind != FieldKind::RecordComponent {
        return Ok(());
    }
    let is_on_type = field.ty.annotations.iter().any(|own| own.span == annotation.span);
    if !context.has(if is_on_type { Quirk::ChecksRecordComponentTypes } else { Quirk::ChecksRecordComponents }) {
        return Ok(());
    }
    if let Some(constructor) = compact_constructor(context, id.class) {
        let Field { name, ty, .. } = context[id].clone();
        null_checks::check_variable(context, constructor, &name, &ty);
    }
    Ok(())
}

/// Finds or adds it. A canonical constructor that is written out in full answers for its own parameters.
fn compact_constructor(context: &mut Context, class: ClassId) -> Option<MethodId> {
    let record = &context[class];
    if let Some(index) = record.methods.iter().position(|method| method.kind == MethodKind::CompactConstructor) {
        return counts(&record.methods[index]).then_some(MethodId { class, index });
    }
    let components = || record.fields.iter().filter(|field| field.kind == FieldKind::RecordComponent);
    let is_canonical = |constructor: &Method| {
        let parameters = constructor
            .parameters
            .iter()
            .map(|parameter| (&parameter.name, parameter.ty.simple_name(), parameter.ty.dimensions));
        parameters
            .eq(components().map(|component| (&component.name, component.ty.simple_name(), component.ty.dimensions)))
    };
    // Lombok only fills the constructor that javac has added, and inside a method javac has added none yet.
    if record.constructors().any(is_canonical) || context.changes.is_local(class) {
        return None;
    }
    let constructor = Method { kind: MethodKind::CompactConstructor, ..Method::constructor(Flags::PUBLIC) };
    Some(context.add_method(class, constructor.with_body("")))
}
