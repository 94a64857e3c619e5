//! `unlombok delombok`: the command line of `java -jar lombok.jar delombok`.

mod arguments;
mod format_keys;
mod libraries;

use std::path::{Path, PathBuf};

use clap::Args;

use super::exit::Exit;
use super::inputs::{Inputs, sources_of};
use super::messages::{self, shown_path};
use super::output::{self, Output};
use super::progress::FileProgress;
use super::summary::{Summary, share};
use crate::base::diagnostic::{Diagnostic, FileDiagnostics};
use crate::base::process::ScratchFolder;
use crate::migration::export::jars::{self, Unpacked};
use crate::migration::export::{self, Mirror};
use crate::migration::{self, Destination, Expander, Goal, Observer, Plan, Task};
use crate::workspace::{CommandLine, Sources};

pub use arguments::translated;

#[derive(Args)]
#[command(
    args_override_self = true,
    mut_arg("paths", |paths| paths
        .help("Java files and folders, or one sources jar, or @FILE for more arguments")
        .required_unless_present("format_help")),
    mut_arg("encoding", |encoding| encoding.short('e')),
    mut_arg("classpath", |classpath| classpath.short('c')),
    mut_arg("sourcepath", |sourcepath| sourcepath.short('s')),
)]
pub struct DelombokArgs {
    /// The folder or the jar that gets the result
    #[arg(long, short = 'd', value_name = "DIR", required_unless_present_any = ["print", "format_help"])]
    target: Option<PathBuf>,

    /// Print the result instead
    #[arg(long, short)]
    print: bool,

    /// Keep all written code on its line, so that the result fits the class files that Lombok has made
    #[arg(long)]
    keep_lines: bool,

    /// Copy no resources
    #[arg(long, short)]
    nocopy: bool,

    /// Write only the files that change; implies --nocopy
    #[arg(long = "onlyChanged", alias = "onlychanged")]
    only_changed: bool,

    /// Change the look of the result; can be repeated
    #[arg(long, short, value_name = "KEY:VALUE")]
    format: Vec<String>,

    /// List the keys of --format
    #[arg(long)]
    format_help: bool,

    /// Say what happens to each file
    #[arg(long, short, conflicts_with = "quiet")]
    verbose: bool,

    /// Print no messages about the files; the exit code still tells
    #[arg(long, short)]
    quiet: bool,

    /// The classes of the platform; they join the class path
    #[arg(long, value_name = "LIST")]
    bootclasspath: Option<String>,

    /// Modules, and folders of modules; they join the class path
    #[arg(long, value_name = "LIST")]
    module_path: Option<String>,

    /// Accepted, and without effect: no syntax needs to be switched on
    #[arg(long)]
    disable_preview: bool,

    #[command(flatten)]
    inputs: Inputs,
}

/// Names the files of a jar as its entries.
struct Reporter<'a> {
    progress: FileProgress,
    sources: &'a Sources,
    unpacked: Option<&'a Unpacked>,
}

pub fn run(mut args: DelombokArgs) -> Result<Exit, Diagnostic> {
    if args.format_help {
        return output::print(format_keys::help().as_bytes());
    }
    libraries::join_class_path(&mut args.inputs, &args.bootclasspath, &args.module_path);
    let mut command_line = args.command_line()?;
    let unpacked = match args.inputs.paths.iter().find(|path| jars::is_jar(path)) {
        Some(_) if args.inputs.paths.len() > 1 => {
            return Err(Diagnostic::new("a jar can't be combined with other paths", "run once for each"));
        }
        jar => jar.map(|jar| Unpacked::new(jar, &mut command_line)).transpose()?,
    };
    let target = args.target.as_deref().filter(|_| !args.print);
    let Some(jar) = target.filter(|target| jars::is_jar(target)) else {
        return expand(&args, command_line, unpacked.as_ref(), target);
    };
    if unpacked.as_ref().is_some_and(|source| same_file::is_same_file(&source.jar, jar).unwrap_or(false)) {
        return Err(Diagnostic::new("the target is the same as the source", "choose another name for it"));
    }
    Sources::new(command_line.clone())?.refuse_link_out_of_repository(&jar.with_file_name(""))?;
    let results = ScratchFolder::new()?;
    let exit = expand(&args, command_line, unpacked.as_ref(), Some(results.path()))?;
    jars::pack(results.path(), unpacked.as_ref(), args.copies_resources(), jar).map(|()| exit)
}

