//! The differential check: the original compiled with real Lombok against our result compiled without it.

use std::env;

use super::jdk::{self, Javac, Jdk};
use super::project::{Files, Project, Run, UNLOMBOK};
use super::tools::{self, Lombok};

/// A project's setup, as both javac and unlombok are told it.
#[derive(Clone)]
pub struct Setup {
    pub jdk: Jdk,
    pub lombok: Lombok,
    pub release: u32,
    pub mapstruct: bool,
    /// More arguments for unlombok.
    pub flags: Vec<String>,
    /// More arguments for the javac that compiles the result.
    pub javac: Vec<String>,
}

impl Setup {
    /// An older Lombok gets the JDK that it runs on, and no newer release than that has.
    pub fn new(lombok: Lombok, release: u32) -> Setup {
        let jdk = Jdk::of(lombok);
        Setup { jdk, lombok, release: jdk.limit(release), mapstruct: false, flags: Vec::new(), javac: Vec::new() }
    }

    pub fn with_flags(&self, flags: &[&str]) -> Setup {
        let flags = self.flags.iter().cloned().chain(flags.iter().map(|flag| flag.to_string())).collect();
        Setup { flags, ..self.clone() }
    }

    /// Runs `diff` or `apply` on the whole project.
    pub fn unlombok(&self, project: &Project, command: &str) -> Run {
        let release = self.release.to_string();
        let mut args = vec![command, "--lombok-version", self.lombok.version, "--release", &release];
        let libraries = env::join_paths(tools::libraries()).unwrap();
        args.extend(["--classpath", libraries.to_str().unwrap()]);
        args.extend(self.flags.iter().map(String::as_str));
        let mut command = project.command(UNLOMBOK, &args);
        // JDK 8 can't answer for types, so the default one does.
        if self.jdk == Jdk::Java11 {
            command.envs(self.jdk.home().map(|home| ("JAVA_HOME", home)));
        }
        Run::of(&mut command)
    }

    /// The files after `apply`, which must leave no Lombok, and nothing for a second run to do.
    pub fn expand(&self, original: &Files) -> Files {
        let project = Project::new(original);
        self.unlombok(&project, "apply").exits(0);
        project.unlombok(&["check"]).exits(0);
        assert_eq!(self.unlombok(&project, "diff").exits(0).text(), "", "a second run has more to change");
        project.files()
    }

    pub fn with_lombok(&self) -> Javac {
        Javac { lombok: Some(self.lombok), options: Vec::new(), ..self.without_lombok() }
    }

    pub fn without_lombok(&self) -> Javac {
        Javac {
            jdk: self.jdk,
            release: self.release,
            lombok: None,
            mapstruct: self.mapstruct,
            options: self.javac.clone(),
        }
    }
}

impl std::fmt::Display for Setup {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "Lombok {}, release {}", self.lombok.version, self.release)
    }
}

/// Runs `unlombok verify` on sources, with the newest Lombok under test.
pub fn verify(project: &Project, args: &[&str]) -> Run {
    let lombok = jdk::lomboks()[0];
    let jar = lombok.jar();
    let head = ["verify", "--lombok", jar.to_str().unwrap(), "--lombok-version", lombok.version];
    project.unlombok(&[&head, args].concat())
}

/// Compares two folders of class files with `unlombok verify`.
pub fn compare(before: &Project, after: &Project) -> Run {
    before.unlombok(&["verify", "--before", ".", "--after", after.root().to_str().unwrap()])
}

/// Does the same for a result that these flags have restyled.
pub fn compare_restyled(before: &Project, after: &Project, flags: &[&str]) -> Run {
    let libraries = env::join_paths(tools::libraries()).unwrap();
    let sides = ["verify", "--before", ".", "--after", after.root().to_str().unwrap()];
    before.unlombok(&[&sides, flags, &["--classpath", libraries.to_str().unwrap()]].concat())
}
