//! `sneaky-throws` drops the wrapper of `@SneakyThrows` where javac needs none. The same exceptions come out.
//!
//! A test or set-up method that only its framework calls declares them instead. Without types the wrapper stays.
//!
//! ```text
//! @SneakyThrows int size() { return tags.size(); }        int size() { return tags.size(); }
//! @Test @SneakyThrows void reads() { in.read(); }         @Test void reads() throws IOException { in.read(); }
//! ```

use super::state::Tidy;
use crate::base::identifiers::split_package;
use crate::config::Rule;
use crate::java::model::code::THROWABLE;
use crate::java::model::facts::THROWN_MARKER;
use crate::java::model::{Annotation, ClassId, MethodId, Wrapper, code};

const FRAMEWORKS: [&str; 4] =
    ["org.junit", "org.junit.jupiter.api", "org.junit.jupiter.params", "org.testng.annotations"];
const TESTS: [&str; 6] = ["Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "DataProvider"];

pub fn apply(tidy: &mut Tidy) {
    let mut still_wrapping: Vec<ClassId> = Vec::new();
    for (method, places) in &tidy.blueprints.sneaky_wrappers {
        let Some(question) = tidy.context[*method].site.map(|name| name.start) else {
            still_wrapping.extend(tidy.context.changes.outwards(method.class).last());
            continue;
        };
        let mut replacement = None;
        if tidy.is_draft() {
            let close = code!(
                "}} catch ({THROWABLE} {THROWN_MARKER}{question}) {{\nthrow null;\n}}",
                THROWABLE,
                THROWN_MARKER,
                question = question.to_string()
            );
            replacement = Some(Wrapper { open: "try {".into(), close });
        } else if spares_wrapper(tidy, *method, question) {
            tidy.count(Rule::SneakyThrows);
        } else {
            still_wrapping.extend(tidy.context.changes.outwards(method.class).last());
            continue;
        }
        if let Some(body) = tidy.context.changes.body_mut(*method) {
            body.wrappers.splice(places.clone(), replacement);
        }
    }
    let changes = &mut tidy.context.changes;
    still_wrapping.extend(changes.references().filter_map(|call| changes.top_level_class_at(call.span.start)));
    for helper in tidy.blueprints.sneaky_helpers.iter().filter(|helper| !still_wrapping.contains(&helper.top_level)) {
        changes.omit(helper.member);
    }
}

fn spares_wrapper(tidy: &mut Tidy, method: MethodId, question: usize) -> bool {
    let Some(answer) = tidy.ask(Rule::SneakyThrows, question) else { return false };
    if answer.thrown.is_empty() {
        return true;
    }
    let is_test = tidy.context[method].modifiers.annotations.iter().any(|annotation| marks_test(annotation));
    let may_declare = answer.is_so && is_test && !may_be_called_or_overridden(tidy, method);
    if may_declare {
        tidy.context.changes.add_throws(method, answer.thrown.clone());
    }
    may_declare
}

fn marks_test(annotation: &Annotation) -> bool {
    annotation.names.iter().map(|name| split_package(name)).any(|(package, name)| {
        FRAMEWORKS.contains(&package)
            && (TESTS.contains(&name) || name.starts_with("Before") || name.starts_with("After"))
    })
}

/// This goes by names, and so errs to one side. A caller would have to handle the exceptions.
fn may_be_called_or_overridden(tidy: &Tidy, method: MethodId) -> bool {
    let (context, written) = (&tidy.context, tidy.written());
    let (name, tokens) = (&context[method].name, &written.tokens);
    let places = || written.places(name).iter().copied().filter(|&index| tokens.is_word(index));
    // Nested test classes each have a `setUp` of their own, which overrides nothing unless this class is extended.
    let only_qualifies = |&index: &usize| tokens.previous(index) == "class" || tokens.is(index + 1, b'.');
    let may_have_subclass = !written.places(&context[method.class].name).iter().all(only_qualifies);
    if places().count() > 1 && (may_have_subclass || places().any(|index| tokens.previous(index) != "void")) {
        return true;
    }
    let top_level = context.changes.outwards(method.class).last().unwrap_or(method.class);
    context.environment.index.is_named_by_user_of(&context.file.package, &context[top_level].name, name)
}
