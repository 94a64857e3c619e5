//! The constructors that an annotation asks for or brings with it.
//!
//! With `staticName` the constructor is private, and a static method of that name calls it.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::accessor_names::property_name;
use super::arguments::{Handled, access, misuse, require_identifier};
use super::context::Context;
use super::copied_annotations::Annotations;
use super::{added_annotations, class_names, copied_annotations, existing_members, null_checks, type_annotations};
use crate::java::model::{
    Annotation, Assignment, Class, ClassId, ClassKind, Field, FieldId, Flags, MemberName, Method, Parameter, Step,
    TypeRef, code, comma_list, string_literal,
};
use crate::lombok::{Lombok, Quirk, keys};

#[derive(Default)]
pub struct Request<'a> {
    pub access: Flags,
    pub fields: Vec<FieldId>,
    pub static_name: Option<&'a str>,
    /// Whether the other final fields get zero, false or null.
    pub zeroes_the_rest: bool,
    pub annotations: Annotations,
}

/// Whether a constructor can take the field.
pub fn is_settable(field: &Field) -> bool {
    field.is_property() && !field.is_fixed()
}

pub fn required_fields(context: &Context, class: ClassId) -> Vec<FieldId> {
    let needs_value =
        |field: &Field| field.modifiers.is_final() || null_checks::forbid_null(context, &field.modifiers.annotations);
    context
        .changes
        .fields_where(class, |field| field.is_property() && field.initializer.is_none() && needs_value(field))
}

/// Adds the constructor of one of the three annotations that stand for nothing else.
pub fn explicit(context: &mut Context, class: ClassId, annotation: &Annotation, fields: Vec<FieldId>) -> Handled {
    context.require_kind(class, &[ClassKind::Class, ClassKind::Enum], annotation)?;
    let Some(access) = access(annotation, "access", Flags::PUBLIC) else { return Ok(()) };
    let is_same = |other: &Method| {
        other.parameters.len() == fields.len()
            && other
                .parameters
                .iter()
                .zip(&fields)
                .all(|(parameter, &field)| parameter.ty.has_erasure_of(&context[field].ty))
    };
    if context[class].constructors().any(is_same) {
        return Err(misuse(annotation, "makes a constructor that the class has already", "remove one of the two"));
    }
    let annotations = context.passed_on(annotation, "onConstructor")?;
    let request = Request {
        access,
        fields,
        static_name: annotation.nonempty("staticName"),
        zeroes_the_rest: annotation.is_set("force"),
        annotations,
    };
    add_constructor(context, class, &request);
    add_factory(context, class, &request, annotation)
}

/// The constructor that `@Data`, `@Value` or `@Builder` brings, which gives way to any other.
pub fn implied(context: &mut Context, class: ClassId, request: &Request, annotation: &Annotation) -> Handled {
    if context[class].modifiers.find(|definition| definition.is_constructor).is_some() {
        return Ok(());
    }
    if !existing_members::has_constructor(&context[class]) {
        add_constructor(context, class, request);
    } else if request.static_name.is_none() || !context.has(Quirk::FactoryBesideWrittenConstructor) {
        return Ok(());
    }
    add_factory(context, class, request, annotation)
}

/// The constructor of `lombok.noArgsConstructor.extraPrivate`.
pub fn extra_private(context: &mut Context, id: ClassId) {
    let class = &context[id];
    let has_one = has_default_constructor(context, class, id)
        || class.constructors().any(|constructor| constructor.parameters.is_empty())
        || class.modifiers.has(Lombok::NoArgsConstructor)
        || (class.modifiers.has(Lombok::RequiredArgsConstructor) && required_fields(context, id).is_empty())
        || (class.modifiers.has(Lombok::AllArgsConstructor)
            && context.changes.fields_where(id, is_settable).is_empty());
    if has_one {
        return;
    }
    let is_wanted = match context.config.flag(keys::EXTRA_PRIVATE_CONSTRUCTOR) {
        Some(false) => false,
        Some(true) if class.extends_only_object() => true,
        _ => context.has(Quirk::ExtraPrivateByDefault),
    };
    if is_wanted {
        add_constructor(context, id, &Request { access: Flags::PRIVATE, zeroes_the_rest: true, ..Request::default() });
    }
}

/// javac has added it before Lombok runs, except to local classes.
fn has_default_constructor(context: &Context, class: &Class, id: ClassId) -> bool {
    class.constructors().next().is_none() && !context.changes.is_local(id)
}

/// `loss` is the quirk under which they lack the type annotations of their fields.
fn parameters(context: &Context, fields: &[FieldId], loss: Quirk) -> Vec<Parameter> {
    let parameter = |&id: &FieldId| {
        let field = &context[id];
        Parameter::new(type_annotations::unless_lost(context, &field.ty, loss), property_name(context, id))
            .annotated(copied_annotations::copyable(context, &field.modifiers))
    };
    fields.iter().map(parameter).collect()
}

