//! Changes one flag after the other, for as long as that reproduces more of the migrated code.
//!
//! An edit by hand changes a few members, and no flag gives it. Wrong options change most of them, or others fit better.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::alternatives::{self, Alternative};
use super::comparison::{Comparison, Fit, compare};
use crate::base::diagnostic::Diagnostic;
use crate::branches::afterwork::migrated_text;
use crate::branches::checkout::Checkout;
use crate::branches::dependents::type_of;
use crate::branches::migration::Migration;
use crate::branches::replay::Replay;
use crate::branches::side::Side;
use crate::config::{Options, Rule};

/// The sample has this many of the files that the branch has changed, and as many others.
const SAMPLE_FILES: usize = 20;
/// It has at most so many of the files whose classes the branch names.
const MAX_USED_FILES: usize = 200;
/// It has a few files with a line like this.
const RECORD: &str = "(^| )record +[^ (<]+ *[(<]";
/// Each alternative is first tried on this many files that differ.
const TRIAL_FILES: usize = 4;
/// Fewer members than these may well all have been edited by hand.
const MIN_EVIDENCE: usize = 3;

#[derive(Default)]
pub struct Finding {
    /// These flags were added to the user's.
    pub flags: Vec<String>,
    /// This says how many generated members read otherwise all the same, if any do.
    pub differences: Option<String>,
    /// A formatter has run on the migrated code.
    pub is_formatted: bool,
}

type Comparisons<'a> = BTreeMap<&'a str, Comparison>;

struct FlagSearch<'a> {
    checkout: &'a Checkout<'a>,
    /// Each file of the sample has its text on the migrated side, once that has been read.
    migrated: BTreeMap<&'a str, Option<String>>,
}

/// Adds what it finds to the flags of `replay`. The base is checked out. `named` has the words of the branch's sources.
pub fn find(
    checkout: &Checkout,
    replay: &mut Replay,
    side: &Side,
    named: &BTreeSet<String>,
) -> Result<Finding, Diagnostic> {
    let sample = sample(checkout, replay.migration, side, named);
    let (mut search, mut flags) = (FlagSearch { checkout, migrated: BTreeMap::new() }, Vec::new());
    let mut present = search.compare(replay, &sample)?;
    while let Some((alternative, better)) = search.better(replay, &present)? {
        if alternative.is_against_user {
            let remedy =
                format!("pass the migration's options, among them probably {}, or else --force", alternative.flag);
            return Err(other_options(&present, remedy));
        }
        replay.flags = alternative.change.or(replay.flags.clone());
        flags.push(alternative.flag);
        present = better;
    }
    let comparable = Fit::of(present.values().filter(|it| it.has_same_fields));
    let is_mostly_different = comparable.differing >= MIN_EVIDENCE && comparable.differing * 2 > comparable.generated;
    if is_mostly_different && !checkout.setup.is_forced {
        return Err(other_options(
            &present,
            "pass the options that the migration was made with, or else --force".into(),
        ));
    }
    if let Some(names) = warnings_on_all(&present).filter(|_| replay.flags.suppress_warnings.is_none()) {
        flags.push(format!("--suppress-warnings {}", names.join(",")));
        replay.flags.suppress_warnings = Some(names);
    }
    let is_formatted = present.values().any(|comparison| comparison.has_other_layout);
    Ok(Finding { flags, differences: differences(&present), is_formatted })
}

/// A rule that leaves members out may show in few files, and matters most in those that the branch uses.
fn sample<'a>(checkout: &Checkout, migration: &Migration<'a>, side: &Side, named: &BTreeSet<String>) -> Vec<&'a str> {
    let all = Vec::from_iter(migration.migrated_files().map(String::as_str));
    let records = BTreeSet::from_iter(checkout.setup.repository.files_matching(&migration.after.commit, RECORD));
    let first = |count: usize, test: &dyn Fn(&str) -> bool| {
        Vec::from_iter(all.iter().copied().filter(|it| test(it)).take(count))
    };
    let mut sample = BTreeSet::from_iter(all.iter().copied().step_by(all.len().div_ceil(SAMPLE_FILES).max(1)));
    sample.extend(first(SAMPLE_FILES, &|path| side.at_base.contains_key(path)));
    sample.extend(first(MAX_USED_FILES, &|path| !side.at_base.contains_key(path) && named.contains(type_of(path))));
    sample.extend(first(TRIAL_FILES, &|path| records.contains(migration.path_of(path))));
    sample.into_iter().collect()
}

