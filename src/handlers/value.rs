//! `@Value` makes a class final and its fields private and final, and stands for all but the setters of `@Data`.
//!
//! ```text
//! @Value                  @AllArgsConstructor @Getter @EqualsAndHashCode @ToString
//! class Point {           final class Point {
//!     int x;                  private final int x;
//! }                       }
//! ```

use super::shared::arguments::Handled;
use super::shared::context::Context;
use super::shared::value_classes;
use crate::java::model::{Annotation, ClassId, ClassKind, Flags, MemberId};
use crate::lombok::Lombok;

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    context.require_kind(class, &[ClassKind::Class], annotation)?;
    if !context[class].has(Lombok::NonFinal) {
        context.changes.add_flags(MemberId::Class(class), Flags::FINAL);
    }
    value_classes::add_implied(context, class, annotation)
}
