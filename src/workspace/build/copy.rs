//! A temporary copy of a project. A build writes all over its folder, so it runs here and not in the user's tree.

use std::fs::{self, File};
use std::mem;
use std::path::{Path, PathBuf};

use super::inputs::Inputs;
use super::launch::Launch;
use super::links::Links;
use crate::base::diagnostic::Diagnostic;
use crate::base::git;
use crate::base::paths::{normalize, portable};
use crate::base::process::{self, Finished, Progress, ScratchFolder};
use crate::base::secrets::without_arguments;

pub struct BuildCopy {
    /// This folder holds all that is copied, and the top of the repository.
    original: PathBuf,
    copy: PathBuf,
    /// A build that doesn't ask Git works all the same, so this is told only if the build fails.
    pub missing_history: Option<Diagnostic>,
    /// The user's arguments for the build, which may hold a password.
    arguments: Vec<String>,
    links: Option<Links>,
    scratch: ScratchFolder,
}

/// A copy as a build has left it. The files last as long as this value.
pub struct BuiltFiles {
    original: PathBuf,
    /// The build has run here.
    copy: PathBuf,
    folder: PathBuf,
    _scratch: ScratchFolder,
}

impl BuiltFiles {
    /// Gives where the build has put what the user's own would put at this path.
    pub fn path_of(&self, original: &Path) -> PathBuf {
        original.strip_prefix(&self.original).map_or_else(|_| original.to_owned(), |below| self.folder.join(below))
    }

    /// Takes a path that the build has written into one of its files.
    pub fn original_of(&self, path: &Path) -> Option<PathBuf> {
        Some(self.original.join(path.strip_prefix(&self.copy).ok()?))
    }
}

impl BuildCopy {
    /// Links are followed, so that the build cannot write through one.
    pub fn of(inputs: &Inputs) -> Result<BuildCopy, Diagnostic> {
        BuildCopy::new(inputs, None)
    }

    /// A link to another part of the repository stays one, and leads to that part of the copy. Git takes the copy for
    /// changed, whatever files it is given.
    pub fn for_revisions(inputs: &Inputs, repository: &Path) -> Result<BuildCopy, Diagnostic> {
        BuildCopy::new(inputs, Some(Links::of(repository).map_err(|error| Diagnostic::cannot_read(repository, error))?))
    }

    fn new(inputs: &Inputs, links: Option<Links>) -> Result<BuildCopy, Diagnostic> {
        let repository = git::repository_of(inputs.root());
        let paths = || inputs.files.iter().chain(&inputs.folders).map(PathBuf::as_path).chain(repository);
        let holds_all = |folder: &&Path| paths().all(|path| path.starts_with(folder));
        let original = inputs.root().ancestors().find(holds_all).unwrap_or(inputs.root()).to_owned();
        let scratch = ScratchFolder::new()?;
        // Gradle names a project after its folder.
        let copy = scratch.path().join(original.file_name().unwrap_or_default());
        let mut this =
            BuildCopy { original, copy, missing_history: None, arguments: inputs.arguments.clone(), links, scratch };
        this.fill(inputs)?;
        Ok(this)
    }

    /// Moves all that is in the copy elsewhere. So two builds run under one path, which they may write into their output.
    pub fn take_files(&mut self) -> Result<BuiltFiles, Diagnostic> {
        let (original, copy) = (self.original.clone(), self.copy.clone());
        let scratch = ScratchFolder::new()?;
        let folder = scratch.path().join("files");
        if process::retry(|| fs::rename(&copy, &folder).is_ok()) {
            return Ok(BuiltFiles { original, copy, folder, _scratch: scratch });
        }
        // Windows moves no folder while a file in it is open, as in a daemon of Gradle's. So the next build moves.
        self.copy = scratch.path().join(original.file_name().unwrap_or_default());
        Ok(BuiltFiles { original, folder: copy.clone(), copy, _scratch: mem::replace(&mut self.scratch, scratch) })
    }

    /// Copies the project anew, if the files have been taken.
    pub fn refill(&mut self, inputs: &Inputs) -> Result<(), Diagnostic> {
        if self.copy.exists() { Ok(()) } else { self.fill(inputs) }
    }

    /// Gives the place for a file of the project or a new one, or `None` if the copy has no such place.
    pub fn place_for(&self, inputs: &Inputs, path: &Path) -> Option<PathBuf> {
        let is_new = !path.exists() && path.ancestors().any(|folder| inputs.folders.contains(folder));
        (is_new || inputs.files.contains(path)).then(|| self.path_of(path))
    }

    /// Gives the copy the files of a commit, and tells in which of the user's files that differs.
    pub fn rewind(&self, repository: &Path, commit: &str) -> Result<Vec<PathBuf>, Diagnostic> {
        let changed = git::rewind_copy(repository, commit, &self.path_of(repository))?;
        if let Some(links) = &self.links {
            changed.iter().try_for_each(|path| links.mend(path, &|path| self.path_of(path)))?;
        }
        Ok(changed)
    }

