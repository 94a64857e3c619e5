//! `@Data` and `@Value` stand for other annotations, each unless the class has that one itself.
//!
//! | | Constructor | Getters | Setters | `equals`, `hashCode`, `toString` | Class and fields |
//! |---|---|---|---|---|---|
//! | `@Data` | required fields | yes | yes | yes | as written |
//! | `@Value` | all fields | yes | no | yes | final, and fields private |

use super::{Context, Handled, constructors, equals_and_hash_code, field_defaults, getter, setter, to_string};
use crate::model::{Annotation, ClassId, ClassKind, FieldId, Flags};

pub fn data(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    context.require_kind(class, &[ClassKind::Class], annotation)?;
    constructors_and_getters(context, class, annotation, constructors::required_fields(context, class))?;
    if !context.unit[class].modifiers.has("lombok.Setter") {
        setter::for_properties(context, class, &setter::Request { access: Flags::PUBLIC, ..Default::default() });
    }
    object_methods(context, class)
}

pub fn value(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    context.require_kind(class, &[ClassKind::Class], annotation)?;
    let modifiers = &mut context.unit[class].modifiers;
    modifiers.flags |= Flags::FINAL.when(!modifiers.has(field_defaults::NON_FINAL));
    if !modifiers.has(field_defaults::FIELD_DEFAULTS) {
        field_defaults::apply(context, class, Flags::PRIVATE, true);
    }
    constructors_and_getters(context, class, annotation, context.unit.fields_where(class, constructors::is_settable))?;
    object_methods(context, class)
}

fn constructors_and_getters(
    context: &mut Context,
    class: ClassId,
    annotation: &Annotation,
    fields: Vec<FieldId>,
) -> Handled {
    if !context.unit[class].modifiers.has("lombok.Builder") {
        let static_name = annotation.nonempty("staticConstructor");
        let request = constructors::Request { access: Flags::PUBLIC, fields, static_name, ..Default::default() };
        constructors::implied(context, class, &request, annotation)?;
    }
    constructors::extra_private(context, class);
    if !context.unit[class].modifiers.has("lombok.Getter") {
        getter::for_properties(context, class, Flags::PUBLIC, &[]);
    }
    Ok(())
}

fn object_methods(context: &mut Context, class: ClassId) -> Handled {
    if !context.unit[class].modifiers.has("lombok.EqualsAndHashCode") {
        equals_and_hash_code::add(context, class, None)?;
    }
    if !context.unit[class].modifiers.has("lombok.ToString") {
        to_string::add(context, class, None)?;
    }
    Ok(())
}
