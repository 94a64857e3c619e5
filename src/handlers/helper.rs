//! `@Helper` lets the rest of a block call a local class's methods without an instance.
//!
//! ```text
//! @Helper class Steps {           class Steps {
//!     void log() {}                   void log() {}
//! }                               }
//! log();                          Steps steps = new Steps();
//!                                 steps.log();
//! ```

use super::accessor_names::decapitalized;
use super::context::misuse;
use super::{Context, Handled};
use crate::model::{Annotation, Call, ClassId, Nesting, code};
use crate::text::Edit;

pub fn on_class(context: &mut Context, id: ClassId, annotation: &Annotation) -> Handled {
    let unit = &mut *context.unit;
    let class = &unit[id];
    let Some(site) = class.site.as_ref().filter(|_| class.nesting == Nesting::Local) else {
        return Err(misuse(
            annotation,
            "works only on a class inside a method",
            "move the class into the method that uses it",
        ));
    };
    // A call belongs to the first helper that has the method.
    let is_free =
        |call: &Call| !unit.replacements.iter().any(|edit| edit.span.start == call.start && edit.text.ends_with('.'));
    let calls: Vec<&Call> =
        class.later_calls.iter().filter(|call| class.methods.position(&call.name).is_some() && is_free(call)).collect();
    if calls.is_empty() {
        return Ok(());
    }
    // An inner class keeps a captured variable in a field of that name.
    let variable = match calls.iter().any(|call| call.is_in_inner_class) {
        true => format!("${}", class.name),
        false => {
            code::fresh_name(&decapitalized(&class.name), |name| unit.words.contains(name) || code::is_keyword(name))
        }
    };
    let mut edits = vec![Edit::insert(site.body.end, format!("\n{0} {variable} = new {0}();", class.name))];
    edits.extend(calls.iter().map(|call| Edit::insert(call.start, format!("{variable}."))));
    unit.replacements.extend(edits);
    Ok(())
}
