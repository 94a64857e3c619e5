//! `val` and Lombok's `var` become Java's own `var`, from Java 10 on.
//!
//! ```text
//! val names = load();         final var names = load();
//! ```

use super::{Context, Handled};
use crate::diagnostic::Problem;
use crate::model::{LocalPlace, LocalValue};
use crate::text::Edit;

pub fn on_local(context: &mut Context, index: usize) -> Handled {
    let local = &context.unit.locals[index];
    let Some(inferred) = local.inferred_type else { return Ok(()) };
    let word = if inferred.is_val { "val" } else { "var" };
    context.require_allowed(word, inferred.span)?;
    let misuse = |cause: &str| Err(Problem::Misuse.at(inferred.span, format!("`{word}` {cause}"), "write the type"));
    match (local.place, local.value) {
        (LocalPlace::ForInitializer, _) if inferred.is_val || local.second_variable.is_some() => {
            return misuse("doesn't work in this kind of `for` loop");
        }
        (LocalPlace::ForEach, _) => {}
        (_, LocalValue::Missing) => return misuse("needs an initializer"),
        (_, LocalValue::ArrayLiteral | LocalValue::Function) => {
            return misuse("can't take its type from this initializer");
        }
        (_, LocalValue::Null) if !inferred.is_val => return misuse("can't take its type from `null`"),
        _ => {}
    }
    let suits_java = local.value != LocalValue::Null && local.second_variable.is_none();
    if !context.has_release(10) || (!suits_java && !context.has_version(22)) {
        let cause = format!("`{word}` has to become an explicit type here");
        return Err(Problem::NeedsTypes.at(
            inferred.span,
            cause,
            "write the type by hand, or pass --release 10 or later if that is true",
        ));
    }
    if !suits_java {
        return misuse("takes one variable, whose initializer is not `null`");
    }
    let text = if inferred.is_val && !local.modifiers.is_final() { "final var" } else { "var" };
    context.unit.replacements.push(Edit::replace(inferred.span, text));
    Ok(())
}
