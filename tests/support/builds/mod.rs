//! Draws Maven and Gradle builds of a few modules, in the many ways that teams declare Lombok.

mod gradle;
mod maven;

use std::fmt;

use fastrand::Rng;

use super::project::Files;
use super::samples::seeds;

const LOMBOK_VERSION: &str = "1.18.48";
/// This processor writes `META-INF/spring.components` for a class with `@Named`, so a build shows whether it has run.
const INDEXER: [&str; 3] = ["org.springframework", "spring-context-indexer", "5.3.39"];
const NAMED: [&str; 3] = ["javax.inject", "javax.inject", "1"];

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Tool {
    Maven,
    Gradle,
}

pub struct Build {
    seed: u64,
    pub tool: Tool,
    pub files: Files,
    pub modules: Vec<Module>,
}

pub struct Module {
    pub name: String,
    /// Its source has `@Log`, which the tests leave to Lombok.
    pub keeps_lombok: bool,
    /// It gets Lombok, Lombok's version and its settings from these files.
    pub needed_files: Vec<String>,
    /// It has the indexer on its class path, where only a list of processors keeps it from running.
    pub has_sleeping_processor: bool,
}

impl Build {
    /// Gives `count` builds, or as many as `PROPERTY_CASES` says.
    pub fn series(tool: Tool, count: u64) -> Vec<Build> {
        seeds(count).map(|seed| Build::new(tool, seed)).collect()
    }

    fn new(tool: Tool, seed: u64) -> Build {
        let mut rng = Rng::with_seed(seed);
        let count = rng.u32(1..4);
        let keeper = (rng.u32(..3) == 0).then(|| rng.u32(..count));
        let module = |number| Module {
            name: format!("m{number}"),
            keeps_lombok: keeper == Some(number),
            needed_files: vec!["lombok.config".to_owned()],
            has_sleeping_processor: false,
        };
        let mut build = Build { seed, tool, files: Files::new(), modules: (0..count).map(module).collect() };
        build.write("lombok.config", "config.stopBubbling = true\nlombok.accessors.fluent = true\n");
        for Module { name, keeps_lombok, .. } in &build.modules {
            let log = if *keeps_lombok { "@lombok.extern.java.Log\n" } else { "" };
            let source = format!(
                "package {name};\n\n{log}@javax.inject.Named\npublic class Part {{\n    @lombok.Getter int size;\n\n    \
                 int twice() {{\n        return 2 * size();\n    }}\n}}\n"
            );
            build.files.insert(format!("{name}/src/main/java/{name}/Part.java"), source.into());
        }
        match tool {
            Tool::Maven => maven::write(&mut build, &mut rng),
            Tool::Gradle => gradle::write(&mut build, &mut rng),
        }
        build
    }

    fn write(&mut self, name: &str, text: &str) {
        self.files.insert(name.to_owned(), text.into());
    }

    /// Writes a file from which every module gets something of Lombok's.
    fn write_shared(&mut self, name: &str, text: &str) {
        self.write(name, text);
        self.modules.iter_mut().for_each(|module| module.needed_files.push(name.to_owned()));
    }

    pub fn keeper(&self) -> Option<&Module> {
        self.modules.iter().find(|module| module.keeps_lombok)
    }
}

impl fmt::Display for Build {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?} build {}", self.tool, self.seed)
    }
}

pub fn describe(files: &Files) -> String {
    let builds = files.iter().filter(|(name, _)| !name.ends_with(".java"));
    builds.map(|(name, text)| format!("==> {name} <==\n{}\n", String::from_utf8_lossy(text))).collect()
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.u32(..choices.len() as u32) as usize]
}

/// Puts lines between two others, one step further in. Without any lines it gives nothing.
fn nested(start: &str, lines: &str, end: &str) -> String {
    let indented: String = lines.lines().map(|line| format!("    {line}\n")).collect();
    if lines.is_empty() { String::new() } else { format!("{start}\n{indented}{end}\n") }
}
