//! Random Java files that use Lombok. A seed decides everything, so that a failure can be repeated.

mod dice;
mod layout;
mod members;
mod neighbours;
mod serializable;
mod tables;
mod types;

use std::fmt;

use self::dice::Dice;
use self::neighbours::Neighbours;
use super::differential::Setup;
use super::jdk;
use super::project::Files;
use super::samples::seeds;
use super::tools::Lombok;

/// The sample is a test, so that its neighbours can lie in its own source set or in the main one.
const IN_PACKAGE: &str = "src/test/java/sample/Sample.java";
const WITHOUT_PACKAGE: &str = "src/test/java/Sample.java";

pub struct Sample {
    pub seed: u64,
    pub setup: Setup,
    pub path: &'static str,
    pub source: String,
    neighbours: Files,
    config: String,
}

impl Sample {
    /// `count` samples from seed 0, unless `PROPERTY_CASES` and `PROPERTY_SEED` give another count and start.
    pub fn series(count: u64, lomboks: &[Lombok]) -> Vec<Sample> {
        seeds(count).map(|seed| Sample::new(seed, lomboks)).collect()
    }

    fn new(seed: u64, lomboks: &[Lombok]) -> Sample {
        let mut dice = Dice::new(seed, lomboks, jdk::version());
        let mut config: String = dice.settings(tables::CONFIG, 7).iter().map(|line| format!("{line}\n")).collect();
        let declaration = types::top_level(&mut dice);
        if declaration.contains("WithBy") && config.contains("prefix") {
            // For a field that no prefix fits, Lombok makes a method called `nullBy`. We don't.
            config += "lombok.accessors.prefix +=\n";
        }
        let (package, path) = if dice.is_compact { ("", WITHOUT_PACKAGE) } else { ("sample", IN_PACKAGE) };
        let neighbours = Neighbours::draw(&mut dice, package);
        let declaration = neighbours.fit(&mut dice, &declaration);
        let source = layout::file(&mut dice, package, &neighbours.imports, &declaration);
        Sample { seed, setup: dice.setup, path, source, neighbours: neighbours.files, config }
    }

    /// The same seeds draw nests of serializable classes, half of them for Java 8.
    pub fn serializable_series(count: u64, lomboks: &[Lombok]) -> Vec<Sample> {
        let nest = |Sample { seed, .. }| {
            let mut dice = Dice::new(seed, lomboks, 17);
            let release = dice.pick(&[8, 17]);
            dice.setup = Setup::new(dice.setup.lombok, release);
            let source = serializable::file(&mut dice);
            Sample {
                seed,
                setup: dice.setup,
                path: IN_PACKAGE,
                source,
                neighbours: Files::new(),
                config: String::new(),
            }
        };
        Sample::series(count, lomboks).into_iter().map(nest).collect()
    }

    pub fn files(&self) -> Files {
        let mut files = self.neighbours.clone();
        files.insert(self.path.to_owned(), self.source.clone().into());
        files.insert("lombok.config".to_owned(), self.config.clone().into());
        files
    }

    /// All that is needed to understand a failure.
    pub fn describe(&self) -> String {
        let show = |(path, text): (&String, &Vec<u8>)| format!("==> {path} <==\n{}\n", String::from_utf8_lossy(text));
        format!("{}\n{}", self.setup, self.files().iter().map(show).collect::<String>())
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "PROPERTY_SEED={}", self.seed)
    }
}
