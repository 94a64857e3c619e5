//! `@With` and `@WithBy` add a method that copies the object with one field changed.
//!
//! ```text
//! @With final int x;      public Point withX(int x) {
//! final int y;                return this.x == x ? this : new Point(x, this.y);
//!                         }
//! ```
//!
//! `@WithBy` takes a function of the old value instead. In an abstract class the methods are abstract.

use super::accessor_names::{Accessor, Accessors};
use super::context::misuse;
use super::setter::Request;
use super::{
    Context, Handled, added_annotations, class_names, constructors, copied_annotations, existing_members, javadoc,
    null_checks,
};
use crate::model::code::{self, FILL};
use crate::model::{Annotation, ClassId, ClassKind, Code, Field, FieldId, Flags, Method, Parameter, Type, TypeName};

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    let Some(request) = Request::of(context, annotation)? else { return Ok(()) };
    context.require_kind(class, &[ClassKind::Class, ClassKind::Record], annotation)?;
    if !request.on_method.is_empty() || !request.on_parameter.is_empty() {
        return Err(misuse(annotation, "takes no `onMethod` or `onParam` on a class", "put it on each field"));
    }
    let fields = context.unit.fields_where(class, |field| !field.modifiers.has(annotation.name()));
    fields.into_iter().try_for_each(|field| add(context, field, annotation, &request))
}

pub fn on_field(context: &mut Context, field: FieldId, annotation: &Annotation) -> Handled {
    Request::of(context, annotation)?.map_or(Ok(()), |request| add(context, field, annotation, &request))
}

fn add(context: &mut Context, id: FieldId, annotation: &Annotation, request: &Request) -> Handled {
    let accessor = if annotation.is("lombok.With") { Accessor::With } else { Accessor::WithBy };
    let accessors = Accessors::of(context, id);
    let Some(name) = accessors.name(accessor).filter(|_| constructors::is_settable(&context.unit[id])) else {
        return Ok(());
    };
    if existing_members::has_accessor(&context.unit[id.class], &accessors.accepted_names(accessor), 1) {
        return Ok(());
    }
    class_names::require_name(context, id.class, annotation)?;
    let doc = javadoc::take_from_field(context, id, accessor).returning("an object like this one, with the new value");
    let field = &context.unit[id];
    let is_abstract = context.unit[id.class].modifiers.is_abstract();
    let own_type = class_names::own_type(context, id.class);
    let copy = |value: &str| {
        let fields = context.unit.fields_where(id.class, constructors::is_settable).into_iter();
        let arguments = fields
            .map(|other| if other == id { value.to_owned() } else { format!("this.{}", context.unit[other].name) });
        format!("new {}({})", own_type.code, code::comma_list(arguments))
    };
    let (parameter, body) = if accessor == Accessor::With {
        let parameter = Parameter::new(field.ty.clone(), &field.name).annotated(request.on_parameter.iter().cloned());
        let body = format!("return this.{0} == {0} ? this :{FILL}{1};", field.name, copy(&field.name));
        (parameter.annotated(copied_annotations::copyable(context, &field.modifiers)), body)
    } else {
        let (function, value) = transformer(field);
        (
            added_annotations::parameter_nullity(context, Parameter::new(function, "transformer"), false),
            format!("return {};", copy(&value)),
        )
    };
    let flags = request.access | Flags::ABSTRACT.when(is_abstract) | accessors.finality;
    let mut method =
        Method { doc: doc.into_comment(), accessor_of: Some(id.index), ..Method::new(flags, own_type.clone(), name) }
            .annotated(copied_annotations::deprecation(field.is_deprecated()))
            .annotated(added_annotations::side_effect_free(context))
            .annotated(request.on_method.iter().cloned())
            .annotated(added_annotations::check_result(context))
            .with_parameters([parameter]);
    if !is_abstract {
        method = method.with_body(body);
    }
    if accessor == Accessor::With && null_checks::forbid_null(context, &field.modifiers.annotations) {
        null_checks::check_parameter(context, &mut method, 0);
    }
    let method = added_annotations::non_null_result(context, method);
    context.add_method(id.class, method);
    Ok(())
}

/// The type of `@WithBy`'s function, and the expression that applies it to the field.
fn transformer(field: &Field) -> (Type, Code) {
    let function = |name: &str| TypeName(&format!("java.util.function.{name}")).to_string();
    let (ty, method) = match field.ty.primitive() {
        Some("boolean") => (format!("{}<{}>", function("UnaryOperator"), TypeName("java.lang.Boolean")), "apply"),
        Some("long") => (function("LongUnaryOperator"), "applyAsLong"),
        Some("float" | "double") => (function("DoubleUnaryOperator"), "applyAsDouble"),
        Some(_) => (function("IntUnaryOperator"), "applyAsInt"),
        None => (format!("{0}<? super {1}, ? extends {1}>", function("Function"), field.ty.code), "apply"),
    };
    let narrow = field.ty.primitive().filter(|primitive| matches!(*primitive, "byte" | "short" | "char" | "float"));
    let cast = narrow.map(|primitive| format!("({primitive}) ")).unwrap_or_default();
    (Type::of(ty), format!("{cast}transformer.{method}(this.{})", field.name))
}
