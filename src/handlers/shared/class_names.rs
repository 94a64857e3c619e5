//! How generated code names the class that it stands in.

use super::arguments::{Handled, misuse};
use super::context::Context;
use crate::java::model::{Annotation, ClassId, Nesting, TypeArgument, TypeParameter, TypeRef};
use crate::lombok::{Quirk, keys};

/// The class and the named classes that it is a member of, outermost first.
fn path(context: &Context, class: ClassId) -> Vec<ClassId> {
    let named_parent = |&inner: &ClassId| {
        context[inner]
            .parent
            .filter(|&outer| context[inner].nesting == Nesting::Member && !context[outer].name.is_empty())
    };
    let mut path: Vec<ClassId> = std::iter::successors(Some(class), named_parent).collect();
    path.reverse();
    path
}

/// `Outer.Inner`.
pub fn qualified(context: &Context, class: ClassId) -> String {
    path(context, class).into_iter().map(|id| context[id].name.as_str()).collect::<Vec<_>>().join(".")
}

/// The classes of [`path`] whose type parameters are in scope in the class, itself aside.
fn generic_outers(context: &Context, class: ClassId) -> Vec<ClassId> {
    let path = path(context, class);
    let first = path.iter().rposition(|&id| context.changes.is_static(id)).unwrap_or(0);
    path[first..path.len() - 1].iter().copied().filter(|&outer| !context[outer].type_parameters.is_empty()).collect()
}

/// Gives the simple name, unless an inherited member class might hide it.
pub fn name(context: &Context, class: ClassId) -> String {
    let own = &context[class];
    let may_be_hidden = own.site.is_some() && !own.extends_only_object() && generic_outers(context, class).is_empty();
    if may_be_hidden || is_hidden(context, class) { qualified(context, class) } else { own.name.clone() }
}

/// Tells whether a supertype in the sources has a member type of the class's own name.
fn is_hidden(context: &Context, class: ClassId) -> bool {
    let own = &context[class];
    let has_supertypes = own.extends.is_some() || !own.implements.is_empty();
    has_supertypes
        && own.nesting == Nesting::Member
        && context.file.classes.contains(class)
        && context.hierarchy.inherits_type(class, &own.name)
}

/// Gives the type of `this`.
pub fn own_type(context: &Context, class: ClassId) -> TypeRef {
    let arguments =
        |id: ClassId| TypeParameter::variables(&context[id].type_parameters).map(TypeArgument::Exact).collect();
    // An annotation before an inner class's type lands on its first name, and Lombok writes them all.
    let is_annotated = context.config.text(keys::NULL_ANNOTATIONS).is_some() && !context.changes.is_static(class);
    if is_annotated || is_hidden(context, class) {
        return with_arguments(context, class, arguments);
    }
    TypeRef::simple(name(context, class)).with_arguments(arguments(class))
}

/// What follows `new` where the type arguments can be inferred.
pub fn with_diamond(context: &Context, class: ClassId) -> String {
    name(context, class) + TypeParameter::diamond(&context[class].type_parameters)
}

/// Gives the type that a static factory returns, and what follows its `new`.
pub fn in_factory(context: &Context, class: ClassId) -> (TypeRef, String) {
    let own = &context[class];
    if name(context, class) == own.name || !context.has(Quirk::FactoryUsesSimpleName) {
        return (own_type(context, class), with_diamond(context, class));
    }
    let arguments: Vec<TypeArgument> =
        TypeParameter::variables(&own.type_parameters).map(TypeArgument::Exact).collect();
    let created = own.name.clone() + TypeParameter::diamond(&own.type_parameters);
    (TypeRef::simple(&own.name).with_arguments(arguments), created)
}

/// Gives the raw type for `instanceof`, and the type with wildcards for a cast.
pub fn raw_and_wildcard_types(context: &Context, class: ClassId) -> (TypeRef, TypeRef) {
    let wildcards = |id: ClassId| vec![TypeArgument::Wildcard; context[id].type_parameters.len()];
    if generic_outers(context, class).is_empty() {
        let raw = TypeRef::simple(name(context, class));
        return (raw.clone(), raw.with_arguments(wildcards(class)));
    }
    (TypeRef::simple(qualified(context, class)), with_arguments(context, class, wildcards))
}

/// Gives a type such as `Outer<A>.Inner<B>`.
fn with_arguments(context: &Context, class: ClassId, arguments: impl Fn(ClassId) -> Vec<TypeArgument>) -> TypeRef {
    let outers = generic_outers(context, class);
    let mut ty = TypeRef::default();
    for (position, id) in path(context, class).into_iter().enumerate() {
        ty = if position == 0 { TypeRef::simple(&context[id].name) } else { ty.member(&context[id].name) };
        if id == class || outers.contains(&id) {
            ty = ty.with_arguments(arguments(id));
        }
    }
    ty
}

pub fn require_name(context: &Context, class: ClassId, annotation: &Annotation) -> Handled {
    if context[class].name.is_empty() {
        return Err(misuse(
            annotation,
            "needs the name of its class here, which is anonymous",
            "declare a named class",
        ));
    }
    Ok(())
}
