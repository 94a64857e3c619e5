//! `@SuperBuilder` adds a builder that extends the builder of the superclass.
//!
//! ```text
//! @SuperBuilder                   protected Car(CarBuilder<?, ?> b) { ... }
//! class Car extends Vehicle {
//!     int doors;                  public static CarBuilder<?, ?> builder() { ... }
//! }
//!                                 public abstract static class CarBuilder<C extends Car, B extends CarBuilder<C, B>>
//!                                         extends Vehicle.VehicleBuilder<C, B> { ... }
//!
//!                                 private static final class CarBuilderImpl extends CarBuilder<Car, CarBuilderImpl> { ... }
//! ```
//!
//! `C` is the class that gets built and `B` the builder's own type. An abstract class gets no `Impl`.

use super::shared::accessor_names::prefixed;
use super::shared::arguments::{Handled, misuse};
use super::shared::builders::options::{Options, build_receiver, check_written_class, class_name, name_from_template};
use super::shared::builders::properties;
use super::shared::builders::properties::{Property, Source};
use super::shared::builders::setters::{BuilderSetters, add_to_string};
use super::shared::context::Context;
use super::shared::existing_members::{counts, has_method};
use super::shared::setters::Chain;
use super::shared::{added_annotations, class_names, constructors, null_checks};
use crate::base::diagnostic::Diagnostic;
use crate::base::identifiers::fresh_name;
use crate::java::model::{
    Annotation, Assignment, Class, ClassId, ClassKind, Code, Flags, MemberName, Method, Parameter, Step, TypeArgument,
    TypeParameter, TypeRef, code,
};
use crate::lombok::{Quirk, keys};

const FILL_VALUES: &str = "$fillValuesFrom";
const FILL_OWN_VALUES: &str = "$fillValuesFromInstanceIntoBuilder";

struct SuperBuilder<'a> {
    class: ClassId,
    annotation: &'a Annotation,
    options: Options<'a>,
    properties: Vec<Property>,
    /// Of the abstract builder class.
    name: String,
    /// The class's own.
    type_parameters: Vec<TypeParameter>,
    built_variable: String,
    builder_variable: String,
    inherits: bool,
}

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    context.require_kind(class, &[ClassKind::Class], annotation)?;
    context.require_static_members(class, annotation)?;
    let builder = SuperBuilder {
        class,
        annotation,
        options: Options::of(annotation)?,
        name: class_name(context, class, None, annotation)?,
        type_parameters: context[class].type_parameters.clone(),
        built_variable: type_variable(context, class, "C"),
        builder_variable: type_variable(context, class, "B"),
        inherits: context[class].extends.is_some(),
        properties: properties::of_class(context, class)?,
    };
    let needs_later_code = |property: &Property| {
        property.default_provider.is_some() || null_checks::forbid_null(context, &property.modifiers.annotations)
    };
    let is_plain = builder.type_parameters.is_empty() && !builder.properties.iter().any(needs_later_code);
    if !is_plain && context.has(Quirk::FirstSuperBuilder) {
        let behaviour = "has a way of its own with defaults, null checks and type parameters under `@SuperBuilder`";
        return Err(context.older_lombok(annotation.span, behaviour));
    }
    builder.add_abstract_builder(context)?;
    if !context[class].modifiers.is_abstract() {
        builder.add_implementation(context)?;
    }
    let takes_builder = |constructor: &Method| match constructor.parameters.as_slice() {
        [only] => {
            counts(constructor)
                && only.ty.simple_name() == builder.name
                && only.ty.arguments.len() == 2
                && only
                    .ty
                    .arguments
                    .iter()
                    .all(|argument| matches!(argument, TypeArgument::Wildcard | TypeArgument::Super(_)))
        }
        _ => false,
    };
    if !context[class].constructors().any(takes_builder) {
        context.add_method(class, builder.constructor(context));
    }
    if !context[class].modifiers.is_abstract() {
        builder.add_entry_points(context);
    }
    Ok(())
}

