//! The answer of a build that has run just now.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use super::cache::Answer;
use super::copy::BuildCopy;
use super::inputs::{Fingerprint, Inputs};
use super::outcome::Outcome;
use crate::base::diagnostic::Diagnostic;
use crate::base::secrets::without_arguments;

pub struct FreshAnswer {
    /// The build starts in this folder.
    pub(super) root: PathBuf,
    pub(super) answer: Answer,
    pub(super) errors: String,
    pub(super) output: String,
}

impl FreshAnswer {
    pub(super) fn new(
        inputs: &Inputs,
        copy: &BuildCopy,
        fingerprint: Fingerprint,
        outcome: Outcome,
    ) -> Result<FreshAnswer, Diagnostic> {
        let mut errors = outcome.errors.clone();
        if let Some(failure) = copy.missing_history.as_ref()
            && errors.to_lowercase().contains("git")
        {
            errors = format!("{}: {}\n{errors}", failure.cause, failure.output.trim());
        }
        let [errors, output] = [&errors, &outcome.output].map(|text| without_arguments(text, &inputs.arguments));
        let answer = Answer::store(inputs, copy, fingerprint, outcome)?;
        Ok(FreshAnswer { root: inputs.root().to_owned(), answer, errors, output })
    }
}

/// A command that reads one project in several states keeps the answers here, also those that no cache would.
#[derive(Clone, Default)]
pub struct EarlierAnswers {
    all: Arc<Mutex<Vec<Arc<FreshAnswer>>>>,
    /// An answer will do whose classes were built from other sources.
    pub takes_old_classes: bool,
}

impl EarlierAnswers {
    pub(super) fn add(&self, answer: &Arc<FreshAnswer>) {
        self.all.lock().unwrap_or_else(PoisonError::into_inner).push(Arc::clone(answer));
    }

    pub(super) fn find(&self, now: &Fingerprint) -> Option<Arc<FreshAnswer>> {
        let all = self.all.lock().unwrap_or_else(PoisonError::into_inner);
        let same_build = || all.iter().rev().filter(|it| it.answer.fingerprint().build == now.build);
        let same_sources = same_build().find(|it| it.answer.fingerprint() == now);
        same_sources.or(same_build().next().filter(|_| self.takes_old_classes)).cloned()
    }
}
