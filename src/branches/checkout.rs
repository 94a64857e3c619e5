//! The files of a commit in a temporary folder, where the rest of the program can read them as a project.

use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Component, Path, PathBuf};

use crate::base::diagnostic::Diagnostic;
use crate::base::git::{Repository, Tree};
use crate::base::parallel::in_order;
use crate::base::paths::portable;
use crate::base::process::ScratchFolder;
use crate::config::Options;
use crate::project::{Patterns, Project, SourceFile, SourcePath, Task, Typing, Walk};
use crate::workspace::BuildOptions;

/// These files lie above the checkout, so that nothing in the temporary folder has a say.
const STOPPERS: [(&str, &str); 2] = [("lombok.config", "config.stopBubbling = true\n"), ("unlombok.toml", "")];

/// What the command line says.
pub struct Setup<'a> {
    pub repository: &'a Repository,
    pub current_dir: &'a Path,
    /// Their paths are absolute.
    pub flags: Options,
    pub build: BuildOptions,
    pub patterns: Patterns<'a>,
    pub jobs: usize,
}

pub struct Checkout<'a> {
    setup: &'a Setup<'a>,
    _scratch: ScratchFolder,
    pub root: PathBuf,
    /// These are on disk. One that has been written over has no blob.
    files: Tree,
}

impl<'a> Checkout<'a> {
    pub fn of(setup: &'a Setup<'a>, tree: &Tree) -> Result<Checkout<'a>, Diagnostic> {
        let scratch = ScratchFolder::new()?;
        for (name, text) in STOPPERS {
            fs::write(scratch.path().join(name), text).map_err(Diagnostic::no_scratch_space)?;
        }
        let root = scratch.path().join("tree");
        let mut checkout = Checkout { setup, _scratch: scratch, root, files: Tree::new() };
        fs::create_dir(&checkout.root).map_err(Diagnostic::no_scratch_space)?;
        checkout.switch(tree)?;
        Ok(checkout)
    }

    pub fn switch(&mut self, tree: &Tree) -> Result<(), Diagnostic> {
        for path in self.files.keys().filter(|path| !tree.contains_key(*path)) {
            let file = self.root.join(path);
            fs::remove_file(&file).map_err(Diagnostic::no_scratch_space)?;
            // An empty folder would count as a module or a package, and might be in the way of a file.
            let mut folders = file.ancestors().skip(1).take_while(|folder| *folder != self.root);
            folders.all(|folder| fs::remove_dir(folder).is_ok());
        }
        let wanted: Tree = tree.clone().into_iter().filter(|(path, _)| is_checked_out(path)).collect();
        let stale = wanted.iter().filter(|(path, entry)| self.files.get(*path) != Some(entry));
        let (paths, blobs): (Vec<&String>, Vec<&str>) = stale.map(|(path, entry)| (path, entry.blob.as_str())).unzip();
        self.setup.repository.read_blobs(&blobs, |index, content| create(&self.root.join(paths[index]), content))?;
        self.files = wanted;
        Ok(())
    }

    /// The file has this content until the next switch.
    pub fn overwrite(&mut self, path: &str, mut content: &[u8]) -> Result<(), Diagnostic> {
        let Some(entry) = self.files.get_mut(path) else { return Ok(()) };
        entry.blob.clear();
        create(&self.root.join(path), &mut content).map_err(Diagnostic::no_scratch_space)
    }

    pub fn project(&self, flags: Options, task: Task) -> Project {
        let here = self.setup.current_dir.strip_prefix(&self.setup.repository.top).unwrap_or(Path::new(""));
        let mut project = Project::new(flags, self.root.join(here), self.setup.build.clone());
        project.task = task;
        project
    }

    pub fn walk(&self, project: &Project) -> Result<Walk, Diagnostic> {
        Walk::new(project, std::slice::from_ref(&self.root), self.setup.patterns, None)
    }

    /// Gives the path from the top of the repository.
    pub fn name_of(&self, project: &Project, file: &Path) -> String {
        let absolute = project.absolute(file);
        portable(absolute.strip_prefix(&self.root).unwrap_or(&absolute))
    }

    /// Runs the project's task on those of these files that are sources, and not excluded.
    pub fn each_source<T: Send>(
        &self,
        mut project: Project,
        paths: &[&str],
        keep: impl Fn(SourceFile) -> T + Sync,
    ) -> Result<Vec<(String, T)>, Diagnostic> {
        let walk = self.walk(&project)?;
        let files = paths.iter().map(|path| self.root.join(path));
        let files: Vec<PathBuf> = files.filter(|it| walk.covers(it) && walk.resources_around(it).is_none()).collect();
        project.typing = Some(Typing::new(files.clone(), 0));
        let work = |path: PathBuf| {
            let source = SourcePath { below_root: PathBuf::new(), path, is_second_name: false, resources: None };
            (self.name_of(&project, &source.path), keep(project.expand_file(&source)))
        };
        let mut results = Vec::new();
        let collect = |result: (String, T)| {
            results.push(result);
            ControlFlow::Continue(())
        };
        in_order(files.into_iter(), self.setup.jobs, work, collect)?;
        Ok(results)
    }
}

/// A commit may hold any name. Git has said what is tracked, so nothing is left to ignore.
fn is_checked_out(path: &str) -> bool {
    let is_plain = |part: Component| matches!(part, Component::Normal(name) if !name.eq_ignore_ascii_case(".git"));
    Path::new(path).components().all(is_plain) && !Path::new(path).ends_with(".gitignore")
}

fn create(path: &Path, content: &mut dyn Read) -> io::Result<()> {
    fs::create_dir_all(path.with_file_name(""))?;
    io::copy(content, &mut File::create(path)?).map(drop)
}
