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

use super::shared::accessor_names::prefixed;
use super::shared::arguments::{Handled, access, misuse};
use super::shared::blueprints::{Build, BuildArgument};
use super::shared::builders::options::{Options, build_receiver, check_written_class, class_name};
use super::shared::builders::properties;
use super::shared::builders::properties::{Origin, Property, Source};
use super::shared::builders::setters::{BuilderSetters, add_to_string};
use super::shared::context::Context;
use super::shared::existing_members::{counts, has_constructor, has_method};
use super::shared::read::Read;
use super::shared::setters::Chain;
use super::shared::{added_annotations, class_names, constructors, type_annotations};
use crate::base::diagnostic::Diagnostic;
use crate::java::model::{
    Annotation, Class, ClassId, ClassKind, Code, Flags, MemberName, Method, MethodId, MethodKind, TypeArgument,
    TypeParameter, TypeRef, angle_list, code, comma_list,
};
use crate::lombok::{KnownList, Quirk};

/// The constructor or method that `build` calls.
struct Product {
    class: ClassId,
    method: Option<MethodId>,
    /// What stands before the arguments.
    call: Code,
    ty: TypeRef,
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
            call: code!("new {ty}", ty),
            ty,
            type_parameters: context[class].type_parameters.clone(),
            throws: constructor.map(|constructor| context[constructor].throws.clone()).unwrap_or_default(),
            is_constructed: true,
            needs_instance: false,
            must_be_used: true,
        }
    }

    fn returned(context: &Context, id: MethodId) -> Product {
        let method = &context[id];
        let needs_instance = !method.modifiers.is_static();
        let receiver = format!("{}{}", context[id.class].name, if needs_instance { ".this" } else { "" });
        let has_mark = method
            .modifiers
            .annotations
            .iter()
            .any(|annotation| context.knows(KnownList::ResultMustBeUsed, annotation));
        Product {
            class: id.class,
            method: Some(id),
            call: code!(
                "{receiver}.{type_arguments}{name}",
                receiver,
                type_arguments = TypeParameter::names(&method.type_parameters),
                name = method.name
            ),
            ty: raw_if_older(context, &method.return_type),
            type_parameters: method.type_parameters.clone(),
            throws: method.throws.clone(),
            is_constructed: false,
            needs_instance,
            must_be_used: has_mark && !method.return_type.is_void(),
        }
    }
}

fn raw_if_older(context: &Context, ty: &TypeRef) -> TypeRef {
    if !ty.arguments.is_empty() && !ty.is_array() && context.has(Quirk::BuildsRawType) {
        let mut raw = TypeRef::simple(&ty.name);
        raw.arguments = ty.arguments.clone();
        return raw;
    }
    ty.clone()
}

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    context.require_kind(class, &[ClassKind::Class, ClassKind::Record], annotation)?;
    let properties = properties::of_class(context, class)?;
    if context[class].kind == ClassKind::Class {
        let fields = properties
            .iter()
            .filter_map(|property| if let Origin::Field(field) = property.origin { Some(field) } else { None });
        let request = constructors::Request { fields: fields.collect(), ..Default::default() };
        constructors::implied(context, class, &request, annotation)?;
    }
    add(context, &Product::constructed(context, class, None), &properties, annotation)
}

