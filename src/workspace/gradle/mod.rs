//! Reads, edits and runs a Gradle build. Scripts are followed as far as they can be read without running them.

mod catalog;
mod compiler;
mod constants;
mod conventions;
mod entries;
mod evaluation;
mod format_run;
mod forms;
mod gate_run;
mod gate_script;
mod libraries;
mod lock_files;
mod lombok;
mod projects;
mod reach;
mod run;
mod script;
mod script_files;
mod source_sets;
mod supplies;
mod values;

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::coordinates::Coordinates;
use super::libraries::Library;
use super::locations::{build_root, build_script, script_in};
use super::maven;
use super::module::{Layout, MAIN, Module, Setting, TEST};
use super::walk::{Scope, is_stray_link, walk};
use crate::base::paths::Cache;
use crate::lombok::jar::{is_lombok_jar, lombok_version_of};
use conventions::Conventions;
use evaluation::{Evaluation, State, Target};
use lombok::PlatformSource;
use projects::{Projects, accessor_key};
use script::last_name;
use script_files::ScriptFiles;

pub use entries::{find_in_catalog, find_in_properties, find_in_script, is_empty};
pub use format_run::format;
pub use gate_run::run_gates;
pub use lock_files::find_in_lock_file;
pub use run::{ask, build};
pub use supplies::{PluginUsers, replace_supplies};
pub use values::{UNKNOWN, Variables};

#[derive(Default)]
pub struct Reader {
    arguments: Vec<String>,
    files: ScriptFiles,
    conventions: Conventions,
    builds: Cache<Arc<Build>>,
    inheritances: Cache<Arc<Inheritance>>,
    states: Cache<Arc<State>>,
}

/// What all projects of one settings script share.
struct Build {
    root: PathBuf,
    projects: Projects,
    after_settings: State,
    folders_with_scripts: OnceLock<Vec<PathBuf>>,
}

/// What a project and those above it pass down. Working it out once keeps a build of many projects linear.
struct Inheritance {
    state: State,
    /// These projects have blocks of their own in those scripts, so they get more.
    named_projects: HashSet<String>,
}

impl Reader {
    pub fn new(arguments: &[String]) -> Reader {
        Reader { arguments: arguments.to_vec(), ..Reader::default() }
    }

    pub fn module(&self, folder: &Path, maven: &maven::Reader) -> Module {
        let (build, mut module) = (self.build_of(folder), Module::new(folder, Layout::Gradle));
        let state = self.evaluate(&build, folder);
        let custom = state.source_sets.names().filter(|name| ![MAIN, TEST].contains(name));
        let names = [MAIN, TEST].into_iter().chain(custom);
        module.source_sets = names.map(|name| state.source_sets.source_set(folder, name)).collect();
        for name in module.undeclared_source_sets() {
            module.source_sets.push(state.source_sets.source_set(folder, &name));
        }
        let jvm_arguments = state.variables.get("org.gradle.jvmargs").unwrap_or_default();
        let jvm_encoding = jvm_arguments.split([' ', '"', '\'']).find_map(|it| it.strip_prefix("-Dfile.encoding="));
        for set in &mut module.source_sets {
            set.compiler_arguments = state.compiler.possible_arguments(&set.name);
            set.libraries = state.libraries.of(&set.name, folder);
            if state.has_unreadable_script {
                (set.release, set.encoding, set.lombok_version) = (Setting::Open, Setting::Open, Setting::Open);
                continue;
            }
            set.release = state.compiler.release(&set.name, state.libraries.unread_plugin.is_some());
            set.encoding = state.compiler.encoding(&set.name, jvm_encoding);
            set.lombok_version = state.lombok.version(&set.name, &state.variables, |platform| {
                self.lombok_of_platform(&build, &platform.source, maven, &mut BTreeSet::new())
            });
            if set.lombok_version == Setting::Unstated
                && let Some(jar) = set.libraries.iter().filter_map(Library::file).find(|file| is_lombok_jar(file))
            {
                set.lombok_version = Setting::stated(lombok_version_of(jar).ok());
            }
        }
        module.declares_lombok = state.lombok.declares_lombok() && !state.has_unreadable_script;
        let mut platforms = BTreeSet::new();
        for platform in state.lombok.platforms.iter().filter(|it| matches!(it.source, PlatformSource::Project(_))) {
            self.lombok_of_platform(&build, &platform.source, maven, &mut platforms);
        }
        let mut read = state.read;
        for platform in platforms {
            read.extend(self.state_of_platform(&platform).read.iter().cloned());
        }
        module.build_files = read.into_iter().map(|(path, _)| path).collect();
        module.build_files.dedup();
        module.build_files.extend(lock_files::of_project(folder));
        if folder == build.root {
            module.children = build.projects.folders();
        }
        module.included_builds = state.included_builds;
        module.library_builds = state.library_builds;
        module.unread_configuration = state
            .libraries
            .unread_plugin
            .map(|id| if id == UNKNOWN { "a plugin class".to_owned() } else { format!("the plugin {id}") });
        module.plugins = state.libraries.plugins;
        module.variables = state.variables;
        module
    }

    /// Tells whether the settings of the build around `project` include the folder.
    pub fn includes(&self, project: &Path, folder: &Path) -> bool {
        self.build_of(project).projects.path_of(folder).is_some()
    }

    pub fn computes_projects(&self, project: &Path) -> bool {
        let projects = &self.build_of(project).projects;
        projects.has_computed_parts || projects.has_computed_folders
    }

