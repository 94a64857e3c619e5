//! What a class has to be like for a record to do the same, as far as its own file shows.

use super::annotations::works_on_records;
use crate::config::Rule;
use crate::java::model::{
    Annotation, Class, ClassId, ClassKind, ConstructorCall, Field, Flags, MemberId, Method, MethodId, Nesting,
};
use crate::java::{Occurrence, Receiver, Role};
use crate::lombok::Lombok;
use crate::rules::state::Tidy;

/// No component may have one of these names.
const METHODS_OF_OBJECT: [&str; 8] =
    ["clone", "finalize", "getClass", "hashCode", "notify", "notifyAll", "toString", "wait"];
/// The code of these calls getters by names that no source shows, or gives a member another part.
const IN_THE_WAY: [Lombok; 5] =
    [Lombok::Delegate, Lombok::SuperBuilder, Lombok::BuilderObtainVia, Lombok::ToStringInclude, Lombok::EqualsInclude];

type Check = Result<(), String>;

fn unless(holds: bool, obstacle: impl Into<String>) -> Check {
    if holds { Err(obstacle.into()) } else { Ok(()) }
}

pub fn components(class: &Class) -> impl Iterator<Item = (usize, &Field)> {
    class.fields.iter().enumerate().filter(|(_, field)| !field.modifiers.is_static())
}

pub fn is_getter(method: &Method, field: usize) -> bool {
    method.accessor_of == Some(field) && method.parameters.is_empty()
}

pub fn getter(class: &Class, field: usize) -> Option<&Method> {
    class.methods.iter().find(|method| is_getter(method, field))
}

pub fn access_of(tidy: &Tidy, id: ClassId) -> Flags {
    let class = &tidy.context[id];
    if class.parent.is_some_and(|parent| tidy.context[parent].is_interface()) {
        Flags::PUBLIC
    } else {
        class.modifiers.flags & Flags::ACCESS
    }
}

/// Tells whether a generated method is one that a record has by itself, or doesn't need.
pub fn is_implied(tidy: &Tidy, method: MethodId) -> bool {
    tidy.blueprints.comparisons.iter().any(|it| [it.equals, it.hash_code].contains(&method))
        || (!keeps_text(tidy) && tidy.blueprints.printouts.iter().any(|(to_string, _)| *to_string == method))
        || tidy.context[method].name == "canEqual"
}

fn keeps_text(tidy: &Tidy) -> bool {
    tidy.context.settings.options.tidies(Rule::KeepToString)
}

/// Only such a class is worth a word on why it stays one.
pub fn has_value_semantics(tidy: &Tidy, id: ClassId) -> bool {
    let class = &tidy.context[id];
    let is_compared = class.modifiers.covering(Lombok::EqualsAndHashCode).is_some();
    let is_readable_constant =
        |(index, field): (usize, &Field)| field.modifiers.is_final() && getter(class, index).is_some();
    let has_parts = is_compared && components(class).count() > 0 && components(class).all(is_readable_constant);
    class.kind == ClassKind::Class && (class.has(Lombok::Value) || has_parts)
}

pub fn obstacle(tidy: &Tidy, class: ClassId) -> Option<String> {
    [declaration, fields, annotations, methods, constructors].iter().find_map(|check| check(tidy, class).err())
}

fn declaration(tidy: &Tidy, id: ClassId) -> Check {
    let (context, class) = (&tidy.context, &tidy.context[id]);
    match context.settings.release {
        Some(release) => unless(release < 16, format!("Java {release} has no records"))?,
        None => unless(true, "the Java release is unknown; pass --release")?,
    }
    unless(context.environment.wrapping.keeps_lines, "its fields would leave their lines")?;
    unless(class.extends.is_some(), "it has a superclass")?;
    unless(class.modifiers.is_abstract(), "it is meant to have a subclass")?;
    let may_capture = !context.changes.is_static(id) || !matches!(class.nesting, Nesting::TopLevel | Nesting::Member);
    unless(may_capture || context.changes.is_local(id), "it can capture an outer instance or variable")?;
    unless(context.hierarchy.is_serializable(id) == Some(true), "it is `Serializable`")?;
    unless(class.site.as_ref().is_some_and(|site| site.is_sealed), "it is meant to have a subclass")?;
    unless(!class.modifiers.is_final(), "it is not final, so it may have a subclass, a proxy or a mock")?;
    unless(context.changes.keeps_any_in(id), "it keeps some Lombok")?;
    unless(class.initializer_blocks().any(|block| !block.is_static), "it has an initializer block")
}

