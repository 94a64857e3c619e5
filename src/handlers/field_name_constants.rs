//! `@FieldNameConstants` adds a member class or enum with a constant for the name of each field.
//!
//! ```text
//! @FieldNameConstants         public static final class Fields {
//! class User {                    public static final String name = "name";
//!     String name;            }
//! }
//! ```
//!
//! Before 1.18.4 the constants are in the class itself, with names such as `FIELD_NAME`.

use super::shared::arguments::{Handled, access, misuse, require_identifier};
use super::shared::context::Context;
use crate::base::identifiers::upper_case;
use crate::java::model::code::STRING;
use crate::java::model::{
    Annotation, Class, ClassId, ClassKind, Field, FieldId, FieldKind, Flags, TypeRef, string_literal,
};
use crate::lombok::{Lombok, Quirk, keys};

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    let Some(access) = access(annotation, "level", Flags::PUBLIC) else { return Ok(()) };
    context.require_kind(class, &[ClassKind::Class, ClassKind::Enum, ClassKind::Record], annotation)?;
    if context.has(Quirk::FieldNamesInOwnClass) {
        let is_taken = |field: &Field| field.is_property() && !field.modifiers.has(Lombok::FieldNameConstants);
        let fields = context.changes.fields_where(class, is_taken);
        return fields.into_iter().try_for_each(|field| on_field(context, field, annotation));
    }
    context.require_static_members(class, annotation)?;
    let type_name =
        annotation.nonempty("innerTypeName").or(context.config.text(keys::FIELD_CONSTANTS_TYPE)).unwrap_or("Fields");
    require_identifier(annotation, type_name)?;
    let is_taken = |field: &&Field| {
        !field.modifiers.has(Lombok::FieldNameExclude)
            && (field.modifiers.has(Lombok::FieldNameInclude)
                || (field.is_property() && !annotation.is_set("onlyExplicitlyIncluded")))
    };
    let names: Vec<String> = context[class].fields.iter().filter(is_taken).map(|field| field.name.clone()).collect();
    if names.is_empty() {
        return Ok(());
    }
    let is_enum = annotation.is_set("asEnum");
    let holder = match context.changes.member_class(class, type_name) {
        Some(written) if is_enum && context[written].kind != ClassKind::Enum => {
            return Err(misuse(
                annotation,
                &format!("needs `{type_name}` to be an enum"),
                "declare it as one, or remove `asEnum`",
            ));
        }
        Some(written) if !is_enum && !context[written].modifiers.is_static() => {
            return Err(misuse(annotation, &format!("needs `{type_name}` to be a static class"), "declare it as one"));
        }
        Some(written) => written,
        None if is_enum => context.add_class(class, Class::new(access, ClassKind::Enum, type_name)),
        None => {
            context.add_class(class, Class::new(access | Flags::STATIC | Flags::FINAL, ClassKind::Class, type_name))
        }
    };
    for name in names {
        let constant_name = if context.config.is_set(keys::FIELD_CONSTANTS_UPPERCASE) {
            screaming_snake_case(&name)
        } else {
            name.clone()
        };
        if context[holder].fields.position(&constant_name).is_none() {
            let constant =
                Field::new(Flags::PUBLIC | Flags::STATIC | Flags::FINAL, TypeRef::named(STRING), constant_name);
            let constant = if is_enum {
                Field { kind: FieldKind::EnumConstant, ..constant }
            } else {
                constant.initialized(string_literal(&name))
            };
            context.changes.add_field(holder, constant, context.origin);
        }
    }
    Ok(())
}

pub fn on_field(context: &mut Context, id: FieldId, annotation: &Annotation) -> Handled {
    if !context.has(Quirk::FieldNamesInOwnClass) {
        return Err(misuse(annotation, "can stand on a field only before Lombok 1.18.4", "put it on the class"));
    }
    let Some(access) = access(annotation, "level", Flags::PUBLIC) else { return Ok(()) };
    let usual_prefix = if context.has(Quirk::PrefixesFieldNames) { "FIELD_" } else { "" };
    let prefix = annotation.string("prefix").or(context.config.text(keys::FIELD_CONSTANTS_PREFIX));
    let suffix = annotation.string("suffix").or(context.config.text(keys::FIELD_CONSTANTS_SUFFIX));
    let name = &context[id].name;
    let constant_name = [prefix.unwrap_or(usual_prefix), &screaming_snake_case(name), suffix.unwrap_or("")].concat();
    require_identifier(annotation, &constant_name)?;
    if constant_name != *name {
        let constant = Field::new(access | Flags::STATIC | Flags::FINAL, TypeRef::named(STRING), constant_name);
        context.changes.add_field(id.class, constant.initialized(string_literal(name)), context.origin);
    }
    Ok(())
}

fn screaming_snake_case(name: &str) -> String {
    let separated = name
        .char_indices()
        .flat_map(|(index, letter)| [(index > 0 && letter.is_uppercase()).then_some('_'), Some(letter)]);
    separated.flatten().map(upper_case).collect()
}