pub fn on_method(context: &mut Context, id: MethodId, annotation: &Annotation) -> Handled {
    class_names::require_name(context, id.class, annotation)?;
    let method = &context[id];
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
    if [annotation.boolean("fluent"), annotation.boolean("chain")].contains(&Some(false)) {
        return Err(context.older_lombok(annotation.span, "has builders that are not fluent or don't chain"));
    }
    context.require_static_members(product.class, annotation)?;
    let access = access(annotation, "access", Flags::PUBLIC)
        .ok_or_else(|| misuse(annotation, "can't have `AccessLevel.NONE`", "choose another level"))?;
    let inner_access = if access == Flags::PROTECTED { Flags::PUBLIC } else { access };
    let builder = builder_class(context, product, properties, access, annotation)?;
    let name = context[builder].name.clone();
    let own_type = class_names::own_type(context, builder);

    if !has_constructor(&context[builder]) {
        constructors::add_constructor(context, builder, &constructors::Request::default());
    }
    let chain = Chain { ty: own_type.clone(), expression: "this" };
    let value_fields = BuilderSetters {
        builder,
        access: inner_access,
        prefix: options.setter_prefix,
        chain,
        overlooks_written: Quirk::BuilderOverlooksWrittenSetter,
    }
    .add(context, properties);
    if !has_build(context, builder, &options) {
        let receiver = build_receiver(context, &own_type, properties);
        let signature = Method { receiver, ..Method::new(inner_access, product.ty.clone(), options.build_method) };
        let build = build(context, product, builder, properties);
        let method = context.add_method(builder, build_method(context, product, signature.with_body("")));
        context.blueprints.builds.push((method, build));
    }
    if !has_method(&context[builder], "toString", Some(0)) {
        add_to_string(context, builder, &value_fields, false);
    }
    if let Some(method_name) = options.builder_method.filter(|name| !has_method(&context[product.class], name, None)) {
        let ty = added_annotations::unique(
            context,
            TypeRef::simple(&name).of(TypeParameter::variables(&product.type_parameters)),
        );
        let flags = access | Flags::STATIC.when(!product.needs_instance);
        let method = Method { type_parameters: product.type_parameters.clone(), ..Method::new(flags, ty, method_name) }
            .annotated(added_annotations::side_effect_free(context))
            .with_body(code!(
                "return new {name}{diamond}();",
                name,
                diamond = TypeParameter::diamond(&product.type_parameters)
            ));
        context.add_method(product.class, added_annotations::non_null_result(context, method));
    }
    if options.has_to_builder {
        let type_arguments = to_builder_type_arguments(context, product, annotation)?;
        if !has_method(&context[product.class], "toBuilder", Some(0)) {
            let ty = TypeRef::simple(name).of(type_arguments);
            let body = to_builder_body(context, product.class, &ty, properties, options.setter_prefix);
            let method = Method::new(access, added_annotations::unique(context, ty), "toBuilder");
            context.add_method(product.class, added_annotations::non_null_result(context, method.with_body(body)));
        }
    }
    Ok(())
}

fn has_build(context: &Context, builder: ClassId, options: &Options) -> bool {
    let methods = &context[builder].methods;
    let is_written = |method: &Method| counts(method) && method.site.is_some();
    let has_written_builder = options.builder_method.is_some_and(|name| methods.named(name).any(is_written));
    if has_written_builder && context.has(Quirk::MistakesBuilderForBuild) {
        return true;
    }
    // A setter that happens to have the name stands in the way only for an older Lombok.
    let mut named = methods.named(options.build_method).filter(|method| counts(method));
    named.any(|method| method.site.is_some() || method.accepts(0) || context.has(Quirk::SetterPreventsBuild))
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
    let Some(existing) = context.changes.member_class(product.class, &name) else {
        let class = Class::new(access | Flags::STATIC.when(!product.needs_instance), ClassKind::Class, name);
        return Ok(
            context.add_class(product.class, Class { type_parameters: product.type_parameters.clone(), ..class })
        );
    };
    if context[existing].modifiers.is_static() == product.needs_instance {
        let remedy = if product.needs_instance { "remove its `static`" } else { "declare it `static`" };
        return Err(misuse(annotation, &format!("can't use the class `{name}` as it is declared"), remedy));
    }
    check_written_class(context, existing, properties, annotation)?;
    Ok(existing)
}

fn build(context: &Context, product: &Product, builder: ClassId, properties: &[Property]) -> Build {
    let singulars = properties.iter().filter_map(|property| property.singular.as_ref());
    let index = properties::free_name("i", properties);
    let class = &context[product.class];
    let type_arguments = TypeParameter::names(&class.type_parameters);
    let qualifier =
        (!type_arguments.is_empty()).then(|| code!("{class}.{type_arguments}", class = class.name, type_arguments));
    let argument = |property: &Property| {
        let Property { name, ty, .. } = property;
        let Some(provider) = property.default_provider.as_deref().map(MemberName) else {
            let field = context.changes.field_named(builder, name).filter(|_| property.singular.is_none());
            return BuildArgument::Plain(
                field.map_or_else(|| name.as_str().into(), |it| Read::field(context, it).plain()),
            );
        };
        let flag = property.set_flag();
        if context.has(Quirk::PicksDefaultsInCall) {
            return BuildArgument::Plain(choice(&flag, name, &code!("{provider}()", provider)));
        }
        BuildArgument::Defaulted {
            local: name.clone(),
            ty: type_annotations::unless_lost(context, ty, Quirk::LosesAllTypeAnnotations),
            field: property.value_field(context),
            flag,
            default: code!("{qualifier}{provider}()", qualifier, provider),
        }
    };
    let result = if product.ty.is_void() { "" } else { "return " };
    Build {
        collections: singulars.map(|singular| singular.build_statements("this", &index)).collect(),
        call: code!("{result}{call}", result, call = product.call),
        arguments: properties.iter().map(argument).collect(),
    }
}

