//! What the core makes of one file.

use std::collections::BTreeSet;

use super::uses::Use;
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::handlers::Assumptions;
use crate::lombok::Lombok;
use crate::render::Rewrite;
use crate::rules::Tidied;

#[derive(Default)]
pub struct Expansion {
    /// These are in order. They are known even where the file can't be rewritten, as long as it parses.
    pub uses: Vec<Use>,
    /// This is `None` if there is nothing to change, or if the file has to stay as it is.
    pub rewrite: Option<Rewrite>,
    pub diagnostics: Vec<Diagnostic>,
    pub assumptions: Assumptions,
    pub tidied: Tidied,
    /// Each selected feature here stays, as part of an annotation that is not selected.
    pub implied: BTreeSet<(Lombok, Lombok)>,
    /// This says whether the result rests on facts about types.
    pub has_asked_javac: bool,
}

impl Expansion {
    pub fn failed(diagnostic: Diagnostic) -> Expansion {
        Expansion { diagnostics: vec![diagnostic], ..Expansion::default() }
    }

    /// Tells whether a diagnostic is more than a warning.
    pub fn has_failed(&self) -> bool {
        self.severity() > Some(Severity::Warning)
    }

    pub fn severity(&self) -> Option<Severity> {
        self.diagnostics.iter().map(|diagnostic| diagnostic.problem.severity()).max()
    }
}
