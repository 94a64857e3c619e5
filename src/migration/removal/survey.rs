//! Looks through all of a build, whatever the command line names or Git ignores, for what still needs Lombok.

use std::collections::BTreeSet;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::build_files::{Needs, lombok_in};
use super::java_users::{JavaFiles, JavaNeeds};
use super::listing::Listing;
use super::mentions::{Effect, Kind, MAX_TEXT_BYTES, TextFile};
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::base::parallel::in_order;
use crate::base::write::has_content;
use crate::lombok::jar::{is_lombok_jar, lombok_version_of};
use crate::migration::plan::Plan;
use crate::workspace::{BuildFile, LOMBOK_CONFIG, Skipped, Sources, Unseen, is_build_file, is_document, is_java};

/// All paths are absolute.
#[derive(Default)]
pub struct Survey {
    pub build_files: BTreeSet<PathBuf>,
    pub configs: Vec<PathBuf>,
    /// What lies below these is unknown, so all that they import stays.
    configs_elsewhere: Vec<PathBuf>,
    java_files: Vec<(PathBuf, JavaNeeds)>,
    /// These are the files other than sources, documents and build files.
    outside_sources: Vec<PathBuf>,
    /// These copies of Lombok's jar are part of the project.
    pub jars: Vec<PathBuf>,
    /// These mention Lombok, and are no build files.
    pub(super) texts: Vec<TextFile>,
    pub absent_modules: Vec<PathBuf>,
    /// These parts of the commit need Lombok or may, though they are not on disk.
    pub unseen: Vec<Skipped>,
    /// These need it in the commit that their submodule is at. Each comes with that submodule.
    pub pinned: Vec<(Skipped, PathBuf)>,
    pub unreadable: Vec<Skipped>,
    /// The user has marked these as unrelated, though they use Lombok and lie in a root that the build compiles.
    pub compiled_unrelated: Vec<PathBuf>,
    /// These are marked so too, but the build reads them, and their Lombok may take its version from another file.
    unrelated_modules: Vec<PathBuf>,
}

impl Survey {
    /// Looks at the project as the plan would leave it.
    pub fn after(plan: &Plan, sources: &Sources) -> Result<Survey, Diagnostic> {
        Survey::of(sources, &JavaFiles::new(sources, Some(plan)))
    }

    pub fn without_java_users(sources: &Sources) -> Result<Survey, Diagnostic> {
        Survey::of(sources, &JavaFiles::new(sources, None))
    }

    /// Gives the Java files that need Lombok after the plan, and all that isn't there or can't be read, since it may.
    /// A rewrite that was taken back after the survey counts too.
    fn java_users(&self, plan: Option<&Plan>) -> Vec<PathBuf> {
        let known = self.java_files.iter().filter(|(_, needs)| needs.lombok).map(|(path, _)| path);
        let unknown = self.unseen.iter().chain(&self.unreadable).map(|(path, _)| path).chain(&self.absent_modules);
        let mut users: Vec<PathBuf> = known.chain(unknown).cloned().collect();
        if let Some(plan) = plan {
            let withdrawn = plan.sources.iter().filter(|source| source.is_withdrawn);
            users.extend(withdrawn.map(|source| plan.current_dir.absolute(&source.path)));
        }
        users
    }

    /// Gives the places at which Lombok still reads its configs for Java.
    pub fn config_readers(&self, plan: Option<&Plan>) -> Vec<PathBuf> {
        let mut readers = self.java_users(plan);
        readers.extend_from_slice(&self.configs_elsewhere);
        // The commit of a submodule has its own configs.
        readers.extend(self.pinned.iter().filter_map(|(_, submodule)| submodule.parent()).map(Path::to_owned));
        readers
    }

