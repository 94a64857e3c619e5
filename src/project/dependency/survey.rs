//! Looks through all of a build, whatever the command line names or Git ignores, for what still needs Lombok.

use std::collections::BTreeSet;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::java_users::{JavaNeeds, MigratedFiles};
use super::mentions::{self, Effect, Kind, Line};
use crate::base::diagnostic::Diagnostic;
use crate::base::git;
use crate::base::parallel::in_order;
use crate::base::text::lines;
use crate::project::config_files::FILE_NAME;
use crate::project::{Project, Skipped, Walk};
use crate::workspace::{Scope, is_build_file, is_java, walk};

/// No template, script or hand-written source is larger.
const MAX_BYTES: u64 = 4 << 20;
/// A build in a subfolder is run from these folders of its repository too.
const CI_FOLDERS: [&str; 3] = [".github", ".circleci", ".gitlab"];

/// All paths are absolute.
#[derive(Default)]
pub struct Survey {
    pub build_files: BTreeSet<PathBuf>,
    pub configs: Vec<PathBuf>,
    pub java_files: Vec<(PathBuf, JavaNeeds)>,
    /// These mention Lombok, and are neither build files nor documents.
    pub texts: Vec<TextFile>,
    pub absent_modules: Vec<PathBuf>,
    pub unreadable: Vec<Skipped>,
    /// The user has marked these as unrelated, though they use Lombok and lie in a root that the build compiles.
    pub compiled_unrelated: Vec<PathBuf>,
}

pub struct TextFile {
    pub path: PathBuf,
    pub text: String,
    pub kind: Kind,
    pub lines: Vec<Line>,
}

/// The files of the builds that a command line touches.
#[derive(Default)]
pub struct Listing {
    pub build_files: BTreeSet<PathBuf>,
    others: BTreeSet<PathBuf>,
    unrelated: Vec<PathBuf>,
    tops: Vec<PathBuf>,
    unreadable: Vec<Skipped>,
}

impl Project {
    pub(super) fn survey(&self, selected: &Walk, migrated: &MigratedFiles, jobs: usize) -> Result<Survey, Diagnostic> {
        let Listing { build_files, mut others, unrelated, tops, unreadable } = self.list_builds(selected);
        others.extend(tops.iter().flat_map(|top| files_above(top)).filter(|it| !selected.is_unrelated(it, false)));
        let (configs, others): (Vec<&PathBuf>, _) =
            others.difference(&build_files).partition(|it| it.ends_with(FILE_NAME));
        let mut survey = Survey { configs: configs.into_iter().cloned().collect(), unreadable, ..Survey::default() };
        let absent = tops.iter().flat_map(|top| self.workspace.absent_modules(top));
        survey.absent_modules = absent.filter(|module| !selected.is_unrelated(module, true)).collect();

        let modules = build_files.iter().filter_map(|file| self.workspace.module_of(file.parent()?));
        let included_builds: BTreeSet<PathBuf> = modules.flat_map(|module| module.included_builds.clone()).collect();
        let read = |path: &PathBuf| {
            let is_in_included_build = path.ancestors().any(|folder| included_builds.contains(folder));
            let needs = is_java(path).then(|| (path.clone(), self.needs_of(path, migrated)));
            (
                needs,
                if is_java(path) && !is_in_included_build { None } else { TextFile::read(path, is_in_included_build) },
            )
        };
        in_order(others.into_iter(), jobs, read, |(needs, text)| {
            survey.java_files.extend(needs.filter(|(_, needs)| needs.lombok || needs.spotbugs_annotations));
            survey.texts.extend(text);
            ControlFlow::Continue(())
        })?;
        drop_what_git_ignores(&mut survey.texts);

        let is_compiled = |file: &PathBuf| {
            let set = file.parent().and_then(|folder| self.workspace.source_set_of(folder));
            set.is_some_and(|set| set.roots.iter().any(|root| file.starts_with(root)))
        };
        let compiled = unrelated.into_iter().filter(|file| is_java(file) && is_compiled(file));
        survey.compiled_unrelated = compiled.filter(|file| self.needs_of(file, migrated).lombok).collect();
        Ok(Survey { build_files, ..survey })
    }

