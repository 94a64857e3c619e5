//! `@Helper` lets the rest of a block call a local class's methods without an instance.
//!
//! ```text
//! @Helper class Steps {           class Steps {
//!     void log() {}                   void log() {}
//! }                               }
//! log();                          Steps steps = new Steps();
//!                                 steps.log();
//! ```

use super::shared::arguments::{Handled, misuse};
use super::shared::context::Context;
use crate::base::identifiers::{decapitalized, fresh_name, is_keyword};
use crate::java::model::{Annotation, Call, ClassId, Nesting, Operation, code};

pub fn on_class(context: &mut Context, id: ClassId, annotation: &Annotation) -> Handled {
    let class = &context.file.classes[id];
    if class.nesting != Nesting::Local {
        return Err(misuse(
            annotation,
            "works only on a class inside a method",
            "move the class into the method that uses it",
        ));
    }
    // A call belongs to the first helper that has the method.
    let is_free = |call: &Call| {
        !context
            .changes
            .operations()
            .iter()
            .any(|it| matches!(it, Operation::QualifyCall { start, .. } if *start == call.start))
    };
    let calls: Vec<&Call> = class
        .later_calls
        .iter()
        .filter(|call| context[id].methods.position(&call.name).is_some() && is_free(call))
        .collect();
    if calls.is_empty() {
        return Ok(());
    }
    // An inner class keeps a captured variable in a field of that name, and a serializable lambda is named after it.
    let may_be_serializable =
        |ty: &Option<String>| ty.as_ref().is_none_or(|name| context.hierarchy.may_be_serializable(name, class.parent));
    let shows_name = |call: &&Call| call.is_in_inner_class || call.lambda_types.iter().any(may_be_serializable);
    let variable = if calls.iter().any(shows_name) {
        ["$", &class.name].concat()
    } else {
        fresh_name(&decapitalized(&class.name), |name| context.changes.uses_name(name) || is_keyword(name))
    };
    context.changes.add_statement_after(id, code!("{class} {variable} = new {class}();", class = class.name, variable));
    for call in calls {
        context.changes.qualify_call(call, &variable);
    }
    Ok(())
}
