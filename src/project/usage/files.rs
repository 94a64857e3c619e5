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
use crate::workspace::{Scope, is_document, is_java, walk};

/// The code of these languages can call Java.
const OTHER_SOURCES: [&str; 3] = ["kt", "groovy", "scala"];
/// No framework takes the name of a class from a table, a picture or a browser's code.
const DATA: [&str; 7] = ["csv", "tsv", "css", "scss", "svg", "ts", "tsx"];
/// No template or config is larger.
const MAX_RESOURCE_BYTES: u64 = 4 << 20;

pub struct Usage {
    pub top: PathBuf,
    pub sources: Vec<FileWords>,
    other_paths: Vec<PathBuf>,
    resources: OnceLock<Vec<FileWords>>,
}

impl Usage {
    /// `encoding` gives that of a file.
    pub fn below(top: &Path, encoding: &dyn Fn(&Path, &[u8]) -> Encoding) -> Usage {
        let is_source = |path: &PathBuf| {
            is_java(path) || path.extension().is_some_and(|it| OTHER_SOURCES.iter().any(|other| it == *other))
        };
        let files = walk(top, Scope::BuildInputs, |_| true).flatten().filter(|entry| entry.file_type().is_file());
        let (sources, other_paths): (Vec<PathBuf>, Vec<PathBuf>) =
            files.map(walkdir::DirEntry::into_path).partition(is_source);
        let read =
            |path: &PathBuf| Some(FileWords::of(path, &Snapshot::of_file(path, |it| encoding(path, it)).ok()?.text));
        Usage {
            top: top.to_owned(),
            sources: sources.iter().filter_map(read).collect(),
            other_paths,
            resources: OnceLock::new(),
        }
    }

    /// Gives the text files that the program or its build may read. Among the sources a page of HTML is a template.
    pub fn resources(&self) -> &[FileWords] {
        let is_read = |path: &&PathBuf| {
            let is_among_sources = path.strip_prefix(&self.top).is_ok_and(|it| it.iter().any(|part| part == "src"));
            let is_left_by_stopped_run =
                path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b".unlombok-"));
            (is_among_sources || !is_document(path))
                && !is_left_by_stopped_run
                && !path.extension().is_some_and(|it| DATA.iter().any(|data| it == *data))
                && fs::metadata(path).is_ok_and(|it| it.len() <= MAX_RESOURCE_BYTES)
        };
        let read = |path: &PathBuf| {
            let bytes = fs::read(path).ok().filter(|bytes| !bytes.contains(&0))?;
            Some(FileWords::of(path, &String::from_utf8_lossy(&bytes)))
        };
        self.resources.get_or_init(|| self.other_paths.iter().filter(is_read).filter_map(read).collect())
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
        self.sources.iter().any(|file| file.path != own && file.words.contains(word))
            && self.users_of(own, top_level_type).iter().any(|file| file.words.contains(word))
    }

    /// Gives a file's path for a message.
    pub fn shown(&self, file: &Path) -> String {
        format!("`{}`", portable(file.strip_prefix(&self.top).unwrap_or(file)))
    }
}