    pub(super) fn needs(&self, plan: Option<&Plan>) -> Needs {
        let mut needs = Needs { sources: self.java_users(plan), ..Needs::default() };
        needs.sources.extend_from_slice(&self.unrelated_modules);
        needs.outside_sources.clone_from(&self.outside_sources);
        // The build file that says which module has such a file may be missing too.
        needs.steps.extend(self.unseen.iter().map(|(path, _)| path.clone()));
        needs.pinned.extend(self.pinned.iter().map(|((path, _), submodule)| (path.clone(), submodule.clone())));
        for (path, java) in &self.java_files {
            needs.spotbugs_sources.extend(java.spotbugs_annotations.then(|| path.clone()));
        }
        for file in &self.texts {
            match file.worst_effect() {
                Effect::Uses => needs.sources.push(file.path.clone()),
                Effect::Activates | Effect::Breaks => needs.steps.push(file.path.clone()),
                Effect::ReadsConfig | Effect::None => {}
            }
        }
        needs
    }

    fn of(sources: &Sources, java_files: &JavaFiles) -> Result<Survey, Diagnostic> {
        let Sources { selection, workspace, boundary, .. } = sources;
        let mut listing = Listing::of(sources);
        listing.add_files_above(sources);
        let has_configs = listing.others.iter().any(|file| file.ends_with(LOMBOK_CONFIG));
        let configs_elsewhere = if has_configs { listing.configs_elsewhere(sources) } else { Vec::new() };
        let Listing { build_files, mut others, unrelated, tops, outside_folders, unreadable } = listing;
        others.extend(java_files.new_files());
        let (configs, others): (Vec<&PathBuf>, _) =
            others.difference(&build_files).partition(|it| it.ends_with(LOMBOK_CONFIG));
        let mut survey = Survey { configs: configs.into_iter().cloned().collect(), unreadable, ..Survey::default() };
        let absent = tops.iter().flat_map(|top| workspace.absent_modules(top));
        survey.absent_modules = absent.filter(|module| !selection.is_unrelated(module, true)).collect();

        let modules = build_files.iter().filter_map(|file| workspace.module_of(file.parent()?));
        let included_builds: BTreeSet<PathBuf> = modules.flat_map(|module| module.included_builds.clone()).collect();
        let is_in_included_build = |path: &Path| path.ancestors().any(|folder| included_builds.contains(folder));
        let read = |path: &PathBuf| {
            let needs = is_java(path).then(|| (path.clone(), java_files.needs_of(path)));
            let is_plugin = is_in_included_build(path);
            (needs, if is_java(path) && !is_plugin { None } else { read_text_file(path, is_plugin) })
        };
        let is_outside_sources = |path: &&&PathBuf| {
            !is_document(path) && (is_in_included_build(path) || !path.iter().any(|part| part == "src"))
        };
        survey.outside_sources = others.iter().filter(is_outside_sources).map(|path| path.to_path_buf()).collect();
        let is_jar =
            |path: &&&PathBuf| is_lombok_jar(path) && lombok_version_of(path).is_ok() && !boundary.is_ignored(path);
        survey.jars = others.iter().filter(is_jar).map(|path| path.to_path_buf()).collect();
        in_order(others.into_iter(), sources.jobs, read, |(mut needs, text)| {
            let comments = needs.as_mut().and_then(|(_, needs)| needs.comments.take().filter(|_| !needs.lombok));
            let text = text.or(comments.map(|comments| *comments));
            survey.java_files.extend(needs.filter(|(_, needs)| needs.lombok || needs.spotbugs_annotations));
            survey.texts.extend(text);
            ControlFlow::Continue(())
        });
        // An ignored file, such as an IDE's, is nobody else's concern, unless the build may compile what it holds.
        survey.texts.retain(|file| file.kind == Kind::Source || !boundary.is_ignored(&file.path));
        let beside = outside_folders.iter().filter(|folder| !tops.iter().any(|top| folder.starts_with(top)));
        for top in tops.iter().chain(beside) {
            boundary.each_absent_or_pinned(top, &mut |path, unseen| {
                let is_taken = |folder: &PathBuf| folder.starts_with(path) || path.starts_with(folder);
                let is_unused_submodule = matches!(unseen, Unseen::EmptySubmodule)
                    && !workspace.may_compile(path)
                    && !outside_folders.iter().any(is_taken);
                if !is_unused_submodule
                    && !selection.is_unrelated(path, path.is_dir())
                    && !Listing::is_data(path, sources)
                {
                    survey.add_unseen(path, unseen, is_in_included_build(path), sources, java_files);
                }
            });
        }

        let is_compiled = |file: &PathBuf| {
            let set = file.parent().and_then(|folder| workspace.source_set_of(folder));
            set.is_some_and(|set| set.roots.iter().any(|root| file.starts_with(root)))
        };
        let is_module = |file: &&PathBuf| {
            let top = file.parent().and_then(|folder| workspace.build_of(folder));
            is_build_file(file)
                && top.is_some_and(|top| !selection.is_unrelated(&workspace.own_build_file(&top.root), false))
        };
        let has_lombok = |path: &&PathBuf| {
            let file = |text: String| [BuildFile { path: path.to_path_buf(), text, is_selected: false }];
            // One that can't be read may have it.
            sources
                .read_build_file(path)
                .ok()
                .is_none_or(|it| !lombok_in(workspace, &file(it.text)).concat().is_empty())
        };
        survey.unrelated_modules = unrelated.iter().filter(is_module).filter(has_lombok).cloned().collect();
        let compiled = unrelated.into_iter().filter(|file| is_java(file) && is_compiled(file));
        survey.compiled_unrelated = compiled.filter(|file| java_files.needs_of(file).lombok).collect();
        Ok(Survey { build_files, configs_elsewhere, ..survey })
    }