    /// Gives the folder of the project that another's script names by its path.
    pub fn sibling(&self, from: &Path, path: &str) -> Option<PathBuf> {
        let build = self.build_of(from);
        if path.starts_with(':') {
            return build.folder_of(path);
        }
        let below = format!("{}:{path}", build.projects.path_of(from).unwrap_or_default());
        build.folder_of(&below)
    }

    fn build_of(&self, project: &Path) -> Arc<Build> {
        self.builds.get(project, || {
            let root = build_root(project);
            if root != project {
                return self.build_of(root);
            }
            let mut evaluation = self.evaluation(root, None, State::default());
            evaluation.run_settings();
            evaluation.state.variables.share();
            let settings = script_in(root, "settings").and_then(|path| self.files.script(&path));
            let projects = settings.map(|script| Projects::read(root, &script.statements, &evaluation.state.variables));
            Arc::new(Build {
                root: root.to_owned(),
                projects: projects.unwrap_or_default(),
                after_settings: evaluation.state,
                folders_with_scripts: OnceLock::new(),
            })
        })
    }

    fn evaluation<'a>(&'a self, root: &'a Path, target: Option<Target<'a>>, state: State) -> Evaluation<'a> {
        let Reader { arguments, files, conventions, .. } = self;
        Evaluation { arguments, files, conventions, root, target, state, named_projects: HashSet::new() }
    }

    fn evaluate(&self, build: &Build, folder: &Path) -> State {
        let target = Target { folder, path: build.projects.path_of(folder) };
        let inherited = build.parent_of(folder).map(|parent| self.inheritance(build, parent));
        let (state, owners) = match inherited.filter(|it| !it.named_projects.contains(target.name())) {
            Some(inherited) => (inherited.state.clone(), vec![folder]),
            None => {
                (build.after_settings.clone(), std::iter::successors(Some(folder), |it| build.parent_of(it)).collect())
            }
        };
        let mut evaluation = self.evaluation(&build.root, Some(target), state);
        owners.into_iter().rev().for_each(|owner| evaluation.run_project(owner));
        evaluation.state
    }

    fn inheritance(&self, build: &Build, owner: &Path) -> Arc<Inheritance> {
        self.inheritances.get(owner, || {
            let above = build.parent_of(owner).map(|parent| self.inheritance(build, parent));
            if let Some(above) = &above
                && build_script(owner).is_none()
                && !owner.join("gradle.properties").is_file()
            {
                return Arc::clone(above);
            }
            let state = above.as_ref().map_or(&build.after_settings, |above| &above.state).clone();
            let mut evaluation = self.evaluation(&build.root, None, state);
            evaluation.named_projects.extend(above.iter().flat_map(|above| above.named_projects.iter().cloned()));
            evaluation.run_project(owner);
            evaluation.state.variables.share();
            Arc::new(Inheritance { state: evaluation.state, named_projects: evaluation.named_projects })
        })
    }

    fn state_of_platform(&self, folder: &Path) -> Arc<State> {
        self.states.get(folder, || Arc::new(self.evaluate(&self.build_of(folder), folder)))
    }

    /// Adds the folders of the platforms that it follows to `met`.
    fn lombok_of_platform(
        &self,
        build: &Build,
        platform: &PlatformSource,
        maven: &maven::Reader,
        met: &mut BTreeSet<PathBuf>,
    ) -> Setting<String> {
        match platform {
            PlatformSource::Bom(notation) => maven.lombok_of_bom(&build.root, &Coordinates::of_notation(notation)),
            PlatformSource::Project(path) => {
                let Some(folder) = build.folder_of(path) else { return Setting::Open };
                if !met.insert(folder.clone()) {
                    return Setting::Unstated;
                }
                let state = self.state_of_platform(&folder);
                let imported =
                    state.lombok.platforms.iter().map(|it| self.lombok_of_platform(build, &it.source, maven, met));
                lombok::highest(imported.chain([state.lombok.constraint()]))
            }
        }
    }
}

impl Build {
    fn parent_of<'a>(&self, project: &'a Path) -> Option<&'a Path> {
        project.parent().filter(|parent| parent.starts_with(&self.root))
    }

    /// Where the settings compute their projects, the folder of that name has to do. A name may have a prefix.
    fn folder_of(&self, path: &str) -> Option<PathBuf> {
        if let Some(folder) = self.projects.folder_of(path).filter(|folder| folder.is_dir()) {
            return Some(folder.to_owned());
        }
        let usual = self.root.join(path.trim_start_matches(':').replace(':', "/"));
        if usual.is_dir() || !self.projects.has_computed_parts {
            return usual.is_dir().then_some(usual);
        }
        let folders = self.folders_with_scripts.get_or_init(|| {
            let may_be_project = |entry: &walkdir::DirEntry| {
                entry.file_type().is_dir() && entry.file_name() != "src" && !is_stray_link(entry)
            };
            let entries = walk(&self.root, Scope::LombokUsers, may_be_project).flatten();
            entries.map(walkdir::DirEntry::into_path).filter(|folder| build_script(folder).is_some()).collect()
        });
        let name = last_name(path);
        let is_word_start = |&(at, letter): &(usize, char)| at == 0 || letter == '-' || letter.is_uppercase();
        name.char_indices().filter(is_word_start).find_map(|(at, _)| {
            let wanted = accessor_key(&name[at..]);
            let has_name =
                |it: &&PathBuf| accessor_key(&it.file_name().unwrap_or_default().to_string_lossy()) == wanted;
            let [only] = folders.iter().filter(has_name).collect::<Vec<_>>()[..] else { return None };
            Some(only.clone())
        })
    }
}
