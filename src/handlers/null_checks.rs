//! The statement that rejects a null, in the form that `lombok.nonNull.exceptionType` asks for.

use std::rc::Rc;

use super::Context;
use super::known_annotations::List;
use crate::config::keys;
use crate::model::code::{FILL, OBJECTS, string_literal};
use crate::model::{Annotation, Code, Method, Type, TypeName};

/// Whether one of the annotations, of whatever library, says that the value is never null.
pub fn forbid_null(context: &Context, annotations: &[Rc<Annotation>]) -> bool {
    annotations.iter().any(|annotation| List::NonNull.contains(context, annotation))
}

pub fn statement(context: &Context, variable: &str) -> Code {
    with_message(context, variable, &format!("{variable} is marked non-null but is null"))
}

pub fn with_message(context: &Context, variable: &str, message: &str) -> Code {
    let message = string_literal(message);
    let throwing =
        |exception: &str| format!("if ({variable} == null) {{\nthrow new {}({message});\n}}\n", TypeName(exception));
    let calling = |class: &str, method: &str| format!("{}.{method}({variable},{FILL}{message});\n", TypeName(class));
    match context.config.text(keys::NULL_CHECK) {
        Some("ILLEGAL_ARGUMENT_EXCEPTION") => throwing("java.lang.IllegalArgumentException"),
        Some("ASSERTION") => format!("assert {variable} != null :{FILL}{message};\n"),
        Some("JDK") => calling(OBJECTS.0, "requireNonNull"),
        None | Some("NULL_POINTER_EXCEPTION") if context.is_idiomatic() => calling(OBJECTS.0, "requireNonNull"),
        Some("GUAVA") => calling("com.google.common.base.Preconditions", "checkNotNull"),
        _ => throwing("java.lang.NullPointerException"),
    }
}

/// The check for a variable, unless it is primitive or `method` makes that check already.
pub fn missing(context: &Context, method: &Method, variable: &str, ty: &Type) -> Option<Code> {
    let is_checked = method.body.as_ref()?.null_checked.contains(variable);
    (!is_checked && ty.primitive().is_none()).then(|| statement(context, variable))
}

/// Puts a check after those that are in the prologue.
pub fn insert(method: &mut Method, variable: &str, check: Option<Code>) {
    if let (Some(body), Some(check)) = (&mut method.body, check) {
        body.prologue.push_str(&check);
        body.null_checked.insert(variable.to_owned());
    }
}

/// Makes a generated method check its parameter at `index`.
pub fn check_parameter(context: &Context, method: &mut Method, index: usize) {
    let name = method.parameters[index].name.clone();
    let check = missing(context, method, &name, &method.parameters[index].ty);
    insert(method, &name, check);
}