/// Gives the expression that takes a builder's field if its flag is set, and else the default.
pub fn choice(flag: &str, field: &str, default: &Code) -> Code {
    let (flag, field) = (MemberName(flag), MemberName(field));
    code!("{GROUP}{flag}{FILL}? {field}{FILL}: {default}{END}", flag, field, default)
}

pub fn build_body(Build { collections, call, arguments }: &Build) -> Code {
    let (mut locals, mut values) = (Code::new(), Vec::new());
    for argument in arguments {
        match argument {
            BuildArgument::Plain(value) => values.push(value.clone()),
            BuildArgument::Defaulted { local, ty, field, flag, default } => {
                locals += code!("{ty} {local} ={FILL}this.{field};\n", ty, local, field = MemberName(field));
                locals += code!(
                    "if (!this.{flag}) {{\n{local} ={FILL}{default};\n}}\n",
                    flag = MemberName(flag),
                    local,
                    default
                );
                values.push(local.as_str().into());
            }
        }
    }
    code!("{collections}{locals}{call}({values});", collections, locals, call, values = comma_list(values))
}

fn build_method(context: &Context, product: &Product, method: Method) -> Method {
    let mut side_effect_free = added_annotations::side_effect_free(context);
    if side_effect_free.is_some() && !product.must_be_used && !context.has(Quirk::EveryBuildIsSideEffectFree) {
        side_effect_free = None;
    }
    let build = Method { throws: product.throws.clone(), ..method }
        .annotated(side_effect_free)
        .annotated(if product.must_be_used { added_annotations::check_result(context) } else { None });
    if product.is_constructed { added_annotations::non_null_result(context, build) } else { build }
}

/// The builder's type arguments as the built class knows them.
fn to_builder_type_arguments(
    context: &Context,
    product: &Product,
    annotation: &Annotation,
) -> Result<Vec<TypeRef>, Diagnostic> {
    let class = &context[product.class];
    if product.is_constructed {
        return Ok(TypeParameter::variables(&class.type_parameters).collect());
    }
    let is_own_type = [class.name.clone(), format!("{}.{}", context.file.package, class.name)]
        .contains(&product.ty.name)
        && !product.ty.is_array();
    let own_name = |parameter: &TypeParameter| {
        let is_it = |argument: &TypeArgument| *argument == TypeArgument::Exact(TypeRef::simple(&parameter.name));
        Some(TypeRef::simple(&class.type_parameters.get(product.ty.arguments.iter().rposition(is_it)?)?.name))
    };
    let names: Option<Vec<TypeRef>> = product.type_parameters.iter().map(own_name).collect();
    let remedy = "return the method's own class, with each of the method's type parameters as an argument";
    match names {
        Some(names) if is_own_type => Ok(names),
        _ => Err(misuse(annotation, "can't make `toBuilder` for this return type", remedy)),
    }
}

fn to_builder_body(
    context: &Context,
    class: ClassId,
    builder: &TypeRef,
    properties: &[Property],
    prefix: &str,
) -> Code {
    let local = properties::free_name("builder", properties);
    let (mut locals, mut chain, mut collections) = (Code::new(), code!("new {builder}()", builder), Code::new());
    for property in properties {
        let Property { name, ty, .. } = property;
        let mut declare = |value: Code| {
            if !context.has(Quirk::ObtainsValuesFirst) {
                return value;
            }
            locals += code!("{ty} {name} ={FILL}{value};\n", ty, name, value);
            Code::from(name.as_str())
        };
        let value = match &property.source {
            Source::Field(field) => code!("this.{field}", field),
            Source::Method(method) => declare(code!("this.{method}()", method)),
            Source::StaticMethod(method) => {
                let (class, type_arguments) = (&context[class].name, angle_list(&builder.arguments));
                declare(code!("{class}.{type_arguments}{method}(this)", class, type_arguments, method))
            }
        };
        let setter = prefixed(context, prefix, name);
        if property.singular.is_some() && !context.has(Quirk::ToBuilderTrustsCollections) {
            collections +=
                code!("if ({value} != null) {{\n{local}.{setter}({SOFT}{value});\n}}\n", value, local, setter);
        } else {
            chain += code!("{CHAIN}.{setter}({GROUP}{SOFT}{value}{END})", setter, value);
        }
    }
    if collections.is_empty() {
        return code!("{locals}return {chain};", locals, chain);
    }
    code!(
        "{locals}{builder} {local} ={FILL}{GROUP}{chain}{END};\n{collections}return {local};",
        locals,
        builder,
        local,
        chain,
        collections
    )
}
