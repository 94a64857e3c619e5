//! The files that a build reads, and a fingerprint of all that its answer depends on.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use crate::base::git;
use crate::base::jdk::Jdk;
use crate::base::paths::normalize;
use crate::base::paths::{self, cache_folder};
use crate::workspace::files::read_text;
use crate::workspace::locations::gradle_user_home;
use crate::workspace::walk::{Scope, is_document, is_java, walk};
use crate::workspace::{Layout, Module, Workspace, is_build_file};

/// A larger file goes by its size and time, since reading it for every command would take too long.
const MAX_HASHED_BYTES: u64 = 8 << 20;
const BUILD_FOLDERS: &[&str] = &[".mvn", "gradle", "buildSrc"];
const VARIABLE_PREFIXES: &[&str] = &["MAVEN_", "GRADLE_", "ORG_GRADLE_PROJECT_"];

/// All paths are absolute.
pub struct Inputs {
    pub layout: Layout,
    /// The module in which the build starts comes first.
    pub modules: Vec<Arc<Module>>,
    pub folders: BTreeSet<PathBuf>,
    pub files: BTreeSet<PathBuf>,
    build_files: BTreeSet<PathBuf>,
    included_builds: BTreeSet<PathBuf>,
    /// The build reads these where they are, outside the project.
    user_files: BTreeSet<PathBuf>,
    pub arguments: Vec<String>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    /// This covers what chooses the libraries: build files, what they name, the arguments and the JDK.
    pub build: u128,
    /// This covers the other files, on which only the built classes depend.
    pub sources: u128,
}

