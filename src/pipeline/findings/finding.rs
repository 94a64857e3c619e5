//! One finding.

use std::path::PathBuf;

use crate::base::diagnostic::{FileDiagnostics, Severity};
use crate::base::paths::CurrentDir;
use crate::base::secrets::without_arguments;
use crate::base::text::lines::Positions;
use crate::pipeline::authorship::Author;
use crate::workspace::gates::{Gate, Kind};

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// Lombok can't be expanded or removed here.
    #[default]
    Expansion,
    Proof,
    Gate(&'static Gate),
    /// This is the name of a goal or a task of which we know no more.
    Step(String),
}

#[derive(Clone, Default)]
pub struct Finding {
    pub origin: Origin,
    /// It is absolute.
    pub path: Option<PathBuf>,
    pub line: Option<usize>,
    /// A tool that reads class files may name a member in place of a line.
    pub member: Option<String>,
    /// This is empty where the tool names none.
    pub rule: String,
    pub message: String,
    pub remedy: Option<String>,
    pub is_warning: bool,
    pub author: Option<Author>,
}

impl Origin {
    pub fn name(&self) -> &str {
        match self {
            Origin::Expansion => "unlombok",
            Origin::Proof => "the proof",
            Origin::Gate(gate) => gate.name,
            Origin::Step(name) => name,
        }
    }
}

impl Finding {
    /// An argument of the build may be a password, and a tool may have printed it.
    pub fn hide_arguments(&mut self, arguments: &[String]) {
        self.message = without_arguments(&self.message, arguments);
        if matches!(self.origin, Origin::Gate(gate) if gate.kind == Kind::Tests) {
            self.rule = without_arguments(&self.rule, arguments);
        }
    }

    /// The lines are those of the file as it is on disk.
    pub fn of_problems(file: &FileDiagnostics, current_dir: &CurrentDir) -> Vec<Finding> {
        let blocking = file.diagnostics.iter().filter(|found| found.problem.severity() > Severity::Warning);
        Vec::from_iter(blocking.map(|found| Finding {
            path: Some(current_dir.absolute(&file.path)),
            line: found.span.map(|span| Positions::new(&file.text).at(span.start).0),
            rule: found.problem.code().to_owned(),
            message: found.cause.clone(),
            remedy: Some(found.remedy.clone()),
            author: Some(Author::Person),
            ..Finding::default()
        }))
    }
}
