//! Finds the places from which Lombok comes, or may, and that no edit of the project's build files reaches.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::build_files::Removal;
use super::libraries::Remaining;
use crate::base::diagnostic::{Diagnostic, Problem};
use crate::lombok::jar::is_lombok_jar;
use crate::lombok::readers::Reader;
use crate::migration::plan::Plan;
use crate::workspace::{BuildFile, Layout, Module, Sources, has_file, with_wildcards_expanded};

/// Each problem has the own build files of the modules that it holds for.
pub type Origins = Vec<(Diagnostic, Vec<PathBuf>)>;

pub struct OriginSearch<'a> {
    pub sources: &'a Sources,
    pub files: &'a [BuildFile],
    pub removals: &'a [Removal],
}

impl OriginSearch<'_> {
    /// `configs` are the project's `lombok.config` files.
    pub fn hidden_lomboks(&self, plan: &Plan, remaining: &Remaining, configs: &[PathBuf]) -> Origins {
        let workspace = &self.sources.workspace;
        let users = plan.sources.iter().filter(|source| source.uses_lombok);
        let folders =
            BTreeSet::from_iter(users.map(|source| plan.current_dir.absolute(&source.path).with_file_name("")));
        let using =
            HashSet::<PathBuf>::from_iter(folders.iter().filter_map(|it| Some(workspace.module_of(it)?.root.clone())));
        let declaring = self.paths_where(|removal| removal.declares_lombok);
        let keeping = self.paths_where(Removal::keeps_lombok);
        let declaring_tops = HashSet::<PathBuf>::from_iter(declaring.iter().map(|file| workspace.top_of(file)));

        let mut modules = self.modules();
        modules.extend(using.iter().filter_map(|root| Some((root.clone(), workspace.module_of(root)?))));
        let mut by_cause: BTreeMap<String, (Diagnostic, Vec<PathBuf>)> = BTreeMap::new();
        for (root, module) in &modules {
            let reads = |files: &HashSet<&Path>| module.build_files.iter().any(|file| files.contains(file.as_path()));
            let top = workspace.outermost(module);
            let is_answered = workspace.build_root(module).is_some_and(|build| remaining.answered.contains(&build));
            let has_config = || configs.iter().any(|config| root.starts_with(config.with_file_name("")));
            let had_lombok = using.contains(root) || (has_config() && root.join("src").is_dir());
            // A parent that knows Lombok often puts it on the processor path, while its children declare the dependency.
            let may_be_inherited = module.layout == Layout::Maven || (had_lombok && !reads(&declaring));
            let found = if reads(&keeping) || (!reads(&declaring) && keeping.iter().any(|file| file.starts_with(&top)))
            {
                None
            } else if is_answered {
                remaining.declared.iter().find(|it| it.module == *root).map(|it| still_declared(&it.version, module))
            } else if let Some(unread) = module.unread_configuration.as_ref().filter(|_| may_be_inherited) {
                Some(self.unknown(format!("{unread} can't be read here, and may bring Lombok"), module))
            } else {
                let is_nowhere = using.contains(root) && !declaring_tops.contains(&top) && !reads(&declaring);
                is_nowhere.then(|| {
                    self.unknown(
                        "the sources have used Lombok, but no build file shows where it comes from".into(),
                        module,
                    )
                })
            };
            if let Some(found) = found {
                by_cause
                    .entry(found.cause.clone())
                    .or_insert((found, Vec::new()))
                    .1
                    .push(workspace.own_build_file(root));
            }
        }
        by_cause.into_values().collect()
    }

    /// A jar with handlers of its own stops acting without Lombok, and the build passes all the same.
    pub fn extensions(&self) -> Origins {
        let Sources { workspace, configuration, .. } = self.sources;
        let mut users: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
        for (root, module) in self.modules() {
            let given = configuration.options(&root).ok().and_then(|options| options.class_path);
            let mut jars = with_wildcards_expanded(given.as_ref().map_or(&[], |it| it.entries())).unwrap_or_default();
            for set in module.sets() {
                jars.extend(workspace.jars_on_disk(&set));
                let folder = set.roots.iter().find(|folder| folder.is_dir());
                jars.extend(folder.iter().flat_map(|it| configuration.build_facts(it).processor_path.clone()));
            }
            jars.into_iter().for_each(|jar| users.entry(jar).or_default().push(workspace.own_build_file(&root)));
        }
        users.retain(|jar, _| !is_lombok_jar(jar) && has_file(jar, Reader::Extension.signs().files) == Some(true));
        let problem = |(jar, users): (PathBuf, Vec<PathBuf>)| {
            let name = jar.file_name().unwrap_or_default().display();
            let cause =
                format!("{name} extends Lombok with handlers of its own, which would stop acting without a word");
            let remedy = "write out what its annotations do, or give them templates in unlombok.toml; then remove the library, and run again";
            (Problem::StillInBuild.in_file(cause, remedy), users)
        };
        users.into_iter().map(problem).collect()
    }

    fn paths_where(&self, test: impl Fn(&Removal) -> bool) -> HashSet<&Path> {
        let chosen = self.files.iter().zip(self.removals).filter(|(_, removal)| test(removal));
        chosen.map(|(file, _)| file.path.as_path()).collect()
    }

    /// Gives the modules whose files the run may change, by their folders.
    fn modules(&self) -> BTreeMap<PathBuf, Arc<Module>> {
        let selected = self.files.iter().filter(|file| file.is_selected);
        let modules = selected.filter_map(|file| self.sources.workspace.module_of(file.path.parent()?));
        modules.map(|module| (module.root.clone(), module)).collect()
    }

    fn unknown(&self, cause: String, module: &Module) -> Diagnostic {
        let was_asked = self.sources.configuration.options(&module.root).is_ok_and(|options| options.asks_build());
        let remedy = match self.sources.workspace.build_root(module) {
            Some(_) if was_asked => "make the build pass, so that it can be asked, and run again",
            Some(_) => "pass --classpath auto, which asks the build",
            None => "take Lombok off the build's class path by hand, and delete each lombok.config",
        };
        Problem::StillInBuild.in_file(cause, remedy)
    }
}

fn still_declared(version: &str, module: &Module) -> Diagnostic {
    let lombok = format!("Lombok {version}");
    let cause = format!("the build still has {}, from a place that no file of the project shows", lombok.trim_end());
    let place = module.unread_configuration.as_deref().unwrap_or("a parent, a plugin or an init script");
    Problem::StillInBuild.in_file(cause, format!("take it out where it is declared, which may be {place}"))
}
