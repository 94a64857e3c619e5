//! `null-checks` and `--null-check` put a call in the place of a test and a `throw`.

use std::ops::Range;

use super::operands::start_of;
use crate::config::StaticMethod;
use crate::verify::listing::{Line, Listing};

const REQUIRE_NON_NULL: &str =
    "invokestatic java.util.Objects#requireNonNull(java.lang.Object, java.lang.String): java.lang.Object";
const CHECK_NOT_NULL: &str = "invokestatic com.google.common.base.Preconditions#checkNotNull(java.lang.Object, java.lang.Object): java.lang.Object";
const NULL_POINTER: &str = "java.lang.NullPointerException";

struct Check {
    /// These instructions serve the check alone.
    instructions: Range<usize>,
    /// This loads the variable, unless a field is checked.
    variable: Option<String>,
    message: String,
    /// This is `None` for a call.
    exception: Option<String>,
}

/// Takes the checks out of both sides if they are of the same variables, with the same messages, in the same order.
/// Tells whether some of them have become calls.
pub fn remove(before: &mut Listing, after: &mut Listing) -> bool {
    let [mut old, mut new] = [&before.code, &after.code].map(|code| checks(code));
    for checks in [&mut old, &mut new] {
        checks.retain(|check| check.exception.as_deref().is_none_or(|exception| exception == NULL_POINTER));
    }
    let calls = |checks: &[Check]| checks.iter().filter(|check| check.exception.is_none()).count();
    let effects = |checks: &[Check]| Vec::from_iter(checks.iter().map(|it| (it.variable.clone(), it.message.clone())));
    if calls(&new) <= calls(&old) || effects(&old) != effects(&new) {
        return false;
    }
    drain(before, old.into_iter().map(|check| check.instructions));
    drain(after, new.into_iter().map(|check| check.instructions));
    true
}

/// Does the like for the team's own method, which words the message and chooses the exception itself.
pub fn remove_for_own(method: &StaticMethod, before: &mut Listing, after: &mut Listing) -> bool {
    let call = format!("invokestatic {}#{}(", method.class, method.name);
    let [old, new] = [&before.code, &after.code].map(|code| {
        let mut found: Vec<Range<usize>> = checks(code).into_iter().map(|check| check.instructions).collect();
        for index in (0..code.len()).filter(|&index| code[index].text.starts_with(&call)) {
            if !found.iter().any(|check| check.contains(&index)) {
                let end = index + 1 + usize::from(code.get(index + 1).is_some_and(|next| next.text == "pop"));
                found.extend(start_of(code, index).map(|start| start..end));
            }
        }
        found.sort_by_key(|check| check.start);
        found
    });
    let are_paired = !old.is_empty() && old.len() == new.len();
    if are_paired {
        drain(before, old.into_iter());
        drain(after, new.into_iter());
    }
    are_paired
}

fn drain(listing: &mut Listing, ranges: impl DoubleEndedIterator<Item = Range<usize>>) {
    let mut limit = listing.code.len();
    for range in ranges.rev() {
        if range.end <= limit {
            limit = range.start;
            listing.code.drain(range);
        }
    }
}

fn checks(code: &[Line]) -> Vec<Check> {
    (1..code.len()).filter_map(|index| test_and_throw(code, index).or_else(|| call(code, index))).collect()
}

fn variable(load: &Line) -> Option<String> {
    load.text.starts_with("aload").then(|| load.text.clone())
}

fn test_and_throw(code: &[Line], test: usize) -> Option<Check> {
    let [branch, new, _, message, _, throw, ..] = &code[test..] else { return None };
    if branch.text != "ifnonnull" || !message.text.starts_with("ldc \"") || throw.text != "athrow" {
        return None;
    }
    Some(Check {
        instructions: start_of(code, test - 1)?..test + 6,
        variable: variable(&code[test - 1]),
        message: message.text.clone(),
        exception: Some(new.text.strip_prefix("new ")?.to_owned()),
    })
}

fn call(code: &[Line], message: usize) -> Option<Check> {
    let [constant, call, next, ..] = &code[message..] else { return None };
    if !constant.text.starts_with("ldc \"") || ![REQUIRE_NON_NULL, CHECK_NOT_NULL].contains(&call.text.as_str()) {
        return None;
    }
    // Within an assignment the value is loaded anyway, and javac casts the result.
    let instructions = if next.text == "pop" {
        start_of(code, message - 1)?..message + 3
    } else {
        message..message + 2 + usize::from(next.text.starts_with("checkcast"))
    };
    Some(Check {
        instructions,
        variable: variable(&code[message - 1]),
        message: constant.text.clone(),
        exception: None,
    })
}
