//! Runs the formatters of a Gradle build, and nothing else.

use std::path::PathBuf;

use super::gate_script::GateScript;
use super::run;
use crate::base::diagnostic::Diagnostic;
use crate::base::process::Progress;
use crate::workspace::build::{BuildCopy, Request};

/// Gives the user's modules that have a formatter.
pub fn format(
    arguments: &[String],
    request: &Request,
    copy: &BuildCopy,
    progress: &dyn Progress,
) -> Result<Vec<PathBuf>, Diagnostic> {
    let (script, mut gradle) = (GateScript::write(request, false, copy)?, run::command(arguments, request.root, copy));
    gradle.args([":unlombokFormat", "--init-script"]).arg(script.path());
    let finished =
        copy.run(&gradle, &format!("running Gradle's formatter in a copy, on {}", request.subject), progress)?;
    if !finished.succeeded {
        return Err(Diagnostic::formatter_failed(finished.output));
    }
    Ok(script.formatters()?.iter().filter_map(|(module, _)| copy.original_of(module)).collect())
}
