//! `@RequiredArgsConstructor` adds a constructor for the fields without a value that are final or non-null.
//!
//! ```text
//! @RequiredArgsConstructor        public Point(int x) {
//! class Point {                       this.x = x;
//!     final int x;                }
//!     int y;
//! }
//! ```

use super::shared::arguments::Handled;
use super::shared::constructors;
use super::shared::context::Context;
use crate::java::model::{Annotation, ClassId};

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    constructors::explicit(context, class, annotation, constructors::required_fields(context, class))
}
