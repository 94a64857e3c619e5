//! `@StandardException` adds the four usual constructors of an exception, as far as they are missing.
//!
//! ```text
//! @StandardException                      public Stuck(String message) {
//! class Stuck extends Exception {}            this(message, (Throwable) null);
//!                                         }
//!                                         ...
//! ```

use super::shared::arguments::{Handled, access, misuse};
use super::shared::context::Context;
use super::shared::{added_annotations, constructors};
use crate::java::model::code::{STRING, THROWABLE};
use crate::java::model::{Annotation, ClassId, ClassKind, Flags, Method, Parameter, TypeRef, code};
use crate::lombok::Quirk;

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    context.require_kind(class, &[ClassKind::Class], annotation)?;
    if context[class].extends.is_none() {
        return Err(misuse(annotation, "is on a class without a superclass", "extend an exception"));
    }
    let access = access(annotation, "access", Flags::PUBLIC)
        .ok_or_else(|| misuse(annotation, "can't have `AccessLevel.NONE`", "choose another level"))?;
    let (no_message, no_cause) = if context.has(Quirk::CastsMissingArguments) {
        (code!("({STRING}) null", STRING), code!("({THROWABLE}) null", THROWABLE))
    } else {
        ("null".into(), "null".into())
    };
    let (message, cause) =
        (Parameter::new(TypeRef::named(STRING), "message"), Parameter::new(TypeRef::named(THROWABLE), "cause"));
    let constructors = [
        (vec![], code!("this({no_message}, {no_cause});", no_message, no_cause)),
        (vec![message.clone()], code!("this(message, {no_cause});", no_cause)),
        (vec![cause.clone()], "this(cause != null ? cause.getMessage() : null, cause);".into()),
        (vec![message, cause], "super(message);\nif (cause != null) {\nsuper.initCause(cause);\n}".into()),
    ];
    for (parameters, body) in constructors {
        let is_same = |other: &Method| {
            other.parameters.len() == parameters.len()
                && other
                    .parameters
                    .iter()
                    .zip(&parameters)
                    .all(|(theirs, ours)| theirs.ty.is_java_lang(ours.ty.simple_name()))
        };
        if !context[class].constructors().any(is_same) {
            let constructor = Method::constructor(access)
                .annotated(added_annotations::on_constructor(context))
                .annotated(constructors::constructor_properties(context, class, &parameters));
            context.add_method(class, constructor.with_parameters(parameters).with_body(body));
        }
    }
    Ok(())
}
