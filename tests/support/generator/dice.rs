//! Random choices, limited to what the chosen Lombok knows.

use fastrand::Rng;

use super::tables::{Annotation, NAMING_THE_CLASS, NEWER};
use crate::support::differential::Setup;
use crate::support::tools::Lombok;

pub struct Dice {
    rng: Rng,
    pub setup: Setup,
    /// A compact source file has members, but no class and no package.
    pub is_compact: bool,
    avoids_class_name: bool,
    comments: u32,
}

impl Dice {
    pub fn new(seed: u64, lomboks: &[Lombok], jdk: u32) -> Dice {
        let mut rng = Rng::with_seed(seed);
        let lombok = lomboks[rng.u32(..) as usize % lomboks.len()];
        let release = match rng.u32(..4) {
            0 => 8,
            1 | 2 if jdk >= 25 && lombok.runs_on(25) => 25,
            _ => 17,
        };
        let is_compact = release == 25 && rng.u32(..4) > 0;
        let avoids_class_name = is_compact && rng.u32(..5) > 0;
        Dice { rng, setup: Setup::new(lombok, release), is_compact, avoids_class_name, comments: 0 }
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.u32(..choices.len() as u32) as usize]
    }

    /// `text` with that chance, or else nothing.
    pub fn maybe<'a>(&mut self, percent: u32, text: &'a str) -> &'a str {
        if self.chance(percent) { text } else { "" }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.rng.shuffle(items);
    }

    /// Sometimes a comment that no other in the file contains.
    pub fn comment(&mut self) -> String {
        self.comments += 1;
        if self.chance(15) { format!(" // note {}.", self.comments) } else { String::new() }
    }

    /// Some of `options`, each written `key = this | that`, as `key = this`.
    pub fn settings(&mut self, options: &[&str], percent: u32) -> Vec<String> {
        let mut chosen = Vec::new();
        for option in options {
            let (key, values) = option.split_once("= ").unwrap();
            let setting = format!("{key}= {}", self.pick(&values.split(" | ").collect::<Vec<_>>()));
            if self.chance(percent) && self.knows(&setting) {
                chosen.push(setting);
            }
        }
        chosen
    }

    /// Some annotations of a table, each with some of its arguments.
    pub fn annotations(&mut self, table: &[Annotation]) -> Vec<String> {
        let mut chosen = Vec::new();
        for &(percent, name, arguments) in table {
            if self.chance(percent) && self.knows(name) {
                // Lombok rejects a @FieldDefaults that has no argument.
                let percent = if name.ends_with("FieldDefaults") { 75 } else { 20 };
                let arguments = self.settings(arguments, percent).join(", ");
                chosen.push(if arguments.is_empty() { format!("@{name}") } else { format!("@{name}({arguments})") });
            }
        }
        self.shuffle(&mut chosen);
        chosen
    }

    fn knows(&self, text: &str) -> bool {
        if self.avoids_class_name && NAMING_THE_CLASS.iter().any(|word| text.contains(word)) {
            return false;
        }
        NEWER.iter().all(|(word, since)| !text.contains(word) || self.setup.lombok.is_at_least(since))
    }
}
