//! `@Builder` adds a builder class for a class's fields, or for the parameters of a constructor or method.
//!
//! ```text
//! @Builder            public static UserBuilder builder() { ... }
//! class User {
//!     String name;    public static class UserBuilder {
//! }                       private String name;
//!
//!                         public UserBuilder name(String name) { ... }
//!
//!                         public User build() { ... }
//!                     }
//! ```
//!
//! A builder class that is written already gets only the members that it lacks.

use super::properties::{self, Origin, Property, Source};
use super::setters::{self, Setters};
use super::{Options, build_receiver, check_written_class, class_name};
use crate::diagnostic::Diagnostic;
use crate::handlers::accessor_names::prefixed;
use crate::handlers::context::{access, misuse};
use crate::handlers::existing_members::{counts, has_constructor, has_method};
use crate::handlers::field_reads::Read;
use crate::handlers::known_annotations::List;
use crate::handlers::setter::Chain;
use crate::handlers::{Context, Handled, added_annotations, class_names, constructors};
use crate::model::code::{self, CHAIN};
use crate::model::{
    Annotation, Class, ClassId, ClassKind, Code, Flags, Method, MethodId, MethodKind, Type, TypeArgument, TypeParameter,
};

/// The constructor or method that `build` calls.
struct Product {
    class: ClassId,
    method: Option<MethodId>,
    /// What stands before the arguments.
    call: Code,
    ty: Type,
    type_parameters: Vec<TypeParameter>,
    throws: Vec<Code>,
    is_constructed: bool,
    needs_instance: bool,
    must_be_used: bool,
}

impl Product {
    fn constructed(context: &Context, class: ClassId, constructor: Option<MethodId>) -> Product {
        let ty = class_names::own_type(context, class);
        Product {
            class,
            method: constructor,
            call: format!("new {}", ty.code),
            ty,
            type_parameters: context.unit[class].type_parameters.clone(),
            throws: constructor.map(|constructor| context.unit[constructor].throws.clone()).unwrap_or_default(),
            is_constructed: true,
            needs_instance: false,
            must_be_used: true,
        }
    }

    fn returned(context: &Context, id: MethodId) -> Product {
        let method = &context.unit[id];
        let needs_instance = !method.modifiers.is_static();
        let receiver = format!("{}{}", context.unit[id.class].name, if needs_instance { ".this" } else { "" });
        let has_mark =
            method.modifiers.annotations.iter().any(|annotation| List::ResultMustBeUsed.contains(context, annotation));
        Product {
            class: id.class,
            method: Some(id),
            call: format!("{receiver}.{}{}", TypeParameter::names(&method.type_parameters), method.name),
            ty: method.return_type.clone(),
            type_parameters: method.type_parameters.clone(),
            throws: method.throws.clone(),
            is_constructed: false,
            needs_instance,
            must_be_used: has_mark && method.return_type.name != "void",
        }
    }
}

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    context.require_kind(class, &[ClassKind::Class, ClassKind::Record], annotation)?;
    let properties = properties::of_class(context, class)?;
    if context.unit[class].kind == ClassKind::Class {
        let fields = properties
            .iter()
            .filter_map(|property| if let Origin::Field(field) = property.origin { Some(field) } else { None });
        let request = constructors::Request { fields: fields.collect(), ..Default::default() };
        constructors::implied(context, class, &request, annotation)?;
    }
    add(context, &Product::constructed(context, class, None), &properties, annotation)
}

pub fn on_method(context: &mut Context, id: MethodId, annotation: &Annotation) -> Handled {
    let method = &context.unit[id];
    let product = match method.is_constructor() {
        true if !method.type_parameters.is_empty() => {
            return Err(misuse(
                annotation,
                "is on a constructor with type parameters of its own",
                "put it on a static method",
            ));
        }
        true => Product::constructed(context, id.class, Some(id)),
        false => Product::returned(context, id),
    };
    let properties = match method.kind {
        MethodKind::CompactConstructor => properties::of_components(context, id)?,
        _ => properties::of_method(context, id)?,
    };
    add(context, &product, &properties, annotation)
}

