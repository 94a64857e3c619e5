//! `unlombok verify`.

mod report;
mod revision;

use std::path::{Path, PathBuf};

use clap::Args;

use super::bars;
use super::exit::Exit;
use super::inputs::Inputs;
use super::messages::{self, counted, printable};
use super::run::Run;
use crate::base::diagnostic::Diagnostic;
use crate::config::ClassPathOption;
use crate::project::{Project, SourceFile, SourcePath};
use crate::verify::{self, Options, Source};
use crate::workspace::with_wildcards_expanded;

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
    /// Use it after `apply`. --exclude then takes modules, and files of the output that differ between any two builds.
    #[arg(long, value_name = "REV", conflicts_with_all = ["before", "lombok", "javac_option", "stdin_filename"])]
    base: Option<String>,

    /// Compile nothing, and compare this class folder or jar, built from the original, with --after
    #[arg(long, value_name = "CLASSES", requires = "after")]
    #[arg(conflicts_with_all = ONLY_FOR_SOURCES)]
    before: Option<PathBuf>,

    /// The class folder or jar built from the result
    #[arg(long, value_name = "CLASSES", requires = "before")]
    after: Option<PathBuf>,

    #[command(flatten)]
    inputs: Inputs,
}

pub fn run(args: &VerifyArgs) -> Result<Exit, Diagnostic> {
    let verified = match (&args.base, args.before.as_deref().zip(args.after.as_deref())) {
        (Some(base), _) => revision::verify(&args.inputs, base),
        (None, Some((before, after))) => from_builds(&args.inputs, before, after),
        (None, None) => {
            let mut run = Run::new(&args.inputs)?;
            let (sources, expansion) = expand(&mut run)?;
            from_sources(args, &run.project, &sources, &expansion)
        }
    };
    Ok(verified.unwrap_or_else(|failure| {
        messages::print(&messages::failures(&[failure]));
        Exit::Failed
    }))
}

fn from_builds(inputs: &Inputs, before: &Path, after: &Path) -> Result<Exit, Diagnostic> {
    let project = inputs.project()?;
    let options = project.options(&project.current_dir)?;
    let class_path = match &options.class_path {
        Some(ClassPathOption::Given(entries)) => with_wildcards_expanded(entries)?,
        _ => Vec::new(),
    };
    let report = verify::compare_builds(before, after, &class_path, &options)?;
    let proviso = match report.changed_resources.len() {
        0 => String::new(),
        count => format!(", but {}", counted(count, "resource differs", "resources differ")),
    };
    Ok(report::print(&report, &proviso))
}

/// How the expansion went.
struct Expanded {
    exit: Exit,
    files_left: usize,
    /// This says what the result rests on, though nothing has stated it.
    proviso: String,
}

fn expand(run: &mut Run) -> Result<(Vec<Source>, Expanded), Diagnostic> {
    if run.inputs.stdin_name()?.is_some() {
        return Err(Diagnostic::new("verify can't compile standard input", "name a file or a folder"));
    }
    let mut sources = Vec::new();
    let describe = |file: &mut SourceFile, path: Option<&SourcePath>, project: &Project| {
        path.filter(|path| path.resources.is_none()).map(|_| Source::of(file, project))
    };
    run.each_file_with_project(describe, |source, _| sources.extend(source))?;
    let files_left = run.tally.left + run.tally.failed;
    Ok((sources, Expanded { exit: run.finish("")?, files_left, proviso: run.tally.assumed.proviso() }))
}

fn from_sources(
    args: &VerifyArgs,
    project: &Project,
    sources: &[Source],
    expanded: &Expanded,
) -> Result<Exit, Diagnostic> {
    let options = Options { lombok_jar: args.lombok.as_deref(), javac_options: &args.javac_option };
    let verdict = verify::verify_sources(project, sources, &options, &bars::bar("[{pos}/{len}] {wide_msg}"))?;

    for (expected, actual) in &verdict.version_mismatches {
        messages::print(&messages::warning(&printable(&format!(
            "the result was made for Lombok {expected}, but the original was compiled with {actual}; \
             if the project uses that, pass --lombok-version {actual} to verify and apply"
        ))));
    }
    messages::print(&(messages::failures(&verdict.broken) + &messages::failures(&verdict.failures)));
    let mut exit = expanded.exit;
    if verdict.report.classes > 0 {
        let roots = verdict.broken.len() + verdict.failures.len();
        let unverified = [(roots, "source root", "source roots"), (expanded.files_left, "file", "files")];
        exit = exit.max(report::print(&verdict.report, &(expanded.proviso.clone() + &report::unverified(&unverified))));
    }
    Ok(match (verdict.failures.is_empty(), verdict.broken.is_empty()) {
        (false, _) => Exit::Failed,
        (true, false) => exit.max(Exit::Found),
        (true, true) => exit,
    })
}
