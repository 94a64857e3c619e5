//! The annotations that `lombok.config`, `--generated-annotation` or the format asks for on generated code.

use std::rc::Rc;

use super::Context;
use crate::config::{NullAnnotations, checker_framework_version, keys};
use crate::model::{Annotation, ClassId, Code, Method, Modifiers, Parameter, Type, code};

type Added = Option<Rc<Annotation>>;

const SUPPRESS_FINDBUGS: &str = "edu.umd.cs.findbugs.annotations.SuppressFBWarnings";

pub fn on_every_member(context: &Context, modifiers: &Modifiers) -> Vec<Rc<Annotation>> {
    let (config, format) = (context.config, &context.settings.format);
    let mut added = Vec::new();
    let mut add = |is_wanted: bool, name: &str, arguments: &str| {
        added.extend((is_wanted && !modifiers.has(name)).then(|| Annotation::generated(name, arguments)));
    };
    let suppresses_warnings = format.suppresses_warnings && config.flag(keys::ADD_SUPPRESS_WARNINGS) != Some(false);
    add(suppresses_warnings, "java.lang.SuppressWarnings", "\"all\"");
    add(config.is_set(keys::SUPPRESS_FINDBUGS), SUPPRESS_FINDBUGS, "justification = \"generated code\"");
    // A mark of the user's own choice takes the place of these.
    if format.marks_generated && context.settings.options.generated_annotation.is_none() {
        let javax = config.flag(keys::ADD_JAVAX_GENERATED).unwrap_or(config.is_set(keys::ADD_GENERATED));
        add(javax, "javax.annotation.Generated", "\"lombok\"");
        add(config.is_set(keys::ADD_JAKARTA_GENERATED), "jakarta.annotation.Generated", "\"lombok\"");
        add(config.flag(keys::ADD_LOMBOK_GENERATED).unwrap_or_else(|| context.since(34)), "lombok.Generated", "");
    }
    added
}

/// For a generated method or class in `parent`. The mark on a generated class covers its members.
pub fn generated_mark(context: &Context, parent: ClassId) -> Added {
    let name =
        context.settings.options.generated_annotation.as_ref().filter(|_| context.unit[parent].site.is_some())?;
    let needs_generator = ["javax.annotation.", "jakarta.annotation."].iter().any(|package| name.starts_with(package));
    Some(Annotation::generated(name, if needs_generator { "\"unlombok\"" } else { "" }))
}

/// Lombok's own `@CheckReturnValue` is left out like its other annotations.
pub fn check_result(context: &Context) -> Added {
    let is_wanted = context.config.list(keys::CHECK_RETURN_VALUE).iter().any(|flavor| flavor == "androidx");
    is_wanted.then(|| Annotation::generated("androidx.annotation.CheckResult", ""))
}

fn checker(context: &Context, since: (u32, u32), name: &str, arguments: &str) -> Added {
    let version = context.config.text(keys::CHECKER_FRAMEWORK).and_then(checker_framework_version)?;
    (version >= since).then(|| Annotation::generated(&format!("org.checkerframework.{name}"), arguments))
}

/// The Checker Framework version from which Lombok annotates receivers.
fn receivers_since(context: &Context) -> (u32, u32) {
    if context.has_version(24) { (3, 100) } else { (4, 0) }
}

pub fn pure(context: &Context) -> Added {
    checker(context, (0, 1), "dataflow.qual.Pure", "")
}

pub fn side_effect_free(context: &Context) -> Added {
    checker(context, (0, 1), "dataflow.qual.SideEffectFree", "")
}

pub fn on_constructor(context: &Context) -> Added {
    side_effect_free(context).filter(|_| context.since(48))
}

fn type_under(annotation: Added, ty: Type) -> Type {
    match annotation {
        Some(annotation) => ty.with_type_use(&annotation),
        None => ty,
    }
}

/// The return type of a method that makes a new object.
pub fn unique(context: &Context, ty: Type) -> Type {
    type_under(checker(context, (2, 900), "common.aliasing.qual.Unique", ""), ty)
}

/// The return type of a method that returns its receiver.
pub fn this(context: &Context, ty: Type) -> Type {
    type_under(checker(context, receivers_since(context), "common.returnsreceiver.qual.This", ""), ty)
}

/// The receiver of a `build` method, before which `setters` have to be called.
pub fn called_methods(context: &Context, builder_type: &str, setters: &[&str]) -> Option<Code> {
    context.config.text(keys::CHECKER_FRAMEWORK)?;
    let arguments = code::string_values(setters)?;
    let annotation =
        checker(context, receivers_since(context), "checker.calledmethods.qual.CalledMethods", &arguments)?;
    Some(code::with_type_use(&annotation.code, builder_type))
}

fn nullity(context: &Context, is_nullable: bool, ty: &mut Type, modifiers: &mut Modifiers) {
    let Some(library) = context.config.text(keys::NULL_ANNOTATIONS).and_then(NullAnnotations::parse) else { return };
    let name = if is_nullable { library.nullable } else { library.non_null };
    let Some(name) = name.filter(|_| library.since == 0 || context.since(library.since)) else { return };
    let annotation = Annotation::generated(name, "");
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
