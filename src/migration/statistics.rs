//! How large a plan is, and what it leaves. Its serialized form is the JSON of `check --statistics`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::obstacles::Obstacle;
use super::plan::{Candidate, Change, FileCounts, LeftFile, Plan, PlannedSource};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::parallel::try_in_order;
use crate::base::paths::portable;
use crate::config::Rule;
use crate::workspace::Sources;

#[derive(Default, Serialize)]
pub struct Size {
    pub uses: usize,
    pub files: usize,
    pub lines_added: usize,
    pub lines_removed: usize,
}

#[derive(Serialize)]
pub struct Feature {
    pub name: String,
    pub uses: usize,
    pub files: usize,
}

#[derive(Serialize)]
pub struct Module {
    pub path: String,
    #[serde(flatten)]
    pub size: Size,
}

#[derive(Default, Serialize)]
pub struct Statistics {
    pub total: Size,
    pub features: Vec<Feature>,
    pub modules: Vec<Module>,
    pub needs_class_path: Vec<LeftFile>,
    pub cannot_expand: Vec<LeftFile>,
    pub obstacles: Vec<Obstacle>,
    pub rules: Vec<RuleCount>,
    /// The lines are counted for this style.
    pub style: &'static str,
    pub savings: Vec<Saving>,
    #[serde(skip)]
    pub files_with_lombok: Vec<PathBuf>,
}

/// With this rule too, so many lines fewer would be added.
#[derive(Serialize)]
pub struct Saving {
    pub rule: &'static str,
    pub lines: usize,
}

#[derive(Serialize)]
pub struct RuleCount {
    pub name: &'static str,
    pub applied: usize,
    /// Only the rules that explain themselves have these.
    pub candidates: Vec<Candidate>,
}

/// The sums, before they are put in order.
#[derive(Default)]
struct Sums {
    statistics: Statistics,
    /// Each has its uses and its files.
    features: BTreeMap<String, (usize, usize)>,
    modules: BTreeMap<String, Size>,
    rules: BTreeMap<Rule, (usize, Vec<Candidate>)>,
}

impl Size {
    pub fn add(&mut self, other: &Size) {
        self.uses += other.uses;
        self.files += other.files;
        self.lines_added += other.lines_added;
        self.lines_removed += other.lines_removed;
    }
}

impl Statistics {
    /// The obstacles, the style and the savings are for the caller to add.
    pub fn of(plan: &Plan, sources: &Sources) -> Result<Statistics, Diagnostic> {
        let mut sums = Sums::default();
        let measure = |source| Ok((source, measure(plan, source)?));
        try_in_order(plan.sources.iter().map(Box::as_ref), sources.jobs, measure, |(source, (counts, size))| {
            sums.add(&source.path, counts, &size, sources);
            ControlFlow::Continue(())
        })?;
        let Sums { mut statistics, features, modules, rules } = sums;
        statistics.features = features.into_iter().map(|(name, (uses, files))| Feature { name, uses, files }).collect();
        statistics.features.sort_by_key(|feature| Reverse(feature.uses));
        statistics.modules = modules.into_iter().map(|(path, size)| Module { path, size }).collect();
        let rule_count =
            |(rule, (applied, candidates)): (Rule, _)| RuleCount { name: rule.name(), applied, candidates };
        statistics.rules = rules.into_iter().map(rule_count).collect();
        Ok(statistics)
    }
}

impl Sums {
    fn add(&mut self, path: &Path, file: FileCounts, size: &Size, sources: &Sources) {
        if size.uses > 0 || size.lines_added > 0 {
            self.statistics.total.add(size);
            self.modules.entry(module_name(path, sources)).or_default().add(size);
        }
        self.statistics.files_with_lombok.extend((size.uses > 0).then(|| path.to_owned()));
        for (rule, count) in file.applied {
            self.rules.entry(rule).or_default().0 += count;
        }
        for (rule, candidate) in file.candidates {
            self.rules.entry(rule).or_default().1.push(candidate);
        }
        for (name, count) in file.features {
            let (uses, files) = self.features.entry(name).or_default();
            *uses += count;
            *files += 1;
        }
        match file.left {
            Some(left) if left.code == Problem::NeedsTypes.code() => self.statistics.needs_class_path.push(left),
            other => self.statistics.cannot_expand.extend(other),
        }
    }
}

fn measure(plan: &Plan, source: &PlannedSource) -> Result<(FileCounts, Size), Diagnostic> {
    let counts = plan.counts_of(source)?;
    let (lines_added, lines_removed) = plan.content_of(source)?.as_ref().map_or((0, 0), Change::lines);
    let size = Size { uses: counts.uses(), files: 1, lines_added, lines_removed };
    Ok((counts, size))
}

/// The folder of the nearest build file, or `.` for the current folder and for a file without a build.
fn module_name(file: &Path, sources: &Sources) -> String {
    let current_dir = &sources.current_dir;
    match sources.workspace.module_of(&current_dir.absolute(file).with_file_name("")) {
        Some(module) if !current_dir.starts_with(&module.root) => portable(current_dir.shown(&module.root)),
        _ => ".".to_owned(),
    }
}
