//! The annotations that generated members take over from a field or a parameter.

use std::rc::Rc;

use super::Context;
use super::known_annotations::List;
use crate::config::keys;
use crate::model::{Annotation, Field, Modifiers};

pub type Annotations = Vec<Rc<Annotation>>;

pub fn listed(context: &Context, modifiers: &Modifiers, list: List) -> Annotations {
    modifiers.annotations.iter().filter(|annotation| list.contains(context, annotation)).cloned().collect()
}

/// Nullity annotations and those of `lombok.copyableAnnotations`.
pub fn copyable(context: &Context, modifiers: &Modifiers) -> Annotations {
    let configured = context.config.list(keys::COPYABLE_ANNOTATIONS);
    let is_copyable = |annotation: &Annotation| {
        configured.iter().any(|name| annotation.is(&name.replace('$', ".")))
            || List::Copied.contains(context, annotation)
    };
    modifiers.annotations.iter().filter(|annotation| is_copyable(annotation)).cloned().collect()
}

/// Jackson's annotations for a getter or a setter. Before 1.18.40 setters always got them and getters never.
pub fn jackson(context: &Context, field: &Field, accessor: List, is_fluent: bool) -> Annotations {
    let mut annotations = listed(context, &field.modifiers, accessor);
    let is_asked_for = is_fluent || context.config.is_set(keys::COPY_JACKSON_ANNOTATIONS);
    annotations.retain(|_| match accessor {
        List::Getter => is_asked_for && context.since(40),
        _ => is_asked_for || !context.since(40),
    });
    annotations
}

pub fn deprecation(is_deprecated: bool) -> Option<Rc<Annotation>> {
    is_deprecated.then(|| Annotation::generated("java.lang.Deprecated", ""))
}
