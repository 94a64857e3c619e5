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

use super::properties::{self, Property, Source};
use super::setters::{self, Setters};
use super::{Options, build_receiver, check_written_class, class_name, name_from_template};
use crate::diagnostic::Diagnostic;
use crate::handlers::accessor_names::prefixed;
use crate::handlers::context::misuse;
use crate::handlers::existing_members::{counts, has_method};
use crate::handlers::setter::Chain;
use crate::handlers::{Context, Handled, added_annotations, class_names, constructors, null_checks};
use crate::model::code::{self, FILL};
use crate::model::{
    Annotation, Class, ClassId, ClassKind, Code, Flags, Method, Parameter, Type, TypeArgument, TypeParameter,
};

const FILL_VALUES: &str = "$fillValuesFrom";
const FILL_OWN_VALUES: &str = "$fillValuesFromInstanceIntoBuilder";

struct Job<'a> {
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
    let job = Job {
        class,
        annotation,
        options: Options::of(annotation)?,
        name: class_name(context, class, None, annotation)?,
        type_parameters: context.unit[class].type_parameters.clone(),
        built_variable: type_variable(context, class, "C"),
        builder_variable: type_variable(context, class, "B"),
        inherits: context.unit[class].extends.is_some(),
        properties: properties::of_class(context, class)?,
    };
    job.add_abstract_builder(context)?;
    let takes_builder = |constructor: &Method| match constructor.parameters.as_slice() {
        [only] => {
            counts(constructor)
                && only.ty.simple_name() == job.name
                && only.ty.arguments.len() == 2
                && only.ty.arguments.iter().all(|argument| matches!(argument, TypeArgument::Unknown))
        }
        _ => false,
    };
    if !context.unit[class].constructors().any(takes_builder) {
        context.add_method(class, job.constructor(context));
    }
    if !context.unit[class].modifiers.is_abstract() {
        job.add_implementation(context)?;
        job.add_entry_points(context);
    }
    Ok(())
}

/// The name has to be Lombok's, since it shows in generic signatures.
fn type_variable(context: &Context, id: ClassId, letter: &str) -> String {
    let class = &context.unit[id];
    let is_taken = |name: &str| {
        let mut supertypes = class.extends.iter().chain(&class.implements);
        class.name == name
            || class.type_parameters.iter().any(|parameter| parameter.name == name)
            || class.fields.iter().any(|field| field.ty.code == name)
            || (supertypes.any(|supertype| supertype.name.split('.').next() == Some(name)) && context.since(26))
    };
    code::fresh_name(letter, is_taken)
}

