//! The files of each package, across all source sets that have been met.
//!
//! A name is looked up here once, and not in each of the source roots that a file sees.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::base::paths::Cache;
use crate::java;

/// A folder, with the position of its source set among those that `TransitiveDependencies` has met.
#[derive(Clone)]
pub struct Place {
    pub set: usize,
    pub folder: Arc<Path>,
}

#[derive(Default)]
pub struct Packages(Cache<Arc<Package>>);

#[derive(Default)]
pub struct Package(Mutex<Listing>);

#[derive(Default)]
struct Listing {
    folders: Vec<Place>,
    /// Each stem of a Java file has the positions of the folders that hold one.
    files: FxHashMap<Box<str>, Vec<usize>>,
    /// The same for every other name, which may be that of a package.
    children: FxHashMap<String, Vec<usize>>,
    /// A file may declare more top-level types than the one that it is named for. These files might declare each name.
    files_by_possible_type: FxHashMap<String, Vec<(usize, PathBuf)>>,
    /// So many of the folders have been searched for such types.
    searched: usize,
}

impl Packages {
    /// The source roots are the folders of the unnamed package.
    pub fn add_root(&self, root: Place) {
        self.0.get(Path::new(""), Arc::default).listing().add(root);
    }

    /// Gives a package with its folders in all the roots that were added before.
    pub fn get(&self, name: &str) -> Arc<Package> {
        let mut package: Arc<Package> = self.0.get(Path::new(""), Arc::default);
        let mut path = PathBuf::new();
        for part in name.split_terminator('.').filter(|part| !part.is_empty()) {
            path.push(part);
            let child = self.0.get(&path, Arc::default);
            // Each thread locks a package before the one above it.
            let mut listing = child.listing();
            let new = package.listing().folders_of_child(part, listing.folders.len());
            new.into_iter().for_each(|place| listing.add(place));
            drop(listing);
            package = child;
        }
        package
    }
}

impl Package {
    /// Gives the package of a single folder.
    pub fn of_folder(folder: &Path) -> Package {
        let package = Package::default();
        package.listing().add(Place { set: 0, folder: folder.into() });
        package
    }

    pub fn has_file(&self, stem: &str, is_visible: impl Fn(usize) -> bool) -> bool {
        let listing = self.listing();
        listing.files.get(stem).into_iter().flatten().any(|&position| is_visible(listing.folders[position].set))
    }

    pub fn has_any_file(&self, is_visible: impl Fn(usize) -> bool) -> bool {
        let listing = self.listing();
        listing.files.values().flatten().any(|&position| is_visible(listing.folders[position].set))
    }

    /// Gives each file of this name that lies in a visible source set, with that set.
    pub fn files_named(&self, stem: &str, is_visible: impl Fn(usize) -> bool) -> Vec<(usize, PathBuf)> {
        let listing = self.listing();
        let places = listing.files.get(stem).into_iter().flatten().map(|&position| &listing.folders[position]);
        places.filter(|place| is_visible(place.set)).map(|place| (place.set, java_file(&place.folder, stem))).collect()
    }

    /// Does the same for the files of another name that might declare the type.
    pub fn files_that_may_declare(
        &self,
        name: &str,
        is_visible: impl Fn(usize) -> bool,
        read: impl Fn(&Path) -> String,
    ) -> Vec<(usize, PathBuf)> {
        let mut listing = self.listing();
        // Listing a folder again takes less memory than keeping its names for a search that may never come.
        while let Some(Place { set, folder }) = listing.folders.get(listing.searched).cloned() {
            listing.searched += 1;
            for file_name in names_in(&folder) {
                let Some(stem) = file_name.strip_suffix(".java") else { continue };
                let file = folder.join(&file_name);
                for declared in java::possible_type_names(&read(&file)).into_iter().filter(|it| it != stem) {
                    listing.files_by_possible_type.entry(declared).or_default().push((set, file.clone()));
                }
            }
        }
        listing.files_by_possible_type.get(name).into_iter().flatten().filter(|it| is_visible(it.0)).cloned().collect()
    }

    fn listing(&self) -> MutexGuard<'_, Listing> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Listing {
    fn add(&mut self, place: Place) {
        let position = self.folders.len();
        for name in names_in(&place.folder) {
            if let Some(stem) = name.strip_suffix(".java") {
                self.files.entry(stem.into()).or_insert_with(|| Vec::with_capacity(1)).push(position);
            } else if !name.contains('.') {
                self.children.entry(name).or_default().push(position);
            }
        }
        self.folders.push(place);
    }

    /// Leaves out the first `known` folders.
    fn folders_of_child(&self, name: &str, known: usize) -> Vec<Place> {
        let parents = self.children.get(name).map_or(&[][..], |all| &all[known..]).iter().map(|&it| &self.folders[it]);
        parents.map(|parent| Place { set: parent.set, folder: parent.folder.join(name).into() }).collect()
    }
}

fn names_in(folder: &Path) -> impl Iterator<Item = String> {
    fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| entry.file_name().into_string().ok())
}

fn java_file(folder: &Path, stem: &str) -> PathBuf {
    folder.join(format!("{stem}.java"))
}
