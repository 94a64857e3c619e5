//! How generated code names the class that it stands in.

use super::context::misuse;
use super::{Context, Handled};
use crate::config::keys;
use crate::model::{Annotation, ClassId, Code, Nesting, Type, TypeParameter, code};

/// The class and the named classes that it is a member of, outermost first.
fn path(context: &Context, class: ClassId) -> Vec<ClassId> {
    let unit = &context.unit;
    let named_parent = |&inner: &ClassId| {
        unit[inner].parent.filter(|&outer| unit[inner].nesting == Nesting::Member && !unit[outer].name.is_empty())
    };
    let mut path: Vec<ClassId> = std::iter::successors(Some(class), named_parent).collect();
    path.reverse();
    path
}

/// `Outer.Inner`.
pub fn qualified(context: &Context, class: ClassId) -> String {
    path(context, class).into_iter().map(|id| context.unit[id].name.as_str()).collect::<Vec<_>>().join(".")
}

/// The classes of [`path`] whose type parameters are in scope in the class, itself aside.
fn generic_outers(context: &Context, class: ClassId) -> Vec<ClassId> {
    let path = path(context, class);
    let first = path.iter().rposition(|&id| context.unit.is_static(id)).unwrap_or(0);
    path[first..path.len() - 1]
        .iter()
        .copied()
        .filter(|&outer| !context.unit[outer].type_parameters.is_empty())
        .collect()
}

/// The simple name, unless a member class inherited from the superclass might hide it.
pub fn name(context: &Context, class: ClassId) -> String {
    let own = &context.unit[class];
    let may_be_hidden = own.site.is_some() && !own.extends_only_object() && generic_outers(context, class).is_empty();
    if may_be_hidden { qualified(context, class) } else { own.name.clone() }
}

/// The type of `this`.
pub fn own_type(context: &Context, class: ClassId) -> Type {
    let arguments = |id: ClassId| TypeParameter::names(&context.unit[id].type_parameters);
    // An annotation before an inner class's type lands on its first name, and Lombok writes them all.
    if context.config.text(keys::NULL_ANNOTATIONS).is_some() && !context.unit.is_static(class) {
        return Type::of(with_arguments(context, class, arguments));
    }
    Type::of(name(context, class) + &arguments(class))
}

/// What follows `new` where the type arguments can be inferred.
pub fn with_diamond(context: &Context, class: ClassId) -> Code {
    name(context, class) + TypeParameter::diamond(&context.unit[class].type_parameters)
}

/// The raw type for `instanceof`, and the type with wildcards for a cast.
pub fn raw_and_wildcard_types(context: &Context, class: ClassId) -> (Code, Code) {
    let wildcards = |id: ClassId| code::angle_list(context.unit[id].type_parameters.iter().map(|_| "?"));
    if generic_outers(context, class).is_empty() {
        return (name(context, class), name(context, class) + &wildcards(class));
    }
    (qualified(context, class), with_arguments(context, class, wildcards))
}

/// `Outer<A>.Inner<B>`.
fn with_arguments(context: &Context, class: ClassId, arguments: impl Fn(ClassId) -> Code) -> Code {
    let outers = generic_outers(context, class);
    let part = |id: ClassId| {
        context.unit[id].name.clone() + &if id == class || outers.contains(&id) { arguments(id) } else { Code::new() }
    };
    path(context, class).into_iter().map(part).collect::<Vec<_>>().join(".")
}

pub fn require_name(context: &Context, class: ClassId, annotation: &Annotation) -> Handled {
    match context.unit[class].name.is_empty() {
        true => {
            Err(misuse(annotation, "needs the name of its class here, which is anonymous", "declare a named class"))
        }
        false => Ok(()),
    }
}