impl<'a> FlagSearch<'a> {
    /// A file that can't be expanded is left out.
    fn compare(&mut self, replay: &Replay, paths: &[&'a str]) -> Result<Comparisons<'a>, Diagnostic> {
        let expanded = replay.expand(self.checkout, &Vec::from_iter(paths.iter().map(|&path| (path, path))))?;
        let mut comparisons = Comparisons::new();
        for &path in paths {
            let Some(source) = expanded.written(self.checkout, path)?.map(|written| written.source) else { continue };
            if !self.migrated.contains_key(path) {
                self.migrated.insert(path, migrated_text(self.checkout, replay.migration, path, source.file())?);
            }
            let comparison =
                self.migrated[path].as_ref().and_then(|it| compare(&source.file().text, source.text(), it));
            comparisons.extend(comparison.map(|comparison| (path, comparison)));
        }
        Ok(comparisons)
    }

    /// Asking javac takes most of a trial's time, and most flags change nothing in a given file. This gives what shows
    /// that without javac: the texts, and how often a rule has held back. It gives `None` if a file can't do without.
    fn untyped(&self, replay: &Replay, paths: &[&str]) -> Result<Option<(Vec<String>, usize)>, Diagnostic> {
        let files = Vec::from_iter(paths.iter().map(|&path| (path, path)));
        let (expanded, mut texts) = (Replay { jvm: None, ..replay.clone() }.expand(self.checkout, &files)?, Vec::new());
        for path in paths {
            let Some(written) = expanded.written(self.checkout, path)? else { return Ok(None) };
            texts.push(written.source.text().to_owned());
        }
        Ok(Some((texts, expanded.untyped_places())))
    }

    /// Gives the alternative that fits best, if it fits the whole sample better than the present options.
    fn better(
        &mut self,
        replay: &Replay,
        present: &Comparisons<'a>,
    ) -> Result<Option<(Alternative, Comparisons<'a>)>, Diagnostic> {
        let mut suspects = Vec::from_iter(present.keys().copied().filter(|path| present[path].fit.distance() > 0));
        suspects.sort_by_key(|path| (!present[path].hints.has_record, Reverse(present[path].fit.differing)));
        suspects.truncate(TRIAL_FILES);
        let Some(first) = suspects.first() else { return Ok(None) };
        let configuration = self.checkout.sources(&replay.flags)?.configuration;
        let options = configuration.options(&self.checkout.root().join(first).with_file_name(""))?;
        let hints = Vec::from_iter(suspects.iter().map(|path| &present[path].hints));
        let with = |change: &Options| Replay { flags: change.clone().or(replay.flags.clone()), ..replay.clone() };

        let (setup, mut promising) = (self.checkout.setup, Vec::new());
        let untyped = self.untyped(replay, &suspects)?;
        for alternative in alternatives::all(&options, setup.flags(), &hints) {
            // Records are made only with javac.
            let makes_records = alternative.change.tidies(Rule::Records);
            if !(alternative.is_against_user && setup.is_forced)
                && (untyped.is_none()
                    || makes_records
                    || self.untyped(&with(&alternative.change), &suspects)? != untyped)
                && let Some(distance) =
                    closer(&self.compare(&with(&alternative.change), &suspects)?, present, &suspects)
            {
                promising.push((distance, alternative));
                if distance == 0 {
                    break;
                }
            }
        }
        promising.sort_by_key(|(distance, _)| *distance);
        let sample = Vec::from_iter(present.keys().copied());
        for (_, alternative) in promising {
            let comparisons = self.compare(&with(&alternative.change), &sample)?;
            if closer(&comparisons, present, &sample).is_some() {
                return Ok(Some((alternative, comparisons)));
            }
        }
        Ok(None)
    }
}

/// Gives the distance that is left in these files, if all of them were compared and it is less than at present.
fn closer(tried: &Comparisons, present: &Comparisons, paths: &[&str]) -> Option<usize> {
    let distance = Fit::of(tried.values()).distance();
    let is_closer = distance < Fit::of(paths.iter().map(|path| &present[path])).distance();
    (tried.len() == paths.len() && is_closer).then_some(distance)
}

fn warnings_on_all(comparisons: &Comparisons) -> Option<Vec<String>> {
    let members = Vec::from_iter(comparisons.values().flat_map(|comparison| &comparison.hints.warnings));
    let shared = members.iter().map(|&names| names.clone()).reduce(|all, names| &all & &names)?;
    (members.len() >= MIN_EVIDENCE && !shared.is_empty()).then(|| shared.into_iter().collect())
}

fn differences(comparisons: &Comparisons) -> Option<String> {
    let (example, _) = comparisons.iter().find(|(_, comparison)| comparison.fit.differing > 0)?;
    let Fit { generated, differing, .. } = Fit::of(comparisons.values());
    Some(format!("{differing} of {generated} generated members in a sample read otherwise there, as in {example}"))
}

fn other_options(comparisons: &Comparisons, remedy: String) -> Diagnostic {
    let detail = differences(comparisons).unwrap_or_else(|| "it has further members".to_owned());
    Diagnostic::new(format!("the options don't reproduce the migrated code: {detail}"), remedy)
}
