//! Follows the scripts that configure a Gradle project, as far as they can be read without running them.

mod catalog;
mod facts;
mod forms;
mod removal;
mod script;
mod tokens;
mod values;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::files::{Parsed, resolve};
use super::{Module, Tool};
use catalog::Entry;
use facts::{Facts, Reach};
pub use removal::{find_in_catalog, find_in_properties, find_in_script};
use script::{Script, Statement};
use tokens::Token;
pub use values::Variables;
use values::{UNKNOWN, template_parts};

/// Blocks and applied scripts inside each other.
const MAX_NESTING: usize = 64;

#[derive(Default)]
pub struct Reader {
    scripts: Parsed<Script>,
    definitions: Parsed<Vec<Entry>>,
}

fn script_in(dir: &Path, name: &str) -> Option<PathBuf> {
    ["gradle", "gradle.kts"].iter().map(|extension| dir.join(format!("{name}.{extension}"))).find(|path| path.is_file())
}

/// Large builds often name a project's script after its folder.
fn build_script(dir: &Path) -> Option<PathBuf> {
    script_in(dir, "build").or_else(|| script_in(dir, dir.file_name()?.to_str()?))
}

pub fn has_project(dir: &Path) -> bool {
    build_script(dir).is_some() || script_in(dir, "settings").is_some()
}

impl Reader {
    pub fn module(&self, dir: &Path) -> Module {
        let is_root = |dir: &&Path| dir.ends_with("buildSrc") || script_in(dir, "settings").is_some();
        let root = dir.ancestors().find(is_root).unwrap_or(dir);
        let mut walk = Walk {
            reader: self,
            project: dir,
            root,
            plugin_builds: vec![root.join("buildSrc")],
            variables: Variables::default(),
            facts: Facts::default(),
            read: BTreeSet::new(),
            source_folders: Vec::new(),
            is_understood: true,
        };
        walk.configure();
        let mut module = Module::unknown(dir, Tool::Gradle);
        if walk.is_understood {
            module.lombok_version = walk.facts.lombok_version(&walk.variables);
            module.release = walk.facts.release();
            module.declares_lombok = walk.facts.declares_lombok;
        }
        module.build_files = walk.read.into_iter().map(|(path, _)| path).collect();
        module.outside_folders = walk.source_folders.into_iter().filter(|folder| !folder.starts_with(dir)).collect();
        module.variables = walk.variables;
        module
    }
}

/// Visits the statements in the order in which Gradle runs them for one project.
struct Walk<'a> {
    reader: &'a Reader,
    project: &'a Path,
    root: &'a Path,
    /// The builds in which convention plugins may be.
    plugin_builds: Vec<PathBuf>,
    variables: Variables,
    facts: Facts,
    read: BTreeSet<(PathBuf, Reach)>,
    source_folders: Vec<PathBuf>,
    is_understood: bool,
}

/// Where a statement stands.
#[derive(Clone, Copy)]
struct Place<'a> {
    script_dir: &'a Path,
    /// The folder of the project whose evaluation runs it.
    owner: &'a Path,
    reach: Reach,
    nesting: usize,
}

