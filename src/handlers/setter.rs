//! `@Setter` adds a setter for a field, or for each instance field of a class that isn't final.
//!
//! ```text
//! @Setter private int size;       private int size;
//!
//!                                 public void setSize(int size) {
//!                                     this.size = size;
//!                                 }
//! ```

use super::accessor_names::{Accessor, Accessors};
use super::context::access;
use super::copied_annotations::{self, Annotations};
use super::field_reads::Read;
use super::known_annotations::List;
use super::{Context, Handled, added_annotations, class_names, existing_members, javadoc, null_checks};
use crate::diagnostic::Diagnostic;
use crate::model::{Annotation, ClassId, ClassKind, Code, FieldId, Flags, Method, Parameter, Type, code};

/// What an annotation, or a builder, asks of a setter.
#[derive(Clone, Default)]
pub struct Request {
    pub access: Flags,
    pub on_method: Annotations,
    pub on_parameter: Annotations,
}

/// What a chaining method returns.
#[derive(Clone)]
pub struct Chain {
    pub ty: Type,
    pub expression: &'static str,
}

impl Request {
    pub fn of(context: &Context, annotation: &Annotation) -> Result<Option<Request>, Diagnostic> {
        let (on_method, on_parameter) =
            (context.passed_on(annotation, "onMethod")?, context.passed_on(annotation, "onParam")?);
        Ok(access(annotation, "value", Flags::PUBLIC).map(|access| Request { access, on_method, on_parameter }))
    }
}

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    let Some(request) = Request::of(context, annotation)? else { return Ok(()) };
    context.require_kind(class, &[ClassKind::Class], annotation)?;
    for_properties(context, class, &request);
    Ok(())
}

pub fn for_properties(context: &mut Context, class: ClassId, request: &Request) {
    for field in context.unit.fields_where(class, |field| field.is_property() && !field.modifiers.has("lombok.Setter"))
    {
        add(context, field, request);
    }
}

pub fn on_field(context: &mut Context, field: FieldId, annotation: &Annotation) -> Handled {
    let Some(request) = Request::of(context, annotation)? else { return Ok(()) };
    if add(context, field, &request) && Accessors::of(context, field).chains {
        class_names::require_name(context, field.class, annotation)?;
    }
    Ok(())
}

/// Tells whether the field got a setter.
fn add(context: &mut Context, id: FieldId, request: &Request) -> bool {
    let accessors = Accessors::of(context, id);
    let Some(name) = accessors.name(Accessor::Setter).filter(|_| !context.unit[id].modifiers.is_final()) else {
        return false;
    };
    if existing_members::has_accessor(&context.unit[id.class], &accessors.accepted_names(Accessor::Setter), 1) {
        return false;
    }
    let doc = javadoc::take_from_field(context, id, Accessor::Setter);
    let doc = if accessors.chains { doc.returning("{@code this}") } else { doc };
    let chain = accessors.chains.then(|| Chain { ty: class_names::own_type(context, id.class), expression: "this" });
    let setter = method(context, id, &accessors, request, (&name, &context.unit[id].name), chain, "");
    context.add_method(id.class, Method { doc: doc.into_comment(), accessor_of: Some(id.index), ..setter });
    true
}

/// A setter with the given method and parameter names. `afterwards` holds lines that follow the assignment.
pub fn method(
    context: &Context,
    id: FieldId,
    accessors: &Accessors,
    request: &Request,
    (name, parameter): (&str, &str),
    chain: Option<Chain>,
    afterwards: &str,
) -> Method {
    let field = &context.unit[id];
    let is_unreachable = field.modifiers.is_static() && context.unit[id.class].name.is_empty();
    let parameter = code::fresh_name(parameter, |name| is_unreachable && name == field.name);
    let target = if is_unreachable { field.name.clone() } else { Read::field(context, id).unhidden() };
    let (return_type, ending) = match &chain {
        Some(chain) => (added_annotations::this(context, chain.ty.clone()), format!("return {};", chain.expression)),
        None => (Type::of("void"), Code::new()),
    };
    let flags = request.access | (field.modifiers.flags & Flags::STATIC) | accessors.finality;
    let body = format!("{target} = {parameter};\n{afterwards}{ending}");
    let parameter = Parameter::new(field.ty.clone(), parameter)
        .annotated(request.on_parameter.iter().cloned())
        .annotated(copied_annotations::copyable(context, &field.modifiers));
    let mut setter = Method::new(flags, return_type, name)
        .annotated(copied_annotations::deprecation(field.is_deprecated()))
        .annotated(request.on_method.iter().cloned())
        .annotated(copied_annotations::jackson(context, field, List::Setter, accessors.mentions_fluent))
        .with_parameters([parameter])
        .with_body(body);
    if null_checks::forbid_null(context, &field.modifiers.annotations)
        || (null_checks::forbid_null(context, &request.on_parameter) && context.since(28))
    {
        null_checks::check_parameter(context, &mut setter, 0);
    }
    if chain.is_some() { added_annotations::non_null_result(context, setter) } else { setter }
}
