//! Runs a project's formatters, and nothing else.

use std::path::PathBuf;
use std::sync::Arc;

use super::goals;
use super::reader::Reader;
use super::run::{self, command};
use crate::base::diagnostic::Diagnostic;
use crate::base::process::Progress;
use crate::workspace::build::{BuildCopy, Request};
use crate::workspace::locations::POM;
use crate::workspace::module::Module;

/// The reader and the modules are those of the copy. Gives the user's modules that have a formatter.
pub fn format(
    reader: &Reader,
    modules: &[Arc<Module>],
    request: &Request,
    copy: &BuildCopy,
    progress: &dyn Progress,
) -> Result<Vec<PathBuf>, Diagnostic> {
    let lineages = Vec::from_iter(modules.iter().filter_map(|module| reader.lineage_of(&module.root.join(POM))));
    let (formatters, goals) = goals::of_formatters(&lineages);
    if goals.is_empty() {
        return Ok(Vec::new());
    }
    let mut maven = command(&modules[0].root);
    maven.args(goals).args(&reader.arguments);
    run::choose_modules(&mut maven, reader, &modules[0].root, request, copy);
    let finished =
        copy.run(&maven, &format!("running Maven's formatter in a copy, on {}", request.subject), progress)?;
    if !finished.succeeded {
        return Err(Diagnostic::formatter_failed(run::errors_of_build(&finished.output, true)));
    }
    formatters.iter().map(|(module, _)| copy.original_of_output(module)).collect()
}
