//! The settings of each folder, worked out once.

use std::path::Path;
use std::sync::Arc;

use super::config_files::{ConfigFiles, FILE_NAME};
use crate::base::diagnostic::Diagnostic;
use crate::base::paths::Cache;
use crate::config::Settings;
use crate::lombok::{LombokConfig, LombokVersion, Quirk};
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

    /// Adds what `lombok.config` says to the settings that `chosen` gives.
    pub fn settings(&self, folder: &Path, chosen: impl FnOnce() -> Settings) -> Result<Arc<Settings>, Diagnostic> {
        self.settings.get(folder, || {
            let chosen = chosen();
            let lombok = self.lombok_config(folder, chosen.lombok_version)?;
            Ok(Arc::new(Settings { lombok, ..chosen }))
        })
    }

    fn lombok_config(&self, folder: &Path, version: Option<LombokVersion>) -> Result<LombokConfig, Diagnostic> {
        let mut config = LombokConfig::default();
        let version = version.unwrap_or(LombokVersion::NEWEST);
        let chain = if Quirk::ConfigImports.versions().contains(version) {
            self.config_files.for_folder(folder)?
        } else {
            self.config_files.without_imports(folder)?
        };
        for file in chain.iter().rev() {
            config.apply(&file.statements, version);
            if !folder.ancestors().any(|above| above.join(FILE_NAME) == file.path) {
                config.note_imported(&file.statements);
            }
        }
        Ok(config)
    }
}
