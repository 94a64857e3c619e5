//! What the user has to hear of a branch that was carried.

use std::collections::BTreeSet;

#[derive(Default)]
pub struct Report {
    /// These files of the branch were expanded.
    pub files: BTreeSet<String>,
    /// These flags were added to the user's.
    pub flags: Vec<String>,
    /// This says how many generated members read otherwise on the migrated side, if any do.
    pub differences: Option<String>,
    /// A formatter has run on the migrated code, and not on the branch's.
    pub needs_formatter: bool,
}

impl Report {
    pub fn add(&mut self, mut later: Report) {
        later.flags.retain(|flag| !self.flags.contains(flag));
        self.flags.extend(later.flags);
        self.files.extend(later.files);
        self.differences = later.differences.or(self.differences.take());
        self.needs_formatter |= later.needs_formatter;
    }
}
