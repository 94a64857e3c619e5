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

use super::context::misuse;
use super::{Context, Handled};
use crate::model::{Annotation, ClassId, ClassKind, Flags, Method, TypeName};

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    context.require_kind(class, &[ClassKind::Class], annotation)?;
    let unit = &mut *context.unit;
    if unit.is_local(class) || !unit.outwards(class).skip(1).all(|outer| unit.is_static(outer)) {
        return Err(misuse(
            annotation,
            "would have to make an inner class static",
            "move the class out, or make the classes around it static",
        ));
    }
    if unit[class].constructors().next().is_some() {
        return Err(misuse(annotation, "is on a class with a constructor", "remove the constructor"));
    }
    for id in unit[class].member_classes.clone().into_iter().chain([class]) {
        let is_inner = !unit.is_static(id);
        unit[id].modifiers.flags |= Flags::STATIC.when(is_inner);
    }
    unit[class].modifiers.flags |= Flags::FINAL;
    unit[class].fields.iter_mut().for_each(|field| field.modifiers.flags |= Flags::STATIC);
    unit[class].methods.iter_mut().for_each(|method| method.modifiers.flags |= Flags::STATIC);
    let exception = TypeName("java.lang.UnsupportedOperationException");
    let body = format!("throw new {exception}(\"This is a utility class and cannot be instantiated\");");
    context.add_method(class, Method::constructor(Flags::PRIVATE).with_body(body));
    Ok(())
}
