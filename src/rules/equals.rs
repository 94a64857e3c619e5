//! Writes `equals` as one chain of tests.

use super::definition::{Definition, Doc, Guarantee};
use super::state::Tidy;
use crate::config::Rule;
use crate::handlers::Included;
use crate::handlers::blueprints::Comparison;
use crate::handlers::equals::{ACCEPT_SELF, array_test, comparer, opening};
use crate::java::model::code::OBJECTS;
use crate::java::model::{Code, code};

pub const RULE: Definition = Definition {
    rule: Rule::Equals,
    guarantee: Guarantee::SameBehaviour("The same results, except that a value which doesn't equal itself now does"),
    doc: Doc {
        result: "One chain of `Objects.equals`",
        example: "
-Object thisName = getName();
-Object otherName = other.getName();
-if (thisName == null ? otherName != null : !thisName.equals(otherName)) {
-    return false;
-}
-return true;
+return o instanceof User other && other.canEqual(this) && Objects.equals(getName(), other.getName());",
        details: "The pattern after `instanceof` is used from Java 16 on.",
        holds_back: &[],
    },
    untyped: None,
    explains: None,
    apply,
};

fn apply(tidy: &mut Tidy) {
    if tidy.blueprints.comparisons.is_empty() || !tidy.can_name("Objects") {
        return;
    }
    let has_patterns = tidy.context.versions.surely_has_release(16);
    for comparison in &tidy.blueprints.comparisons {
        if tidy.omits(comparison.equals) {
            continue;
        }
        tidy.context.changes.set_statements(comparison.equals, body(comparison, has_patterns));
        tidy.count();
    }
}

fn body(comparison: &Comparison, has_patterns: bool) -> Code {
    let Comparison { raw_type, wildcard_type, needs_other, first_tests, members, .. } = comparison;
    let (start, type_test) = match (needs_other, has_patterns) {
        (false, _) => (ACCEPT_SELF.into(), Some(code!("o instanceof {raw_type}", raw_type))),
        (true, true) => (ACCEPT_SELF.into(), Some(code!("o instanceof {wildcard_type} other", wildcard_type))),
        (true, false) => (opening(comparison), None),
    };
    let tests = type_test.into_iter().chain(first_tests.iter().cloned()).chain(members.iter().map(is_equal));
    code!("{start}return {all};", start, all = Code::join(tests, code!("{BREAK}&& ")))
}

fn is_equal(Included { read, .. }: &Included) -> Code {
    let (own, other) = (read.beside(&["o", "other"]), read.on("other"));
    match comparer(&read.ty) {
        Some(class) => code!("{class}.compare({GROUP}{SOFT}{own},{FILL}{other}{END}) == 0", class, own, other),
        None if read.ty.primitive().is_some() => code!("{GROUP}{own}{FILL}== {other}{END}", own, other),
        None if read.ty.is_array() => {
            code!("{test}({GROUP}{SOFT}{own},{FILL}{other}{END})", test = array_test(&read.ty), own, other)
        }
        None => code!("{OBJECTS}.equals({GROUP}{SOFT}{own},{FILL}{other}{END})", OBJECTS, own, other),
    }
}
