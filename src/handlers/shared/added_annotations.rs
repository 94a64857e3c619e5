//! The annotations for checkers of nullness and effects that `lombok.config` asks for on generated code.

use std::sync::Arc;

use super::context::Context;
use crate::java::model::{Annotation, Code, Method, Modifiers, Parameter, TypeRef, string_values};
use crate::lombok::{NullAnnotations, Quirk, checker_framework_version, keys};

type Added = Option<Arc<Annotation>>;

/// Lombok's own `@CheckReturnValue` is left out like its other annotations.
pub fn check_result(context: &Context) -> Added {
    let is_wanted = context.config.list(keys::CHECK_RETURN_VALUE).iter().any(|flavor| flavor == "androidx");
    is_wanted.then(|| Annotation::generated("androidx.annotation.CheckResult"))
}

fn checker_version(context: &Context) -> Option<(u32, u32)> {
    context.config.text(keys::CHECKER_FRAMEWORK).and_then(checker_framework_version)
}

pub fn is_checker_on(context: &Context) -> bool {
    checker_version(context).is_some_and(|version| version > (0, 0))
}

fn checker(context: &Context, since: (u32, u32), name: &str) -> Added {
    (checker_version(context)? >= since).then(|| Annotation::generated(&format!("org.checkerframework.{name}")))
}

fn annotates_receivers(context: &Context) -> bool {
    checker_version(context)
        .is_some_and(|it| it >= (4, 0) || (it >= (3, 100) && context.has(Quirk::AnnotatesReceiversEarly)))
}

pub fn pure(context: &Context) -> Added {
    checker(context, (0, 1), "dataflow.qual.Pure")
}

pub fn side_effect_free(context: &Context) -> Added {
    checker(context, (0, 1), "dataflow.qual.SideEffectFree")
}

pub fn on_constructor(context: &Context) -> Added {
    let annotation = side_effect_free(context)?;
    context.has(Quirk::ConstructorsAreSideEffectFree).then_some(annotation)
}

fn type_under(annotation: Added, ty: TypeRef) -> TypeRef {
    match annotation {
        Some(annotation) => ty.with_type_use(&annotation),
        None => ty,
    }
}

/// The return type of a method that makes a new object.
pub fn unique(context: &Context, ty: TypeRef) -> TypeRef {
    type_under(checker(context, (2, 900), "common.aliasing.qual.Unique"), ty)
}

/// The return type of a method that returns its receiver.
pub fn this(context: &Context, ty: TypeRef) -> TypeRef {
    type_under(
        annotates_receivers(context)
            .then(|| Annotation::generated("org.checkerframework.common.returnsreceiver.qual.This")),
        ty,
    )
}

/// The receiver of a `build` method, before which `setters` have to be called.
pub fn called_methods(context: &Context, builder_type: &TypeRef, setters: &[&str]) -> Option<Code> {
    if !annotates_receivers(context) {
        return None;
    }
    let name = "org.checkerframework.checker.calledmethods.qual.CalledMethods";
    let annotation = Annotation::with_arguments(name, string_values(setters)?);
    Some(builder_type.clone().with_type_use(&annotation).code.clone())
}

fn nullity(context: &Context, is_nullable: bool, ty: &mut TypeRef, modifiers: &mut Modifiers) {
    let Some(library) = context.config.text(keys::NULL_ANNOTATIONS).and_then(NullAnnotations::parse) else { return };
    let name = if is_nullable { library.nullable } else { library.non_null };
    let Some(name) = name else { return };
    if !context.versions.is_within(library.versions) {
        return;
    }
    let annotation = Annotation::generated(name);
    if library.is_type_use {
        *ty = ty.clone().with_type_use(&annotation);
    } else {
        modifiers.annotations.insert(0, annotation);
    }
}

pub fn non_null_result(context: &Context, mut method: Method) -> Method {
    nullity(context, false, &mut method.return_type, &mut method.modifiers);
    method
}

pub fn parameter_nullity(context: &Context, mut parameter: Parameter, is_nullable: bool) -> Parameter {
    nullity(context, is_nullable, &mut parameter.ty, &mut parameter.modifiers);
    parameter
}
