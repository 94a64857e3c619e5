//! Looks through all of a build, whatever the command line names or git ignores, for what still needs Lombok.

use std::collections::BTreeSet;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use memchr::memmem;
use rayon::ThreadPoolBuildError;

use super::MigratedFiles;
use crate::diagnostic::{Diagnostic, Problem};
use crate::project::config_files::FILE_NAME;
use crate::project::{Project, Skipped, Walk, in_order};
use crate::workspace::{Scope, is_build_file, is_document, is_java, walk};

/// No template or hand-written source is larger.
const MAX_BYTES: u64 = 4 << 20;
pub const LOCK_FILE: &str = "gradle.lockfile";

/// All paths are absolute.
#[derive(Default)]
pub struct Survey {
    pub build_files: BTreeSet<PathBuf>,
    pub configs: Vec<PathBuf>,
    /// The sources that need Lombok, and where those that are not Java say so.
    pub users: Vec<(PathBuf, Option<Diagnostic>)>,
    pub lock_files: Vec<(PathBuf, Diagnostic)>,
    pub unreadable: Vec<Skipped>,
}

impl Project {
    pub(super) fn survey(
        &self,
        selected: &Walk,
        migrated: &MigratedFiles,
        jobs: usize,
    ) -> Result<Survey, ThreadPoolBuildError> {
        let mut survey = Survey::default();
        let mut others = BTreeSet::new();
        let mut surveyed: Vec<PathBuf> = Vec::new();
        let mut pending: Vec<PathBuf> =
            selected.roots().iter().filter(|root| root.exists()).map(|root| self.top_of(root)).collect();
        while let Some(top) = pending.pop() {
            if surveyed.iter().any(|done| top.starts_with(done)) {
                continue;
            }
            for module in self.workspace.absent_modules(&top) {
                let cause = "the build declares this module, but it is not on disk, and it may need Lombok";
                let absent = Problem::StillInBuild.in_file(cause, "check it out, or take it out of the build");
                survey.users.push((module, Some(absent)));
            }
            for path in files_below(&top, &mut survey.unreadable) {
                let is_program = is_java(&path) || is_build_file(&path) || path.ends_with(FILE_NAME);
                // Test data is never compiled, and a sample project's build is not this one.
                if is_program && selected.resources_around(&path).is_some() {
                    continue;
                }
                if is_build_file(&path) {
                    pending.extend(self.note_build_file(path, &mut survey.build_files));
                } else {
                    others.insert(path);
                }
            }
            surveyed.push(top);
        }

        let others: Vec<&PathBuf> = others.difference(&survey.build_files).collect();
        let named =
            |name: &'static str| others.iter().filter(move |path| path.ends_with(name)).map(|path| path.to_path_buf());
        survey.configs = named(FILE_NAME).collect();
        survey.lock_files = named(LOCK_FILE).filter_map(|path| Some((path.clone(), lock_on_lombok(&path)?))).collect();
        let user = |path: &PathBuf| match path.extension() {
            Some(extension) if extension == "java" => self.needs_lombok(path, migrated).then(|| (path.clone(), None)),
            _ => Some((path.clone(), Some(use_outside_java(path)?))),
        };
        in_order(others.into_iter(), jobs, user, |found| {
            survey.users.extend(found);
            ControlFlow::Continue(())
        })?;
        // What can't be read may need Lombok.
        survey.users.extend(survey.unreadable.iter().map(|(path, _)| (path.clone(), None)));
        Ok(survey)
    }

    /// The folder of the whole build that a path is part of, or else the path.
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

/// Finds Lombok in a source of another language, in a template, or in the code of a Gradle plugin.
fn use_outside_java(path: &Path) -> Option<Diagnostic> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let is_template = path.file_stem().is_some_and(|stem| stem.as_encoded_bytes().ends_with(b".java"))
        && path.components().any(|part| part.as_os_str() == "resources");
    if is_document(path) && !is_template {
        return None;
    }
    let is_source = ["kt", "kts", "groovy", "scala", "aj"].contains(&&*extension);
    let signs = ["import lombok.", "import static lombok.", "@lombok.", "org.projectlombok:", "io.freefair.lombok"];
    let (cause, remedy) = if is_source {
        ("this source uses Lombok, and only Java can be expanded", "take Lombok out of it by hand, and run again")
    } else {
        ("this looks like a template for code that uses Lombok", "have it write plain Java, and run again")
    };
    first_of(path, if is_source { &signs } else { &signs[..3] }, cause, remedy)
}

fn lock_on_lombok(path: &Path) -> Option<Diagnostic> {
    let cause = "Gradle will refuse to build without Lombok while its lock state names it";
    first_of(path, &["org.projectlombok:"], cause, "run `gradle dependencies --write-locks`")
}

/// The span is one of the file's text as `String::from_utf8_lossy` reads it.
fn first_of(path: &Path, signs: &[&str], cause: &str, remedy: &str) -> Option<Diagnostic> {
    fs::metadata(path).ok().filter(|file| file.len() <= MAX_BYTES)?;
    let bytes = fs::read(path).ok().filter(|bytes| memmem::find(bytes, b"lombok").is_some() && !bytes.contains(&0))?;
    let text = String::from_utf8_lossy(&bytes);
    let (start, sign) = signs.iter().filter_map(|sign| Some((text.find(sign)?, sign))).min()?;
    Some(Problem::StillInBuild.at((start..start + sign.len()).into(), cause, remedy))
}
