//! `@Data` stands for a constructor for the required fields, getters, setters, `equals`, `hashCode` and `toString`.
//!
//! ```text
//! @Data                   @RequiredArgsConstructor @Getter @Setter @EqualsAndHashCode @ToString
//! class Point {}          class Point {}
//! ```

use super::shared::arguments::Handled;
use super::shared::context::Context;
use super::shared::value_classes;
use crate::java::model::{Annotation, ClassId, ClassKind};

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    context.require_kind(class, &[ClassKind::Class], annotation)?;
    value_classes::add_implied(context, class, annotation)
}
