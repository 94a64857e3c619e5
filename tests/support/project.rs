//! A scratch folder of source files, and runs of real programs in it.

use std::collections::BTreeMap;
use std::fmt;
use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use walkdir::WalkDir;

pub const UNLOMBOK: &str = env!("CARGO_BIN_EXE_unlombok");

/// File contents by relative path, with `/` between folders.
pub type Files = BTreeMap<String, Vec<u8>>;

pub fn files_of<'a>(texts: impl IntoIterator<Item = (&'a str, &'a str)>) -> Files {
    texts.into_iter().map(|(name, text)| (name.to_owned(), text.into())).collect()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in\n{text}");
    }
}

/// Every file below `root`, apart from Git's own.
pub fn read_files(root: &Path) -> Files {
    let entries = WalkDir::new(root).into_iter().filter_entry(|entry| entry.file_name() != ".git");
    let files = entries.map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    files
        .map(|file| {
            let name = file.path().strip_prefix(root).unwrap().to_str().unwrap();
            (name.replace(std::path::MAIN_SEPARATOR, "/"), fs::read(file.path()).unwrap())
        })
        .collect()
}

pub struct Project(TempDir);

impl Project {
    pub fn new(files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<[u8]>)>) -> Project {
        let project = Project::empty();
        for (name, content) in files {
            project.write(name, content);
        }
        project
    }

    /// Copies a folder of `fixtures/projects`. One with a `gitignore` becomes a repository that tracks every file.
    pub fn from_fixture(name: &str) -> Project {
        let project = Project::new(read_files(&super::tools::repository("fixtures/projects").join(name)));
        if fs::rename(project.path("gitignore"), project.path(".gitignore")).is_ok() {
            project.commit_all();
        }
        project
    }

    pub fn commit_all(&self) {
        self.git(&["init", "--initial-branch", "main"]);
        self.git(&["add", "--force", "."]);
        self.git(&["commit", "--message", "Add all"]);
    }

    pub fn commit(&self, message: &str) {
        self.git(&["add", "--all"]);
        self.git(&["commit", "--allow-empty", "--message", message]);
    }

    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.text(name);
        assert!(text.contains(old), "`{old}` is not in {name}:\n{text}");
        self.write(name, text.replacen(old, new, 1));
    }

    pub fn empty() -> Project {
        Project(TempDir::with_prefix("unlombok-").unwrap())
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn files(&self) -> Files {
        read_files(self.root())
    }

    /// A command that starts in this folder, unaffected by the cache, colour and Git settings of whoever runs the tests.
    pub fn command(&self, program: impl AsRef<Path>, args: &[&str]) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(args).current_dir(self.root());
        for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"] {
            command.env_remove(name);
        }
        command.env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command.env("GIT_CONFIG_GLOBAL", self.path(".git/no-global-config")).env("GIT_CONFIG_NOSYSTEM", "1");
        for role in ["AUTHOR", "COMMITTER"] {
            command.env(format!("GIT_{role}_NAME"), "test").env(format!("GIT_{role}_EMAIL"), "test@example.com");
        }
        command.env("GIT_EDITOR", "true");
        command
    }

    pub fn unlombok(&self, args: &[&str]) -> Run {
        Run::of(&mut self.command(UNLOMBOK, args))
    }

    #[track_caller]
    pub fn git(&self, args: &[&str]) -> Run {
        Run::of(&mut self.command("git", args)).exits(0)
    }

    /// Runs a program with `input` as its standard input.
    pub fn feed(&self, program: &str, args: &[&str], input: impl AsRef<[u8]>) -> Run {
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(input.as_ref()).unwrap();
        file.rewind().unwrap();
        Run::of(self.command(program, args).stdin(file))
    }
}

/// A finished process.
pub struct Run {
    command: String,
    /// `None` after a signal.
    pub code: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Run {
        let words: Vec<_> = [command.get_program()].into_iter().chain(command.get_args()).collect();
        let line = words.join(" ".as_ref()).display().to_string();
        let output = command.output().unwrap_or_else(|error| panic!("cannot start `{line}`: {error}"));
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        Run { command: line, code: output.status.code(), stdout: output.stdout, stderr }
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into_owned()
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Run {
        assert!(self.code == Some(code), "expected exit {code} from {self}");
        assert!(!self.stderr.contains("panicked"), "a panic in {self}");
        self
    }

    /// Asserts that standard error has each of these words, in any letter case and with either slash.
    #[track_caller]
    pub fn says(self, words: &[&str]) -> Run {
        let plain = |text: &str| text.to_lowercase().replace(std::path::MAIN_SEPARATOR, "/");
        for word in words {
            assert!(plain(&self.stderr).contains(&plain(word)), "expected `{word}` from {self}");
        }
        self
    }

    /// The files that a diff changes, in its order.
    pub fn diffed_files(&self) -> Vec<String> {
        self.text().lines().filter_map(|line| line.strip_prefix("+++ b/")).map(|name| name.trim_end().into()).collect()
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let code = self.code.map_or("by a signal".to_owned(), |code| code.to_string());
        write!(f, "`{}` (exit {code})\n{}{}", self.command, self.text(), self.stderr)
    }
}
