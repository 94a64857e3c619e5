//! Leaves out a private logger that nothing uses.

use super::definition::{Definition, Doc, Guarantee};
use super::state::{LaterPass, Noun, Tidy};
use crate::config::Rule;
use crate::java::model::{Class, ClassKind, Field, FieldId, Flags, Initializer, MemberId};
use crate::java::{Occurrence, Receiver};

pub const RULE: Definition = Definition {
    rule: Rule::UnusedLoggers,
    guarantee: Guarantee::SameBehaviour("Only the logger's factory can tell, or code that lists a class's fields"),
    doc: Doc {
        result: "No private logger that nothing uses",
        example: "
-@Slf4j
 class Job {}",
        details: "",
        holds_back: &[
            "if a string or a resource anywhere in the workspace may name the logger, as \
            `getDeclaredField(\"log\")` does;",
            "if the logger hides a field that its class inherits;",
            "if a default `serialVersionUID` depends on it. That ID shows whether the class has a static \
            initializer.",
        ],
    },
    untyped: Some(Noun {
        one: "unused logger of a class with an unknown supertype",
        many: "unused loggers of classes with unknown supertypes",
    }),
    explains: None,
    apply,
};

fn apply(tidy: &mut Tidy) {
    if tidy.later == LaterPass::Templates {
        return;
    }
    let mut dropped_code = Vec::new();
    for &logger in &tidy.blueprints.loggers {
        let Field { name, modifiers, initializer, .. } = tidy.context[logger].clone();
        let is_used = !modifiers.is_private()
            || is_used_by_written_code(tidy, logger)
            || (!modifiers.is_static() && is_used_as_property(tidy, logger))
            || tidy.may_be_looked_up(logger.class, &name);
        if is_used {
            continue;
        }
        let is_in_stream = !modifiers.is_static() || default_id_may_change(&tidy.context[logger.class], logger.index);
        if (is_in_stream && tidy.is_serializable(logger.class) != Some(false))
            || tidy.inherits_field(logger.class, &name) != Some(false)
        {
            continue;
        }
        if let Some(Initializer::Generated(value)) = initializer {
            dropped_code.extend(value.copied_spans());
        }
        tidy.context.changes.omit(MemberId::Field(logger));
        tidy.count();
    }
    tidy.drop_imports_of(&dropped_code);
}

fn is_used_by_written_code(tidy: &Tidy, logger: FieldId) -> bool {
    let changes = &tidy.context.changes;
    let (name, own_body) = (&changes[logger].name, tidy.body_of(logger.class));
    let nest = tidy.body_of(changes.top_level_of(logger.class));
    let is_use = |place: &Occurrence| {
        let hides = |inner: &Class| {
            let body = inner.site.as_ref().map(|site| site.body).filter(|&body| body != own_body);
            body.is_some_and(|body| own_body.contains(body) && body.contains(place.span))
                && inner.fields.position(name).is_some()
        };
        place.receiver != Receiver::None || (own_body.contains(place.span) && !changes.iter().any(hides))
    };
    tidy.written().named(name).filter(|it| it.may_name_variable() && nest.contains(it.span)).any(is_use)
}

/// An instance field has a getter under `@Getter`, and is printed by `@ToString`.
fn is_used_as_property(tidy: &Tidy, logger: FieldId) -> bool {
    let changes = &tidy.context.changes;
    changes.keeps_any_in(logger.class)
        || changes[logger.class].methods.iter().any(|method| method.accessor_of == Some(logger.index))
        || tidy.blueprints.reads().any(|(class, read)| class == logger.class && read.member == changes[logger].name)
}

/// Tells whether the class has a default ID, and the logger may be all that its static initializer has to do.
fn default_id_may_change(class: &Class, logger: usize) -> bool {
    let is_constant = |field: &Field| field.modifiers.flags.contains(Flags::STATIC | Flags::FINAL);
    let is_set_at_run_time = |field: &Field| {
        let may_be_inlined = is_constant(field) && (field.ty.primitive().is_some() || field.ty.is_java_lang("String"));
        field.modifiers.is_static() && field.initializer.is_some() && !may_be_inlined
    };
    let mut other_fields = class.fields.iter().enumerate().filter(|&(index, _)| index != logger);
    class.kind == ClassKind::Class
        && !class.declares_serial_id()
        && !other_fields.any(|(_, field)| field.site.is_some() && is_set_at_run_time(field))
        && !class.initializer_blocks().any(|block| block.is_static)
}
