//! `@ExtensionMethod` lets a class call static methods as if their first argument had them.
//!
//! ```text
//! @ExtensionMethod(Arrays.class)
//! ...
//! numbers.copyOf(2).sort();       Arrays.sort(Arrays.copyOf(numbers, 2));
//! ```
//!
//! An extension method wins over a real one, unless `suppressBaseMethods` is false.

use super::shared::arguments::{Handled, misuse};
use super::shared::context::Context;
use super::shared::questions;
use super::shared::questions::class_literals;
use crate::model::facts::EXTENSION_MARKER;
use crate::model::{Annotation, ClassId, ClassKind};

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    let kinds = [ClassKind::Class, ClassKind::Enum, ClassKind::Interface, ClassKind::Record];
    context.require_kind(class, &kinds, annotation)?;
    let providers = class_literals(annotation, "value");
    if providers.is_empty() {
        return Err(misuse(annotation, "names no class", "name the classes with the methods, or remove it"));
    }
    let question = annotation.span.start;
    let Some(answer) = questions::ask(context, question, "@ExtensionMethod", annotation.span)? else {
        let role = if annotation.boolean("suppressBaseMethods") == Some(false) { "fallback" } else { "preferred" };
        let types = providers.into_iter().map(|ty| (role, ty));
        questions::add_marker(context, class, format!("{EXTENSION_MARKER}{question}"), types);
        context.changes.mark_calls();
        return Ok(());
    };
    for (position, call) in context.file.member_calls.iter().enumerate() {
        if let Some(provider) = answer.providers.get(&call.name.start) {
            context.changes.redirect_call(position, provider.clone());
        }
    }
    Ok(())
}
