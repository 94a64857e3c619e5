//! How a handler learns what only javac knows. It runs once to leave a marker in a draft, and once with the answer.

use super::context::Context;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::identifiers::is_word_part;
use crate::base::text::Span;
use crate::java::model::facts::{Answer, Types};
use crate::java::model::{Annotation, ClassId, Code, Flags, Method, Parameter, TypeRef, ValueKind};

/// The answer to the question at an offset, or `None` in a draft. `feature` is written at `span`.
pub fn ask<'a>(
    context: &Context<'a>,
    question: usize,
    feature: &str,
    span: Span,
) -> Result<Option<&'a Answer>, Diagnostic> {
    let facts = match context.environment.types {
        Types::Wanted => return Ok(None),
        Types::Known(facts) => facts,
        Types::Unknown => {
            let cause = format!("`{feature}` depends on types that this file doesn't show");
            return Err(Problem::NeedsTypes.at(span, cause, "run `unlombok apply`, which asks javac"));
        }
    };
    if let Some(refusal) = &facts.refusal {
        let span = refusal.span.map_or(span, |place| word_at(&context.file.source, place.start));
        return Err(Diagnostic { span: Some(span), ..refusal.clone() });
    }
    let unanswered = || {
        let cause = format!("javac can't make sense of the code around `{feature}`");
        Problem::NeedsTypes.at(span, cause, "check that the file compiles for its --release, with the JDK in JAVA_HOME")
    };
    facts.answers.get(&question).map(Some).ok_or_else(unanswered)
}

fn word_at(source: &str, start: usize) -> Span {
    let rest = source.get(start..).unwrap_or("");
    let length = rest.find(|letter: char| !is_word_part(letter) && letter != '@');
    Span::new(start, start + length.unwrap_or(rest.len()))
}

/// The types in an argument such as `excludes = {A.class, B.class}`.
pub fn class_literals(annotation: &Annotation, argument: &str) -> Vec<Code> {
    let values = annotation.value(argument).map_or(&[][..], |value| value.elements());
    let types = values.iter().filter_map(|value| match value.kind {
        ValueKind::Class(span) => Some(Code::copied(span)),
        _ => None,
    });
    types.collect()
}

/// Has javac resolve types in a class, as those of a method's parameters. Their names tell what each is for.
pub fn add_marker<'a>(
    context: &mut Context,
    class: ClassId,
    name: String,
    types: impl Iterator<Item = (&'a str, Code)>,
) {
    let parameters = types
        .enumerate()
        .map(|(index, (role, ty))| Parameter::new(TypeRef::default().with_code(ty), format!("{role}{index}")));
    let marker = Method::new(Flags::PRIVATE, TypeRef::simple("void"), name).with_parameters(parameters).with_body("");
    context.changes.add_method(class, marker, context.origin);
}
