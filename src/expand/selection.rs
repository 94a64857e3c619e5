//! Expands some features and leaves the others to Lombok, so that the program stays the same.
//!
//! Annotations read each other, and no list of rules would stay complete. So each choice is put to the
//! test: expanding the rest afterwards has to give what expanding everything at once gives.

use std::collections::BTreeSet;

use super::features::{self, Kept, Site};
use super::{Expansion, expand_keeping, parse, with_environment};
use crate::config::Settings;
use crate::diagnostic::{Diagnostic, Problem};
use crate::java::{self, Fingerprint};
use crate::model::Unit;

/// Each trial parses the file several times. What is untried by then stays.
const MAX_TRIALS: usize = 200;

struct Search<'a> {
    source: &'a str,
    settings: &'a Settings,
    sites: &'a [Site],
    /// What expanding everything gives.
    goal: Fingerprint,
    kept: Kept,
    trials: usize,
}

/// Selected sites that are expanded together or not at all.
struct Group<'a> {
    sites: Vec<&'a Site>,
    /// The member that came out differently when they were last tried.
    obstacle: Option<String>,
}

pub fn expand(source: &str, settings: &Settings) -> Expansion {
    let unit = match parse(source, settings) {
        Ok(Some(unit)) => unit,
        Ok(None) => return Expansion::default(),
        Err(diagnostic) => return Expansion::failed(diagnostic),
    };
    let sites = features::sites(&unit);
    let unselected = sites.iter().filter(|site| !settings.options.selects(&site.names)).map(|site| site.span.start);
    let field_defaults = !settings.options.selects(&["FieldDefaults".to_owned()]);
    let mut kept = Kept { sites: unselected.collect(), field_defaults, is_partial: true };
    let wanted = expand_keeping(source, settings, &kept);
    if wanted.rewrite.is_none() || (kept.sites.is_empty() && !settings.has_field_defaults()) {
        return wanted;
    }
    let tied = tie_delegates_to_getters(&unit, &mut kept);
    let dependent = sites.iter().filter(|site| !site.is_independent && !kept.sites.contains(&site.span.start));
    let mut groups = groups(dependent);
    groups.extend(
        sites
            .iter()
            .filter(|site| tied.contains(&site.span.start))
            .map(|site| Group { sites: vec![site], obstacle: None }),
    );
    let separable = groups.len() - tied.len();

    let everything = sites.iter().filter(|site| site.is_independent).map(|site| site.span.start);
    let everything = Kept {
        sites: everything.filter(|start| kept.sites.contains(start)).collect(),
        field_defaults: false,
        is_partial: true,
    };
    let goal = match outcome(source, settings, &everything) {
        Ok(goal) => goal,
        Err(diagnostics) => return Expansion { diagnostics, rewrite: None, ..wanted },
    };
    let mut search = Search { source, settings, sites: &sites, goal, kept, trials: 0 };
    if tied.is_empty() && search.obstacle().is_none() {
        return wanted;
    }
    search.kept.sites.extend(groups.iter().flat_map(|group| &group.sites).map(|site| site.span.start));
    // One group may become free once another is expanded.
    while search.release_what_can_be(&mut groups[..separable]) {}
    if search.obstacle().is_some() {
        search.kept.field_defaults = true;
    }
    let mut expansion = Expansion { uses: wanted.uses, ..expand_keeping(source, settings, &search.kept) };
    expansion.diagnostics.extend(groups.iter().filter(|group| search.holds(group)).map(|group| search.explain(group)));
    expansion.diagnostics.sort_by_key(|diagnostic| diagnostic.span);
    expansion
}

fn groups<'a>(sites: impl Iterator<Item = &'a Site>) -> Vec<Group<'a>> {
    let key = |site: &'a Site| (site.place.map(|(class, is_parameter)| (class.0, is_parameter)), site.feature());
    let mut sites: Vec<&Site> = sites.collect();
    sites.sort_by_key(|site| key(site));
    sites
        .chunk_by(|left, right| key(left) == key(right))
        .map(|group| Group { sites: group.to_vec(), obstacle: None })
        .collect()
}