fn add(context: &mut Context, product: &Product, properties: &[Property], annotation: &Annotation) -> Handled {
    let options = Options::of(annotation)?;
    context.require_static_members(product.class, annotation)?;
    let access = access(annotation, "access", Flags::PUBLIC)
        .ok_or_else(|| misuse(annotation, "can't have `AccessLevel.NONE`", "choose another level"))?;
    let inner_access = if access == Flags::PROTECTED { Flags::PUBLIC } else { access };
    let builder = builder_class(context, product, properties, access, annotation)?;
    let name = context.unit[builder].name.clone();
    let own_type = class_names::own_type(context, builder);

    if !has_constructor(&context.unit[builder]) {
        constructors::add_constructor(context, builder, &constructors::Request::default());
    }
    let chain = Chain { ty: own_type.clone(), expression: "this" };
    let value_fields =
        Setters { builder, access: inner_access, prefix: options.setter_prefix, chain }.add(context, properties);
    // A setter that happens to have the name doesn't stand in the way.
    let is_build = |method: &Method| counts(method) && (method.site.is_some() || method.accepts(0));
    if !context.unit[builder].methods.named(options.build_method).any(is_build) {
        let build = Method {
            receiver: build_receiver(context, &own_type.code, properties),
            ..build_method(
                context,
                product,
                builder,
                properties,
                Method::new(inner_access, product.ty.clone(), options.build_method),
            )
        };
        context.add_method(builder, build);
    }
    if !has_method(&context.unit[builder], "toString", Some(0)) {
        setters::add_to_string(context, builder, &value_fields, false);
    }
    if let Some(method_name) =
        options.builder_method.filter(|name| !has_method(&context.unit[product.class], name, None))
    {
        let ty = added_annotations::unique(
            context,
            Type::of(name.clone() + &TypeParameter::names(&product.type_parameters)),
        );
        let flags = access | Flags::STATIC.when(!product.needs_instance);
        let method = Method { type_parameters: product.type_parameters.clone(), ..Method::new(flags, ty, method_name) }
            .annotated(added_annotations::side_effect_free(context))
            .with_body(format!("return new {name}{}();", TypeParameter::diamond(&product.type_parameters)));
        context.add_method(product.class, added_annotations::non_null_result(context, method));
    }
    if options.has_to_builder {
        let type_arguments = to_builder_type_arguments(context, product, annotation)?;
        if !has_method(&context.unit[product.class], "toBuilder", Some(0)) {
            let body =
                to_builder_body(context, product.class, &name, &type_arguments, properties, options.setter_prefix);
            let method =
                Method::new(access, added_annotations::unique(context, Type::of(name + &type_arguments)), "toBuilder");
            context.add_method(product.class, added_annotations::non_null_result(context, method.with_body(body)));
        }
    }
    Ok(())
}

/// Finds or adds the class.
fn builder_class(
    context: &mut Context,
    product: &Product,
    properties: &[Property],
    access: Flags,
    annotation: &Annotation,
) -> Result<ClassId, Diagnostic> {
    let name = class_name(context, product.class, product.method, annotation)?;
    let Some(existing) = context.unit.member_class(product.class, &name) else {
        let class = Class::new(access | Flags::STATIC.when(!product.needs_instance), ClassKind::Class, name);
        return Ok(
            context.add_class(product.class, Class { type_parameters: product.type_parameters.clone(), ..class })
        );
    };
    if context.unit[existing].modifiers.is_static() == product.needs_instance {
        let remedy = if product.needs_instance { "remove its `static`" } else { "declare it `static`" };
        return Err(misuse(annotation, &format!("can't use the class `{name}` as it is declared"), remedy));
    }
    check_written_class(context, existing, properties, annotation)?;
    Ok(existing)
}

