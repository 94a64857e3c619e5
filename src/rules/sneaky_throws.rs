//! Drops the wrapper of `@SneakyThrows` where javac needs none, or where a test can declare what it throws.

use super::definition::{Definition, Doc, Guarantee};
use super::state::{Noun, Tidy};
use crate::base::identifiers::split_package;
use crate::config::Rule;
use crate::java::Role;
use crate::java::model::code::THROWABLE;
use crate::java::model::facts::THROWN_MARKER;
use crate::java::model::{Annotation, ClassId, Flags, MethodId, Wrapper, code};

const FRAMEWORKS: [&str; 4] =
    ["org.junit", "org.junit.jupiter.api", "org.junit.jupiter.params", "org.testng.annotations"];
const TESTS: [&str; 6] = ["Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "DataProvider"];

pub const RULE: Definition = Definition {
    rule: Rule::SneakyThrows,
    guarantee: Guarantee::SameBehaviour("The same exceptions"),
    doc: Doc {
        result: "No wrapper where nothing checked can be thrown, and `throws` on tests",
        example: "
-@SneakyThrows
 int size() { return tags.size(); }

 @Test
-@SneakyThrows
-void reads() { in.read(); }
+void reads() throws IOException { in.read(); }",
        details: "Only a test or set-up method of JUnit or TestNG gets a `throws` clause, and only in a source set of \
            tests, such as `src/test/java`.",
        holds_back: &[
            "wherever else a checked exception can come out;",
            "for a test that something may call or override, that overrides a method, or whose class has a \
            subclass that implements an interface;",
            "where the method's header can't name an exception, as with a local or a private class.",
        ],
    },
    untyped: Some(Noun { one: "wrapper of `@SneakyThrows`", many: "wrappers of `@SneakyThrows`" }),
    explains: None,
    apply,
};

fn apply(tidy: &mut Tidy) {
    let mut still_wrapping: Vec<ClassId> = Vec::new();
    for (method, places) in &tidy.blueprints.sneaky_wrappers {
        let Some(question) = tidy.context[*method].site.map(|name| name.start) else {
            still_wrapping.push(tidy.context.changes.top_level_of(method.class));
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
            tidy.count();
        } else {
            still_wrapping.push(tidy.context.changes.top_level_of(method.class));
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
    let Some(answer) = tidy.ask(question) else { return false };
    if answer.thrown.is_empty() {
        return true;
    }
    let is_test = tidy.context[method].modifiers.annotations.iter().any(|annotation| marks_test(annotation));
    let may_declare = answer.allows_change
        && is_test
        && tidy.context.environment.index.is_test_source(&tidy.context.file.package)
        && !may_be_called_or_overridden(tidy, method);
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

/// A caller would have to handle the exceptions, and a method above or below would have to allow them.
fn may_be_called_or_overridden(tidy: &Tidy, method: MethodId) -> bool {
    let (context, written) = (&tidy.context, tidy.written());
    let (name, class) = (&context[method].name, &context[method.class].name);
    let namesakes = || written.named(name).filter(|it| it.names_method());
    // Nested test classes each have a `setUp` of their own, which overrides nothing unless this class is extended.
    let may_have_subclass = written.named(class).any(|it| !matches!(it.role, Role::DeclaresType | Role::Qualifies));
    let is_public = context[method].modifiers.flags.contains(Flags::PUBLIC);
    if namesakes().any(|it| it.role != Role::DeclaresMethod)
        || (may_have_subclass && (namesakes().count() > 1 || is_public))
    {
        return true;
    }
    context.environment.index.may_depend_on_method(
        &context.file.package,
        tidy.named_member(method.class, name),
        is_public,
    )
}
