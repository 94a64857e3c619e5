//! A run of a build with its gates: what it is asked, and what it reports.

use std::path::PathBuf;

use super::outcome::{Built, Outcome, Request};
use crate::workspace::gates::{Gate, Kind};

#[derive(Clone, Default)]
pub struct GateOptions {
    /// If there are any, these Maven goals or Gradle tasks take the place of the usual ones.
    pub goals: Vec<String>,
    pub runs_tests: bool,
    /// These goals have failed on the original, and can say nothing about a result.
    pub known_failures: Vec<String>,
}

pub struct GateRequest<'a> {
    pub build: Request<'a>,
    pub options: &'a GateOptions,
    pub formats: bool,
    /// The run also has to tell what `--classpath auto` asks.
    pub gives_facts: bool,
}

/// All paths are the user's, and not the copy's.
#[derive(Default)]
pub struct GateRun {
    pub built: Built,
    pub steps: Vec<Step>,
    /// The project has a formatter in these modules, and the run has called it.
    pub formatters: Vec<(PathBuf, &'static Gate)>,
    /// These of them have failed.
    pub failed_formatters: Vec<&'static Gate>,
    /// A gate that fails hides those behind it, so the build tool may have been started several times.
    pub starts: usize,
    /// Gradle gives this with the run. For Maven it is read from the log.
    pub(in crate::workspace) outcome: Option<Outcome>,
    /// This is Maven's log with the command lines of javac.
    pub(in crate::workspace) full_log: String,
}

/// One goal of Maven in one module, or one task of Gradle.
pub struct Step {
    pub module: PathBuf,
    /// No other step of the module has it.
    pub id: String,
    /// The user knows it by this, such as `checkstyle:check` or `checkstyleMain`.
    pub name: String,
    pub gate: Option<&'static Gate>,
    pub is_skipped: bool,
    /// It was told to go on whatever it finds, so only its findings show whether it has failed.
    pub is_lenient: bool,
    /// This is why it has failed, in the build's words.
    pub failure: Option<String>,
    pub log: String,
    /// It writes its findings to this XML file, or to those in this folder.
    pub report: Option<PathBuf>,
}

impl GateRun {
    /// A step counts as it first went, unless it fails only when it is run again.
    pub(in crate::workspace) fn add_steps(&mut self, steps: Vec<Step>) {
        for step in steps {
            match self.steps.iter_mut().find(|known| known.is_same(&step)) {
                Some(known) if known.failure.is_none() && step.failure.is_some() => *known = step,
                Some(_) => {}
                None => self.steps.push(step),
            }
        }
    }
}

impl Step {
    pub fn is(&self, kind: Kind) -> bool {
        self.gate.is_some_and(|gate| gate.kind == kind)
    }

    pub fn is_same(&self, other: &Step) -> bool {
        self.module == other.module && self.id == other.id
    }
}
