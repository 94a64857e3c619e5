//! The model of a project: modules, and their source sets.

use std::cmp::Ordering;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::coordinates::Coordinates;
use super::gradle::{UNKNOWN, Variables};
use super::libraries::Library;
use crate::base::text::Encoding;
use crate::lombok::readers::Reader;

pub const MAIN: &str = "main";
pub const TEST: &str = "test";
pub const TEST_FIXTURES: &str = "testFixtures";

/// What makes a folder a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layout {
    Maven,
    Gradle,
    Sbt,
    Ant,
    Bazel,
    /// The folder has the build file of a tool that we don't read.
    OtherTool,
    /// There is no build file, but the folder has source roots such as `src/main/java`.
    Conventional,
    /// The folder is one source root. Others below it belong to other programs.
    Bare,
}

#[derive(Debug)]
pub struct Module {
    pub root: PathBuf,
    pub layout: Layout,
    /// The main one comes first.
    pub source_sets: Vec<SourceSet>,
    /// This is `false` where Lombok can reach the module only in a way that we can't see.
    pub declares_lombok: bool,
    /// These files of the project configure the module: its own, and those that it inherits, imports or applies.
    pub build_files: Vec<PathBuf>,
    /// These configure it too, but lie in a local repository and are never edited.
    pub repository_files: Vec<PathBuf>,
    /// These are the folders of the modules that it declares, whether or not they are on disk.
    pub children: Vec<PathBuf>,
    /// These are other builds that Gradle runs with this one, such as `buildSrc`.
    pub included_builds: Vec<PathBuf>,
    /// These are the included builds that stand for libraries, and not just for plugins.
    pub(super) library_builds: Vec<PathBuf>,
    /// These are the ids of the Gradle plugins that it applies, or may.
    pub(super) plugins: Vec<String>,
    /// This names a parent POM or a plugin that configures the module, and that we can't read.
    pub unread_configuration: Option<String>,
    /// A dependency on any other version of a Maven module is one on a library.
    pub(super) version: Option<String>,
    pub variables: Variables,
}

/// The files that the build compiles together.
#[derive(Clone, Debug, Default)]
pub struct SourceSet {
    pub name: String,
    /// The build declares these. Files elsewhere in the module count to a source set by convention.
    pub roots: Vec<PathBuf>,
    /// The language level is 8 for `1.8`.
    pub release: Setting<u8>,
    pub encoding: Setting<Encoding>,
    /// It has digits and dots, and may be older or newer than any version that we know.
    pub lombok_version: Setting<String>,
    /// javac may get these, on some machine or in some profile.
    pub compiler_arguments: Vec<String>,
    /// The build files name these themselves. Others come with them.
    pub libraries: Vec<Library>,
    /// They are in the order of the class path.
    pub(super) dependencies: Vec<Dependency>,
}

/// What the build files say about a value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Setting<T> {
    #[default]
    Unstated,
    Known(T),
    /// It depends on a condition, or takes a run of the build to compute.
    Open,
}

