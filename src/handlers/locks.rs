//! `@Synchronized`, `@Locked`, `@Locked.Read` and `@Locked.Write` hold a lock while a method runs.
//!
//! ```text
//! @Synchronized               private final Object $lock = new Object[0];
//! void add() {
//!     count++;                void add() {
//! }                               synchronized ($lock) {
//!                                     count++;
//!                                 }
//!                             }
//! ```
//!
//! The lock is the field that the annotation names, or else `$lock`, and `$LOCK` for a static method.

use super::context::misuse;
use super::field_reads::Read;
use super::{Context, Handled};
use crate::diagnostic::Diagnostic;
use crate::model::code::OBJECT;
use crate::model::{Annotation, ClassKind, Code, Field, Flags, MethodId, Type, TypeName, Wrapper};

const LOCKS: &str = "java.util.concurrent.locks";

pub fn synchronized(context: &mut Context, method: MethodId, annotation: &Annotation) -> Handled {
    // An array can be serialized, unlike a plain object.
    let lock = lock_field(context, method, annotation, Type::named(OBJECT), format!("new {OBJECT}[0]"))?;
    wrap(context, method, Wrapper { open: format!("synchronized ({lock}) {{"), close: "}".to_owned() });
    Ok(())
}

pub fn locked(context: &mut Context, method: MethodId, annotation: &Annotation) -> Handled {
    lock_and_unlock(context, method, annotation, "Lock", "")
}

pub fn read_locked(context: &mut Context, method: MethodId, annotation: &Annotation) -> Handled {
    lock_and_unlock(context, method, annotation, "ReadWriteLock", ".readLock()")
}

pub fn write_locked(context: &mut Context, method: MethodId, annotation: &Annotation) -> Handled {
    lock_and_unlock(context, method, annotation, "ReadWriteLock", ".writeLock()")
}

fn lock_and_unlock(
    context: &mut Context,
    method: MethodId,
    annotation: &Annotation,
    kind: &str,
    part: &str,
) -> Handled {
    let ty = Type::named(TypeName(&format!("{LOCKS}.{kind}")));
    let lock = lock_field(
        context,
        method,
        annotation,
        ty,
        format!("new {}()", TypeName(&format!("{LOCKS}.Reentrant{kind}"))),
    )? + part;
    wrap(
        context,
        method,
        Wrapper { open: format!("{lock}.lock();\ntry {{"), close: format!("}} finally {{\n{lock}.unlock();\n}}") },
    );
    Ok(())
}

fn wrap(context: &mut Context, method: MethodId, wrapper: Wrapper) {
    if let Some(body) = &mut context.unit[method].body {
        body.wrappers.push(wrapper);
    }
}

/// Finds or adds the field, and gives the expression that reads it.
fn lock_field(
    context: &mut Context,
    id: MethodId,
    annotation: &Annotation,
    ty: Type,
    value: Code,
) -> Result<Code, Diagnostic> {
    context.require_kind(id.class, &[ClassKind::Class, ClassKind::Enum], annotation)?;
    let modifiers = &context.unit[id].modifiers;
    if modifiers.is_abstract() {
        return Err(misuse(annotation, "is on an abstract method", "put it on the implementations"));
    }
    let is_static = modifiers.is_static();
    let name = annotation.nonempty("value").unwrap_or(if is_static { "$LOCK" } else { "$lock" });
    let field = match context.unit.field_named(id.class, name) {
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
    let lock = &context.unit[field];
    if is_static && !lock.modifiers.is_static() {
        return Err(misuse(
            annotation,
            &format!("is on a static method, but `{name}` is not static"),
            "name a static field",
        ));
    }
    let is_other_kind = lock.ty.name != ty.name || lock.modifiers.is_static() != is_static;
    if lock.site.is_none() && is_other_kind && !annotation.is("lombok.Synchronized") {
        return Err(misuse(
            annotation,
            &format!("needs another kind of lock than the generated `{name}`"),
            "declare a field for it, and name it",
        ));
    }
    let read = Read::field(context, field);
    Ok(if context.unit[id].parameters.iter().any(|parameter| parameter.name == name) {
        read.unhidden()
    } else {
        read.plain()
    })
}
