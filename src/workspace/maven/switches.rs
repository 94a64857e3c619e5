//! The properties that get a build past a goal that has failed.

use std::collections::BTreeSet;

use super::lineage::Lineage;
use crate::workspace::build::Step;
use crate::workspace::gates::{Gate, Kind, prefix_of};

/// With these, a linter still writes its report.
const LENIENT: [(&str, &str); 4] = [
    ("checkstyle:check", "checkstyle.failOnViolation=false"),
    ("pmd:check", "pmd.failOnViolation=false"),
    ("pmd:cpd-check", "cpd.failOnViolation=false"),
    ("spotbugs:check", "spotbugs.failOnError=false"),
];

/// A property holds for all modules.
pub struct Switches<'a> {
    lineages: &'a [Lineage],
    /// Each reads `name=value`.
    properties: BTreeSet<String>,
    skipped_goals: Vec<String>,
}

impl<'a> Switches<'a> {
    pub fn new(lineages: &'a [Lineage]) -> Switches<'a> {
        Switches { lineages, properties: BTreeSet::new(), skipped_goals: Vec::new() }
    }

    pub fn arguments(&self) -> impl Iterator<Item = String> {
        self.properties.iter().map(|property| format!("-D{property}"))
    }

    /// Takes a goal such as `checkstyle:check`, and tells whether there is a switch left to try.
    /// Where there are other modules, a linter is first told not to fail, so that it still looks at those.
    pub fn get_past(&mut self, goal: &str) -> bool {
        let lenient = lenient_switch(goal).filter(|_| self.lineages.len() > 1);
        lenient.is_some_and(|switch| self.properties.insert(switch.to_owned())) || self.turn_off(goal)
    }

    pub fn turn_off(&mut self, goal: &str) -> bool {
        let count = self.properties.len();
        self.properties.extend(self.off_switches(goal));
        let is_new = self.properties.len() > count;
        self.skipped_goals.extend(is_new.then(|| goal.to_owned()));
        is_new
    }

    /// Notes what they have done to a goal that has not failed.
    pub fn describe(&self, step: &mut Step) {
        step.is_skipped |= self.skipped_goals.contains(&step.name);
        step.is_lenient |= lenient_switch(&step.name).is_some_and(|switch| self.properties.contains(switch));
    }

    /// Most plugins name theirs after their prefix. A POM may have put another in its place.
    fn off_switches(&self, name: &str) -> Vec<String> {
        let Some((plugin, goal)) = name.split_once(':') else { return Vec::new() };
        let usual = [format!("{plugin}.skip"), format!("maven.{plugin}.skip")];
        let names: &[&str] = match (plugin, goal) {
            _ if Gate::of_plugin(plugin).is_some_and(|gate| gate.kind == Kind::Compiler) => return Vec::new(),
            ("resources" | "jar" | "war" | "shade", _) => return Vec::new(),
            ("surefire" | "failsafe", _) => return vec!["maven.test.skip.exec=true".to_owned()],
            ("pmd", "cpd" | "cpd-check") => &["cpd.skip"],
            ("spotless", _) => &["spotless.check.skip", "spotless.apply.skip"],
            ("dependency", "analyze" | "analyze-only") => &["mdep.analyze.skip"],
            ("dependency", _) => return Vec::new(),
            ("apache-rat", _) => &["rat.skip"],
            ("git-commit-id", _) => &["maven.gitcommitid.skip"],
            ("animal-sniffer", _) => &["animal.sniffer.skip"],
            ("sortpom", _) => &["sort.skip"],
            _ => &[&usual[0], &usual[1]],
        };
        let poms = self.lineages.iter().flat_map(|lineage| &lineage.poms);
        let elements = Vec::from_iter(poms.flat_map(|pom| pom.project.descendants()));
        let plugins =
            elements.iter().filter(|it| it.name == "plugin" && it.text_at("artifactId").map(prefix_of) == Some(plugin));
        let skips = plugins.flat_map(|plugin| plugin.descendants()).filter(|element| element.name == "skip");
        let own = skips.filter_map(|skip| skip.text.strip_prefix("${")?.strip_suffix('}'));
        // Such a property may turn off other gates too.
        let own = own.filter(|name| name.to_lowercase().contains(plugin));
        names.iter().copied().chain(own).map(|name| format!("{name}=true")).collect()
    }
}

fn lenient_switch(goal: &str) -> Option<&'static str> {
    LENIENT.iter().find(|(own, _)| *own == goal).map(|(_, switch)| *switch)
}