    fn fill(&mut self, inputs: &Inputs) -> Result<(), Diagnostic> {
        let place = |path: &Path| self.path_of(&self.links.as_ref().map_or(path.to_owned(), |it| it.resolve(path)));
        let parents = inputs.files.iter().filter_map(|file| file.parent()).filter(|it| !inputs.folders.contains(*it));
        for folder in inputs.folders.iter().map(PathBuf::as_path).chain(parents) {
            fs::create_dir_all(place(folder)).map_err(Diagnostic::no_scratch_space)?;
        }
        // A file that can't be read matters only if the build needs it, and then the build says so.
        for file in inputs.files.iter().filter(|file| File::open(file).is_ok()) {
            let place = place(file);
            if file.is_symlink() {
                fs::create_dir_all(place.with_file_name("")).map_err(Diagnostic::no_scratch_space)?;
            }
            if !place.exists() {
                fs::copy(file, place).map_err(Diagnostic::no_scratch_space)?;
            }
        }
        if let Some(links) = &self.links {
            let mut all = inputs.folders.iter().chain(&inputs.files);
            all.try_for_each(|path| links.copy(path, &|path| self.path_of(path)))
                .map_err(Diagnostic::no_scratch_space)?;
        }
        if let Some(repository) = git::repository_of(inputs.root()) {
            self.missing_history = git::share_history(repository, &self.path_of(repository)).err();
            if self.links.is_some() && self.missing_history.is_none() {
                let copy = self.path_of(repository);
                git::mark_as_dirty(&copy).map_err(|reason| Diagnostic::cannot_read(&copy, reason))?;
            }
        }
        Ok(())
    }

    pub fn path_of(&self, original: &Path) -> PathBuf {
        original.strip_prefix(&self.original).map_or_else(|_| original.to_owned(), |below| self.copy.join(below))
    }

    /// Gives `None` for a path outside the copy.
    pub fn original_of(&self, path: &Path) -> Option<PathBuf> {
        Some(normalize(&self.original.join(path.strip_prefix(&self.copy).ok()?)))
    }

    /// Fails where a build writes outside the copy, since both builds would then write to one place.
    pub fn original_of_output(&self, folder: &Path) -> Result<PathBuf, Diagnostic> {
        self.original_of(folder).ok_or_else(|| {
            let cause = format!("the build writes to {}, which is outside the project", folder.display());
            Diagnostic::cannot_build_both(cause)
        })
    }

    /// Runs a build. Its output has the user's paths in place of the copy's.
    pub fn run(&self, build: &Launch, announcement: &str, progress: &dyn Progress) -> Result<Finished, Diagnostic> {
        let Finished { succeeded, output } = build.start(|command, remark| {
            let (show, arguments) = (progress.announce(&format!("{announcement}{remark}")), self.arguments.clone());
            let show_line = Box::new(move |line: &str| show(&without_arguments(line, &arguments)));
            process::run_showing(git::forget_repository(command), show_line)
        })?;
        Ok(Finished { succeeded, output: self.with_original_paths(&output) })
    }

    pub fn with_original_paths(&self, text: &str) -> String {
        let text = text.replace(&*self.copy.to_string_lossy(), &self.original.to_string_lossy());
        if !cfg!(windows) {
            return text;
        }
        // Maven and Kotlin print the path of a URI, as in `/C:/work/A.java`.
        let (copy, original) = (portable(&self.copy), portable(&self.original));
        text.replace(&format!("/{copy}"), &original).replace(&copy, &original)
    }
}

#[cfg(all(test, windows))]
mod tests {
    use std::os::windows::fs::OpenOptionsExt;

    use super::*;
    use crate::workspace::Workspace;

    /// This flag lets a folder be opened.
    const FILE_FLAG_BACKUP_SEMANTICS: u32 = 0x0200_0000;

    #[test]
    fn a_copy_that_a_daemon_holds_stays_where_it_is() {
        let project = ScratchFolder::new().unwrap();
        fs::write(project.path().join("build.gradle"), "").unwrap();
        let workspace = Workspace::default();
        let inputs = Inputs::of(&workspace, &workspace.module_of(project.path()).unwrap(), &[]);
        let (mut copy, output) = (BuildCopy::of(&inputs).unwrap(), project.path().join("output"));
        let first = copy.path_of(project.path());
        fs::write(copy.path_of(&output), "built").unwrap();
        let mut options = File::options();
        let _held = options.read(true).share_mode(3).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(&first).unwrap();

        let built = copy.take_files().unwrap();
        copy.refill(&inputs).unwrap();
        assert_eq!(built.path_of(project.path()), first);
        assert_eq!(fs::read_to_string(built.path_of(&output)).unwrap(), "built");
        assert!(copy.path_of(&project.path().join("build.gradle")).is_file() && !copy.path_of(&output).exists());
    }
}
