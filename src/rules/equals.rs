//! `equals` compares in one chain, with a pattern from Java 16 on.
//!
//! The result is Lombok's, but for a value that doesn't equal itself: `Objects.equals` takes it for equal.
//!
//! ```text
//! Object thisName = this.name;                        return o instanceof User other
//! Object otherName = other.name;                              && other.canEqual(this)
//! if (thisName == null ? otherName != null : ...              && Objects.equals(name, other.name);
//! ```

use super::state::Tidy;
use crate::config::Rule;
use crate::handlers::Included;
use crate::handlers::blueprints::Comparison;
use crate::handlers::equals::{ACCEPT_SELF, array_test, comparer, opening};
use crate::java::model::code::OBJECTS;
use crate::java::model::{Code, code};

pub fn apply(tidy: &mut Tidy) {
    if tidy.blueprints.comparisons.is_empty() || !tidy.can_name("Objects") {
        return;
    }
    let has_patterns = tidy.context.versions.surely_has_release(16);
    for comparison in &tidy.blueprints.comparisons {
        if tidy.omits(comparison.equals) {
            continue;
        }
        tidy.set_statements(comparison.equals, body(comparison, has_patterns));
        tidy.count(Rule::Equals);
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
    let (own, other) = (read.beside(|name| matches!(name, "o" | "other")), read.on("other"));
    match comparer(&read.ty) {
        Some(class) => code!("{class}.compare({own},{FILL}{other}) == 0", class, own, other),
        None if read.ty.primitive().is_some() => code!("{own}{FILL}== {other}", own, other),
        None if read.ty.is_array() => code!("{test}({own},{FILL}{other})", test = array_test(&read.ty), own, other),
        None => code!("{OBJECTS}.equals({own},{FILL}{other})", OBJECTS, own, other),
    }
}