    pub(super) fn list_builds(&self, selected: &Walk) -> Listing {
        let mut listing = Listing::default();
        let mut pending: Vec<PathBuf> =
            selected.roots().iter().filter(|root| root.exists()).map(|root| self.top_of(root)).collect();
        while let Some(top) = pending.pop() {
            if listing.tops.iter().any(|done| top.starts_with(done)) {
                continue;
            }
            for path in files_below(&top, &mut listing.unreadable) {
                let is_program = is_java(&path) || is_build_file(&path) || path.ends_with(FILE_NAME);
                // Test data is never compiled, and a sample project's build is not this one.
                if is_program && selected.resources_around(&path).is_some() {
                    continue;
                }
                if selected.is_unrelated(&path, false) {
                    listing.unrelated.push(path);
                } else if is_build_file(&path) {
                    pending.extend(self.note_build_file(path, &mut listing.build_files));
                } else {
                    listing.others.insert(path);
                }
            }
            listing.tops.push(top);
        }
        listing.unreadable.retain(|(path, _)| !selected.is_unrelated(path, true));
        listing
    }

    /// Gives the folder of the whole build that a path is part of, or else the path.
    pub(super) fn top_of(&self, path: &Path) -> PathBuf {
        self.workspace.module_of(path).map_or_else(|| path.to_owned(), |module| self.workspace.outermost(&module))
    }

    /// Returns the other folders that the file's module reaches into.
    fn note_build_file(&self, path: PathBuf, build_files: &mut BTreeSet<PathBuf>) -> Vec<PathBuf> {
        let module = self.workspace.module_of(&path);
        build_files.insert(path);
        let Some(module) = module else { return Vec::new() };
        build_files.extend(module.build_files.iter().cloned());
        // A parent beside the module may have more children beside it.
        let shared =
            module.build_files.iter().filter_map(|file| module.root.ancestors().find(|dir| file.starts_with(dir)));
        let shared = shared.filter(|dir| dir.parent().is_some()).map(Path::to_owned);
        shared.chain(module.outside_folders().filter(|folder| folder.is_dir()).cloned()).collect()
    }
}

impl TextFile {
    pub fn worst_effect(&self) -> Effect {
        self.lines.iter().map(|line| line.effect).min().unwrap_or(Effect::None)
    }

    pub fn lines_with(&self, effect: Effect) -> impl Iterator<Item = &str> {
        self.lines.iter().filter(move |line| line.effect == effect).map(|line| self.text_of(line))
    }

    pub fn text_of(&self, line: &Line) -> &str {
        &self.text[lines::start(&self.text, line.span.start)..lines::end(&self.text, line.span.start)]
    }

    /// Gives `None` for a file that has nothing to say about Lombok.
    fn read(path: &Path, is_in_included_build: bool) -> Option<TextFile> {
        fs::metadata(path).ok().filter(|file| file.len() <= MAX_BYTES)?;
        let bytes = fs::read(path).ok().filter(|bytes| !bytes.contains(&0))?;
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let kind = Kind::of(path, &text, is_in_included_build)?;
        let lines = mentions::lines_in(&text, kind, is_java(path));
        (!lines.is_empty()).then(|| TextFile { path: path.to_owned(), text, kind, lines })
    }
}

fn files_below(top: &Path, failures: &mut Vec<Skipped>) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in walk(top, Scope::LombokUsers, |_| true) {
        match entry {
            Ok(entry) => files.extend(entry.file_type().is_file().then(|| entry.into_path())),
            // A broken or circular link hides nothing.
            Err(error) => match (error.path().filter(|path| !path.is_symlink()), error.io_error()) {
                (Some(path), Some(cause)) => failures.push((path.to_owned(), Diagnostic::unreadable(cause))),
                _ => continue,
            },
        }
    }
    files
}

/// Gives the scripts and workflows between a build and the top of its repository.
fn files_above(top: &Path) -> Vec<PathBuf> {
    let Some(repository) = git::repository_of(top) else { return Vec::new() };
    let folders = top.ancestors().skip(1).take_while(|folder| folder.starts_with(repository));
    let is_wanted = |entry: &walkdir::DirEntry| {
        entry.file_type().is_file() || entry.depth() > 1 || CI_FOLDERS.iter().any(|name| entry.file_name() == *name)
    };
    let entries = folders.flat_map(|folder| walk(folder, Scope::LombokUsers, is_wanted)).flatten();
    let files = entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path);
    files.filter(|file| !is_java(file) && !is_build_file(file) && !file.ends_with(FILE_NAME)).collect()
}

/// An ignored file, such as an IDE's, is nobody else's concern, unless the build may compile what it holds.
fn drop_what_git_ignores(texts: &mut Vec<TextFile>) {
    let repositories: BTreeSet<&Path> = texts.iter().filter_map(|file| git::repository_of(&file.path)).collect();
    let ignored: BTreeSet<PathBuf> =
        repositories.into_iter().flat_map(|it| git::ignored(it).unwrap_or_default()).collect();
    texts.retain(|file| file.kind == Kind::Source || !file.path.ancestors().any(|it| ignored.contains(it)));
}
