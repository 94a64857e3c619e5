//! The statement that rejects a null, in the form that `--null-check` or `lombok.nonNull.exceptionType` asks for.

use std::sync::Arc;

use super::context::Context;
use crate::config;
use crate::java::model::code::OBJECTS;
use crate::java::model::{
    Annotation, Code, Method, MethodId, NullCheck, NullCheckForm, TypeName, TypeRef, code, string_literal,
};
use crate::lombok::{KnownList, Quirk, keys};

/// Whether one of the annotations, of whatever library, says that the value is never null.
pub fn forbid_null(context: &Context, annotations: &[Arc<Annotation>]) -> bool {
    annotations.iter().any(|annotation| context.knows(KnownList::NonNull, annotation))
}

pub fn check(context: &Context, variable: &str) -> NullCheck {
    let complaint = if context.has(Quirk::NullMessageNamesAnnotation) {
        " is marked @NonNull but is null"
    } else if !context.has(Quirk::NullMessageIsName) {
        " is marked non-null but is null"
    } else if context.config.text(keys::NULL_CHECK) == Some("ILLEGAL_ARGUMENT_EXCEPTION") {
        " is null"
    } else {
        ""
    };
    NullCheck { variable: variable.to_owned(), message: [variable, complaint].concat() }
}

/// Tells whether a check tests its variable, and throws a `NullPointerException`.
pub fn throws_null_pointer(context: &Context) -> bool {
    let form = context.config.text(keys::NULL_CHECK);
    context.settings.options.null_check.is_none() && form.is_none_or(|form| form == "NULL_POINTER_EXCEPTION")
}

pub fn statement(context: &Context, NullCheck { variable, message }: &NullCheck) -> Code {
    let message = string_literal(message);
    if let Some(config::NullCheck { method, arguments }) = &context.settings.options.null_check {
        let arguments = arguments.replace("{name}", variable).replace("{message}", &message);
        return code!(
            "{class}.{name}({SOFT}{arguments});\n",
            class = TypeName::new(&method.class),
            name = method.name,
            arguments
        );
    }
    let throwing = |exception: &'static str| {
        code!(
            "if ({variable} == null) {{\nthrow new {of}({SOFT}{message});\n}}\n",
            variable,
            of = TypeName::of(exception),
            message
        )
    };
    let calling = |class: TypeName, method: &str| {
        code!("{class}.{method}({SOFT}{variable},{FILL}{message});\n", class, method, variable, message)
    };
    match context.config.text(keys::NULL_CHECK) {
        Some("ILLEGAL_ARGUMENT_EXCEPTION") => throwing("java.lang.IllegalArgumentException"),
        Some("ASSERTION") => code!("assert {variable} != null :{FILL}{message};\n", variable, message),
        Some("JDK") => calling(OBJECTS, "requireNonNull"),
        Some("GUAVA") => calling(TypeName::of("com.google.common.base.Preconditions"), "checkNotNull"),
        _ => throwing("java.lang.NullPointerException"),
    }
}

/// The check for a variable, unless it is primitive or `method` makes that check already.
fn missing(context: &Context, method: &Method, variable: &str, ty: &TypeRef) -> Option<NullCheck> {
    let body = method.body.as_ref()?;
    // Lombok stops looking at the first statement that it doesn't take for a check.
    let mut recognized = body.site.iter().flat_map(|site| &site.null_checks).take_while(|(_, form)| match form {
        NullCheckForm::If => true,
        NullCheckForm::Assert => context.has(Quirk::AssertIsNullCheck),
        NullCheckForm::Call => context.has(Quirk::CallIsNullCheck),
    });
    let is_checked = body.null_checked.contains(variable) || recognized.any(|(checked, _)| checked == variable);
    (!is_checked && ty.primitive().is_none()).then(|| check(context, variable))
}

/// Makes a generated method check its parameter at `index`.
pub fn check_parameter(context: &Context, method: &mut Method, index: usize) {
    let name = method.parameters[index].name.clone();
    check_for_parameter(context, method, index, &name);
}

/// Makes a generated method check `variable`, which then counts as the check of its parameter at `index`.
pub fn check_for_parameter(context: &Context, method: &mut Method, index: usize, variable: &str) {
    let parameter = &method.parameters[index];
    let check = missing(context, method, variable, &parameter.ty);
    if let (Some(body), Some(check)) = (&mut method.body, check) {
        body.add_null_check(&parameter.name, check);
    }
}

/// Makes a method of the class check a variable, unless it does so already.
pub fn check_variable(context: &mut Context, method: MethodId, variable: &str, ty: &TypeRef) {
    if let Some(check) = missing(context, &context[method], variable, ty) {
        context.changes.add_null_check(method, variable, check);
    }
}