    fn add_unseen(&mut self, path: &Path, unseen: Unseen, is_plugin: bool, sources: &Sources, java_files: &JavaFiles) {
        let reason = |cause: &str, remedy: &str| (path.to_owned(), Problem::StillInBuild.in_file(cause, remedy));
        match unseen {
            Unseen::Unknown { cause, remedy } => {
                self.unseen.push(reason(&format!("{cause}, and it may need Lombok"), remedy))
            }
            Unseen::EmptySubmodule => self.unseen.push(reason(
                "this submodule is not checked out, and the build may need Lombok for it",
                "run `git submodule update --init`",
            )),
            Unseen::Absent(bytes) => {
                if self.add_stored(path, bytes, is_plugin, sources, java_files) {
                    let cause = "this file needs Lombok, and the sparse checkout leaves it out";
                    self.unseen.push(reason(cause, "run `git sparse-checkout disable`, and run again"));
                }
            }
            // The file on disk speaks for it, since the run can't change that.
            Unseen::Pinned { bytes, .. } if sources.boundary.outside(path).is_some() && has_content(path, bytes) => {}
            Unseen::Pinned { submodule, bytes } => {
                if self.add_stored(path, bytes, is_plugin, sources, java_files) {
                    let cause = "this file needs Lombok in the commit that its submodule is at";
                    let remedy = "commit the changes in the submodule, and run again";
                    self.pinned.push((reason(cause, remedy), submodule.to_owned()));
                }
            }
        }
    }

    /// Takes note of a file as Git has it. Tells whether it is Java, a build file or a config that needs Lombok.
    fn add_stored(
        &mut self,
        path: &Path,
        bytes: &[u8],
        is_plugin: bool,
        sources: &Sources,
        java_files: &JavaFiles,
    ) -> bool {
        if is_build_file(path) || path.ends_with(LOMBOK_CONFIG) {
            // Such a file can be neither edited nor obeyed.
            return String::from_utf8_lossy(bytes).to_lowercase().contains("lombok");
        }
        if (is_plugin || !is_java(path)) && self.texts.iter().all(|known| known.path != path) {
            self.texts.extend(TextFile::of(path, bytes, is_plugin).filter(|file| file.worst_effect() != Effect::None));
        }
        if !is_java(path) {
            return false;
        }
        let needs = java_files.needs_as_read(path, sources.read_input(path, bytes));
        let of_spotbugs = JavaNeeds { spotbugs_annotations: true, ..JavaNeeds::default() };
        self.java_files.extend(needs.spotbugs_annotations.then(|| (path.to_owned(), of_spotbugs)));
        needs.lombok
    }
}

fn read_text_file(path: &Path, is_in_included_build: bool) -> Option<TextFile> {
    fs::metadata(path).ok().filter(|file| file.len() <= MAX_TEXT_BYTES)?;
    TextFile::of(path, &fs::read(path).ok()?, is_in_included_build)
}
