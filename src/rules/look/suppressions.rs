//! Takes out each `@SuppressWarnings("Lombok…")`, which has nothing left to silence.

use crate::java::model::{Code, Suppression};
use crate::rules::state::Tidy;

pub fn apply(tidy: &mut Tidy) {
    // After a selection, Lombok is still there.
    if tidy.context.settings.is_selective() {
        return;
    }
    let changes = &mut tidy.context.changes;
    for suppression in &tidy.context.file.suppressions {
        match suppression {
            Suppression::Whole(annotation) => changes.drop_annotation(*annotation),
            Suppression::Names(names) => names.iter().for_each(|&name| changes.replace_reference(name, Code::new())),
        }
    }
}
