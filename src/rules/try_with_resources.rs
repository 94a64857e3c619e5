//! `try-with-resources` is what a person writes for `@Cleanup`. **If both the block and `close()` throw, the block's
//! exception now wins**, and has the other as a suppressed one.
//!
//! The variable has to be `AutoCloseable`, and never assigned again. Without types the `finally` stays.
//!
//! ```text
//! @Cleanup Reader in = open();        try (Reader in = open()) {
//! use(in);                                use(in);
//!                                     }
//! ```

use rustc_hash::FxHashMap;

use super::state::Tidy;
use crate::config::Rule;
use crate::java::model::facts::RESOURCE_MARKER;
use crate::java::model::{Code, Local, LocalPlace, Wrapper, code};
use crate::lombok::Lombok;

pub fn apply(tidy: &mut Tidy) {
    let file = tidy.context.file;
    let mut wrappers: FxHashMap<usize, Wrapper> = FxHashMap::default();
    for id in file.local_ids() {
        let local = &file[id];
        let Some(cleanup) = local.modifiers.annotation(Lombok::Cleanup) else { continue };
        let calls_close = cleanup.string("value").is_none_or(|method| method == "close");
        if !tidy.context.changes.expands(cleanup) || !calls_close || !has_form_of_resource(local, &file.source) {
            continue;
        }
        let question = cleanup.span.start;
        if tidy.is_draft() {
            let (label, name) = (format!("{RESOURCE_MARKER}{question}"), &local.name);
            let close = code!("}} finally {{\n{label}: if ({name} != null) {{\n{name}.close();\n}}\n}}", label, name);
            wrappers.insert(id.0, Wrapper { open: "try {".into(), close });
        } else if tidy.ask(Rule::TryWithResources, question).is_some_and(|answer| answer.is_so) {
            wrappers.insert(id.0, Wrapper { open: Code::new(), close: "}".into() });
            tidy.context.changes.open_resource(id);
            tidy.count(Rule::TryWithResources);
        }
    }
    for (local, wrapper) in tidy.context.changes.block_wrappers_mut() {
        if let Some(new) = wrappers.remove(&local.0) {
            *wrapper = new;
        }
    }
}

/// A variable that a `case` declares is in scope in the later ones too.
fn has_form_of_resource(local: &Local, source: &str) -> bool {
    let LocalPlace::Statement(rest) = local.place else { return false };
    local.later_variables.is_empty() && rest.ends_at_brace && source[..rest.span.start].ends_with(';')
}
