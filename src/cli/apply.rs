//! `unlombok apply`.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use clap::Args;

use super::inputs::Inputs;
use super::run::Run;
use super::{Exit, Stop};
use crate::diagnostic::{Diagnostic, Problem};
use crate::project::{self, SourceFile, SourcePath};

#[derive(Args)]
pub struct ApplyArgs {
    #[command(flatten)]
    inputs: Inputs,

    /// Write every Java file below this folder instead, by its path below PATH
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Take Lombok out of the Maven and Gradle files too, and delete lombok.config, once no source needs them
    #[arg(long, conflicts_with = "out")]
    remove_dependency: bool,
}

pub fn run(args: &ApplyArgs) -> Result<Exit, Stop> {
    if args.out.is_some() && args.inputs.stdin_name()?.is_some() {
        return Err(Stop::new("standard input goes to standard output, not to --out", "drop --out, or name a file"));
    }
    let mut run = Run { target: args.out.as_deref(), ..Run::new(&args.inputs)? };
    run.prepare_removal(args.remove_dependency)?;
    // With one argument, no two files have the same path below it.
    let taken = (args.inputs.paths.len() > 1).then(Mutex::default);
    let write = |file: &mut SourceFile, source: Option<&SourcePath>| {
        let written = match (source, &args.out) {
            _ if !file.is_read => Ok(()),
            // A filter loses nothing: what can't be expanded passes through as it is.
            (None, _) => return file.printed(),
            (Some(source), Some(out)) => write_copy(file, &out.join(&source.below_root), taken.as_ref()),
            (Some(_), None) => write_in_place(file),
        };
        file.written(written);
        Vec::new()
    };
    run.each_file(write, |bytes, output| output.write(&bytes))?;
    let removed = run.remove_dependency(|files, _| write_build_files(files))?;
    let removed = removed.map(|removed| removed.summary("changed", "deleted")).unwrap_or_default();
    let summary = format!("{} rewritten{removed}", run.tally.share(run.tally.rewritten));
    run.finish(&summary)
}

fn write_in_place(file: &SourceFile) -> Result<(), Diagnostic> {
    // These come first: if one fails, the source still has the annotation that asks for it.
    for new in file.new_files() {
        project::create_new(&file.path.with_file_name(&new.name), &file.encode(&new.text))?;
    }
    match file.rewritten_bytes() {
        Some(_) if file.is_deleted => project::delete(&file.path),
        Some(bytes) => project::replace(&file.path, &bytes),
        None => Ok(()),
    }
}

/// A file goes before those whose names it may use, and a failure holds back the rest. Otherwise the next run
/// would not know what a name such as `libs.lombok` stood for. Deletions come last, in the order given.
fn write_build_files(files: &mut [SourceFile]) {
    let mut changed: Vec<_> = files.iter_mut().filter(|file| file.expansion.rewrite.is_some()).collect();
    changed.sort_by_key(|file| {
        let has_only_names = file.path.extension().is_some_and(|end| end == "toml" || end == "properties");
        (file.is_deleted, (!file.is_deleted).then(|| (has_only_names, Reverse(file.path.components().count()))))
    });
    let mut held_back = None;
    for file in changed {
        let written = held_back.clone().map_or_else(|| write_in_place(file), Err);
        if written.is_err() && held_back.is_none() {
            let cause = format!("this file stays as it is until {} can be written", file.path.display());
            held_back = Some(Problem::Io.in_file(cause, "run again once that is mended"));
        }
        file.written(written);
    }
}

fn write_copy(file: &SourceFile, target: &Path, taken: Option<&Mutex<HashSet<PathBuf>>>) -> Result<(), Diagnostic> {
    if taken.is_some_and(|taken| !taken.lock().unwrap_or_else(PoisonError::into_inner).insert(target.to_owned())) {
        let cause = format!("another file goes to {} too", target.display());
        return Err(
            Problem::Io.in_file(cause, "name a folder that holds both, or run once for each with its own --out")
        );
    }
    file.copy_to(target)
}