fn expand(
    args: &DelombokArgs,
    mut command_line: CommandLine,
    unpacked: Option<&Unpacked>,
    target: Option<&Path>,
) -> Result<Exit, Diagnostic> {
    let paths = Vec::from_iter(command_line.paths.as_given().into_iter().map(Path::to_owned));
    command_line.patterns.avoided = target.map(Path::to_owned);
    let sources = &sources_of(command_line)?;
    messages::set_silent(args.quiet);
    let (listed, resources) = if sources.selection.is_standard_input() {
        (None, Vec::new())
    } else {
        let mirror = Mirror::of(sources, &paths, target, args.copies_resources())?;
        (Some(mirror.java_files), mirror.resources)
    };
    let progress = FileProgress::new(sources, listed.as_ref().map(Vec::len));
    let mut reporter = Reporter { progress, sources, unpacked };
    let destination = if target.is_some() { Destination::Folder } else { Destination::Print };
    let goal = Goal { destination, listed, takes_only_changed: args.only_changed, ..Goal::default() };
    let mut plan =
        Plan { resources, ..migration::plan(&mut Expander::new(sources, Task::Expand), goal, &mut reporter)? };
    reporter.progress = FileProgress::without_bar();

    let mut output = Output::new();
    match target {
        Some(folder) => export::write_folder(&mut plan, folder, sources, &mut reporter)?,
        None => output.write_results(&plan)?,
    }
    if args.verbose {
        reporter.list_files(&plan);
    }
    Summary::new(format!("{} expanded", share(plan.tally.rewritten, &plan.tally))).print(&plan.tally, sources, output)
}

impl DelombokArgs {
    fn command_line(&self) -> Result<CommandLine, Diagnostic> {
        self.inputs.style.refuse_new_classes()?;
        let mut command_line = self.inputs.command_line()?;
        command_line.options.format = format_keys::parse(&self.format)?;
        command_line.options.keeps_lines = self.keep_lines;
        if self.keep_lines && command_line.options.format.has_header {
            let cause = "a first line of comment would shift all others";
            return Err(Diagnostic::new(cause, "drop generateDelombokComment"));
        }
        if self.inputs.reads_standard_input()? && !self.print {
            let cause = "standard input goes to standard output, not to a folder";
            return Err(Diagnostic::new(cause, "pass -p, or name a file"));
        }
        Ok(command_line)
    }

    fn copies_resources(&self) -> bool {
        !self.nocopy && !self.only_changed && !self.print
    }
}

impl Reporter<'_> {
    fn shown(&self, path: &Path) -> PathBuf {
        let in_jar = self.unpacked.and_then(|jar| jar.shown(&self.sources.current_dir.absolute(path)));
        in_jar.unwrap_or_else(|| path.to_owned())
    }

    fn list_files(&self, plan: &Plan) {
        let copied = plan.resources.iter().map(|(_, resource)| (&*resource.path, "copied"));
        let java = plan.sources.iter().map(|it| (&*it.path, if it.is_rewritten { "expanded" } else { "unchanged" }));
        for (path, fate) in copied.chain(java) {
            messages::print(&format!("{}: {fate}\n", shown_path(&self.shown(path))));
        }
    }
}

impl Observer for Reporter<'_> {
    fn problem(&mut self, file: FileDiagnostics) {
        self.progress.problem(FileDiagnostics { path: self.shown(&file.path), ..file });
    }

    fn advance(&mut self) {
        self.progress.advance();
    }
}