impl Job<'_> {
    /// `name` with the class's type parameters and `more` as its arguments.
    fn generic(&self, name: &str, more: &[&str]) -> Type {
        let own = self.type_parameters.iter().map(|parameter| parameter.name.as_str());
        Type::of(name.to_owned() + &code::angle_list(own.chain(more.iter().copied())))
    }

    fn any_builder(&self) -> Type {
        self.generic(&self.name, &["?", "?"])
    }

    fn overriding_if(&self, method: Method) -> Method {
        if self.inherits { method.overriding() } else { method }
    }

    fn written_class(&self, context: &Context, name: &str, is_abstract: bool) -> Result<Option<ClassId>, Diagnostic> {
        let Some(id) = context.unit.member_class(self.class, name) else { return Ok(None) };
        let modifiers = &context.unit[id].modifiers;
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
        let bounds = [class_names::own_type(context, self.class), self.generic(&self.name, &variables)];
        let more = variables
            .iter()
            .zip(bounds)
            .map(|(&name, bound)| TypeParameter { name: name.to_owned(), bounds: Some(bound.code) });
        let extends = context.unit[self.class].extends.as_ref().map(|superclass| {
            let simple_name = superclass.simple_name();
            let is_configured =
                name_from_template(context, simple_name) != format!("{simple_name}Builder") && context.since(20);
            let builder =
                if is_configured { name_from_template(context, simple_name) } else { format!("{simple_name}Builder") };
            let arguments = superclass.arguments.iter().filter_map(|argument| {
                if let TypeArgument::Exact(ty) = argument { Some(ty.code.as_str()) } else { None }
            });
            Type::of(format!("{}.{builder}{}", superclass.name, code::angle_list(arguments.chain(variables))))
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
        let builder_type = Type::of(&self.builder_variable);
        let chain = Chain { ty: builder_type.clone(), expression: "self()" };
        let value_fields = Setters { builder, access: Flags::PUBLIC, prefix: self.options.setter_prefix, chain }
            .add(context, &self.properties);
        if self.options.has_to_builder {
            let inherited = if self.inherits { format!("super.{FILL_VALUES}(instance);\n") } else { Code::new() };
            let fill = self
                .overriding_if(Method::new(Flags::PROTECTED, builder_type.clone(), FILL_VALUES))
                .with_parameters([Parameter::new(Type::of(&self.built_variable), "instance")])
                .with_body(format!("{inherited}{FILL_OWN_VALUES}(instance, this);\nreturn self();"));
            context.add_method(builder, fill);
            context.add_method(builder, self.fill_own_values(context));
        }
        let own =
            Method::new(Flags::PROTECTED | Flags::ABSTRACT, added_annotations::this(context, builder_type), "self");
        context.add_method(builder, self.overriding_if(own).annotated(added_annotations::pure(context)));
        let build = self.build_signature(context, builder, Flags::ABSTRACT, Type::of(&self.built_variable));
        context.add_method(builder, self.overriding_if(build));
        setters::add_to_string(context, builder, &value_fields, self.inherits);
        Ok(())
    }

    fn build_signature(&self, context: &Context, builder: ClassId, flags: Flags, ty: Type) -> Method {
        let receiver = build_receiver(context, &class_names::own_type(context, builder).code, &self.properties);
        Method { receiver, ..Method::new(Flags::PUBLIC | flags, ty, self.options.build_method) }
            .annotated(added_annotations::side_effect_free(context))
            .annotated(added_annotations::check_result(context))
    }

    fn fill_own_values(&self, context: &Context) -> Method {
        let statement = |property: &Property| {
            let value = match &property.source {
                Source::Field(field) => format!("instance.{field}"),
                Source::Method(method) => format!("instance.{method}()"),
                Source::StaticMethod(method) => {
                    format!("{}.{method}(instance)", class_names::name(context, self.class))
                }
            };
            let argument = match &property.singular {
                Some(singular) => format!("{value} == null{FILL}? {}{FILL}: {value}", singular.empty_collection()),
                None => value,
            };
            format!("b.{}({argument});\n", prefixed(context, self.options.setter_prefix, &property.name))
        };
        Method {
            type_parameters: self.type_parameters.clone(),
            ..Method::new(Flags::PRIVATE | Flags::STATIC, Type::of("void"), FILL_OWN_VALUES)
        }
        .with_parameters([
            Parameter::new(class_names::own_type(context, self.class), "instance"),
            Parameter::new(self.any_builder(), "b"),
        ])
        .with_body(self.properties.iter().map(statement).collect::<Code>())
    }

    fn constructor(&self, context: &Context) -> Method {
        let mut body = Code::from(if self.inherits { "super(b);\n" } else { "" });
        let type_arguments = TypeParameter::names(&self.type_parameters);
        let qualifier = if type_arguments.is_empty() {
            Code::new()
        } else {
            format!("{}.{type_arguments}", class_names::name(context, self.class))
        };
        for property in &self.properties {
            let target = format!("this.{}", property.written_name);
            body += &match (&property.singular, &property.default_provider) {
                (Some(singular), _) => {
                    format!("{}{target} = {};\n", singular.build_statements("b", &self.properties), property.name)
                }
                (None, Some(provider)) => format!(
                    "if (b.{}) {{\n{target} = b.{};\n}} else {{\n{target} = {qualifier}{provider}();\n}}\n",
                    property.set_flag(),
                    property.value_field()
                ),
                (None, None) => format!("{target} = b.{};\n", property.name),
            };
            if property.ty.primitive().is_none() && null_checks::forbid_null(context, &property.modifiers.annotations) {
                body += &null_checks::statement(context, &property.written_name);
            }
        }
        Method::constructor(Flags::PROTECTED)
            .annotated(added_annotations::side_effect_free(context))
            .with_parameters([Parameter::new(self.any_builder(), "b")])
            .with_body(body)
    }

    fn add_implementation(&self, context: &mut Context) -> Handled {
        let name = format!("{}Impl", self.name);
        let (built_type, own_type) = (class_names::own_type(context, self.class), self.generic(&name, &[]));
        let builder = match self.written_class(context, &name, false)? {
            Some(written) => written,
            None => {
                let extends = Some(self.generic(&self.name, &[&built_type.code, &own_type.code]));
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
        if !has_method(&context.unit[builder], self.options.build_method, None) {
            let body = format!("return new {}(this);", built_type.code);
            let build = self.build_signature(context, builder, Flags::empty(), built_type).overriding().with_body(body);
            context.add_method(builder, added_annotations::non_null_result(context, build));
        }
        Ok(())
    }

    /// `builder` and `toBuilder`.
    fn add_entry_points(&self, context: &mut Context) {
        let creation = format!("new {}()", self.generic(&format!("{}Impl", self.name), &[]).code);
        let add = |context: &mut Context, method: Method| {
            let method = method.annotated(added_annotations::side_effect_free(context));
            context.add_method(self.class, added_annotations::non_null_result(context, method));
        };
        if let Some(name) =
            self.options.builder_method.filter(|name| !has_method(&context.unit[self.class], name, None))
        {
            let ty = if context.has_version(20) {
                added_annotations::unique(context, self.any_builder())
            } else {
                self.any_builder()
            };
            let method = Method {
                type_parameters: self.type_parameters.clone(),
                ..Method::new(Flags::PUBLIC | Flags::STATIC, ty, name)
            };
            add(context, method.with_body(format!("return {creation};")));
        }
        if self.options.has_to_builder && !has_method(&context.unit[self.class], "toBuilder", Some(0)) {
            add(
                context,
                Method::new(Flags::PUBLIC, self.any_builder(), "toBuilder")
                    .with_body(format!("return {creation}.{FILL_VALUES}(this);")),
            );
        }
    }
}
