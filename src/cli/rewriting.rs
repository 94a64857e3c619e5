//! The arguments that `diff` and `apply` share.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;

use super::description::Description;
use super::run::Run;
use crate::base::diagnostic::Diagnostic;

#[derive(Args)]
pub struct Rewriting {
    /// Take Lombok out of the Maven and Gradle files too, and delete lombok.config, once no source needs them
    #[arg(long)]
    remove_dependency: bool,

    /// Write the description of a pull request to this file, in Markdown
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,

    /// Expand only the annotations on these lines of one file, and those that can't be parted from them
    #[arg(long, value_name = "A:B", value_parser = lines, conflicts_with = "remove_dependency")]
    lines: Option<RangeInclusive<usize>>,

    /// Keep all written code on its line, so that the result fits the class files that Lombok has made
    #[arg(long)]
    keep_lines: bool,
}

impl Rewriting {
    /// This comes before the sources are taken. `writes` says whether their results will be on disk.
    pub fn prepare(&self, run: &mut Run, writes: bool) -> Result<(), Diagnostic> {
        if self.lines.is_some() && !run.inputs.names_one_file() && run.inputs.stdin_name()?.is_none() {
            return Err(Diagnostic::new("--lines takes one file", "name a Java file, or `-` for standard input"));
        }
        run.project.lines.clone_from(&self.lines);
        run.project.format.keeps_lines = self.keep_lines;
        run.description = self.report.as_deref().map(Description::new).transpose()?;
        run.prepare_removal(self.remove_dependency, writes)
    }
}

/// A selection that was made upwards has its end first.
fn lines(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (one, other) = text.split_once(':').unwrap_or((text, text));
    match [one, other].map(|number| number.trim().parse::<usize>()) {
        [Ok(one @ 1..), Ok(other @ 1..)] => Ok(one.min(other)..=one.max(other)),
        _ => Err("expected the first and the last line, counted from 1, such as 12:14".to_owned()),
    }
}