impl Inputs {
    pub fn of(workspace: &Workspace, top: &Arc<Module>, arguments: &[String]) -> Inputs {
        let modules = workspace.modules_from(top);
        let build_files: BTreeSet<PathBuf> = modules.iter().flat_map(|module| module.build_files.clone()).collect();
        let included_builds: BTreeSet<PathBuf> = top.included_builds.iter().cloned().collect();
        let mut user_files: BTreeSet<PathBuf> = modules.iter().flat_map(|it| it.repository_files.clone()).collect();
        user_files.extend(arguments.iter().map(|it| top.root.join(it.rsplit('=').next().unwrap_or(it))));
        if let Some(home) = gradle_user_home()
            && top.layout == Layout::Gradle
        {
            user_files.extend(["gradle.properties", "init.gradle", "init.gradle.kts"].map(|name| home.join(name)));
            user_files.extend(home.join("init.d").read_dir().into_iter().flatten().flatten().map(|it| it.path()));
        }

        // A module may use the files of the project around it, and its parent POM may lie there.
        let outermost = workspace.outermost(top);
        let mut tops = BTreeSet::from([if top.layout == Layout::Maven { outermost } else { top.root.clone() }]);
        tops.extend(modules.iter().flat_map(|module| module.outside_folders().cloned()));
        tops.extend(top.root.ancestors().map(|folder| folder.join(".mvn")).find(|folder| folder.is_dir()));
        tops.extend(build_files.iter().chain(&included_builds).cloned());
        tops.extend(build_files.iter().flat_map(|file| named_beside(file)).filter(|it| !top.root.starts_with(it)));
        // A linter's rules may name more files beside them, such as a header or the suppressions.
        let repository = git::repository_of(&top.root);
        let named = build_files
            .iter()
            .flat_map(|file| named_beside(file))
            .filter(|it| it.extension().is_some_and(|it| it == "xml") && !is_build_file(it));
        let beside = named
            .filter(|file| repository.is_some_and(|it| file.starts_with(it)))
            .filter_map(|it| it.parent()?.read_dir().ok());
        tops.extend(
            beside
                .flatten()
                .flatten()
                .map(|entry| entry.path())
                .filter(|path| path.is_file() && !path.ends_with(".git")),
        );
        let (mut folders, mut files) = (BTreeSet::new(), BTreeSet::new());
        let is_ours = |path: &Path| path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"unlombok-"));
        let temporary = paths::real(&env::temp_dir()).ok();
        let is_scratch = |path: &Path| is_ours(path) && path.parent() == temporary.as_deref();
        let cache = cache_folder();
        for top in tops.iter().filter(|top| !top.ancestors().skip(1).any(|above| tops.contains(above))) {
            let is_input = |path: &Path| !is_scratch(path) && Some(path) != cache.as_deref();
            // A broken link or a closed folder matters only if the build needs it, and then the build says so.
            for entry in walk(top, Scope::BuildInputs, |entry| is_input(entry.path())).flatten() {
                if entry.file_type().is_dir() {
                    folders.insert(entry.into_path());
                } else if entry.file_type().is_file() {
                    files.insert(entry.into_path());
                }
            }
        }
        let (layout, arguments) = (top.layout, arguments.to_vec());
        Inputs { layout, modules, folders, files, build_files, included_builds, user_files, arguments }
    }

    pub fn root(&self) -> &Path {
        &self.modules[0].root
    }

    /// `locate` says where to read a file: in the project, or in the copy that is about to be built.
    pub fn fingerprint(&self, locate: impl Fn(&Path) -> PathBuf) -> Fingerprint {
        let (mut build, mut sources) = (Xxh3Default::new(), Xxh3Default::new());
        let scripts = self.files.iter().filter(|file| self.is_build_logic(file)).map(|file| locate(file));
        let text: String = scripts.chain(self.user_files.clone()).filter_map(|file| read_text(&file)).collect();
        let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        let words: BTreeSet<&str> = text.split(|letter| !is_in_word(letter)).filter(|word| word.len() > 1).collect();
        let names: BTreeSet<&str> = text.split(|letter| !is_in_word(letter) && !".-".contains(letter)).collect();

        (env!("CARGO_PKG_VERSION"), self.root(), &self.arguments).hash(&mut build);
        Jdk::find().ok().and_then(|jdk| jdk.version()).hash(&mut build);
        let variables = env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value)));
        let is_read = |name: &str| words.contains(name) || VARIABLE_PREFIXES.iter().any(|it| name.starts_with(it));
        variables.filter(|(name, _)| is_read(name)).collect::<BTreeSet<_>>().hash(&mut build);
        for file in self.user_files.iter().filter(|file| file.is_file()) {
            add_file(&mut build, file, file);
        }
        for file in &self.files {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            let is_source = is_java(file) || self.below_root(file).iter().any(|folder| folder == "src");
            if self.is_build_logic(file) || (!is_java(file) && names.contains(&*name)) {
                add_file(&mut build, file, &locate(file));
            } else if is_source || !(is_document(file) || name.contains("unlombok")) {
                add_file(&mut sources, file, &locate(file));
            }
        }
        Fingerprint { build: build.digest128(), sources: sources.digest128() }
    }

    fn below_root<'a>(&self, file: &'a Path) -> &'a Path {
        let shared = self.root().ancestors().find(|folder| file.starts_with(folder));
        shared.and_then(|folder| file.strip_prefix(folder).ok()).unwrap_or(file)
    }

    fn is_build_logic(&self, file: &Path) -> bool {
        let is_in_build_folder =
            self.below_root(file).iter().next().is_some_and(|it| BUILD_FOLDERS.iter().any(|name| it == *name));
        is_build_file(file)
            || is_in_build_folder
            || self.build_files.contains(file)
            || file.extension().is_some_and(|extension| extension == "lockfile" || extension == "lock")
            || self.included_builds.iter().any(|build| file.starts_with(build))
    }
}

/// Gives what a build file names by a path that starts with `../`, such as an API's schema or a folder of jars.
fn named_beside(build_file: &Path) -> Vec<PathBuf> {
    let text = read_text(build_file).unwrap_or_default();
    let words = text.split(|letter: char| !letter.is_alphanumeric() && !"./_-".contains(letter));
    let relative = words.map(|word| word.trim_start_matches('/')).filter(|word| word.starts_with("../"));
    relative.map(|word| normalize(&build_file.with_file_name(word))).filter(|path| path.exists()).collect()
}

fn add_file(hasher: &mut Xxh3Default, original: &Path, readable: &Path) {
    original.hash(hasher);
    match original.metadata() {
        Ok(file) if file.len() > MAX_HASHED_BYTES => (file.len(), file.modified().ok()).hash(hasher),
        _ => fs::read(readable).ok().hash(hasher),
    }
}