pub fn add_constructor(context: &mut Context, id: ClassId, request: &Request) {
    let class = &context[id];
    let parameters = parameters(context, &request.fields, Quirk::AccessorsLoseTypeAnnotations);
    let assign = |field: FieldId, value: &str, variable: Option<String>| {
        let field = context[field].name.clone();
        Step::Assign(Assignment { target: code!("this.{field}", field), field, value: value.into(), variable })
    };
    let taking = |(&field, Parameter { name, .. }): (&FieldId, &Parameter)| assign(field, name, Some(name.clone()));
    let mut body: Vec<Step> = request.fields.iter().zip(&parameters).map(taking).collect();
    let taken: FxHashSet<usize> = request.fields.iter().map(|field| field.index).collect();
    let others = context
        .changes
        .fields_where(id, |field| !field.modifiers.is_static())
        .into_iter()
        .filter(|field| !taken.contains(&field.index));
    let (defaulted, others): (Vec<_>, Vec<_>) = others.partition(|&field| {
        context[field].modifiers.has(Lombok::BuilderDefault) && !context.has(Quirk::ConstructorsIgnoreDefaults)
    });
    let lacks_value =
        |field: &Field| request.zeroes_the_rest && field.modifiers.is_final() && field.initializer.is_none();
    body.extend(
        others
            .into_iter()
            .filter(|&field| lacks_value(&context[field]))
            .map(|field| assign(field, zero(&context[field].ty), None)),
    );
    let has_provider = |provider: &String| class.methods.position(provider).is_some();
    let providers = defaulted
        .into_iter()
        .filter_map(|field| Some((field, Some(default_provider(context, field)).filter(has_provider)?)));
    body.extend(providers.map(|(field, provider)| {
        Step::Other(code!(
            "this.{field} ={FILL}{provider}();\n",
            field = context[field].name,
            provider = MemberName(&provider)
        ))
    }));

    let access = match class.kind {
        ClassKind::Enum => Flags::empty(),
        _ if request.static_name.is_some() => Flags::PRIVATE,
        _ => request.access,
    };
    let mut constructor = Method::constructor(access)
        .annotated(added_annotations::on_constructor(context))
        .annotated(constructor_properties(context, id, &parameters))
        .annotated(request.annotations.iter().cloned())
        .with_parameters(parameters)
        .with_steps(body);
    for (index, &field) in request.fields.iter().enumerate() {
        let field = &context[field];
        if !null_checks::forbid_null(context, &field.modifiers.annotations) {
            continue;
        }
        if constructor.parameters[index].name != field.name && context.has(Quirk::ConstructorChecksField) {
            null_checks::check_for_parameter(context, &mut constructor, index, &field.name);
        } else {
            null_checks::check_parameter(context, &mut constructor, index);
        }
    }
    context.add_method(id, constructor);
}

fn add_factory(context: &mut Context, class: ClassId, request: &Request, annotation: &Annotation) -> Handled {
    let Some(name) = request.static_name else { return Ok(()) };
    require_identifier(annotation, name)?;
    let (own_type, with_diamond) = class_names::in_factory(context, class);
    let mut parameters = parameters(context, &request.fields, Quirk::LosesAllTypeAnnotations);
    for parameter in &mut parameters {
        // Older versions leave the null check to the constructor.
        parameter
            .modifiers
            .annotations
            .retain(|copied| !copied.is(Lombok::NonNull) || context.has(Quirk::FactoryChecksForNull));
    }
    let arguments = comma_list(parameters.iter().map(|parameter| &parameter.name));
    let body = code!("return new {with_diamond}({arguments});", with_diamond, arguments);
    let factory = Method {
        type_parameters: context[class].type_parameters.clone(),
        ..Method::new(request.access | Flags::STATIC, added_annotations::unique(context, own_type), name)
    };
    let factory =
        factory.annotated(added_annotations::on_constructor(context)).with_parameters(parameters).with_body(body);
    context.add_method(class, added_annotations::non_null_result(context, factory));
    Ok(())
}

/// The method that holds the initializer of a `@Builder.Default` field.
pub fn default_provider(context: &Context, field: FieldId) -> String {
    format!("$default${}", property_name(context, field))
}

fn zero(ty: &TypeRef) -> &'static str {
    match ty.primitive() {
        None => "null",
        Some("boolean") => "false",
        Some("char") => "'\\0'",
        Some("long") => "0L",
        Some("float") => "0F",
        Some("double") => "0D",
        Some(_) => "0",
    }
}

pub fn constructor_properties(context: &Context, class: ClassId, parameters: &[Parameter]) -> Option<Arc<Annotation>> {
    if parameters.is_empty() || context.changes.is_local(class) || context.settings.format.omits_constructor_properties
    {
        return None;
    }
    let is_unsuppressed = context.config.flag(keys::SUPPRESS_CONSTRUCTOR_PROPERTIES).map(|suppresses| !suppresses);
    let configured = context.config.flag(keys::ADD_CONSTRUCTOR_PROPERTIES).or(is_unsuppressed);
    configured.unwrap_or_else(|| context.has(Quirk::ConstructorPropertiesByDefault)).then(|| {
        let names = comma_list(parameters.iter().map(|parameter| string_literal(&parameter.name)));
        Annotation::with_arguments("java.beans.ConstructorProperties", code!("{{{names}}}", names))
    })
}
