//! The arguments and names of a builder, and the checks on a written builder class.

use super::properties::Property;
use crate::base::diagnostic::Diagnostic;
use crate::handlers::shared::added_annotations;
use crate::handlers::shared::arguments::{Handled, misuse, require_identifier};
use crate::handlers::shared::context::Context;
use crate::java::model::{Annotation, ClassId, Code, MethodId, TypeRef};
use crate::lombok::{Quirk, keys};

/// The arguments that both annotations take.
pub struct Options<'a> {
    /// `None` where the annotation asks for no such method.
    pub builder_method: Option<&'a str>,
    pub build_method: &'a str,
    pub setter_prefix: &'a str,
    pub has_to_builder: bool,
}

impl Options<'_> {
    pub fn of(annotation: &Annotation) -> Result<Options<'_>, Diagnostic> {
        let options = Options {
            builder_method: Some(annotation.string("builderMethodName").unwrap_or("builder"))
                .filter(|name| !name.is_empty()),
            build_method: annotation.string("buildMethodName").unwrap_or("build"),
            setter_prefix: annotation.string("setterPrefix").unwrap_or(""),
            has_to_builder: annotation.is_set("toBuilder"),
        };
        let prefix = Some(format!("{}X", options.setter_prefix));
        let names = options.builder_method.into_iter().chain([options.build_method]).chain(prefix.as_deref());
        names.into_iter().try_for_each(|name| require_identifier(annotation, name))?;
        Ok(options)
    }
}

pub fn name_from_template(context: &Context, built: &str) -> String {
    context
        .config
        .text(keys::BUILDER_CLASS_NAME)
        .filter(|template| !template.is_empty())
        .unwrap_or("*Builder")
        .replace('*', built)
}

/// The name of the builder class for an annotation on `class`, or on its `method`.
pub fn class_name(
    context: &Context,
    class: ClassId,
    method: Option<MethodId>,
    annotation: &Annotation,
) -> Result<String, Diagnostic> {
    let method = method.map(|method| &context[method]).filter(|method| !method.is_constructor());
    let returned = method.map(|method| &method.return_type).filter(|ty| !ty.is_array());
    let built = match returned {
        Some(ty) if ty.primitive().is_some() || ty.is_void() => ty.name[..1].to_uppercase() + &ty.name[1..],
        Some(ty) => ty.simple_name().to_owned(),
        None => context[class].name.clone(),
    };
    let named = |built: &str| {
        annotation
            .nonempty("builderClassName")
            .map_or_else(|| name_from_template(context, built), |name| name.replace('*', built))
    };
    let is_type_variable =
        method.is_some_and(|method| method.type_parameters.iter().any(|parameter| parameter.name == built));
    let name = named(&built);
    if is_type_variable && name != named("") {
        return Err(misuse(annotation, "can't name a builder after a type parameter", "give `builderClassName`"));
    }
    require_identifier(annotation, &name)?;
    let is_written_simply =
        !annotation.span.of(&context.file.source).split('(').next().is_some_and(|written| written.contains('.'));
    if name == annotation.simple_name() && is_written_simply && context.has(Quirk::RejectsBuilderNamedAsAnnotation) {
        return Err(misuse(
            annotation,
            "has the same name as its builder class, which Lombok 1.18.48 rejects",
            "write the annotation with its package, or give the project's version with --lombok-version",
        ));
    }
    Ok(name)
}

pub fn check_written_class(
    context: &Context,
    builder: ClassId,
    properties: &[Property],
    annotation: &Annotation,
) -> Handled {
    let class = &context[builder];
    if let Some(forbidden) = class.modifiers.find(|definition| definition.is_forbidden_on_builders) {
        return Err(misuse(
            forbidden,
            &format!("can't stand on the builder class of `@{}`", annotation.simple_name()),
            "write its members by hand",
        ));
    }
    properties
        .iter()
        .filter_map(|property| property.singular.as_ref())
        .try_for_each(|singular| singular.check_written_class(class))
}

/// The receiver of `build`, which tells the Checker Framework what has to be set.
pub fn build_receiver(context: &Context, builder_type: &TypeRef, properties: &[Property]) -> Option<Code> {
    let mandatory =
        properties.iter().filter(|property| property.singular.is_none() && property.default_provider.is_none());
    added_annotations::called_methods(
        context,
        builder_type,
        &mandatory.map(|property| property.name.as_str()).collect::<Vec<_>>(),
    )
}
