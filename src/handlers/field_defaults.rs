//! `@FieldDefaults` and `lombok.fieldDefaults.*` give instance fields an access level, `final`, or both.
//!
//! ```text
//! @FieldDefaults(level = PRIVATE, makeFinal = true)
//! class Job {                             class Job {
//!     String name;                            private final String name;
//!     @NonFinal int tries;                    private int tries;
//!     @PackagePrivate long stamp;             final long stamp;
//! }                                       }
//! ```

use super::shared::arguments::{Handled, access, misuse};
use super::shared::context::Context;
use crate::java::model::{Annotation, Class, ClassId, ClassKind, Field, Flags, MemberId};
use crate::lombok::{Lombok, keys};

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    context.require_kind(class, &[ClassKind::Class, ClassKind::Enum], annotation)?;
    let (default_level, default_final) = configured(context);
    let level = match access(annotation, "level", default_level) {
        Some(level) if !annotation.arguments.is_empty() => level,
        _ => {
            return Err(misuse(
                annotation,
                "does nothing like this",
                "give `makeFinal`, or a `level` other than `NONE`",
            ));
        }
    };
    apply(context, class, level, annotation.boolean("makeFinal").unwrap_or(default_final));
    Ok(())
}

pub fn from_config(context: &mut Context) {
    if !context.settings.has_field_defaults() || context.changes.kept.field_defaults {
        return;
    }
    let (level, makes_final) = configured(context);
    for class in context.changes.ids() {
        if takes_defaults(&context[class]) && !context[class].modifiers.has(Lombok::FieldDefaults) {
            apply(context, class, level, makes_final);
        }
    }
}

fn configured(context: &Context) -> (Flags, bool) {
    (Flags::PRIVATE.when(context.config.is_set(keys::DEFAULT_PRIVATE)), context.config.is_set(keys::DEFAULT_FINAL))
}

fn takes_defaults(class: &Class) -> bool {
    matches!(class.kind, ClassKind::Class | ClassKind::Enum)
}

pub fn apply(context: &mut Context, class: ClassId, level: Flags, makes_final: bool) {
    for id in context.changes.fields_where(class, |_| true) {
        let field = &context[id];
        let (level, makes_final) = (
            level.when(!field.modifiers.has(Lombok::PackagePrivate)),
            makes_final && !field.modifiers.has(Lombok::NonFinal),
        );
        let missing = missing_flags(field, level, makes_final);
        context.changes.add_flags(MemberId::Field(id), missing);
    }
}

fn missing_flags(field: &Field, level: Flags, makes_final: bool) -> Flags {
    let flags = field.modifiers.flags;
    (level.when(!flags.intersects(Flags::ACCESS)) | Flags::FINAL.when(makes_final)).when(field.is_property()) - flags
}