impl Walk<'_> {
    fn configure(&mut self) {
        let (root, project) = (self.root, self.project);
        let elsewhere = Place { script_dir: root, owner: root, reach: Reach::Elsewhere, nesting: 0 };
        self.load_definitions(&root.join("gradle/libs.versions.toml"));
        self.load_definitions(&root.join("gradle.properties"));
        self.run(script_in(root, "settings"), elsewhere);
        let mut lineage: Vec<&Path> = project.ancestors().take_while(|dir| dir.starts_with(root)).collect();
        lineage.reverse();
        for owner in lineage {
            if owner != root {
                self.load_definitions(&owner.join("gradle.properties"));
            }
            let reach = if owner == project { Reach::Certain } else { Reach::Elsewhere };
            self.run(build_script(owner), Place { owner, reach, ..elsewhere });
        }
    }

    fn load_definitions(&mut self, path: &Path) {
        let is_catalog = path.extension().is_some_and(|extension| extension == "toml");
        let parse = |text: &str| if is_catalog { catalog::catalog(text) } else { Some(catalog::properties(text)) };
        let Some(entries) = self.reader.definitions.read(path, parse) else { return };
        self.read.insert((path.to_owned(), Reach::Certain));
        let define = if is_catalog { Variables::define_in_catalog } else { Variables::define };
        for entry in entries.iter() {
            define(&mut self.variables, &entry.name, &entry.value);
        }
    }

    fn run(&mut self, path: Option<PathBuf>, place: Place) {
        let Some(path) = path.filter(|path| self.read.insert((path.clone(), place.reach))) else { return };
        let Some(script) = self.reader.scripts.read(&path, |text| Script::parse(&path, text)) else {
            self.is_understood = false;
            return;
        };
        let place = Place { script_dir: path.parent().unwrap_or(self.root), ..place };
        for statement in &script.statements {
            self.visit(statement, &mut Vec::new(), place);
        }
    }

    fn visit<'s>(&mut self, statement: &'s Statement, context: &mut Vec<&'s str>, place: Place) {
        let place = Place { nesting: place.nesting + 1, ..place };
        if place.nesting > MAX_NESTING {
            self.is_understood = false;
            return;
        }
        self.note(statement, context, place);
        let Some(reach) = self.reach_inside(statement, place) else { return };
        let outer = context.len();
        statement.enter(context);
        for child in statement.children() {
            self.visit(child, context, Place { reach, ..place });
        }
        context.truncate(outer);
    }

    /// `None` for blocks that are another project's alone.
    fn reach_inside(&self, statement: &Statement, place: Place) -> Option<Reach> {
        let names: Vec<&str> = statement.names().skip_while(|name| ["gradle", "lifecycle"].contains(name)).collect();
        let is_descendant = place.owner != self.project;
        let is_filtered = statement.blocks.len() > 1 || statement.head().iter().any(|token| token.is("-"));
        let has = |wanted: &str| names.contains(&wanted);
        match names[..] {
            ["project", path] => {
                let name = path.rsplit(':').next().unwrap_or(path);
                self.project.ends_with(name).then_some(Reach::Certain)
            }
            ["if" | "when" | "switch" | "try", ..] => Some(place.reach.min(Reach::Conditional)),
            _ if has("subprojects") && !is_descendant => None,
            _ if ["subprojects", "allprojects", "beforeProject", "afterProject"].into_iter().any(has) => {
                Some(if is_filtered { Reach::Conditional } else { Reach::Certain })
            }
            ["configure", ..] if statement.tokens[1].is("(") => Some(Reach::Conditional),
            _ => Some(place.reach),
        }
    }

    fn note(&mut self, statement: &Statement, context: &[&str], place: Place) {
        let has = |word: &str| statement.head().iter().any(|token| token.is(word));
        if let Some(plugin) = forms::plugin(statement, context, &self.variables) {
            self.facts.note_plugin(&plugin, place.reach);
            if plugin.is_applied {
                self.apply_convention(&plugin.id, place);
            }
        } else if let Some(argument) = forms::applied(statement, "from") {
            self.run(self.paths(argument, place).into_iter().find(|path| path.is_file()), place);
        } else if has("from") && context.contains(&"versionCatalogs") {
            for path in self.paths(statement.head(), place) {
                self.load_definitions(&path);
            }
        } else if has("includeBuild") {
            self.plugin_builds.extend(self.paths(statement.head(), place).into_iter().take(1));
        } else if ["srcDir", "srcDirs", "setSrcDirs"].into_iter().any(has) && place.reach != Reach::Elsewhere {
            let folders = statement.tokens.iter().filter(|token| token.is_string());
            let base = |folder: &Token| if folder.text.contains("root") { self.root } else { self.project };
            let folders: Vec<_> = folders.map(|folder| resolve(base(folder), relative_part(folder))).collect();
            self.source_folders.extend(folders);
        } else {
            self.note_values(statement, context, place.reach);
        }
    }

    fn note_values(&mut self, statement: &Statement, context: &[&str], reach: Reach) {
        let assignment = forms::assignment(statement, context);
        if let Some(variable) = assignment.as_ref().filter(|assignment| assignment.is_variable) {
            let earlier = self.variables.get(&variable.name).map(str::to_owned);
            forms::define(&mut self.variables, variable);
            if reach == Reach::Conditional && earlier.is_some_and(|it| Some(&*it) != self.variables.get(&variable.name))
            {
                self.variables.define(&variable.name, UNKNOWN);
            }
        } else if let Some(dependencies) = forms::dependencies(statement, context, &self.variables) {
            self.facts.note_dependencies(&dependencies, reach);
        } else if let Some(setting) = assignment {
            let value = self.variables.value(setting.value);
            self.facts.note_setting(&setting, context, &value, reach);
            // `targetCompatibility = sourceCompatibility` and `${lombok.version}` read a setting back.
            if reach != Reach::Elsewhere && setting.name.ends_with("Compatibility") {
                self.variables.define(&setting.name, &value);
            } else if let Some(version) = self.facts.extension() {
                self.variables.define("lombok.version", version);
            }
        }
    }

    /// Where the last string of an expression may point, the likelier place first.
    fn paths(&self, expression: &[Token], place: Place) -> Vec<PathBuf> {
        let Some(written) = expression.iter().rfind(|token| token.is_string()) else { return Vec::new() };
        let from_root =
            expression.iter().any(|token| token.text.contains("rootDir") || token.text.contains("rootProject"));
        let bases = if from_root { [self.root, place.script_dir] } else { [place.script_dir, place.owner] };
        bases.iter().map(|base| resolve(base, relative_part(written))).collect()
    }

    /// Runs the precompiled script plugin of that id, if the build has one.
    fn apply_convention(&mut self, id: &str, place: Place) {
        let subprojects = |build: &PathBuf| fs::read_dir(build).into_iter().flatten().flatten().map(|it| it.path());
        let mut projects = self.plugin_builds.iter().cloned().chain(self.plugin_builds.iter().flat_map(subprojects));
        let found = projects.find_map(|project| {
            let in_folder = |language| script_in(&project.join("src/main").join(language), id);
            Some((in_folder("kotlin").or_else(|| in_folder("groovy"))?, project))
        });
        if let Some((script, project)) = found {
            // The versions of the plugins that it applies are dependencies of the project that builds it.
            self.run(build_script(&project), Place { reach: Reach::Elsewhere, ..place });
            self.run(Some(script), place);
        }
    }
}

/// `gradle/java.gradle` for `"$rootDir/gradle/java.gradle"`.
fn relative_part(path: &Token) -> &str {
    let tail = template_parts(&path.text).pop().map_or("", |(text, _)| text);
    tail.trim_start_matches('/')
}
