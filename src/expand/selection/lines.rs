//! `--lines` expands what stands on some lines, and as little else as can be.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::features::{self, Feature, Site};
use super::trials;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::{Span, lines};
use crate::handlers::Outcome;
use crate::java::Environment;
use crate::java::model::{ClassId, Kept, ParsedFile};

pub fn run<'a>(
    file: &'a ParsedFile,
    environment: Environment<'a>,
    chosen: &RangeInclusive<usize>,
) -> (Outcome<'a>, Vec<Diagnostic>) {
    let sites = features::sites(file);
    let mut kept = features::unselected(&sites, environment.settings);
    let others = groups_elsewhere(&sites, span_of(&file.source, chosen));
    let attempt = |starts: &[usize], kept: &Kept| {
        let mut kept = kept.clone();
        kept.starts.extend(starts);
        trials::run_keeping(file, environment, &sites, kept)
    };
    // Some annotations can stay only together, so larger sets are tried first.
    let everything = others.values().flatten().copied().collect();
    let mut by_class: BTreeMap<Option<ClassId>, Vec<usize>> = BTreeMap::new();
    others.iter().for_each(|((class, _), starts)| by_class.entry(*class).or_default().extend(starts));
    for starts in [&everything].into_iter().chain(by_class.values()).chain(others.values()) {
        if starts.iter().all(|start| kept.starts.contains(start)) {
            continue;
        }
        let (outcome, inseparable) = attempt(starts, &kept);
        if !outcome.has_failed() && inseparable.is_empty() {
            kept.starts.extend(starts);
        }
    }
    attempt(&[], &kept)
}

fn span_of(source: &str, chosen: &RangeInclusive<usize>) -> Span {
    let line = |number: usize| lines::within(source, Span::new(0, source.len())).nth(number - 1);
    Span::new(
        line(*chosen.start()).map_or(source.len(), |it| it.start),
        line(*chosen.end()).map_or(source.len(), |it| it.end),
    )
}

/// Gives the starts of the sites that lie elsewhere, by class and feature. A part such as `@Singular` goes with its owner.
fn groups_elsewhere<'a>(sites: &[Site<'a>], chosen: Span) -> BTreeMap<(Option<ClassId>, Feature<'a>), Vec<usize>> {
    let (inside, outside): (Vec<&Site>, Vec<&Site>) =
        sites.iter().partition(|site| site.span.start < chosen.end && chosen.start < site.span.end);
    let is_tied = |one: &Site, other: &Site| {
        (one.class, one.owner) == (other.class, other.owner)
            && (one.feature != one.owner || other.feature != other.owner)
    };
    let mut groups: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for site in outside.into_iter().filter(|site| !inside.iter().any(|chosen| is_tied(chosen, site))) {
        groups.entry((site.class, site.owner)).or_default().push(site.span.start);
    }
    groups
}
