//! What javac gets to see of a file.

use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::inspector::Contents;
use crate::base::paths::Cache;
use crate::base::snapshot::ContentHash;
use crate::config::Settings;
use crate::expand;
use crate::java::model::{ParsedFile, facts};
use crate::java::{self, Part};
use crate::workspace::Sources;

/// The imports that bring `val`, `var` or `@ExtensionMethod`. A file that spells one otherwise gets a run of its own.
const ASKING_IMPORTS: [&str; 4] = ["lombok.val", "lombok.var", "lombok.*", "lombok.experimental"];

/// Tells whether a file seems to have Lombok's `val` or `var`. Only the speed of a run may depend on this.
pub(super) fn seems_to_have_variables(text: &str) -> bool {
    java::may_mention(text, ["lombok.val", "lombok.var"])
}

/// A file goes by its absolute path and its text.
pub(super) type FileKey = (PathBuf, ContentHash);

pub(super) fn file_key(path: &Path, text: &str) -> FileKey {
    (path.to_owned(), ContentHash::of(text.as_bytes()))
}

#[derive(Clone)]
pub(super) struct Drafted {
    pub key: FileKey,
    pub settings: Arc<Settings>,
    pub contents: Contents,
    pub extended_interfaces: Vec<String>,
    /// This is the draft, cut down to its questions. It is empty for a file on disk that has none for this run.
    pub text: String,
}

impl Drafted {
    pub fn asking(sources: &Sources, path: &Path, text: &str) -> Option<Drafted> {
        let drafted = Drafted::without_text(sources, path, text)?;
        Some(Drafted { text: cut(draft(sources, path, &drafted.settings, text)), ..drafted })
    }

    /// The questions of a delegate count even in a file that is not wanted, since their answers add members.
    pub fn of_file(sources: &Sources, path: &Path, is_wanted: bool) -> Option<Drafted> {
        let text = sources.read(path).ok()?.text;
        let mut drafted = Drafted::without_text(sources, path, &text)?;
        let imports: &[&str] = if drafted.settings.asks_types_for_looks() || drafted.settings.options.restyles() {
            &["lombok"]
        } else {
            &ASKING_IMPORTS
        };
        let words = imports.iter().copied().filter(|_| is_wanted).chain(["Delegate"]);
        if sources.configuration.has_templates(&path.with_file_name("")) || java::may_mention(&text, words) {
            let draft = draft(sources, path, &drafted.settings, &text);
            if draft.contains(facts::DELEGATE_MARKER) || (is_wanted && facts::has_markers(&draft)) {
                drafted.text = cut(draft);
            }
        }
        Some(drafted)
    }

    fn without_text(sources: &Sources, path: &Path, text: &str) -> Option<Drafted> {
        let settings = sources.settings_of(path).ok()?;
        let (contents, extended_interfaces) = match java::parse_declarations(text, &settings) {
            Some(file) => (contents(&file), extended_interfaces(&file)),
            // javac makes what it can of a file with a syntax error.
            None => {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                (Contents { package: java::package_of(text), types: vec![stem] }, Vec::new())
            }
        };
        Some(Drafted { key: file_key(path, text), settings, contents, extended_interfaces, text: String::new() })
    }
}

fn contents(file: &ParsedFile) -> Contents {
    let top_level = file.classes.iter().filter(|class| class.parent.is_none() && !class.name.is_empty());
    Contents { package: file.package.clone(), types: top_level.map(|class| class.name.clone()).collect() }
}

/// Gives the simple names of the interfaces that those of a file extend.
fn extended_interfaces(file: &ParsedFile) -> Vec<String> {
    let extended = file.classes.iter().filter(|class| class.is_interface()).flat_map(|class| &class.implements);
    extended.map(|interface| interface.simple_name().to_owned()).collect()
}

/// Most modules of a build see the same files, so a run drafts each of those once.
#[derive(Default)]
pub(super) struct SeenFiles {
    without_questions: Cache<Option<Drafted>>,
    drafts: Cache<Arc<str>>,
    /// Those of an interface depend on what extends it.
    signatures_of_classes: Cache<Vec<Part>>,
}

impl SeenFiles {
    pub fn drafted(&self, sources: &Sources, path: &Path) -> Option<Drafted> {
        self.without_questions.get(path, || Drafted::of_file(sources, path, false))
    }

    /// Gives what other files see of a file. `text` counts in place of what is on disk.
    pub fn signatures(
        &self,
        sources: &Sources,
        path: &Path,
        text: Option<&str>,
        extended: &FxHashSet<String>,
    ) -> Vec<Part> {
        let Ok(settings) = sources.settings_of(path) else { return Vec::new() };
        let parts_of = |draft: &str| java::signatures(draft, extended).unwrap_or_else(|| vec![Part::always(draft)]);
        if let Some(text) = text {
            return parts_of(&draft(sources, path, &settings, text));
        }
        let on_disk = || sources.read(path).map(|file| file.text).unwrap_or_default();
        let draft = self.drafts.get(path, || draft(sources, path, &settings, &on_disk()).into());
        if java::may_mention(&draft, ["interface"]) {
            return parts_of(&draft);
        }
        self.signatures_of_classes.get(path, || parts_of(&draft))
    }
}

fn draft(sources: &Sources, path: &Path, settings: &Settings, text: &str) -> String {
    let draft =
        || sources.in_environment(path, settings, |environment, custom| expand::draft(text, environment, custom));
    panic::catch_unwind(AssertUnwindSafe(draft)).unwrap_or_default()
}

/// Empties the blocks that no question needs.
fn cut(draft: String) -> String {
    let of_whole_file = [facts::DELEGATE_MARKER, facts::CLASSES_MARKER, facts::EXTENSION_MARKER];
    if !facts::has_markers(&draft) || of_whole_file.iter().any(|marker| draft.contains(marker)) {
        return draft;
    }
    java::without_blocks(&draft, facts::has_markers).unwrap_or(draft)
}
