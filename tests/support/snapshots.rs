//! The form of a fixture's snapshot. The library's tests and the suite share this file.

use std::collections::BTreeMap;

/// The name of a fixture that needs javac starts like this. The suite checks its snapshot, and the library the others.
pub const TYPED: &str = "typed-";

/// Gives the files that changed, with the characters that insta would drop made visible.
pub fn changed_files(before: &BTreeMap<String, Vec<u8>>, after: &BTreeMap<String, Vec<u8>>) -> String {
    let changed = after.iter().filter(|&(name, content)| before.get(name) != Some(content));
    let text: String =
        changed.map(|(name, content)| format!("==> {name} <==\n{}\n", String::from_utf8_lossy(content))).collect();
    text.replace('\r', "␍").replace('\0', "␀").replace('\x1a', "␚").replace('\u{feff}', "<BOM>") + "==> end <=="
}
