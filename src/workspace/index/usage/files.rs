//! The files of a workspace: its sources in any language, and its resources.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::corpus::{self, Corpus};
use super::mentions::{FileMentions, Key, Mention};
use crate::base::parallel::map_in_order;
use crate::base::paths::portable;
use crate::base::snapshot::Snapshot;
use crate::base::text::Encoding;
use crate::java::model::NamedMember;
use crate::workspace::{Boundary, Scope, Unseen, Workspace, is_document, is_java, walk};

/// The code of these languages can call Java.
const OTHER_SOURCES: [&str; 3] = ["kt", "groovy", "scala"];
/// No framework takes the name of a class from a table, a picture or a browser's code.
const DATA: [&str; 7] = ["csv", "tsv", "css", "scss", "svg", "ts", "tsx"];
/// No template or config is larger.
const MAX_RESOURCE_BYTES: u64 = 4 << 20;

pub struct Usage {
    pub top: PathBuf,
    pub sources: Corpus,
    /// Nothing is known of this part of the commit, so it may use anything.
    pub(super) unknown: Option<PathBuf>,
    other_paths: Vec<PathBuf>,
    /// Git has these resources, and the disk doesn't.
    absent_resources: Vec<(PathBuf, Vec<u8>)>,
    resources: OnceLock<Corpus>,
}

impl Usage {
    /// `encoding` gives that of a file.
    pub(super) fn below(
        top: &Path,
        workspace: &Workspace,
        boundary: &Boundary,
        jobs: usize,
        encoding: &(dyn Fn(&Path, &[u8]) -> Encoding + Sync),
        mentions_of: &(dyn Fn(&Snapshot) -> FileMentions + Sync),
    ) -> Usage {
        let is_source = |path: &PathBuf| {
            is_java(path) || path.extension().is_some_and(|it| OTHER_SOURCES.iter().any(|other| it == *other))
        };
        let files = walk(top, Scope::BuildInputs, |_| true).flatten().filter(|entry| entry.file_type().is_file());
        let (sources, other_paths): (Vec<PathBuf>, Vec<PathBuf>) =
            files.map(walkdir::DirEntry::into_path).partition(is_source);
        let read = |path: &PathBuf| Some(mentions_of(&Snapshot::of_file(path, |it| encoding(path, it)).ok()?));
        let (mut files, mut unknown) = (Vec::new(), None);
        for (path, file) in sources.iter().zip(map_in_order(sources.iter(), jobs, read)) {
            match file {
                Some(file) => files.push(file),
                None => unknown = unknown.or(Some(path.clone())),
            }
        }
        let mut absent_resources = Vec::new();
        boundary.each_absent(top, &mut |path, unseen| match unseen {
            Unseen::Absent(bytes) | Unseen::Pinned { bytes, .. } if is_source(&path.to_owned()) => {
                let file = Snapshot::of_bytes(path, bytes.to_vec(), encoding(path, bytes));
                files.push(FileMentions::of(path, &file.text));
            }
            Unseen::Absent(bytes) | Unseen::Pinned { bytes, .. } => {
                let is_read = is_resource(top, path) && is_text(bytes);
                absent_resources.extend(is_read.then(|| (path.to_owned(), bytes.to_vec())));
            }
            Unseen::EmptySubmodule if !workspace.may_compile(path) => {}
            Unseen::EmptySubmodule | Unseen::Unknown { .. } => unknown = unknown.take().or(Some(path.to_owned())),
        });
        let sources = Corpus::new(with_what_others_tell(files));
        Usage { top: top.to_owned(), sources, unknown, other_paths, absent_resources, resources: OnceLock::new() }
    }

    /// Gives the text files that the program or its build may read.
    pub fn resources(&self) -> &Corpus {
        self.resources.get_or_init(|| {
            let is_read = |path: &&PathBuf| {
                is_resource(&self.top, path) && fs::metadata(path).is_ok_and(|it| it.len() <= MAX_RESOURCE_BYTES)
            };
            let on_disk =
                self.other_paths.iter().filter(is_read).filter_map(|path| Some((path.clone(), fs::read(path).ok()?)));
            let all = on_disk.filter(|(_, bytes)| is_text(bytes)).chain(self.absent_resources.iter().cloned());
            Corpus::new(all.map(|(path, bytes)| FileMentions::of(&path, &String::from_utf8_lossy(&bytes))).collect())
        })
    }

