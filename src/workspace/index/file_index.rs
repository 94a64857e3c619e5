//! The index of types: what the other sources that a file can see declare.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use fixedbitset::FixedBitSet;

use super::packages::{Package, Packages, Place};
use super::readers::Readers;
use super::transitive::TransitiveDependencies;
use super::usage::{FileMentions, Usage, Usages};
use crate::base::git;
use crate::base::paths::Cache;
use crate::base::snapshot::Snapshot;
use crate::base::text::Encoding;
use crate::config::Settings;
use crate::java::model::{
    BuilderNames, FileSummary, ImportOrder, Introspection, KotlinCaller, NamedMember, ParsedFile, ReaderIndex,
    TypeIndex,
};
use crate::lombok::Lombok;
use crate::workspace::boundary::Boundary;
use crate::workspace::module::TEST;
use crate::workspace::settings::Configuration;
use crate::workspace::{FileSelection, Scope, SourceRoot, Workspace, is_java, walk};
use crate::{expand, java};

/// The order of imports is taken from the first files that show it, among no more than these.
const IMPORT_VOTES: usize = 7;
const IMPORT_SAMPLE: usize = 40;

/// All threads of a run share it.
pub struct Index {
    configuration: Arc<Configuration>,
    workspace: Arc<Workspace>,
    boundary: Arc<Boundary>,
    /// The paths that the user has given.
    arguments: Vec<PathBuf>,
    dependencies: Mutex<TransitiveDependencies>,
    packages: Packages,
    views: Cache<Arc<View>>,
    /// A folder that no source set declares for a package stands alone.
    folders: Cache<Arc<Package>>,
    summaries: Cache<Option<Arc<FileSummary>>>,
    /// By source root.
    import_orders: Cache<Option<ImportOrder>>,
    pub usages: Usages,
    readers: Readers,
    jobs: usize,
}

/// What the files of one folder see.
struct View {
    root: SourceRoot,
    /// The positions of its own source set and of all that it sees.
    sets: Arc<FixedBitSet>,
    packages: Cache<Arc<Lookup>>,
}

/// Where the files of one folder find the types of one package.
struct Lookup {
    /// The viewer's own folder and its own root come first.
    nearest: Vec<Arc<Package>>,
    in_source_sets: Arc<Package>,
    /// The package's folder in the viewer's own root.
    in_own_root: PathBuf,
}

/// The index as one file sees it.
pub struct FileIndex<'a> {
    index: &'a Index,
    file: &'a Path,
    view: OnceCell<Arc<View>>,
}

impl Index {
    pub fn new(
        configuration: Arc<Configuration>,
        workspace: Arc<Workspace>,
        selection: &Arc<FileSelection>,
        jobs: usize,
    ) -> Index {
        Index {
            readers: Readers::new(Arc::clone(selection), Arc::clone(&workspace), jobs),
            configuration,
            workspace,
            boundary: Arc::clone(&selection.boundary),
            arguments: selection.roots().to_vec(),
            dependencies: Mutex::default(),
            packages: Packages::default(),
            views: Cache::default(),
            folders: Cache::default(),
            summaries: Cache::default(),
            import_orders: Cache::default(),
            usages: Usages::default(),
            jobs,
        }
    }

    /// `file` is absolute.
    pub fn seen_from<'a>(&'a self, file: &'a Path) -> FileIndex<'a> {
        FileIndex { index: self, file, view: OnceCell::new() }
    }

    fn view_from(&self, root: SourceRoot) -> View {
        let mut dependencies = self.dependencies.lock().unwrap_or_else(PoisonError::into_inner);
        let known = dependencies.sets.len();
        let sets = dependencies.behind(&root.set, &self.workspace);
        for (position, set) in dependencies.sets.iter().enumerate().skip(known) {
            for folder in &set.roots {
                self.packages.add_root(Place { set: position, folder: folder.as_path().into() });
            }
        }
        View { root, sets, packages: Cache::default() }
    }

    /// Where several source sets have a type, the order of the class path decides.
    fn in_class_path_order(&self, view: &View, mut files: Vec<(usize, PathBuf)>) -> impl Iterator<Item = PathBuf> {
        if files.len() > 1 {
            let seen = self.workspace.seen_from(&view.root.set);
            let dependencies = self.dependencies.lock().unwrap_or_else(PoisonError::into_inner);
            // The viewer's own set is not among those that it sees, and `None` comes first.
            files.sort_by_cached_key(|(set, _)| seen.all().position(|it| *it == dependencies.sets[*set]));
        }
        files.into_iter().map(|(_, path)| path)
    }

