//! Each case in `tests/messages` gets the whole message that its snapshot shows.

use super::cases::Case;
use super::{apply, assert_snapshot};

fn check(topic: &str) {
    let mut shown = String::new();
    for case in Case::all(topic) {
        let applied = apply(&case.files, &case.flags);
        assert!(!applied.messages.is_empty(), "there is no message for\n{case}");
        let has_error = applied.tally.left + applied.tally.failed > 0;
        if has_error && applied.tally.files == 1 {
            assert!(applied.files == case.files, "a file has changed despite the error in\n{case}");
        }
        shown += &format!("{}\n{case}\n\n{}\n\n", "=".repeat(80), applied.messages.trim_end());
    }
    assert_snapshot("tests/messages", topic, &shown);
}

#[test]
fn what_lombok_rejects() {
    check("misuse");
}

#[test]
fn what_has_no_plain_form() {
    check("refusals");
}

#[test]
fn what_is_not_java() {
    check("syntax");
}

#[test]
fn mistakes_in_lombok_config() {
    check("lombok-config");
}

#[test]
fn mistakes_in_unlombok_toml() {
    check("unlombok-toml");
}

#[test]
fn templates_that_fail_or_report() {
    check("templates");
}
