//! The index of types: what the other sources that a file can see declare. It reads a folder or a file when first asked.

use std::cell::OnceCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::usage::{FileWords, Usage};
use crate::base::git;
use crate::base::paths::Cache;
use crate::base::snapshot::Snapshot;
use crate::base::text::Encoding;
use crate::expand::Expansion;
use crate::java;
use crate::java::model::{BuilderNames, FileSummary, ImportOrder, TypeIndex};
use crate::workspace::{Scope, Workspace, is_java, walk};

/// The order of imports is taken from the first files that show it, among no more than these.
const IMPORT_VOTES: usize = 7;
const IMPORT_SAMPLE: usize = 40;

/// All threads of a run share it.
#[derive(Default)]
pub struct Index {
    views: Cache<Arc<View>>,
    folders: Cache<Arc<Folder>>,
    summaries: Cache<Option<Arc<FileSummary>>>,
    /// These go by source root.
    import_orders: Cache<Option<ImportOrder>>,
    /// These go by the top folder of a workspace.
    usages: Cache<Arc<Usage>>,
}

/// What the files of one folder see.
struct View {
    /// These are the source roots, the nearest first.
    roots: Vec<PathBuf>,
    /// Each package that was asked for has its folders that hold Java files.
    packages: Cache<Arc<Vec<Arc<Folder>>>>,
}

struct Folder {
    files_by_stem: FxHashMap<String, PathBuf>,
    /// A file may declare more top-level types than the one that it is named for. These files might declare each name.
    files_by_possible_type: OnceLock<FxHashMap<String, Vec<PathBuf>>>,
}

/// The index as one file sees it.
pub struct FileIndex<'a> {
    index: &'a Index,
    workspace: &'a Workspace,
    file: &'a Path,
    arguments: &'a [PathBuf],
    encoding: &'a dyn Fn(&Path, &[u8]) -> Encoding,
    view: OnceCell<Arc<View>>,
}

impl Index {
    /// Takes note of a file before it is rewritten, so that no answer depends on how far `apply` has got.
    pub fn remember(&self, file: &Path, text: &str, expansion: &Expansion) {
        // A builder is the only class of Lombok's that another file can extend, and a template may make one.
        if expansion.uses.iter().any(|found| found.is_custom || found.feature.contains("Builder")) {
            self.summaries.get(file, || java::summarize(text).map(Arc::new));
        }
    }

    /// `file` and the run's `arguments` are absolute, and `encoding` gives that of any other file.
    pub fn seen_from<'a>(
        &'a self,
        file: &'a Path,
        arguments: &'a [PathBuf],
        workspace: &'a Workspace,
        encoding: &'a dyn Fn(&Path, &[u8]) -> Encoding,
    ) -> FileIndex<'a> {
        FileIndex { index: self, workspace, file, arguments, encoding, view: OnceCell::new() }
    }
}

impl Folder {
    fn list(path: &Path) -> Folder {
        let mut files_by_stem = FxHashMap::default();
        for entry in fs::read_dir(path).into_iter().flatten().flatten() {
            if let Some(stem) = entry.file_name().to_str().and_then(|name| name.strip_suffix(".java")) {
                files_by_stem.insert(stem.to_owned(), entry.path());
            }
        }
        Folder { files_by_stem, files_by_possible_type: OnceLock::new() }
    }
}

