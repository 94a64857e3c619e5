//! Reads javac's command lines from the log of Maven's compiler plugin. No goal gives them, and a POM can't show what
//! an earlier plugin has computed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::reader::Reader;
use crate::config::split_paths;
use crate::workspace::build::CompilerCall;
use crate::workspace::module::{MAIN, Module, TEST};

/// This has the plugin log what `-X` would show, and leaves all other plugins quiet.
pub const SWITCH: &str = "-Dorg.slf4j.simpleLogger.log.org.apache.maven.plugin.compiler=debug";
const DEBUG: &str = "[DEBUG] ";
const CLASS_PATH: [&str; 2] = ["-classpath", "--module-path"];
const PROCESSOR_PATH: [&str; 2] = ["-processorpath", "--processor-module-path"];
const OTHER_PATHS: [&str; 4] = ["-d", "-s", "-sourcepath", "--patch-module"];

/// Each command line is a list of options, each with the text that follows it.
pub struct CompilerLog(Vec<Vec<(String, String)>>);

/// What has gone into one folder of classes.
#[derive(Default)]
pub struct Compiled {
    pub roots: Vec<PathBuf>,
    pub class_path: Vec<PathBuf>,
}

impl CompilerLog {
    /// Also gives the log without the lines that [`SWITCH`] has added.
    pub fn take_from(log: &str) -> (CompilerLog, String) {
        let command_lines = log.lines().filter_map(|line| line.split_once(DEBUG)?.1.strip_prefix("-d ").map(options));
        let rest = log.lines().filter(|line| !line.contains(DEBUG));
        (CompilerLog(command_lines.collect()), Vec::from_iter(rest).join("\n"))
    }

    pub fn folders(&self) -> BTreeMap<PathBuf, Compiled> {
        let mut folders: BTreeMap<PathBuf, Compiled> = BTreeMap::new();
        for options in &self.0 {
            let compiled = folders.entry(options[0].1.as_str().into()).or_default();
            compiled.roots.extend(paths(options, &["-sourcepath"]));
            compiled.class_path.extend(paths(options, &CLASS_PATH));
        }
        folders
    }

    /// Where several executions write to one folder, the code has to suit the lowest release.
    pub fn of_module(&self, reader: &Reader, module: &Module) -> Vec<CompilerCall> {
        let (_, folders) = reader.artifact_and_output(module);
        let lowest = |(source_set, folder): (&str, PathBuf)| {
            let own = self.0.iter().filter(|options| folder == Path::new(&options[0].1));
            own.map(|options| call(options, module, source_set)).min_by_key(CompilerCall::release)
        };
        [MAIN, TEST].into_iter().zip(folders).filter_map(lowest).collect()
    }
}

/// The plugin joins the arguments with spaces, which a path may have too. The line starts after `-d`.
fn options(line: &str) -> Vec<(String, String)> {
    let mut options = vec![("-d".to_owned(), String::new())];
    for word in line.trim_end().split(' ') {
        if word.len() > 1 && word.starts_with('-') {
            options.push((word.to_owned(), String::new()));
        } else if let Some((_, value)) = options.last_mut() {
            *value += if value.is_empty() { "" } else { " " };
            *value += word;
        }
    }
    options
}

fn paths(options: &[(String, String)], names: &[&str]) -> Vec<PathBuf> {
    let lists = options.iter().filter(|(name, _)| names.contains(&name.as_str()));
    lists.flat_map(|(_, list)| split_paths(list)).collect()
}

fn call(options: &[(String, String)], module: &Module, source_set: &str) -> CompilerCall {
    let is_path = |name: &str| [&CLASS_PATH[..], &PROCESSOR_PATH, &OTHER_PATHS].iter().any(|it| it.contains(&name));
    let others = options.iter().filter(|(name, _)| !is_path(name));
    let arguments = others.flat_map(|(name, value)| [name.as_str(), value.split(' ').next().unwrap_or_default()]);
    CompilerCall {
        module: module.root.clone(),
        source_set: source_set.to_owned(),
        arguments: arguments.filter(|argument| !argument.is_empty()).map(str::to_owned).collect(),
        processor_path: Some(paths(options, &PROCESSOR_PATH))
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| paths(options, &CLASS_PATH)),
    }
}
