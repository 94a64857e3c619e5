//! `check --statistics`.

use super::findings::{OutputFormat, is_reported};
use crate::base::diagnostic::{Diagnostic, FileDiagnostics, Problem};
use crate::cli::exit::Exit;
use crate::cli::inputs::sources_of;
use crate::cli::messages::{self, counted};
use crate::cli::output::{Output, json};
use crate::cli::progress::FileProgress;
use crate::cli::statistics;
use crate::cli::summary::{Summary, share};
use crate::config::CodeStyle;
use crate::migration::statistics::Statistics;
use crate::migration::{self, Expander, Goal, Observer, obstacles};
use crate::pipeline::forecast;
use crate::workspace::{CommandLine, Sources};

/// The statistics say why a file would stay, so this prints only what `check` always does.
struct Reporter {
    progress: FileProgress,
    files_with_own_error: usize,
}

impl Observer for Reporter {
    fn problem(&mut self, mut file: FileDiagnostics) {
        file.diagnostics.retain(|found| is_reported(found) && found.problem != Problem::Outside);
        self.files_with_own_error += usize::from(file.diagnostics.iter().any(|it| it.problem == Problem::CustomError));
        self.progress.problem(file);
    }

    fn advance(&mut self) {
        self.progress.advance();
    }
}

pub fn take(mut command_line: CommandLine, format: OutputFormat) -> Result<Exit, Diagnostic> {
    if !matches!(format, OutputFormat::Text | OutputFormat::Json) {
        return Err(Diagnostic::new(
            "--statistics has no places to annotate",
            "use --output-format text or json with it",
        ));
    }
    command_line.options.defaults = forecast::usual_options(&sources_of(command_line.clone())?);
    let sources = &Sources::new(command_line.clone())?;
    let mut reporter = Reporter { progress: FileProgress::new(sources, None), files_with_own_error: 0 };
    let plan = migration::plan(&mut Expander::for_preview(sources), Goal::default(), &mut reporter)?;
    let left = reporter.files_with_own_error;
    drop(reporter);
    let mut statistics = Statistics::of(&plan, sources)?;
    let first = statistics.files_with_lombok.first().map(|file| sources.settings_of(file));
    let options = first.and_then(Result::ok).map_or(command_line.options.defaults.clone(), |it| it.options.clone());
    statistics.style = options.style.unwrap_or(CodeStyle::Clean).name();
    if !sources.selection.is_standard_input() {
        statistics.savings = forecast::savings(&command_line, &options, &statistics)?;
        statistics.obstacles = obstacles::all(sources, &statistics.files_with_lombok)?;
    }
    let mut output = Output::new();
    output.write(&if format == OutputFormat::Json { json(&statistics)? } else { statistics::text(&statistics).into() });

    let has_lombok = plan.tally.uses > 0 || plan.tally.left > 0;
    let mut tally = plan.tally;
    tally.left = left;
    let files = share(tally.files_with_uses, &tally);
    let summary = Summary::new(format!("{} of Lombok in {files}", counted(tally.uses, "use", "uses")));
    let exit = summary.print(&tally, sources, output)?;
    if has_lombok && format == OutputFormat::Text {
        messages::print("`unlombok migrate` takes it out, and checks the result\n");
    }
    Ok(exit.max(if has_lombok { Exit::Found } else { Exit::Done }))
}