impl FileIndex<'_> {
    fn view(&self, viewer: &str) -> &View {
        let new_view = || {
            let root = self.workspace.source_root_of(self.file, viewer);
            let seen = self.workspace.seen_from(&root.set);
            let mut roots = vec![root.folder.clone()];
            for other in [&root.set].into_iter().chain(seen.all()).flat_map(|set| &set.roots) {
                if *other != root.folder && other.is_dir() {
                    roots.push(other.clone());
                }
            }
            Arc::new(View { roots, packages: Cache::default() })
        };
        // The package is part of the key, since it decides the root where no build does.
        self.view.get_or_init(|| self.index.views.get(&self.file.with_file_name(format!("{viewer}.")), new_view))
    }

    fn folders(&self, viewer: &str, package: &str) -> Arc<Vec<Arc<Folder>>> {
        // No source can add to the JDK's own packages.
        if package.starts_with("java.") && package != viewer {
            return Arc::default();
        }
        let view = self.view(viewer);
        view.packages.get(Path::new(package), || {
            let below_root: PathBuf = package.split_terminator('.').collect();
            let mut paths: Vec<PathBuf> = view.roots.iter().map(|root| root.join(&below_root)).collect();
            // A file need not lie where its package says.
            let own_folder = self.file.parent().unwrap_or(self.file);
            if package == viewer && !paths.iter().any(|path| path == own_folder) {
                paths.insert(0, own_folder.to_owned());
            }
            let folders = paths.iter().map(|path| self.index.folders.get(path, || Arc::new(Folder::list(path))));
            Arc::new(folders.filter(|folder| !folder.files_by_stem.is_empty()).collect())
        })
    }

    /// A file that can't be read declares nothing here. It is reported if the run takes it.
    fn read(&self, path: &Path) -> Option<String> {
        Some(Snapshot::of_file(path, |bytes| (self.encoding)(path, bytes)).ok()?.text)
    }

    fn summary(&self, path: &Path) -> Option<Arc<FileSummary>> {
        self.index.summaries.get(path, || java::summarize(&self.read(path)?).map(Arc::new))
    }

    /// Gives the words of all files around this one: those of its repository, its outermost build and the run's argument.
    pub fn usage(&self, viewer: &str) -> Arc<Usage> {
        let build = self.workspace.outermost(&self.workspace.source_root_of(self.file, viewer).set.module);
        let named = self.arguments.iter().map(PathBuf::as_path).filter(|path| build.starts_with(path));
        let top = named.chain(git::repository_of(&build)).min_by_key(|it| it.components().count()).unwrap_or(&build);
        self.index.usages.get(top, || Arc::new(Usage::below(top, self.encoding)))
    }

    /// Finds a type that its file is not named for.
    fn secondary_type(&self, folder: &Folder, name: &str) -> Option<Arc<FileSummary>> {
        let files = folder.files_by_possible_type.get_or_init(|| {
            let mut files: FxHashMap<String, Vec<PathBuf>> = FxHashMap::default();
            for (stem, path) in &folder.files_by_stem {
                for name in java::possible_type_names(&self.read(path).unwrap_or_default()) {
                    if name != *stem {
                        files.entry(name).or_default().push(path.clone());
                    }
                }
            }
            files
        });
        let mut summaries = files.get(name)?.iter().filter_map(|path| self.summary(path));
        summaries.find(|summary| summary.types.iter().any(|it| it.parent.is_none() && it.name == name))
    }
}

impl TypeIndex for FileIndex<'_> {
    fn has_type(&self, viewer: &str, package: &str, name: &str) -> bool {
        self.folders(viewer, package).iter().any(|folder| folder.files_by_stem.contains_key(name))
            || self.file_of(viewer, package, name).is_some()
    }

    fn file_of(&self, viewer: &str, package: &str, name: &str) -> Option<Arc<FileSummary>> {
        let folders = self.folders(viewer, package);
        if let Some(path) = folders.iter().find_map(|folder| folder.files_by_stem.get(name)) {
            return self.summary(path);
        }
        // A public type has to have a file of its name, and no other is seen outside its package.
        if package != viewer {
            return None;
        }
        folders.iter().find_map(|folder| self.secondary_type(folder, name))
    }

    fn import_order(&self, viewer: &str) -> Option<ImportOrder> {
        let root = self.view(viewer).roots.first()?;
        self.index.import_orders.get(root, || {
            let paths = walk(root, Scope::Selection, |_| true).flatten().map(walkdir::DirEntry::into_path);
            let sample = paths.filter(|path| is_java(path) && path.is_file()).take(IMPORT_SAMPLE);
            let orders = sample.filter_map(|path| java::import_order(&self.read(&path)?));
            let votes: Vec<ImportOrder> = orders.take(IMPORT_VOTES).collect();
            votes.iter().copied().max_by_key(|vote| (votes.iter().filter(|other| *other == vote).count(), *vote))
        })
    }

    fn is_named_by_user_of(&self, viewer: &str, top_level_type: &str, word: &str) -> bool {
        self.usage(viewer).is_named_by_user_of(self.file, top_level_type, word)
    }

    fn possible_use(&self, viewer: &str, source: &str, builder: &BuilderNames) -> Option<String> {
        self.usage(viewer).possible_use(&FileWords::of(self.file, source), builder)
    }
}
