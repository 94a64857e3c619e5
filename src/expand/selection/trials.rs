//! Expands some features and leaves the others to Lombok, so that the program stays the same.
//!
//! Annotations read each other, and no list of rules would stay complete. So each choice is put to the test:
//! expanding the rest afterwards has to give what expanding everything at once gives. A trial runs only handlers.

use std::collections::{BTreeMap, BTreeSet};

use super::features::{self, Feature, Site};
use super::fingerprint::Fingerprint;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::config::Settings;
use crate::handlers::{self, OrderedAnnotations, Outcome};
use crate::java::Environment;
use crate::java::model::{Changes, ClassId, Kept, ParsedFile, second_run};
use crate::lombok::Lombok;

/// What is untried by then stays.
const MAX_TRIALS: usize = 200;

struct SelectionTrials<'a, 'run> {
    file: &'run ParsedFile,
    environment: Environment<'run>,
    sites: &'a [Site<'a>],
    /// This is what expanding everything gives.
    goal: Fingerprint<'a>,
    ordered: &'a [OrderedAnnotations],
    /// This is what even that leaves, since nothing depends on it.
    independent: Kept,
    kept: Kept,
    groups: Vec<Group<'a>>,
    trials: usize,
}

/// The selected sites of one feature in one class, which are expanded together or not at all.
struct Group<'a> {
    sites: Vec<&'a Site<'a>>,
    /// This is what went wrong when they were last tried.
    obstacle: Option<String>,
}

/// A difference or an error in a trial. Where no class is known, it may be any.
struct Obstacle {
    class: Option<ClassId>,
    /// This ends the sentence "expanding it alone".
    effect: Option<String>,
}

/// Gives the outcome for as much of the selection as can be expanded, and a diagnostic for each part that can't.
pub fn run<'a>(file: &'a ParsedFile, environment: Environment<'a>) -> (Outcome<'a>, Vec<Diagnostic>) {
    let sites = features::sites(file);
    run_keeping(file, environment, &sites, features::unselected(&sites, environment.settings))
}

/// Does the same where these of the file's sites are to stay.
pub fn run_keeping<'a>(
    file: &'a ParsedFile,
    environment: Environment<'a>,
    sites: &[Site],
    mut kept: Kept,
) -> (Outcome<'a>, Vec<Diagnostic>) {
    let settings = environment.settings;
    let wanted = expand_all_but(file, environment, sites, &kept);
    let is_mixed = !kept.starts.is_empty() || settings.has_field_defaults();
    let tied = tie_delegates_to_getters(file, &mut kept);
    let groups = groups(sites.iter().filter(|site| !site.is_independent && !kept.starts.contains(&site.span.start)));
    let may_interfere =
        !groups.is_empty() || !tied.is_empty() || (settings.has_field_defaults() && !kept.field_defaults);
    if wanted.has_failed() || !is_mixed || !may_interfere {
        return (wanted, Vec::new());
    }
    let independent = sites.iter().filter(|site| site.is_independent).map(|site| site.span.start);
    let independent = Kept { starts: independent.collect(), ..Kept::default() };
    let everything = handlers::run(Changes::new(file, independent.clone()), environment);
    if everything.has_failed() {
        return (Outcome { diagnostics: everything.diagnostics, ..wanted }, Vec::new());
    }
    let goal = Fingerprint::of(&everything.changes, non_null_substitute(file, environment));
    let ordered = &everything.ordered;
    let mut search = SelectionTrials { file, environment, sites, goal, ordered, independent, kept, groups, trials: 0 };
    let first = if tied.is_empty() { wanted } else { search.expand() };
    let mut outcome = search.settle(first);
    // Which features can be parted depends on the version too.
    outcome.assumptions.add(everything.assumptions);

    let held = search.groups.iter().filter(|group| search.holds(group)).map(|it| (it.sites[0], it.obstacle.as_deref()));
    let tied = sites.iter().filter(|site| tied.contains(&site.span.start)).map(|site| (site, None));
    (outcome, held.chain(tied).map(|(site, obstacle)| explain(site, obstacle, sites, settings)).collect())
}