/// A dependency that may lead to another source set of the project.
#[derive(Clone, Debug)]
pub(super) struct Dependency {
    pub module: ModuleName,
    pub source_set: String,
    pub visibility: Visibility,
    /// It doesn't bring the modules with these names, or with `*` any.
    pub exclusions: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Visibility {
    /// Those who depend on the declaring source set see it too.
    Exported,
    Private,
    /// It stands under a condition, or reaches the class path in a way that we don't follow.
    Possible,
}

#[derive(Clone, Debug)]
pub(super) enum ModuleName {
    Same,
    Maven(Coordinates),
    /// This is a project path such as `:libs:core`.
    Gradle(String),
}

/// A source set together with its module.
#[derive(Clone, Debug)]
pub struct SourceSetRef {
    pub module: Arc<Module>,
    index: usize,
}

/// The Java files of one source root.
#[derive(Clone)]
pub struct RootFiles {
    pub folder: PathBuf,
    pub files: Vec<PathBuf>,
}

/// What a source set sees, transitively.
pub struct Seen {
    /// These are on its class path, in that order: where two have the same class, the first counts.
    pub certain: Vec<SourceSetRef>,
    /// A condition may add these, or the certain ones keep them to themselves. The members of a certain one can rest
    /// on them all the same, as with `@Delegate`.
    pub possible: Vec<SourceSetRef>,
}

impl Seen {
    pub fn all(&self) -> impl Iterator<Item = &SourceSetRef> {
        self.certain.iter().chain(&self.possible)
    }
}

impl Module {
    /// Gives a module of which nothing is known but its folder.
    pub(super) fn new(root: &Path, layout: Layout) -> Module {
        let main = SourceSet::conventional(root, MAIN);
        let source_sets = match layout {
            Layout::Bare => vec![SourceSet { roots: Vec::new(), ..main }],
            _ => vec![main, SourceSet::conventional(root, TEST)],
        };
        Module {
            root: root.to_owned(),
            layout,
            source_sets,
            declares_lombok: false,
            build_files: Vec::new(),
            repository_files: Vec::new(),
            children: Vec::new(),
            included_builds: Vec::new(),
            library_builds: Vec::new(),
            plugins: Vec::new(),
            unread_configuration: None,
            version: None,
            variables: Variables::default(),
        }
    }

    /// Gives the folders outside the module's own that hold its sources or its children.
    pub fn outside_folders(&self) -> impl Iterator<Item = &PathBuf> {
        self.children.iter().chain(self.declared_roots()).filter(|folder| !folder.starts_with(&self.root))
    }

    pub(super) fn declared_roots(&self) -> impl Iterator<Item = &PathBuf> {
        self.source_sets.iter().flat_map(|set| &set.roots)
    }

    /// Gives the names of the folders in `src` that have a folder `java` which no source set declares.
    pub(super) fn undeclared_source_sets(&self) -> Vec<String> {
        let folders = self.root.join("src").read_dir().into_iter().flatten().flatten();
        let mut names: Vec<String> = folders.filter_map(|folder| folder.file_name().into_string().ok()).collect();
        names.retain(|name| {
            let root = conventional_root(&self.root, name);
            let is_declared = self.source_sets.iter().any(|set| set.name == *name)
                || self.declared_roots().any(|declared| root.starts_with(declared) || declared.starts_with(&root));
            !is_declared && root.is_dir()
        });
        names.sort_unstable();
        names
    }

    /// Sources such as `src/it/java` are taken for more tests.
    pub(super) fn with_undeclared_source_sets(mut self) -> Module {
        let tests = self.source_sets.iter().find(|set| set.name == TEST).cloned().unwrap_or_default();
        for name in self.undeclared_source_sets() {
            let mut set = SourceSet { roots: vec![conventional_root(&self.root, &name)], name, ..tests.clone() };
            set.dependencies.push(Dependency::possibly_within_module(TEST));
            self.source_sets.push(set);
        }
        self
    }

    pub fn sets(self: &Arc<Module>) -> impl Iterator<Item = SourceSetRef> {
        (0..self.source_sets.len()).map(|index| SourceSetRef { module: Arc::clone(self), index })
    }

    pub(super) fn set(self: &Arc<Module>, name: &str) -> Option<SourceSetRef> {
        self.sets().find(|set| set.name == name)
    }

    /// Gives the innermost declared root around a path. Where source sets share it, the first has it.
    pub(super) fn declared_root_of(self: &Arc<Module>, path: &Path) -> Option<(SourceSetRef, &Path)> {
        let sets = self.source_sets.iter().enumerate();
        let roots = sets.flat_map(|(index, set)| set.roots.iter().map(move |root| (index, root)));
        let around = roots.filter(|(_, root)| path.starts_with(root));
        let (index, root) = around.min_by_key(|(_, root)| std::cmp::Reverse(root.as_os_str().len()))?;
        Some((SourceSetRef { module: Arc::clone(self), index }, root))
    }

