//! The `--classpath` option, and the class path that it gives each source set.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::build_copy::BuildCopy;
use super::{Failure, SourceSet, gradle, maven};
use crate::build_files::maven_reactor;

pub type ClassPath = Vec<PathBuf>;

/// What a build tool said of each source set that it was asked about.
pub type Answers = Vec<(SourceSet, Result<ClassPath, Failure>)>;

#[derive(Clone)]
pub enum ClassPathOption {
    /// Ask Maven or Gradle, which runs the project's build.
    Auto,
    Given(ClassPath),
}

impl Default for ClassPathOption {
    fn default() -> Self {
        Self::Given(ClassPath::new())
    }
}

impl FromStr for ClassPathOption {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(if text == "auto" { Self::Auto } else { Self::Given(split(text)) })
    }
}

/// With `auto`, a class path includes the built classes of the source set itself and of the modules that it needs.
/// They last as long as this value.
#[derive(Default)]
pub struct ClassPaths {
    answers: BTreeMap<SourceSet, Result<ClassPath, Failure>>,
    copies: Vec<BuildCopy>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Build {
    /// The folder of the POM that lists the module.
    Maven(PathBuf),
    /// The folder of the settings file.
    Gradle(PathBuf),
}

impl ClassPaths {
    pub fn resolve(option: &ClassPathOption, sets: &[SourceSet]) -> Result<Self, Failure> {
        let mut paths = Self::default();
        match option {
            ClassPathOption::Auto => paths.ask_builds(sets)?,
            ClassPathOption::Given(entries) => {
                let entries = with_wildcards_expanded(entries)?;
                paths.answers.extend(sets.iter().map(|set| (set.clone(), Ok(entries.clone()))));
            }
        }
        Ok(paths)
    }

    pub fn of(&self, set: &SourceSet) -> Result<ClassPath, Failure> {
        self.answers.get(set).cloned().unwrap_or_else(|| {
            Err(Failure::new(
                format!("{} belongs to no Maven or Gradle build", set.root.display()),
                "leave it out, or run on it alone, with --classpath and a list of jars",
            ))
        })
    }

    fn ask_builds(&mut self, sets: &[SourceSet]) -> Result<(), Failure> {
        let mut builds: BTreeMap<Build, Vec<&SourceSet>> = BTreeMap::new();
        for set in sets {
            let Some(module) = &set.module else { continue };
            let build = maven_reactor(module).map_or_else(|| Build::Gradle(gradle::root(module)), Build::Maven);
            builds.entry(build).or_default().push(set);
        }
        for (build, sets) in builds {
            let (copy, answers) = match build {
                Build::Maven(reactor) => maven::class_paths(&reactor, &sets)?,
                Build::Gradle(root) => gradle::class_paths(&root, &sets)?,
            };
            self.copies.push(copy);
            self.answers.extend(answers);
        }
        Ok(())
    }
}

pub fn split(text: &str) -> ClassPath {
    env::split_paths(text.trim()).filter(|entry| !entry.as_os_str().is_empty()).collect()
}

pub fn joined(entries: &[PathBuf]) -> Result<OsString, Failure> {
    env::join_paths(entries).map_err(|error| {
        Failure::new(format!("cannot form a class path: {error}"), "move the jar or folder to a path without it")
    })
}

/// `lib/*` means the jars in `lib`, but javac expands it only on its command line and not in an argument file.
fn with_wildcards_expanded(entries: &[PathBuf]) -> Result<ClassPath, Failure> {
    let mut expanded = ClassPath::new();
    for entry in entries {
        if !entry.ends_with("*") {
            expanded.push(entry.clone());
            continue;
        }
        let folder = Path::new(".").join(entry.with_file_name(""));
        let files = fs::read_dir(&folder).map_err(|error| Failure::unreadable(&folder, error))?;
        let mut jars: ClassPath = files.flatten().map(|file| file.path()).collect();
        jars.retain(|file| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("jar")));
        jars.sort();
        expanded.extend(jars);
    }
    Ok(expanded)
}