    /// ASCII reads alike in every encoding, so it needs no build file.
    fn encoding_of(&self, file: &Path, bytes: &[u8]) -> Encoding {
        if bytes.is_ascii() { Encoding::UTF_8 } else { self.configuration.encoding_of(file, bytes) }
    }

    /// A file that can't be read declares nothing here. It is reported if the run takes it.
    fn read(&self, path: &Path) -> Option<String> {
        Some(Snapshot::of_file(path, |bytes| self.encoding_of(path, bytes)).ok()?.text)
    }

    fn summary(&self, path: &Path) -> Option<Arc<FileSummary>> {
        self.summaries.get(path, || {
            let (text, folder) = (self.read(path)?, path.parent()?);
            let toml = self.configuration.toml_files.for_folder(folder).ok()?;
            let is_plain = !java::may_mention(&text, ["lombok"]) && toml.annotations.is_none();
            // A plain file needs no build file.
            let settings =
                if is_plain { Arc::new(Settings::default()) } else { self.configuration.settings(folder).ok()? };
            expand::summarize(&text, &settings, toml.annotations.as_deref()).map(Arc::new)
        })
    }
}

impl FileIndex<'_> {
    fn view(&self, viewer: &str) -> &View {
        let new_view = || Arc::new(self.index.view_from(self.index.workspace.source_root_of(self.file, viewer)));
        // The package is part of the key, since it decides the root where no build does.
        self.view.get_or_init(|| self.index.views.get(&self.file.with_file_name(format!("{viewer}.")), new_view))
    }

    fn lookup(&self, viewer: &str, package: &str) -> Option<Arc<Lookup>> {
        // No source can add to the JDK's own packages.
        if package.starts_with("java.") && package != viewer {
            return None;
        }
        let view = self.view(viewer);
        Some(view.packages.get(Path::new(package), || {
            let in_own_root = view.root.folder.join(PathBuf::from_iter(package.split_terminator('.')));
            let own_folder = self.file.parent().unwrap_or(self.file);
            // A file need not lie where its package says.
            let is_misplaced = package == viewer && own_folder != in_own_root;
            let is_first_declared = view.root.set.roots.first() == Some(&view.root.folder);
            let folders = [is_misplaced.then_some(own_folder), (!is_first_declared).then_some(&*in_own_root)];
            let alone = |folder: &Path| self.index.folders.get(folder, || Arc::new(Package::of_folder(folder)));
            let nearest = folders.into_iter().flatten().map(alone).collect();
            Arc::new(Lookup { nearest, in_source_sets: self.index.packages.get(package), in_own_root })
        }))
    }

    /// Gives the file that is named for a type.
    fn file_named(&self, viewer: &str, package: &str, name: &str) -> Option<PathBuf> {
        let (lookup, view) = (self.lookup(viewer, package)?, self.view(viewer));
        if let Some((_, file)) = lookup.nearest.iter().find_map(|folder| folder.files_named(name, |_| true).pop()) {
            return Some(file);
        }
        let files = lookup.in_source_sets.files_named(name, |set| view.sets.contains(set));
        // Asking for the order takes a search, which a file of the own root spares.
        let own =
            files.iter().find(|(_, file)| file.parent() == Some(&lookup.in_own_root)).map(|(_, file)| file.clone());
        own.or_else(|| self.index.in_class_path_order(view, files).next())
    }

    /// Finds a type that its file is not named for. No such type is public, so none is seen outside its package.
    fn secondary_type(&self, viewer: &str, package: &str, name: &str) -> Option<Arc<FileSummary>> {
        if package != viewer {
            return None;
        }
        let (lookup, view) = (self.lookup(viewer, package)?, self.view(viewer));
        let read = |path: &Path| self.index.read(path).unwrap_or_default();
        let declaring = |path: &Path| {
            let summary = self.index.summary(path)?;
            summary.types.iter().any(|it| it.parent.is_none() && it.name == name).then_some(summary)
        };
        let mut nearest = lookup.nearest.iter().flat_map(|folder| folder.files_that_may_declare(name, |_| true, read));
        if let Some(summary) = nearest.find_map(|(_, path)| declaring(&path)) {
            return Some(summary);
        }
        let mut files = lookup.in_source_sets.files_that_may_declare(name, |set| view.sets.contains(set), read);
        files.retain(|(_, path)| declaring(path).is_some());
        declaring(&self.index.in_class_path_order(view, files).next()?)
    }

    /// Gives the words of all files around this one: those of its repository, its outermost build and the run's argument.
    pub fn usage(&self, viewer: &str) -> Arc<Usage> {
        let Index { workspace, boundary, arguments, usages, jobs, .. } = self.index;
        let build = workspace.outermost(&workspace.source_root_of(self.file, viewer).set.module);
        let named = arguments.iter().map(PathBuf::as_path).filter(|path| build.starts_with(path));
        let top = named.chain(git::repository_of(&build)).min_by_key(|it| it.components().count()).unwrap_or(&build);
        usages.below(top, workspace, boundary, *jobs, &|file, bytes| self.index.encoding_of(file, bytes))
    }
}

