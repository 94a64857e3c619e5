//! How large the migration is, and what stands in its way. `check --statistics` prints it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

use indicatif::HumanCount;
use serde::Serialize;

use super::messages::{counted, printable};
use crate::base::diagnostic::{Problem, Severity};
use crate::base::paths::portable;
use crate::base::text::diff;
use crate::base::text::lines::Positions;
use crate::config::Rule;
use crate::project::{Obstacle, Project, SourceFile};
use crate::rules::{Decision, Tidied};

/// What one file adds to the statistics.
pub struct FileCounts {
    pub path: PathBuf,
    features: BTreeMap<String, usize>,
    lines_added: usize,
    lines_removed: usize,
    left: Option<LeftFile>,
    applied: BTreeMap<Rule, usize>,
    candidates: Vec<(Rule, Candidate)>,
}

/// The worst reason why a file would stay as it is.
#[derive(Serialize)]
pub struct LeftFile {
    pub path: String,
    pub line: Option<usize>,
    pub code: &'static str,
    pub message: String,
}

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
    obstacles: Vec<ShownObstacle>,
    pub rules: Vec<RuleCount>,
}

#[derive(Serialize)]
pub struct RuleCount {
    pub name: &'static str,
    pub applied: usize,
    /// Only the rules that explain themselves have these.
    pub candidates: Vec<Candidate>,
}

#[derive(Serialize)]
pub struct Candidate {
    pub path: String,
    pub line: usize,
    pub name: String,
    /// This is `None` where the rule was applied.
    pub passed_over: Option<String>,
}

#[derive(Serialize)]
struct ShownObstacle {
    kind: &'static str,
    path: String,
    line: Option<usize>,
    message: String,
    help: String,
}

impl FileCounts {
    /// `None` for a file that has no part in the migration.
    pub fn of(file: &SourceFile) -> Option<FileCounts> {
        let expansion = &file.expansion;
        let blocking = expansion.diagnostics.iter().filter(|found| found.problem.severity() > Severity::Warning);
        // A class path is the remedy only where nothing else is in the way.
        let left = blocking.min_by_key(|found| found.problem == Problem::NeedsTypes).map(|found| LeftFile {
            path: portable(&file.path),
            line: found.span.map(|span| Positions::new(file.text()).at(span.start).0),
            code: found.problem.code(),
            message: found.cause.clone(),
        });
        if expansion.uses.is_empty() && left.is_none() && expansion.rewrite.is_none() {
            return None;
        }
        let mut features = BTreeMap::new();
        expansion.uses.iter().for_each(|found| *features.entry(found.feature.clone()).or_default() += 1);
        let hunks = expansion.rewrite.as_ref().map(|rewrite| diff::hunks(file.text(), &rewrite.text, &rewrite.edits));
        let lines = |sign| hunks.iter().flat_map(|hunks| hunks.lines()).filter(|line| line.starts_with(sign)).count();
        let tidied = if expansion.rewrite.is_some() { expansion.tidied.clone() } else { Tidied::default() };
        let candidate = |Decision { rule, name, place, obstacle }: Decision| {
            let line = Positions::new(file.text().trim_start_matches('\u{feff}')).at(place).0;
            (rule, Candidate { path: portable(&file.path), line, name, passed_over: obstacle })
        };
        let (applied, candidates) = (tidied.applied, tidied.decisions.into_iter().map(candidate).collect());
        Some(FileCounts {
            path: file.path.clone(),
            features,
            lines_added: lines('+'),
            lines_removed: lines('-'),
            left,
            applied,
            candidates,
        })
    }

    pub fn uses(&self) -> usize {
        self.features.values().sum()
    }
}

impl Size {
    fn add(&mut self, file: &FileCounts) {
        self.uses += file.uses();
        self.files += 1;
        self.lines_added += file.lines_added;
        self.lines_removed += file.lines_removed;
    }

    fn numbers(&self) -> [usize; 4] {
        [self.uses, self.files, self.lines_added, self.lines_removed]
    }
}

impl Statistics {
    pub fn of(files: Vec<FileCounts>, obstacles: Vec<Obstacle>, project: &Project) -> Statistics {
        let shown = |Obstacle { kind, path, line, cause, remedy }| ShownObstacle {
            kind,
            path: portable(&path),
            line,
            message: cause,
            help: remedy,
        };
        let mut statistics =
            Statistics { obstacles: obstacles.into_iter().map(shown).collect(), ..Statistics::default() };
        let mut features: BTreeMap<String, (usize, usize)> = BTreeMap::new();
        let mut modules: BTreeMap<String, Size> = BTreeMap::new();
        let mut rules: BTreeMap<Rule, (usize, Vec<Candidate>)> = BTreeMap::new();
        for file in files {
            if file.uses() > 0 || file.lines_added > 0 {
                statistics.total.add(&file);
                modules.entry(module_name(&file.path, project)).or_default().add(&file);
            }
            file.applied.into_iter().for_each(|(rule, count)| rules.entry(rule).or_default().0 += count);
            file.candidates.into_iter().for_each(|(rule, candidate)| rules.entry(rule).or_default().1.push(candidate));
            for (name, count) in file.features {
                let (uses, files) = features.entry(name).or_default();
                (*uses, *files) = (*uses + count, *files + 1);
            }
            match file.left {
                Some(left) if left.code == Problem::NeedsTypes.code() => statistics.needs_class_path.push(left),
                other => statistics.cannot_expand.extend(other),
            }
        }
        statistics.features = features.into_iter().map(|(name, (uses, files))| Feature { name, uses, files }).collect();
        statistics.features.sort_by_key(|feature| Reverse(feature.uses));
        statistics.modules = modules.into_iter().map(|(path, size)| Module { path, size }).collect();
        let rule_count =
            |(rule, (applied, candidates)): (Rule, _)| RuleCount { name: rule.name(), applied, candidates };
        statistics.rules = rules.into_iter().map(rule_count).collect();
        statistics
    }
}

