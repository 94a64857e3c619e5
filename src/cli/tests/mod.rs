//! Snapshots of results and of messages. They run in this process, and need no JDK.

#[path = "../../../tests/support/cases.rs"]
mod cases;
mod messages;
mod results;
#[path = "../../../tests/support/snapshots.rs"]
mod snapshots;

use std::collections::BTreeMap;
use std::fs;
use std::ops::ControlFlow;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use clap::Parser;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::inputs::Inputs;
use crate::base::parallel::in_order;
use crate::project::{Skipped, SourceFile, SourcePath};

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
    /// These are the Java files as the run read them.
    sources: Vec<SourceFile>,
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
    let words = ["unlombok", root.to_str().unwrap()].into_iter().chain(flags.iter().map(String::as_str));
    let Arguments { inputs } = Arguments::try_parse_from(words).unwrap();
    let (mut sources, mut printed) = (Vec::new(), String::new());
    match inputs.project() {
        Err(problem) => printed += &super::messages::fatal(&problem),
        Ok(mut project) => {
            project.typing = None;
            let expand = |found: Result<SourcePath, Skipped>| project.expand_file(&found.unwrap());
            let collect = |file: SourceFile| {
                sources.push(file);
                ControlFlow::Continue(())
            };
            in_order(inputs.walk(&project, None).unwrap().files(), 1, expand, collect).unwrap();
            for file in &mut sources {
                file.apply(&file.plan());
                printed += &super::messages::diagnostics(&file.path, file.text(), &file.expansion.diagnostics);
            }
            for file in project.take_config_warnings() {
                printed += &super::messages::diagnostics(&file.path, &file.text, &file.diagnostics);
            }
        }
    }
    // Each system has its own words for a file that is missing.
    let missing = fs::read(root.join("absent")).unwrap_err().to_string();
    let plain = anstream::adapter::strip_str(&printed).to_string().replace(&missing, "no such file");
    Applied { files: read_files(root), sources, messages: plain.replace(&root.join("").display().to_string(), "") }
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
