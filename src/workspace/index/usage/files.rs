//! The files of a workspace, and which of them can reach a type.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::words::FileWords;
use crate::base::paths::portable;
use crate::base::snapshot::Snapshot;
use crate::base::text::Encoding;
use crate::java::model::Identifiers;
use crate::workspace::{Boundary, Scope, Unseen, Workspace, is_document, is_java, walk};

/// The code of these languages can call Java.
const OTHER_SOURCES: [&str; 3] = ["kt", "groovy", "scala"];
/// No framework takes the name of a class from a table, a picture or a browser's code.
const DATA: [&str; 7] = ["csv", "tsv", "css", "scss", "svg", "ts", "tsx"];
/// No template or config is larger.
const MAX_RESOURCE_BYTES: u64 = 4 << 20;

pub struct Usage {
    pub top: PathBuf,
    pub sources: Vec<FileWords>,
    /// Nothing is known of this part of the commit, so it may use anything.
    unknown: Option<PathBuf>,
    other_paths: Vec<PathBuf>,
    /// Git has these resources, and the disk doesn't.
    absent_resources: Vec<FileWords>,
    resources: OnceLock<Vec<FileWords>>,
}

impl Usage {
    /// `encoding` gives that of a file.
    pub fn below(
        top: &Path,
        workspace: &Workspace,
        boundary: &Boundary,
        encoding: &dyn Fn(&Path, &[u8]) -> Encoding,
    ) -> Usage {
        let is_source = |path: &PathBuf| {
            is_java(path) || path.extension().is_some_and(|it| OTHER_SOURCES.iter().any(|other| it == *other))
        };
        let files = walk(top, Scope::BuildInputs, |_| true).flatten().filter(|entry| entry.file_type().is_file());
        let (sources, other_paths): (Vec<PathBuf>, Vec<PathBuf>) =
            files.map(walkdir::DirEntry::into_path).partition(is_source);
        let read =
            |path: &PathBuf| Some(FileWords::of(path, &Snapshot::of_file(path, |it| encoding(path, it)).ok()?.text));
        let mut usage = Usage {
            top: top.to_owned(),
            sources: sources.iter().filter_map(read).collect(),
            unknown: None,
            other_paths,
            absent_resources: Vec::new(),
            resources: OnceLock::new(),
        };
        boundary.each_absent(top, &mut |path, unseen| match unseen {
            Unseen::Absent(bytes) | Unseen::Pinned { bytes, .. } if is_source(&path.to_owned()) => {
                let file = Snapshot::of_bytes(path, bytes.to_vec(), encoding(path, bytes));
                usage.sources.push(FileWords::of(path, &file.text));
            }
            Unseen::Absent(bytes) | Unseen::Pinned { bytes, .. } => {
                usage.absent_resources.extend(is_resource(top, path).then(|| words_of_resource(path, bytes)).flatten());
            }
            Unseen::EmptySubmodule if !workspace.may_compile(path) => {}
            Unseen::EmptySubmodule | Unseen::Unknown { .. } => {
                usage.unknown = usage.unknown.take().or(Some(path.to_owned()))
            }
        });
        usage
    }

    /// Gives the text files that the program or its build may read.
    pub fn resources(&self) -> impl Iterator<Item = &FileWords> {
        let is_read = |path: &&PathBuf| {
            is_resource(&self.top, path) && fs::metadata(path).is_ok_and(|it| it.len() <= MAX_RESOURCE_BYTES)
        };
        let read = |path: &PathBuf| words_of_resource(path, &fs::read(path).ok()?);
        let on_disk = self.resources.get_or_init(|| self.other_paths.iter().filter(is_read).filter_map(read).collect());
        on_disk.iter().chain(&self.absent_resources)
    }

    /// Says that a part of the commit can't be read, if so.
    pub fn unknown_user(&self) -> Option<String> {
        Some(format!("{} may use it, and can't be read", self.shown(self.unknown.as_ref()?)))
    }

    /// Gives the sources other than `own` that name the type, or a type of a file that does.
    pub fn users_of<'a>(&'a self, own: &Path, top_level_type: &'a str) -> Vec<&'a FileWords> {
        let mut strangers: Vec<&FileWords> = self.sources.iter().filter(|file| file.path != own).collect();
        let (mut users, mut pending, mut met) = (Vec::new(), vec![top_level_type], FxHashSet::default());
        while let Some(name) = pending.pop() {
            let hash = Identifiers::hash(name);
            for user in strangers.extract_if(.., |file| file.words.has_hash(hash)) {
                pending.extend(user.types.iter().map(String::as_str).filter(|&name| met.insert(name)));
                users.push(user);
            }
        }
        users
    }

    pub fn is_named_by_user_of(&self, own: &Path, top_level_type: &str, word: &str) -> bool {
        if self.unknown.is_some() {
            return true;
        }
        self.sources.iter().any(|file| file.path != own && file.words.contains(word))
            && self.users_of(own, top_level_type).iter().any(|file| file.words.contains(word))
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

fn words_of_resource(path: &Path, bytes: &[u8]) -> Option<FileWords> {
    let is_text = bytes.len() as u64 <= MAX_RESOURCE_BYTES && !bytes.contains(&0);
    is_text.then(|| FileWords::of(path, &String::from_utf8_lossy(bytes)))
}