fn fields(tidy: &Tidy, id: ClassId) -> Check {
    let class = &tidy.context[id];
    let compared = tidy.blueprints.comparisons.iter().find(|comparison| comparison.equals.class == id);
    let printed = tidy.blueprints.printouts.iter().find(|(to_string, _)| to_string.class == id).map(|(_, it)| it);
    unless(keeps_text(tidy) && printed.is_some_and(|it| it.calls_super), "its `toString` calls that of `Object`")?;
    for (index, field) in components(class) {
        let fault = |holds: bool, fault: &str| unless(holds, format!("its field `{}` {fault}", field.name));
        fault(field.site.is_none(), "would be generated, and is no component")?;
        fault(field.ty.is_array(), "is an array, which a record compares by identity")?;
        fault(field.is_transient(), "is transient")?;
        fault(field.site.is_some_and(|site| site.initializer.is_some()), "has an initializer")?;
        fault(!field.modifiers.is_final(), "is mutable")?;
        fault(!field.modifiers.flags.contains(Flags::PRIVATE), "is not private")?;
        fault(field.is_deprecated(), "is deprecated")?;
        fault(
            compared.is_some_and(|it| it.members.iter().all(|member| member.name != field.name)),
            "is excluded from `equals`",
        )?;
        fault(
            printed.is_some_and(|it| it.values.iter().all(|value| value.member.name != field.name)),
            "is excluded from `toString`",
        )?;
        let getter = getter(class, index).filter(|getter| getter.modifiers.flags.contains(Flags::PUBLIC));
        fault(getter.is_none(), "has a written getter, or no public one")?;
        let getter = getter.map_or("", |getter| &getter.name);
        fault(bean_name(getter).as_ref() != Some(&field.name), &format!("is not the bean property of `{getter}`"))?;
        fault(class.methods.named(getter).count() > 1, "has a getter that is overloaded")?;
        let is_taken =
            METHODS_OF_OBJECT.contains(&field.name.as_str()) || class.methods.position(&field.name).is_some();
        fault(is_taken, "has the name of a method")?;
        fault(field.name == "yield", "would have an accessor that no plain call can name")?;
        let is_plain_call = |it: &Occurrence| matches!(it.role, Role::Called { .. }) && it.receiver == Receiver::None;
        let mut within = tidy.written().named(&field.name).filter(|it| tidy.body_of(id).contains(it.span));
        fault(
            within.any(is_plain_call),
            "has the name of a method that the class calls, so its accessor would capture the call",
        )?;
    }
    Ok(())
}

/// Jackson writes all leading capitals in lower case. Where JavaBeans disagree, the field's name fits neither.
fn bean_name(getter: &str) -> Option<String> {
    let property = getter.strip_prefix("get").or(getter.strip_prefix("is"))?;
    let capitals = property.find(|letter: char| !letter.is_uppercase()).unwrap_or(property.len());
    (property[..capitals].chars().count() == 1).then(|| property[..capitals].to_lowercase() + &property[capitals..])
}

fn annotations(tidy: &Tidy, id: ClassId) -> Check {
    let (class, source) = (&tidy.context.file.classes[id], &tidy.context.file.source);
    let fault = |holds: bool, annotation: &Annotation, fault: &str| {
        let name = annotation.span.of(source).split('(').next().unwrap_or("");
        unless(holds, format!("`{}` {fault}", name.trim_end()))
    };
    for annotation in class.declared_modifiers().flat_map(|modifiers| &modifiers.annotations) {
        let is_passing_on = !annotation.passed_on("onMethod").is_empty() && annotation.is(Lombok::Getter);
        fault(is_passing_on || IN_THE_WAY.iter().any(|&it| annotation.is(it)), annotation, "needs a class here")?;
    }
    let own =
        components(class).map(|(_, field)| &field.modifiers).chain([&class.modifiers]).flat_map(|it| &it.annotations);
    for annotation in own {
        for shown in annotation.passed_on("onConstructor").iter().chain(annotation.is_foreign.then_some(annotation)) {
            fault(!works_on_records(shown), shown, "is not known to work on a record")?;
        }
    }
    Ok(())
}

fn methods(tidy: &Tidy, id: ClassId) -> Check {
    let class = &tidy.context[id];
    let is_compared = tidy.blueprints.comparisons.iter().any(|comparison| comparison.equals.class == id);
    unless(!is_compared, "it has a written `equals` or `hashCode`")?;
    unless(
        !class.methods.named("toString").any(|it| it.parameters.is_empty()),
        "it has no `toString`, and a record would print its fields",
    )?;
    let mut of_object = ["equals", "hashCode", "toString"].into_iter().flat_map(|name| tidy.written().named(name));
    unless(
        of_object.any(|it| it.receiver == Receiver::Super && tidy.body_of(id).contains(it.span)),
        "it calls a method of `Object` that is abstract in `Record`",
    )?;
    unless(tidy.written().has("canEqual"), "written code has `canEqual`")?;
    unless(class.methods.iter().any(|method| method.modifiers.flags.contains(Flags::NATIVE)), "it has a native method")
}

fn constructors(tidy: &Tidy, id: ClassId) -> Check {
    let (class, changes) = (&tidy.context[id], &tidy.context.changes);
    let is_canonical = |constructor: &Method| {
        let fields = components(class).map(|(_, field)| (&field.name, &field.ty));
        constructor.parameters.iter().map(|parameter| (&parameter.name, &parameter.ty)).eq(fields)
    };
    let first_call = |constructor: &Method| constructor.body_site().and_then(|site| site.constructor_call);
    let mut others = class.constructors().filter(|constructor| !is_canonical(constructor));
    unless(
        others.any(|it| first_call(it) != Some(ConstructorCall::This)),
        "a constructor sets fields without taking them all, in their order",
    )?;
    let Some(index) = class.methods.iter().position(|method| method.is_constructor() && is_canonical(method)) else {
        return unless(true, "no constructor takes all its fields");
    };
    let (canonical, member) = (&class.methods[index], MemberId::Method(MethodId { class: id, index }));
    let is_plain = canonical.throws.is_empty()
        && canonical.type_parameters.is_empty()
        && canonical.parameters.iter().all(|it| !it.is_varargs);
    unless(!is_plain || first_call(canonical).is_some(), "a record can't have its constructor")?;
    let is_builders =
        class.modifiers.annotation(Lombok::Builder).is_some_and(|it| changes.origins().contains(&(member, it.span)));
    let openness = |access: Flags| {
        [Flags::PRIVATE, Flags::empty(), Flags::PROTECTED, Flags::PUBLIC].iter().position(|&it| it == access)
    };
    let opens = openness(canonical.modifiers.flags & Flags::ACCESS) < openness(access_of(tidy, id));
    unless(opens && !is_builders, "its constructor would become more open")
}
