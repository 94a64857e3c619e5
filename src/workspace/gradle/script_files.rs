//! Reads each script, version catalog and properties file once.

use std::path::Path;
use std::sync::Arc;

use super::catalog::{self, Entry};
use super::script::Script;
use crate::workspace::files::Parsed;

#[derive(Default)]
pub struct ScriptFiles {
    scripts: Parsed<Script>,
    definitions: Parsed<Vec<Entry>>,
}

impl ScriptFiles {
    pub fn script(&self, path: &Path) -> Option<Arc<Script>> {
        self.scripts.read(path, |text| Script::parse(path, text))
    }

    pub fn definitions(&self, path: &Path) -> Option<Arc<Vec<Entry>>> {
        let parse =
            |text: &str| if is_catalog(path) { catalog::catalog(text) } else { Some(catalog::properties(text)) };
        self.definitions.read(path, parse)
    }
}

pub fn is_catalog(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "toml")
}