    /// Gives the source set that a path outside all declared roots counts to.
    pub(super) fn set_by_convention(self: &Arc<Module>, path: &Path) -> SourceSetRef {
        let below = path.strip_prefix(&self.root).unwrap_or(Path::new(""));
        let names: Vec<&str> = below.iter().take(6).filter_map(|name| name.to_str()).collect();
        let name = match names[..] {
            ["src", name, ..] => name,
            ["target", "generated-test-sources", ..] | ["build", "generated", "sources", _, _, TEST] => TEST,
            _ => MAIN,
        };
        self.set(name).unwrap_or_else(|| SourceSetRef { module: Arc::clone(self), index: 0 })
    }
}

impl SourceSet {
    /// Tells whether it depends on a project whose name only the build can work out.
    pub(super) fn has_computed_dependency(&self) -> bool {
        self.dependencies.iter().any(|it| matches!(&it.module, ModuleName::Gradle(path) if path.contains(UNKNOWN)))
    }

    pub fn libraries_of(&self, reader: Reader) -> impl Iterator<Item = &Library> {
        self.libraries.iter().filter(move |library| library.is_of(reader))
    }

    pub(super) fn conventional(module: &Path, name: &str) -> SourceSet {
        let dependencies = if name == MAIN { Vec::new() } else { vec![Dependency::within_module(MAIN)] };
        let roots = vec![conventional_root(module, name)];
        SourceSet { name: name.to_owned(), roots, dependencies, ..SourceSet::default() }
    }
}

fn conventional_root(module: &Path, source_set: &str) -> PathBuf {
    module.join("src").join(source_set).join("java")
}

impl Dependency {
    pub fn within_module(source_set: &str) -> Dependency {
        let (source_set, visibility) = (source_set.to_owned(), Visibility::Exported);
        Dependency { module: ModuleName::Same, source_set, visibility, exclusions: Vec::new() }
    }

    pub fn possibly_within_module(source_set: &str) -> Dependency {
        Dependency { visibility: Visibility::Possible, ..Dependency::within_module(source_set) }
    }
}

impl ModuleName {
    pub fn is_excluded_by(&self, exclusion: &str) -> bool {
        match self {
            ModuleName::Same => false,
            _ if exclusion == "*" => true,
            ModuleName::Maven(coordinates) => coordinates.artifact.as_deref() == Some(exclusion),
            ModuleName::Gradle(path) => path.rsplit(':').next() == Some(exclusion),
        }
    }
}

impl<T: PartialEq> Setting<T> {
    /// Something is stated, so a value that could not be worked out is open.
    pub(super) fn stated(value: Option<T>) -> Setting<T> {
        value.map_or(Setting::Open, Setting::Known)
    }

    /// Gives the value on which all agree.
    pub(super) fn agreed(values: impl IntoIterator<Item = Option<T>>) -> Setting<T> {
        let mut values = values.into_iter().map(Setting::stated);
        let mut first = values.next().unwrap_or_default();
        values.for_each(|other| first.open_unless_equal(&other));
        first
    }

    pub fn known(&self) -> Option<&T> {
        if let Setting::Known(value) = self { Some(value) } else { None }
    }

    /// `other` is the value under a condition that may hold.
    pub(super) fn open_unless_equal(&mut self, other: &Setting<T>) {
        if self != other {
            *self = Setting::Open;
        }
    }
}

impl SourceSetRef {
    pub(super) fn cache_key(&self) -> PathBuf {
        self.module.root.join(&self.name)
    }

    fn key(&self) -> (&Path, Layout, usize) {
        (&self.module.root, self.module.layout, self.index)
    }
}

impl Deref for SourceSetRef {
    type Target = SourceSet;

    fn deref(&self) -> &SourceSet {
        &self.module.source_sets[self.index]
    }
}

impl PartialEq for SourceSetRef {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for SourceSetRef {}

impl PartialOrd for SourceSetRef {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for SourceSetRef {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}