/// A generated getter takes over its field's `@Delegate`, and what that adds is not known without types.
/// Gives the selected sites that have to stay for it.
fn tie_delegates_to_getters(unit: &Unit, kept: &mut Kept) -> Vec<usize> {
    let mut tied = Vec::new();
    for class in &unit.classes {
        let from_class = ["lombok.Getter", "lombok.Data", "lombok.Value"]
            .into_iter()
            .find_map(|name| class.modifiers.annotation(name));
        for field in class.fields.iter() {
            let getter = field.modifiers.annotation("lombok.Getter").or(from_class);
            let Some((delegate, getter)) = field.modifiers.annotation("lombok.experimental.Delegate").zip(getter)
            else {
                continue;
            };
            let pair = [delegate.span.start, getter.span.start];
            if pair.iter().any(|start| kept.sites.contains(start)) {
                tied.extend(pair.into_iter().filter(|&start| kept.sites.insert(start)));
            }
        }
    }
    tied
}

/// The text with all but `kept` expanded.
fn rewritten(source: &str, settings: &Settings, kept: &Kept) -> Result<String, Vec<Diagnostic>> {
    let expansion = expand_keeping(source, settings, kept);
    match expansion.has_failed() {
        true => Err(expansion.diagnostics),
        false => Ok(expansion.rewrite.map_or_else(|| source.to_owned(), |rewrite| rewrite.text)),
    }
}

fn outcome(source: &str, settings: &Settings, kept: &Kept) -> Result<Fingerprint, Vec<Diagnostic>> {
    let text = rewritten(source, settings, kept)?;
    with_environment(settings, |environment| java::fingerprint(&text, environment))
        // The error has its place in the trial's text, so find it again in the source.
        .map_err(|error| vec![java::check_syntax(source).err().unwrap_or(Diagnostic { span: None, ..error })])
}

impl Search<'_> {
    fn holds(&self, group: &Group) -> bool {
        group.sites.iter().any(|site| self.kept.sites.contains(&site.span.start))
    }

    /// A member that would come out differently if Lombok expanded what is kept now.
    fn obstacle(&mut self) -> Option<String> {
        self.trials += 1;
        let second_step = |partial: String| {
            let unit = parse(&partial, self.settings).ok()?;
            let sites = unit.iter().flat_map(features::sites).filter(|site| site.is_independent);
            outcome(
                &partial,
                self.settings,
                &Kept { sites: sites.map(|site| site.span.start).collect(), field_defaults: false, is_partial: true },
            )
            .ok()
        };
        let Some(found) = rewritten(self.source, self.settings, &self.kept).ok().and_then(second_step) else {
            return Some(String::new());
        };
        let differing =
            || self.goal.keys().chain(found.keys()).filter(|member| self.goal.get(*member) != found.get(*member));
        differing().find(|member| member.ends_with(')')).or_else(|| differing().next()).cloned()
    }

    /// Tries the groups all together, and failing that each half. Tells whether any got free.
    fn release_what_can_be(&mut self, groups: &mut [Group]) -> bool {
        let starts: Vec<usize> = groups
            .iter()
            .filter(|group| self.holds(group))
            .flat_map(|group| &group.sites)
            .map(|site| site.span.start)
            .collect();
        if starts.is_empty() || self.trials >= MAX_TRIALS {
            return false;
        }
        self.kept.sites.retain(|start| !starts.contains(start));
        let Some(obstacle) = self.obstacle() else { return true };
        self.kept.sites.extend(starts);
        if let [only] = groups {
            only.obstacle = Some(obstacle).filter(|member| !member.is_empty());
            return false;
        }
        let (first, second) = groups.split_at_mut(groups.len() / 2);
        self.release_what_can_be(first) | self.release_what_can_be(second)
    }

    fn explain(&self, group: &Group) -> Diagnostic {
        let first = group.sites[0];
        let unselected = || self.sites.iter().filter(|site| !self.settings.options.selects(&site.names));
        let class_of = |site: &Site| site.place.map(|(class, _)| class);
        let has_neighbours = unselected().any(|site| class_of(site) == class_of(first));
        let others = unselected().filter(|site| !has_neighbours || class_of(site) == class_of(first));
        let others: BTreeSet<&str> = others.map(Site::feature).collect();
        let others =
            if others.is_empty() { "lombok.fieldDefaults".to_owned() } else { Vec::from_iter(others).join(", ") };
        let effect = group
            .obstacle
            .as_ref()
            .map_or("could change the program".to_owned(), |member| format!("would change `{member}`"));
        let cause =
            format!("{} stays together with what is kept here ({others}): expanding it alone {effect}", first.label());
        Problem::Inseparable.at(first.span, cause, "expand them in one run, or keep them all")
    }
}
