//! `--remove-dependency`: what becomes of the build files and of `lombok.config` once the sources are done.

mod java_users;
mod survey;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::ThreadPoolBuildError;

use super::{Project, Walk};
use crate::diagnostic::{Diagnostic, FileDiagnostics, Problem};
use crate::expand::Rewrite;
use crate::plan::{Change, Plan, Snapshot};
use crate::text::{Encoding, Span};
use crate::workspace::{BuildFile, Removal};
pub use java_users::MigratedFiles;
use survey::Survey;

const MAX_NAMED_HOLDERS: usize = 5;

#[derive(Default)]
pub struct DependencyRemoval {
    /// The edits are in path order, and the deletions follow them.
    pub plan: Plan,
    /// These files stay as they are, or are in the way of others.
    pub problems: Vec<FileDiagnostics>,
}

/// Which files the command line lets change: those below its paths, and those above that govern them.
struct Selection<'a> {
    walk: &'a Walk,
    governing: HashSet<PathBuf>,
    /// A diff can't reach above the current folder, so from a folder inside a build nothing above it changes.
    limit: Option<&'a Path>,
}

impl Selection<'_> {
    fn concerns(&self, path: &Path) -> bool {
        self.walk.covers(path) || (self.governing.contains(path) && !self.walk.excludes(path))
    }

    fn may_change(&self, path: &Path) -> bool {
        self.concerns(path) && self.limit.is_none_or(|limit| path.starts_with(limit))
    }
}

impl Project {
    pub fn remove_dependency(
        &self,
        walk: &Walk,
        migrated: &MigratedFiles,
        jobs: usize,
    ) -> Result<DependencyRemoval, ThreadPoolBuildError> {
        let mut survey = self.survey(walk, migrated, jobs)?;
        let selection = self.selection(walk);
        let mut outcome = DependencyRemoval::default();
        let mut users: Vec<PathBuf> = survey.users.iter().map(|(path, _)| path.clone()).collect();
        let (mut files, mut snapshots) = (Vec::new(), Vec::new());
        for path in &survey.build_files {
            match self.read_build_file(path) {
                Ok(snapshot) => {
                    let (text, is_selected) = (snapshot.text.clone(), selection.may_change(path));
                    files.push(BuildFile { path: path.clone(), text, is_selected });
                    snapshots.push(snapshot);
                }
                Err(diagnostic) => {
                    users.push(path.clone());
                    survey.unreadable.push((path.clone(), diagnostic));
                }
            }
        }
        let removals = self.workspace.remove_lombok(&files, &users);

        let (mut in_the_way, mut keeping) = (HashSet::new(), HashSet::new());
        for ((file, snapshot), removal) in files.iter().zip(snapshots).zip(removals) {
            if removal.stays.is_some() || !removal.left.is_empty() {
                keeping.insert(file.path.as_path());
            }
            if selection.concerns(&file.path) {
                in_the_way.extend(removal.stays.iter().flat_map(|_| removal.holders.iter().cloned()));
                self.add_removal(snapshot, removal, &mut outcome);
            }
        }

        let users_to_show = survey.users.iter().filter(|(path, _)| in_the_way.contains(path));
        let stale_locks =
            survey.lock_files.iter().filter(|(path, _)| walk.covers(path) && !self.has_lombok_at(path, &keeping));
        let reports = (users_to_show.filter_map(|(path, found)| Some((path, found.as_ref()?))))
            .chain(stale_locks.chain(&survey.unreadable).map(|(path, found)| (path, found)));
        outcome.problems.extend(reports.map(|(path, found)| self.report(path, found)));
        outcome.problems.sort_by(|left, right| left.path.cmp(&right.path));
        outcome.plan.changes.sort_by(|left, right| left.path().cmp(right.path()));

        for config in self.unread_configs(&survey, &selection, &users, &keeping) {
            match self.read_build_file(&config) {
                Ok(file) => outcome.plan.changes.push(Change::Delete { file }),
                Err(diagnostic) => outcome.problems.push(self.report(&config, &diagnostic)),
            }
        }
        Ok(outcome)
    }

    fn selection<'a>(&'a self, walk: &'a Walk) -> Selection<'a> {
        let mut governing = HashSet::new();
        for root in walk.roots().iter().filter(|root| root.exists()) {
            governing.extend(self.workspace.module_of(root).iter().flat_map(|module| module.build_files.clone()));
            let top = self.top_of(root);
            governing.extend(self.configs_for(root).into_iter().filter(|config| config.starts_with(&top)));
        }
        let is_inside = walk.roots().iter().all(|root| root.starts_with(&self.current_dir));
        Selection { walk, governing, limit: is_inside.then_some(&self.current_dir) }
    }

