//! Runs the handlers and the rules, and then renders their changes.

use super::expansion::Expansion;
use super::selection::features::implied_by_kept;
use super::selection::{lines, trials};
use super::uses::uses;
use crate::base::diagnostic::Diagnostic;
use crate::handlers::{self, Outcome};
use crate::java::Environment;
use crate::java::model::{Changes, Kept, ParsedFile};
use crate::render::{self, Rendered, Rewrite};
use crate::rules::{self, LaterPass, Tidied};

pub struct Pass<'a> {
    environment: Environment<'a>,
    outcome: Outcome<'a>,
    tidied: Tidied,
    /// Each of these tells why a selected annotation stays. The others are expanded all the same.
    inseparable: Vec<Diagnostic>,
}

impl<'a> Pass<'a> {
    pub fn run(file: &'a ParsedFile, environment: Environment<'a>, later: LaterPass) -> Pass<'a> {
        let plan = |kept: Kept| handlers::plan(Changes::new(file, kept), environment);
        let selected = match &environment.settings.lines {
            Some(lines) => Some(lines::run(file, environment, lines)),
            None => environment.settings.is_selective().then(|| trials::run(file, environment)),
        };
        let (outcome, inseparable) = match selected {
            // A trial has Lombok's code in every body, which leaves the rules nothing to write.
            Some((Outcome { changes, diagnostics, assumptions, .. }, inseparable)) => {
                (Outcome { diagnostics, assumptions, ..plan(changes.kept) }, inseparable)
            }
            None => (plan(Kept::default()), Vec::new()),
        };
        let (outcome, tidied) = rules::run(outcome, environment, later);
        Pass { environment, outcome, tidied, inseparable }
    }

    pub fn changes(&self) -> &Changes<'a> {
        &self.outcome.changes
    }

    pub fn render(self) -> Expansion {
        let has_failed = self.outcome.has_failed();
        let Pass { environment, outcome: Outcome { changes, diagnostics, assumptions, .. }, tidied, inseparable } =
            self;
        let file = changes.file;
        let mut expansion =
            Expansion { uses: uses(file, environment), diagnostics, assumptions, tidied, ..Expansion::default() };
        expansion.implied = implied_by_kept(file, environment.settings);
        if !has_failed {
            let laid_out = |rewrite: Rewrite| rewrite.laid_out(&file.source, &file.style, &environment.settings.format);
            let records = Vec::from_iter(expansion.tidied.records.iter().map(|&it| changes.qualified_name("", it)));
            let with_records = |rewrite: Rewrite| rewrite.with_records(&file.source, &records, environment.wrapping);
            let Rendered { edits, wants_types } = render::render(&changes, environment);
            expansion.tidied.wants_types |= wants_types;
            match Rewrite::of_java(&file.source, edits).and_then(|it| it.map(with_records).transpose()) {
                Ok(rewrite) => expansion.rewrite = rewrite.map(laid_out),
                Err(diagnostic) => expansion.diagnostics.push(diagnostic),
            }
        }
        if !inseparable.is_empty() {
            expansion.diagnostics.extend(inseparable);
            expansion.diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        }
        expansion
    }
}
