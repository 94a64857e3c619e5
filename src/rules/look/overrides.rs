//! Puts `@Override` on each generated method that is known to override or implement one.

use crate::java::model::MethodId;
use crate::rules::state::Tidy;

pub fn apply(tidy: &mut Tidy) {
    let may_ask_javac = tidy.context.settings.asks_types_for_looks();
    // The handlers know what the methods of their own classes override.
    for class in tidy.context.file.classes.ids() {
        if tidy.context[class].supertypes().next().is_none() {
            continue;
        }
        for method in tidy.context.changes.method_ids(class) {
            if !may_override(tidy, method) {
                continue;
            }
            let overrides = if may_ask_javac { tidy.overrides(method) } else { tidy.overrides_in_sources(method) };
            if overrides == Some(true) {
                tidy.context.changes.mark_as_overriding(method);
            }
        }
    }
}

fn may_override(tidy: &Tidy, id: MethodId) -> bool {
    let method = &tidy.context[id];
    method.site.is_none()
        && !method.is_constructor()
        && !method.modifiers.is_static()
        && !method.modifiers.is_private()
        && !method.modifiers.has_named("java.lang.Override")
        && !tidy.omits(id)
}
