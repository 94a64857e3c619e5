//! `@Delegate` forwards the public methods of a field's type, or of a method's result, that the class lacks.
//!
//! ```text
//! @Delegate Runnable task;        Runnable task;
//!
//!                                 public void run() {
//!                                     task.run();
//!                                 }
//! ```
//!
//! Where Lombok generates a getter for the field, the calls go through that.

use super::shared::arguments::{Handled, misuse};
use super::shared::blueprints::Forwarding;
use super::shared::context::Context;
use super::shared::copied_annotations::deprecation;
use super::shared::questions;
use super::shared::questions::class_literals;
use crate::java::model::facts::{DELEGATE_MARKER, Signature};
use crate::java::model::{
    Annotation, ClassId, Code, FieldId, Flags, Method, MethodId, Parameter, TypeParameter, code, comma_list,
    string_values,
};

/// The member that calls are forwarded to.
struct Target {
    class: ClassId,
    /// Where its name is written.
    question: usize,
    ty: Code,
    /// `task` or `getTask()`.
    expression: String,
    /// Lombok comes to a generated getter after all written members, and the first to offer a method has it.
    is_generated: bool,
}

pub fn on_field(context: &mut Context, id: FieldId, annotation: &Annotation) -> Handled {
    let field = &context[id];
    let Some(site) = field.site else { return Ok(()) };
    if field.modifiers.is_static() {
        return Err(misuse(annotation, "doesn't work on a static field", "make it an instance field"));
    }
    let getter = context[id.class]
        .methods
        .iter()
        .find(|method| method.accessor_of == Some(id.index) && method.parameters.is_empty());
    let target = Target {
        class: id.class,
        question: site.name.start,
        ty: getter.map_or(&field.ty, |getter| &getter.return_type).code.clone(),
        expression: getter.map_or_else(|| field.name.clone(), |getter| format!("{}()", getter.name)),
        is_generated: getter.is_some(),
    };
    forward(context, &target, annotation)
}

pub fn on_method(context: &mut Context, id: MethodId, annotation: &Annotation) -> Handled {
    let method = &context[id];
    if method.modifiers.is_static() || !method.parameters.is_empty() {
        return Err(misuse(annotation, "works only on an instance method without parameters", "move it to one"));
    }
    let target = Target {
        class: id.class,
        question: method.site.map_or(annotation.span.start, |name| name.start),
        ty: method.return_type.code.clone(),
        expression: format!("{}()", method.name),
        is_generated: method.site.is_none(),
    };
    forward(context, &target, annotation)
}

fn forward(context: &mut Context, target: &Target, annotation: &Annotation) -> Handled {
    let Some(answer) = questions::ask(context, target.question, "@Delegate", annotation.span)? else {
        let mut types = class_literals(annotation, "types");
        types.extend(types.is_empty().then(|| target.ty.clone()));
        let role = if target.is_generated { "late" } else { "offered" };
        let excluded = class_literals(annotation, "excludes").into_iter().map(|ty| ("excluded", ty));
        let types = types.into_iter().map(|ty| (role, ty)).chain(excluded);
        questions::add_marker(context, target.class, format!("{DELEGATE_MARKER}{}", target.question), types);
        return Ok(());
    };
    if context[target.class].is_interface() && !answer.methods.is_empty() {
        return Err(misuse(annotation, "doesn't work in an interface", "use it in a class"));
    }
    for signature in &answer.methods {
        let method = context.add_method(target.class, forwarding_method(signature, &target.expression));
        context.blueprints.forwarding_methods.push(Forwarding { method, target: target.expression.clone() });
    }
    Ok(())
}

fn forwarding_method(signature: &Signature, target: &str) -> Method {
    let names = || signature.parameters.iter().map(|(_, name)| name);
    let result = if signature.return_type.is_void() { "" } else { "return " };
    let this = if names().any(|name| name == target) { "this." } else { "" };
    let (type_arguments, arguments) = (TypeParameter::names(&signature.type_parameters), comma_list(names()));
    let parameters = signature.parameters.iter().enumerate().map(|(index, (ty, name))| Parameter {
        is_varargs: signature.is_varargs && index + 1 == signature.parameters.len(),
        ..Parameter::new(ty.clone(), name)
    });
    let suppressed = string_values(&signature.warnings);
    Method {
        type_parameters: signature.type_parameters.clone(),
        throws: signature.throws.clone(),
        ..Method::new(Flags::PUBLIC, signature.return_type.clone(), &signature.name)
    }
    .with_parameters(parameters)
    .annotated(signature.overrides.then(|| Annotation::generated("java.lang.Override")))
    .annotated(deprecation(signature.is_deprecated))
    .annotated(suppressed.map(|keys| Annotation::with_arguments("java.lang.SuppressWarnings", keys)))
    .with_body(code!(
        "{result}{this}{target}.{type_arguments}{signature}({arguments});",
        result,
        this,
        target,
        type_arguments,
        signature = signature.name,
        arguments
    ))
}
