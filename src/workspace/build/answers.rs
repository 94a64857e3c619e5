//! The answer of a build that has run just now.

use std::path::PathBuf;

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
