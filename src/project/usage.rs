//! Which words stand in which files of a whole workspace, for the rules that must know what could use a member.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::identifiers::words;
use crate::java;
use crate::model::Identifiers;
use crate::plan::Snapshot;
use crate::text::Encoding;
use crate::workspace::{Scope, is_java, walk};

pub struct Usage {
    files: Vec<FileWords>,
}

struct FileWords {
    path: PathBuf,
    /// Other files reach what it has through these names.
    types: Vec<String>,
    words: Identifiers,
}

/// The code of these languages can call Java.
const OTHER_SOURCES: [&str; 3] = ["kt", "groovy", "scala"];

impl Usage {
    /// `encoding` gives that of a file.
    pub fn below(top: &Path, encoding: &dyn Fn(&Path, &[u8]) -> Encoding) -> Usage {
        let is_source = |path: &Path| {
            is_java(path) || path.extension().is_some_and(|it| OTHER_SOURCES.iter().any(|other| it == *other))
        };
        let entries = walk(top, Scope::BuildInputs, |_| true).flatten().map(walkdir::DirEntry::into_path);
        let paths: Vec<PathBuf> = entries.filter(|path| is_source(path)).collect();
        let read = |path: PathBuf| {
            let text = Snapshot::of_file(&path, |bytes| encoding(&path, bytes)).ok()?.text;
            Some(FileWords::of(path, &text))
        };
        Usage { files: paths.into_iter().filter_map(read).collect() }
    }

    /// Tells whether a file other than `own` has the word, and names the type or a type of a file that does.
    pub fn is_named_by_user_of(&self, own: &Path, top_level_type: &str, word: &str) -> bool {
        let mut strangers: Vec<&FileWords> = self.files.iter().filter(|file| file.path != own).collect();
        if !strangers.iter().any(|file| file.words.contains(word)) {
            return false;
        }
        let (mut pending, mut met) = (vec![top_level_type], FxHashSet::default());
        while let Some(name) = pending.pop() {
            for user in strangers.extract_if(.., |file| file.words.contains(name)) {
                if user.words.contains(word) {
                    return true;
                }
                pending.extend(user.types.iter().map(String::as_str).filter(|&name| met.insert(name)));
            }
        }
        false
    }
}

impl FileWords {
    fn of(path: PathBuf, text: &str) -> FileWords {
        let mut found = Identifiers::default();
        let mut types = vec![path.file_stem().unwrap_or_default().to_string_lossy().into_owned()];
        match java::tokenize(text.trim_start_matches('\u{feff}')) {
            Ok(tokens) if is_java(&path) => {
                (0..tokens.len()).flat_map(|index| words(tokens.text(index))).for_each(|word| found.insert(word));
                let keywords = tokens.top_level(0..tokens.len()).filter(|&index| tokens.declares_type(index));
                types.extend(keywords.map(|index| tokens.name(index + 1)));
            }
            _ => words(text).for_each(|word| found.insert(word)),
        }
        FileWords { path, types, words: found }
    }
}
