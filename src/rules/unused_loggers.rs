//! `unused-loggers` leaves out a private logger that nothing uses.
//!
//! A default `serialVersionUID` depends on whether the class has a static initializer, so such a class keeps one.
//!
//! ```text
//! @Slf4j class Job {}         class Job {}
//! ```

use super::state::{Followers, Tidy};
use crate::base::identifiers::words;
use crate::config::Rule;
use crate::java::model::{Class, ClassKind, Field, FieldId, Flags, MemberId, MemberKind, Snippet};

const EMPTY_INITIALIZER: &str = "static {\n// The default serialVersionUID depends on this block.\n}";

pub fn apply(tidy: &mut Tidy) {
    if tidy.followers == Followers::Templates {
        return;
    }
    for &logger in &tidy.blueprints.loggers {
        let (class, flags) = (logger.class, tidy.context[logger].modifiers.flags);
        if !flags.contains(Flags::PRIVATE) || is_used_by_written_code(tidy, logger) {
            continue;
        }
        if !flags.contains(Flags::STATIC) {
            if is_used_as_property(tidy, logger) || tidy.is_serializable(Rule::UnusedLoggers, class) != Some(false) {
                continue;
            }
        } else if default_id_may_change(&tidy.context[class], logger.index, &tidy.context.file.source) {
            let Some(is_serializable) = tidy.is_serializable(Rule::UnusedLoggers, class) else { continue };
            if is_serializable {
                let block = Snippet { kind: MemberKind::State, code: EMPTY_INITIALIZER.into(), follows_fields: true };
                tidy.context.changes.add_snippet(class, block);
            }
        }
        tidy.context.changes.omit(MemberId::Field(logger));
        tidy.count(Rule::UnusedLoggers);
    }
}

fn is_used_by_written_code(tidy: &Tidy, logger: FieldId) -> bool {
    let (changes, written) = (&tidy.context.changes, tidy.written());
    let (name, tokens) = (&changes[logger].name, &written.tokens);
    let nest = tidy.body_of(changes.outwards(logger.class).last().unwrap_or(logger.class));
    let own_body = tidy.body_of(logger.class);
    let is_use = |&index: &usize| {
        let place = tokens.span(index);
        if !nest.contains(place) || tokens.is(index + 1, b'(') {
            return false;
        }
        // Reflection finds the field by a literal.
        if tokens.previous(index) == "." || !tokens.is_word(index) {
            return true;
        }
        let hides = |inner: &Class| {
            let body = inner.site.as_ref().map(|site| site.body).filter(|&body| body != own_body);
            body.is_some_and(|body| own_body.contains(body) && body.contains(place))
                && inner.fields.position(name).is_some()
        };
        own_body.contains(place) && !changes.iter().any(hides)
    };
    written.places(name).iter().any(is_use)
}

/// An instance field has a getter under `@Getter`, and is printed by `@ToString`.
fn is_used_as_property(tidy: &Tidy, logger: FieldId) -> bool {
    let (changes, source) = (&tidy.context.changes, &tidy.context.file.source);
    let mut bodies = changes[logger.class].methods.iter().filter_map(|method| method.body.as_ref());
    changes.keeps_any_in(logger.class)
        || bodies.any(|body| words(&body.to_code().to_text(source)).any(|word| word == changes[logger].name))
}

/// Tells whether the class has a default ID, and the logger may be all that its static initializer has to do.
fn default_id_may_change(class: &Class, logger: usize, source: &str) -> bool {
    let is_constant = |field: &Field| field.modifiers.flags.contains(Flags::STATIC | Flags::FINAL);
    let is_set_at_run_time = |field: &Field| {
        let may_be_inlined = is_constant(field) && (field.ty.primitive().is_some() || field.ty.is_java_lang("String"));
        field.modifiers.is_static() && field.initializer.is_some() && !may_be_inlined
    };
    let mut other_fields = class.fields.iter().enumerate().filter(|&(index, _)| index != logger);
    let is_static_block =
        |member: &str| member.strip_prefix("static").is_some_and(|it| it.trim_start().starts_with('{'));
    let mut members = class.site.iter().flat_map(|site| &site.members);
    class.kind == ClassKind::Class
        && !class.declares_serial_id()
        && !other_fields.any(|(_, field)| field.site.is_some() && is_set_at_run_time(field))
        && !members.any(|(_, member)| is_static_block(member.of(source)))
}