/// The folder of the nearest build file, or `.` for the current folder and for a file without a build.
fn module_name(file: &Path, project: &Project) -> String {
    let module = project.workspace.module_of(&project.absolute(file).with_file_name(""));
    let root = module.as_ref().map_or(&project.current_dir, |module| &module.root);
    match root.strip_prefix(&project.current_dir) {
        _ if project.current_dir.starts_with(root) => ".".to_owned(),
        below => portable(below.unwrap_or(root)),
    }
}

impl Display for Statistics {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let mut parts = Vec::new();
        if self.total.uses > 0 {
            let features = self.features.iter().map(|feature| (feature.name.as_str(), [feature.uses, feature.files]));
            parts.push(table(["Uses", "Files"], "Feature", features));
            let modules = self.modules.iter().map(|module| (module.path.as_str(), module.size.numbers()));
            let total = (self.modules.len() > 1).then(|| ("(all)", self.total.numbers()));
            parts.push(table(["Uses", "Files", "Lines added", "Lines removed"], "Module", modules.chain(total)));
        }
        if !self.rules.is_empty() {
            parts.push(table(["Places"], "Rule", self.rules.iter().map(|rule| (rule.name, [rule.applied]))));
        }
        parts.extend(self.rules.iter().flat_map(list_candidates));
        parts.extend(list(&self.needs_class_path, "file needs a class path", "files need a class path"));
        parts.extend(list(&self.cannot_expand, "file can't be expanded", "files can't be expanded"));
        parts.extend(list_obstacles(&self.obstacles));
        out.write_str(&parts.join("\n"))
    }
}

/// The name comes last, so that its width on a terminal doesn't matter.
fn table<'a, const N: usize>(
    headings: [&str; N],
    name_heading: &'a str,
    rows: impl Iterator<Item = (&'a str, [usize; N])>,
) -> String {
    let rows = rows.map(|(name, numbers)| (name, numbers.map(|number| HumanCount(number as u64).to_string())));
    let rows: Vec<_> = [(name_heading, headings.map(str::to_owned))].into_iter().chain(rows).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|(_, cells)| cells[column].len()).max().unwrap_or(0));
    let line = |(name, cells): &(&str, [String; N])| {
        let cells: String = cells.iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}  ")).collect();
        format!("{cells}{}\n", printable(name))
    };
    rows.iter().map(line).collect()
}

fn list(files: &[LeftFile], one: &str, many: &str) -> Option<String> {
    let lines: String = files.iter().map(|file| entry(&file.path, file.line, &file.message)).collect();
    (!lines.is_empty()).then(|| format!("{}:\n{lines}", counted(files.len(), one, many)))
}

fn list_candidates(rule: &RuleCount) -> Vec<String> {
    let (mut applied, mut passed) = (String::new(), String::new());
    for Candidate { path, line, name, passed_over } in &rule.candidates {
        match passed_over {
            Some(reason) => passed += &entry(path, Some(*line), &format!("{name}: {reason}")),
            None => applied += &entry(path, Some(*line), name),
        }
    }
    let lists = [("applies to", applied), ("passes over", passed)].into_iter().filter(|(_, lines)| !lines.is_empty());
    lists.map(|(deed, lines)| format!("`{}` {deed}:\n{lines}", rule.name)).collect()
}

/// Obstacles in a row that have one remedy share it.
fn list_obstacles(obstacles: &[ShownObstacle]) -> Option<String> {
    let mut lines = String::new();
    for alike in obstacles.chunk_by(|left, right| left.help == right.help) {
        lines.extend(alike.iter().map(|obstacle| entry(&obstacle.path, obstacle.line, &obstacle.message)));
        lines += &format!("    help: {}\n", printable(&alike[0].help));
    }
    (!lines.is_empty()).then(|| format!("Before the migration can be merged:\n{lines}"))
}

fn entry(path: &str, line: Option<usize>, message: &str) -> String {
    let line = line.map(|line| format!(":{line}")).unwrap_or_default();
    format!("  {}{line}: {}\n", printable(path), printable(message))
}