fn build_method(
    context: &Context,
    product: &Product,
    builder: ClassId,
    properties: &[Property],
    signature: Method,
) -> Method {
    let mut body: Code = properties
        .iter()
        .filter_map(|property| Some(property.singular.as_ref()?.build_statements("this", properties)))
        .collect();
    let class = &context.unit[product.class];
    let type_arguments = TypeParameter::names(&class.type_parameters);
    let qualifier = if type_arguments.is_empty() { Code::new() } else { format!("{}.{type_arguments}", class.name) };
    let mut arguments = Vec::new();
    for property in properties {
        let Property { name, ty, .. } = property;
        if let Some(provider) = &property.default_provider {
            body += &format!("{} {name} = this.{};\n", ty.code, property.value_field());
            body += &format!("if (!this.{}) {{\n{name} = {qualifier}{provider}();\n}}\n", property.set_flag());
        }
        let field = context
            .unit
            .field_named(builder, name)
            .filter(|_| property.singular.is_none() && property.default_provider.is_none());
        arguments.push(field.map_or_else(|| name.clone(), |field| Read::field(context, field).plain()));
    }
    body += &format!(
        "{}{}({});",
        if product.ty.name == "void" { "" } else { "return " },
        product.call,
        code::comma_list(arguments)
    );
    let build = Method { throws: product.throws.clone(), ..signature }
        .annotated(added_annotations::side_effect_free(context).filter(|_| product.must_be_used || !context.since(48)))
        .annotated(added_annotations::check_result(context).filter(|_| product.must_be_used))
        .with_body(body);
    if product.is_constructed { added_annotations::non_null_result(context, build) } else { build }
}

/// The builder's type arguments as the built class knows them.
fn to_builder_type_arguments(
    context: &Context,
    product: &Product,
    annotation: &Annotation,
) -> Result<Code, Diagnostic> {
    let class = &context.unit[product.class];
    if product.is_constructed {
        return Ok(TypeParameter::names(&class.type_parameters));
    }
    let is_own_type = [class.name.clone(), format!("{}.{}", context.unit.package, class.name)]
        .contains(&product.ty.name)
        && !product.ty.is_array();
    let own_name = |parameter: &TypeParameter| {
        let is_it = |argument: &TypeArgument| matches!(argument, TypeArgument::Exact(ty) if ty.code == parameter.name);
        Some(&class.type_parameters.get(product.ty.arguments.iter().rposition(is_it)?)?.name)
    };
    let names: Option<Vec<&String>> = product.type_parameters.iter().map(own_name).collect();
    let remedy = "return the method's own class, with each of the method's type parameters as an argument";
    names
        .filter(|_| is_own_type)
        .map(code::angle_list)
        .ok_or_else(|| misuse(annotation, "can't make `toBuilder` for this return type", remedy))
}

fn to_builder_body(
    context: &Context,
    class: ClassId,
    builder: &str,
    type_arguments: &str,
    properties: &[Property],
    prefix: &str,
) -> Code {
    let local = code::fresh_name("builder", |name| properties.iter().any(|property| property.name == name));
    let (mut locals, mut chain, mut collections) =
        (Code::new(), format!("new {builder}{type_arguments}()"), Code::new());
    for property in properties {
        let mut declare = |value: Code| {
            locals += &format!("{} {} = {value};\n", property.ty.code, property.name);
            property.name.clone()
        };
        let value = match &property.source {
            Source::Field(field) => format!("this.{field}"),
            Source::Method(method) => declare(format!("this.{method}()")),
            Source::StaticMethod(method) => {
                declare(format!("{}.{type_arguments}{method}(this)", context.unit[class].name))
            }
        };
        let setter = prefixed(context, prefix, &property.name);
        match property.singular {
            Some(_) => collections += &format!("if ({value} != null) {{\n{local}.{setter}({value});\n}}\n"),
            None => chain += &format!("{CHAIN}.{setter}({value})"),
        }
    }
    match collections.is_empty() {
        true => format!("{locals}return {chain};"),
        false => format!("{locals}{builder}{type_arguments} {local} = {chain};\n{collections}return {local};"),
    }
}
