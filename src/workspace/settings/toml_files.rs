//! Finds the `unlombok.toml` that holds for a folder: the nearest one, and no other.

use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::lombok_configs::{is_absent, open, read_text};
use super::unlombok_toml::UnlombokToml;
use crate::base::diagnostic::{Diagnostic, FileDiagnostics, Problem};
use crate::base::paths::{self, Cache};
use crate::expand;

pub const UNLOMBOK_TOML: &str = "unlombok.toml";

pub struct TomlFiles {
    /// These texts count in place of what is on disk.
    planned: BTreeMap<PathBuf, String>,
    by_folder: Cache<Result<Arc<UnlombokToml>, Diagnostic>>,
    mistakes: Mutex<Vec<FileDiagnostics>>,
}

impl TomlFiles {
    pub fn new(planned: BTreeMap<PathBuf, String>) -> TomlFiles {
        TomlFiles { planned, by_folder: Cache::default(), mistakes: Mutex::default() }
    }

    /// An empty one where there is none. The error only points to the file: its mistake is kept for one report.
    pub fn for_folder(&self, folder: &Path) -> Result<Arc<UnlombokToml>, Diagnostic> {
        self.by_folder.get(folder, || {
            let path = folder.join(UNLOMBOK_TOML);
            let text = self.planned.get(&path).map_or_else(|| read(&path), |text| Ok(as_plain_text(text)));
            let (text, mistake) = match text {
                Err(error) if is_absent(&error) => {
                    return folder.parent().map_or_else(|| Ok(Arc::default()), |parent| self.for_folder(parent));
                }
                Err(error) => (String::new(), Problem::Config.in_file(format!("can't read this: {error}"), "mend it")),
                Ok(text) => match UnlombokToml::parse(&text, folder, &|name| read_template(folder, name))
                    .and_then(with_known_features)
                {
                    Ok(toml) => return Ok(Arc::new(toml)),
                    Err(mistake) => (text, mistake),
                },
            };
            let cause = format!("{} has a mistake: {}", path.display(), mistake.cause);
            let pointer = Problem::UnderBrokenConfig.in_file(cause, &mistake.remedy);
            let report = FileDiagnostics { path, text, diagnostics: vec![mistake] };
            self.mistakes.lock().unwrap_or_else(PoisonError::into_inner).push(report);
            Err(pointer)
        })
    }

    pub fn excludes(&self, file: &Path) -> bool {
        file.parent().is_some_and(|folder| self.for_folder(folder).is_ok_and(|toml| toml.excludes(file)))
    }

    pub fn marks_unrelated(&self, path: &Path, is_dir: bool) -> bool {
        path.parent().is_some_and(|folder| self.for_folder(folder).is_ok_and(|toml| toml.marks_unrelated(path, is_dir)))
    }

    pub fn take_mistakes(&self) -> Vec<FileDiagnostics> {
        std::mem::take(&mut self.mistakes.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

fn with_known_features(toml: UnlombokToml) -> Result<UnlombokToml, Diagnostic> {
    expand::unknown_feature(&toml.options, toml.custom_features()).map_or(Ok(()), Err).map(|()| toml)
}

/// Calls the core again as long as a template has computed the name of a file that had not been read.
pub fn with_template_files<T>(toml: &UnlombokToml, mut call: impl FnMut() -> T) -> T {
    let Some(custom) = &toml.annotations else { return call() };
    loop {
        let known = custom.sources.answer_count();
        let result = call();
        custom.sources.read_requested(&|name| read_template(&toml.folder, name));
        if custom.sources.answer_count() == known {
            return result;
        }
    }
}

/// Reads only below `folder`, wherever links lead.
fn read_template(folder: &Path, name: &str) -> io::Result<String> {
    let outside = || io::Error::other(format!("a template has to lie below the folder of {UNLOMBOK_TOML}"));
    if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        return Err(outside());
    }
    let path = paths::real(&folder.join(name))?;
    if !path.starts_with(paths::real(folder)?) {
        return Err(outside());
    }
    read(&path)
}

fn read(path: &Path) -> io::Result<String> {
    let text = read_text(open(path)?)?;
    if text.contains(char::REPLACEMENT_CHARACTER) {
        Err(io::Error::other("it is not in UTF-8"))
    } else {
        Ok(as_plain_text(&text))
    }
}

/// The same text, however an editor saved it.
fn as_plain_text(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}