fn expand_all_but<'a>(file: &'a ParsedFile, environment: Environment<'a>, sites: &[Site], kept: &Kept) -> Outcome<'a> {
    let mut kept = kept.clone();
    features::keep_imports(&mut kept, file, sites, environment.settings);
    handlers::run(Changes::new(file, kept), environment)
}

fn groups<'a>(sites: impl Iterator<Item = &'a Site<'a>>) -> Vec<Group<'a>> {
    let mut groups: BTreeMap<(Option<ClassId>, bool, Feature), Vec<&Site>> = BTreeMap::new();
    for site in sites {
        groups.entry((site.class, site.is_parameter_check, site.owner)).or_default().push(site);
    }
    groups.into_values().map(|sites| Group { sites, obstacle: None }).collect()
}

/// A generated getter takes over its field's `@Delegate`, and what that adds is not known without types.
/// Gives the selected sites that have to stay for it.
fn tie_delegates_to_getters(file: &ParsedFile, kept: &mut Kept) -> Vec<usize> {
    let mut tied = Vec::new();
    for class in file.classes.iter() {
        for field in class.fields.iter() {
            let Some(delegate) = field.modifiers.annotation(Lombok::Delegate) else { continue };
            let getter = field.modifiers.annotation(Lombok::Getter).or(class.modifiers.covering(Lombok::Getter));
            let Some(getter) = getter else { continue };
            let pair = [delegate.span.start, getter.span.start];
            if pair.iter().any(|start| kept.starts.contains(start)) {
                tied.extend(pair.into_iter().filter(|&start| kept.starts.insert(start)));
            }
        }
    }
    tied
}

