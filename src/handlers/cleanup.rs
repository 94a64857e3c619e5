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

use super::context::{misuse, require_identifier};
use super::{Context, Handled};
use crate::model::{Annotation, LocalPlace, LocalValue, TypeName, Wrapper};
use crate::text::Edit;

pub fn on_local(context: &mut Context, index: usize, annotation: &Annotation) -> Handled {
    let method = annotation.string("value").unwrap_or("close");
    require_identifier(annotation, method)?;
    let local = &mut context.unit.locals[index];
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
    let tested = match context.settings.format.hides_null_tests {
        true => format!("{}.singletonList({}).get(0)", TypeName("java.util.Collections"), local.name),
        false => local.name.clone(),
    };
    let close = format!("}} finally {{\nif ({tested} != null) {{\n{}.{method}();\n}}\n}}", local.name);
    local.wrapper = Some(Wrapper { open: "try {".to_owned(), close });
    // Only the first variable is closed, and the others are declared inside the `try`.
    if let Some(second) = local.later_variables.first() {
        let declaration = format!("{}{} ", local.modifiers.code(), second.ty);
        context.unit.replacements.extend([Edit::replace(second.comma, ";"), Edit::insert(second.start, declaration)]);
    }
    Ok(())
}
