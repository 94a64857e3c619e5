//! `@NoArgsConstructor` adds a constructor without parameters. With `force` it zeroes the final fields.
//!
//! ```text
//! @NoArgsConstructor(force = true)        public Point() {
//! class Point {                               this.x = 0;
//!     final int x;                        }
//! }
//! ```

use super::shared::arguments::Handled;
use super::shared::constructors;
use super::shared::context::Context;
use crate::java::model::{Annotation, ClassId};

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    constructors::explicit(context, class, annotation, Vec::new())
}
