//! What the rule `records` learns from one file, and what the whole run then decides for it.

use rustc_hash::FxHashMap;

use crate::base::text::Span;

/// A class that could be a record, as far as its own file shows.
#[derive(Clone, Debug)]
pub struct RecordCandidate {
    /// This is qualified, with dots before nested names too.
    pub name: String,
    pub body: Span,
    pub has_interfaces: bool,
    /// A string of its file, other than in an annotation of the class or a field, is the name of a field.
    pub quotes_property: bool,
    /// Each getter's name comes with that of its field.
    pub getters: Vec<(String, String)>,
}

#[derive(Debug, Default)]
pub struct RecordChanges {
    /// Each candidate goes by the start of its body. It has the getters that an interface needs, or why it stays a class.
    pub verdicts: FxHashMap<usize, Result<Vec<String>, String>>,
    /// Each name of a getter here has that of the accessor.
    pub renames: Vec<(Span, String)>,
}

impl RecordChanges {
    pub fn changes_file(&self) -> bool {
        !self.renames.is_empty() || self.verdicts.values().any(Result::is_ok)
    }
}
