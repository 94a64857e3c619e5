//! Starts Maven or Gradle. The project's wrapper comes first, since a build seldom runs on every version of its tool.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::base::diagnostic::Diagnostic;
use crate::base::process::Finished;

const JVM_OPTIONS: &str = "JAVA_TOOL_OPTIONS";

pub struct Tool {
    pub name: &'static str,
    pub program: &'static str,
    pub wrapper: &'static str,
    /// The tool itself prints one of these when a build fails. A wrapper that can't fetch the tool prints none.
    pub signs_of_start: &'static [&'static str],
}

/// The command line of one build.
pub struct Launch {
    tool: &'static Tool,
    folder: PathBuf,
    arguments: Vec<OsString>,
    variables: Vec<(&'static str, OsString)>,
}

impl Launch {
    pub fn new(tool: &'static Tool, folder: &Path) -> Launch {
        Launch { tool, folder: folder.to_owned(), arguments: Vec::new(), variables: Vec::new() }
    }

    pub fn arg(&mut self, argument: impl AsRef<OsStr>) -> &mut Launch {
        self.args([argument])
    }

    pub fn args(&mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> &mut Launch {
        self.arguments.extend(arguments.into_iter().map(|argument| argument.as_ref().to_owned()));
        self
    }

    /// Every JVM that the build starts then has this folder for its temporary files.
    pub fn use_temporary_folder(&mut self, folder: &Path) {
        let mut options = env::var_os(JVM_OPTIONS).unwrap_or_default();
        options.push(format!(" \"-Djava.io.tmpdir={}\"", folder.display()));
        self.variables.push((JVM_OPTIONS, options));
        self.variables.extend(["TMPDIR", "TMP", "TEMP"].map(|name| (name, folder.into())));
    }

    /// `run` also gets the end of the note that announces it.
    pub fn start(
        &self,
        run: impl Fn(&mut Command, &str) -> Result<Finished, Diagnostic>,
    ) -> Result<Finished, Diagnostic> {
        let Tool { name, program, wrapper, signs_of_start } = self.tool;
        let run_program = |path: PathBuf, remark: &str| {
            run(Command::new(path).current_dir(&self.folder).args(&self.arguments).envs(self.variables.clone()), remark)
        };
        let installed = which::which(program);
        let Ok(wrapper_path) = which::which(self.folder.join(wrapper)) else {
            let cause = format!("the project has no {wrapper} that can be run, and {program} is not on the PATH");
            let missing = Diagnostic::new(cause, format!("install {name}, or pass --classpath a list of jars"));
            return run_program(installed.map_err(|_| missing)?, "");
        };
        let outcome = run_program(wrapper_path, "");
        let has_started =
            outcome.as_ref().is_ok_and(|it| it.succeeded || signs_of_start.iter().any(|sign| it.output.contains(sign)));
        match installed {
            Ok(path) if !has_started => run_program(path, &format!(", with {program}, since {wrapper} can't start")),
            _ => outcome,
        }
    }
}
