//! The method that sets a field, in a class or in its builder.

use super::accessor_names::Accessors;
use super::arguments::access;
use super::context::Context;
use super::copied_annotations::Annotations;
use super::read::Read;
use super::{added_annotations, copied_annotations, null_checks, type_annotations};
use crate::base::diagnostic::Diagnostic;
use crate::base::identifiers::fresh_name;
use crate::java::model::{Annotation, Assignment, Code, FieldId, Flags, Method, Parameter, Step, TypeRef, code};
use crate::lombok::{KnownList, Quirk};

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
    pub ty: TypeRef,
    pub expression: &'static str,
}

impl Request {
    pub fn of(context: &Context, annotation: &Annotation) -> Result<Option<Request>, Diagnostic> {
        let (on_method, on_parameter) =
            (context.passed_on(annotation, "onMethod")?, context.passed_on(annotation, "onParam")?);
        Ok(access(annotation, "value", Flags::PUBLIC).map(|access| Request { access, on_method, on_parameter }))
    }
}

/// Gives a setter with the given method and parameter names. `afterwards` holds lines that follow the assignment.
pub fn method(
    context: &Context,
    id: FieldId,
    accessors: &Accessors,
    request: &Request,
    (name, parameter): (&str, &str),
    chain: Option<Chain>,
    afterwards: Code,
) -> Method {
    let field = &context[id];
    let is_unreachable = field.modifiers.is_static() && context[id.class].name.is_empty();
    let parameter = fresh_name(parameter, |name| is_unreachable && name == field.name);
    let target = if is_unreachable { field.name.as_str().into() } else { Read::field(context, id).unhidden() };
    let (return_type, ending) = match &chain {
        Some(chain) => (
            added_annotations::this(context, chain.ty.clone()),
            code!("return {expression};", expression = chain.expression),
        ),
        None => (TypeRef::simple("void"), Code::new()),
    };
    let flags = request.access | (field.modifiers.flags & Flags::STATIC) | accessors.finality;
    let (value, variable) = (parameter.as_str().into(), Some(parameter.clone()));
    let assignment = Step::Assign(Assignment { field: field.name.clone(), target, value, variable });
    let body = vec![assignment, Step::Other(Code::from_iter([afterwards, ending]))];
    let parameter = Parameter::new(
        type_annotations::unless_lost(context, &field.ty, Quirk::AccessorsLoseTypeAnnotations),
        parameter,
    )
    .annotated(request.on_parameter.iter().cloned())
    .annotated(copied_annotations::copyable(context, &field.modifiers));
    let mut setter = Method::new(flags, return_type, name)
        .annotated(copied_annotations::deprecation(field.is_deprecated()))
        .annotated(request.on_method.iter().cloned())
        .annotated(copied_annotations::jackson(context, field, KnownList::Setter, accessors.mentions_fluent))
        .with_parameters([parameter])
        .with_steps(body);
    if null_checks::forbid_null(context, &field.modifiers.annotations)
        || (null_checks::forbid_null(context, &request.on_parameter) && context.has(Quirk::ChecksOnParam))
    {
        null_checks::check_parameter(context, &mut setter, 0);
    }
    if chain.is_some() { added_annotations::non_null_result(context, setter) } else { setter }
}
