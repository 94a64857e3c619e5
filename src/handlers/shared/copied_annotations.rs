//! The annotations that generated members take over from a field or a parameter.

use std::sync::Arc;

use super::context::Context;
use crate::java::model::{Annotation, Field, Modifiers};
use crate::lombok::{KnownList, Quirk, keys};

pub type Annotations = Vec<Arc<Annotation>>;

pub fn listed(context: &Context, modifiers: &Modifiers, list: KnownList) -> Annotations {
    modifiers.annotations.iter().filter(|annotation| context.knows(list, annotation)).cloned().collect()
}

/// Nullity annotations and those of `lombok.copyableAnnotations`.
pub fn copyable(context: &Context, modifiers: &Modifiers) -> Annotations {
    let configured = context.config.list(keys::COPYABLE_ANNOTATIONS);
    let is_copyable = |annotation: &Annotation| {
        configured.iter().any(|name| annotation.is_named(&name.replace('$', ".")))
            || context.knows(KnownList::Copied, annotation)
    };
    let mut copied: Annotations =
        modifiers.annotations.iter().filter(|annotation| is_copyable(annotation)).cloned().collect();
    if copied.len() > 1 && context.has(Quirk::NullityBySimpleName) {
        copied.sort_by_key(|annotation| !context.knows(KnownList::NonNull, annotation));
    }
    copied
}

/// Gives Jackson's annotations for a getter or a setter.
pub fn jackson(context: &Context, field: &Field, accessor: KnownList, is_fluent: bool) -> Annotations {
    let mut annotations = listed(context, &field.modifiers, accessor);
    let is_asked_for = is_fluent || context.config.is_set(keys::COPY_JACKSON_ANNOTATIONS);
    annotations.retain(|_| match accessor {
        KnownList::Getter => is_asked_for && context.has(Quirk::CopiesJacksonOnRequest),
        _ => is_asked_for || !context.has(Quirk::CopiesJacksonOnRequest),
    });
    annotations
}

pub fn deprecation(is_deprecated: bool) -> Option<Arc<Annotation>> {
    is_deprecated.then(|| Annotation::generated("java.lang.Deprecated"))
}
