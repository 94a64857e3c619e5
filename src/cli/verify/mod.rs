//! `unlombok verify`.

mod causes;
mod report;
mod revision;

use std::path::{Path, PathBuf};

use clap::Args;

use super::bars;
use super::exit::Exit;
use super::inputs::{Inputs, sources_of};
use super::messages::{self, counted, printable};
use super::notes;
use super::output::Output;
use super::progress::FileProgress;
use super::summary::Summary;
use crate::base::diagnostic::Diagnostic;
use crate::config::ClassPathOption;
use crate::migration::{self, Destination, Expander, Goal};
use crate::verify::{self, Options, Source, Style};
use crate::workspace::{Sources, with_wildcards_expanded};

/// Two finished builds need no more than the style, and the libraries that have their supertypes.
const ONLY_FOR_SOURCES: [&str; 11] = [
    "paths",
    "exclude",
    "unrelated",
    "only",
    "keep",
    "encoding",
    "lombok_version",
    "release",
    "stdin_filename",
    "lombok",
    "javac_option",
];

#[derive(Args)]
pub struct VerifyArgs {
    /// The Lombok that compiles the original [default: the project's version, from Maven or Gradle]
    #[arg(long, value_name = "JAR")]
    lombok: Option<PathBuf>,

    /// One more argument for javac, on both sides; can be repeated
    #[arg(long, value_name = "OPTION", allow_hyphen_values = true)]
    javac_option: Vec<String>,

    /// Build this Git revision and the working tree with Maven or Gradle, and compare their classes and resources
    ///
    /// Use it after `apply`. --exclude then takes modules, sources and files of the output that are not to be compared.
    #[arg(long, value_name = "REV", conflicts_with_all = ["before", "lombok", "javac_option", "stdin_filename"])]
    base: Option<String>,

    /// Compile nothing, and compare this class folder or jar, built from the original, with --after
    #[arg(long, value_name = "CLASSES", requires = "after")]
    #[arg(conflicts_with_all = ONLY_FOR_SOURCES)]
    before: Option<PathBuf>,

    /// The class folder or jar built from the result
    #[arg(long, value_name = "CLASSES", requires = "before")]
    after: Option<PathBuf>,

    /// Print every difference, and not only the first few of each kind
    #[arg(long)]
    show_all: bool,

    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: &VerifyArgs) -> Result<Exit, Diagnostic> {
    let mut command_line = args.inputs.command_line()?;
    command_line.options.may_run_build = true;
    let sources = &sources_of(command_line)?;
    let verified = match (&args.base, args.before.as_deref().zip(args.after.as_deref())) {
        (Some(base), _) => revision::verify(sources, base, args.show_all),
        (None, Some((before, after))) => from_builds(sources, before, after, args.show_all),
        (None, None) => {
            let (files, expanded) = expand(sources, args.inputs.style.create_missing)?;
            from_sources(args, sources, &files, &expanded)
        }
    };
    Ok(verified.unwrap_or_else(|failure| {
        messages::print(&messages::failures(&[failure]));
        Exit::Failed
    }))
}

fn from_builds(sources: &Sources, before: &Path, after: &Path, shows_all: bool) -> Result<Exit, Diagnostic> {
    let options = sources.configuration.options(&sources.current_dir)?;
    let class_path = with_wildcards_expanded(options.class_path.as_ref().map_or(&[], ClassPathOption::entries))?;
    let style = Style::of(&sources.configuration.variants_of_options(&sources.current_dir)?);
    let report = verify::compare_builds(before, after, &class_path, &style)?;
    let proviso = match report.changed_resources.len() {
        0 => String::new(),
        count => format!(", but {}", counted(count, "resource differs", "resources differ")),
    };
    Ok(report::print(&report, true, &proviso, shows_all))
}

/// How the expansion went.
struct Expanded {
    exit: Exit,
    files_left: usize,
    /// This says what the result rests on, though nothing has stated it.
    proviso: String,
}

fn expand(sources: &Sources, creates_missing: bool) -> Result<(Vec<Source>, Expanded), Diagnostic> {
    if sources.selection.is_standard_input() {
        return Err(Diagnostic::new("verify can't compile standard input", "name a file or a folder"));
    }
    let mut expander = Expander::for_preview(sources);
    let goal = Goal { destination: Destination::Compiler, creates_missing, ..Goal::default() };
    let plan = migration::plan(&mut expander, goal, &mut FileProgress::new(sources, None))?;
    let files = Source::all_of(&plan, &expander)?;
    let exit = Summary::default().print(&plan.tally, sources, Output::new())?;
    let files_left = plan.tally.left + plan.tally.failed;
    Ok((files, Expanded { exit, files_left, proviso: notes::proviso(&plan.tally.assumed) }))
}

fn from_sources(
    args: &VerifyArgs,
    sources: &Sources,
    files: &[Source],
    expanded: &Expanded,
) -> Result<Exit, Diagnostic> {
    let options = Options { lombok_jar: args.lombok.as_deref(), javac_options: &args.javac_option };
    let verdict = verify::verify_sources(sources, files, &options, &bars::bar("[{pos}/{len}] {wide_msg}"))?;

    for (expected, actual) in &verdict.version_mismatches {
        messages::print(&messages::warning(&printable(&format!(
            "the result was made for Lombok {expected}, but the original was compiled with {actual}; \
             if the project uses that, pass --lombok-version {actual} to verify and apply"
        ))));
    }
    messages::print(
        &[&verdict.broken, &verdict.failures, &verdict.incomplete].map(|it| messages::failures(it)).concat(),
    );
    let mut exit = expanded.exit;
    if verdict.report.classes > 0 {
        let roots = verdict.broken.len() + verdict.failures.len();
        let unverified = [(roots, "source root", "source roots"), (expanded.files_left, "file", "files")];
        let proviso = expanded.proviso.clone() + &report::unverified(&unverified);
        exit = exit.max(report::print(&verdict.report, verdict.incomplete.is_empty(), &proviso, args.show_all));
    }
    Ok(match (verdict.failures.is_empty() && verdict.incomplete.is_empty(), verdict.broken.is_empty()) {
        (false, _) => Exit::Failed,
        (true, false) => exit.max(Exit::Found),
        (true, true) => exit,
    })
}
