//! `@Cleanup` closes a variable at the end of its block.
//!
//! ```text
//! @Cleanup Reader in = open();        Reader in = open();
//! use(in);                            try {
//!                                         use(in);
//!                                     } finally {
//!                                         if (in != null) {
//!                                             in.close();
//!                                         }
//!                                     }
//! ```
//!
//! This is not try-with-resources: an exception from `close()` replaces the body's.

use super::shared::arguments::{Handled, misuse, require_identifier};
use super::shared::context::Context;
use crate::java::model::code::COLLECTIONS;
use crate::java::model::{Annotation, LocalId, LocalPlace, LocalValue, Wrapper, code};

pub fn on_local(context: &mut Context, id: LocalId, annotation: &Annotation) -> Handled {
    let method = annotation.string("value").unwrap_or("close");
    require_identifier(annotation, method)?;
    let local = &context.file[id];
    if !matches!(local.place, LocalPlace::Statement(_)) {
        return Err(misuse(
            annotation,
            "works only on a variable that is a statement of its own",
            "declare the variable before the loop or `try`",
        ));
    }
    if local.value == LocalValue::Missing {
        return Err(misuse(annotation, "is on a variable without a value", "initialize it here"));
    }
    let name = &local.name;
    let tested = if context.settings.format.hides_null_tests {
        code!("{COLLECTIONS}.singletonList({name}).get(0)", COLLECTIONS, name)
    } else {
        code!("{name}", name)
    };
    let close = code!("}} finally {{\nif ({tested} != null) {{\n{name}.{method}();\n}}\n}}", tested, name, method);
    context.changes.wrap_rest_of_block(id, Wrapper { open: "try {".into(), close });
    // Only the first variable is closed, and the others are declared inside the `try`.
    if let Some(second) = local.later_variables.first() {
        let modifiers = context.changes.modifier_code(&local.modifiers);
        context.changes.split_declaration(id, 0, code!("{modifiers}{ty}", modifiers, ty = second.ty));
    }
    Ok(())
}
