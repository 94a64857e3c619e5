//! The files of a commit in a temporary folder, where the rest of the program can read them as a project.

use std::path::{Path, PathBuf};

use super::surroundings;
use crate::base::diagnostic::{Diagnostic, FileDiagnostics};
use crate::base::git::{MergedTree, Repository, SideTree, TreeChanges};
use crate::base::links;
use crate::base::paths::{CurrentDir, portable};
use crate::base::process::ScratchFolder;
use crate::config::{ClassPathOption, Options};
use crate::types::SharedJvm;
use crate::workspace::{CommandLine, EarlierAnswers, Note, Notes, Paths, RunOptions, Sources, Usages};

pub struct Setup<'a> {
    pub repository: &'a Repository,
    /// The paths among its flags are absolute.
    pub command_line: CommandLine,
    /// What the user has to hear of the work on all checkouts.
    pub notes: &'a Notes,
    /// The options need not reproduce the migrated code.
    pub is_forced: bool,
}

impl Setup<'_> {
    pub fn flags(&self) -> &Options {
        &self.command_line.options.flags
    }
}

pub struct Checkout<'a> {
    pub setup: &'a Setup<'a>,
    pub files: SideTree,
    /// These files hold for every commit.
    pub overlay: TreeChanges,
    pub answers: EarlierAnswers,
    pub jvm: SharedJvm,
    untracked: Vec<String>,
    /// These lead to the untracked files.
    links: Vec<PathBuf>,
    usages: Usages,
    /// This folder stands for the root of the disk.
    disk: PathBuf,
    _scratch: ScratchFolder,
}

impl<'a> Checkout<'a> {
    /// It is empty until the first switch.
    pub fn new(setup: &'a Setup<'a>, overlay: TreeChanges) -> Result<Checkout<'a>, Diagnostic> {
        let (repository, scratch) = (setup.repository, ScratchFolder::new()?);
        let (disk, root) = surroundings::mirror_folders_above(&repository.top, scratch.path())
            .map_err(Diagnostic::no_scratch_space)?;
        let (files, untracked) = (SideTree::new(repository, &root)?, repository.untracked_entries()?);
        let (answers, jvm, links, usages) = Default::default();
        Ok(Checkout { setup, files, overlay, answers, jvm, untracked, links, usages, disk, _scratch: scratch })
    }

    pub fn root(&self) -> &Path {
        self.files.root()
    }

    pub fn switch(&mut self, commit: &str) -> Result<(), Diagnostic> {
        let repository = self.setup.repository;
        let tree =
            if self.overlay.is_empty() { commit.to_owned() } else { repository.write_tree(commit, &self.overlay)? };
        self.remove_links()?;
        self.files.switch(&tree)?;
        self.usages = self.usages.after_changes();
        let links = surroundings::link_untracked(&self.untracked, &repository.top, self.root());
        self.links.extend(links.map_err(Diagnostic::no_scratch_space)?);
        Ok(())
    }

    /// Whether one of the user's files is in the way is for the merge in the user's working tree to say.
    pub fn merge(&mut self, bases: &[String], commits: [&str; 2], label: &str) -> Result<MergedTree, Diagnostic> {
        self.remove_links()?;
        self.files.merge(bases, commits, label)
    }

    /// Git must not write through them.
    fn remove_links(&mut self) -> Result<(), Diagnostic> {
        self.links.drain(..).try_for_each(|link| links::remove(&link)).map_err(Diagnostic::no_scratch_space)
    }

    /// Gives the checkout as a project, with these flags in place of the user's.
    pub fn sources(&self, flags: &Options) -> Result<Sources, Diagnostic> {
        self.sources_with(RunOptions { flags: flags.clone(), ..RunOptions::default() })
    }

    /// Does the same for questions about what is there. They need no build, and no selection counts.
    pub fn sources_to_survey(&self, style: Options) -> Result<Sources, Diagnostic> {
        let mut flags = style.or(self.setup.flags().clone());
        flags.class_path.take_if(|option| matches!(option, ClassPathOption::Auto));
        self.sources_with(RunOptions { flags, takes_all_features: true, ..RunOptions::default() })
    }

    fn sources_with(&self, options: RunOptions) -> Result<Sources, Diagnostic> {
        let Setup { repository, command_line, .. } = self.setup;
        let here = command_line.current_dir.strip_prefix(&repository.top).unwrap_or(Path::new(""));
        let sources = Sources::new(CommandLine {
            current_dir: CurrentDir(self.root().join(here)),
            paths: Paths::Named(vec![self.root().to_owned()]),
            options,
            ..command_line.clone()
        });
        Ok(sources?.sharing(&self.usages, &self.answers))
    }

    /// Gives the absolute path of a file, unless it is excluded or lies among the resources.
    pub fn source_at(&self, sources: &Sources, name: &str) -> Option<PathBuf> {
        let file = self.root().join(name);
        (sources.selection.covers(&file) && sources.selection.resources_around(&file).is_none()).then_some(file)
    }

    /// Gives the path from the top of the repository.
    pub fn name_of(&self, sources: &Sources, file: &Path) -> String {
        self.name_at(&sources.current_dir.absolute(file))
    }

    pub fn name_at(&self, absolute: &Path) -> String {
        portable(absolute.strip_prefix(self.root()).unwrap_or(absolute))
    }

    /// The messages then have the user's paths.
    pub fn for_user(&self, sources: &Sources, mut file: FileDiagnostics) -> FileDiagnostics {
        file.path = self.name_of(sources, &file.path).into();
        let disk = self.disk.to_string_lossy();
        for found in &mut file.diagnostics {
            found.cause = found.cause.replace(&*disk, "");
            found.remedy = found.remedy.replace(&*disk, "");
        }
        file
    }

    pub fn pass_notes_on(&self, sources: &Sources) {
        for note in sources.notes.take() {
            match note {
                Note::BuildNotAsked(toml) => {
                    let toml = self.setup.repository.top.join(self.name_of(sources, &toml));
                    self.setup.notes.add(Note::BuildNotAsked(toml));
                }
                Note::NoAnswerFromBuild(_) => self.setup.notes.add(note),
                _ => {}
            }
        }
    }
}
