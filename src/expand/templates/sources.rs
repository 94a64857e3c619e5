//! The texts of template files, in memory.
//!
//! The core reads no file. Those that a template names with a literal are read together with `unlombok.toml`. Where a
//! template computes a name, its first run fails and leaves a request here. The caller answers that, and expands again.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

/// MiniJinja counts no steps while it compiles, and takes quadratic time over a long expression.
const MAX_TEMPLATE_BYTES: usize = 16 << 10;
/// Each text is kept for the whole run, and one file can go by many names.
const MAX_FILES: usize = 200;

/// It gives the text of a template's file, and decides which files may be read.
pub type Reader<'a> = &'a dyn Fn(&str) -> io::Result<String>;

#[derive(Debug, Default)]
pub struct Sources(Mutex<Store>);

#[derive(Debug, Default)]
struct Store {
    /// A file that can't be read is a mistake only once a template needs it.
    answers: FxHashMap<String, Result<String, String>>,
    requests: Vec<String>,
    files_read: usize,
}

impl Sources {
    /// Gives the text of a file, or requests it.
    pub fn get(&self, name: &str) -> Result<String, String> {
        let mut store = self.store();
        if let Some(answer) = store.answers.get(name) {
            return answer.clone();
        }
        store.requests.push(name.to_owned());
        Err("it has not been read yet".to_owned())
    }

    pub fn request<'a>(&self, names: impl IntoIterator<Item = &'a str>) {
        self.store().requests.extend(names.into_iter().map(String::from));
    }

    /// Reads the files that were requested, and those that they name in turn.
    pub fn read_requested(&self, read: Reader) {
        let mut store = self.store();
        while let Some(name) = store.requests.pop() {
            if store.answers.contains_key(&name) {
                continue;
            }
            let answer = if store.files_read < MAX_FILES {
                read(&name).map_err(|error| error.to_string()).and_then(within_limit)
            } else {
                Err(format!("there are more than the limit of {MAX_FILES} template files"))
            };
            if let Ok(text) = &answer {
                store.files_read += 1;
                store.requests.extend(named_files(text).map(String::from));
            }
            store.answers.insert(name, answer);
        }
    }

    /// This only grows. If it is the same after an expansion and the reading of its requests, that lacked no file.
    pub fn answer_count(&self) -> usize {
        self.store().answers.len()
    }

    fn store(&self) -> MutexGuard<'_, Store> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn within_limit(template: String) -> Result<String, String> {
    if template.len() > MAX_TEMPLATE_BYTES {
        return Err(format!("a template has a limit of {} KiB: split it with `include`", MAX_TEMPLATE_BYTES >> 10));
    }
    Ok(template)
}

/// Gives the files that the tags of a template name with a literal. One that this misses is requested when it is needed.
pub fn named_files(template: &str) -> impl Iterator<Item = &str> {
    template.split("{%").skip(1).filter_map(|tag| {
        let tag = tag.trim_start_matches(['-', '+']).trim_start();
        let argument =
            ["include", "import", "from", "extends"].iter().find_map(|word| tag.strip_prefix(word))?.trim_start();
        let quote = argument.chars().next().filter(|first| matches!(first, '"' | '\''))?;
        let (name, rest) = argument[1..].split_once(quote)?;
        let is_whole_name = !rest.trim_start().starts_with(['~', '|', '*', '[', '.']);
        is_whole_name.then_some(name)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_that_a_literal_names_are_read_at_once_and_others_on_request() {
        let read = |name: &str| match name {
            "main.j2" => Ok("{%- from 'macros.j2' import f %}{% include 'part-' ~ kind %}".to_owned()),
            "macros.j2" => Ok("{% extends \"base.j2\" %}{% include 'main.j2' %}".to_owned()),
            _ => Ok(name.to_uppercase()),
        };
        let sources = Sources::default();
        sources.request(["main.j2"]);
        sources.read_requested(&read);
        assert_eq!((sources.get("base.j2"), sources.answer_count()), (Ok("BASE.J2".to_owned()), 3));

        assert!(sources.get("part-a").is_err());
        sources.read_requested(&read);
        assert_eq!((sources.get("part-a"), sources.answer_count()), (Ok("PART-A".to_owned()), 4));
    }
}
