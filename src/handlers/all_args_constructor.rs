//! `@AllArgsConstructor` adds a constructor for every instance field that can be set.
//!
//! ```text
//! @AllArgsConstructor         public Point(int x, int y) {
//! class Point {                   this.x = x;
//!     int x, y;                   this.y = y;
//! }                           }
//! ```

use super::shared::arguments::Handled;
use super::shared::constructors;
use super::shared::context::Context;
use crate::java::model::{Annotation, ClassId};

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    constructors::explicit(context, class, annotation, context.changes.fields_where(class, constructors::is_settable))
}
