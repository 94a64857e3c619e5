//! The field that `@Synchronized` and `@Locked` lock on: the one that they name, or else `$lock` or the static `$LOCK`.

use super::arguments::misuse;
use super::context::Context;
use super::read::Read;
use crate::base::diagnostic::Diagnostic;
use crate::java::model::{Annotation, ClassKind, Code, Field, Flags, MethodId, TypeRef};
use crate::lombok::{Lombok, Quirk};

/// Finds or adds the field, and gives the expression that reads it.
pub fn find_or_add(
    context: &mut Context,
    id: MethodId,
    annotation: &Annotation,
    ty: TypeRef,
    value: Code,
) -> Result<Code, Diagnostic> {
    context.require_kind(id.class, &[ClassKind::Class, ClassKind::Enum], annotation)?;
    let modifiers = &context[id].modifiers;
    if modifiers.is_abstract() {
        return Err(misuse(annotation, "is on an abstract method", "put it on the implementations"));
    }
    let is_static = modifiers.is_static();
    let name = annotation.nonempty("value").unwrap_or(if is_static { "$LOCK" } else { "$lock" });
    let field = match context.changes.field_named(id.class, name) {
        Some(field) => field,
        None if annotation.nonempty("value").is_some() => {
            return Err(misuse(
                annotation,
                &format!("names the field {name:?}, which the class doesn't declare"),
                "declare it",
            ));
        }
        None => context.add_field(
            id.class,
            Field::new(Flags::PRIVATE | Flags::STATIC.when(is_static) | Flags::FINAL, ty.clone(), name)
                .initialized(value),
        ),
    };
    let lock = &context[field];
    if is_static && !lock.modifiers.is_static() {
        return Err(misuse(
            annotation,
            &format!("is on a static method, but `{name}` is not static"),
            "name a static field",
        ));
    }
    let is_other_kind = lock.ty != ty || lock.modifiers.is_static() != is_static;
    if lock.site.is_none() && is_other_kind && !annotation.is(Lombok::Synchronized) {
        return Err(misuse(
            annotation,
            &format!("needs another kind of lock than the generated `{name}`"),
            "declare a field for it, and name it",
        ));
    }
    let read = Read::field(context, field);
    if lock.modifiers.is_static() && !is_static && context.has(Quirk::LocksThroughThis) {
        return Ok(read.on("this"));
    }
    Ok(if context[id].parameters.iter().any(|parameter| parameter.name == name) {
        read.unhidden()
    } else {
        read.plain()
    })
}
