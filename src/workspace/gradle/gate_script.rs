//! Gives Gradle the script `gates.gradle`, and reads what that has written.

use std::fs;
use std::path::PathBuf;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use crate::base::diagnostic::Diagnostic;
use crate::base::process::ScratchFolder;
use crate::workspace::build::{BuildCopy, Request};
use crate::workspace::gates::{GATES, Gate, Kind};

const SCRIPT: &str = "gates.gradle";
const TASKS: &str = "tasks";
const FORMATTERS: &str = "formatters";

pub struct GateScript(ScratchFolder);

/// What the script says about a task that has ended.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Task {
    pub module: PathBuf,
    pub path: String,
    pub name: String,
    pub types: Vec<String>,
    pub report: Option<PathBuf>,
    pub is_skipped: bool,
    pub failure: Option<String>,
}

impl GateScript {
    pub fn write(request: &Request, runs_tests: bool, copy: &BuildCopy) -> Result<GateScript, Diagnostic> {
        let formatter = |gate: &Gate| match gate.kind {
            Kind::Formatter(formatter) => Some(json!({"task": formatter.task, "plugins": gate.words})),
            _ => None,
        };
        let description = json!({
            "modules": Vec::from_iter(request.modules.iter().map(|module| copy.path_of(module).display().to_string())),
            "runsTests": runs_tests,
            "formatters": Vec::from_iter(GATES.iter().filter_map(formatter)),
        });
        let (folder, description) = (ScratchFolder::new()?, &*description.to_string());
        for (name, text) in
            [(SCRIPT, include_str!("gates.gradle")), ("request.json", description), (TASKS, ""), (FORMATTERS, "")]
        {
            fs::write(folder.path().join(name), text).map_err(Diagnostic::no_scratch_space)?;
        }
        Ok(GateScript(folder))
    }

    pub fn path(&self) -> PathBuf {
        self.0.path().join(SCRIPT)
    }

    pub fn tasks(&self) -> Result<Vec<Task>, Diagnostic> {
        self.read_lines(TASKS)
    }

    /// Each module of the copy comes with the task that formats it.
    pub fn formatters(&self) -> Result<Vec<(PathBuf, String)>, Diagnostic> {
        self.read_lines(FORMATTERS)
    }

    fn read_lines<T: DeserializeOwned>(&self, name: &str) -> Result<Vec<T>, Diagnostic> {
        let file = &self.0.path().join(name);
        let text = fs::read_to_string(file).map_err(|error| Diagnostic::cannot_read(file, error))?;
        text.lines()
            .map(|line| serde_json::from_str(line).map_err(|error| Diagnostic::cannot_read(file, error)))
            .collect()
    }
}
