//! `@WithBy` adds a method that copies the object with a function applied to one field.
//!
//! ```text
//! @WithBy final int x;        public Point withXBy(IntUnaryOperator transformer) {
//! final int y;                    return new Point(transformer.applyAsInt(this.x), this.y);
//!                             }
//! ```

use super::shared::accessor_names::Accessor;
use super::shared::arguments::Handled;
use super::shared::context::Context;
use super::shared::setters::Request;
use super::shared::withers::Wither;
use super::shared::{added_annotations, withers};
use crate::java::model::{
    Annotation, ClassId, Field, FieldId, Method, Parameter, TypeArgument, TypeName, TypeRef, code,
};
use crate::lombok::Lombok;

const WITHER: Wither = Wither { annotation: Lombok::WithBy, accessor: Accessor::WithBy, method };

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    withers::on_class(context, class, annotation, &WITHER)
}

pub fn on_field(context: &mut Context, field: FieldId, annotation: &Annotation) -> Handled {
    withers::on_field(context, field, annotation, &WITHER)
}

fn method(context: &Context, id: FieldId, _: &Request, signature: Method) -> Method {
    let Field { name, ty, .. } = &context[id];
    let (function, apply) = transformer(ty);
    let parameter = added_annotations::parameter_nullity(context, Parameter::new(function, "transformer"), false);
    let narrow = ty.primitive().filter(|primitive| matches!(*primitive, "byte" | "short" | "char" | "float"));
    let cast = narrow.map(|primitive| code!("({primitive}) ", primitive));
    let copy = withers::copy(context, id, code!("{cast}transformer.{apply}(this.{name})", cast, apply, name));
    signature.with_parameters([parameter]).with_body(code!("return {copy};", copy))
}

/// Gives the type of the function, and the name of its method.
fn transformer(ty: &TypeRef) -> (TypeRef, &'static str) {
    let function = |name: &str| TypeRef::named(TypeName::new(["java.util.function.", name].concat()));
    match ty.primitive() {
        Some("boolean") => (function("UnaryOperator").of(ty.wrapper().map(TypeRef::named)), "apply"),
        Some("long") => (function("LongUnaryOperator"), "applyAsLong"),
        Some("float" | "double") => (function("DoubleUnaryOperator"), "applyAsDouble"),
        Some(_) => (function("IntUnaryOperator"), "applyAsInt"),
        None => {
            let arguments = [TypeArgument::Super(ty.clone()), TypeArgument::Extends(ty.clone())];
            (function("Function").with_arguments(arguments), "apply")
        }
    }
}