impl<'run> SelectionTrials<'_, 'run> {
    fn expand(&self) -> Outcome<'run> {
        expand_all_but(self.file, self.environment, self.sites, &self.kept)
    }

    /// Holds back groups until the outcome passes the test.
    fn settle(&mut self, first: Outcome<'run>) -> Outcome<'run> {
        let obstacles = self.obstacles(&first);
        if obstacles.is_empty() {
            return first;
        }
        for group in 0..self.groups.len() {
            if self.blame(&obstacles, self.groups[group].sites[0].class).is_some() {
                self.set_held(&[group], true);
            }
        }
        // One group may become free once another is expanded.
        while self.release_what_can_be() {}
        for _ in 0..2 {
            let outcome = self.expand();
            if self.obstacles(&outcome).is_empty() {
                return outcome;
            }
            self.kept.field_defaults = true;
        }
        self.set_held(&Vec::from_iter(0..self.groups.len()), true);
        self.expand()
    }

    /// Classes at one depth don't affect each other, so one trial serves them all. Tells whether a group got free.
    fn release_what_can_be(&mut self) -> bool {
        let mut by_depth: BTreeMap<usize, BTreeMap<Option<ClassId>, Vec<usize>>> = BTreeMap::new();
        for (index, group) in self.groups.iter().enumerate().filter(|(_, group)| self.holds(group)) {
            let class = group.sites[0].class;
            let depth = class.map_or(0, |class| self.file.classes.outwards(class).count());
            by_depth.entry(depth).or_default().entry(class).or_default().push(index);
        }
        let mut has_released = false;
        for classes in by_depth.into_values() {
            let mut untried: Vec<Vec<Vec<usize>>> = classes.into_values().map(|groups| vec![groups]).collect();
            while !untried.is_empty() && self.trials < MAX_TRIALS {
                has_released |= self.try_next_sets(&mut untried);
                untried.retain(|sets| !sets.is_empty());
            }
        }
        has_released
    }

    /// Tries one set of groups for each class. A set that fails is to be tried again in halves.
    fn try_next_sets(&mut self, untried: &mut [Vec<Vec<usize>>]) -> bool {
        let tried: Vec<Vec<usize>> = untried.iter_mut().filter_map(Vec::pop).collect();
        self.set_held(&tried.concat(), false);
        let obstacles = self.obstacles(&self.expand());
        let mut has_released = false;
        for (set, later) in tried.into_iter().zip(untried) {
            let Some(obstacle) = self.blame(&obstacles, self.groups[set[0]].sites[0].class) else {
                has_released = true;
                continue;
            };
            self.set_held(&set, true);
            if let [only] = set[..] {
                self.groups[only].obstacle.clone_from(&obstacle.effect);
            } else {
                let (first, second) = set.split_at(set.len() / 2);
                later.extend([second.to_vec(), first.to_vec()]);
            }
        }
        has_released
    }

    fn holds(&self, group: &Group) -> bool {
        self.kept.starts.contains(&group.sites[0].span.start)
    }

    fn set_held(&mut self, groups: &[usize], is_held: bool) {
        for site in groups.iter().flat_map(|&group| &self.groups[group].sites) {
            if is_held {
                self.kept.starts.insert(site.span.start);
            } else {
                self.kept.starts.remove(&site.span.start);
            }
        }
    }

    /// An annotation reaches its own class, those around it and those inside it.
    fn blame<'o>(&self, obstacles: &'o [Obstacle], class: Option<ClassId>) -> Option<&'o Obstacle> {
        let encloses = |outer: ClassId, inner: ClassId| self.file.classes.outwards(inner).any(|it| it == outer);
        let is_related = |obstacle: &&Obstacle| {
            obstacle.class.zip(class).is_none_or(|(one, other)| encloses(one, other) || encloses(other, one))
        };
        obstacles.iter().find(|obstacle| obstacle.class == class).or_else(|| obstacles.iter().find(is_related))
    }

    /// Gives what would come out differently if Lombok expanded what `first` leaves.
    fn obstacles(&mut self, first: &Outcome) -> Vec<Obstacle> {
        self.trials += 1;
        if first.has_failed() {
            return self.errors(first);
        }
        let mut done = self.independent.clone();
        done.starts
            .extend(self.sites.iter().filter(|site| !first.changes.keeps(site.span)).map(|site| site.span.start));
        let second = handlers::run(second_run(&first.changes, done), self.environment);
        if second.has_failed() {
            return self.errors(&second);
        }
        let found = Fingerprint::of(&second.changes, non_null_substitute(self.file, self.environment));
        let differences = self.goal.differences(&found).into_iter();
        let changed =
            |(class, member)| Obstacle { class: Some(class), effect: Some(format!("would change `{member}`")) };
        let mut obstacles = Vec::from_iter(differences.map(changed));
        for ordered in self.ordered {
            if !ordered.origins.is_sorted_by_key(|&origin| first.changes.keeps(origin)) {
                let effect = "would reorder members, which could change a serialized form".to_owned();
                obstacles.push(Obstacle { class: Some(ordered.class), effect: Some(effect) });
            }
        }
        // A generated class may hide an annotation that stays.
        let hiding =
            first.changes.iter().filter(|it| it.site.is_none() && first.changes.kept.identifiers.contains(&it.name));
        obstacles.extend(hiding.map(|class| Obstacle { class: class.parent, effect: None }));
        obstacles
    }

    fn errors(&self, outcome: &Outcome) -> Vec<Obstacle> {
        let class_of =
            |diagnostic: &Diagnostic| self.sites.iter().find(|site| Some(site.span) == diagnostic.span)?.class;
        outcome.diagnostics.iter().map(|diagnostic| Obstacle { class: class_of(diagnostic), effect: None }).collect()
    }
}

fn explain(held: &Site, obstacle: Option<&str>, sites: &[Site], settings: &Settings) -> Diagnostic {
    let unselected = |among: &dyn Fn(&Site) -> bool| -> BTreeSet<&str> {
        sites.iter().filter(|site| among(site) && !site.is_selected(settings)).map(|site| site.owner.name()).collect()
    };
    let mut others = unselected(&|site| site.class == held.class);
    if others.is_empty() {
        others = unselected(&|_| true);
    }
    let others = if others.is_empty() { "lombok.fieldDefaults".to_owned() } else { Vec::from_iter(others).join(", ") };
    let effect = obstacle.unwrap_or("could change the program");
    let label = held.feature.label();
    let cause = format!("{label} stays together with what is kept here ({others}): expanding it alone {effect}");
    Problem::Inseparable.at(held.span, cause, "expand them in one run, or keep them all")
}

fn non_null_substitute<'a>(file: &ParsedFile, environment: Environment<'a>) -> Option<&'a str> {
    let chosen = environment.settings.options.non_null_annotation.as_deref();
    chosen.or_else(|| handlers::substitute_for_kotlin(file, environment))
}
