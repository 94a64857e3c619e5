//! Checks each annotation against its row before any handler runs, so that handlers can trust the arguments.

use super::row::{Phase, Row, Takes};
use super::{Context, Handled, table};
use crate::diagnostic::{Diagnostic, Problem, suggestion};
use crate::model::{Annotation, Argument, Class, Modifiers, ValueKind};

/// Gives the phases that the file's annotations need.
pub fn check_annotations(context: &Context, diagnostics: &mut Vec<Diagnostic>) -> Vec<Phase> {
    let mut phases = Vec::new();
    for outer in &context.unit.lombok_annotations {
        for annotation in outer.nested().into_iter().chain([outer]).filter(|annotation| annotation.is_expanded()) {
            match check(context, annotation) {
                Ok(row) if !phases.contains(&row.phase) => phases.push(row.phase),
                Ok(_) => {}
                Err(diagnostic) => diagnostics.push(diagnostic),
            }
        }
    }
    // Only `@NonNull` may stand on a type's use, or on a lambda's parameter.
    let strays = context
        .unit
        .stray_annotations
        .iter()
        .filter(|stray| !stray.is("lombok.NonNull") && !stray.is("lombok.experimental.NonFinal"));
    diagnostics.extend(strays.filter_map(|stray| Some(table::row(stray.name())?.misplaced(stray))));
    diagnostics.extend(context.unit.classes.iter().flat_map(Class::declared_modifiers).filter_map(repeated));
    phases
}

fn check(context: &Context, annotation: &Annotation) -> Result<&'static Row, Diagnostic> {
    let (name, version) = (annotation.name(), context.settings.version());
    let Some(row) = table::row(name) else {
        let remedy = suggestion(name, table::names()).unwrap_or_else(|| "replace it by hand".to_owned());
        return Err(Problem::Unsupported.at(
            annotation.span,
            format!("`@{name}` is no annotation that unlombok knows"),
            remedy,
        ));
    };
    if !context.has_version(row.since) {
        let cause = format!("`@{}` doesn't exist in Lombok {version}", annotation.simple_name());
        return Err(Problem::Misuse.at(annotation.span, cause, "give the project's version with --lombok-version"));
    }
    for feature in row.features {
        context.require_allowed(feature, annotation.span)?;
    }
    for (index, argument) in annotation.arguments.iter().enumerate() {
        if annotation.arguments[..index].iter().any(|earlier| earlier.name == argument.name) {
            return Err(Problem::Misuse.at(argument.span, format!("`{}` is given twice", argument.name), "remove one"));
        }
        check_argument(context, row, annotation, argument)?;
    }
    Ok(row)
}

fn check_argument(context: &Context, row: &Row, annotation: &Annotation, argument: &Argument) -> Handled {
    let is_named = |&&(name, takes): &&(&str, Takes)| match takes {
        Takes::Annotations => name == argument.name.trim_end_matches('_'),
        _ => name == argument.name,
    };
    let names = || row.arguments.iter().map(|&(name, _)| name);
    let takes = match row.arguments.iter().find(is_named) {
        Some(&(_, Takes::Since(version, takes))) if context.has_version(version) => *takes,
        Some((name, Takes::Since(..))) => {
            let cause = format!("`{name}` doesn't exist in Lombok {}", context.settings.version());
            return Err(Problem::Misuse.at(argument.span, cause, "give the project's version with --lombok-version"));
        }
        Some(&(_, takes)) => takes,
        None => {
            let known = match row.arguments {
                [] => "it takes none".to_owned(),
                _ => format!("it takes {}", names().collect::<Vec<_>>().join(", ")),
            };
            let cause = format!("`@{}` has no argument `{}`", annotation.simple_name(), argument.name);
            return Err(Problem::Misuse.at(argument.span, cause, suggestion(&argument.name, names()).unwrap_or(known)));
        }
    };
    let value = &argument.value;
    let all = |is_valid: fn(&ValueKind) -> bool| value.elements().iter().all(|element| is_valid(&element.kind));
    let (is_valid, expected) = match takes {
        Takes::Boolean => (matches!(value.kind, ValueKind::Boolean(_)), "`true` or `false`".to_owned()),
        Takes::Integer => (matches!(value.kind, ValueKind::Integer(_)), "an integer literal".to_owned()),
        Takes::String => (value.as_str().is_some(), "a string literal".to_owned()),
        Takes::Strings => (all(|kind| matches!(kind, ValueKind::String(_))), "string literals".to_owned()),
        Takes::Classes => (all(|kind| matches!(kind, ValueKind::Class(_))), "class literals".to_owned()),
        Takes::Expression | Takes::Since(..) => (
            matches!(value.kind, ValueKind::String(_) | ValueKind::Name(_) | ValueKind::Expression),
            "a string".to_owned(),
        ),
        Takes::Enum(constants) => {
            let is_constant = matches!(&value.kind, ValueKind::Name(name) if constants.contains(&name.as_str()));
            (is_constant, format!("one of {}", constants.join(", ")))
        }
        Takes::Annotations => {
            (argument.annotations().is_some(), format!("`{}_ = {{@A, @B}}`", argument.name.trim_end_matches('_')))
        }
    };
    match is_valid {
        true => Ok(()),
        false => Err(Problem::Misuse.at(
            value.span,
            format!("Lombok doesn't take this value for `{}`", argument.name),
            format!("write {expected}"),
        )),
    }
}

fn repeated(modifiers: &Modifiers) -> Option<Diagnostic> {
    let annotations = &modifiers.annotations;
    let is_repeated = |&index: &usize| {
        annotations[index].is_lombok && annotations[..index].iter().any(|earlier| earlier.is(annotations[index].name()))
    };
    let again = &annotations[(1..annotations.len()).find(is_repeated)?];
    Some(Problem::Misuse.at(again.span, format!("`@{}` stands here twice", again.simple_name()), "remove one"))
}
