//! Writes `@Cleanup` as a person would.

use rustc_hash::FxHashMap;

use super::definition::{Definition, Doc, Guarantee};
use super::state::{Noun, Tidy};
use crate::config::Rule;
use crate::java::model::facts::RESOURCE_MARKER;
use crate::java::model::{Code, Local, LocalPlace, Wrapper, code};
use crate::lombok::Lombok;

pub const RULE: Definition = Definition {
    rule: Rule::TryWithResources,
    guarantee: Guarantee::Changes("If both the block and `close()` throw, the block's exception now wins"),
    doc: Doc {
        result: "That statement, for `@Cleanup`",
        example: "
-@Cleanup Reader in = open();
-use(in);
+try (Reader in = open()) {
+    use(in);
+}",
        details: "The exception of `close()` is then a suppressed one of the block's. If both throw the very \
            same object, Java throws an `IllegalArgumentException` that wraps it.",
        holds_back: &[
            "for a variable that is assigned again, or is not `AutoCloseable`;",
            "where `-Xlint:try` would warn: the block never uses the variable, or closes it itself, or its \
            `close()` can throw an `InterruptedException`.",
        ],
    },
    untyped: Some(Noun { one: "`finally` of `@Cleanup`", many: "`finally` blocks of `@Cleanup`" }),
    explains: None,
    apply,
};

fn apply(tidy: &mut Tidy) {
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
        } else if tidy.ask(question).is_some_and(|answer| answer.allows_change) {
            wrappers.insert(id.0, Wrapper { open: Code::new(), close: "}".into() });
            tidy.context.changes.open_resource(id);
            tidy.count();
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
