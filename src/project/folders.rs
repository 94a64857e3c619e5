//! The settings of each folder, worked out once.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::config_files::ConfigFiles;
use crate::config::{LombokConfig, LombokVersion, Settings};
use crate::diagnostic::Diagnostic;
use crate::paths::Cache;
use crate::workspace::SourceSetRef;

#[derive(Default)]
pub struct Folders {
    pub config_files: ConfigFiles,
    pub source_sets: Cache<Option<SourceSetRef>>,
    settings: Cache<Result<Arc<Settings>, Diagnostic>>,
}

impl Folders {
    /// Needs no build file, since every version of Lombok reads these keys.
    pub fn has_field_defaults(&self, folder: &Path) -> Result<bool, Diagnostic> {
        Ok(Settings { lombok: self.lombok_config(folder, None)?, ..Settings::default() }.has_field_defaults())
    }

    /// Adds what `lombok.config` and the folder's listing say to the settings that `chosen` gives.
    pub fn settings(&self, folder: &Path, chosen: impl FnOnce() -> Settings) -> Result<Arc<Settings>, Diagnostic> {
        self.settings.get(folder, || {
            let chosen = chosen();
            let lombok = self.lombok_config(folder, chosen.lombok_version)?;
            Ok(Arc::new(Settings { lombok, siblings: Arc::new(package_types(folder)), ..chosen }))
        })
    }

    fn lombok_config(&self, folder: &Path, version: Option<LombokVersion>) -> Result<LombokConfig, Diagnostic> {
        let mut config = LombokConfig::default();
        for file in self.config_files.for_folder(folder)?.iter().rev() {
            config.apply(&file.statements, version.unwrap_or(LombokVersion::NEWEST));
        }
        Ok(config)
    }
}

/// The types with a file in the folder or, for tests, in the same package of the main sources.
fn package_types(folder: &Path) -> FxHashSet<String> {
    let test_root = folder.ancestors().find(|ancestor| ancestor.ends_with("src/test"));
    let main_twin = test_root.and_then(|root| Some(root.with_file_name("main").join(folder.strip_prefix(root).ok()?)));
    let folders = [Some(PathBuf::from(folder)), main_twin].into_iter().flatten();
    let entries = folders.filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten();
    entries.filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".java")?.to_owned())).collect()
}