    fn read_build_file(&self, path: &Path) -> Result<Arc<Snapshot>, Diagnostic> {
        Ok(Arc::new(Snapshot::of_file(self.shown(path), |_| Encoding::UTF_8)?.keeping_every_byte()))
    }

    fn add_removal(&self, file: Arc<Snapshot>, removal: Removal, outcome: &mut DependencyRemoval) {
        let Removal { edits, left: mut diagnostics, stays, holders } = removal;
        if let Some(span) = stays
            && diagnostics.is_empty()
        {
            diagnostics.push(self.why_it_stays(span, &holders));
        }
        let rewrite = Rewrite::of(&file.text, edits).and_then(|rewrite| {
            rewrite.iter().try_for_each(|rewrite| file.check_writable([&rewrite.text].into_iter()))?;
            Ok(rewrite)
        });
        match rewrite {
            Ok(Some(Rewrite { text, edits, .. })) => {
                outcome.plan.changes.push(Change::Edit { file: Arc::clone(&file), text, edits });
            }
            Ok(None) => {}
            Err(diagnostic) => diagnostics.push(diagnostic),
        }
        if !diagnostics.is_empty() {
            outcome.problems.push(FileDiagnostics { path: file.path.clone(), text: file.text.clone(), diagnostics });
        }
    }

    fn why_it_stays(&self, entry: Span, holders: &[PathBuf]) -> Diagnostic {
        if holders.is_empty() {
            let cause = "Lombok stays in this file, which is above the current folder";
            return Problem::StillInBuild.at(entry, cause, "run again from its folder");
        }
        let named = holders.iter().take(MAX_NAMED_HOLDERS).map(|path| self.shown(path).display().to_string());
        let more = holders.len().checked_sub(MAX_NAMED_HOLDERS + 1).map(|more| format!("and {} more", more + 1));
        let cause = format!("Lombok stays in this file for {}", named.chain(more).collect::<Vec<_>>().join(", "));
        Problem::StillInBuild.at(
            entry,
            cause,
            "take Lombok out of what is named here, or add it to the paths, and run again",
        )
    }

    fn report(&self, path: &Path, found: &Diagnostic) -> FileDiagnostics {
        let text = fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).unwrap_or_default();
        FileDiagnostics { path: self.shown(path).to_owned(), text, diagnostics: vec![found.clone()] }
    }

    /// Whether one of the build files that keep Lombok governs `path`.
    fn has_lombok_at(&self, path: &Path, keeping: &HashSet<&Path>) -> bool {
        let module = self.workspace.module_of(path);
        module.is_some_and(|module| module.build_files.iter().any(|file| keeping.contains(file.as_path())))
    }

    /// The config files that Lombok reads for the sources at `path`, imported ones too.
    fn configs_for(&self, path: &Path) -> Vec<PathBuf> {
        let chain = self.folders.config_files.for_folder(path).unwrap_or_default();
        chain.iter().map(|config| config.path.clone()).collect()
    }

    /// A config is read for as long as a source below it uses Lombok or is compiled with it.
    fn unread_configs(
        &self,
        survey: &Survey,
        selection: &Selection,
        users: &[PathBuf],
        keeping: &HashSet<&Path>,
    ) -> Vec<PathBuf> {
        let folder = |path: &Path| path.with_file_name("");
        let stays = |config: &&PathBuf| !selection.may_change(config) || self.has_lombok_at(config, keeping);
        let readers = (users.iter().chain(survey.configs.iter().filter(stays)).map(PathBuf::as_path))
            .chain(keeping.iter().copied());
        let mut passed: HashSet<PathBuf> = readers.flat_map(|reader| self.configs_for(&folder(reader))).collect();
        // An import can name any file, or one inside an archive.
        let is_config = |path: &Path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            (name.contains("lombok") || name.ends_with(".config"))
                && path.symlink_metadata().is_ok_and(|file| file.is_file())
        };
        // An imported file goes first, since a run after a kill finds it only through its importer.
        let all = survey.configs.iter().flat_map(|config| self.configs_for(&folder(config)).into_iter().rev());
        all.filter(|config| passed.insert(config.clone()) && selection.may_change(config) && is_config(config))
            .collect()
    }
}
