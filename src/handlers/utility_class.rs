//! `@UtilityClass` makes a class final and all of its members static, and forbids instances.
//!
//! ```text
//! @UtilityClass               final class Maths {
//! class Maths {                   static int limit = 9;
//!     int limit = 9;
//! }                               private Maths() {
//!                                     throw new UnsupportedOperationException("...");
//!                                 }
//!                             }
//! ```

use super::shared::arguments::{Handled, misuse};
use super::shared::context::Context;
use crate::java::model::{Annotation, ClassId, ClassKind, Flags, MemberId, Method, TypeName, code};

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    context.require_kind(class, &[ClassKind::Class], annotation)?;
    let changes = &mut context.changes;
    if changes.is_local(class) || !changes.outwards(class).skip(1).all(|outer| changes.is_static(outer)) {
        return Err(misuse(
            annotation,
            "would have to make an inner class static",
            "move the class out, or make the classes around it static",
        ));
    }
    if changes[class].constructors().next().is_some() {
        return Err(misuse(annotation, "is on a class with a constructor", "remove the constructor"));
    }
    for member in Vec::from_iter(changes.members(class).chain([MemberId::Class(class)])) {
        if !matches!(member, MemberId::Class(id) if changes.is_static(id)) {
            changes.add_flags(member, Flags::STATIC);
        }
    }
    changes.add_flags(MemberId::Class(class), Flags::FINAL);
    let exception = TypeName::of("java.lang.UnsupportedOperationException");
    let body = code!("throw new {exception}(\"This is a utility class and cannot be instantiated\");", exception);
    context.add_method(class, Method::constructor(Flags::PRIVATE).with_body(body));
    Ok(())
}
