//! `--remove-dependency`: what becomes of the build files and of `lombok.config` once the sources are done.

mod java_users;
mod survey;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_8, WINDOWS_1252};
use rayon::ThreadPoolBuildError;

use super::source_file::unreadable;
use super::{Project, SourceFile, Walk};
use crate::build_files::{BuildFile, Removal};
use crate::diagnostic::{Diagnostic, Problem};
use crate::expand::{Expansion, Rewrite};
use crate::text::{Edit, Span};
pub use java_users::Freed;
use survey::Survey;

const MAX_NAMED_HOLDERS: usize = 5;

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
    /// The files that change or have something to report, in path order. Those to delete come last.
    pub fn remove_dependency(
        &self,
        walk: &Walk,
        freed: &Freed,
        jobs: usize,
    ) -> Result<Vec<SourceFile>, ThreadPoolBuildError> {
        let survey = self.survey(walk.roots(), freed, jobs)?;
        let selection = self.selection(walk);
        let mut sources: Vec<SourceFile> = survey.build_files.iter().map(|path| self.read_any_encoding(path)).collect();
        let files: Vec<BuildFile> = (survey.build_files.iter().zip(&sources))
            .map(|(path, source)| BuildFile {
                path: path.clone(),
                text: source.text.clone(),
                is_selected: selection.may_change(path),
            })
            .collect();
        let unread = files.iter().zip(&sources).filter(|(_, source)| !source.is_read).map(|(file, _)| &file.path);
        let users: Vec<PathBuf> = survey.users.iter().map(|(path, _)| path).chain(unread).cloned().collect();
        let removals = self.build_files.remove_lombok(&files, &users);

        let (mut in_the_way, mut keeping) = (HashSet::new(), HashSet::new());
        for ((file, source), removal) in files.iter().zip(&mut sources).zip(removals) {
            if removal.stays.is_some() || !removal.left.is_empty() {
                keeping.insert(file.path.as_path());
            }
            if selection.concerns(&file.path) && source.is_read {
                in_the_way.extend(removal.stays.iter().flat_map(|_| removal.holders.iter().cloned()));
                source.set_expansion(self.expansion_of(file, removal));
            }
        }
        sources.retain(|source| source.expansion.rewrite.is_some() || !source.expansion.diagnostics.is_empty());

        let users_to_show = survey.users.iter().filter(|(path, _)| in_the_way.contains(path));
        let stale_locks =
            survey.lock_files.iter().filter(|(path, _)| walk.covers(path) && !self.has_lombok_at(path, &keeping));
        let reports = (users_to_show.filter_map(|(path, found)| Some((path, found.as_ref()?))))
            .chain(stale_locks.chain(&survey.unreadable).map(|(path, found)| (path, found)));
        sources.extend(reports.map(|(path, found)| self.report(path, found)));
        sources.sort_by(|left, right| left.path.cmp(&right.path));

        let unused = self.unread_configs(&survey, &selection, &users, &keeping);
        sources.extend(unused.iter().map(|path| self.deletion(path)));
        Ok(sources)
    }

    fn selection<'a>(&'a self, walk: &'a Walk) -> Selection<'a> {
        let mut governing = HashSet::new();
        for root in walk.roots().iter().filter(|root| root.exists()) {
            governing.extend(self.build_files.module_of(root).iter().flat_map(|module| module.build_files.clone()));
            let top = self.top_of(root);
            governing.extend(self.configs_for(root).into_iter().filter(|config| config.starts_with(&top)));
        }
        let is_inside = walk.roots().iter().all(|root| root.starts_with(&self.current_dir));
        Selection { walk, governing, limit: is_inside.then_some(&self.current_dir) }
    }

    fn shown<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.current_dir).unwrap_or(path)
    }

    /// Only ASCII is looked for and only deletions are made, so any code page will do that keeps every byte.
    fn read_any_encoding(&self, path: &Path) -> SourceFile {
        let read = |encoding| match fs::File::open(path) {
            Ok(input) => SourceFile::read(self.shown(path), 0, input, encoding),
            Err(error) => SourceFile::unread(self.shown(path), unreadable(&error)),
        };
        Some(read(UTF_8))
            .filter(|file| !file.text.contains(char::REPLACEMENT_CHARACTER))
            .unwrap_or_else(|| read(WINDOWS_1252))
    }

    fn expansion_of(&self, file: &BuildFile, removal: Removal) -> Expansion {
        let Removal { edits, left: mut diagnostics, stays, holders } = removal;
        if let Some(span) = stays.filter(|_| diagnostics.is_empty()) {
            diagnostics.push(self.why_it_stays(span, &holders));
        }
        match Rewrite::of(&file.text, edits) {
            Ok(rewrite) => Expansion { rewrite, diagnostics, ..Expansion::default() },
            Err(diagnostic) => Expansion::failed(diagnostic),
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

    fn report(&self, path: &Path, found: &Diagnostic) -> SourceFile {
        let mut file = SourceFile::unread(self.shown(path), found.clone());
        file.text = fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).unwrap_or_default();
        file
    }

    fn deletion(&self, path: &Path) -> SourceFile {
        let mut file = self.read_any_encoding(path);
        if file.is_read {
            let edits = vec![Edit::delete(Span::new(0, file.text.len()))];
            file.set_expansion(Expansion {
                rewrite: Some(Rewrite { text: String::new(), edits, new_files: Vec::new() }),
                ..Expansion::default()
            });
            file.is_deleted = true;
        }
        file
    }

    /// Whether one of the build files that keep Lombok governs `path`.
    fn has_lombok_at(&self, path: &Path, keeping: &HashSet<&Path>) -> bool {
        let module = self.build_files.module_of(path);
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
