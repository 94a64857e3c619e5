//! `@Synchronized` holds the monitor of a field while a method runs.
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

use super::shared::arguments::Handled;
use super::shared::context::Context;
use super::shared::lock_fields;
use crate::java::model::code::OBJECT;
use crate::java::model::{Annotation, MethodId, TypeRef, Wrapper, code};

pub fn on_method(context: &mut Context, method: MethodId, annotation: &Annotation) -> Handled {
    // An array can be serialized, unlike a plain object.
    let value = code!("new {OBJECT}[0]", OBJECT);
    let lock = lock_fields::find_or_add(context, method, annotation, TypeRef::named(OBJECT), value)?;
    context.changes.wrap_body(method, Wrapper { open: code!("synchronized ({lock}) {{", lock), close: "}".into() });
    Ok(())
}
