//! One attempt at the result: all changes, with the options that have made them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::authorship::{Author, Migrated};
use super::findings::Finding;
use super::toml_text::Choice;
use crate::base::diagnostic::{Diagnostic, FileDiagnostics};
use crate::base::snapshot::Snapshot;
use crate::config::ClassPathOption;
use crate::migration::plan::{ProblemKind, StoredChange};
use crate::migration::{self, Change, Expander, Goal, Observer, Plan, Task};
use crate::workspace::{CommandLine, FreshAnswer, Sources, UNLOMBOK_TOML, is_java};

pub struct Draft {
    pub sources: Sources,
    pub plan: Plan,
    /// These go by their absolute paths. Suppressions and the formatter change them after the plan.
    pub changes: BTreeMap<PathBuf, Change>,
    /// These of the changes have to come before that of any source.
    pub preparations: Vec<PathBuf>,
    /// The expansion has reported these, warnings too.
    pub problems: Vec<FileDiagnostics>,
    /// The user has asked for only a part of the project, and the rest needs Lombok.
    pub keeps_lombok: bool,
}

impl Observer for Vec<FileDiagnostics> {
    fn problem(&mut self, file: FileDiagnostics) {
        self.push(file);
    }
}

impl Draft {
    /// `tomls` create or edit each `unlombok.toml`. They have the flags that concern the style.
    pub fn new(
        mut command_line: CommandLine,
        answers: &[Arc<FreshAnswer>],
        tomls: Vec<Change>,
    ) -> Result<Draft, Diagnostic> {
        let options = &mut command_line.options;
        options.flags = std::mem::take(&mut options.flags).without_style();
        options.flags.class_path.get_or_insert(ClassPathOption::Auto);
        let absolute = |change: &Change| command_line.current_dir.absolute(change.path());
        options.planned_tomls = tomls.iter().map(|toml| (absolute(toml), toml.text().to_owned())).collect();
        let sources = Sources::with_answers(command_line, answers.to_vec())?;

        let roots = sources.selection.roots();
        let is_selective =
            roots.iter().any(|root| sources.configuration.options(root).is_ok_and(|it| it.is_selective()));
        let goal =
            Goal { removes_dependency: !is_selective, creates_missing: true, hides_missing: true, ..Goal::default() };
        let mut problems = Vec::new();
        let mut plan = migration::plan(&mut Expander::new(&sources, Task::Expand), goal, &mut problems)?;
        problems.extend(sources.configuration.take_warnings());

        let is_part =
            roots.iter().any(|root| sources.workspace.build_of(root).is_some_and(|top| !roots.contains(&top.root)));
        let mut keeps_lombok = is_selective;
        if let Some(removal) = &mut plan.removal {
            keeps_lombok = is_part && removal.held > 0;
            let blocking = removal.problems.drain(..).filter(|problem| !(is_part && problem.kind == ProblemKind::Held));
            problems.extend(blocking.map(|problem| problem.file));
        }
        let mut changes = Vec::new();
        for source in plan.rewritten() {
            changes.extend(plan.changes_of(source)?);
        }
        let tomls = if plan.tally.rewritten > 0 { tomls } else { Vec::new() };
        let preparations = tomls.iter().map(|toml| plan.current_dir.absolute(toml.path())).collect();
        changes.extend(tomls);
        changes.extend(plan.build_files.iter().chain(&plan.configs).cloned());
        let changes = changes.into_iter().map(|change| (plan.current_dir.absolute(change.path()), change)).collect();
        Ok(Draft { sources, plan, changes, preparations, problems, keeps_lombok })
    }

    /// Gives what keeps Lombok in a source or in the build.
    pub fn leftovers(&self) -> Vec<Finding> {
        self.problems.iter().flat_map(|file| Finding::of_problems(file, &self.sources.current_dir)).collect()
    }

    /// A key that `unlombok.toml` has already wins over a choice, which is then not written.
    pub fn has_taken(&self, choice: &Choice) -> bool {
        let tomls = self.changes.iter().filter(|(path, _)| path.ends_with(UNLOMBOK_TOML));
        tomls.map(|(_, toml)| toml.text().replace("\r\n", "\n")).any(|text| text.contains(&choice.comment()))
    }

    pub fn migrated(&self, path: &Path) -> Option<Migrated<'_>> {
        Migrated::of(self.changes.get(path).filter(|_| is_java(path))?)
    }

    /// Says who wrote the line of each finding, and finds the line of one that has only a member.
    pub fn attribute(&self, findings: &mut [Finding]) {
        findings.sort_by(|left, right| (&left.path, left.line).cmp(&(&right.path, right.line)));
        for alike in findings.chunk_by_mut(|left, right| left.path == right.path) {
            let Some(path) = alike[0].path.clone() else { continue };
            let Some(file) = self.migrated(&path) else {
                let author = path.is_file().then_some(Author::Person).filter(|_| !self.changes.contains_key(&path));
                let author = author
                    .or(matches!(self.changes.get(&path), Some(Change::Create { .. })).then_some(Author::Unlombok));
                alike.iter_mut().for_each(|finding| finding.author = author);
                continue;
            };
            for finding in alike {
                let named =
                    || file.generated().chain(&file.members).find(|it| Some(&it.name) == finding.member.as_ref());
                finding.line = finding.line.or_else(|| Some(file.line_of(named().or(file.members.first())?)));
                finding.author = finding.line.map(|line| file.author_of(line));
            }
        }
    }

    pub fn set_text(&mut self, path: &Path, text: String) {
        if let Some(change) = self.changes.remove(path) {
            self.changes.insert(path.to_owned(), change.with_text(text));
        }
    }

    pub fn set_bytes(&mut self, path: &Path, bytes: Vec<u8>) {
        if let Some(change) = self.changes.get(path) {
            self.set_text(path, Snapshot::of_bytes(path, bytes, change.file().encoding.clone()).text);
        }
    }

    /// Puts the final texts into the plan, so that a report counts those.
    pub fn update_plan(&mut self) -> Result<(), Diagnostic> {
        let Plan { sources, spool, current_dir, .. } = &mut self.plan;
        for source in sources {
            if let Some(Change::Edit { file, edits, .. }) = self.changes.get(&current_dir.absolute(&source.path)) {
                source.content = Some(StoredChange::edit(spool, file, edits)?);
            }
        }
        Ok(())
    }
}
