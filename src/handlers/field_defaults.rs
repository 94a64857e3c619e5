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

use super::context::{access, misuse};
use super::{Context, Handled};
use crate::config::keys;
use crate::diagnostic::{Diagnostic, Problem};
use crate::model::{Annotation, Class, ClassId, ClassKind, Field, Flags};

pub const FIELD_DEFAULTS: &str = "lombok.experimental.FieldDefaults";
pub const NON_FINAL: &str = "lombok.experimental.NonFinal";
const PACKAGE_PRIVATE: &str = "lombok.experimental.PackagePrivate";

pub fn on_class(context: &mut Context, class: ClassId, annotation: &Annotation) -> Handled {
    context.require_kind(class, &[ClassKind::Class, ClassKind::Enum], annotation)?;
    let (default_level, default_final) = configured(context);
    let Some(level) = access(annotation, "level", default_level).filter(|_| !annotation.arguments.is_empty()) else {
        return Err(misuse(annotation, "does nothing like this", "give `makeFinal`, or a `level` other than `NONE`"));
    };
    apply(context, class, level, annotation.boolean("makeFinal").unwrap_or(default_final));
    Ok(())
}

pub fn from_config(context: &mut Context) {
    let (level, makes_final) = configured(context);
    for class in context.unit.class_ids().filter(|_| context.settings.has_field_defaults()) {
        if takes_defaults(&context.unit[class]) && !context.unit[class].modifiers.has(FIELD_DEFAULTS) {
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
    for field in context.unit[class].fields.iter_mut() {
        let (level, makes_final) =
            (level.when(!field.modifiers.has(PACKAGE_PRIVATE)), makes_final && !field.modifiers.has(NON_FINAL));
        field.modifiers.flags |= missing_flags(field, level, makes_final);
    }
}

fn missing_flags(field: &Field, level: Flags, makes_final: bool) -> Flags {
    let flags = field.modifiers.flags;
    (level.when(!flags.intersects(Flags::ACCESS)) | Flags::FINAL.when(makes_final)).when(field.is_property()) - flags
}

/// Plain Java has no way to exempt a field, so the configured defaults would get hold of it next time.
pub fn warn_of_second_run(context: &Context) -> Option<Diagnostic> {
    let (level, makes_final) = configured(context);
    let mut fields =
        context.unit.classes.iter().filter(|class| takes_defaults(class)).flat_map(|class| class.fields.iter());
    let is_exempt = |field: &&Field| !missing_flags(field, level, makes_final).is_empty();
    let exempt = fields.find(is_exempt).filter(|_| !context.settings.options.is_selective())?;
    let cause = format!(
        "`lombok.fieldDefaults.*` will apply to the field `{}` in the result, though it didn't before",
        exempt.name
    );
    let remedy = "remove those keys from lombok.config before you compile with Lombok or run unlombok again";
    Some(Diagnostic { span: exempt.site.map(|site| site.name), ..Problem::FieldDefaults.in_file(cause, remedy) })
}
