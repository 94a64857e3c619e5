//! `@FieldNameConstants` adds a member class or enum with a constant for the name of each field.
//!
//! ```text
//! @FieldNameConstants         public static final class Fields {
//! class User {                    public static final String name = "name";
//!     String name;            }
//! }
//! ```

use super::accessor_names::upper_case;
use super::context::{access, misuse, require_identifier};
use super::{Context, Handled};
use crate::config::keys;
use crate::model::code::{STRING, string_literal};
use crate::model::{Annotation, Class, ClassId, ClassKind, Field, FieldId, FieldKind, Flags, MemberId, Type};

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    let Some(access) = access(annotation, "level", Flags::PUBLIC) else { return Ok(()) };
    context.require_kind(class, &[ClassKind::Class, ClassKind::Enum, ClassKind::Record], annotation)?;
    context.require_static_members(class, annotation)?;
    let type_name =
        annotation.nonempty("innerTypeName").or(context.config.text(keys::FIELD_CONSTANTS_TYPE)).unwrap_or("Fields");
    require_identifier(annotation, type_name)?;
    let is_marked = |field: &Field, mark: &str| field.modifiers.has(&format!("{}.{mark}", annotation.name()));
    let is_taken = |field: &&Field| {
        !is_marked(field, "Exclude")
            && (is_marked(field, "Include") || (field.is_property() && !annotation.is_set("onlyExplicitlyIncluded")))
    };
    let names: Vec<String> =
        context.unit[class].fields.iter().filter(is_taken).map(|field| field.name.clone()).collect();
    if names.is_empty() {
        return Ok(());
    }
    let is_enum = annotation.is_set("asEnum");
    let holder = match context.unit.member_class(class, type_name) {
        Some(written) if is_enum && context.unit[written].kind != ClassKind::Enum => {
            return Err(misuse(
                annotation,
                &format!("needs `{type_name}` to be an enum"),
                "declare it as one, or remove `asEnum`",
            ));
        }
        Some(written) if !is_enum && !context.unit[written].modifiers.is_static() => {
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
        let fields = &mut context.unit[holder].fields;
        if fields.position(&constant_name).is_none() {
            let constant = Field::new(Flags::PUBLIC | Flags::STATIC | Flags::FINAL, Type::named(STRING), constant_name);
            let index = fields.push(if is_enum {
                Field { kind: FieldKind::EnumConstant, ..constant }
            } else {
                constant.initialized(string_literal(&name))
            });
            context.made(MemberId::Field(FieldId { class: holder, index }));
        }
    }
    Ok(())
}

fn screaming_snake_case(name: &str) -> String {
    let separated = name
        .char_indices()
        .flat_map(|(index, letter)| [(index > 0 && letter.is_uppercase()).then_some('_'), Some(letter)]);
    separated.flatten().map(upper_case).collect()
}
