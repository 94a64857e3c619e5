//! `@Locked`, `@Locked.Read` and `@Locked.Write` hold a lock of `java.util.concurrent` while a method runs.
//!
//! ```text
//! @Locked                     private final Lock $lock = new ReentrantLock();
//! void add() {
//!     count++;                void add() {
//! }                               $lock.lock();
//!                                 try {
//!                                     count++;
//!                                 } finally {
//!                                     $lock.unlock();
//!                                 }
//!                             }
//! ```

use super::shared::arguments::Handled;
use super::shared::context::Context;
use super::shared::lock_fields;
use crate::java::model::{Annotation, MethodId, TypeName, TypeRef, Wrapper, code};
use crate::lombok::Lombok;

const PACKAGE: &str = "java.util.concurrent.locks";

pub fn on_method(context: &mut Context, method: MethodId, annotation: &Annotation) -> Handled {
    let (kind, part) = match annotation.lombok {
        Some(Lombok::LockedRead) => ("ReadWriteLock", ".readLock()"),
        Some(Lombok::LockedWrite) => ("ReadWriteLock", ".writeLock()"),
        _ => ("Lock", ""),
    };
    let ty = TypeRef::named(TypeName::new([PACKAGE, ".", kind].concat()));
    let value = code!("new {class}()", class = TypeName::new([PACKAGE, ".Reentrant", kind].concat()));
    let lock = code!("{field}{part}", field = lock_fields::find_or_add(context, method, annotation, ty, value)?, part);
    let (open, close) = (code!("{lock}.lock();\ntry {{", lock), code!("}} finally {{\n{lock}.unlock();\n}}", lock));
    context.changes.wrap_body(method, Wrapper { open, close });
    Ok(())
}
