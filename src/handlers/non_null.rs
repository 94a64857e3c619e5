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

use super::existing_members::counts;
use super::{Context, Handled, null_checks};
use crate::model::{Annotation, ClassId, FieldId, FieldKind, Flags, Method, MethodId, MethodKind};

pub fn on_parameter(context: &mut Context, (id, index): (MethodId, usize), _: &Annotation) -> Handled {
    let parameter = &context.unit[id].parameters[index];
    let name = parameter.name.clone();
    let check = null_checks::missing(context, &context.unit[id], &name, &parameter.ty);
    null_checks::insert(&mut context.unit[id], &name, check);
    Ok(())
}

pub fn on_field(context: &mut Context, id: FieldId, annotation: &Annotation) -> Handled {
    let field = &context.unit[id];
    if field.kind != FieldKind::RecordComponent {
        return Ok(());
    }
    let is_on_type = field.ty.annotations.iter().any(|own| own.span == annotation.span);
    if !context.since(if is_on_type { 28 } else { 20 }) {
        return Ok(());
    }
    if let Some(constructor) = compact_constructor(context, id.class) {
        let name = context.unit[id].name.clone();
        let check = null_checks::missing(context, &context.unit[constructor], &name, &context.unit[id].ty);
        null_checks::insert(&mut context.unit[constructor], &name, check);
    }
    Ok(())
}

/// Finds or adds it. A canonical constructor that is written out in full answers for its own parameters.
fn compact_constructor(context: &mut Context, class: ClassId) -> Option<MethodId> {
    let record = &context.unit[class];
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
    if record.constructors().any(is_canonical) {
        return None;
    }
    let constructor = Method { kind: MethodKind::CompactConstructor, ..Method::constructor(Flags::PUBLIC) };
    Some(context.add_method(class, constructor.with_body("")))
}
