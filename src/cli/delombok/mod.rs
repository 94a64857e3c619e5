//! `unlombok delombok`: the command line of `java -jar lombok.jar delombok`.

mod arguments;
mod format_keys;
mod jars;
mod libraries;
mod target;

use std::path::{Path, PathBuf};

use clap::Args;

use super::exit::Exit;
use super::inputs::Inputs;
use super::messages::{self, shown_path};
use super::run::{self, Run};
use crate::base::diagnostic::Diagnostic;
use crate::base::process::ScratchFolder;
use crate::config::Format;
use crate::project::{Content, Skipped, SourceFile, SourcePath};

use jars::Unpacked;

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

pub fn run(mut args: DelombokArgs) -> Result<Exit, Diagnostic> {
    if args.format_help {
        return run::print(format_keys::help().as_bytes());
    }
    libraries::join_class_path(&mut args.inputs, &args.bootclasspath, &args.module_path);
    args.inputs.style.refuse_new_classes()?;
    let unpacked = Unpacked::of(&mut args.inputs)?;
    let target = args.target.as_deref().filter(|_| !args.print);
    let Some(jar) = target.filter(|target| jars::is_jar(target)) else {
        return expand(&args, unpacked.as_ref(), target);
    };
    if unpacked.as_ref().is_some_and(|source| same_file::is_same_file(&source.jar, jar).unwrap_or(false)) {
        return Err(Diagnostic::new("the target is the same as the source", "choose another name for it"));
    }
    let results = ScratchFolder::new()?;
    let exit = expand(&args, unpacked.as_ref(), Some(results.path()))?;
    jars::pack(results.path(), unpacked.as_ref(), !args.nocopy && !args.only_changed, jar).map(|()| exit)
}

fn expand(args: &DelombokArgs, unpacked: Option<&Unpacked>, target: Option<&Path>) -> Result<Exit, Diagnostic> {
    let mut run = Run::new(&args.inputs)?;
    run.project.format = Format { keeps_lines: args.keep_lines, ..format_keys::parse(&args.format)? };
    if args.keep_lines && run.project.format.has_header {
        return Err(Diagnostic::new("a first line of comment would shift all others", "drop generateDelombokComment"));
    }
    messages::set_silent(args.quiet);
    match args.inputs.stdin_name()? {
        Some(_) if target.is_some() => {
            return Err(Diagnostic::new(
                "standard input goes to standard output, not to a folder",
                "pass -p, or name a file",
            ));
        }
        Some(_) => {}
        None => run.listed = Some(copy_and_list(args, &run, target)?),
    }
    let write = |file: &mut SourceFile, source: Option<&SourcePath>| {
        let mut printed = Vec::new();
        if file.snapshot.is_some() && (!args.only_changed || counts_as_changed(file)) {
            match target.zip(source) {
                None => printed = file.printed(),
                Some((target, source)) => file.apply(&file.export_plan(&target.join(&source.below_root))),
            }
        } else {
            file.expansion.rewrite = None;
        }
        if let Some((jar, source)) = unpacked.zip(source) {
            file.path = jar.shown(&source.below_root);
        }
        (printed, args.progress(&file.path, if file.expansion.rewrite.is_some() { "expanded" } else { "unchanged" }))
    };
    run.each_file(write, |(printed, progress), output| {
        messages::print(&progress);
        output.write(&printed);
    })?;
    let summary = format!("{} expanded", run.tally.share(run.tally.rewritten));
    run.finish(&summary)
}

/// Copies the resources, and gives the Java files along with all that failed on the way.
fn copy_and_list(
    args: &DelombokArgs,
    run: &Run,
    target: Option<&Path>,
) -> Result<Vec<Result<SourcePath, Skipped>>, Diagnostic> {
    let walk = args.inputs.walk(&run.project, target)?;
    let (mut entries, mut listed) = (Vec::new(), Vec::new());
    for found in args.inputs.paths.iter().flat_map(|path| walk.mirror(&run.project.absolute(path))) {
        match found {
            Ok((content, _)) if content != Content::Java && (args.nocopy || args.only_changed || args.print) => {}
            Ok(entry) => entries.push(entry),
            Err(skipped) => listed.push(Err(skipped)),
        }
    }
    if let Some(target) = target {
        target::check(target, &entries)?;
        target::drop_shadowed(&mut entries);
    }
    for (content, source) in entries {
        match target.filter(|_| content != Content::Java).map(|target| target::copy(content, &source, target)) {
            None => listed.push(Ok(source)),
            Some(Ok(())) => messages::print(&args.progress(&source.path, "copied")),
            Some(Err(diagnostic)) => listed.push(Err((source.path, diagnostic))),
        }
    }
    Ok(listed)
}

/// To delombok, a file with nothing of Lombok's but an unused import has no change.
fn counts_as_changed(file: &SourceFile) -> bool {
    file.expansion.rewrite.is_some() && file.expansion.uses.iter().any(|found| found.feature != "import")
}

impl DelombokArgs {
    fn progress(&self, path: &Path, fate: &str) -> String {
        if self.verbose { format!("{}: {fate}\n", shown_path(path)) } else { String::new() }
    }
}
