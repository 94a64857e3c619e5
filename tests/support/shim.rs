//! A script in the place of a build tool, so that a test can count its runs or act in the middle of one.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::{env, fs};

use super::project::{Project, Run, UNLOMBOK};

/// It has a cache and a folder for temporary files of its own.
pub struct Shim(pub Project);

impl Shim {
    /// The script finds its own folder in `$SHIM`, and the project in `$PROJECT`.
    pub fn new(tool: &str, script: &str) -> Shim {
        let folder = Project::new([("runs", ""), ("tmp/.keep", "")]);
        let path = format!("bin/{tool}");
        // A file that this process had open for writing may still be open in another test's child, and can't be run.
        folder.write("script", format!("#!/bin/sh\necho \"$@\" >>\"$SHIM/runs\"\n{script}\n"));
        fs::create_dir(folder.path("bin")).unwrap();
        Run::of(&mut folder.command("cp", &["script", &path])).exits(0);
        fs::set_permissions(folder.path(path), fs::Permissions::from_mode(0o755)).unwrap();
        Shim(folder)
    }

    /// Runs `script`, and then the real tool.
    pub fn before(tool: &str, script: &str) -> Shim {
        let real = which::which(tool).unwrap_or_else(|_| panic!("this test needs {tool} on the PATH"));
        Shim::new(tool, &format!("{script}\nexec '{}' \"$@\"", real.display()))
    }

    pub fn command(&self, project: &Project, args: &[&str]) -> Command {
        let inherited = env::var_os("PATH").unwrap();
        let path = env::join_paths([self.0.path("bin")].into_iter().chain(env::split_paths(&inherited))).unwrap();
        let mut command = project.command(UNLOMBOK, args);
        command.env("PATH", path).env("SHIM", self.0.root()).env("PROJECT", project.root());
        command.env("XDG_CACHE_HOME", self.0.path("cache")).env("TMPDIR", self.0.path("tmp"));
        command
    }

    pub fn unlombok(&self, project: &Project, args: &[&str]) -> Run {
        Run::of(&mut self.command(project, args))
    }

    /// Gives the arguments of each run since the last call.
    pub fn take_runs(&self) -> Vec<String> {
        let runs = self.0.text("runs").lines().map(str::to_owned).collect();
        self.0.write("runs", "");
        runs
    }

    pub fn temporary_folders(&self) -> Vec<std::path::PathBuf> {
        let entries = fs::read_dir(self.0.path("tmp")).unwrap().map(|entry| entry.unwrap().path());
        entries.filter(|path| path.file_name().unwrap().to_str().unwrap().starts_with("unlombok")).collect()
    }
}
