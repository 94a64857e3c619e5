//! Chooses the package of a class that generated code shares, so that the published API grows as little as it can.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::toml_text::Files;
use crate::java;
use crate::java::model::{ClassKind, FileSummary, Flags};
use crate::workspace::{SourceRoot, Sources};

/// By custom, a package of such a name is no part of an API.
const INTERNAL: &str = "internal";

/// The files of one source root that need the class.
pub struct Users {
    pub root: SourceRoot,
    /// Each package has the folders of its users, of which there is usually one.
    packages: BTreeMap<String, BTreeSet<PathBuf>>,
    pub count: usize,
}

/// A class, and the files that are to use it.
pub struct Home {
    pub class: String,
    pub files: Vec<Files>,
    pub is_public: bool,
}

impl Users {
    /// Takes absolute paths.
    pub fn by_root<'a>(files: impl Iterator<Item = &'a PathBuf>, sources: &Sources) -> Vec<Users> {
        let mut all = BTreeMap::new();
        for file in files {
            let package = sources.read(file).map(|read| java::package_of(&read.text)).unwrap_or_default();
            let root = sources.workspace.source_root_of(file, &package);
            let users = all.entry(root.clone()).or_insert(Users { root, packages: BTreeMap::new(), count: 0 });
            users.packages.entry(package).or_default().insert(file.with_file_name(""));
            users.count += 1;
        }
        all.into_values().collect()
    }

    /// Up to `max_private` packages each get a class that only they see. More share a public one.
    pub fn homes(&self, name: &str, max_private: usize, may_add_package: bool, sources: &Sources) -> Vec<Home> {
        let class_in = |package: &str| {
            let folder = self.root.folder.join(PathBuf::from_iter(package.split('.')));
            let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}{number}")));
            format!(
                "{package}.{}",
                names.find(|name| !folder.join(format!("{name}.java")).exists()).unwrap_or_default()
            )
        };
        let packages = self.all_packages(sources);
        let hidden = self.hidden_package(&packages);
        // Copies would spare the API nothing where the project has a package that is no part of it.
        let max_private = if hidden.is_some() { max_private.min(1) } else { max_private };
        if self.packages.len() <= max_private && !self.packages.contains_key("") {
            let home = |(package, folders): (&String, &BTreeSet<PathBuf>)| Home {
                class: class_in(package),
                files: folders.iter().cloned().map(Files::Package).collect(),
                is_public: false,
            };
            return self.packages.iter().map(home).collect();
        }
        let class = class_in(&hidden.unwrap_or_else(|| self.other_package(&packages, may_add_package, sources)));
        vec![Home { class, files: vec![Files::Below(self.root.folder.clone())], is_public: true }]
    }

    /// Gives an annotation of the project's own that coverage tools skip, and that may stand on all that is generated.
    pub fn own_mark(&self, sources: &Sources) -> Option<Home> {
        let is_named_so =
            |file: &&PathBuf| file.file_stem().is_some_and(|name| name.to_string_lossy().ends_with("Generated"));
        let class = self.files(sources).iter().filter(is_named_so).find_map(|file| {
            let file = java::parse_alone(&sources.read(file).ok()?.text)?;
            let (class, summary) = (file.classes.iter().next()?, FileSummary::of(&file, &file.classes));
            let targets = summary.types.first()?.annotation_targets.as_ref()?;
            let mut retention =
                class.modifiers.annotations.iter().filter(|it| it.is_named("java.lang.annotation.Retention"));
            let is_fit = class.kind == ClassKind::Annotation
                && class.modifiers.flags.contains(Flags::PUBLIC)
                && class.methods.iter().next().is_none()
                && ["TYPE", "METHOD", "CONSTRUCTOR"].iter().all(|target| targets.allows(target))
                && !retention.any(|it| java::lexeme_texts(it.span.of(&file.source)).contains(&"SOURCE"));
            (is_fit && !file.package.is_empty()).then(|| format!("{}.{}", file.package, class.name))
        })?;
        Some(Home { class, files: vec![Files::Below(self.root.folder.clone())], is_public: true })
    }

    fn files(&self, sources: &Sources) -> Vec<PathBuf> {
        let roots = sources.workspace.files_of(&self.root.set).into_iter();
        roots.filter(|root| root.folder == self.root.folder).flat_map(|root| root.files).collect()
    }

    /// Gives the packages of the root, the shortest first.
    fn all_packages(&self, sources: &Sources) -> Vec<String> {
        let files = self.files(sources);
        let package_of = |file: &PathBuf| {
            let below = file.parent()?.strip_prefix(&self.root.folder).ok()?;
            Some(Vec::from_iter(below.iter().map(|name| name.to_string_lossy())).join(".")).filter(|it| !it.is_empty())
        };
        let mut packages = Vec::from_iter(BTreeSet::from_iter(files.iter().filter_map(package_of)));
        packages.sort_by_key(|package| package.matches('.').count());
        packages
    }

    fn hidden_package(&self, packages: &[String]) -> Option<String> {
        let exports = exports_of(&self.root.folder);
        let is_hidden = |package: &&String| match &exports {
            Some(exports) => !exports.contains(*package),
            None => package.rsplit('.').next() == Some(INTERNAL),
        };
        packages.iter().find(is_hidden).cloned()
    }

    fn other_package(&self, packages: &[String], may_add_package: bool, sources: &Sources) -> String {
        // A project that describes each package would want that for a new one too.
        let has_descriptions = self.files(sources).iter().any(|file| file.ends_with("package-info.java"));
        match packages.first() {
            Some(top) if exports_of(&self.root.folder).is_some() || (may_add_package && !has_descriptions) => {
                let is_shared =
                    |start: &&str| packages.iter().all(|it| format!("{it}.").starts_with(&format!("{start}.")));
                let starts = top.rmatch_indices('.').map(|(end, _)| &top[..end]);
                // A domain such as `com` is nobody's own package.
                let mut own = [top.as_str()].into_iter().chain(starts.filter(|start| start.len() > "com".len()));
                format!("{}.{INTERNAL}", own.find(is_shared).unwrap_or(top))
            }
            Some(top) => top.clone(),
            None => INTERNAL.to_owned(),
        }
    }
}

/// Gives `None` for a root that is no Java module.
fn exports_of(root: &Path) -> Option<BTreeSet<String>> {
    let bytes = fs::read(root.join("module-info.java")).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let mut words = java::lexeme_texts(&text);
    words.retain(|word| !word.starts_with('/'));
    let directives = words.split(|word| [";", "{", "to"].contains(word));
    Some(directives.filter_map(|words| Some(words.strip_prefix(&["exports"])?.concat())).collect())
}
