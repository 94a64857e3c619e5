//! Tells whether a changed source has gone into any class or resource that was compared.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use super::listing::Class;
use super::load::Contents;
use crate::base::identifiers::split_package;
use crate::java;
use crate::workspace::{is_build_output, is_java};

const OTHER_LANGUAGES: [&str; 3] = ["groovy", "kt", "scala"];

/// A folder of output that both sides were compared in. All paths are the user's.
pub struct Compared {
    pub module: PathBuf,
    /// The build compiles the sources in these folders into it.
    roots: BTreeSet<PathBuf>,
    /// Each is the source that a class names, with the folders of its package, and the folder in which that starts.
    sources: BTreeSet<(PathBuf, String)>,
    resources: BTreeSet<PathBuf>,
}

pub fn is_source(path: &Path) -> bool {
    is_java(path) || path.extension().and_then(OsStr::to_str).is_some_and(|it| OTHER_LANGUAGES.contains(&it))
}

/// The file can be read at `readable`, which for a deleted one is in the copy of the revision.
pub fn is_covered(file: &Path, readable: &Path, outputs: &[Compared]) -> bool {
    let (Some(name), Ok(bytes)) = (file.file_name(), fs::read(readable)) else { return false };
    let text = String::from_utf8_lossy(&bytes);
    let package = if is_java(file) { java::package_of(&text) } else { package_in_other_language(&text) };
    let in_package = PathBuf::from_iter(package.split('.')).join(name);
    let declares_nothing = || {
        let has_no_class = |parsed: java::model::ParsedFile| parsed.classes.ids().next().is_none();
        is_java(file) && name != "module-info.java" && java::parse_alone(&text).is_some_and(has_no_class)
    };
    outputs.iter().any(|output| {
        let (is_in_roots, rivals) = output.place_of(file, &in_package);
        // A plugin may compile a file from a folder that the build doesn't name.
        let is_near = is_in_roots || file.starts_with(&output.module);
        // Of two files with one name only one is compiled, unless each is for another Java release.
        let has_class = output.classes_from(&in_package) > rivals;
        let is_resource = || file.ancestors().any(|folder| output.has_as_resource(file, folder));
        (is_near && (has_class || is_resource())) || (is_in_roots && declares_nothing())
    })
}

/// Kotlin and Groovy need no semicolon, and Scala may spread a package over several lines.
fn package_in_other_language(text: &str) -> String {
    let declared = text.lines().filter_map(|line| line.trim_start_matches('\u{feff}').trim().strip_prefix("package "));
    let names = declared.filter(|rest| !rest.starts_with("object ")).filter_map(|it| it.split([';', ' ', '{']).next());
    Vec::from_iter(names).join(".").replace('`', "")
}

impl Compared {
    pub fn new(module: &Path, roots: impl Iterator<Item = PathBuf>) -> Compared {
        Compared {
            module: module.to_owned(),
            roots: roots.collect(),
            sources: BTreeSet::new(),
            resources: BTreeSet::new(),
        }
    }

    pub fn add(&mut self, contents: &Contents) {
        let source_of = |class: &Class| {
            let (package, name) = split_package(&class.name);
            let by_name = || format!("{}.java", name.split('$').next().unwrap_or(name));
            PathBuf::from_iter(package.split('.')).join(class.compiled.source_file.clone().unwrap_or_else(by_name))
        };
        for (start, classes) in &contents.roots {
            self.sources.extend(classes.values().map(|class| (source_of(class), start.clone())));
        }
        self.resources.extend(contents.resources.keys().map(PathBuf::from));
    }

    /// Tells whether the file is in a root, and how many other files in those have its package and name.
    fn place_of(&self, file: &Path, in_package: &Path) -> (bool, usize) {
        let written = self.roots.iter().filter(|root| !root.ancestors().any(is_build_output));
        let namesakes = written.map(|root| root.join(in_package)).filter(|path| path.exists());
        let (own, rivals): (Vec<_>, Vec<_>) =
            namesakes.partition(|it| same_file::is_same_file(it, file).unwrap_or(false));
        (!own.is_empty() || self.roots.iter().any(|root| file.starts_with(root)), rivals.len())
    }

    fn classes_from(&self, source: &Path) -> usize {
        self.sources.range((source.to_owned(), String::new())..).take_while(|(other, _)| other == source).count()
    }

    fn has_as_resource(&self, file: &Path, folder: &Path) -> bool {
        file.strip_prefix(folder).is_ok_and(|name| self.resources.contains(name))
    }
}
