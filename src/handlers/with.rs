//! `@With` adds a method that copies the object with a new value for one field.
//!
//! ```text
//! @With final int x;      public Point withX(int x) {
//! final int y;                return this.x == x ? this : new Point(x, this.y);
//!                         }
//! ```

use super::shared::accessor_names::Accessor;
use super::shared::arguments::Handled;
use super::shared::context::Context;
use super::shared::setters::Request;
use super::shared::withers::Wither;
use super::shared::{copied_annotations, null_checks, type_annotations, withers};
use crate::java::model::{Annotation, ClassId, Field, FieldId, Method, Parameter, code};
use crate::lombok::{Lombok, Quirk};

const WITHER: Wither = Wither { annotation: Lombok::With, accessor: Accessor::With, method };

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    withers::on_class(context, class, annotation, &WITHER)
}

pub fn on_field(context: &mut Context, field: FieldId, annotation: &Annotation) -> Handled {
    withers::on_field(context, field, annotation, &WITHER)
}

fn method(context: &Context, id: FieldId, request: &Request, signature: Method) -> Method {
    let Field { name, ty, modifiers, .. } = &context[id];
    let parameter = Parameter::new(type_annotations::unless_lost(context, ty, Quirk::WithersLoseTypeAnnotations), name)
        .annotated(request.on_parameter.iter().cloned())
        .annotated(copied_annotations::copyable(context, modifiers));
    let copy = withers::copy(context, id, name.as_str().into());
    let body = code!("return this.{name} == {name}{FILL}? this{FILL}: {copy};", name, copy);
    let mut method = signature.with_parameters([parameter]).with_body(body);
    if null_checks::forbid_null(context, &modifiers.annotations) {
        null_checks::check_parameter(context, &mut method, 0);
    }
    method
}
