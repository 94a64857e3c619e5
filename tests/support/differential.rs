//! The differential check: the original compiled with real Lombok against our result compiled without it.

use std::collections::BTreeMap;
use std::env;
use std::path::PathBuf;

use serde_json::Value;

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
    /// More entries of unlombok's class path.
    pub more_libraries: Vec<PathBuf>,
}

/// The rewritten sources, and the class files of both sides.
pub struct Restyled {
    pub files: Files,
    pub before: Project,
    pub after: Project,
}

impl Restyled {
    pub fn text(&self, name: &str) -> String {
        String::from_utf8_lossy(&self.files[name]).into_owned()
    }

    pub fn on_one_line(&self, name: &str) -> String {
        Vec::from_iter(self.text(name).split_whitespace()).join(" ")
    }

    #[track_caller]
    pub fn assert_same_output(&self) {
        let expected = jdk::run_main(&self.before).unwrap_or_else(|trace| panic!("{trace}"));
        assert!(!expected.is_empty());
        assert_eq!(jdk::run_main(&self.after), Ok(expected));
    }
}

impl Setup {
    /// An older Lombok gets the JDK that it runs on, and no newer release than that has.
    pub fn new(lombok: Lombok, release: u32) -> Setup {
        let jdk = Jdk::of(lombok);
        let (flags, javac, more_libraries) = Default::default();
        Setup { jdk, lombok, release: jdk.limit(release), mapstruct: false, flags, javac, more_libraries }
    }

    pub fn with_flags(&self, flags: &[&str]) -> Setup {
        let flags = self.flags.iter().cloned().chain(flags.iter().map(|flag| flag.to_string())).collect();
        Setup { flags, ..self.clone() }
    }

    /// Runs `diff` or `apply` on the whole project.
    pub fn unlombok(&self, project: &Project, command: &str) -> Run {
        let release = self.release.to_string();
        let mut args = vec![command, "--lombok-version", self.lombok.version, "--release", &release];
        let libraries = env::join_paths(tools::libraries().iter().chain(&self.more_libraries)).unwrap();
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

    /// Expands with the flags, compiles both sides, and has `verify` accept the result.
    pub fn restyle(&self, original: &Files, flags: &[&str]) -> Restyled {
        let files = self.with_flags(flags).expand(original);
        let all = || String::from_iter(files.values().map(|text| String::from_utf8_lossy(text)));
        let before = self.with_lombok().compile(original).unwrap_or_else(|errors| panic!("{errors}\n{}", all()));
        let after = self.without_lombok().compile(&files).unwrap_or_else(|errors| panic!("{errors}\n{}", all()));
        let comparison = compare_restyled(&before, &after, flags);
        assert!(comparison.code == Some(0), "{comparison}\n{}", all());
        Restyled { files, before, after }
    }

    /// Gives each candidate of a rule, by its name, with the reason why the rule passes it over.
    pub fn verdicts(&self, project: &Project, rule: &str) -> BTreeMap<String, Option<String>> {
        let run =
            self.with_flags(&["--tidy", rule, "--statistics", "--output-format", "json"]).unlombok(project, "check");
        let statistics: Value = serde_json::from_slice(&run.stdout).unwrap_or_else(|_| panic!("{run}"));
        let of_rule = statistics["rules"].as_array().unwrap().iter().filter(|it| it["name"] == rule);
        let candidates = of_rule.flat_map(|it| it["candidates"].as_array().unwrap());
        candidates.map(|it| (it["name"].as_str().unwrap().into(), it["passed_over"].as_str().map(Into::into))).collect()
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