/// The name has to be Lombok's, since it shows in generic signatures.
fn type_variable(context: &Context, id: ClassId, letter: &str) -> String {
    let class = &context[id];
    let is_taken = |name: &str| {
        let mut supertypes = class.extends.iter().chain(&class.implements);
        class.name == name
            || class.type_parameters.iter().any(|parameter| parameter.name == name)
            || class.fields.iter().any(|field| field.ty == TypeRef::simple(name))
            || (supertypes.any(|supertype| supertype.name.split('.').next() == Some(name))
                && context.has(Quirk::AvoidsSupertypeNames))
    };
    fresh_name(letter, is_taken)
}

impl SuperBuilder<'_> {
    /// Gives the type with the class's type parameters and `more` as its arguments.
    fn generic(&self, name: &str, more: impl IntoIterator<Item = TypeArgument>) -> TypeRef {
        let own = TypeParameter::variables(&self.type_parameters).map(TypeArgument::Exact);
        TypeRef::simple(name).with_arguments(own.chain(more))
    }

    fn any_builder(&self) -> TypeRef {
        self.generic(&self.name, [TypeArgument::Wildcard, TypeArgument::Wildcard])
    }

    fn overriding_if(&self, method: Method) -> Method {
        if self.inherits { method.overriding() } else { method }
    }

    fn written_class(&self, context: &Context, name: &str, is_abstract: bool) -> Result<Option<ClassId>, Diagnostic> {
        let Some(id) = context.changes.member_class(self.class, name) else { return Ok(None) };
        let modifiers = &context[id].modifiers;
        if !modifiers.is_static() || modifiers.is_abstract() != is_abstract {
            let remedy =
                if is_abstract { "declare it `abstract static`" } else { "declare it `static`, and not `abstract`" };
            return Err(misuse(self.annotation, &format!("can't use the class `{name}` as it is declared"), remedy));
        }
        check_written_class(context, id, if is_abstract { &self.properties } else { &[] }, self.annotation)?;
        Ok(Some(id))
    }

    fn abstract_class(&self, context: &Context) -> Class {
        let variables = [self.built_variable.as_str(), self.builder_variable.as_str()];
        let bounds = [
            class_names::own_type(context, self.class),
            self.generic(&self.name, variables.map(TypeRef::simple).map(TypeArgument::Exact)),
        ];
        let more = variables
            .iter()
            .zip(bounds)
            .map(|(&name, bound)| TypeParameter { name: name.to_owned(), bounds: Some(bound.code.clone()) });
        let extends = context[self.class].extends.as_ref().map(|superclass| {
            let simple_name = superclass.simple_name();
            let is_configured = name_from_template(context, simple_name) != format!("{simple_name}Builder")
                && !context.has(Quirk::IgnoresSuperBuilderName);
            let builder =
                if is_configured { name_from_template(context, simple_name) } else { format!("{simple_name}Builder") };
            let arguments = superclass
                .arguments
                .iter()
                .filter_map(|argument| if let TypeArgument::Exact(ty) = argument { Some(ty.clone()) } else { None });
            TypeRef::simple(&superclass.name)
                .member(&builder)
                .with_wrapping_arguments(arguments.chain(variables.map(TypeRef::simple)))
        });
        Class {
            type_parameters: self.type_parameters.iter().cloned().chain(more).collect(),
            extends,
            ..Class::new(Flags::PUBLIC | Flags::ABSTRACT | Flags::STATIC, ClassKind::Class, &self.name)
        }
    }

    fn add_abstract_builder(&self, context: &mut Context) -> Handled {
        let builder = match self.written_class(context, &self.name, true)? {
            Some(written) => written,
            None => context.add_class(self.class, self.abstract_class(context)),
        };
        let builder_type = TypeRef::simple(&self.builder_variable);
        let chain = Chain { ty: builder_type.clone(), expression: "self()" };
        let value_fields = BuilderSetters {
            builder,
            access: Flags::PUBLIC,
            prefix: self.options.setter_prefix,
            chain,
            overlooks_written: Quirk::SuperBuilderOverlooksWrittenSetter,
        }
        .add(context, &self.properties);
        if self.options.has_to_builder {
            let inherited =
                if self.inherits { code!("super.{FILL_VALUES}(instance);\n", FILL_VALUES) } else { Code::new() };
            let fill = self
                .overriding_if(Method::new(Flags::PROTECTED, builder_type.clone(), FILL_VALUES))
                .with_parameters([Parameter::new(TypeRef::simple(&self.built_variable), "instance")])
                .with_body(code!(
                    "{inherited}{fill}(instance, this);\nreturn self();",
                    inherited,
                    fill = MemberName(FILL_OWN_VALUES)
                ));
            context.add_method(builder, fill);
            context.add_method(builder, self.fill_own_values(context));
        }
        let own =
            Method::new(Flags::PROTECTED | Flags::ABSTRACT, added_annotations::this(context, builder_type), "self");
        context.add_method(builder, self.overriding_if(own).annotated(added_annotations::pure(context)));
        let build = self.build_signature(context, builder, Flags::ABSTRACT, TypeRef::simple(&self.built_variable));
        context.add_method(builder, self.overriding_if(build));
        add_to_string(context, builder, &value_fields, self.inherits);
        Ok(())
    }

    fn build_signature(&self, context: &Context, builder: ClassId, flags: Flags, ty: TypeRef) -> Method {
        let receiver = build_receiver(context, &class_names::own_type(context, builder), &self.properties);
        Method { receiver, ..Method::new(Flags::PUBLIC | flags, ty, self.options.build_method) }
            .annotated(added_annotations::side_effect_free(context))
            .annotated(added_annotations::check_result(context))
    }

    fn fill_own_values(&self, context: &Context) -> Method {
        let statement = |property: &Property| {
            let value = match &property.source {
                Source::Field(field) => code!("instance.{field}", field),
                Source::Method(method) => code!("instance.{method}()", method),
                Source::StaticMethod(method) => {
                    code!("{class}.{method}(instance)", class = class_names::name(context, self.class), method)
                }
            };
            let argument = match &property.singular {
                Some(singular) => code!(
                    "{value} == null{FILL}? {empty_collection}{FILL}: {value}",
                    value,
                    empty_collection = if context.has(Quirk::FillsWithEmptyList) {
                        singular.empty_list()
                    } else {
                        singular.empty_collection()
                    }
                ),
                None => value,
            };
            code!(
                "b.{prefixed}({SOFT}{argument});\n",
                prefixed = prefixed(context, self.options.setter_prefix, &property.name),
                argument
            )
        };
        Method {
            type_parameters: self.type_parameters.clone(),
            ..Method::new(Flags::PRIVATE | Flags::STATIC, TypeRef::simple("void"), FILL_OWN_VALUES)
        }
        .with_parameters([
            Parameter::new(class_names::own_type(context, self.class), "instance"),
            Parameter::new(self.any_builder(), "b"),
        ])
        .with_body(self.properties.iter().map(statement).collect::<Code>())
    }

    fn constructor(&self, context: &Context) -> Method {
        let mut body = Vec::from_iter(self.inherits.then(|| Step::Other("super(b);\n".into())));
        let type_arguments = TypeParameter::names(&self.type_parameters);
        let qualifier = (!type_arguments.is_empty())
            .then(|| code!("{class}.{type_arguments}", class = class_names::name(context, self.class), type_arguments));
        for property in &self.properties {
            let (field, name) = (property.written_name.clone(), &property.name);
            let target = code!("this.{field}", field);
            match (&property.singular, &property.default_provider) {
                (Some(singular), _) => {
                    body.push(Step::Other(singular.build_statements("b", &properties::free_name("i", &self.properties))));
                    body.push(Step::Assign(Assignment { field, target, value: name.as_str().into(), variable: None }));
                }
                (None, Some(provider)) => body.push(Step::Other(code!(
                    "if (b.{flag}) {{\n{target} ={FILL}b.{value};\n}} else {{\n{target} ={FILL}{qualifier}{provider}();\n}}\n",
                    flag = MemberName(&property.set_flag()),
                    target,
                    value = MemberName(&property.value_field(context)),
                    qualifier,
                    provider = MemberName(provider)
                ))),
                (None, None) => {
                    body.push(Step::Assign(Assignment { field, target, value: code!("b.{name}", name), variable: None }))
                }
            }
            if property.ty.primitive().is_none() && null_checks::forbid_null(context, &property.modifiers.annotations) {
                body.push(Step::Check(null_checks::check(context, &property.written_name)));
            }
        }
        Method::constructor(Flags::PROTECTED)
            .annotated(added_annotations::side_effect_free(context))
            .with_parameters([Parameter::new(self.any_builder(), "b")])
            .with_steps(body)
    }

    fn add_implementation(&self, context: &mut Context) -> Handled {
        let name = format!("{}Impl", self.name);
        let (built_type, own_type) = (class_names::own_type(context, self.class), self.generic(&name, []));
        let builder = match self.written_class(context, &name, false)? {
            Some(written) => written,
            None => {
                let variables = self.type_parameters.iter().map(|parameter| TypeRef::simple(&parameter.name));
                let arguments = variables.chain([built_type.clone(), own_type.clone()]);
                let extends = Some(TypeRef::simple(&self.name).with_wrapping_arguments(arguments));
                let class = Class::new(Flags::PRIVATE | Flags::STATIC | Flags::FINAL, ClassKind::Class, name);
                context.add_class(self.class, Class { type_parameters: self.type_parameters.clone(), extends, ..class })
            }
        };
        constructors::add_constructor(
            context,
            builder,
            &constructors::Request { access: Flags::PRIVATE, ..Default::default() },
        );
        let own = Method::new(Flags::PROTECTED, added_annotations::this(context, own_type), "self").overriding();
        context.add_method(builder, own.annotated(added_annotations::pure(context)).with_body("return this;"));
        if !has_method(&context[builder], self.options.build_method, None) {
            let body = code!("return new {built_type}(this);", built_type);
            let build = self.build_signature(context, builder, Flags::empty(), built_type).overriding().with_body(body);
            context.add_method(builder, added_annotations::non_null_result(context, build));
        }
        Ok(())
    }

    /// `builder` and `toBuilder`.
    fn add_entry_points(&self, context: &mut Context) {
        let creation = code!("new {ty}()", ty = self.generic(&format!("{}Impl", self.name), []));
        let add = |context: &mut Context, method: Method| {
            let method = method.annotated(added_annotations::side_effect_free(context));
            context.add_method(self.class, added_annotations::non_null_result(context, method));
        };
        if let Some(name) = self.options.builder_method.filter(|name| !has_method(&context[self.class], name, None)) {
            let ty =
                if context.config.text(keys::CHECKER_FRAMEWORK).is_some() && context.has(Quirk::SuperBuilderIsUnique) {
                    added_annotations::unique(context, self.any_builder())
                } else {
                    self.any_builder()
                };
            let method = Method {
                type_parameters: self.type_parameters.clone(),
                ..Method::new(Flags::PUBLIC | Flags::STATIC, ty, name)
            };
            add(context, method.with_body(code!("return {creation};", creation)));
        }
        if self.options.has_to_builder && !has_method(&context[self.class], "toBuilder", Some(0)) {
            add(
                context,
                Method::new(Flags::PUBLIC, self.any_builder(), "toBuilder").with_body(code!(
                    "return {creation}{SOFT}.{FILL_VALUES}(this);",
                    creation,
                    FILL_VALUES
                )),
            );
        }
    }
}