    /// Says that a part of the commit can't be read, if so.
    pub fn unknown_user(&self) -> Option<String> {
        Some(format!("{} may use it, and can't be read", self.shown(self.unknown.as_ref()?)))
    }

    /// Tells whether a file other than `own` may call or override a method, or have it implement one of an interface.
    pub fn may_depend_on_method(&self, own: &Path, method: NamedMember, is_public: bool) -> bool {
        let NamedMember { top_level_class, owner, name: method } = method;
        let names_it = |file: &FileMentions| file.path != own && file.has(Mention::Word(method));
        self.unknown.is_some()
            || self.has_subclass_with_interfaces(owner)
            || (is_public && self.sources.user_with(Mention::Word("Delegate"), top_level_class).is_some())
            || (self.sources.with(Mention::Word(method)).any(names_it)
                && self.sources.users_of(top_level_class).into_iter().any(names_it))
    }

    /// Tells whether a subclass may get a default method of this name. The JVM would find a private one of `owner` first.
    pub fn may_shadow_default(&self, owner: &str, method: &str) -> bool {
        self.sources.has(Mention::DeclaresMethod(method)) && self.has_subclass_with_interfaces(owner)
    }

    fn has_subclass_with_interfaces(&self, class: &str) -> bool {
        let family = corpus::family(&[&self.sources], class);
        family.iter().flat_map(|class| self.sources.subclasses_of(class)).any(|(_, subclass)| subclass.has_interfaces)
    }

    /// Gives a file's path for a message.
    pub fn shown(&self, file: &Path) -> String {
        let below = file.strip_prefix(&self.top).ok().filter(|below| !below.as_os_str().is_empty());
        format!("`{}`", portable(below.unwrap_or(file)))
    }
}

/// Among the sources a page of HTML is a template.
fn is_resource(top: &Path, path: &Path) -> bool {
    let is_among_sources = path.strip_prefix(top).is_ok_and(|it| it.iter().any(|part| part == "src"));
    let is_left_by_stopped_run = path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b".unlombok-"));
    (is_among_sources || !is_document(path))
        && !is_left_by_stopped_run
        && !path.extension().is_some_and(|it| DATA.iter().any(|data| it == *data))
}

fn is_text(bytes: &[u8]) -> bool {
    bytes.len() as u64 <= MAX_RESOURCE_BYTES && !bytes.contains(&0)
}

/// Adds the mentions that take all files to tell: which receivers are variables, and which packages are a library's.
fn with_what_others_tell(mut files: Vec<FileMentions>) -> Vec<FileMentions> {
    let receivers = files.iter().flat_map(|file| &file.receivers).map(|(name, _)| name.as_str());
    let declared_types: FxHashSet<&str> = files.iter().flat_map(|file| &file.types).map(String::as_str).collect();
    let mut as_variable: FxHashSet<Key> = FxHashSet::default();
    let mut as_foreign_word: FxHashSet<Key> = FxHashSet::default();
    for name in receivers {
        as_variable.insert(Mention::Variable(name).key());
        as_foreign_word.extend((!declared_types.contains(name)).then(|| Mention::Word(name).key()));
    }
    // Any word of Kotlin, say, may be a constant that Java reads.
    let tells =
        |file: &FileMentions, key: &Key| if file.is_understood { &as_variable } else { &as_foreign_word }.contains(key);
    let found: FxHashSet<Key> =
        files.iter().flat_map(|file| file.keys.iter().copied().filter(|key| tells(file, key))).collect();
    let packages: FxHashSet<String> = files.iter().map(|file| file.package.clone()).collect();

    let is_variable =
        |name: &str| [Mention::Variable(name), Mention::Word(name)].iter().any(|it| found.contains(&it.key()));
    for file in &mut files {
        let calls = std::mem::take(&mut file.receivers).into_iter().filter(|(name, _)| is_variable(name));
        file.keys.extend(calls.map(|(_, call)| call));
        let imports_library = std::mem::take(&mut file.imported_packages).iter().any(|it| !packages.contains(it));
        file.keys.extend((imports_library || !file.is_understood).then(|| Mention::ImportsLibrary.key()));
    }
    files.into_iter().map(FileMentions::sorted).collect()
}
