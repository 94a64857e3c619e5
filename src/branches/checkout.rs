//! The files of a commit in a temporary folder, where the rest of the program can read them as a project.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use crate::base::diagnostic::Diagnostic;
use crate::base::git::{Repository, Tree};
use crate::base::parallel::map_in_order;
use crate::base::paths::{CurrentDir, portable};
use crate::base::process::ScratchFolder;
use crate::config::Options;
use crate::migration::{Expander, SourceFile, Task};
use crate::workspace::{CommandLine, Note, Notes, Paths, RunOptions, SourcePath, Sources};

/// These files lie above the checkout, so that nothing in the temporary folder has a say.
const STOPPERS: [(&str, &str); 2] = [("lombok.config", "config.stopBubbling = true\n"), ("unlombok.toml", "")];

pub struct Setup<'a> {
    pub repository: &'a Repository,
    /// The paths among its flags are absolute.
    pub command_line: CommandLine,
    /// What the user has to hear of the work on all checkouts.
    pub notes: &'a Notes,
}

impl Setup<'_> {
    pub fn flags(&self) -> &Options {
        &self.command_line.options.flags
    }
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

    /// Gives the checkout as a project, with these flags in place of the user's.
    pub fn sources(&self, flags: &Options) -> Result<Sources, Diagnostic> {
        self.sources_with(RunOptions { flags: flags.clone(), ..RunOptions::default() })
    }

    /// Does the same with the user's flags, whatever they select.
    pub fn sources_with_all_features(&self) -> Result<Sources, Diagnostic> {
        self.sources_with(RunOptions {
            flags: self.setup.flags().clone(),
            takes_all_features: true,
            ..RunOptions::default()
        })
    }

    fn sources_with(&self, options: RunOptions) -> Result<Sources, Diagnostic> {
        let Setup { repository, command_line, .. } = self.setup;
        let here = command_line.current_dir.strip_prefix(&repository.top).unwrap_or(Path::new(""));
        Sources::new(CommandLine {
            current_dir: CurrentDir(self.root.join(here)),
            paths: Paths::Named(vec![self.root.clone()]),
            options,
            ..command_line.clone()
        })
    }

    /// Gives the path from the top of the repository.
    pub fn name_of(&self, sources: &Sources, file: &Path) -> String {
        let absolute = sources.current_dir.absolute(file);
        portable(absolute.strip_prefix(&self.root).unwrap_or(&absolute))
    }

    /// Runs the task on those of these files that are sources, and not excluded.
    pub fn each_source<T: Send>(
        &self,
        sources: &Sources,
        task: Task,
        paths: &[&str],
        keep: impl Fn(SourceFile) -> T + Sync,
    ) -> Result<Vec<(String, T)>, Diagnostic> {
        let is_source =
            |file: &PathBuf| sources.selection.covers(file) && sources.selection.resources_around(file).is_none();
        let files: Vec<PathBuf> = paths.iter().map(|path| self.root.join(path)).filter(is_source).collect();
        let expander = Expander::of_files(sources, task, files.clone());
        let work = |path: PathBuf| {
            (self.name_of(sources, &path), keep(expander.expand_file(&SourcePath { path, ..SourcePath::default() })))
        };
        let results = map_in_order(files.into_iter(), sources.jobs, work);
        for note in sources.notes.take() {
            if let Note::BuildNotAsked(toml) = note {
                self.setup.notes.add(Note::BuildNotAsked(self.setup.repository.top.join(self.name_of(sources, &toml))));
            }
        }
        results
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
