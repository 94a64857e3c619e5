//! Snapshots of results and of messages. They run in this process, and need no JDK.

#[path = "../../../tests/support/cases.rs"]
mod cases;
mod messages;
mod results;
mod rules_page;
#[path = "../../../tests/support/snapshots.rs"]
mod snapshots;

use std::collections::BTreeMap;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use clap::Parser;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::inputs::{Inputs, sources_of};
use crate::base::diagnostic::{Diagnostic, FileDiagnostics};
use crate::base::parallel::with_large_stack;
use crate::migration::plan::writer;
use crate::migration::{self, Expander, Goal, Observer, Tally, Task};

/// The contents of files are kept by relative path, with `/` between folders.
type Files = BTreeMap<String, Vec<u8>>;

#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
}

/// What `unlombok apply` does to a copy of some files.
struct Applied {
    files: Files,
    tally: Tally,
    /// They are rendered as for a terminal without colours.
    messages: String,
}

fn apply(files: &Files, flags: &[String]) -> Applied {
    let folder = TempDir::with_prefix("unlombok-").unwrap();
    let root = folder.path();
    for (name, content) in files {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), content).unwrap();
    }
    let words = ["unlombok", "--jobs=1", root.to_str().unwrap()].into_iter().chain(flags.iter().map(String::as_str));
    let Arguments { inputs } = Arguments::try_parse_from(words).unwrap();
    let mut printed = Printed::default();
    let tally = with_large_stack(|| run(&inputs, &mut printed)).flatten().unwrap_or_else(|problem| {
        printed.0 += &super::messages::fatal(&problem);
        Tally::default()
    });
    // Each system has its own words for a file that is missing.
    let missing = fs::read(root.join("absent")).unwrap_err().to_string();
    let plain = anstream::adapter::strip_str(&printed.0).to_string().replace(&missing, "no such file");
    Applied { files: read_files(root), tally, messages: plain.replace(&root.join("").display().to_string(), "") }
}

#[derive(Default)]
struct Printed(String);

impl Observer for Printed {
    fn problem(&mut self, file: FileDiagnostics) {
        self.0 += &super::messages::diagnostics(&file.path, &file.text, &file.diagnostics);
    }
}

fn run(inputs: &Inputs, printed: &mut Printed) -> Result<Tally, Diagnostic> {
    let sources = &sources_of(inputs.command_line()?)?;
    let mut expander = Expander::new(sources, Task::Expand);
    expander.typing = None;
    let mut plan = migration::plan(&mut expander, Goal::default(), printed)?;
    writer::write_tree(&mut plan, sources, printed)?;
    sources.configuration.take_warnings().into_iter().for_each(|file| printed.problem(file));
    Ok(plan.tally)
}

fn read_files(root: &Path) -> Files {
    let files = WalkDir::new(root).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| path.strip_prefix(root).unwrap().to_str().unwrap().replace(MAIN_SEPARATOR, "/");
    files.map(|file| (name(file.path()), fs::read(file.path()).unwrap())).collect()
}

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn assert_snapshot(folder: &str, name: &str, text: &str) {
    insta::with_settings!({ snapshot_path => repository(folder), prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}