impl ReaderIndex for FileIndex<'_> {
    fn kotlin_caller(&self, viewer: &str) -> Option<KotlinCaller> {
        self.index.readers.kotlin_caller(&self.view(viewer).root, self.has_type(viewer, "", "module-info"))
    }

    fn mapper_of(&self, viewer: &str, class: &str) -> Option<String> {
        self.index.readers.mapper_of(&self.view(viewer).root.set, class)
    }

    fn introspection_of(&self, viewer: &str, class: &str) -> Introspection {
        self.index.readers.introspection_of(&self.view(viewer).root.set, viewer, class)
    }

    fn text_naming(&self, viewer: &str, annotation: Lombok, substitute: Option<&str>) -> Option<String> {
        self.index.readers.text_naming(self.file, &self.view(viewer).root.set, annotation, substitute)
    }
}

impl TypeIndex for FileIndex<'_> {
    fn readers(&self) -> Option<&dyn ReaderIndex> {
        Some(self)
    }

    fn has_type(&self, viewer: &str, package: &str, name: &str) -> bool {
        let Some(lookup) = self.lookup(viewer, package) else { return false };
        let sets = &self.view(viewer).sets;
        lookup.nearest.iter().any(|folder| folder.has_file(name, |_| true))
            || lookup.in_source_sets.has_file(name, |set| sets.contains(set))
            || self.secondary_type(viewer, package, name).is_some()
    }

    fn has_package(&self, viewer: &str, package: &str) -> bool {
        let Some(lookup) = self.lookup(viewer, package) else { return false };
        let sets = &self.view(viewer).sets;
        lookup.nearest.iter().any(|folder| folder.has_any_file(|_| true))
            || lookup.in_source_sets.has_any_file(|set| sets.contains(set))
    }

    fn file_of(&self, viewer: &str, package: &str, name: &str) -> Option<Arc<FileSummary>> {
        match self.file_named(viewer, package, name) {
            Some(path) => self.index.summary(&path),
            None => self.secondary_type(viewer, package, name),
        }
    }

    fn import_order(&self, viewer: &str) -> Option<ImportOrder> {
        let root = &self.view(viewer).root.folder;
        self.index.import_orders.get(root, || {
            let paths = walk(root, Scope::Selection, |_| true).flatten().map(walkdir::DirEntry::into_path);
            let sample = paths.filter(|path| is_java(path) && path.is_file()).take(IMPORT_SAMPLE);
            let orders = sample.filter_map(|path| java::import_order(&self.index.read(&path)?));
            let votes: Vec<ImportOrder> = orders.take(IMPORT_VOTES).collect();
            votes.iter().copied().max_by_key(|vote| (votes.iter().filter(|other| *other == vote).count(), *vote))
        })
    }

    fn is_test_source(&self, viewer: &str) -> bool {
        // Builds give further sets of tests such names. Other modules may use the set `testFixtures`.
        let name = &self.view(viewer).root.set.name;
        name == TEST || name == "it" || name.ends_with("Test")
    }

    fn may_depend_on_method(&self, viewer: &str, method: NamedMember, is_public: bool) -> bool {
        self.usage(viewer).may_depend_on_method(self.file, method, is_public)
    }

    fn may_shadow_default(&self, viewer: &str, method: NamedMember) -> bool {
        self.usage(viewer).may_shadow_default(method.owner, method.name)
    }

    fn may_look_up(&self, viewer: &str, member: NamedMember) -> bool {
        self.usage(viewer).may_look_up(self.file, member)
    }

    fn may_list_accessor(&self, viewer: &str, accessor: NamedMember, is_setter: bool) -> bool {
        self.usage(viewer).may_list_accessor(accessor, is_setter)
    }

    fn possible_uses(&self, file: &ParsedFile, builders: &[BuilderNames]) -> Vec<Option<String>> {
        self.usage(&file.package).possible_uses(FileMentions::of_java(self.file, file), builders)
    }
}
