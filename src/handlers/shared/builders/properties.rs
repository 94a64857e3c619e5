//! The values that a builder collects: a class's fields, or a method's parameters.

use std::sync::Arc;

use crate::base::diagnostic::Diagnostic;
use crate::base::identifiers::fresh_name;
use crate::handlers::shared::arguments::{misuse, require_identifier};
use crate::handlers::shared::context::Context;
use crate::handlers::shared::{accessor_names, constructors, type_annotations};
use crate::handlers::singular::Singular;
use crate::java::model::{
    Annotation, ClassId, Code, Field, FieldId, FieldKind, Flags, Initializer, Method, MethodId, Modifiers, TypeRef,
    code,
};
use crate::lombok::{Lombok, Quirk};

pub struct Property {
    /// Without the field's prefix.
    pub name: String,
    /// The field or parameter, as written.
    pub written_name: String,
    pub origin: Origin,
    pub ty: TypeRef,
    pub modifiers: Modifiers,
    pub is_deprecated: bool,
    /// The method that gives the value of a `@Builder.Default` field.
    pub default_provider: Option<String>,
    pub singular: Option<Singular>,
    /// How `toBuilder` gets the value.
    pub source: Source,
}

#[derive(Clone, Copy)]
pub enum Origin {
    Field(FieldId),
    ParameterOf(MethodId),
}

pub enum Source {
    Field(String),
    Method(String),
    /// Takes the instance.
    StaticMethod(String),
}

impl Property {
    fn new(context: &Context, name: String, variable: &Field, origin: Origin) -> Result<Property, Diagnostic> {
        let modifiers = variable.modifiers.clone();
        let singular = modifiers
            .annotation(Lombok::Singular)
            .map(|annotation| Singular::new(context, &name, &variable.ty, annotation));
        // Which of the copies keeps the annotations then depends on the order in which javac comes to them.
        let has_more_copies = singular.is_some() || matches!(origin, Origin::ParameterOf(_));
        if has_more_copies && variable.ty.code.has_source() && context.has(Quirk::LosesAllTypeAnnotations) {
            return Err(context.older_lombok(context.origin, "misplaces the type annotations of such a builder"));
        }
        Ok(Property {
            singular: singular.transpose()?,
            source: source(&variable.name, modifiers.annotation(Lombok::BuilderObtainVia))?,
            name,
            written_name: variable.name.clone(),
            origin,
            ty: variable.ty.clone(),
            modifiers,
            is_deprecated: variable.is_deprecated(),
            default_provider: None,
        })
    }

    /// The builder's field for the value, unless it is singular.
    pub fn value_field(&self, context: &Context) -> String {
        let has_suffix = self.default_provider.is_some() && context.has(Quirk::SuffixesDefaultedFields);
        format!("{}{}", self.name, if has_suffix { "$value" } else { "" })
    }

    /// The builder's field that tells whether a value was given in place of the default.
    pub fn set_flag(&self) -> String {
        format!("{}$set", self.name)
    }
}

pub fn of_method(context: &Context, method: MethodId) -> Result<Vec<Property>, Diagnostic> {
    let parameters = context[method].parameters.iter();
    let as_variables = parameters.map(|parameter| Field {
        modifiers: parameter.modifiers.clone(),
        ..Field::new(Flags::empty(), parameter.ty.clone(), &parameter.name)
    });
    as_variables
        .map(|variable| Property::new(context, variable.name.clone(), &variable, Origin::ParameterOf(method)))
        .collect()
}

/// The parameters of a compact constructor, which the record's header declares.
pub fn of_components(context: &Context, constructor: MethodId) -> Result<Vec<Property>, Diagnostic> {
    let components = context[constructor.class].fields.iter().filter(|field| field.kind == FieldKind::RecordComponent);
    components
        .map(|component| Property::new(context, component.name.clone(), component, Origin::ParameterOf(constructor)))
        .collect()
}

/// Also moves the initializer of each `@Builder.Default` field into a method.
pub fn of_class(context: &mut Context, class: ClassId) -> Result<Vec<Property>, Diagnostic> {
    let is_value_class = context[class].modifiers.has(Lombok::Value);
    let mut properties = Vec::new();
    for id in context.changes.fields_where(class, Field::is_property) {
        let field = &context[id];
        let mut property =
            Property::new(context, accessor_names::property_name(context, id), field, Origin::Field(id))?;
        let default = field.modifiers.annotation(Lombok::BuilderDefault);
        if let Some(default) = default
            && property.singular.is_some()
        {
            return Err(misuse(default, "stands together with `@Singular`", "remove one of them"));
        }
        let becomes_final = field.modifiers.is_final() || (is_value_class && !field.modifiers.has(Lombok::NonFinal));
        match field.initializer {
            Some(Initializer::Written { span, is_array_literal }) if default.is_some() => {
                let creation = if is_array_literal { array_creation(&field.ty) } else { Code::new() };
                let name = constructors::default_provider(context, id);
                let ty = type_annotations::unless_lost(context, &field.ty, Quirk::LosesAllTypeAnnotations);
                let mut provider = Method::new(Flags::PRIVATE | Flags::STATIC, ty, &name);
                if !context.has(Quirk::PicksDefaultsInCall) {
                    provider.type_parameters = context[class].type_parameters.clone();
                }
                context.add_method(
                    class,
                    provider.with_body(code!("return {creation}{value};", creation, value = Code::moved(span))),
                );
                context.changes.remove_initializer(id);
                property.default_provider = Some(name);
            }
            Some(_) if becomes_final => continue,
            _ => {}
        }
        properties.push(property);
    }
    Ok(properties)
}

/// Gives what makes an expression of `{1, 2}`. An annotation on the field's brackets is not one on the new array.
fn array_creation(ty: &TypeRef) -> Code {
    if ty.annotations.is_empty() {
        return code!("new {ty} ", ty);
    }
    code!("new {element}{brackets} ", element = ty.name, brackets = "[]".repeat(ty.dimensions))
}

/// Gives a name for a local variable that no property has.
pub fn free_name(wanted: &str, properties: &[Property]) -> String {
    fresh_name(wanted, |name| properties.iter().any(|property| property.name == name))
}

fn source(written_name: &str, obtain_via: Option<&Arc<Annotation>>) -> Result<Source, Diagnostic> {
    let Some(annotation) = obtain_via else { return Ok(Source::Field(written_name.to_owned())) };
    let checked = |name: &str| require_identifier(annotation, name).map(|()| name.to_owned());
    match (annotation.nonempty("field"), annotation.nonempty("method"), annotation.is_set("isStatic")) {
        (Some(field), None, false) => checked(field).map(Source::Field),
        (None, Some(method), false) => checked(method).map(Source::Method),
        (None, Some(method), true) => checked(method).map(Source::StaticMethod),
        _ => Err(misuse(
            annotation,
            "needs either a `field` or a `method`",
            "give one of them, and `isStatic` only with a method",
        )),
    }
}
