//! Runs the handlers and the rules, and then renders their changes.

use super::expansion::Expansion;
use super::selection::features::implied_by_kept;
use super::selection::{lines, trials};
use super::uses::uses;
use crate::base::diagnostic::Diagnostic;
use crate::handlers::{self, Outcome};
use crate::java::Environment;
use crate::java::model::{Changes, Kept, ParsedFile};
use crate::render::{self, Rewrite};
use crate::rules::{self, Followers, Tidied};

pub struct Pass<'a> {
    environment: Environment<'a>,
    outcome: Outcome<'a>,
    tidied: Tidied,
    /// Each of these tells why a selected annotation stays. The others are expanded all the same.
    inseparable: Vec<Diagnostic>,
}

impl<'a> Pass<'a> {
    pub fn run(file: &'a ParsedFile, environment: Environment<'a>, followers: Followers) -> Pass<'a> {
        let (outcome, inseparable) = if let Some(lines) = &environment.settings.lines {
            lines::run(file, environment, lines)
        } else if environment.settings.is_selective() {
            trials::run(file, environment)
        } else {
            (handlers::run(Changes::new(file, Kept::default()), environment), Vec::new())
        };
        let (outcome, tidied) = rules::run(outcome, environment, followers);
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
            let with_records =
                |rewrite: Rewrite| rewrite.with_records(&file.source, &expansion.tidied.records, environment.wrapping);
            match Rewrite::of_java(&file.source, render::render(&changes, environment))
                .and_then(|it| it.map(with_records).transpose())
            {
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
